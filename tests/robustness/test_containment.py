"""Content reaches no Python object, and no file outside its folder and the library."""

import gzip
import json
import os
import sys
from pathlib import Path

import pytest
from PIL import Image

import ecsarcade
from ecsarcade.storage import UserData
from ecsarcade.storage.folders import replays_folder
from tests.robustness.sample_game import png
from tests.storage.replay_files import save_format_1
from tests.support import problems

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs links and named pipes")

SECRET = "swordfish"
_MAP = '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">%s</map>'
_WORDS = "level_files: {words: {ball: {args: {x: number}}}}\n"
#: What names a file: its suffix, the game's YAML and a map.
USES = {
    "sprite": (".png", "sprites: {a: 'FILE'}", ""),
    "background": (".png", "background: [{file: 'FILE'}]", ""),
    "sound": (".wav", "sounds: {a: {file: 'FILE'}}", ""),
    "music": (".wav", "music: {a: {file: 'FILE'}}", ""),
    "stage": (".txt", _WORDS + "levels: {a: {file: 'FILE'}}", ""),
    "map": (".tmx", "levels: {a: {file: 'FILE'}}", ""),
    "tileset": (".tsx", "", '<tileset firstgid="1" source="FILE"/>'),
    "template": (".tx", "", '<objectgroup><object template="FILE"/></objectgroup>'),
    "image layer": (".png", "", '<imagelayer><image source="FILE"/></imagelayer>'),
}
SPELLINGS = [
    "../private/data",
    "..\\private\\data",
    "art/../../private/data",
    ".//..//private/data",
    "PRIVATE/data",
    "C:/private/data",
    "C:data",
    "../game_too/data",
    "../private/no_such_file",
    "door/data",
    "문/data",
    "door/no_such_file",
    "link",
    "chain",
    "loop",
]
_opened = []
sys.addaudithook(lambda event, args: _opened.append(args[0]) if event == "open" else None)


@pytest.fixture
def game(tmp_path):
    """A folder with links to a private one beside it. No test may open a file of that one."""
    folder, private = tmp_path / "game", tmp_path / "private"
    for each in (folder / "art", private, tmp_path / "game_too"):
        each.mkdir(parents=True)
    for suffix in {".yaml", *(use[0] for use in USES.values())}:
        for file in (private / f"data{suffix}", tmp_path / "game_too" / f"data{suffix}"):
            file.write_bytes(png() if suffix == ".png" else SECRET.encode())
        (private / f"{SECRET}{suffix}").touch()
        if suffix != ".yaml":
            (folder / f"link{suffix}").symlink_to(private / f"data{suffix}")
            (folder / f"chain{suffix}").symlink_to(f"link{suffix}")
            (folder / f"loop{suffix}").symlink_to(f"loop{suffix}")
    (folder / "door").symlink_to(private)
    (folder / "\u1106\u116e\u11ab").symlink_to(private)
    _opened.clear()
    (folder / "game.yaml").write_text("format: 1")
    yield folder
    files = [Path(os.path.realpath(name)) for name in _opened if isinstance(name, str | Path)]
    assert folder.resolve() / "game.yaml" in files
    assert not [file for file in files if file.parent.name in ("private", "game_too")]


def name_in(game, use, name):
    suffix, content, layer = USES[use]
    content = content or "levels: {a: {file: map.tmx}}"
    for file, text in (("game.yaml", content), ("map.tmx", _MAP % layer)):
        (game / file).write_text(text.replace("FILE", name + suffix), encoding="utf-8")


@pytest.mark.parametrize("use", USES)
def test_no_spelling_of_a_path_leaves_the_folder(game, use):
    for spelling in SPELLINGS:
        name_in(game, use, spelling.replace("PRIVATE", str(game.parent / "private")))
        (*_, message), *_ = problems(game)
        assert "outside the game's folder" in message or spelling == "loop", spelling
        assert SECRET not in message


def test_a_path_does_not_tell_which_folders_exist_outside(game):
    (game / "own.png").write_bytes(png())
    for folder in ("private", "absent"):
        name_in(game, "sprite", f"../{folder}/../game/own")
        assert ecsarcade.load(game).vocabulary.assets == {(game / "own.png").resolve()}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("make", ["mkfifo", "mkdir"])
def test_a_pipe_or_a_folder_is_not_a_file(game, cli, use, make):
    getattr(os, make)(game / f"odd{USES[use][0]}")
    name_in(game, use, "odd")
    assert "is not a file" in cli("check", game)[1]


@pytest.mark.parametrize(
    "words",
    [
        "check ODD",
        "check game --mod ODD",
        "run game --level ODD",
        "replay ODD --verify",
        "check .",
        "test game",
    ],
)
@pytest.mark.parametrize("make", ["mkfifo", "mkdir"])
def test_no_command_waits_on_a_pipe(tmp_path, monkeypatch, write, cli, words, make):
    write("format: 1", "game/game.yaml")
    (tmp_path / "game" / "tests").mkdir()
    for name in ("odd.yaml", "game.yaml", "game/tests/odd.yaml"):
        getattr(os, make)(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert cli(*words.replace("ODD", "odd.yaml").split())[0] in (1, 2)


def test_settings_that_are_a_pipe_are_named_and_passed_over(tmp_path):
    os.mkfifo(tmp_path / "settings.json")
    data = UserData(tmp_path)
    assert data.settings.current.flash_and_shake
    assert "not a file" in data.take_messages()[0]


@pytest.mark.parametrize("link", ["more.yaml", "tests/more.yaml", "tests", "../mod/more.yaml"])
def test_linked_yaml_is_refused(game, cli, link):
    path, private = game / link, game.parent / "private"
    path.parent.mkdir(exist_ok=True)
    path.symlink_to(private / "data.yaml" if path.suffix else private)
    code, printed = cli("test", game, *(["--mod", path.parent] if "mod" in link else []))
    assert code == 1
    assert "outside the game's folder" in printed
    assert SECRET not in printed


def test_a_mod_and_a_scenario_are_held_in_too(game, write, cli):
    mod = write("sprites: {a: ../private/data.png}", "mod/a.yaml").parent
    assert "outside the game's folder" in cli("check", game, "--mod", mod)[1]
    write("scenarios: {a: {file: ../door/data.txt, steps: [{status: won}]}}", "game/tests/a.yaml")
    assert "outside the game's folder" in cli("test", game)[1]


def test_a_copy_of_a_game_leaves_out_what_its_links_lead_to(game, cli):
    copy = game.parent / "copy"
    assert cli("new", copy, "--from", game)[0] == 0
    assert {file.suffix for file in copy.iterdir()} == {".yaml", ".json"}


def test_a_map_declares_no_entity(game):
    doctype = '<!DOCTYPE map [<!ENTITY x SYSTEM "../private/data.txt">]>'
    name_in(game, "map", "map")
    (game / "map.tmx").write_text(doctype + _MAP % "&x;")
    assert SECRET not in problems(game)[0][2]


def test_a_downloaded_map_does_not_reach_the_home_folder(game, write, monkeypatch):
    monkeypatch.setenv("HOME", str(game.parent))
    level = write(_MAP % USES["image layer"][2].replace("FILE", "../private/data.png"), "in/a.tmx")
    with pytest.raises(ecsarcade.ContentError, match="outside"):
        ecsarcade.load(game).read_level(level)


def test_a_format_1_map_reaches_above_its_folder_only_for_what_was_recorded(tmp_path, write, cli):
    game, picture = write("format: 1", "game/game.yaml"), tmp_path / "art.png"
    level = write(_MAP % USES["image layer"][2].replace("FILE", "../art.png"), "maps/a.tmx")
    own, foreign = replays_folder() / "a.replay", tmp_path / "a.replay"
    Image.new("RGB", (8, 8), "red").save(picture)
    for replay in (own, foreign):
        save_format_1(game, replay, 1, level=level)
    assert cli("replay", foreign, "--verify")[0] == 0

    Image.new("RGB", (8, 8), "blue").save(picture)
    code, printed = cli("replay", foreign, "--verify")
    assert code == 1 and "names files outside the map's folder" in printed
    assert cli("replay", foreign, "--verify", "--game", game)[0] == 0
    assert cli("replay", own, "--verify")[0] == 0


def _location(path):
    return {"name": path.name, "path": str(path), "relative": ""}


@pytest.mark.parametrize("way", ["game", "mod", "level", "carried level", "carried map"])
def test_a_format_1_replay_echoes_no_file_that_it_names(tmp_path, write, cli, way):
    secret = write(f"{SECRET}: {SECRET}", "private/data.yaml")
    empty, path = write("", "private/empty.yaml"), tmp_path / "a.replay"
    write(f'<tileset tilewidth="{SECRET}"/>', "private/data.tsx")
    write(SECRET, f"private/data_{SECRET}.txt")
    save_format_1(write(_WORDS, "game/game.yaml"), path, 1)
    first_line, body = gzip.decompress(path.read_bytes()).split(b"\n", 1)
    back = "../" * 40 + secret.parent.as_posix()
    texts = {
        "a.yaml": f"file: {back}/data_{SECRET[:-1]}.txt",
        "a.tmx": _MAP % f'<tileset firstgid="1" source="{back}/data.tsx"/>',
    }
    carried = [
        {"mods": [_location(empty)], "level": {"name": n, "text": t}} for n, t in texts.items()
    ]
    changes = {
        "game": {"game": _location(secret)},
        "mod": {"mods": [_location(secret)]},
        "level": {"level": _location(secret)},
        "carried level": carried[0],
        "carried map": carried[1],
    }
    header = json.dumps(json.loads(first_line) | changes[way]).encode()
    path.write_bytes(gzip.compress(header + b"\n" + body))
    code, printed = cli("replay", path, "--verify")
    assert code == 1
    assert "does not load" in printed
    assert SECRET not in printed


@pytest.mark.parametrize(
    "text",
    [
        "self.__class__",
        "self.vars",
        "self.prefab",
        "self.parts['look']",
        "game.__dict__",
        "__import__('os')",
        "open('game.yaml')",
        "f.world",
        "min.run",
        "[self][0].__class__",
        "[i.cells for i in [self]]",
        "'a'.upper()",
        "f'{self}'",
        "(lambda: 1)()",
        "self.\uff3f\uff3fclass\uff3f\uff3f",
        "self!r",
    ],
)
@pytest.mark.parametrize("use", ["vars: {b: %s}", "look: {text: %s}"])
def test_no_expression_or_placeholder_reaches_python(write, text, use):
    written = json.dumps(text if use.startswith("vars") else "{" + text + "}")
    path = write(f"entities:\n  a: {{{use % written}}}\nlevels: {{one: {{place: [a]}}}}")
    assert problems(path)[0][0] == 2


def test_a_yaml_tag_builds_nothing(write):
    assert "tag" in problems(write("title: !!python/object/apply:os.getcwd []"))[0][2]


def test_a_message_cannot_steer_the_terminal(write):
    game = ecsarcade.load(write(_WORDS))
    (warning,) = game.read_level(write("\x9b2J\u202e", "stage.txt")).warnings
    assert "'<U+009B>2J<right-to-left override>'" in warning.message
