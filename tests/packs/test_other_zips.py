"""Zips that `export` did not write: as people make them, and as they should not be."""

import json
import random
import re
import stat
import struct
import unicodedata
import zipfile
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.loading import zips
from tests.packs.games import Entry, files_of, make_zip, outcome

GAME = {"game.yaml": "title: Fine"}
MANIFEST = {"format": 1, "name": "a", "game": "a", "mods": [], "links": {}}


def by_finder(files):
    forks = {f"__MACOSX/{Path(name).parent}/._{Path(name).name}": b"\0\5" for name in files}
    top = next(iter(files)).partition("/")[0]
    return {f"{top}/": "", f"{top}/.DS_Store": "", f"{top}/Icon\r": ""} | files | forks


STYLES = {
    "explorer": lambda files: files,
    "finder": by_finder,
    "powershell": lambda files: {name.replace("/", "\\"): files[name] for name in files},
    "tar": lambda files: {"./": ""} | {f"./{name}": files[name] for name in files},
    "github": lambda files: {f"main/{name}": files[name] for name in files} | {"README.md": ""},
}


@pytest.mark.parametrize("style", STYLES.values(), ids=STYLES)
def test_a_zipped_folder_is_a_game_or_a_mod(style, game, mod):
    make_zip("a.zip", style(files_of(game, "crabs/")))
    make_zip("b.zip", style(files_of(mod, "red/")))
    assert outcome("a.zip", ["b.zip"]) == outcome(game, [mod])


def test_with_no_top_folder_the_game_is_named_after_the_zip_or_its_one_file(game, mod):
    make_zip("crabs.zip", files_of(game)), make_zip("b.zip", files_of(mod))
    assert outcome("crabs.zip", ["b.zip"]) == outcome(game, [mod])
    assert ecsarcade.load(make_zip("a.zip", {"solo.yaml": "size: [9, 9]"})).name == "solo"


def test_a_pack_that_was_unzipped_and_zipped_again(game, mod, export):
    with zipfile.ZipFile(export(game, mod)) as archive:
        archive.extractall("gift")
    assert outcome(make_zip("b.zip", files_of(Path("gift"), "gift/"))) == outcome(game, [mod])


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_names_in_utf8_that_do_not_say_so(form, game):
    word = "하늘"
    text = (game / "game.yaml").read_text("utf-8")
    (game / "game.yaml").write_text(text.replace("sky", word), "utf-8")
    (game / "art" / "sky.png").rename(game / "art" / f"{word}.png")
    files = {
        unicodedata.normalize(form, name): content
        for name, content in files_of(game, f"{word}/").items()
    }
    assert outcome(make_zip("a.zip", files)) == outcome(game.rename(word))


@pytest.fixture
def refusal(cli, unpacked, tmp_path):
    """Of a.zip, which is the same as a game and as a mod, and leaves nothing."""

    def refusal_():
        before = files_of(tmp_path)
        code, printed = cli("run", "a.zip")
        assert code == 1 and printed.startswith("a.zip:1:1: error: ")
        with pytest.raises(ecsarcade.ContentError, match=re.escape(printed.strip())):
            ecsarcade.load("rocks", ["a.zip"])
        assert not list(unpacked.iterdir())
        assert before == files_of(tmp_path)
        return printed

    return refusal_


@pytest.mark.parametrize(
    ("names", "message"),
    [
        *(
            ([name], "reaches outside the zip")
            for name in ("../x", "a/../../x", "..\\x", "/x", "\\\\host\\x", "C:/x", "C:x", "../")
        ),
        *(
            ([name], "cannot be a file's name on Windows")
            for name in ("NUL", "art/com1.png", "aux/x", "ab:stream", "x. ", ".. /x", "a\0b", "a/.")
        ),
        (["céu.png".encode("cp850")], "'c\ufffdu.png' is not UTF-8; rename it in plain letters"),
        (["Game.yaml"], "'game.yaml' and 'Game.yaml' are one name"),
        (["game.yaml"], "'game.yaml' and 'game.yaml' are one name"),
        (["\u00e9.png", "e\u0301.png"], "are one name"),
        (["Art/a", "art/b"], "'Art/' and 'art/' are one name"),
        (["art", "art/b"], "'art' and 'art/' are one name"),
        (["x" * 201], "past the limit of 200 bytes"),
        (["a/" * 16 + "x"], "and 16 parts"),
    ],
)
def test_a_name_that_is_not_safe(names, message, refusal):
    make_zip("a.zip", [*GAME.items(), *((name, "") for name in names)])
    assert message in refusal()


@pytest.mark.parametrize("kind", [stat.S_IFLNK, stat.S_IFIFO, stat.S_IFCHR])
def test_a_link_or_device(kind, refusal):
    entry = Entry("art")
    entry.external_attr = (kind | 0o777) << 16
    make_zip("a.zip", GAME | {entry: ".."})
    assert "'art' is a link or a device" in refusal()


def test_content_cannot_name_a_file_beside_the_zip(game, cli):
    make_zip("a.zip", {"game.yaml": "background: {file: ../crabs/art/sky.png}"})
    assert "is outside the game's folder" in cli("check", "a.zip")[1]


def alter_index(offset, form, value):
    """Changes a field of the last file's entry in the list at the end of a.zip."""
    data = bytearray(Path("a.zip").read_bytes())
    struct.pack_into(form, data, data.rindex(b"PK\1\2") + offset, value)
    Path("a.zip").write_bytes(data)


@pytest.mark.parametrize(
    ("offset", "form", "value", "message"),
    [
        (6, "<H", 99, "damaged"),  # the version that it needs
        (8, "<H", 1, "is encrypted"),
        (10, "<H", zipfile.ZIP_BZIP2, "compressed in an unusual way"),
        (16, "<I", 0, "damaged"),  # the checksum
        (24, "<I", 10, "damaged"),  # it unpacks to more than it says
        (24, "<I", 2_000_000, "damaged"),  # to less
        (24, "<I", 256_000_001, "past the limit of 256,000,000 bytes"),
        (42, "<I", 0, "files overlap"),
        (42, "<I", 2**31, "damaged"),
    ],
)
def test_a_header_that_lies_or_asks_too_much(offset, form, value, message, refusal):
    make_zip("a.zip", GAME | {"zeros": bytes(1_000_000)})
    alter_index(offset, form, value)
    assert message in refusal()


def test_too_many_files_or_folders(refusal, monkeypatch):
    monkeypatch.setattr(zips, "MOST_FILES", 50)
    make_zip("a.zip", dict.fromkeys(map(str, range(51)), ""))
    assert "past the limit of 50 files" in refusal()
    make_zip("a.zip", {f"{number}/a/b/c/d/e": "" for number in range(10)})
    assert "past the limit of 50 files" in refusal()


def test_a_very_long_list_of_files_is_not_read(refusal):
    data = make_zip("a.zip", GAME).read_bytes()
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    index, ending = data[start:end] * 100_000, bytearray(data[end:])
    struct.pack_into("<I", ending, 12, len(index))
    Path("a.zip").write_bytes(data[:start] + index + ending)
    assert "list of files is past the limit of 10,000 files" in refusal()


def test_a_zip_that_is_itself_too_large(cli):
    with Path("a.zip").open("wb") as file:
        file.truncate(zips.MOST_BYTES + 1)
    assert "past the limit of 256,000,000 bytes" in cli("run", "a.zip")[1]


def test_one_that_is_cut_short_or_no_zip(refusal):
    Path("a.zip").write_bytes(make_zip("a.zip", GAME).read_bytes()[:-30])
    assert "damaged or cut short" in refusal()
    Path("a.zip").write_text("<html>Not found</html>")
    assert "this is not a zip file" in refusal()


@pytest.mark.parametrize("files", [{}, {"a.png": ""}, {"a/game.yaml": "", "b/game.yaml": ""}])
def test_one_with_no_game(files, cli):
    assert "there is no game in this zip" in cli("run", make_zip("a.zip", files))[1]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "from a later version of ecsarcade (format 2; this one reads 1)"),
        ({"mods": ["a"] * 101}, "past the limit of 100 mods"),
        ({"mods": ["a"] * 100}, "past the limit of 16,000,000 bytes of YAML"),
        *(
            (change, "damaged, or names a file that the zip lacks")
            for change in (
                {"format": "1"},
                {"name": "../x"},
                {"name": ".."},
                {"name": 3},
                {"game": ".."},
                {"game": "/"},
                {"mods": ["../crabs"]},
                {"links": {"a/game.yaml": {"x.png": "../x.png"}}},
                {"links": {"a/game.yaml": {"x.png": "a"}}},
                {"links": []},
            )
        ),
    ],
)
def test_a_manifest_that_is_later_or_wrong(change, message, cli):
    manifest = json.dumps(MANIFEST | change)
    make_zip("a.zip", {"a/game.yaml": " " * 200_000, "ecsarcade-pack.json": manifest})
    code, printed = cli("run", "a.zip")
    assert code == 1 and message in printed


@pytest.mark.parametrize("rounds", [30, pytest.param(2000, marks=pytest.mark.long)])
def test_damage_anywhere_gives_a_message_or_the_game(rounds, write, export):
    data, rng = export(write("title: Fine", "é.yaml")).read_bytes(), random.Random(rounds)
    for _ in range(rounds):
        damaged = bytearray(data)
        for _ in range(rng.randint(1, 3)):
            damaged[rng.randrange(len(data))] = rng.choice([0, 1, 0xFF, rng.randrange(256)])
        Path("a.zip").write_bytes(damaged)
        try:
            assert ecsarcade.load("a.zip").title in ("Fine", "é")
        except ecsarcade.ContentError as error:
            assert str(error).startswith("a.zip") and "cannot unpack" not in str(error)
