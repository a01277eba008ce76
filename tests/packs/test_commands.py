"""Whatever takes a game or a mod takes a zip, and speaks of places inside it."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.window import Window
from ecsarcade.schema import mounts
from ecsarcade.storage import data_folder, games_folder
from ecsarcade.storage.replays import open_replay, placeholder_note
from ecsarcade.tools.live.hot_reload import HotReload
from tests.packs.games import files_of, make_zip

NAVY, RED = (0, 0, 128), (255, 0, 0)


@pytest.fixture
def zips(game, mod, export):
    """my.zip and red.zip, without the folders that they were made of."""
    export(game), make_zip("red.zip", files_of(mod, "red/"))
    shutil.rmtree(game), shutil.rmtree(mod)


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("check my.zip", "my.zip: ok"),
        ("run my.zip --screenshot a.png", "game.score = 110"),
        ("show my.zip crab", "my.zip/crabs/rules.yaml:5"),
        ("test my.zip", "1 passed, 0 failed"),
        ("playtest my.zip --ticks 60 --jobs 1", "crabs: no findings"),
        pytest.param(
            "playtest my.zip --ticks 9000 --run-ticks 900 --jobs 2",
            "no findings",
            marks=pytest.mark.long,
        ),
        ("profile my.zip --ticks 20 --json", "my.zip/crabs/rules.yaml"),
        ("export my.zip --zip both.zip", "Made both.zip"),
    ],
)
def test_a_command_takes_a_zipped_game_and_mod(words, expected, zips, cli, unpacked):
    code, printed = cli(*words.split(), "--mod", "red.zip")
    assert code == 0 and expected in printed.replace(os.sep, "/")
    assert unpacked.name not in printed


def test_play(zips, cli, monkeypatch):
    seen = []
    monkeypatch.setattr(Window, "run", lambda window: seen.append(window.scenes[-1].game))
    assert cli("play", "my.zip", "--mod", "red.zip")[0] == 0
    assert (seen[0].title, seen[0].mods) == ("Crab Walk", (Path("red.zip"),))


@pytest.mark.long
def test_serve_proves_a_score_of_a_zipped_game(zips, cli):
    import httpx

    mods = ["--mod", make_zip("end.zip", {"a.yaml": "rules: [{on: after 0.5, do: {end: won}}]"})]
    cli("run", "my.zip", *mods, "--record", "a.replay")
    words = [sys.executable, "-m", "ecsarcade", "serve", "my.zip", *mods, "--no-site", "--port=0"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stdout if line.startswith("Serving")).split()[1]
            answer = httpx.post(
                f"{url}api/games/crabs/scores?name=ANN",
                content=Path("a.replay").read_bytes(),
                timeout=60,
                trust_env=False,
            )
        finally:
            server.terminate()
    assert answer.status_code == 201, answer.text
    assert answer.json()["entries"][0]["score"] == 5


@pytest.mark.long
def test_gym(zips):
    from ecsarcade.gym import make

    with closing(make("my.zip", mods=["red.zip"])) as env:
        env.reset(seed=0)
        assert sum(env.step(env.action_space.sample())[1] for _ in range(60)) > 0


def test_new_from(zips, cli, export):
    assert cli("new", "copy", "--from", "my.zip")[0] == 0
    assert "1 passed" in cli("test", "copy")[1]
    code, printed = cli("new", "other", "--from", export("my.zip", "red.zip", to="both.zip"))
    assert code == 2 and "is a game with mods; unzip it" in printed


def test_list_names_each_zip_of_the_games_folder(zips, cli, monkeypatch, write):
    from ecsarcade.loading import sources

    monkeypatch.setattr(sources, "CONTENT", write("title: Bundled", "content/rocks.yaml").parent)
    write("title: One file", games_folder() / "twin.yaml")
    for name in ("gift", "rocks", "twin"):
        shutil.copy("my.zip", games_folder() / f"{name}.zip")
    (games_folder() / "bad.zip").write_text("no zip")
    listed = dict(line.split(None, 1) for line in cli("list")[1].splitlines())
    assert listed.pop("bad") == "has errors; run: ecsarcade check bad"
    assert [name for name in listed if "Crab" in listed[name]] == ["gift", "rocks.zip", "twin.zip"]
    assert cli("check", "rocks.zip") == (0, "rocks.zip: ok\n")


@pytest.mark.parametrize(
    ("file", "content", "command", "place"),
    [
        ("rules.yaml", "\n\nentites: {}", "check", "my.zip/rules.yaml:3:1"),
        ("art/crab.json", "{\n oops", "check", "my.zip/art/crab.json:2:2"),
        ("art/sky.png", "no picture", "check", "my.zip/game.yaml:5:20"),
        ("more.yaml", "rules: [{on: tick, do: {set: {game.score: 1 / game.score}}}]", "run",
         "my.zip/more.yaml:1:43"),
        ("tests/scores.yaml", "scenarios: {a: {steps: [{expect: false}]}}", "test",
         "my.zip/tests/scores.yaml:1:"),
    ],
)  # fmt: skip
def test_a_mistake_is_placed_inside_the_zip(file, content, command, place, game, cli, unpacked):
    make_zip("my.zip", files_of(game) | {file: content})
    code, printed = cli(command, "my.zip")
    assert code == 1 and f" {place}" in " " + printed.replace(os.sep, "/").replace("\n", " ")
    assert unpacked.name not in printed


@pytest.mark.long
def test_a_maps_tileset_is_placed_inside_the_zip(cli):
    from ecsarcade.loading.sources import CONTENT

    make_zip("my.zip", files_of(CONTENT / "hopper") | {"maps/tiles.tsx": "<tileset>\n<"})
    problems = json.loads(cli("check", "my.zip", "--json")[1])["problems"]
    assert {Path(problem["file"]) for problem in problems} == {Path("my.zip/maps/tiles.tsx")}


def sky_of(replay):
    mounts._folders.clear()  # as in a new process
    with closing(open_replay(Path(replay))[0]) as playback:
        picture = ecsarcade.Renderer(playback.game).draw(playback.sim)
        assert playback.verify()
        return None if placeholder_note(playback.game) else tuple(picture.get_at((90, 70)))[:3]


def test_a_replay_shows_the_pictures_of_its_zip(zips, cli, export, unpacked):
    export("my.zip", "red.zip", to="both.zip")
    cli("run", "my.zip", "--record", "plain.replay")
    cli("run", "both.zip", "--record", "both.replay")
    shutil.rmtree(unpacked), unpacked.mkdir()
    assert (sky_of("plain.replay"), sky_of("both.replay")) == (NAVY, RED)
    Path("both.zip").rename("away.zip"), Path("my.zip").unlink()
    assert (sky_of("plain.replay"), sky_of("both.replay")) == (None, None)
    games_folder().mkdir()
    Path("away.zip").rename(games_folder() / "gift.zip")
    assert sky_of("both.replay") == RED


def test_a_replay_takes_zips_and_lays_a_packs_mods_once(game, write, export, cli):
    more = write("rules: [{on: tick, do: {add: {game.score: 1}}}]", "more.yaml")
    make_zip("more.zip", {"more.yaml": more.read_text()})
    export(game), export(game, more, to="both.zip")
    cli("run", "both.zip", "--record", "a.replay")
    for words in ("", "--game both.zip", "--game my.zip", "--game my.zip --mod more.zip"):
        code, printed = cli("replay", "a.replay", "--verify", *words.split())
        assert code == 0 and printed.startswith("ok: 60 ticks")


def test_watch_applies_the_zip_when_it_is_made_again(game, mod, export):
    watch = HotReload()
    driver = Driver(data_folder()).play(ecsarcade.load(export(game)), add_ons=[watch])

    def until(happened, save):
        for attempt in range(2000):
            if happened():
                return
            if attempt % 200 == 0:  # again, in case the watcher had not yet begun
                save()
            time.sleep(0.005), driver.wait()
        pytest.fail("it never happened")

    with closing(watch):
        until(lambda: watch.error, lambda: Path("my.zip").write_bytes(b"PK"))
        assert "damaged or cut short" in str(watch.error)
        Path("my.zip").unlink()
        until(lambda: len(driver.session.game.parts) == 2, lambda: export(game, mod))
        assert watch.error is None and "Applied my.zip" in driver.window.notices.shown
    driver.window.quit()


@pytest.mark.long
def test_a_command_leaves_no_unpacked_file(zips, tmp_path, monkeypatch):
    monkeypatch.delenv("ECSARCADE_UNPACKED")
    monkeypatch.setenv("TMPDIR", str(temporary := tmp_path / "temporary"))
    temporary.mkdir()
    subprocess.run([sys.executable, "-m", "ecsarcade", "run", "my.zip"], check=True)
    assert not list(temporary.iterdir())
