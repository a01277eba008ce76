"""Small worlds of rigid bodies, and geometry that owes nothing to the engine's."""

import json
import math

import numpy as np

from ecsarcade.core.columns import ROTATION

#: As the manual promises.
TOP_SPEED, DEEPEST = 6000, 1.0


def scene(start, things, **settings):
    """Each thing is the components of one entity, with `at`. The nth has the type `t{n}`."""
    entities = {f"t{n}": {k: v for k, v in t.items() if k != "at"} for n, t in enumerate(things)}
    place = [{"type": f"t{n}", "at": thing["at"]} for n, thing in enumerate(things)]
    return start(json.dumps({"entities": entities, "levels": {"a": {"place": place}}, **settings}))


def solid(at, rotation=0, **shape):
    return {"at": list(at), "shape": shape, "solid": True, "rotation": rotation}


def turned(point, degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return [point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos]


def any_shape(dice, size):
    """It fits in a circle of this radius."""
    form = dice.choice(["circle", "box", "plank", "polygon"])
    if form == "circle":
        return {"circle": size}
    if form == "polygon":
        sides = dice.randint(3, 6)
        return {"polygon": [turned([size, 0], 360 * n / sides) for n in range(sides)]}
    return {"box": [1.4 * size, 1.4 * size] if form == "box" else [1.8 * size, max(2, size / 2)]}


def any_body(dice, at, size, **more):
    material = {
        "elasticity": dice.choice([0, 0.4, 0.8]),
        "friction": dice.choice([0, 0.3, 1]),
        "turns": dice.random() < 0.8,
    }
    return {"at": list(at), "shape": any_shape(dice, size), "body": material, **more}


def entity(sim, number=0):
    return sim.world.of_kind(f"t{number}").entities[0]


def rotation_of(sim, number=0):
    return entity(sim, number).cells[ROTATION][entity(sim, number).row]


def outline(sim, number, shape):
    """A body's corners as they lie now, and the radius round them."""
    centre = np.array(entity(sim, number).position)
    if "circle" in shape:
        return centre[None], shape["circle"]
    x, y = np.array(shape.get("box", [0, 0])) / 2
    corners = shape.get("polygon", [(-x, -y), (x, -y), (x, y), (-x, y)])
    rotation = rotation_of(sim, number)
    return centre + [turned(corner, rotation) for corner in corners], 0


def depth_past(sim, number, shape, point, inward):
    """How far a body sticks through the line at `point`, from the side that `inward` points to."""
    corners, radius = outline(sim, number, shape)
    return radius - ((corners - point) @ np.array(inward)).min()


def ring_corners(radius, sides):
    return [turned([radius, 0], 360 * n / sides) for n in range(sides)]


def depth_past_ring(sim, number, shape, centre, radius, sides, rotation=0):
    """How far a body sticks out of a regular polygon, whose sides are `radius` from its centre."""
    corners, round_by = outline(sim, number, shape)
    outward = [turned([1, 0], rotation + 360 * (n + 0.5) / sides) for n in range(sides)]
    return ((corners - centre) @ np.array(outward).T).max() + round_by - radius
