"""An exported site in Chromium, on hosts that do it no favours."""

import http.server
import json
import shutil

import pytest
from PIL import Image

import ecsarcade
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.replays import read_replay
from tests.web.browser import PATIENCE, STEPPED, press, run_frames, started, visitor

GAME = """
title: Démo
size: [400, 300]
vars: {score: 0, high_score: 0}
saved: {shots: 0}
sprites: {dot: "그림/dot #1.png"}
entities:
  dot: {shape: {circle: 4}, look: {sprite: dot}}
level_files: {map: {cell: [32, 32], legend: {o: dot}}}
levels:
  first: {file: "léveL 1.txt"}
screens:
  title: {accept: {go: next}}
rules:
  - {on: press p1_fire, do: {add: {game.score: game.worth, saved.shots: 1}}}
  - {on: press p1_down, do: {end: lost}}
"""


class PoorHost(http.server.SimpleHTTPRequestHandler):
    """It knows no newer type of file, and has browsers keep everything for a year."""

    def guess_type(self, path):
        is_known = str(path).endswith((".html", ".js", ".css", ".svg"))
        return super().guess_type(path) if is_known else "application/octet-stream"

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=31536000")
        super().end_headers()

    def log_message(self, *_):
        pass


def load_game(folder, worth=10):
    home = folder / "놀이 é&'"
    (home / "그림").mkdir(parents=True, exist_ok=True)
    (home / "game.yaml").write_text(GAME, encoding="utf-8")
    (home / "léveL 1.txt").write_text("o.o\n.o.\n")
    Image.new("RGB", (8, 8), "red").save(home / "그림/dot #1.png")
    (folder / "mod.yaml").write_text(f"vars: {{worth: {worth}}}")
    (home / "worth.yaml").write_text("vars: {worth: 1}")
    return ecsarcade.load(home, [folder / "mod.yaml"])


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return load_game(tmp_path_factory.mktemp("game"))


@pytest.fixture(scope="module")
def host(game, export_site, serve_folder, tmp_path_factory):
    """Gives a host's folder and address. It has the site under `deep/one two/`."""
    top = tmp_path_factory.mktemp("host")
    export_site(game, folder=top / "deep/one two")
    return top, serve_folder(top, PoorHost)


@pytest.fixture(scope="module")
def profile(browser):
    """One for all tests, since a later visit starts sooner."""
    with visitor(browser) as context:
        context.add_init_script(STEPPED)
        yield context


def copy_of_site(host, name):
    shutil.copytree(host[0] / "deep/one two", host[0] / name)
    return f"{host[1]}{name}/"


def replay_of(page, folder):
    (folder / "run.replay").write_bytes(bytes(page.evaluate("[...arcade.replay().bytes]")))
    return read_replay(folder / "run.replay")


def lose(page, *shots):
    """From the title to name entry."""
    press(page, "enter", *shots, "down")
    run_frames(page, 7, ticks=5)
    assert press(page, "enter")["screen"] == "name_entry"


def stored(page, name):
    texts = page.evaluate("({...localStorage})")
    path = page.evaluate("location.pathname")
    return json.loads(texts[f"ecsarcade:{path}:{name}"])


def scores_in(page):
    (tables,) = stored(page, "scores.json")["games"].values()
    return [(row["name"], row["score"]) for row in tables[""]]


def test_all_outlasts_a_reload_and_is_shared_by_tabs_but_not_by_sites(
    profile, host, game, tmp_path
):
    url, asked = f"{host[1]}deep/one%20two/", []
    one, other = profile.new_page(), profile.new_page()
    one.on("request", lambda request: asked.append(request.url))
    lose(started(one, url), "space")
    lose(started(other, url), "space", "space")
    press(one, "a", "enter", "enter")
    press(other, "b", "enter")
    other.close()
    one.wait_for_function("Object.values(localStorage).join().includes('\"B\"')", polling=50)
    assert scores_in(one) == [("B", 20), ("A", 10)]

    press(one, "enter", "space", "escape", "tab", "left", "escape", "escape")
    run_frames(one, 40, ticks=5)  # the countdown
    press(one, "space")
    one.reload()  # in the middle of a run
    press(started(one), "enter")
    replay = replay_of(one, tmp_path)
    assert replay.vars == {"high_score": 20, "saved.shots": 5}
    assert stored(one, "settings.json")["master_volume"] == 0.7
    assert len(scores_in(one)) == 3
    assert replay.origin.content_hash == content_hash(game)
    assert all(each.startswith((url, "blob:")) for each in asked)

    press(started(one, copy_of_site(host, "deep/one two/within")), "enter")
    assert replay_of(one, tmp_path).vars == {}
    one.close()


def test_a_cached_page_gives_way_to_a_new_export(profile, host, export_site, tmp_path):
    url, page = copy_of_site(host, "changing"), profile.new_page()
    started(page, url).goto("about:blank")
    changed = load_game(tmp_path, worth=25)
    export_site(changed, folder=host[0] / "changing")
    page.goto(url)
    page.wait_for_function(
        "performance.getEntriesByType('navigation')[0].type == 'reload'", polling=50
    )
    press(started(page), "enter")
    assert replay_of(page, tmp_path).origin.content_hash == content_hash(changed)
    page.close()


def test_it_plays_in_another_sites_frame_that_may_store_nothing(browser, host, tmp_path):
    (host[0] / "outer.html").write_text(f'<iframe src="{host[1]}deep/one%20two/"></iframe>')
    (tmp_path / "Default").mkdir()
    no_cookies = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default/Preferences").write_text(json.dumps(no_cookies))
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=shutil.which("chromium")) as context:
        context.set_default_timeout(PATIENCE)
        context.add_init_script(STEPPED)
        page, said = context.new_page(), []
        page.on("console", lambda message: said.append(message.text))
        page.goto(host[1].replace("127.0.0.1", "localhost") + "outer.html")
        frame = started(page.frames[1])
        lose(frame, "space")
        press(frame, "a", "enter", "enter", "enter")
        assert replay_of(frame, tmp_path).vars == {"high_score": 10, "saved.shots": 1}
        assert any("scores last only until you leave" in text for text in said)


@pytest.mark.parametrize(
    ("damage", "query", "message"),
    [
        ("engine-*.bin", "", "could not be loaded"),
        ("pyodide-*/*.wasm", "", "could not be loaded"),
        (None, "?watch=7", "no such entry"),
    ],
)
def test_a_failure_is_told_plainly(profile, host, tmp_path, damage, query, message):
    url, page = copy_of_site(host, tmp_path.name), profile.new_page()
    for file in (host[0] / tmp_path.name).glob(damage) if damage else ():
        file.write_bytes(file.read_bytes()[:1000])
    with pytest.raises(AssertionError, match=message):
        started(page, url + query)
    assert page.is_visible("#reason")
    page.close()
