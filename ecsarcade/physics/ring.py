"""A field that is a ring: what goes past one edge is at the other, and near what lies there.

An *image* of a shape is the shape shifted by whole laps. Two things meet across the seam if one
meets an image of the other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import product
from typing import TypeVar

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, START_X, START_Y, Floats, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import NO_RING, Bounds, Ring, World
from ecsarcade.schema.types import Point

_OUT_OF_REACH = 1e8  # farther than anything goes in a tick
_Offset = TypeVar("_Offset", float, Floats)


def edges_of(world: World) -> Bounds:
    """Where the field's edges act. A seam is no edge, so those of a ring lie out of reach."""
    if (ring := world.ring) is NO_RING:
        return world.field
    left, top, right, bottom = world.field
    if ring[0]:
        left, right = -_OUT_OF_REACH, _OUT_OF_REACH
    if ring[1]:
        top, bottom = -_OUT_OF_REACH, _OUT_OF_REACH
    return Bounds(left, top, right, bottom)


def short(offset: _Offset, period: float) -> _Offset:
    """An offset along one axis, the short way round. Half a lap counts as backward."""
    return offset - period * ((offset + period / 2) // period) if period else offset


def short_way(world: World, start: Point, end: Point) -> Point:
    x, y, ring = end[0] - start[0], end[1] - start[1], world.ring
    return (x, y) if ring is NO_RING else (short(x, ring[0]), short(y, ring[1]))


@lru_cache(maxsize=8)
def laps_of(ring: Ring) -> tuple[Point, ...]:
    """The shifts by up to one lap along each axis. The first is no shift."""
    across, down = ((0.0, -period, period) if period else (0.0,) for period in ring)
    return tuple(product(across, down))


def images_within(
    boxes: Floats, laps: tuple[Point, ...], bounds: Floats
) -> tuple[Rows, Rows, Floats]:
    """The images of some boxes that reach into one box: which box, which lap, and the image."""
    shifts = np.array(laps).T
    images = boxes[:, :, None] + np.concatenate([shifts, shifts])[:, None]
    reaches = (images[:2] <= bounds[2:, None, None]) & (images[2:] >= bounds[:2, None, None])
    which, lap = (reaches[0] & reaches[1]).nonzero()
    return which, lap, images[:, which, lap]


def shifts_toward(ring: Ring, entity: Entity, other: Entity, margin: float = 0.0) -> list[Point]:
    """The shifts of `other` that may have brought it near an entity in this tick, nearest first."""
    options = []
    for period, start, end, half in zip(
        ring, (START_X, START_Y), (X, Y), (HALF_WIDTH, HALF_HEIGHT), strict=True
    ):
        if not period:
            options.append([0.0])
            continue
        reach = margin
        for cells, row in ((entity.cells, entity.row), (other.cells, other.row)):
            reach += cells[half][row] + abs(cells[end][row] - cells[start][row])
        offset = other.cells[end][other.row] - entity.cells[end][entity.row]
        nearest = 0.0 - period * ((offset + period / 2) // period)
        back = period if offset + nearest < 0 else -period
        farther = (nearest + back, nearest - back)
        options.append([nearest, *(shift for shift in farther if abs(offset + shift) <= reach)])
    return list(product(options[0], options[1]))


@contextmanager
def shifted(entity: Entity, shift: Point) -> Iterator[None]:
    """Put an entity in the place of an image of it, for geometry that reads its columns."""
    cells, row, columns = entity.cells, entity.row, (X, Y, START_X, START_Y)
    before = [cells[column][row] for column in columns]
    for column, value, amount in zip(columns, before, shift * 2, strict=True):
        cells[column][row] = value + amount
    try:
        yield
    finally:
        for column, value in zip(columns, before, strict=True):
            cells[column][row] = value
