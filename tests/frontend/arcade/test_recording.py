from contextlib import closing

import ecsarcade
from ecsarcade.frontend.recording import SAVE_EVERY, Recording
from ecsarcade.storage.replays import last_replay, open_replay, read_replay


def verified(path):
    playback, warnings = open_replay(path)
    with closing(playback):
        assert playback.verify() and not warnings
        return playback.sim.hash(), playback.error


def test_a_session_with_keys_mouse_and_a_pause_verifies(driver, game, tmp_path):
    driver.play(game, add_ons=[Recording(tmp_path / "a.replay")])
    driver.press("left", "space").point((333, 200)).wait(70).press("escape", "escape")
    driver.wait_for_play().press("space")
    end = driver.session.run.sim.hash()
    driver.window.quit()
    assert verified(tmp_path / "a.replay") == verified(last_replay()) == (end, None)


def test_a_run_is_on_disk_while_it_goes_on(driver, game):
    recording = Recording()
    driver.play(game, add_ons=[recording]).wait(SAVE_EVERY + 5)
    recording._finish_writes()
    assert read_replay(last_replay()).ticks in (1, SAVE_EVERY + 1)
    assert verified(last_replay())


def test_a_restart_overwrites_no_earlier_run(driver, game, tmp_path):
    (tmp_path / "a-2.replay").write_bytes(b"other")
    driver.play(game, add_ons=[Recording(tmp_path / "a.replay")]).wait(10).session.restart()
    driver.wait(20).session.restart()
    driver.window.quit()
    files = [tmp_path / "a.replay", tmp_path / "a-3.replay"]
    files += [last_replay().with_stem("previous"), last_replay()]
    assert [read_replay(file).ticks for file in files] == [10, 20, 10, 20]
    assert (tmp_path / "a-2.replay").read_bytes() == b"other"


def test_a_mistake_in_play_leaves_a_replay_that_ends_in_it(driver, write):
    game = write("vars: {n: 0}\nrules: [{on: press fire, do: {set: {game.n: 1 / game.n}}}]")
    driver.play(ecsarcade.load(game), add_ons=[Recording()]).wait(9).press("space")
    carried = str(last_replay() / "game")
    recorded = str(driver.session.error).replace(str(driver.session.game.path.parent), carried)
    assert str(verified(last_replay())[1]) == recorded


def test_a_file_that_cannot_be_saved_is_named_and_play_goes_on(driver, game):
    driver.play(game, add_ons=[Recording(game.path / "a.replay")]).wait(5).session.restart()
    (notice,) = driver.window.notices.shown
    assert notice.startswith("Could not save")
    assert driver.wait(5).session.run.sim.world.tick == 5
