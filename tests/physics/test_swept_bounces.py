"""Solids that turn, grow, ride or close round a ball strike it, carry it, and never pass it."""

import json
import math
import os
import random
import re

import numpy as np
import pytest

from tests.physics.oracle import MOTIONS, game_text, heading, point_gaps, speed_up_to, turned
from tests.support import one, step, var

SEEDS = range(int(os.environ.get("ORACLE_SEEDS", 4)))
SOLID_MOTIONS = ["spin", "tweened turn", "turn by rule", "grow", "tweened size", "ride on a curve"]
STEPS = 1000  # in a tick


def gap_to(motion, times, places):
    """From the mover to a point at each time, and the way out."""
    outlines, radius = motion.outlines(times)
    found = [point_gaps(outline, places) for outline in outlines]
    nearest = np.argmin([gaps for gaps, _ in found], 0), np.arange(len(times))
    gaps, normals = (np.array(each)[nearest] for each in zip(*found, strict=True))
    return gaps - radius, normals


def first_strike(motion, start, velocity, radius):
    """The time, and the velocity that an elastic ball then has. None if it meets nothing."""
    times = np.arange(motion.ticks * STEPS + 1) / STEPS
    places = start + velocity / 60 * times[:, None]
    gaps, normals = gap_to(motion, times, places)
    index = (gaps < radius).argmax()
    if gaps[0] < radius + 1 or not index:
        return None
    closing = (gaps[index - 1] - gaps[index]) * STEPS * 60
    return times[index], velocity + 2 * closing * normals[index]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("name", SOLID_MOTIONS)
def test_a_ball_is_struck_as_many_small_steps_say(start, name, seed):
    rng = random.Random(f"{name} {seed}")
    motion, radius, balls = MOTIONS[name](rng), rng.choice([2, 5, 12]), []
    while len(balls) < 6:
        time = rng.uniform(0.2, motion.ticks)
        outlines, reach = motion.outlines(np.array([time]))
        aim = rng.choice(rng.choice(outlines)[0]) + heading(rng, float(np.max(reach)))
        velocity = np.array(heading(rng, rng.choice([0, speed_up_to(rng)])))
        origin = aim - velocity / 60 * time
        if strike := first_strike(motion, origin, velocity, radius):
            balls.append((origin, velocity, *strike))
    motion.types["mover"]["solid"] = True
    types = motion.types | {"ball": {"shape": {"circle": radius}, "bounce": {}}}
    placed = [{"type": "ball", "at": at.tolist(), "velocity": v.tolist()} for at, v, *_ in balls]
    sim = start(game_text(types, placed + motion.placed))
    for tick in range(1, motion.ticks + 1):
        for now, (origin, velocity, time, after) in zip(
            step(sim).state()["entities"], balls, strict=False
        ):
            place = np.array([now["position"]])
            assert gap_to(motion, np.array([float(tick)]), place)[0] > radius - 0.5
            if tick < time - 0.01:
                assert now["velocity"] == pytest.approx(velocity)
            elif time < tick < time + 1 and np.hypot(*after) < 5900:
                times = np.linspace(time + 0.003, tick, 200)
                way = origin + velocity / 60 * time + after / 60 * (times - time)[:, None]
                gaps = gap_to(motion, times, way)[0]
                is_square_on = (np.diff(gaps[:50]) > 0).all() and gaps[-1] > radius + 1
                if is_square_on and gaps.min() > radius:  # so it is struck only once
                    blow = np.hypot(*(after - velocity))
                    closing = np.hypot(*velocity) + blow
                    assert now["velocity"] == pytest.approx(after, abs=0.15 * closing + 20)


def random_ball(rng):
    bounce = rng.choice(
        [{}, {"elasticity": 0}, {"elasticity": 0.3}, {"elasticity": 0.8}, {"keep_speed": True}]
    )
    return {"shape": {"circle": rng.choice([2, 5, 9])}, "gravity": 900, "bounce": bounce}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("built_of", ["one polygon", "riders"])
def test_a_drum_keeps_its_balls(start, built_of, seed):
    rng = random.Random(f"{built_of} {seed}")
    sides, size = rng.choice([3, 4, 6]), rng.uniform(70, 150)
    speed, share = speed_up_to(rng), rng.choice([0, 1, rng.random()])
    spin, velocity = math.degrees(speed * share / (size + 4)), heading(rng, speed * (1 - share))
    corners = turned(np.array([[1.0, 0.0]]), np.arange(sides + 1) * 360 / sides)[:, 0]
    drum = {"steering": {"spin": spin}, "velocity": velocity}
    types = {"drum": drum, "ball": random_ball(rng)}
    if built_of == "riders":
        inner = size * math.cos(math.pi / sides)
        for index in range(sides):
            angle = (index + 0.5) * 360 / sides
            attach = {"turn": True, "offset": f"vector({inner + 1}, {angle})"}
            wall = {"shape": {"box": [2, 2 * size]}, "solid": True, "rotation": angle}
            types[f"wall{index}"] = wall | {"attach": attach}
        drum["rules"] = [{"on": "spawn", "do": [{"spawn": f"wall{i}"} for i in range(sides)]}]
    else:
        corners[-1] = turned(corners[:1], np.array(-0.01))[0]  # a slit, far narrower than a ball
        outline = np.concatenate([corners * size, corners[::-1] * (size + 4)])
        drum |= {"shape": {"polygon": outline.tolist()}, "solid": True}
    balls = [
        {"type": "ball", "at": [300 + rng.uniform(-9, 9), 300], "velocity": heading(rng, v)}
        for v in (0, 300, 6000)
    ]
    sim = start(game_text(types, [{"type": "drum", "at": [300, 300]}, *balls]))
    radius = types["ball"]["shape"]["circle"]
    for tick in range(1, 31):
        state = step(sim).state()["entities"]
        inside = turned(corners[:-1] * size, np.array([spin / 60 * tick])) + state[0]["position"]
        for ball in (each for each in state if each["type"] == "ball"):
            assert point_gaps(inside, np.array([ball["position"]]))[0] < 0.5 - radius


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("slope", [0, 0.3, 1, 3])
def test_a_cup_or_a_lift_carries_its_ball(start, slope, seed):
    rng = random.Random(f"{slope} {seed}")
    ball, speed, rim = random_ball(rng), speed_up_to(rng), -60 * slope
    ball["bounce"] = {"elasticity": rng.choice([0, 0.3])} if slope else ball["bounce"]
    outline = [[-60, rim], [0, 0], [60, rim], [60, rim + 4], [0, 4], [-60, rim + 4]]
    rules = [{"on": "tick", "do": {"set": {"self.vy": f"max(self.vy - 150, {-speed})"}}}]
    types = {"cup": {"solid": True, "shape": {"polygon": outline}, "rules": rules}, "ball": ball}
    radius = ball["shape"]["circle"]
    height = radius * math.hypot(1, slope)
    placed = [{"type": "cup", "at": [0, 0]}, {"type": "ball", "at": [1, -height - slope - 0.1]}]
    sim = start(game_text(types, placed))
    for _ in range(70):
        cup, now = step(sim).state()["entities"]
        x, y = np.subtract(now["position"], cup["position"])
        assert abs(x) < 60
        assert y < -abs(x) * slope - height + 0.5 * math.hypot(1, slope)


def test_a_rising_cup_holds_a_ball_still(start):
    sim = start("""
        field: [0, -2000, 800, 4000]
        entities:
          cup:
            solid: true
            velocity: [0, -100]
            shape: {polygon: [[-60, -60], [0, 0], [60, -60], [60, -45], [0, 15], [-60, -45]]}
          ball: {shape: {circle: 8}, gravity: 900, bounce: {elasticity: 0.3}}
        levels: {a: {place: [{type: cup, at: [400, 500]}, {type: ball, at: [390, 460]}]}}
    """)
    ball = one(step(sim, 180), "ball")
    assert ball["position"] == pytest.approx([400, 200 - 8 * 2**0.5], abs=0.2)
    assert ball["velocity"] == pytest.approx([0, -100], abs=5)


@pytest.mark.parametrize("elasticity", [0, 0.5, 1])
def test_a_seesaw_lifts_a_ball_and_touches_it_once(start, elasticity):
    sim = start(f"""
        vars: {{touches: 0}}
        entities:
          plank: {{solid: true, shape: {{box: [400, 10]}}, steering: {{spin: -2}}}}
          ball:
            shape: {{circle: 8}}
            bounce: {{elasticity: {elasticity}}}
            gravity: 900
            rules: [{{on: touch plank, do: {{add: {{game.touches: 1}}}}}}]
        levels: {{a: {{place: [{{type: plank, at: [400, 300]}}, {{type: ball, at: [580, 287]}}]}}}}
    """)
    x, y = one(step(sim, 90), "ball")["position"]
    assert y == pytest.approx(287 - (x - 400) * math.tan(math.radians(3)), abs=0.3)
    assert var(sim, "touches") == 1


@pytest.mark.parametrize(
    "flip",
    [
        "{tween: {self.rotation: -45, time: 0.05}}",
        "{tween: {self.rotation: -45, time: 0.2}}",
        "{set: {self.steering.spin: -900}}",
        "{set: {self.rotation: -15}}",
    ],
)
def test_a_flipper_throws_a_ball(start, flip):
    sim = start(f"""
        entities:
          ball: {{shape: {{circle: 8}}, gravity: 700, bounce: {{elasticity: 0.4}}}}
          flipper:
            shape: {{polygon: [[0, -7], [70, -7], [70, 7], [0, 7]]}}
            solid: true
            steering: {{spin: 0}}
            rules: [{{on: after 0.35, do: {flip}}}]
        levels:
          a: {{place: [{{type: flipper, at: [100, 400]}}, {{type: ball, at: [150, 385]}}]}}
    """)
    ball = one(step(sim, 26), "ball")
    assert ball["velocity"][1] < -100
    assert ball["position"][1] < 385


@pytest.mark.parametrize("trigger", ["after 0.1", "when time() > 0.1"])
@pytest.mark.parametrize("shape", ["{box: [100, 90]}", "{circle: 45}"])
@pytest.mark.parametrize("plates", [1, 60])
def test_a_solid_that_a_state_enlarges_shoves_a_ball_aside(start, trigger, shape, plates):
    sim = start(f"""
        entities:
          ball: {{shape: {{circle: 4}}, bounce: {{}}}}
          plate:
            shape: {{box: [100, 4]}}
            solid: true
            states:
              thin: {{rules: [{{on: "{trigger}", do: {{state: thick}}}}]}}
              thick: {{shape: {shape}}}
        rules:
          - on: start
            do: {{each: range({plates}), as: n, do: {{spawn: {{type: plate, at: [200 * n, 300]}}}}}}
        levels: {{a: {{place: [{{type: ball, at: [0, 290]}}]}}}}
    """)
    ball = one(step(sim, 12), "ball")
    assert ball["position"] == pytest.approx([0, 251], abs=0.2)
    assert ball["velocity"] == [0, 0]


@pytest.mark.parametrize("floor", ["{type: floor, at: [200, 405]}", ""])
@pytest.mark.parametrize(
    "how", ["set: {self.shape.circle: 30", "tween: {time: 0.2, self.shape.circle: 30"]
)
def test_a_ball_that_grows_is_lifted_off_its_floor(start, floor, how):
    sim = start(f"""
        size: [400, {500 if floor else 400}]
        entities:
          ball:
            shape: {{circle: 4}}
            gravity: 900
            bounce: {{elasticity: 0}}
            edges: bounce
            rules: [{{on: after 0.1, do: {{{how}}}}}}}]
          floor: {{shape: {{box: [400, 10]}}, solid: true}}
        levels: {{a: {{place: [{{type: ball, at: [200, 396]}}, {floor}]}}}}
    """)
    assert one(step(sim, 40), "ball")["position"] == pytest.approx([200, 370], abs=0.2)


def test_a_ball_that_a_state_makes_square_still_bounces(start):
    sim = start("""
        entities:
          ball:
            shape: {circle: 5}
            velocity: [300, 0]
            bounce: {}
            states:
              round: {rules: [{on: after 0.05, do: {state: square}}]}
              square: {shape: {box: [10, 10]}}
          wall: {solid: true, shape: {box: [20, 400]}}
        levels: {a: {place: [{type: ball, at: [100, 200]}, {type: wall, at: [200, 200]}]}}
    """)
    assert one(step(sim, 30), "ball")["position"] == pytest.approx([120, 200])


def test_a_ball_beside_a_wheel_keeps_the_height_of_its_bounce(start):
    sim = start("""
        size: [400, 400]
        entities:
          ball: {shape: {circle: 5}, gravity: 900, bounce: {}, edges: bounce}
          wheel: {solid: true, shape: {box: [100, 4]}, steering: {spin: 200}}
        levels: {a: {place: [{type: ball, at: [250, 375]}, {type: wheel, at: [200, 350]}]}}
    """)
    ball = one(step(sim, 900), "ball")
    assert ball["position"][1] - ball["velocity"][1] ** 2 / 1800 == pytest.approx(375, abs=0.05)


def test_a_ball_that_a_turning_solid_pinches_stays_in_the_field(start):
    sim = start("""
        size: [400, 400]
        entities:
          ball: {shape: {circle: 8}, gravity: 900, bounce: {elasticity: 0}, edges: bounce}
          hammer:
            {solid: true, shape: {line: [[0, 0], [300, 0]]}, rotation: -20, steering: {spin: 90}}
        levels: {a: {place: [{type: ball, at: [392, 392]}, {type: hammer, at: [100, 383]}]}}
    """)
    for _ in range(40):
        assert max(one(step(sim), "ball")["position"]) < 392.3


def _machinery(rng):
    """A closed room of thin walls, in which solids whirl, swell and sweep among balls."""
    types = {"wall": {"shape": {"line": [[-150, 0], [150, 0]], "thickness": 1}, "solid": True}}
    placed = [
        {"type": "wall", "at": [300 + x, 300 + y], "with": {"rotation": 90 * (y == 0)}}
        for x, y in ((150, 0), (-150, 0), (0, 150), (0, -150))
    ]
    for number in range(3):
        motion = MOTIONS[rng.choice(SOLID_MOTIONS)](rng)
        motion.types["mover"]["solid"] = True
        text = json.dumps([motion.types, motion.placed])
        own_types, own = json.loads(re.sub('"(mover|carrier)"', rf'"\g<1>{number}"', text))
        types, placed = types | own_types, placed + own
    for number in range(4):
        at = [rng.uniform(170, 430), rng.uniform(170, 430)]
        types[f"ball{number}"] = random_ball(rng) | {"tags": ["ball"], "vars": {"touches": 0}}
        types[f"ball{number}"]["rules"] = [
            {"on": "touch mover0", "do": {"add": {"self.touches": 1}}}
        ]
        placed.append({"type": f"ball{number}", "at": at, "velocity": heading(rng, 3000)})
    return game_text(types, placed)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_machinery_puts_a_ball_through_a_wall_and_a_snapshot_repeats_it(start, seed):
    sim = start(_machinery(random.Random(seed)))
    saved, hashes = step(sim, 2).snapshot(), []
    for _ in range(12):
        state = step(sim).state()
        hashes.append(state["hash"])
        for ball in (each for each in state["entities"] if "ball" in each["kinds"]):
            assert np.abs(np.subtract(ball["position"], 300)).max() < 149
    sim.restore(saved)
    assert [step(sim).state()["hash"] for _ in hashes] == hashes
