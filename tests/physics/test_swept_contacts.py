"""Every way of moving touches what it passes, in the order in which it meets it."""

import os
import random

import numpy as np
import pytest

from tests.physics.oracle import (
    FIELD,
    MOTIONS,
    STEPS,
    along,
    game_text,
    gaps,
    heading,
    rectangle,
    speed_up_to,
)
from tests.support import of_type, one, step, var

SEEDS = range(int(os.environ.get("ORACLE_SEEDS", 4)))
#: The manual's promise: an overlap this deep is seen. And shapes this far apart do not touch.
DEEP, APART = 0.5, 0.3
NOTE = {"on": "touch mover", "do": {"append": {"game.met": "self.number"}}}
PEGS = {
    "dot": {"shape": {"circle": 2}, "vars": {"number": 0}, "rules": [NOTE]},
    "chip": {"extends": "dot", "shape": {"box": [4, 4]}},
}


def scatter_pegs(rng, motion, times):
    """Some placements near the mover's way, and the gap to each at every time."""
    outlines, radius = motion.outlines(times)
    radius, placed, all_gaps = radius + 0 * times, [], []
    minds_edges = motion.settings or any("edges" in each for each in motion.types.values())
    while len(placed) < 12:
        index, kind = rng.randrange(len(times)), rng.choice(list(PEGS))
        corners = rng.choice(outlines)[index]
        near = rng.choice(corners) + heading(rng, radius[index] + rng.uniform(0, 6))
        velocity = heading(rng, rng.choice([0, 0, speed_up_to(rng)]))
        start = near - np.array(velocity) / 60 * times[index]
        way = along(start, velocity, times)
        if minds_edges and not (way.min() > 8 and way.max() < FIELD - 8):
            continue
        own = way if kind == "dot" else way + rectangle(2.0, 2.0)
        nearest = np.min([gaps(outline, own) for outline in outlines], 0)
        all_gaps.append(nearest - radius - 2.0 * (kind == "dot"))
        spawn = {"at": start.tolist(), "velocity": velocity, "vars": {"number": len(placed)}}
        placed.append({"type": kind, **spawn})
    return placed, all_gaps


def first_time(times, is_so):
    return times[is_so.argmax()] if is_so.any() else np.inf


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", MOTIONS)
def test_contacts_agree_with_many_small_steps(start, name, seed):
    rng = random.Random(f"{name} {seed}")
    motion = MOTIONS[name](rng)
    times = np.arange(motion.ticks * STEPS + 1) / STEPS
    placed, all_gaps = scatter_pegs(rng, motion, times)
    types, settings = motion.types | PEGS, motion.settings
    if others := [0, 0, 300, 1500][seed % 4]:  # each size of world has a broad phase of its own
        far = {"each": f"range({others})", "do": {"spawn": {"type": "dot", "at": [0, 9000]}}}
        settings = settings | {"rules": [{"on": "start", "do": far}]}
    sim = start(game_text(types, placed + motion.placed, vars={"met": []}, **settings))
    ticks = {}
    for tick in range(1, motion.ticks + 1):
        for number in var(step(sim), "met"):
            ticks.setdefault(int(number), tick)
    earliest = [first_time(times, each < APART) for each in all_gaps]
    latest = [first_time(times, each < -DEEP) for each in all_gaps]
    assert ticks
    for number in range(len(placed)):
        tick = ticks.get(number, np.inf)
        assert tick >= earliest[number], f"peg {number} was touched too soon"
        assert tick <= max(1, np.ceil(latest[number])), f"peg {number} was missed"
    order = list(ticks)
    for index, number in enumerate(order):
        assert all(earliest[number] <= latest[later] for later in order[index + 1 :])


SHIELDED = """
entities:
  shot: {shape: {box: [2, 8]}, velocity: [0, -1200]}
  target: {shape: {box: [20, 8]}, rules: [{on: touch shot, do: {destroy: [self, other]}}]}
  shield: {extends: target}
levels:
  one:
    place:
      - {type: target, at: [100, 184]}
      - {type: shield, at: [100, 200]}
      - {type: shot, at: [100, 410]}
"""


def test_a_shot_destroys_the_shield_and_not_the_target_behind_it(start):
    assert [each["type"] for each in step(start(SHIELDED), 30).state()["entities"]] == ["target"]


@pytest.mark.parametrize("revision", [1, 2])
def test_an_old_revision_keeps_its_order(start, revision):
    from ecsarcade.revisions import under

    with under(revision):
        sim = start(SHIELDED)
    assert [each["type"] for each in step(sim, 30).state()["entities"]] == ["shield"]


def test_ties_and_contacts_that_share_no_party_go_by_id(start):
    sim = start("""
        vars: {met: []}
        entities:
          shot: {shape: {box: [30, 2]}, velocity: [0, -3000]}
          peg:
            shape: {box: [6, 6]}
            rules: [{on: touch shot, do: {append: {game.met: self.id}}}]
        levels:
          one:
            place:
              - {type: peg, at: [100, 160]}
              - {type: peg, at: [300, 190]}
              - {type: peg, at: [510, 170]}
              - {type: peg, at: [490, 170]}
              - {type: shot, at: [100, 200]}
              - {type: shot, at: [300, 200]}
              - {type: shot, at: [500, 200]}
    """)
    assert var(step(sim), "met") == [1, 2, 3, 4]


def test_a_ball_touches_solids_in_the_order_of_its_bounces(start):
    sim = start("""
        vars: {met: []}
        entities:
          ball: {shape: {circle: 4}, velocity: [3000, 0], bounce: {}}
          wall:
            shape: {box: [4, 100]}
            solid: true
            rules: [{on: touch ball, do: {append: {game.met: self.x}}}]
        levels:
          one:
            place:
              - {type: wall, at: [80, 100]}
              - {type: wall, at: [120, 100]}
              - {type: ball, at: [100, 100]}
    """)
    assert var(step(sim), "met") == [120, 80]


def test_a_fast_blade_touches_a_peg_each_time_round(start):
    sim = start("""
        vars: {hits: 0}
        entities:
          blade: {shape: {box: [200, 4]}, steering: {spin: 720}}
          peg: {shape: {circle: 4}, rules: [{on: touch blade, do: {add: {game.hits: 1}}}]}
        levels:
          a: {place: [{type: blade, at: [400, 300]}, {type: peg, at: [478, 345]}]}
    """)
    assert var(step(sim, 60), "hits") == 4


@pytest.mark.parametrize(
    ("turn", "hits"),
    [
        ("{set: {self.rotation: 40}}", 1),
        ("{set: {self.rotation: 400}}", 1),
        ("{set: {self.rotation: 45}}", 0),
        ("{set: {self.rotation: 180}}", 0),
        ("{tween: {self.rotation: 90, time: 0}}", 1),
        ("{tween: {self.rotation: -100, time: 0.1, repeat: loop}}", 0),
    ],
)
@pytest.mark.parametrize("blades", [1, 60])
def test_a_large_turn_by_a_rule_snaps_and_touches_nothing(start, turn, hits, blades):
    sim = start(f"""
        vars: {{hits: 0}}
        entities:
          blade: {{shape: {{line: [[0, 0], [100, 0]]}}, rules: [{{on: after 0.05, do: {turn}}}]}}
          peg: {{shape: {{circle: 2}}, rules: [{{on: touch blade, do: {{add: {{game.hits: 1}}}}}}]}}
        rules:
          - on: start
            do: {{each: range({blades}), do: {{spawn: {{type: blade, at: [400, 300]}}}}}}
        levels: {{a: {{place: [{{type: peg, at: "[400, 300] + vector(90, 20)"}}]}}}}
    """)
    assert var(step(sim, 20), "hits") == hits * blades


@pytest.mark.parametrize(
    ("edges", "target_x", "hits"), [("stop", 380, 1), ("bounce", 385, 1), ("bounce", 355, 0)]
)
def test_an_edge_rule_runs_after_what_was_met_on_the_way_to_the_edge(start, edges, target_x, hits):
    sim = start(f"""
        size: [400, 400]
        vars: {{hits: 0}}
        entities:
          shot:
            shape: {{circle: 3}}
            velocity: [5000, 0]
            edges: {edges}
            rules: [{{on: edge, do: {{destroy: self}}}}]
          target:
            shape: {{box: [6, 40]}}
            rules: [{{on: touch shot, do: {{add: {{game.hits: 1}}}}}}]
        levels:
          a: {{place: [{{type: shot, at: [370, 200]}}, {{type: target, at: [{target_x}, 200]}}]}}
    """)
    step(sim)
    assert (var(sim, "hits"), of_type(sim, "shot")) == (hits, [])


@pytest.mark.parametrize("shots", [1, 40])
def test_a_shot_that_wraps_touches_things_on_both_sides(start, shots):
    sim = start(f"""
        size: [400, 400]
        vars: {{hits: 0}}
        entities:
          shot: {{shape: {{circle: 2}}, velocity: [4000, 0], edges: wrap}}
          target:
            shape: {{box: [6, 40]}}
            rules: [{{on: touch shot, do: {{add: {{game.hits: 1}}}}}}]
        rules:
          - on: start
            do:
              each: range({shots})
              do:
                - spawn: {{type: shot, at: [380, 200]}}
                - spawn: {{type: shot, at: [380, 100]}}
        levels:
          a:
            place:
              - {{type: target, at: [392, 200]}}
              - {{type: target, at: [20, 200]}}
              - {{type: target, at: [20, 100]}}
    """)
    assert var(step(sim), "hits") == 3 * shots


def test_a_ball_that_wraps_does_not_come_in_behind_a_solid(start):
    sim = start("""
        size: [400, 400]
        entities:
          ball: {shape: {circle: 2}, velocity: [3000, 0], edges: wrap, bounce: {elasticity: 0}}
          wall: {shape: {box: [4, 100]}, solid: true}
        levels: {a: {place: [{type: ball, at: [395, 200]}, {type: wall, at: [20, 200]}]}}
    """)
    assert one(step(sim, 3), "ball")["position"] == pytest.approx([16, 200])
