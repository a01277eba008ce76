import math
import random

import numpy as np
import pytest

from ecsarcade.core.columns import X
from ecsarcade.core.spawning import spawn
from ecsarcade.gameplay.grid import occupancy
from ecsarcade.maths import hypot
from ecsarcade.physics import nearest as module
from ecsarcade.physics import point_tree
from ecsarcade.physics.nearest import nearest, nearest_rows
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.schema import limits
from tests.support import step

GAME = """
format: 1
entities: {dot: {}, other: {}, hunter: {velocity: [10, 0], steering: {home: hunter}}}
levels: {only: {}}
"""
SPREADS = {
    "even": lambda dice: (dice.uniform(0, 800), dice.uniform(0, 600)),
    "lattice": lambda dice: (10.0 * dice.randrange(20), 10.0 * dice.randrange(20)),
    "line": lambda dice: (5.0, dice.uniform(0, 600)),
    "spot": lambda dice: (400.0, 300.0),
    "clusters": lambda dice: (dice.choice([0, 1e6]) + dice.gauss(0, 0.01), dice.gauss(0, 0.01)),
    "ring": lambda dice: (100 * math.cos(turn := dice.uniform(0, 7)), 100 * math.sin(turn)),
}


def scatter(sim, kind, count, spread, dice):
    prefab = sim.world.game.prefabs[kind]
    return [spawn(sim.world, prefab, SPREADS[spread](dice)) for _ in range(count)]


def plainly(world, x, y, but):
    others = [dot for dot in world.of_kind("dot").entities if dot is not but]
    return min(others, key=lambda e: hypot(e.position[0] - x, e.position[1] - y), default=None)


@pytest.mark.parametrize("count", [0, 1, 2, 17, 300])
@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize("way", ["measuring all", "tree", "line"])
def test_every_search_picks_the_nearest_and_oldest(start, monkeypatch, way, spread, count):
    monkeypatch.setattr(module, "FEW_PAIRS", 0 if way == "line" else math.inf)
    if way != "measuring all":
        for name in ("SOME", "SOME_PAIRS", "MANY", "SEARCHES_BEFORE_TREE"):
            monkeypatch.setattr(module, name, 0)
        monkeypatch.setattr(point_tree, "_PAIRS_AT_ONCE", 50)
    sim, dice = start(GAME), random.Random(count)
    world, gone = sim.world, scatter(sim, "other", count, spread, dice)
    world.destroy(dice.sample(gone, count // 2))  # so that rows are not in order of id
    dots = scatter(step(sim), "dot", count, spread, dice)
    asked = [(*dot.position, dot) for dot in dots[:60]]
    asked += [(*SPREADS[each](dice), None) for each in SPREADS] + [(0.0, 0.0, None)]
    asked += [(1e200, 0.0, but) for but in (None, *dots[:1])]
    expected = [plainly(world, *each) for each in asked]
    xs, ys, buts = zip(*asked, strict=True)
    excluded = np.array([-1 if but is None else but.row for but in buts])
    with np.errstate(all="ignore"):
        assert [nearest(world, "dot", *each) for each in asked] == expected
        rows = nearest_rows(world, "dot", np.array(xs), np.array(ys), excluded)
    assert rows.tolist() == [-1 if each is None else each.row for each in expected]


def test_a_search_sees_whatever_changed_since_the_last(start, monkeypatch):
    monkeypatch.setattr(module, "MANY", 0)
    monkeypatch.setattr(module, "SEARCHES_BEFORE_TREE", 1)
    sim, dice = start(GAME), random.Random(1)
    world, change = sim.world, None
    for _ in range(40):
        scatter(sim, "dot", 1, "even", dice)
        scatter(sim, "other", 1, "even", dice)
    for _ in range(600):
        x, y = SPREADS["even"](dice)
        found = nearest(world, "dot", x, y, None)
        assert found is plainly(world, x, y, None), change
        change = dice.choice(["write", "replace", "another", None, None, None])
        if change == "write":
            world.columns.data[X, found.row] = dice.uniform(0, 800)
        elif change == "replace":
            world.destroy([found])
            scatter(sim, "dot", 1, "even", dice)
        elif change == "another":
            dice.choice(world.of_kind("other").entities).jump(x, y)


@pytest.mark.parametrize("spread", SPREADS)
def test_the_work_of_homing_grows_with_the_crowd_and_not_its_square(start, spread):
    def work(count):
        sim = start(GAME)
        scatter(sim, "hunter", count, spread, random.Random(1))
        return limits.TICK_WORK - step(sim).world.work_left

    assert work(10_000) < 16 * work(1_000)


GRAZING = """
format: 1
field_wraps: %s
vars: {seen: 0}
entities:
  dot: {velocity: "vector(choice([0, 300]), 90 * floor(random(0, 4)))"}
  grazer:
    extends: dot
    states:
      still:
        rules:
          - {on: tick, do: {set: {game.seen: "(game.seen * 3 + nearest(KIND).id) %% 1000"}}}
          - {on: "every random(0.1, 0.3)", do: {state: restless}}
      restless:
        rules:
          - on: tick
            do:
              - if: chance(0.1)
                then: {add: {self.x: 90}}
              - set: {game.seen: "(game.seen * 3 + nearest(KIND).id) %% 1000"}
  grass: {extends: dot}
levels:
  only:
    rules:
      - on: start
        do:
          - wave: {type: grass, count: 30, at: AT}
          - wave: {type: grazer, count: 80, at: AT}
      - {on: every 0.1, do: [{destroy: first(grazer)}, {spawn: {type: grazer, at: AT}}]}
""".replace("AT", '"[40 * floor(random(0, 20)), 40 * floor(random(0, 15))]"')


@pytest.mark.parametrize("wraps", ["none", "both"])
@pytest.mark.parametrize("kind", ["grass", "dot"])
def test_answers_found_ahead_are_those_of_single_searches(start, monkeypatch, kind, wraps):
    text, singles, search = GRAZING.replace("KIND", kind) % wraps, [], module._Search._search
    monkeypatch.setattr(module._Search, "_search", lambda *a: singles.append(1) or search(*a))
    ahead, count = step(start(text), 30).state(), len(singles)
    monkeypatch.setattr(module, "LEAST_BULK_COST", math.inf)
    assert step(start(text), 30).state() == ahead
    assert count < (len(singles) - count) * 0.8


RESTLESS = """
format: 1
grid: {cell: 40}
vars: {seen: 0}
entities:
  dot: {velocity: "vector(900, random(0, 360))", edges: wrap}
  seeker:
    shape: {circle: 9}
    rules:
      - {on: every 0.1, do: {add: {game.seen: len(touching(dot))}}}
      - on: %s
        do:
          - each: range(30)
            do:
              - let: {found: nearest(dot), there: "on_cell([random(0, 99), 20], dot)"}
              - set: {game.seen: "(game.seen * 3 + found.x + len(there)) %% 1000"}
              - if: chance(0.1)
                then: {set: {found.position: "[random(0, 99), random(0, 99)]"}}
              - if: chance(0.02)
                then: [{destroy: found}, {spawn: {type: dot, at: [50, 20]}}]
levels:
  only:
    place: [{type: seeker, at: [50, 50]}]
    rules:
      - {on: start, do: {wave: {type: dot, count: 60, at: "[random(0, 99), random(0, 99)]"}}}
      - {on: tick, do: {add: {game.seen: "nearest(dot, [0, 0]).y"}}}
"""


@pytest.mark.parametrize("trigger", ["tick", "when chance(0.5)"])
def test_searches_that_trust_the_stamp_miss_no_change(start, monkeypatch, trigger):
    monkeypatch.setattr(occupancy, "SEARCHES_BEFORE_INDEX", 0)
    trusting = step(start(RESTLESS % trigger), 40).state()
    monkeypatch.setattr(ShapeIndex, "stamp", lambda self: None)
    assert step(start(RESTLESS % trigger), 40).state() == trusting


def test_searches_compare_the_columns_only_after_a_change(start, monkeypatch):
    sim, calls, refresh = start(RESTLESS % "tick"), [], module._Search._refresh
    monkeypatch.setattr(module._Search, "_refresh", lambda self: calls.append(refresh(self)))
    step(sim, 10)
    assert 10 <= len(calls) < 100
