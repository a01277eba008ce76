"""A high score's replay, the ghost, and rewinding."""

import pytest
from PIL import Image

from ecsarcade.frontend.extras.replay_page import CLIP, button_rect
from ecsarcade.frontend.viewer.scene import Viewer
from ecsarcade.storage import Score
from tests.frontend.extras.conftest import GAME


def open_replays(sitting, text=GAME):
    return sitting(text).press("up", "enter", "v")


def test_a_score_can_be_watched_from_its_table_even_after_an_edit(sitting):
    player = sitting().press("enter", "space", "space").lose()
    played = player.session.run.sim.hash()
    player = open_replays(sitting, GAME.replace("game.score: 10", "game.score: 7"))
    viewer = player.press("enter").wait(60).window.scenes[-1]
    assert isinstance(viewer, Viewer)
    assert viewer.reel.playback.sim.hash() == played
    assert player.press("escape", "escape").window.scenes[-1] is player.session


def test_its_end_can_be_saved_as_a_clip(sitting):
    sitting().press("enter", "space").hold("right").wait(30).lose()
    player = open_replays(sitting)
    page = player.window.scenes[-1]
    player.screenshot()
    player.click(page._viewport().to_window(button_rect(0, CLIP).center))
    while page.clipping:
        player.wait()
    (clip,) = player.window.data.folder.glob("clips/*.gif")
    assert f"Saved {clip}" in player.notices
    with Image.open(clip) as picture:
        assert (picture.size, picture.n_frames > 15) == ((400, 300), True)


def test_a_replay_goes_when_its_score_leaves_the_table(sitting):
    player = sitting().press("enter")
    for shots in range(1, 13):
        player.press(*["space"] * shots).lose().press("r")
    kept = {path.stem for path in player.window.data.folder.glob("replays/kept/*")}
    assert (len(kept), kept) == (10, {row.replay for row in player.table()})


def test_a_name_in_the_scores_leads_to_no_file_outside_the_folder(sitting):
    player = sitting()
    (player.window.data.folder / "replays").mkdir(parents=True)
    (mine := player.window.data.folder / "replays/mine.replay").write_text("mine")
    for _ in range(10):
        player.window.data.scores.add("steps", "", Score("A", 1, replay="../mine"))
    player = open_replays(sitting).press("enter")
    assert "kept/___mine.replay" in player.notices
    sitting().press("enter", "space").lose().press("r")
    assert mine.exists()


def shade_at(player, x):
    return player.screenshot().get_at((2 * x, 300))[0]


def test_the_ghost_of_the_fastest_run_plays_beside_the_player(sitting):
    def race(key, ticks):
        player = sitting().press("enter").hold(key).wait(30).release(key)
        shades = [shade_at(player, x) for x in (40, 160)]
        player.wait(ticks).press("up")
        assert shade_at(player, 160) == 0
        return shades

    faint = pytest.approx(115, abs=3)
    assert race("right", 60) == [0, 255]
    assert race("left", 90) == [255, faint]
    assert race("left", 30) == [255, faint]
    assert race("right", 60) == [faint, 255]


def test_a_tap_rewinds_nothing_and_spoils_nothing(sitting):
    player = sitting().press("enter", "space", "backspace").wait(60)
    assert "Hold to rewind" in player.notices
    player.lose().press("r")
    assert [row.score for row in player.table()] == [10]


def test_a_held_key_goes_back_through_levels_and_the_run_keeps_nothing(sitting):
    player, states = sitting().press("enter", "space").hold("right"), {}
    for tick in range(150):
        player.hold("up") if tick == 100 else player.wait()
        states[player.world.tick] = player.session.run.sim.hash()
    player.release("up").release("right").hold("backspace").wait(75).release("backspace")
    assert (player.world.level.name, 40 < player.world.tick < 80) == ("one", True)
    assert player.session.run.sim.hash() == states[player.world.tick]
    tick = player.world.tick
    assert player.wait(10).world.tick == tick + 10
    player.press("space", "up", "up").lose().press("r")
    data = player.window.data
    assert (data.scores.tables("steps"), list(data.progress.levels("steps"))) == ([], ["one"])
    assert data.saved.read("steps", player.session.game) == {"shots": 1}
    player.press("space").lose().press("r")
    assert [row.score for row in player.table()] == [10]


def test_a_game_over_can_be_rewound_and_its_score_is_kept_once(sitting):
    player = sitting().press("enter", "space").wait(60).lose()
    player.point(player.offers()["REWIND"].center).hold("mouse_left").wait(35).release("mouse_left")
    assert (player.wait().screen, player.world.game_vars["lives"]) == (None, 3)
    player.press("space").lose().press("r")
    assert [row.score for row in player.table()] == [10]
