import numpy as np
import pygame
import pytest

from ecsarcade.drawlist.composer import Composer
from ecsarcade.drawlist.draw_list import Run
from tests.frontend.back_ends.test_agreement import assert_agree, played
from tests.support import painted, step

LAND = """
size: [320, 200]
field: [0, 0, 960, 200]
background: navy
camera: {follow: eye, zoom: ZOOM}
sprites: {gem: {palette: {"#": lime}, rows: "##\\n##"}}
boards:
  land:
    size: [960 / CELL, 160 / CELL]
    cell: CELL
    origin: [0, 32]
    values: {air: {}, earth: {look: red}, gem: {look: {sprite: gem}}}
entities:
  eye: {shape: {box: [12, 12]}, look: white, velocity: [420, 0]}
rules:
  - on: start
    do:
      - paint: {board: land, value: earth, box: [960, 128], at: [480, 128]}
      - paint: {board: land, value: gem, box: [64, 64], at: [448, 128]}
      - spawn: {type: eye, at: [400, 100]}
  - on: press fire
    do: {paint: {board: land, value: air, box: [32, 32], at: [528, 112]}}
screens: {title: {}}
"""


def land(cell, zoom=1):
    return LAND.replace("CELL", str(cell)).replace("ZOOM", str(zoom))


def pictures_in(frame):
    runs = [item for item in frame.passes[0].items if isinstance(item, Run)]
    return {number for run in runs for number in run.instances.looks.pictures.tolist()}


@pytest.mark.parametrize(("cell", "zoom"), [(2, 1), (32, 1), (2, 1.3), (32, 0.4), (16, 1.1)])
def test_cells_show_where_they_are_with_no_gaps(start, cell, zoom):
    sim = step(start(land(cell, zoom)), 7)
    composer = Composer(sim.game)

    def color_at(*point):
        return tuple(surface.get_at([int(n) for n in composer.views[0].to_screen(point)]))[:3]

    surface = painted(composer.compose(sim.world))
    assert [color_at(528, 112), color_at(448, 128), color_at(500, 50)] == [
        *((255, 0, 0), (0, 255, 0), (0, 0, 128))
    ]
    assert color_at(*sim.state()["entities"][0]["position"]) == (255, 255, 255)
    (_, top), (_, bottom) = (composer.views[0].to_screen((0, y)) for y in (68, 92))
    assert np.all(pygame.surfarray.array3d(surface)[:, int(top) : int(bottom)] == (255, 0, 0))
    surface = painted(composer.compose(step(sim, held=["fire"]).world))
    assert color_at(528, 112) == (0, 0, 128)


def test_only_a_block_that_changed_is_a_new_picture(start):
    sim = start(land(2))
    composer = Composer(sim.game)
    known = pictures_in(composer.compose(step(sim, 8).world))
    assert pictures_in(composer.compose(step(sim).world)) <= known
    assert len(pictures_in(composer.compose(step(sim, held=["fire"]).world)) - known) == 1


def test_a_ring_shows_the_board_across_its_seam(start):
    sim = step(start(land(2) + "field_wraps: x\n"), 80)
    pixels = pygame.surfarray.array3d(painted(Composer(sim.game).compose(sim.world)))
    assert np.all(pixels[:, 180] == (255, 0, 0))


def test_a_screen_shows_no_board(start):
    sim = start(land(32).replace("air: {}", "air: {look: red}"))
    sim.world.level = sim.game.sections["screens"]["title"]
    assert len(pictures_in(Composer(sim.game).compose(sim.world))) == 1  # the eye


@pytest.mark.parametrize("cell", [2, 32])
def test_the_back_ends_agree(start, displays, cell):
    sim = start(land(cell))
    pair, composer = displays(sim.game.size), Composer(sim.game)
    for held in ([], ["fire"]):
        assert_agree(played(pair, composer, step(sim, 5, held)))
