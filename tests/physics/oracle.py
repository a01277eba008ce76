"""A slow, plain check of contacts: motions as formulas, looked at in many small steps.

It shares no geometry with the engine. Time is in ticks.
"""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

STEPS = 400  # in a tick
FIELD = 600.0


@dataclass
class Motion:
    """An entity type called `mover`, any others that it needs, and where its shape is."""

    types: dict
    placed: list
    #: For an array of times: convex outlines, each of shape (times, corners, 2), and a radius.
    outlines: Callable
    ticks: int = 4
    settings: dict = field(default_factory=dict)


def game_text(types, placed, **settings):
    game = {"format": 1, "size": [FIELD, FIELD], **settings, "entities": types}
    return json.dumps(game | {"levels": {"a": {"place": placed}}})


def rectangle(half_width, half_height):
    signs = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    halves = np.stack(np.broadcast_arrays(half_width, half_height), -1)
    return signs * halves[..., None, :]


def turned(points, degrees):
    cos, sin = (f(np.radians(degrees))[..., None] for f in (np.cos, np.sin))
    x, y = points[..., 0], points[..., 1]
    return np.stack([x * cos - y * sin, x * sin + y * cos], -1)


def along(start, velocity, times):
    return (np.array(start) + np.array(velocity) / 60 * times[:, None])[:, None]


def point_gaps(outline, points):
    """From an outline to a point at each time, negative inside; and the way out."""
    offsets = points[:, None] - outline
    sides = np.roll(outline, -1, 1) - outline
    shares = (offsets * sides).sum(-1) / np.maximum((sides * sides).sum(-1), 1e-30)
    ways = offsets - shares.clip(0, 1)[..., None] * sides
    lengths = np.linalg.norm(ways, axis=-1)
    crosses = sides[..., 0] * offsets[..., 1] - sides[..., 1] * offsets[..., 0]
    signs = np.where((crosses > 0).all(1) | (crosses < 0).all(1), -1.0, 1.0)
    nearest = np.arange(len(points)), lengths.argmin(1)
    gaps = lengths[nearest] * signs
    return gaps, ways[nearest] / np.where(gaps, gaps, 1.0)[:, None]


def gaps(a, b):
    """Between two outlines at each time: the widest gap along any axis that is square to a side."""
    a, b = sorted([a, b], key=lambda outline: outline.shape[1])
    if a.shape[1] == 1:
        return point_gaps(b, a[:, 0])[0]
    sides = np.concatenate([np.roll(each, -1, 1) - each for each in (a, b)], 1)
    axes = sides[..., ::-1] * [1, -1] / np.maximum(np.linalg.norm(sides, axis=-1), 1e-30)[..., None]
    on_a, on_b = (np.einsum("tak,tck->tac", axes, each) for each in (a, b))
    return np.maximum(on_a.min(-1) - on_b.max(-1), on_b.min(-1) - on_a.max(-1)).max(-1)


def heading(rng, speed):
    angle = rng.uniform(0, math.tau)
    return [speed * math.cos(angle), speed * math.sin(angle)]


def speed_up_to(rng, most=6000):
    return rng.choice([most, rng.uniform(0.3, 1) * most, rng.uniform(0.03, 0.3) * most])


def cornered_shape(rng):
    """A shape, its convex parts, and how far it reaches."""
    length, width = rng.uniform(30, 120), rng.uniform(1, 4)
    bar = rectangle(length / 2, width) + np.array([length / 2, 0])
    hook = rectangle(width, 15) + np.array([length - width, 15 + width])
    outline = [*bar[:2], *hook[2:], hook[0], bar[3]]
    shape, parts = rng.choice(
        [
            ({"box": [2 * length, 2 * width]}, [rectangle(length, width)]),
            ({"line": [[0, 0], [length, 0]], "thickness": 2 * width}, [bar]),
            ({"polygon": np.array(outline).tolist()}, [bar, hook]),
        ]
    )
    return shape, parts, max(np.linalg.norm(part, axis=-1).max() for part in parts)


def _turning(rng, how):
    shape, parts, reach = cornered_shape(rng)
    speed, share = speed_up_to(rng), rng.choice([1, rng.uniform(0.4, 1)])
    spin = math.degrees(speed * share / reach) * rng.choice([-1, 1])
    velocity, first = heading(rng, speed * (1 - share)), rng.uniform(0, 360)
    mover = {"shape": shape, "rotation": first, "velocity": velocity}
    if how == "spin":
        mover["steering"] = {"spin": spin}
    elif how == "tween":
        tween = {"self.rotation": first + spin, "time": 1}
        mover["rules"] = [{"on": "spawn", "do": {"tween": tween}}]
    else:
        spin = max(-2600, min(spin, 2600))  # a rule that turns it any faster snaps it
        mover["rules"] = [{"on": "tick", "do": {"add": {"self.rotation": spin / 60}}}]

    def outlines(times):
        place, degrees = along([300, 300], velocity, times), first + spin / 60 * times
        return [turned(part, degrees) + place for part in parts], 0.0

    return Motion({"mover": mover}, [{"type": "mover", "at": [300, 300]}], outlines)


def _growing(rng):
    speed, degrees = speed_up_to(rng, 4000) * rng.choice([1, 1, -1]), rng.uniform(0, 360)
    length, velocity = 10 if speed > 0 else 280, heading(rng, rng.uniform(0, 2000))
    grow = {"toward": "right", "speed": speed, "blocked": False}
    mover = {"shape": {"box": [length, 4]}, "rotation": degrees, "grow": grow}

    def outlines(times):
        now = length + speed / 60 * times
        box = rectangle(now / 2, 2.0) + np.stack([(now - length) / 2, 0 * now], -1)[:, None]
        return [turned(box, degrees + 0 * times) + along([300, 300], velocity, times)], 0.0

    types = {"mover": mover | {"velocity": velocity}}
    return Motion(types, [{"type": "mover", "at": [300, 300]}], outlines)


def _swelling(rng):
    sizes = [rng.uniform(3, 20), rng.uniform(40, 280)]
    rng.shuffle(sizes)
    is_round, velocity = rng.random() < 0.5, heading(rng, rng.uniform(0, 1800))
    shapes = [{"circle": size} if is_round else {"box": [2 * size, 8]} for size in sizes]
    tween = {f"self.shape.{key}": value for key, value in shapes[1].items()} | {"time": 4 / 60}
    mover = {"shape": shapes[0], "rules": [{"on": "spawn", "do": {"tween": tween}}]}

    def outlines(times):
        size, place = np.interp(times, [0, 4], sizes), along([300, 300], velocity, times)
        return ([place], size) if is_round else ([rectangle(size, 4.0) + place], 0.0)

    types = {"mover": mover | {"velocity": velocity}}
    return Motion(types, [{"type": "mover", "at": [300, 300]}], outlines)


def _by_state(rng):
    velocity, half = heading(rng, speed_up_to(rng)), (rng.uniform(2, 60), rng.uniform(2, 60))
    states = {
        "small": {"rules": [{"on": f"after {2 / 60}", "do": {"state": "big"}}]},
        "big": {"shape": {"box": [2 * half[0], 2 * half[1]]}},
    }

    def outlines(times):  # timers run as a tick begins
        sizes = [np.where(times > 1, each, 2.0) for each in half]
        return [rectangle(*sizes) + along([300, 300], velocity, times)], 0.0

    mover = {"shape": {"box": [4, 4]}, "velocity": velocity, "states": states}
    return Motion({"mover": mover}, [{"type": "mover", "at": [300, 300]}], outlines)


def _carried(carrier, at, rider):
    rules = [{"on": "spawn", "do": {"spawn": "mover"}}]
    return {"carrier": carrier | {"rules": rules}, "mover": rider}, [{"type": "carrier", "at": at}]


def _orbiting(rng):
    arm, is_round = rng.uniform(20, 150), rng.random() < 0.5
    spin = math.degrees(speed_up_to(rng, 5000) / (arm + 15)) * rng.choice([-1, 1])
    velocity = heading(rng, rng.uniform(0, 1000))
    shape = {"circle": 3} if is_round else {"box": [30, 4]}
    rider = {"shape": shape, "attach": {"offset": [arm, 0], "turn": True}}
    own = (np.zeros((1, 2)) if is_round else rectangle(15.0, 2.0)) + [arm, 0]

    def outlines(times):
        return [turned(own, spin / 60 * times) + along([300, 300], velocity, times)], 3.0 * is_round

    carrier = {"steering": {"spin": spin}, "velocity": velocity}
    return Motion(*_carried(carrier, [300, 300], rider), outlines)


def _at_edges(rng, edges, is_rider):
    velocity, radius = [rng.choice([-1, 1]) * rng.uniform(500, 4240) for _ in "xy"], 3.0
    start = [300 + math.copysign(297 - rng.uniform(0.1, 2) * abs(v) / 60, v) for v in velocity]
    shot = {"shape": {"circle": radius}, "velocity": velocity, "edges": edges}
    shot |= rng.choice([{}, {"bounce": {}}])

    def outlines(times):
        place = along(start, velocity, times)
        if edges == "wrap":
            return [(place + radius) % (FIELD + 2 * radius) - radius], radius
        room = FIELD - 2 * radius
        return [radius + room - np.abs((place - radius) % (2 * room) - room)], radius

    if is_rider:
        return Motion(*_carried(shot, start, {"shape": {"circle": 3}, "attach": {}}), outlines)
    return Motion({"mover": shot}, [{"type": "mover", "at": start}], outlines)


def _turning_on_ring(rng):
    motion = _turning(rng, "spin")
    motion.placed[0]["at"], plain = [FIELD - 10, 300], motion.outlines

    def outlines(times):
        parts, radius = plain(times)
        return [p + np.array([290 + lap * FIELD, 0]) for lap in (-1, 0) for p in parts], radius

    return Motion(motion.types, motion.placed, outlines, settings={"field_wraps": "x"})


MOTIONS = {
    "spin": lambda rng: _turning(rng, "spin"),
    "tweened turn": lambda rng: _turning(rng, "tween"),
    "turn by rule": lambda rng: _turning(rng, "rule"),
    "spin on a ring": _turning_on_ring,
    "grow": _growing,
    "tweened size": _swelling,
    "shape by state": _by_state,
    "ride on a curve": _orbiting,
    "bounce": lambda rng: _at_edges(rng, "bounce", False),
    "ride on a bouncer": lambda rng: _at_edges(rng, "bounce", True),
    "wrap": lambda rng: _at_edges(rng, "wrap", False),
    "ride on a wrapper": lambda rng: _at_edges(rng, "wrap", True),
}
