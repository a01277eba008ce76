"""JPEG and MP3, and what `check` says of files that cannot be decoded."""

import random
import wave

import numpy as np
import pygame
import pytest
from PIL import Image, ImageOps, PngImagePlugin

import ecsarcade
from ecsarcade.frontend.audio import Mixer
from tests.assets import mp3, save_font
from tests.support import problems


def quarters():
    picture = Image.new("RGB", (64, 32), "red")
    picture.paste("lime", (32, 0, 64, 16))
    picture.paste("blue", (0, 16, 32, 32))
    picture.paste("white", (32, 16, 64, 32))
    return picture


def assert_shows(sim, picture):
    drawn = pygame.surfarray.array3d(ecsarcade.Renderer(sim.game).draw(sim)).swapaxes(0, 1)
    wanted = np.asarray(picture.convert("RGB"), int)
    assert abs(drawn[8::16, 8::16] - wanted[8::16, 8::16]).max() < 8


@pytest.mark.parametrize("orientation", range(10))
def test_a_jpeg_is_turned_upright(start, tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    quarters().save(tmp_path / "a.jpg", exif=exif)
    with Image.open(tmp_path / "a.jpg") as saved:
        upright = ImageOps.exif_transpose(saved)
    layer = "{file: a.jpg, fit: natural}"
    assert_shows(start(f"size: {list(upright.size)}\nbackground: {layer}"), upright)


@pytest.mark.parametrize(("mode", "progressive"), [("CMYK", False), ("L", False), ("RGB", True)])
def test_kinds_of_jpeg(start, tmp_path, mode, progressive):
    picture = quarters().convert(mode)
    picture.save(tmp_path / "a.JPEG", progressive=progressive)
    sim = start("""
        size: [64, 32]
        entities: {a: {look: {sprite: {file: a.JPEG}}}}
        levels: {one: {place: [{type: a, at: [32, 16]}]}}
    """)
    assert_shows(sim, picture)


@pytest.mark.parametrize(
    "inside",
    [
        '<imagelayer><image source="a.jpg"/></imagelayer>',
        '<tileset firstgid="1" tilewidth="32" tileheight="32"><image source="a.jpg"/></tileset>'
        '<layer width="2" height="1"><data encoding="csv">1,2</data></layer>',
    ],
)
def test_a_tiled_map_takes_jpeg(start, write, tmp_path, inside):
    quarters().save(tmp_path / "a.jpg")
    write(f'<map width="2" height="1" tilewidth="32" tileheight="32">{inside}</map>', "a.tmx")
    assert_shows(start("size: [64, 32]\nlevels: {one: {file: a.tmx}}"), quarters())


def test_a_png_with_huge_metadata_loads(start, tmp_path):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("history", "x" * 2_000_000, zip=True)
    quarters().save(tmp_path / "a.png", pnginfo=notes)
    assert_shows(start("size: [64, 32]\nbackground: {file: a.png}"), quarters())


ID3 = b"ID3\4\0\0\0\0\1\0" + b"\xff\xfb\x14\xc0" * 32


@pytest.mark.parametrize(
    ("data", "seconds"),
    [
        (mp3(50), 1.2),
        (ID3 + mp3(50) + b"TAG".ljust(128), 1.2),
        (mp3(25) + mp3(25, b"\xff\xfb\x94\xc0", 384), 1.2),  # a varying bit rate
        (mp3(50, b"\xff\xf3\x48\xc0", 144), 1.8),  # MPEG 2 at 16 kHz
    ],
    ids=["plain", "tagged", "varying", "low"],
)
def test_an_mp3_is_measured_and_plays(write, cli, tmp_path, data, seconds):
    (tmp_path / "a.mp3").write_bytes(data)
    path = write("format: 1\nsounds: {a: a.mp3}\nmusic: {b: a.mp3}\n" + SOME_RULE)
    assert cli("check", path) == (0, f"{path}: ok\n")
    game, mixer = ecsarcade.load(path), Mixer()
    assert game.sections["sounds"]["a"].fixed.seconds == pytest.approx(seconds)
    mixer.use(game)
    mixer.play_music("b")
    mixer.wait_until_ready()
    assert pygame.mixer.get_busy() and not mixer.take_messages()
    mixer.close()


def test_limits_hold(write, tmp_path):
    (tmp_path / "a.mp3").write_bytes(mp3(1300))
    Image.new("L", (8193, 1)).save(tmp_path / "a.jpg")
    sound, picture = problems(write("sounds: {a: a.mp3}\nsprites: {a: a.jpg}"))
    assert "31.2 s, past the limit of 30 s" in sound[2]
    assert "8,193 by 1; the image size limit" in picture[2]


def save(path):
    noise = random.Random(1).randbytes(64 * 64)
    if path.suffix == ".wav":
        with wave.open(str(path), "wb") as file:
            file.setparams((1, 1, 8000, 0, "NONE", ""))
            file.writeframes(noise)
    elif path.suffix == ".mp3":
        path.write_bytes(mp3(51))
    elif path.suffix == ".ttf":
        save_font(path)
    else:
        Image.frombytes("L", (64, 64), noise).save(path)
    return path.read_bytes()


def halved(data):
    return data[: len(data) // 2]


def renamed(_data):
    return b"GIF89a" + bytes(500)


SOME_RULE = "rules: [{on: start, do: {end: won}}]"  # `check` warns of an empty game
SECTIONS = {"png": "sprites", "jpg": "sprites", "ttf": "fonts", "wav": "sounds", "mp3": "music"}


@pytest.mark.parametrize(
    ("suffix", "spoil"),
    [
        *((suffix, spoil) for suffix in SECTIONS for spoil in (halved, renamed)),
        ("png", lambda data: data[:500] + bytes(500) + data[1000:]),
        ("ttf", lambda data: data.replace(b"head", b"lost")),
        ("mp3", lambda data: data[:21] + b"Xing\0\0\0\1\0\0\1\0" + data[33:]),
    ],
)
def test_check_finds_what_cannot_be_decoded(write, cli, tmp_path, suffix, spoil):
    file = tmp_path / f"a.{suffix}"
    whole, game = (
        save(file),
        write(f"format: 1\n{SECTIONS[suffix]}:\n  a: {file.name}\n{SOME_RULE}"),
    )
    assert cli("check", game)[0] == 0
    file.write_bytes(spoil(whole))
    code, said = cli("check", game)
    assert code == 1
    assert said.startswith(f"{game}:3:6: error: ") and said.count("\n") == 1
