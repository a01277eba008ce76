"""The geometry of an entity's shape, relative to its position."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    NO_SHAPE,
    POLYGON,
    ROTATION,
    Floats,
)
from ecsarcade.core.entity import Entity
from ecsarcade.maths import atan2, polar
from ecsarcade.physics.chains import chain_outline, chain_pieces
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import Point

Points = tuple[Point, ...]
Shape = dict[str, Any]  # the value of the `shape` component
Box = tuple[float, float, float, float]  # left, top, right, bottom


def shape_columns(shape: Shape | None, rotation: float = 0.0) -> dict[int, float]:
    """The form, and the half size of the smallest upright box about the position."""
    if shape is None:
        form, half_width, half_height = NO_SHAPE, 0.0, 0.0
    elif shape["circle"] is not None:
        form, half_width, half_height = CIRCLE, shape["circle"], shape["circle"]
    elif shape["box"] is not None and rotation % 180 == 0:
        form, half_width, half_height = BOX, shape["box"][0] / 2, shape["box"][1] / 2
    elif shape["box"] is not None:
        (cos, sin), x, y = polar(1.0, rotation), shape["box"][0] / 2, shape["box"][1] / 2
        form, half_width = POLYGON, abs(x * cos) + abs(y * sin)
        half_height = abs(x * sin) + abs(y * cos)
    else:
        xs, ys = zip(*rotated(outline(shape), rotation), strict=True)
        form, half_width, half_height = POLYGON, max(map(abs, xs)), max(map(abs, ys))
    return {FORM: form, HALF_WIDTH: half_width, HALF_HEIGHT: half_height}


def refresh(entity: Entity) -> None:
    """Bring the shape's columns up to date with the rotation."""
    rotation = entity.cells[ROTATION][entity.row]
    for index, number in shape_columns(entity.parts_for("shape").get("shape"), rotation).items():
        entity.cells[index][entity.row] = number
    entity.columns.jumps += 1


def outline(shape: Shape) -> Points:
    """The corners of a box, polygon, line or chain, before rotation."""
    if shape["box"] is not None:
        x, y = shape["box"][0] / 2, shape["box"][1] / 2
        return (-x, -y), (x, -y), (x, y), (-x, y)
    if shape["chain"] is not None:
        return chain_outline(shape["chain"], shape["thickness"])
    if shape["line"] is None:
        points: Points = shape["polygon"]
        return points
    (ax, ay), (bx, by) = shape["line"]
    across = atan2(by - ay, bx - ax) + 90
    x, y = polar(shape["thickness"] / 2, across)
    return (ax - x, ay - y), (bx - x, by - y), (bx + x, by + y), (ax + x, ay + y)


def convex_outlines(shape: Shape) -> tuple[Points, ...]:
    """Anything but a circle as convex pieces, before rotation."""
    if shape["chain"] is not None:
        return chain_pieces(shape["chain"], shape["thickness"])
    return split(outline(shape))


def local_box(shape: Shape) -> Box:
    """The smallest upright box round a shape before rotation, measured from its position."""
    if (radius := shape["circle"]) is not None:
        return -radius, -radius, radius, radius
    if (size := shape["box"]) is not None:
        return -size[0] / 2, -size[1] / 2, size[0] / 2, size[1] / 2
    xs, ys = zip(*outline(shape), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def rotated(points: Points, degrees: float) -> Points:
    if not degrees:
        return points
    cos, sin = polar(1.0, degrees)
    return tuple([(x * cos - y * sin, x * sin + y * cos) for x, y in points])


def corners(entity: Entity) -> Points:
    """The outline of anything but a circle, as it is turned now."""
    return rotated(outline(entity.parts["shape"]), entity.cells[ROTATION][entity.row])


def convex_pieces(entity: Entity) -> tuple[tuple[Points, ...], float]:
    """Any shape as convex pieces and a radius around them. A circle is one point."""
    if entity.cells[FORM][entity.row] == CIRCLE:
        return (((0.0, 0.0),),), entity.cells[HALF_WIDTH][entity.row]
    rotation = entity.cells[ROTATION][entity.row]
    return tuple(rotated(piece, rotation) for piece in convex_outlines(entity.parts["shape"])), 0.0


def boxed_pieces(entity: Entity) -> tuple[tuple[Points, ...], Floats, float]:
    """As `convex_pieces`, with their boxes: a row each for left, top, right and bottom."""
    if chain := entity.parts["shape"]["chain"]:
        rotation = entity.cells[ROTATION][entity.row]
        return *_boxed_chain(chain, entity.parts["shape"]["thickness"], rotation), 0.0
    pieces, radius = convex_pieces(entity)
    return pieces, _boxes(pieces), radius


@lru_cache(maxsize=256)
def _boxed_chain(
    chain: Points, thickness: float, rotation: float
) -> tuple[tuple[Points, ...], Floats]:
    pieces = tuple(rotated(piece, rotation) for piece in chain_pieces(chain, thickness))
    return pieces, _boxes(pieces)


def _boxes(pieces: tuple[Points, ...]) -> Floats:
    spans = (zip(*piece, strict=True) for piece in pieces)
    return np.array([(min(xs), min(ys), max(xs), max(ys)) for xs, ys in spans]).T


def _turn(a: Point, b: Point, c: Point) -> float:
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


@lru_cache(maxsize=1024)
def split(points: Points) -> tuple[Points, ...]:
    """A convex outline whole, and any other as triangles, by clipping ears."""
    ring = list(dict.fromkeys(points))
    if math.fsum(_turn(ring[0], ring[i - 1], ring[i]) for i in range(2, len(ring))) < 0:
        ring.reverse()
    if len(ring) < 3 or all(
        _turn(ring[i - 2], ring[i - 1], ring[i]) >= 0 for i in range(len(ring))
    ):
        return (tuple(ring),)
    triangles: list[Points] = []
    while len(ring) > 2:
        ear = next((i for i in range(len(ring)) if _is_ear(ring, i)), None)
        if ear is None:
            raise Fault(
                "this polygon's sides cross; list its corners in order around it, "
                "or write 'chain' for an open line"
            )
        triangle = ring[ear - 2], ring[ear - 1], ring[ear]
        if _turn(*triangle):
            triangles.append(triangle)
        del ring[ear - 1]
    return tuple(triangles)


def _is_ear(ring: list[Point], last: int) -> bool:
    a, b, c = ring[last - 2], ring[last - 1], ring[last]
    others = (point for point in ring if point not in (a, b, c))
    inside = (min(_turn(a, b, p), _turn(b, c, p), _turn(c, a, p)) >= 0 for p in others)
    return _turn(a, b, c) == 0 or (_turn(a, b, c) > 0 and not any(inside))
