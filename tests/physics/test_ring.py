"""A field that wraps has no seam: nothing depends on where on it a scene lies."""

import random

import numpy as np
import pytest

from ecsarcade.core.columns import POSITION, START, VELOCITY
from ecsarcade.gameplay.steering import system as steering
from ecsarcade.gameplay.walker import walking
from ecsarcade.physics import nearest
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.ring import short
from tests.physics.test_paths import PATHS
from tests.support import of_type, one, problems, sampled, step, var

LEFT, TOP, WIDTH, HEIGHT = -40, 16, 320, 240
FIELD = f"field: [{LEFT}, {TOP}, {WIDTH}, {HEIGHT}]"
LOOKS_AROUND = """
            vars: {far: 0, bearing: 0, near: 0, met: 0, room: 0}
            rules:
              - {on: touch thing, do: {add: {self.met: 1 + normal.x}}}
              - {on: touch block, do: {add: {self.met: 10}}}
              - {on: untouch thing, do: {add: {self.met: 100}}}
              - on: every 0.1
                do:
                  - let: {it: nearest(thing)}
                  - set: {self.near: it.id + 100 * len(touching(thing))}
                  - set: {self.far: "distance(self, it)", self.bearing: "sin(direction(self, it))"}
                  - set: {self.room: "clearances(thing, [[9, 0]], 0.1)[0]"}
"""
SCENES = {
    "flying": ["box", "disc", "dart", "hunter"],
    "bouncing": ["ball", "marble", "block", "peg", "ferry"],
    "walking": ["walker", "walker", "block", "hill", "ferry", "rope"],
}


def scene(kinds, wraps, seed, shift):
    dice, (dx, dy), places = random.Random(seed), shift, []
    for kind in kinds * 5:
        at = [dice.uniform(LEFT, LEFT + WIDTH) + dx, dice.uniform(TOP + 30, TOP + 190) + dy]
        speed = {"box": 3000, "disc": 200, "dart": 200, "hunter": 90, "ball": 600}.get(kind, 0)
        velocity = [dice.uniform(-speed, speed), dice.uniform(-speed, speed)]
        extra = f", velocity: {velocity}" if speed else ""
        if kind == "walker":
            extra = f", with: {{walker: {{direction: {dice.choice([-1, 1])}}}}}"
        places.append(f"{{type: {kind}, at: {at}{extra}}}")
    return f"""
        {FIELD}
        field_wraps: {wraps}
        entities:
          thing:
            abstract: true
            edges: bounce{LOOKS_AROUND}
          box: {{extends: thing, shape: {{box: [19, 13]}}}}
          disc: {{extends: thing, shape: {{circle: 15}}}}
          dart: {{extends: thing, shape: {{polygon: [[-16, -9], [17, 0], [-8, 11]]}}}}
          hunter: {{extends: thing, shape: {{circle: 5}}, steering: {{home: disc}}}}
          ball: {{extends: thing, shape: {{circle: 6}}, bounce: {{}}}}
          marble: {{extends: ball, bounce: {{elasticity: 0.3}}, gravity: 900}}
          walker:
            extends: thing
            shape: {{box: [10, 16]}}
            gravity: 900
            walker: {{controls: false, speed: 170, turn: walls}}
          rope: {{extends: thing, shape: {{box: [4, 2]}}, grow: {{toward: right, speed: 90}}}}
          block: {{shape: {{box: [50, 12]}}, solid: true}}
          floor: {{extends: block, shape: {{box: [{WIDTH}, 10]}}}}
          ferry: {{extends: block, velocity: [70, 0]}}
          peg: {{shape: {{circle: 9}}, solid: true}}
          hill: {{shape: {{polygon: [[-30, 9], [30, -9], [30, 9]]}}, solid: true}}
        levels:
          one:
            place: [{{type: floor, at: [{7 + dx}, {TOP + 220 + dy}]}}, {", ".join(places)}]
    """


def look_at(world):
    """The contacts, and then each entity's position, velocity and variables."""
    entities = world.entities
    data = world.columns.copy_of([entity.row for entity in entities])
    contacts = [(pair, each.is_new) for pair, each in world.resource(Contacts).current.items()]
    noted = [value for entity in entities for value in entity.vars.values()]
    return contacts, data[POSITION], np.append(data[VELOCITY], noted)


@pytest.mark.parametrize("seed", sampled(range(6), 3))
@pytest.mark.parametrize("name", SCENES)
def test_shifting_a_scene_round_the_ring_changes_nothing(start, name, seed):
    dice, wraps = random.Random(seed), "both" if seed % 2 else "x"
    shift = dice.uniform(30, 290), dice.uniform(30, 210) * (wraps == "both")
    here, there = (start(scene(SCENES[name], wraps, seed, by)) for by in ((0, 0), shift))
    ring, count = here.world.ring, 0
    for tick in range(60):
        (contacts, places, rest), (its_contacts, its_places, its_rest) = (
            look_at(step(sim).world) for sim in (here, there)
        )
        count += len(contacts)
        assert its_contacts == contacts, tick
        assert its_rest == pytest.approx(rest, abs=1e-3), tick
        for axis in (0, 1):
            apart = short(its_places[axis] - places[axis] - shift[axis], ring[axis])
            assert np.abs(apart).max() < 1e-3, tick
    assert count > 30


@pytest.mark.parametrize("wraps", sampled(["both", "x"], 2))
@pytest.mark.parametrize("name", SCENES)
def test_every_path_gives_the_same_run_on_a_ring(start, monkeypatch, name, wraps):
    crowds = [(walking, "FEW", 0), (steering, "FEW", 0), (nearest, "FEW", 1)]
    trees = [(nearest, "SOME", 0), (nearest, "SOME_PAIRS", 0)]
    runs = []
    for settings in (*PATHS.values(), crowds, crowds + trees):
        with monkeypatch.context() as patch:
            for setting in settings:
                patch.setattr(*setting)
            sim = start(scene(SCENES[name], wraps, 9, (0, 0)))
            runs.append([step(sim, 10).hash() for _ in range(5)])
    assert runs == runs[:1] * len(runs)


@pytest.mark.parametrize("name", SCENES)
def test_a_snapshot_of_a_ring_plays_on_alike(start, name):
    sim = step(start(scene(SCENES[name], "both", 3, (0, 0))), 20)
    snapshot, wanted = sim.snapshot(), step(sim, 20).hash()
    sim.restore(snapshot)
    assert step(sim, 20).hash() == wanted


def on_ring(start, entities, *places, wraps="x", more=""):
    placed = ", ".join(f"{{type: {kind}, at: [{x}, {y}]}}" for kind, x, y in places)
    return start(f"""
        {FIELD}
        field_wraps: {wraps}
        vars: {{n: 0, seen: []}}
        {more}
        entities: {{{entities}}}
        levels: {{one: {{place: [{placed}]}}}}
    """)


@pytest.mark.parametrize("mode", ["ignore", "stop", "bounce", "destroy", "wrap"])
def test_a_seam_is_no_edge(start, mode):
    rule = "{on: edge, do: {add: {game.n: 1}}}"
    ship = f"ship: {{shape: {{circle: 9}}, velocity: [240, 0], edges: {mode}, rules: [{rule}]}}"
    sim = on_ring(start, ship, ("ship", 270, 100))
    assert [one(step(sim), "ship")["position"][0] for _ in range(4)] == [274, 278, -38, -34]
    assert var(step(sim, 100), "n") == 0


def test_the_other_axis_keeps_its_edges(start):
    ship = "ship: {shape: {circle: 9}, velocity: [600, 600], edges: stop}"
    sim = on_ring(start, ship, ("ship", 0, 100), wraps="y")
    assert one(step(sim, 48), "ship")["position"] == pytest.approx([271, 100])


def test_the_start_of_a_way_shifts_with_its_end(start):
    world = step(on_ring(start, "ship: {velocity: [240, 0]}", ("ship", 278, 100))).world
    assert world.columns.data[START, world.entities[0].row].tolist() == [-42, 100]


def test_what_is_fixed_to_the_screen_is_left_alone(start):
    entities = "label: {look: {text: hi, fixed: true}}, sign: {look: {text: hi}}"
    sim = step(on_ring(start, entities, ("label", 700, 20), ("sign", 700, 20)))
    assert (one(sim, "label")["position"], one(sim, "sign")["position"]) == ([700, 20], [60, 20])


@pytest.mark.parametrize("repeat", ["loop", "yoyo"])
def test_a_tween_across_the_seam_touches_only_what_it_passes(start, repeat):
    goal = 250 + (WIDTH if repeat == "loop" else 60)
    entities = f"""
          ship: {{shape: {{circle: 2}}, rules: [
            {{on: spawn, do: {{tween: {{self.x: {goal}, time: 1, repeat: {repeat}}}}}}},
            {{on: touch buoy, do: {{add: {{game.n: other.id}}}}}}]}},
          buoy: {{shape: {{circle: 1}}}}"""
    sim = on_ring(start, entities, ("ship", 250, 99), ("buoy", -30, 99), ("buoy", 120, 99))
    assert var(step(sim, 121), "n") == (2 * (2 + 3) if repeat == "loop" else 2 * 2)


def test_a_rider_keeps_its_short_offset_as_its_carrier_turns(start):
    entities = """
          ship: {rules: [{on: after 0.1, do: {set: {self.rotation: 90}}}]},
          pod: {attach: {to: first(ship), turn: true}}"""
    sim = on_ring(start, entities, ("ship", 270, 99), ("pod", -30, 99))
    assert one(step(sim, 9), "pod")["position"] == [270, 119]


def test_things_are_sought_the_short_way_round(start):
    seen = "[distance(self, it), direction(self, it), it.x, nearest([[150, 99], [-30, 99]])]"
    entities = f"""
          ship: {{rules: [{{on: tick, do: [
            {{let: {{it: nearest(buoy)}}}}, {{set: {{game.seen: "{seen}"}}}}]}}]}},
          buoy: {{}}"""
    sim = on_ring(start, entities, ("ship", 270, 99), ("buoy", 200, 99), ("buoy", -20, 99))
    assert var(step(sim), "seen") == [30, 0, -20, [-30, 99]]


@pytest.mark.parametrize(
    ("parts", "level"),
    [
        ("shape: {box: [10, 20]}, walker: {controls: false, direction: 1, turn: ledges}", 185),
        ("shape: {circle: 10}, velocity: [160, 0], bounce: {elasticity: 0}", 185),
        ("shape: {box: [30, 20]}, velocity: [160, 0], body: {friction: 0}, edges: stop", 185),
    ],
)
def test_a_floor_as_wide_as_the_ring_has_no_end(start, parts, level):
    entities = f"""
          floor: {{shape: {{box: [{WIDTH}, 10]}}, solid: true}},
          runner: {{gravity: 900, {parts}}}"""
    sim = on_ring(start, entities, ("floor", 33.3, 200), ("runner", 0, level))
    for _ in range(50):
        runner = one(step(sim, 5), "runner")
        assert runner["position"][1] == pytest.approx(level, abs=0.3)
        assert runner["velocity"][0] == pytest.approx(160, abs=1)


@pytest.mark.parametrize("parts", ["bounce: {}", "body: {elasticity: 1}"])
def test_a_ball_bounces_off_a_wall_across_the_seam(start, parts):
    entities = f"""
          wall: {{shape: {{box: [4, 200]}}, solid: true}},
          ball: {{shape: {{circle: 10}}, velocity: [60, 0], {parts}}}"""
    sim = on_ring(start, entities, ("wall", -36, 100), ("ball", 260, 100))
    assert one(step(sim, 24), "ball")["position"] == pytest.approx([260, 100], abs=2.5)


def test_a_grid_that_goes_round_the_ring_wraps_on_that_axis_only(start):
    entities = """
          across: {grid_mover: {every: 0.1}},
          down: {grid_mover: {every: 0.1}, rules: [{on: spawn, do: {turn: 90}}]}"""
    sim = on_ring(start, entities, ("across", 272, 24), ("down", 0, 248), more="grid: 16")
    step(sim, 12)
    assert [each["position"] for each in of_type(sim, "across")] == [[-16, 24]]
    assert one(sim, "down")["position"] == [0, 248]


def test_a_level_can_differ_from_its_game(start):
    text = "field_wraps: both\nsize: [300, 200]\nlevels: {a: {}, b: {field_wraps: none}}"
    assert [start(text, level=name).world.ring for name in "ab"] == [(300, 200), (0, 0)]


def test_an_unknown_axis_is_refused(write):
    ((line, _, message),) = problems(write("levels: {a: {}}\nfield_wraps: z"))
    assert line == 2
    assert "'z' is not allowed here" in message


def test_what_a_late_rule_moves_is_in_the_field_as_the_tick_ends(start):
    sim = start("""
        format: 1
        field: [0, 0, 1000, 400]
        field_wraps: x
        entities: {dot: {rules: [{on: when self.x < 20, do: {set: {self.x: 1250}}}]}}
        levels: {one: {place: [{type: dot, at: [10, 10]}]}}
    """)
    assert one(step(sim), "dot")["position"] == [250, 10]
