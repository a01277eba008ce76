"""The paths for a few entities and for crowds give the same bits."""

import math
import random

import pytest

from ecsarcade.core.columns import POSITION, VELOCITY
from ecsarcade.gameplay import movement
from ecsarcade.physics import (
    bouncing,
    broad_phase,
    candidates,
    coarse_map,
    edge_screen,
    flyers,
    pair_list,
    shape_index,
    standing_pairs,
    wall_bounce,
)
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.wall_flights import WallFlights
from tests.support import one, sampled, step

THINNED = [(broad_phase, "CROWD", 0), (candidates, "is_worth_thinning", lambda *_: True)]
PATHS = {
    "usual": [],
    "one by one": [
        (bouncing, "bounce_plainly", lambda world, rows, *_, **__: rows),
        (bouncing, "reflect", lambda world, rows, _: rows),
        (wall_bounce, "MOST_PLAIN", 0),
        (edge_screen, "FEW_AT_EDGES", math.inf),
        (edge_screen, "_FEW_MEMBERS", math.inf),
        (flyers, "_FEW_CROSSINGS", math.inf),
        (pair_list, "MOST_PAIRS", math.inf),
        (pair_list, "FEW_PAIRS", math.inf),
        (candidates, "_FEW_PAIRS", math.inf),
        (candidates, "_MOST_CELLS", math.inf),
        (shape_index, "_FEW", math.inf),
    ],
    "listed": [(pair_list, "MOST_PAIRS", math.inf), (candidates, "_MOST_CELLS", math.inf)],
    "unlisted": [
        (pair_list, "MOST_PAIRS", 0),
        (flyers, "_FEW_SOLIDS", 0),
        (standing_pairs, "MOST_CHANGES", -1),
    ],
    "standing": [
        (pair_list, "MOST_PAIRS", 0),
        (candidates, "_FEW_PAIRS", math.inf),
        (standing_pairs, "MOST_CHANGES", math.inf),
        (standing_pairs, "FEW", math.inf),
    ],
    "mapped": [*THINNED, (coarse_map, "_MOST_UNMAPPED", 0)],
    "thinned with no map": [*THINNED, (coarse_map, "_MOST_UNMAPPED", math.inf)],
    "leavers by arrays": [(pair_list, "MOST_PAIRS", 0), (pair_list, "FEW_PAIRS", 0)],
    "in bulk": [
        (flyers, "_FEW_BALLS", 0),
        (wall_bounce, "MOST_PLAIN", 0),
        (edge_screen, "FEW_AT_EDGES", 0),
        (edge_screen, "_FEW_MEMBERS", 0),
        (edge_screen, "CROWD", 0),
        (broad_phase, "CROWD", 0),
        (flyers, "_FEW_REBOUNDS", 0),
        (candidates, "_FEW_PAIRS", 0),
        (movement, "_FEW_ROWS", 0),
        (shape_index, "_FEW", 0),
        (shape_index, "_SCANS", 0),
    ],
}
BOUNCES = [
    "{}",
    "{elasticity: 0}",
    "{elasticity: 0.3}",
    "{elasticity: 1.3}",
    "{keep_speed: true}",
    "{keep_vx: true, elasticity: 0}",
    "{keep_vx: true, apex: 30}",
    "{apex: 0}",
    "{min_angle: 20}",
    "{off: block}",
]
SHAPES = ["{box: [9, 13]}", "{circle: 5.3}", "{polygon: [[-6, -4], [7, 0], [-3, 5]]}"]
# The order of the rules, and what they see, goes into one number.
NOTE = "{set: {game.log: '(game.log * 31 + self.x + %s) %% 1000003'}}"
RULES = [
    f"{{on: edge, do: {NOTE % 'count(thing)'}}}",
    f"{{on: destroy, do: {NOTE % 'count(thing)'}}}",
    f"{{on: touch a, do: {NOTE % 'other.y'}}}",
    f"{{on: touch b, do: {NOTE % 'normal.x'}}}",
    f"{{on: touching c, do: {NOTE % '1'}}}",
    f"{{on: untouch block, do: {NOTE % '2'}}}",
    f"{{on: tick, do: {NOTE % 'len(touching(thing))'}}}",
    "{on: tick, do: {add: {self.vx: 7}}}",
    "{on: every 0.3, do: {set: {self.edges.left: stop, self.edges.bottom: bounce}}}",
]


def invent_type(dice, has_rules):
    modes = dice.choice(
        ["bounce", "stop", "wrap", "stop bounce", "stop bounce wrap destroy ignore"]
    )
    sides = (f"{side}: {dice.choice(modes.split())}" for side in ("left", "top", "right", "bottom"))
    body = f"shape: {dice.choice(SHAPES)}"
    if dice.random() < 0.5:
        is_solid = str(dice.random() < 0.1).lower()
        body = f"shape: {{circle: 4.5}}, bounce: {dice.choice(BOUNCES)}, solid: {is_solid}"
    return (
        f"{{tags: [thing], {body}, edges: {{{', '.join(sides)}}}, "
        f"gravity: {dice.choice([0, 0, 900, 4000, -700])}, "
        f"rules: [{', '.join(dice.sample(RULES, dice.randrange(3) * has_rules))}]}}"
    )


def invent(seed):
    dice = random.Random(seed)
    has_rules, blocks = seed % 3 > 0, dice.choice([0, 0, 2, 6])
    return f"""
        field: [-10.3, 7, 300, 200.7]
        vars: {{log: 0}}
        entities:
          a: {invent_type(dice, has_rules)}
          b: {invent_type(dice, has_rules)}
          c: {invent_type(dice, has_rules)}
          block: {{shape: {{box: [40, 10]}}, solid: true, edges: bounce}}
        levels:
          one:
            rules:
              - on: start
                do:
                  - time_scale: {{b: {dice.choice([1, 0.7, 3])}}}
                  - each: range({blocks})
                    do:
                      spawn: {{type: block, at: [30 + 40 * it, 150], velocity: [0, it // 5 * 99]}}
              - on: every 0.1
                if: count(thing) < 60
                do:
                  - each: range(8)
                    do:
                      - spawn: {{type: a, {LAUNCH}, speed: "random(0, 400)"}}
                      - spawn: {{type: b, {LAUNCH}, speed: "random(0, 90)"}}
                      - spawn: {{type: c, {LAUNCH}, speed: "random(0, {dice.choice([900, 9000])})"}}
    """


LAUNCH = 'at: ["random(-20, 300)", "random(0, 215)"], heading: "15 * floor(random(0, 24))"'


def play(sim, ticks):
    world, seen = sim.world, []
    for _ in range(ticks):
        sim.step()
        data = world.columns.copy_of([entity.row for entity in world.entities])
        contacts = [
            (pair, c.normal, c.is_new) for pair, c in world.resource(Contacts).current.items()
        ]
        seen.append((data[POSITION].tolist(), data[VELOCITY].tolist(), contacts, sim.hash()))
    return seen


@pytest.mark.parametrize("seed", sampled(range(24), 8))
def test_every_path_gives_the_same_run(start, monkeypatch, seed):
    runs = {}
    for name, settings in PATHS.items():
        with monkeypatch.context() as patch:
            for setting in settings:
                patch.setattr(*setting)
            runs[name] = play(start(invent(seed), seed=seed), 70)
    for name, run in runs.items():
        for tick, (got, wanted) in enumerate(zip(run, runs["one by one"], strict=True)):
            assert got == wanted, (name, tick)


@pytest.mark.parametrize("more", ["", "gravity: 900", "bounce: {}", "edges: {left: bounce}"])
def test_a_push_against_an_edge_ends_as_its_flight_would(start, monkeypatch, more):
    text = f"""
        field: [-10.3, 7, 90, 60.7]
        vars: {{log: 0}}
        entities:
          thing:
            vars: {{way: 0}}
            shape: {{circle: 4.3}}
            edges: stop
            rules:
              - {{on: tick, do: {{set: {{self.velocity: "vector(50, self.way)"}}}}}}
              - {{on: every 0.9, do: {{add: {{self.way: 135}}}}}}
              - {{on: edge, do: {NOTE % "self.vx"}}}
              - {{on: touch thing, do: {NOTE % "normal.x"}}}
          pusher: {{extends: thing, {more}}}
        levels:
          one:
            rules:
              - on: start
                do:
                  each: range(16)
                  do:
                    spawn:
                      type: pusher
                      at: [5 * it - 8, 30 + 3.7 * it % 35]
                      vars: {{way: 180 + 45 * it}}
    """
    by_short_cut = play(start(text), 120)
    monkeypatch.setattr(bouncing, "bounce_plainly", lambda world, rows, *_, **__: rows)
    assert by_short_cut == play(start(text), 120)


@pytest.mark.parametrize("seed", sampled(range(8), 3))
def test_a_run_does_not_depend_on_rows(start, seed):
    text = invent(seed).replace("solid: false", "solid: true")
    plain, shuffled = start(text, seed=seed), start(text, seed=seed)
    columns, dice = shuffled.world.columns, random.Random(seed)
    lowest = columns.free.take_one

    def any_row():
        columns.make_room(40)
        rows = [lowest() for _ in range(40)]
        dice.shuffle(rows)
        for row in rows[1:]:
            columns.free.give_back(row)
        return rows[0]

    columns.make_room(100)
    columns.free.take_one = any_row
    assert play(shuffled, 25) == play(plain, 25)


def test_a_change_of_edges_or_solid_acts_at_once(start):
    sim = start("""
        entities:
          wall:
            shape: {box: [10, 600]}
            rules: [{on: after 0.1, do: {set: {self.solid: true}}}]
          ball:
            shape: {circle: 5}
            bounce: {}
            edges: ignore
            velocity: [600, 0]
            rules: [{on: after 0.5, do: {set: {self.edges.left: stop}}}]
        levels:
          one: {place: [{type: wall, at: [400, 300]}, {type: ball, at: [200, 300]}]}
    """)
    assert one(step(sim, 90), "ball")["position"] == [5, 300]


@pytest.mark.parametrize("rule", ["", RULES[0], RULES[3].replace(" b,", " post,")])
def test_a_crowd_that_does_not_fall_is_reflected_as_each_would_bounce(start, monkeypatch, rule):
    text = f"""
        field: [-10.3, 7, 300, 200.7]
        vars: {{log: 0}}
        entities:
          thing: {{shape: {{box: [9, 5]}}, edges: bounce, rules: [{rule}]}}
          slow: {{extends: thing}}
          faller: {{extends: thing, gravity: 900}}
          stopper: {{extends: thing, edges: {{left: stop}}}}
          post: {{shape: {{box: [6, 400]}}}}
        levels:
          one:
            place: [{{type: post, at: [2, 99]}}]
            rules:
              - on: start
                do:
                  - time_scale: {{slow: 0.7}}
                  - each: concat([faller, stopper, slow, slow], repeated(thing, 8))
                    do:
                      each: repeated(it, 70)
                      do: {{spawn: {{type: it, {LAUNCH}, speed: 900}}}}
    """
    reflect, done = bouncing.reflect, []

    def counting(world, rows, sides):
        left = reflect(world, rows, sides)
        done.append(len(rows) - len(left))
        return left

    monkeypatch.setattr(bouncing, "reflect", counting)
    together = play(start(text), 12)
    assert sum(done) > 400
    for setting in PATHS["one by one"]:
        monkeypatch.setattr(*setting)
    assert together == play(start(text), 12)


@pytest.mark.parametrize(
    "parts",
    [
        "shape: {box: [9, 9]}, edges: bounce, gravity: 900",
        "shape: {box: [9, 9]}, edges: stop, gravity: 900",
        "shape: {circle: 4}, edges: bounce, gravity: 900, bounce: {apex: 40, keep_vx: true}",
    ],
)
def test_a_crowd_at_walls_is_flown_in_bulk(start, monkeypatch, parts):
    fly, left_over = WallFlights.fly, []
    monkeypatch.setattr(WallFlights, "fly", lambda *a: left_over.append(fly(*a)) or left_over[-1])
    sim = start(f"""
        size: [300, 215]
        entities: {{thing: {{{parts}}}}}
        levels:
          one:
            rules:
              - on: start
                do:
                  - each: range(1500)
                    do: {{spawn: {{type: thing, {LAUNCH}, speed: 900}}}}
    """)
    play(sim, 20)
    assert sum(map(len, left_over)) > 500
    assert sum(mask.sum() for mask in left_over) < sum(map(len, left_over)) / 10
