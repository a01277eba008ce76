"""Fonts, Aseprite's exports, JPEG and MP3 in replays and in the content's hash."""

import shutil
from contextlib import closing

import pygame
import pytest
from PIL import Image

import ecsarcade
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.replays import open_replay, placeholder_note
from tests.assets import aseprite_export, mp3, save_font
from tests.storage.replay_files import save_run

GAME = """
    size: [100, 80]
    background: {file: sky.jpg}
    fonts: {mine: mine.otf}
    sprites: {crab: art/crab.json}
    music: {theme: theme.mp3}
    entities:
      crab: {look: {sprite: crab, animation: walk}}
      label: {look: {text: HI, font: mine, color: yellow}}
    levels: {one: {place: [{type: crab, at: [10, 10]}, {type: label, at: [50, 40]}]}}
"""


@pytest.fixture
def game(write):
    folder = write(GAME, "mine/game.yaml").parent
    (folder / "art").mkdir()
    aseprite_export(folder / "art", [{"name": "walk", "from": 1, "to": 2}])
    Image.new("RGB", (16, 16), "navy").save(folder / "sky.jpg")
    (folder / "theme.mp3").write_bytes(mp3(20))
    save_font(folder / "mine.otf")
    return folder


def first_frame(path):
    with closing(open_replay(path)[0]) as playback:
        picture = ecsarcade.Renderer(playback.game).draw(playback.sim).copy()
        assert playback.verify()
        return picture, placeholder_note(playback.game)


def test_a_replay_shows_the_files_or_else_placeholders(game, tmp_path):
    save_run(game, tmp_path / "a.replay", 20)
    picture, note = first_frame(tmp_path / "a.replay")
    with ecsarcade.Simulation(ecsarcade.load(game)) as sim:
        live = ecsarcade.Renderer(sim.game).draw(sim)
    assert (pygame.image.tobytes(picture, "RGB"), note) == (pygame.image.tobytes(live, "RGB"), None)
    shutil.rmtree(game)
    picture, note = first_frame(tmp_path / "a.replay")
    assert "(4)" in note
    assert pygame.mask.from_threshold(picture, "yellow", (80, 80, 80)).count() > 10


@pytest.mark.parametrize(
    "name", ["sky.jpg", "mine.otf", "theme.mp3", "art/crab.json", "art/crab.png"]
)
def test_each_file_counts_in_the_hash(game, name):
    before = content_hash(ecsarcade.load(game))
    (game / name).write_bytes((game / name).read_bytes() + b" ")
    assert content_hash(ecsarcade.load(game)) != before


def test_content_with_none_of_them_keeps_the_hashes_of_the_first_release(write):
    sprite = '{rows: ["#", "."], animations: {b: [0, 1]}}'
    game = ecsarcade.load(write(f"entities: {{a: {{look: {{sprite: {sprite}}}}}}}"))
    assert content_hash(game) == "ef1f8a4afa0accce"
    assert game.prefabs["a"].components["look"].fixed["sprite"] == "766979a96c62e6b5"
