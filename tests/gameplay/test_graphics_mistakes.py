import struct
import subprocess
import sys

import pytest

import ecsarcade

HEAD = "format: 1\ntitle: Test\nsize: [100, 80]\nlevels: {one: {}}\n"
SHEET = "sprites: {s: {file: art.png, size: [8, 8], animations: {walk: [0, 1]}}}\n"


def png_header(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


@pytest.fixture
def game(tmp_path):
    folder = tmp_path / "game"
    folder.mkdir()
    for path in (folder / "art.png", tmp_path / "outside.png"):
        path.write_bytes(png_header(16, 8))
    (folder / "vast.png").write_bytes(png_header(60_000, 60_000))
    (folder / "photo.png").write_bytes(b"\xff\xd8\xff" + bytes(40))

    def write(text):
        (folder / "game.yaml").write_text(HEAD + text, encoding="utf-8")
        return folder

    return write


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("sprites: {s: Art.png}", 5, "did you mean 'art.png'"),
        ("sprites: {s: ../outside.png}", 5, "outside the game's folder"),
        ("sprites: {s: vast.png}", 5, "image size limit"),
        ("sprites: {s: photo.png}", 5, "not a PNG"),
        ("sprites: {s: {scale: 2}}", 5, "either 'rows' or 'file'"),
        ("sprites:\n s:\n  file: art.png\n  size: [32, 8]", 8, "no frame of this size fits"),
        ("sprites:\n s:\n  file: art.png\n  region: [9, 0, 8, 8]", 8, "not inside the picture"),
        ("sprites:\n s:\n  file: art.png\n  border: 4", 8, "leaves no middle"),
        ("sprites:\n s:\n  file: art.png\n  animations:\n   a: [0, 1]", 9, "no frame 1"),
        ("sprites:\n s:\n  rows: |\n   ##\n   #x", 9, "'x' is not in the palette"),
        ("sprites:\n s:\n  rows:\n   .#\n   .#", 8, "write '|' here"),
        ("sprites:\n s:\n  rows:\n   - '#'\n   - |\n    #\n    #", 9, "has 2 rows"),
        ("palettes: {sea: {a: blue}}\nsprites: {s: {rows: a, palette: see}}", 6, "mean 'sea'"),
        ("palettes: {sea: {ab: blue}}", 5, "one character"),
        (SHEET + "entities: {e: {look: {sprite: s, animation: wlak}}}", 6, "mean 'walk'"),
        (SHEET + "entities: {e: {look: {sprite: s, frame: 2}}}", 6, "frames run from 0 to 1"),
        (
            SHEET + "entities: {e: {look: {sprite: {rows: '#'}, animation: walk}}}",
            6,
            "no animation",
        ),
        ("entities: {e: {look: {sprite: art.png}}}", 5, "{file: NAME.png}"),
        ("entities: {e: {look: {colour: red}}}", 5, "did you mean 'color'"),
        ("backgrounds: {space: {stars: 9}}\nbackground: spcae", 6, "did you mean 'space'"),
        ("background: {stars: 9, gradient: [red, blue]}", 5, "as two layers"),
        (
            SHEET + "background:\n tiles:\n  sheets: s\n  rows: |\n   1 2\n   1 3",
            11,
            "'3' is not a",
        ),
        ("particles: {spark: {}}\nrules: [{on: start, do: {particles: sprak}}]", 6, "mean 'spark'"),
    ],
)
def test_a_mistake_is_reported_once_at_its_line(game, text, line, message):
    with pytest.raises(ecsarcade.ContentError) as caught:
        ecsarcade.load(game(text))
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.place.line == line


def test_loading_pictures_does_not_import_pygame(game):
    script = "import sys, ecsarcade; ecsarcade.load(sys.argv[1]); print('pygame' in sys.modules)"
    command = [sys.executable, "-c", script, str(game(SHEET))]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "False\n"
