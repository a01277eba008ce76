"""Replays of format 1, which name their content."""

import gzip
import hashlib
import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image

from ecsarcade import Renderer
from ecsarcade.loading import sources
from ecsarcade.storage.first_format import ARCHIVE, released_content
from ecsarcade.storage.replays import open_replay, placeholder_note
from tests.storage.replay_files import (
    GAME,
    SAMPLES,
    WORDS,
    editable_content,
    place_of,
    refusal,
    replayed,
    rewrite,
    save_format_1,
    spoil_text,
)
from tests.support import sampled

RELEASED = sorted((SAMPLES / "games-1").glob("*.replay"))


@pytest.fixture
def file(write):
    game = write(GAME, "home/game/game.yaml").parent
    save_format_1(game, game.parent / "run.replay")
    return game.parent / "run.replay"


@pytest.fixture
def content(tmp_path, monkeypatch):
    """The bundled content with its text as released, in a copy that a test may edit."""
    folder = editable_content(tmp_path, monkeypatch)
    for file in [*folder.rglob("*.yaml")]:
        file.unlink()
    for label, file in released_content().files.items():
        if file.text is not None:
            (folder / label).parent.mkdir(parents=True, exist_ok=True)
            (folder / label).write_text(file.text, encoding="utf-8")
    return folder


def test_the_sample_still_plays():
    playback, warnings = open_replay(SAMPLES / "replay-1.replay")
    with closing(playback):
        playback.run_to(playback.replay.ticks)
        state = playback.sim.state()
    assert (state["tick"], state["vars"], warnings) == (200, {"score": 14}, [])
    assert state["entities"][0]["position"] == pytest.approx([73.333333, 220])
    assert playback.game.revision == 1


def test_verify_plays_it_through_and_says_that_hashes_were_not_compared(file, cli):
    rewrite(file, body=b"= 0000000000000000\n130 0\n", final_hash="0" * 16)
    code, printed = cli("replay", file, "--verify")
    assert code == 0
    assert "130 ticks" in printed and "not compared" in printed
    assert cli("replay", rewrite(file, ends_in_error=True), "--verify")[0] == 1


def test_the_archive_never_changes():
    digest = hashlib.sha256(gzip.decompress(ARCHIVE.read_bytes())).hexdigest()
    assert digest == "f17951dbdf8f56fe805fa65a5f9c07964bd3b73895c243657803bb613719f511"


def test_the_pictures_and_sounds_that_the_archive_names_keep_their_names():
    media = [label for label, file in released_content().files.items() if file.media_kind]
    assert len(media) > 100
    assert [label for label in media if not (sources.CONTENT / label).is_file()] == []


@pytest.mark.parametrize("sample", sampled(RELEASED, 4), ids=lambda path: path.stem)
def test_a_released_replay_outlasts_edits_to_the_bundled_content(sample, content):
    spoil_text(content)
    for picture in content.rglob("*.png"):
        Image.new("RGB", (1, 1)).save(picture)
    wanted = json.loads(sample.with_suffix(".json").read_text(encoding="utf-8"))
    playback, warnings = open_replay(sample)
    with closing(playback):
        playback.run_to(wanted["tick"])
        Renderer(playback.game).draw(playback.sim)
        state = playback.sim.state()
    assert not warnings and playback.error is None
    assert {key: state[key] for key in wanted} == wanted


def test_bundled_pictures_are_shown_until_the_game_is_gone(content):
    def note():
        with closing(open_replay(SAMPLES / "games-1" / "snake.replay")[0]) as playback:
            return placeholder_note(playback.game)

    assert note() is None
    shutil.rmtree(content / "snake")
    assert "placeholders" in note()


def test_mods_outside_levels_and_own_games_keep_the_released_content(content, write, tmp_path):
    mod = write("vars: {extra: 3}", "mod/more.yaml").parent
    stage = Path(shutil.copy(next(content.glob("pang/stages/*.txt")), tmp_path))
    own = write(
        GAME.replace("  ball:\n", "  ball:\n    extends: collectible\n"), "own/game.yaml"
    ).parent
    ends = {
        "a": save_format_1("pang", tmp_path / "a", mods=[mod], level=stage),
        "b": save_format_1(own, tmp_path / "b"),
        "c": save_format_1("hopper", tmp_path / "c", level=next(content.glob("hopper/*/*.tmx"))),
    }
    spoil_text(content)
    stage.unlink()
    for name, end in ends.items():
        assert replayed(tmp_path / name) == (None, [], end)
    assert replayed(tmp_path / "b", game=own) == (None, [], ends["b"])


def test_naming_a_bundled_game_plays_it_as_it_is_now(content, tmp_path):
    save_format_1("rocks", tmp_path / "a")
    (content / "rocks" / "more.yaml").write_text("vars: {extra: 3}", encoding="utf-8")
    assert replayed(tmp_path / "a")[1] == []
    assert "has changed" in replayed(tmp_path / "a", game=content / "rocks")[1][0]


def test_a_game_that_has_come_to_need_a_later_library_still_plays(content, file):
    (content / "library" / "new.yaml").write_text("entities: {novel: {}}", encoding="utf-8")
    edited = GAME.replace("  ball:\n", "  ball:\n    extends: novel\n")
    (file.parent / "game" / "game.yaml").write_text(edited, encoding="utf-8")
    assert "has changed" in replayed(file)[1][0]


def test_it_survives_moving_with_its_game_or_alone(file, tmp_path):
    alone = Path(shutil.copy(file, tmp_path))
    assert replayed(alone)[:2] == (None, [])
    moved = file.parent.rename(tmp_path / "다른 곳")
    assert replayed(moved / file.name)[:2] == (None, [])
    assert "cannot find its game 'game'; say where it is with --game" in refusal(alone)
    assert replayed(alone, game=moved / "game")[:2] == (None, [])


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine.txt", "ball 40 ball 90"), ("mine.yaml", "place: [{type: ball, at: [9, 9]}]")],
)
def test_a_level_that_needs_no_other_file_is_in_the_replay(write, tmp_path, name, text):
    level, path = write(text, f"elsewhere/{name}"), tmp_path / "a.replay"
    end = save_format_1(write(GAME + WORDS, "g/game.yaml").parent, path, level=level)
    level.unlink()
    assert replayed(path) == (None, [], end)


def test_a_level_that_needs_other_files_is_found_again(write, tmp_path):
    stage, path = write("ball 40", "elsewhere/balls.txt"), tmp_path / "a.replay"
    level = write("file: balls.txt", "elsewhere/mine.yaml")
    end = save_format_1(write(GAME + WORDS, "g/game.yaml").parent, path, level=level)
    assert replayed(path) == (None, [], end)
    stage.write_bytes(b"ball 50")
    assert "has changed" in replayed(path)[1][0]
    level.unlink()
    assert "cannot find its level file 'mine.yaml'" in refusal(path)


def test_a_map_in_the_replay_reaches_nothing_around_it(file, write):
    text = '<map width="1" height="1" tilewidth="1" tileheight="1">'
    text += '<tileset firstgid="1" source="{}a.tsx"/></map>'
    for folder in ("", "home/", "home/game/"):
        write('<tileset tilewidth="1" tileheight="1"/>', f"{folder}a.tsx")
    for way in ("", "../", "../../", "../game/"):
        level = {"name": "m.tmx", "text": text.format(way)}
        assert "names other files" in refusal(rewrite(file, level=level))


@pytest.mark.parametrize(
    ("level", "message"),
    [
        ({"name": "../x.txt", "text": ""}, "'level' should be"),
        ({"name": "x.yaml", "text": "\ud800: 1"}, "does not load"),
        ({"name": "x.yaml", "text": "#" * 4_000_001}, "past the limit"),
    ],
)
def test_a_faulty_level_is_refused(file, level, message):
    assert message in refusal(rewrite(file, level=level))


@pytest.mark.parametrize("name", ["private.yaml", "private.txt", "private.json", "private"])
@pytest.mark.parametrize("role", ["game", "mods", "level", "carried"])
def test_it_cannot_echo_another_file(file, write, name, role):
    other = write("hunter2: hunter2", f"documents/{name}")
    changes = {
        "game": {"game": place_of(other)},
        "mods": {"mods": [place_of(other.parent)]},
        "level": {"level": place_of(other)},
        "carried": {"level": {"name": "a.yaml", "text": f"file: {other.as_posix()}"}},
    }
    assert "hunter2" not in refusal(rewrite(file, **changes[role]))
