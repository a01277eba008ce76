"""A replay carries the text that decides its play, and that text is a stranger's."""

import gc
import gzip
import json
import os
import shutil
import wave
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import ecsarcade
from ecsarcade.loading import bundle as bundle_limits
from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.simulation import replay_format
from ecsarcade.storage import data_folder, games_folder
from ecsarcade.storage.replays import open_replay, placeholder_note, read_replay
from tests.storage.replay_files import (
    GAME,
    WORDS,
    editable_content,
    parts_of,
    refusal,
    replayed,
    rewrite,
    save_run,
    spoil_text,
)

RED, BLUE = (255, 0, 0), (0, 0, 255)
RICH = """
  tiled: {file: maps/one.tmx, place: [{type: player, at: [160, 220]}, {type: badge, at: [200, 20]}]}
  worded: {file: stage.txt}
  parent: {abstract: true, background: [{file: art/sheet.png}]}
sprites: {badge: {file: art/sheet.png, size: [8, 8], animations: {spin: [0, 3]}}}
sounds: {bang: {file: bang.wav}}
"""
MAP = """<map width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/a.tsx"/>
<layer width="2" height="1"><data encoding="csv">1,4</data></layer>
<imagelayer><image source="lost.png"/></imagelayer>
<objectgroup><object id="1" template="../sets/b.tx" x="30" y="40"/></objectgroup></map>"""


def save_sound(path, seconds):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(round(8000 * seconds)))


@pytest.fixture
def game(write):
    """It uses the library, and a file of every kind."""
    folder = write(GAME + RICH.lstrip("\n") + WORDS, "alice/rich/game.yaml").parent
    write(
        "entities: {badge: {extends: collectible, look: {sprite: badge}}}", "alice/rich/sub/b.yaml"
    )
    write("ball 40", "alice/rich/stage.txt")
    write(MAP, "alice/rich/maps/one.tmx")
    tileset = '<tileset tilewidth="8" tileheight="8"><image source="../art/sheet.png"/></tileset>'
    write(tileset, "alice/rich/sets/a.tsx")
    write('<template><object type="ball"/></template>', "alice/rich/sets/b.tx")
    (folder / "art").mkdir()
    Image.new("RGB", (32, 8), RED).save(folder / "art" / "sheet.png")
    save_sound(folder / "bang.wav", 0.2)
    return folder


@pytest.fixture
def file(game, tmp_path):
    save_run(game, tmp_path / "a.replay", level="tiled")
    return tmp_path / "a.replay"


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """Call it to become another user, with another data folder."""
    return lambda: monkeypatch.setenv("ECSARCADE_HOME", str(tmp_path / "other user"))


def seen(path):
    """The colour of the map's first tile, and whether there are placeholders."""
    with closing(open_replay(path)[0]) as playback:
        picture = ecsarcade.Renderer(playback.game).draw(playback.sim)
        assert playback.verify()
        return tuple(picture.get_at((4, 4)))[:3], placeholder_note(playback.game) is not None


def with_file(path, label, file):
    content = parts_of(path)[1]
    return rewrite(path, content=replace(content, files=content.files | {label: file}))


@pytest.mark.parametrize("level", ["tiled", "worded", "maps/one.tmx", "stage.txt", "../mine.yaml"])
def test_it_verifies_whatever_becomes_of_the_files(
    game, write, tmp_path, monkeypatch, elsewhere, level
):
    content, path = editable_content(tmp_path, monkeypatch), tmp_path / "a.replay"
    mod = write("entities: {player: {move: {speed: 77}}}", "alice/mod/faster.yaml").parent
    write("{extends: parent, file: balls.txt}", "alice/mine.yaml")
    write("ball 70", "alice/balls.txt")
    monkeypatch.chdir(game)
    end = save_run(".", path, mods=["../mod"], level=level)
    monkeypatch.chdir(tmp_path)
    spoil_text(mod.parent)
    spoil_text(content)
    assert replayed(path) == (None, [], end)
    shutil.rmtree(mod.parent)
    shutil.rmtree(content)
    elsewhere()
    assert replayed(path.rename(tmp_path / "옮긴.replay")) == (None, [], end)


def test_it_carries_what_was_loaded_and_not_what_was_saved_since(game, tmp_path):
    loaded = ecsarcade.load(game)
    level = loaded.read_level(game / "maps" / "one.tmx")
    spoil_text(game)
    Image.new("RGB", (8, 8)).save(game / "art" / "sheet.png")
    end = save_run(loaded, tmp_path / "a.replay", level=level)
    assert replayed(tmp_path / "a.replay") == (None, [], end)


def test_a_level_that_was_edited_after_its_game_loaded_keeps_its_own_text(game, tmp_path):
    loaded = ecsarcade.load(game)
    (game / "stage.txt").write_text("ball 1 ball 2", encoding="utf-8")
    end = save_run(loaded, tmp_path / "a.replay", 30, level=game / "stage.txt")
    assert replayed(tmp_path / "a.replay") == (None, [], end)


def test_a_run_of_carried_content_can_be_recorded_again(game, file, tmp_path):
    shutil.rmtree(game)
    with closing(open_replay(file)[0]) as playback:
        end = save_run(playback.game, tmp_path / "b.replay", level="tiled")
    assert replayed(tmp_path / "b.replay") == (None, [], end)


@pytest.mark.skipif(os.name == "nt", reason="needs links, and any character in a name")
def test_links_and_odd_names_are_carried(game, tmp_path):
    (game / "stage.txt").rename(game / "a:b\\\t.txt")
    (game / "stage.txt").symlink_to("a:b\\\t.txt")
    (tmp_path / "link").symlink_to(game.rename(game.with_name("c:d.e")))
    end = save_run(tmp_path / "link", tmp_path / "a.replay", 30, level="worded")
    assert replayed(tmp_path / "a.replay") == (None, [], end)


@pytest.mark.parametrize("home", ["alice", "alice/rich"])
def test_no_folder_of_the_user_is_named(game, write, tmp_path, monkeypatch, home):
    monkeypatch.setenv("HOME", str(tmp_path / home))
    monkeypatch.setenv("USERPROFILE", str(tmp_path / home))
    mod = write("vars: {extra: 1}", "alice/mod.yaml")
    level = write(MAP.replace("../", "../rich/"), "alice/maps/a.tmx")
    save_run(game, tmp_path / "a.replay", mods=[mod], level=level)
    text = gzip.decompress((tmp_path / "a.replay").read_bytes()).decode()
    assert "alice" not in text and tmp_path.name not in text
    assert ('"rich"' in text) == (home == "alice")


def test_a_game_or_a_mod_can_be_replaced_alone(game, write, tmp_path, elsewhere):
    mod, path = write("entities: {player: {move: {speed: 77}}}"), tmp_path / "a.replay"
    end = save_run(game, path, mods=[mod], level="tiled")
    elsewhere()
    assert replayed(path, mods=[mod]) == replayed(path, game=game) == (None, [], end)
    mod.write_text("entities: {player: {move: {speed: 78}}}", encoding="utf-8")
    assert replayed(path, game=game) == (None, [], end)
    differs_at, (warning,), _ = replayed(path, mods=[mod])
    assert differs_at is not None and "has changed" in warning


def test_the_user_sees_the_pictures_of_their_own_game_while_they_fit(game, file):
    assert seen(file) == (RED, False)
    Image.new("RGB", (32, 8), BLUE).save(game / "art" / "sheet.png")
    assert seen(file) == (BLUE, False)
    Image.new("RGB", (8, 8), BLUE).save(game / "art" / "sheet.png")
    color, has_placeholders = seen(file)
    assert color not in (BLUE, (0, 0, 0)) and has_placeholders


@pytest.mark.parametrize("spoil", [Path.unlink, Path.touch, lambda path: save_sound(path, 99)])
def test_a_sound_that_would_not_load_gives_way_to_silence(game, file, spoil):
    (game / "bang.wav").write_bytes(b"")
    spoil(game / "bang.wav")
    assert seen(file) == (RED, True)


def test_another_user_sees_pictures_only_of_a_game_that_they_installed(game, file, elsewhere):
    elsewhere()
    beside = Path(shutil.copy(file, game))
    assert seen(beside)[0] != RED
    shutil.copytree(game, games_folder() / "rich")
    assert seen(beside) == (RED, False)


def test_bundled_pictures_are_shown(tmp_path):
    save_run("snake", tmp_path / "a.replay", 5)
    assert not seen(tmp_path / "a.replay")[1]


def test_a_damaged_list_of_pictures_costs_only_placeholders(game, file):
    (data_folder() / "replay_media.json").write_text("[1, ", encoding="utf-8")
    assert seen(file)[1]
    save_run(game, file, level="tiled")
    assert seen(file) == (RED, False)


def test_placeholders_are_removed_with_their_game(game, file, tmp_path, monkeypatch):
    shutil.rmtree(game)
    game.mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(game))
    playback, _ = open_replay(file)
    assert sorted(path.suffix for path in game.glob("*/*")) == [".png", ".wav"]
    playback.close()
    del playback
    gc.collect()
    gc.collect()  # the first frees the game, which lets go of its log
    assert not any(game.iterdir())


@pytest.mark.parametrize("way", ["", "../", "../../", "../alice/rich/", "ABSOLUTE/"])
def test_carried_text_reaches_no_file_on_the_disk(game, file, write, monkeypatch, way):
    write("ball 40", "stage.txt")
    monkeypatch.chdir(file.parent)
    name = way.replace("ABSOLUTE", game.as_posix()) + "stage.txt"
    with_file(file, "game/sub/b.yaml", LoadedFile(f"levels: {{more: {{file: '{name}'}}}}"))
    assert f"the replay holds no file '{name}'" in refusal(file)


@pytest.mark.parametrize("claim", [LoadedFile(), LoadedFile(size=(8, 8)), LoadedFile(seconds=1.0)])
def test_a_bundled_file_is_not_read_as_text(file, claim):
    label = "content/hopper/game.yaml"
    with_file(file, label, claim)
    naming = LoadedFile("levels: {more: {file: a.txt}}", {"a.txt": label})
    assert "the replay " in refusal(with_file(file, "game/sub/b.yaml", naming))


@pytest.mark.parametrize("label", ["../a", "/a", "a//b", "a\\b", "C:/a", "a/./b", "\x1b[2J", ""])
def test_a_label_is_a_plain_relative_path(file, label):
    assert "'label' should be a relative path" in refusal(with_file(file, label, LoadedFile("")))


def content_of(*files, **parts):
    listing = {"games": {"rich": []}, "mods": [], "library": [], "level": None, "files": len(files)}
    lines = [json.dumps(listing | parts).encode()]
    for number, fields in enumerate(files):
        lines.append(json.dumps({"label": f"{number}.yaml"} | fields).encode())
        lines += [b"#" * fields["bytes"]] if 0 <= fields.get("bytes", -1) < 1e7 else []
    return b"\n".join([*lines, b""])


@pytest.mark.parametrize(
    ("files", "parts", "message"),
    [
        ([], {}, "does not hold its game 'rich'"),
        ([], {"files": 10_001}, "limit of 10,000 files"),
        ([], {"mods": [[]] * 101}, "up to 100 mods"),
        ([], {"library": ["0.yaml"]}, "'library' should be a list of its files"),
        ([], {"level": "0.yaml"}, "'level' should be one of its files"),
        ([], {"padding": " " * 4_000_000}, "4,000,000 bytes in its list of files"),
        ([{"bytes": 10**12}], {}, "32,000,000 bytes of text"),
        ([{"bytes": 3_900_000}] * 9, {}, "32,000,000 bytes of text"),
        ([{"bytes": 4_000_001}], {}, "4,000,000 characters in one file"),
        ([{"bytes": 20_000_000}], {}, "cut short"),
        ([{"bytes": -1}], {}, "'bytes' should be"),
        ([{"bytes": 200_000}], {"mods": [["0.yaml"]] * 100}, "16,000,000 characters of YAML"),
        ([{"bytes": 0}], {"mods": [["0.yaml"] * 200] * 100}, "limit of 10,000 files"),
        ([{"size": [8192, 8192]}], {}, "'size' should be"),
        ([{"size": [4096, 4096]}] * 120, {}, "pixels in pictures"),
        ([{"links": {"a.txt": "b.txt"}}], {}, "links to a file that it does not hold"),
    ],
)
def test_faulty_content_is_refused_with_the_cause(file, files, parts, message):
    assert message in refusal(rewrite(file, content=content_of(*files, **parts)))


def test_content_past_a_limit_is_left_out_and_the_input_is_kept(game, tmp_path, monkeypatch):
    monkeypatch.setattr(bundle_limits, "MOST_FILES", 3)
    end = save_run(game, tmp_path / "a.replay", level="tiled")
    assert "too large; say where that is with --game" in refusal(tmp_path / "a.replay")
    assert replayed(tmp_path / "a.replay", game=game) == (None, [], end)


def test_saving_again_does_not_encode_the_content_again(file, monkeypatch):
    replay, encoder = read_replay(file), replay_format.Encoder()
    first = encoder.encode(replay)
    monkeypatch.setattr(replay_format, "encode_bundle", None)
    assert encoder.encode(replay) == first
