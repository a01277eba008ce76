import pygame
import pytest

import ecsarcade
from tests.loading.tiled.pieces import BLUE, GREEN, RED

GAME = """
size: [64, 64]
entities:
  ground: {solid: true, shape: {box: [1, 1]}}
  ledge: {surface: {one_way: true}, shape: {box: [1, 1]}}
  brick: {solid: true, shape: {box: [1, 1]}}
  shot: {shape: {circle: 1}, rules: [{on: touch brick, do: {destroy: other}}]}
  ball: {shape: {circle: 2}, bounce: {}, gravity: 600}
  thing: {vars: {n: 0, on: false, name: nobody, friend: none, way: [0, 0], stops: [], stats_hp: 1}}
  lift: {vars: {path: []}}
  hero: {shape: {box: [16, 16]}, look: {color: white, layer: 5}}
  plain: {shape: {box: [16, 16]}, look: white}
levels:
  one: {file: maps/m.tmx, vars: {time: 1}, camera: {follow: ball}}
"""


@pytest.fixture
def load(write):
    """Tile 1 is red with a green top-right quarter, and tile 2 blue."""
    folder = write(GAME, "g/game.yaml").parent
    sheet = pygame.Surface((32, 16))
    for color, area in ((RED, (0, 0, 16, 16)), (GREEN, (8, 0, 8, 8)), (BLUE, (16, 0, 16, 16))):
        sheet.fill(color, area)
    pygame.image.save(sheet, folder / "t.png")

    def load_(body, tiles="", attributes="", prolog="", tileset="", more=""):
        write(GAME.replace("levels:", f"{more}\nlevels:"), "g/game.yaml")
        image = '<image source="t.png"/>'
        head = f'<tileset name="t" tilewidth="16" tileheight="16" {tileset}>'
        write(f"{head}{image}{tiles}</tileset>", "g/t.tsx")
        head = f'{prolog}<map width="4" height="4" tilewidth="16" tileheight="16" {attributes}>'
        write(f'{head}\n<tileset firstgid="1" source="../t.tsx"/>\n{body}</map>', "g/maps/m.tmx")
        return ecsarcade.load(folder)

    return load_


@pytest.fixture
def play(load):
    return lambda *arguments, **options: ecsarcade.Simulation(load(*arguments, **options))
