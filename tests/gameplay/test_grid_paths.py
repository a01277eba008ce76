"""The grid's quicker paths must agree with its plain ones."""

import random

import pytest

import ecsarcade
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, X, Y
from ecsarcade.core.spawning import spawn
from ecsarcade.gameplay.grid import lines, occupancy
from ecsarcade.gameplay.grid.cells import Grid
from tests.support import step

GAME = """
format: 1
size: [160, 160]
grid: {cell: 16, wrap: true}
entities:
  dot: {}
  tile: {shape: {box: [16, 16]}}
  slab: {shape: {box: [30, 70]}}
  link: {grid_follower: {}, lifetime: "random(0.2, 3)"}
  worm:
    grid_mover: {every: 0.04, reverse: false}
    rules:
      - {on: step, do: {turn: "choice([0, 90, 180, 270])"}}
      - {on: every 0.1, do: {spawn: link}}
      - {on: meet link, do: {destroy: other}}
levels: {empty: {}, worms: {place: [{type: worm, at: [40, 40]}, {type: worm, at: [90, 90]}]}}
"""


def plainly(world, x, y):
    def covers(entity, axis, half, middle):
        reach = max(entity.cells[half][entity.row], 8)
        return -reach <= entity.cells[axis][entity.row] - middle < reach

    return [
        e for e in world.entities if covers(e, X, HALF_WIDTH, x) and covers(e, Y, HALF_HEIGHT, y)
    ]


@pytest.mark.parametrize(("few", "many"), [(10**6, 0), (0, 10**6), (0, 0), (40, 0)])
def test_occupants_follow_every_change(start, monkeypatch, few, many):
    monkeypatch.setattr(occupancy, "FEW", few)
    monkeypatch.setattr(occupancy, "MANY", many)
    world, dice = start(GAME).world, random.Random(1)
    grid = world.resource(Grid)

    def anywhere():
        return dice.choice([0.0, 8.0 * dice.randrange(-2, 12), dice.uniform(-16, 96), 1e30])

    def add():
        kind = dice.choice(["dot", "tile", "tile", "slab"])
        spawn(world, world.game.prefabs[kind], (anywhere(), anywhere()))

    for _ in range(55):
        add()
    for _ in range(1200):
        cell = dice.randrange(-1, 6), dice.randrange(-1, 6)
        assert grid.occupants(cell) == plainly(world, *grid.centre(cell))
        entity, change = dice.choice(world.entities), dice.randrange(24)
        if change < 4:
            entity.cells[(X, Y, HALF_WIDTH, HALF_HEIGHT)[change]][entity.row] = abs(anywhere())
        elif change == 4:
            world.destroy([entity])
        elif change == 5:
            world.columns.sweep()
        elif change < 8:
            add()


def test_short_and_long_lines_move_alike_and_looking_changes_nothing(write, monkeypatch):
    game, histories = ecsarcade.load(write(GAME)), []
    for few in (0, 10**6):
        monkeypatch.setattr(lines, "FEW", few)
        sim, history = ecsarcade.Simulation(game, 1, "worms"), []
        for _ in range(240):
            world = step(sim).world
            for worm in world.of_kind("worm").entities:
                line = world.record(worm, lines.Line)
                if few:
                    drawn = world.resource(lines.Lines).drawn_rows(worm)
                    assert drawn.tolist() == [each.row for each in (worm, *line.followers)]
                history.append(([each.id for each in line.members], line.vacated))
            history.append(world.columns.used.tobytes())
        histories.append(history)
        sim.close()
    assert histories[0] == histories[1]
