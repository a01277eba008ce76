"""The grid's quicker paths must agree with its plain ones."""

import math
import random

import numpy as np
import pytest

import ecsarcade
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, X, Y
from ecsarcade.core.spawning import spawn
from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.gameplay.grid import cover, crowd_round, flood, lines, occupancy
from ecsarcade.gameplay.grid.cells import Grid
from tests.support import of_type, step, var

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


@pytest.mark.parametrize(("few", "searches"), [(10**6, 0), (0, 10**6), (0, 0), (4, 0), (40, 3)])
def test_occupants_follow_every_change(start, monkeypatch, few, searches):
    monkeypatch.setattr(occupancy, "FEW", few)
    monkeypatch.setattr(occupancy, "SEARCHES_BEFORE_INDEX", searches)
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
        there = plainly(world, *grid.centre(cell))
        assert grid.occupants(cell) == there
        assert grid.occupants_of_kind(cell, "tile") == [e for e in there if e.type == "tile"]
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


@pytest.mark.parametrize("is_tidy", [False, True])
def test_a_cover_has_each_cells_occupants(start, is_tidy):
    world, dice = start(GAME).world, random.Random(2)
    grid = world.resource(Grid)
    for _ in range(150):
        at = [dice.choice([8.0 * dice.randrange(-4, 24), dice.uniform(0, 160), 1e30]) for _ in "xy"]
        kind = dice.choice(["dot", "tile", "slab"])
        if is_tidy:  # each is on one cell alone
            kind, at = "dot", [dice.uniform(-40, 200) for _ in "xy"]
        spawn(world, world.game.prefabs[kind], tuple(at))
    keys, rows = grid.covers.of_kinds(("dot", "tile", "slab")).on(np.arange(100))
    for key in range(100):
        found = world.by_row.many(rows[keys == key])
        assert found == plainly(world, *grid.centre((key % 10, key // 10)))


MAZE = """
size: [320, 240]
grid: {cell: 16, wrap: WRAPS}
vars: {log: 0}
boards: {ground: {size: [20, 15], cell: 16, values: {air: {}, rock: {solid: true}}}}
entities:
  wall: {shape: {box: SIZE}}
  goal: {velocity: [70, 50], edges: wrap}
  mouse:
    grid_mover: {every: 0.03, blocked_by: [wall], reverse: self.id % 2 == 0}
    rules: RULES
levels:
  one:
    rules:
      - on: start
        do:
          - spawn: goal
          - each: range(70)
            do: {spawn: {type: wall, at: "cell_centre([it * 7 % 20, it * 11 % 15])"}}
          - each: range(60)
            do: {spawn: {type: mouse, heading: it * 90, at: free_cell(wall)}}
      - {on: every 0.1, do: {set: {"ground[[randint(0, 19), randint(0, 14)]]": rock}}}
      - {on: every 0.15, do: {set: {first(wall).position: free_cell(wall)}}}
"""
SEEK = """
      - {on: step, do: {turn: way_to(first(goal))}}
      - {on: blocked, do: {turn: "way_to([9, 9])"}}
"""
FEEL = """
      - {on: step, if: not can_step(self.heading), do: {turn: self.heading + 90}}
      - {on: blocked wall, do: [{turn: self.heading - 90}, {add: {game.log: other.x}}]}
"""


def maze_hashes(start, rules, wraps="false", size="[16, 16]"):
    sim = start(MAZE.replace("RULES", rules).replace("WRAPS", wraps).replace("SIZE", size))
    return [step(sim).hash() for _ in range(40)], sim


@pytest.mark.parametrize("wraps", ["false", "true"])
@pytest.mark.parametrize("bits", [900, 1 << 24])
def test_a_shared_search_gives_each_its_own_way(start, monkeypatch, wraps, bits):
    monkeypatch.setattr(flood, "_MOST_BITS_KEPT", bits)
    shared, _ = maze_hashes(start, SEEK, wraps)
    afresh = lambda floods, kinds: flood.Flood(floods._world.resource(Grid), kinds)  # noqa: E731
    monkeypatch.setattr(flood.Floods, "around", afresh)
    assert shared == maze_hashes(start, SEEK, wraps)[0]


@pytest.mark.parametrize(("most_cells", "is_together"), [(20_000, True), (-(10**6), False)])
def test_a_maze_is_walked_alike_in_bulk(start, monkeypatch, most_cells, is_together):
    take, taken = crowd_round.take, []
    monkeypatch.setattr(crowd_round, "take", lambda *a: taken.append(take(*a)) or taken[-1])
    monkeypatch.setattr(cover, "_MOST_CELLS", most_cells)
    monkeypatch.setattr(turns, "SMALLEST", 2)
    in_bulk, sim = maze_hashes(start, FEEL, size="[18, 34]")
    assert set(taken) == {is_together}
    assert bool(sim.game.prefabs["mouse"].for_crowds) == is_together
    assert not sim.world.resource(Pauses)
    monkeypatch.setattr(turns, "SMALLEST", math.inf)
    assert maze_hashes(start, FEEL, size="[18, 34]")[0] == in_bulk
    monkeypatch.setattr(cover, "QUESTIONS_BEFORE_COVER", math.inf)
    assert maze_hashes(start, FEEL, size="[18, 34]")[0] == in_bulk


PAIRS = """
size: [160, 1600]
grid: 16
vars: {meetings: 0}
entities:
  mouse: {grid_mover: {every: 0.05, queue: 2}, vars: {waiting: []}, rules: [RULE]}
levels:
  one:
    rules:
      - on: start
        do:
          each: range(200)
          do: {spawn: {type: mouse, heading: it % 2 * 180, at: [72 + it % 2 * 16, it // 2 * 16]}}
"""


def test_a_crowd_that_swaps_cells_meets(start):
    sim = start(PAIRS.replace("RULE", "{on: meet mouse, do: {add: {game.meetings: 1}}}"))
    assert var(step(sim, 4), "meetings") == 200


def test_a_crowd_queues_no_more_turns_than_it_may(start):
    asking = "{each: [90, -90, 90], do: {turn: it}}, {set: {self.waiting: self.grid_mover.turns}}"
    sim = step(start(PAIRS.replace("RULE", f"{{on: tick, do: [{asking}]}}")))
    assert sim.game.prefabs["mouse"].for_crowds
    assert [mouse["vars"]["waiting"] for mouse in of_type(sim, "mouse")] == [[90, -90]] * 200


SWEEPERS = """
size: [160, 160]
grid: {cell: 16, wrap: true}
vars: {swept: 0}
entities:
  dust: {}
  crumb: {}
  broom:
    grid_mover: {every: 0.02, blocked_by: crumb}
    rules:
      - on: step
        do:
          - each: on_cell(self, dust)
            do: [{destroy: it}, {add: {game.swept: 1}}, {spawn: {type: crumb, at: previous}}]
          - if: not can_step(self.heading)
            then: [{destroy: "on_cell(self.position + vector(16, self.heading), crumb)"}]
levels:
  one:
    rules:
      - {on: start, do: {wave: {type: broom, count: 40, at: free_cell(broom)}}}
      - {on: every 0.05, do: {wave: {type: dust, count: 9, at: free_cell(dust)}}}
"""


def test_a_cover_outlasts_those_that_are_destroyed(start, monkeypatch):
    make, made = cover.Covers._next, []
    monkeypatch.setattr(cover.Covers, "_next", lambda *a: made.append(make(*a)) or made[-1])
    sim = step(start(SWEEPERS), 60)
    of_dust = [each for each in made if each and each.answered >= 24]
    assert var(sim, "swept") > 2 * len(of_dust) > 20
    monkeypatch.setattr(cover, "QUESTIONS_BEFORE_COVER", math.inf)
    assert step(start(SWEEPERS), 60).state() == sim.state()
