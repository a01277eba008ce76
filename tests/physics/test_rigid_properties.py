"""Seeded scenes of rigid bodies, checked after every tick by plain geometry."""

import math
import random

import pytest

from tests.physics.rigid_scenes import (
    DEEPEST,
    TOP_SPEED,
    any_body,
    depth_past,
    depth_past_ring,
    entity,
    ring_corners,
    scene,
    solid,
    turned,
)
from tests.support import step

seeded = pytest.mark.parametrize("seed", range(4))
SIZES = [1.5, 3, 5, 8, 20]


def any_speed(dice):
    return dice.choice([dice.uniform(30, 600), dice.uniform(600, TOP_SPEED), TOP_SPEED])


def floor_of_pieces(dice, length, tilt):
    """Pieces of many kinds, whose tops lie on a line through the origin."""
    pieces, left = [], -60
    while left < length:
        width, depth = dice.choice([8, 16, 32, 75]), dice.choice([2, 16, 40])
        x, y = width / 2, depth / 2
        shape = dice.choice([
            {"box": [width, depth]},
            {"line": [[-x, 0], [x, 0]], "thickness": depth},
            {"polygon": [[-x, -y], [x, -y], [x, y]]},
            {"polygon": [[-x, -y], [0, -y], [x, -y], [x, y], [0, 0], [-x, y]]},
        ])  # fmt: skip
        pieces.append(solid(turned([left + x, y], tilt), tilt, **shape))
        left += width
    return pieces


@seeded
@pytest.mark.parametrize("form", ["box", "circle", "polygon"])
def test_a_body_slides_over_seams_as_if_there_were_none(start, seed, form):
    """Floors, walls, ceilings and slopes. A push in each tick stands for gravity."""
    dice = random.Random(f"{form} {seed}")
    tilt = dice.choice([0, 0, 90, 180, 270, dice.uniform(0, 360)])
    size, speed = dice.choice([3, 8, 16]), any_speed(dice)
    wedge = [[-size, size], [0, -size / 2], [size, size]]
    body = {
        "at": turned([0, -size], tilt),
        "shape": {form: {"box": [2 * size, 2 * size], "circle": size, "polygon": wedge}[form]},
        "rotation": tilt,
        "velocity": turned([speed, 0], tilt),
        "body": {"friction": 0, "elasticity": dice.choice([0, 0.5]), "turns": seed % 2 == 0},
        "rules": [{"on": "tick", "do": {"add": {"self.velocity": turned([0, 10], tilt)}}}],
    }
    sim = scene(start, [body, *floor_of_pieces(dice, 700, tilt)])
    for _ in range(min(60, int(600 / speed * 60))):
        along, _ = turned(entity(step(sim)).velocity, -tilt)
        assert along == pytest.approx(speed, rel=0.01)
        assert turned(entity(sim).position, -tilt)[1] == pytest.approx(-size, abs=DEEPEST)


@seeded
@pytest.mark.parametrize("form", ["box", "circle"])
def test_a_body_follows_a_bent_chain_of_lines(start, seed, form):
    """With no friction and gentle bends, it loses little of its energy."""
    dice = random.Random(f"chain {form} {seed}")
    lines, point, slope, speed = [], [-40, 0], 0, dice.uniform(250, 900)
    for _ in range(24):
        way = turned([dice.uniform(50, 80), 0], slope)
        lines.append(solid(point, line=[[0, 0], way]))
        point = [point[0] + way[0], point[1] + way[1]]
        slope = min(max(slope + dice.uniform(-3, 3), -2), 8)
    body = {
        "at": [0, -9],
        "shape": {form: 8 if form == "circle" else [16, 16]},
        "velocity": [speed, 0],
        "gravity": 900,
        "body": {"friction": 0, "elasticity": 0, "turns": form == "circle" or seed % 2 == 0},
    }
    sim = scene(start, [body, *lines])
    for _ in range(50):
        before = entity(sim).velocity[0]
        assert entity(step(sim)).velocity[0] > 0.95 * before


@seeded
@pytest.mark.parametrize("thickness", [0.1, 2])
def test_bodies_stay_in_a_room_of_thin_lines(start, seed, thickness):
    dice = random.Random(f"room {thickness} {seed}")
    sides = dice.choice([3, 4, 7])
    corners = ring_corners(200, sides)
    walls = [
        solid([0, 0], line=[corners[n - 1], corners[n]], thickness=thickness) for n in range(sides)
    ]
    bodies = [
        any_body(dice, at, dice.choice(SIZES), gravity=900, velocity=velocity)
        for at in ring_corners(45, 3)
        for velocity in [turned([any_speed(dice), 0], dice.uniform(0, 360))]
    ]
    sim = scene(start, bodies + walls)
    inner = 200 * math.cos(math.pi / sides) - thickness / 2
    for _ in range(15):
        step(sim)
        for n, body in enumerate(bodies):
            assert depth_past_ring(sim, n, body["shape"], [0, 0], inner, sides) < DEEPEST


@seeded
def test_a_pile_is_not_driven_through_its_floor(start, seed):
    dice = random.Random(f"pile {seed}")
    size = dice.choice([2, 4, 7])
    pile = [
        any_body(dice, [(n % 6 - 2.5) * 2 * size, -(n // 6 * 2 + 1.5) * size], size, gravity=900)
        for n in range(18)
    ]
    weight = any_body(dice, [0, -150], 30, gravity=900, velocity=[0, any_speed(dice)])
    weight["body"]["mass"] = dice.choice([1, 30, 1000])
    floor = [solid([x, 1], line=[[-20, 0], [20, 0]]) for x in range(-80, 81, 40)]
    walls = [solid([x, -2000], box=[20, 4100]) for x in (-60, 60)]
    sim = scene(start, [*pile, weight, *floor, *walls])
    for _ in range(30):
        step(sim)
        for n, body in enumerate([*pile, weight]):
            assert depth_past(sim, n, body["shape"], [0, 0], [0, -1]) < DEEPEST


@seeded
def test_a_turning_drum_keeps_its_bodies(start, seed):
    dice = random.Random(f"drum {seed}")
    sides, spin = (
        dice.choice([4, 6, 12]),
        math.degrees(any_speed(dice) / 102) * dice.choice([-1, 1]),
    )
    outer, inner = ring_corners(102, sides), ring_corners(100, sides)
    half = sides // 2 + 1
    halves = [
        solid([0, 0], rotation, polygon=outer[:half] + inner[:half][::-1])
        | {"steering": {"spin": spin}}
        for rotation in (0, 180)
    ]
    bodies = [
        any_body(dice, at, dice.choice([3, 6, 12]), gravity=900) for at in ring_corners(52, 4)
    ]
    for body in bodies:
        body["body"]["elasticity"] /= 2  # or the drum throws them ever faster
    sim = scene(start, bodies + halves)
    radius = 100 * math.cos(math.pi / sides)
    for tick in range(1, 21):
        step(sim)
        for n, body in enumerate(bodies):
            depth = depth_past_ring(sim, n, body["shape"], [0, 0], radius, sides, spin * tick / 60)
            assert depth < DEEPEST


@seeded
@pytest.mark.parametrize("way", ["slides", "is tweened", "rides", "grows"])
def test_a_lift_carries_what_is_on_it(start, seed, way):
    dice = random.Random(f"lift {way} {seed}")
    speed, sizes = any_speed(dice), [dice.choice(SIZES) for _ in range(3)]
    bodies = [any_body(dice, [n * 60, -s], s, gravity=900) for n, s in enumerate(sizes, -1)]
    rise = {"on": "spawn", "do": {"tween": {"self.y": 1 - speed, "time": 1}}}
    lift = (
        solid([0, 1], box=[4000, 2])
        | {
            "slides": {"velocity": [0, -speed]},
            "is tweened": {"rules": [rise]},
            "rides": {"attach": {"to": "first(t0)"}},
            "grows": {"grow": {"toward": "up", "speed": speed, "length": 9000, "blocked": False}},
        }[way]
    )
    sim = scene(start, [{"at": [0, 0], "velocity": [0, -speed]}, lift, *bodies])
    for tick in range(1, 13):
        step(sim)
        for n, body in enumerate(bodies, 2):
            assert depth_past(sim, n, body["shape"], [0, -speed * tick / 60], [0, -1]) < DEEPEST


@seeded
def test_a_cup_carries_what_is_in_it(start, seed):
    dice = random.Random(f"cup {seed}")
    velocity = turned([0, -any_speed(dice)], dice.uniform(-30, 30))
    vee = [[-90, -90], [0, 0], [90, -90], [90, -87], [0, 3], [-90, -87]]
    body = any_body(dice, [dice.uniform(-9, 9), -40], dice.choice(SIZES), gravity=900)
    body["body"] |= {"elasticity": 0, "friction": 0}  # or it bounces or rolls over the rim
    sim = scene(start, [body, solid([0, 0], polygon=vee) | {"velocity": velocity}])
    for _ in range(15):
        tip = entity(step(sim), 1).position
        for inward in (turned([0, -1], 45), turned([0, -1], -45)):
            assert depth_past(sim, 0, body["shape"], tip, inward) < DEEPEST


@seeded
@pytest.mark.parametrize("way", ["turns", "rides round"])
def test_a_thin_bat_strikes_with_the_speed_of_its_surface(start, seed, way):
    dice = random.Random(f"bat {way} {seed}")
    reach, speed = dice.uniform(60, 150), max(any_speed(dice), 200)
    angle, elasticity = dice.uniform(20, 80), dice.choice([0, 0.5, 1])
    ball = {
        "at": turned([reach, 0], angle),
        "shape": {"circle": dice.choice([2, 5, 8])},
        "body": {"elasticity": elasticity, "friction": 0},
    }
    hub = {"at": [0, 0], "steering": {"spin": math.degrees(speed / reach)}}
    if way == "turns":
        things = [ball, solid([0, 0], line=[[0, 0], [reach + 20, 0]]) | hub]
    else:
        rides = {"attach": {"to": "first(t1)", "turn": True}}
        things = [ball, hub, solid([reach, 0], box=[40, 2]) | rides]
    sim = scene(start, things)
    for _ in range(80):
        if any(entity(step(sim)).velocity):
            break
    ahead = turned(entity(sim).velocity, -angle)[1]
    assert 0.9 * speed * (1 + elasticity) < ahead < 1.5 * speed * (1 + elasticity)


@seeded
@pytest.mark.parametrize("form", ["circle", "box"])
def test_a_growing_solid_strikes_with_the_speed_of_its_surface(start, seed, form):
    dice = random.Random(f"growth {form} {seed}")
    speed, elasticity = max(any_speed(dice), 200), dice.choice([0, 0.5, 1])
    angle = dice.choice([0, 90, 180, 270]) if form == "box" else dice.uniform(0, 360)
    tilt = dice.uniform(0, 90)
    sizes = (10, 10 + speed) if form == "circle" else ([20, 20], [20 + 2 * speed] * 2)
    tween = {"on": "spawn", "do": {"tween": {f"self.shape.{form}": sizes[1], "time": 1}}}
    ball = {
        "at": turned([dice.uniform(25, 60), 0], angle + tilt),
        "shape": {"circle": dice.choice([2, 5, 8])},
        "body": {"elasticity": elasticity},
    }
    sim = scene(start, [ball, solid([0, 0], tilt, **{form: sizes[0]}) | {"rules": [tween]}])
    away, aside = turned(entity(step(sim, 20)).velocity, -angle - tilt)
    assert (away, aside) == pytest.approx((speed * (1 + elasticity), 0), abs=0.01 * speed)
