"""Finds what a straight way meets first."""

from math import inf, sqrt
from typing import NamedTuple

import numpy as np

from ecsarcade.core.boards import Boards
from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    Floats,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics.ring import laps_of
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.physics.shapes import Points, boxed_pieces, convex_pieces
from ecsarcade.schema.types import Point

#: Up to so many are quicker to test one by one, and to sift one by one, than with NumPy.
_FEW, _SOME = 12, 64
MARGIN = 1e-3  # pixels; far more than rounding
#: In pixels. A ray that starts on a surface and leaves it is not stopped there.
SKIN = 1e-6
#: Of the way. Hits so near each other are a tie, whatever the shapes.
TIE_DIGITS, TIE = 12, 1e-12


class Hit(NamedTuple):
    share: float  # of the way
    entity: Entity | None  # None for a solid cell of a board


def first_hit(
    world: World, start: Point, way: Point, kind: str, ignored: tuple[object, ...]
) -> Hit | None:
    """Of several at one distance, the oldest; and an entity before a cell."""
    cell = first_cell(world, start, way)
    entity = None if kind in world.board_codes else _first_entity(world, start, way, kind, ignored)
    if entity and (cell is None or entity.share <= cell + TIE):
        return entity
    return None if cell is None else Hit(cell, None)


def first_cell(world: World, start: Point, way: Point) -> float | None:
    """The share of the way that is clear of solid cells, if it meets one."""
    if not world.board_codes:
        return None
    starts = [(start[0] + x, start[1] + y) for x, y in laps_of(world.ring)]
    shares = (
        board.first_solid((x, y), (x + way[0], y + way[1]))
        for board in world.resource(Boards).solid
        for x, y in starts
    )
    return min((share for share in shares if share is not None), default=None)


def _first_entity(
    world: World, start: Point, way: Point, kind: str, ignored: tuple[object, ...]
) -> Hit | None:
    group, index = world.of_kind(kind), world.resource(ShapeIndex)
    best, rank = None, (inf, 0)
    half_x, half_y = abs(way[0]) / 2 + SKIN, abs(way[1]) / 2 + SKIN
    for lap_x, lap_y in laps_of(world.ring):
        x, y = start[0] + lap_x, start[1] + lap_y
        world.spend(8)
        rows = index.in_box((x + way[0] / 2, y + way[1] / 2, half_x, half_y), group)
        for soonest, row in _in_order_met(world, rows, (x, y), way):
            if soonest > rank[0] + TIE:
                break
            entity = world.by_row[row]
            if entity in ignored or (share := entry(world, entity, (x, y), way)) is None:
                continue
            if (its_rank := (round(share, TIE_DIGITS), entity.id)) < rank:
                best, rank = Hit(share, entity), its_rank
    return best


def _in_order_met(
    world: World, rows: list[int], start: Point, way: Point
) -> list[tuple[float, int]]:
    """At least the rows whose boxes lie in the way, each after the soonest that it can be met."""
    if len(rows) <= _SOME and len(rows := _beside_line(world, rows, start, way)) <= _FEW:
        return [(0.0, row) for row in rows]
    world.spend(30 + len(rows) // 8)
    data, chosen = world.columns.data, np.array(rows)
    centres, halves = data[POSITION].take(chosen, axis=1), data[HALF_SIZE].take(chosen, axis=1)
    crossed, shares = _crossed(centres - halves, centres + halves, start, way)
    return sorted(zip(shares, [rows[each] for each in crossed], strict=True))


def _beside_line(world: World, rows: list[int], start: Point, way: Point) -> list[int]:
    """Without those whose boxes lie clearly on one side of the line along the way."""
    (x, y), (dx, dy), cells = start, way, world.columns.cells
    xs, ys, widths, heights = cells[X], cells[Y], cells[HALF_WIDTH], cells[HALF_HEIGHT]
    run, rise = abs(dx), abs(dy)
    world.spend(len(rows) // 4)
    return [
        row
        for row in rows
        if abs((xs[row] - x) * dy - (ys[row] - y) * dx)
        <= (widths[row] + MARGIN) * rise + (heights[row] + MARGIN) * run
    ]


def _crossed(low: Floats, high: Floats, start: Point, way: Point) -> tuple[list[int], list[float]]:
    """Which boxes the way enters, and when. It errs toward a hit, and toward an early one."""
    enters, leaves = np.zeros(low.shape[1]), np.ones(low.shape[1])
    for axis in (0, 1):
        near, far = low[axis] - start[axis] - SKIN, high[axis] - start[axis] + SKIN
        if abs(way[axis]) < SKIN / 2:
            enters[(near > 0) | (far < 0)] = inf
            continue
        near, far = (near, far) if way[axis] > 0 else (far, near)
        np.maximum(enters, near / way[axis], out=enters)
        np.minimum(leaves, far / way[axis], out=leaves)
    crossed = (enters <= leaves).nonzero()[0]
    return crossed.tolist(), enters[crossed].tolist()


def entry(world: World, entity: Entity, start: Point, way: Point) -> float | None:
    """The share of the way that is clear of an entity's shape, if it meets that."""
    cells, row, (x, y) = entity.cells, entity.row, entity.position
    form, across, down = cells[FORM][row], cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
    start = start[0] - x, start[1] - y
    world.spend(3)
    if not (form and (across or down)):
        return None
    if form == CIRCLE:
        return _circle_entry(across, start, way)
    box = (-across, -down), (across, -down), (across, down), (-across, down)
    share = _convex_entry(box, start, way)
    if form == BOX or share is None:
        return share if across and down else None
    if entity.parts["shape"]["chain"]:
        pieces, boxes, _ = boxed_pieces(entity)
        world.spend(30 + len(pieces) // 4)
        pieces = tuple(pieces[each] for each in _crossed(boxes[:2], boxes[2:], start, way)[0])
    else:
        pieces = convex_pieces(entity)[0]
    world.spend(sum(map(len, pieces)))
    shares = [_convex_entry(piece, start, way) for piece in pieces if _has_area(piece)]
    return min((each for each in shares if each is not None), default=None)


def _has_area(piece: Points) -> bool:
    (ax, ay), (bx, by) = piece[0], piece[1 % len(piece)]
    return any((bx - ax) * (y - ay) != (by - ay) * (x - ax) for x, y in piece[2:])


def _circle_entry(radius: float, start: Point, way: Point) -> float | None:
    (x, y), (dx, dy) = start, way
    toward, squared = -(x * dx + y * dy), dx * dx + dy * dy
    gap = sqrt(x * x + y * y) - radius
    if gap <= SKIN:
        return 0.0 if gap < -SKIN or toward > 0 else None
    if toward <= 0 or not squared:
        return None
    aside = x * dy - y * dx
    if (room := radius * radius * squared - aside * aside) < 0:
        return None
    share = (toward - sqrt(room)) / squared
    return max(share, 0.0) if share <= 1 else None


def _convex_entry(outline: Points, start: Point, way: Point) -> float | None:
    """Its sides count as part of it, so that no ray slips between two that lie flush."""
    (x, y), (dx, dy), (ax, ay) = start, way, outline[-1]
    enters, leaves = 0.0, inf
    for bx, by in outline:
        out_x, out_y = by - ay, ax - bx
        beyond, pace = (x - ax) * out_x + (y - ay) * out_y, dx * out_x + dy * out_y
        ax, ay = bx, by
        skin = SKIN * (abs(out_x) + abs(out_y))
        if abs(pace) <= skin:
            if beyond > skin:
                return None
        elif pace < 0:
            enters = max(enters, -beyond / pace)
        elif beyond >= -skin:
            return None
        else:
            leaves = min(leaves, (skin - beyond) / pace)
    return enters if enters <= min(leaves, 1.0) else None
