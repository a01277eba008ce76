"""The bundled games in Chromium, against the desktop and the score server."""

import pytest

import ecsarcade
from ecsarcade.core.controls import Input
from ecsarcade.export.site import page_of
from ecsarcade.loading.sources import bundled_games
from ecsarcade.simulation.bots import Bot
from ecsarcade.storage.replays import play_against, read_replay
from tests.frontend.sharing.real_server import serving
from tests.web.browser import (
    DESKTOP,
    PATIENCE,
    PHONE,
    STEPPED,
    press,
    run_frames,
    started,
    step,
    visitor,
)

MINUTE, TICKS_A_FRAME = 3600, 5
PLAY = """([frames, ticks]) => {
    for (const events of frames) {
        if (arcade.frame(ticks / 60 + 1e-9, events).mode !== "playing") return;
    }
}"""


@pytest.fixture(scope="module")
def arcade(browser, export_site, serve_folder):
    """Opens a game of a site with all of them, under a sub-path."""
    games = {name: ecsarcade.load(name) for name in bundled_games()}
    folder = export_site(*games.values())
    top = f"{serve_folder(folder.parent)}{folder.name}/"
    with visitor(browser) as context:
        context.add_init_script(STEPPED)
        page = context.new_page()
        yield lambda name: (games[name], started(page, top + page_of(games[name], games)))


def saved_replay(page, folder):
    step(page, ticks=0)
    with page.expect_download() as download:
        page.click("#download")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def rest(page):
    """Long enough that the screen after a run takes the next press for a fresh one."""
    return run_frames(page, 20, ticks=TICKS_A_FRAME)


def start_run(page):
    for _ in range(20):
        status = press(page, "enter")
        if status["mode"] == "playing":
            return
        rest(page)
    pytest.fail(f"Enter starts no run: {status}")


def bot_events(game, replay, ticks):
    """Each frame's input, as the game's bot would go on from a replay."""
    playback, _ = play_against(replay, game)
    playback.run_to(playback.replay.ticks)
    bot, held, frames = Bot(game, 0), frozenset(), []
    with playback.sim as sim:
        while len(frames) * TICKS_A_FRAME < ticks and sim.world.status == "playing":
            before, held = held, bot.decide(sim.world).held
            frames.append([["control", name, name in held] for name in before ^ held])
            for _ in range(TICKS_A_FRAME):
                sim.advance(Input(held))
    return [*frames, [["control", name, False] for name in held]]


@pytest.mark.long
@pytest.mark.parametrize("name", bundled_games())
def test_a_minute_in_the_browser_verifies_on_the_desktop(arcade, name, tmp_path, cli):
    game, page = arcade(name)
    ticks_by_seed = {}
    while (left := MINUTE - sum(ticks_by_seed.values())) > 0:  # the bot may need a second run
        start_run(page)
        page.evaluate(PLAY, [bot_events(game, saved_replay(page, tmp_path), left), TICKS_A_FRAME])
        file = saved_replay(page, tmp_path)
        replay = read_replay(file)
        assert file.name == f"{name}.replay"
        assert f"ok: {replay.ticks} ticks" in cli("replay", file, "--verify")[1]
        assert not replay.ends_in_error
        assert len(replay.checks) >= replay.ticks // 600
        ticks_by_seed[replay.seed] = replay.ticks


@pytest.fixture(scope="module")
def pang_server(runtime_url, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECSARCADE_HOME", str(tmp_path_factory.mktemp("server")))
        with serving("pang", "--runtime", runtime_url) as url:
            yield url


class Keys:
    device, name = DESKTOP, "KEY"
    frames_between_shots = 8

    def __init__(self, page):
        self.page = page

    def press(self):
        """It accepts in a menu, and fires in play."""
        self.page.keyboard.press("Space")
        return step(self.page, 2)

    def down(self):
        self.page.keyboard.press("ArrowDown")
        step(self.page)

    def spell(self):
        self.page.keyboard.type("key")
        self.page.keyboard.press("Enter")
        step(self.page, 2)


class Thumbs(Keys):
    device, name = PHONE, "3"
    frames_between_shots = 7  # the server would take the same play for a repeat

    def press(self):
        return self._tap(".thumb.main")

    def down(self):
        self._tap(".arrow.down")

    def spell(self):
        for part in (".arrow.up", ".thumb.main", ".arrow.down", ".thumb.main"):
            self._tap(part)

    def _tap(self, part):
        box = self.page.locator(part).bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return step(self.page, 2)


@pytest.mark.long
@pytest.mark.parametrize("hands", [Keys, Thumbs])
def test_pang_from_the_title_to_the_servers_table(new_page, pang_server, hands):
    page = new_page(**hands.device)
    page.add_init_script(STEPPED)
    player = hands(started(page, pang_server))
    assert step(page)["screen"] == "title"
    assert player.press()["screen"] == "difficulty"
    for _ in range(3):
        player.down()  # to the fewest lives
    assert [player.press()["screen"] for _ in range(2)] == ["stages", None]
    while step(page, hands.frames_between_shots, TICKS_A_FRAME)["mode"] == "playing":
        player.press()  # who stands still and fires scores, and then loses
    assert rest(page)["screen"] == "game_over"
    assert player.press()["screen"] == "name_entry"
    answers = []
    page.on("response", lambda answer: answer.request.method == "POST" and answers.append(answer))
    player.spell()
    for _ in range(PATIENCE // 200):
        assert step(page)["screen"] == "scores"
        if answers:
            break
        page.wait_for_timeout(200)
    assert answers[0].status == 201, answers[0].text()
    (entry,) = answers[0].json()["entries"]
    assert entry["name"] == hands.name
    assert entry["score"] > 0

    page.goto(f"{pang_server}scores/pang/")
    row = page.locator("tr", has=page.locator(f"a[href$='watch={entry['id']}']"))
    assert hands.name in row.inner_text()
    assert f"{entry['score']:,.0f}" in row.inner_text()
    row.locator("a").click()
    page.wait_for_url("**/*watch=*")
    assert step(started(page), 40, 5)["mode"] == "watching"
