"""Whether two exact shapes overlap now, or did at some moment of this tick."""

import math
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pymunk

from ecsarcade.core.columns import (
    BOX,
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POLYGON,
    POSITION,
    START,
    START_X,
    START_Y,
    Cells,
    Floats,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.maths import columns, hypot
from ecsarcade.physics.course import Turns
from ecsarcade.physics.probes import probe
from ecsarcade.physics.shapes import Points, boxed_pieces, convex_pieces
from ecsarcade.schema.types import Point

#: Shapes must overlap by more than this, so rounding never turns a shared boundary into a touch.
SLACK = 1e-6
_BOX_BYTES = np.float64(BOX).tobytes()


class Meeting(NamedTuple):
    normal: Point  # from the second shape to the first
    overlaps_now: bool
    moment: float  # the fraction of the tick at which they first overlapped


class RoundedBox:
    """The spots where one circle or box overlaps another, seen from that other's centre."""

    __slots__ = ("radius", "x", "y")

    def __init__(self, a: Entity, b: Entity) -> None:
        self.x = self.y = self.radius = 0.0
        for entity in (a, b):
            cells, row = entity.cells, entity.row
            if cells[FORM][row] == CIRCLE:
                self.radius += cells[HALF_WIDTH][row]
            else:
                self.x += cells[HALF_WIDTH][row]
                self.y += cells[HALF_HEIGHT][row]

    def depth(self, point: Point) -> tuple[float, Point]:
        """How far inside a point lies, and the shortest way out."""
        distance, nx, ny = box_distance(self.x, self.y, *point)
        return self.radius - distance, (nx, ny)

    def entry(self, start: Point, end: Point) -> float | None:
        """The fraction of the way at which it first lies inside."""
        x, y, radius = self.x, self.y, self.radius - SLACK
        (from_x, from_y), way = start, (end[0] - start[0], end[1] - start[1])
        if radius <= 0:
            return _box_entry(*start, *way, x + radius, y + radius)
        if not (x or y):
            return _circle_entry(*start, *way, radius)
        entries = [_box_entry(*start, *way, x + radius, y), _box_entry(*start, *way, x, y + radius)]
        passes_no_corner = max(abs(from_x), abs(end[0])) < x - self.radius or (
            max(abs(from_y), abs(end[1])) < y - self.radius
        )
        if not passes_no_corner:
            corners = [(from_x - cx, from_y - cy) for cx in {x, -x} for cy in {y, -y}]
            entries += [_circle_entry(*offset, *way, radius) for offset in corners]
        return min((entry for entry in entries if entry is not None), default=None)


class Hulls:
    """The same for polygons: the Minkowski difference of each pair of convex pieces."""

    def __init__(self, a: Entity, b: Entity) -> None:
        (pieces_a, radius_a), (pieces_b, radius_b) = convex_pieces(a), convex_pieces(b)
        self.radius = radius_a + radius_b
        self.probes = [
            _difference(piece_a, piece_b) for piece_a in pieces_a for piece_b in pieces_b
        ]

    def _near_point(self, point: Point) -> list[pymunk.Shape]:
        return self.probes

    def _near_way(self, start: Point, end: Point) -> list[pymunk.Shape]:
        return self.probes

    def depth(self, point: Point) -> tuple[float, Point]:
        queries = (shape.point_query(point) for shape in self._near_point(point))
        nearest = min(queries, key=lambda query: query.distance)
        x, y = nearest.gradient
        return self.radius - nearest.distance, (x, y) if x or y else (0.0, -1.0)

    def entry(self, start: Point, end: Point) -> float | None:
        entries = []
        for shape in self._near_way(start, end):
            inward = shape.segment_query(start, end, self.radius)
            outward = inward and shape.segment_query(end, start, self.radius)
            if inward and outward:
                middle = _between(start, end, (inward.alpha + 1 - outward.alpha) / 2)
                if self.radius - shape.point_query(middle).distance > SLACK:
                    entries.append(inward.alpha)
        return min(entries, default=None)


class ChainHulls(Hulls):
    """A chain has many pieces, so only the pairs whose boxes are near get a probe."""

    def __init__(self, a: Entity, b: Entity) -> None:
        self._a, boxes_a, radius_a = boxed_pieces(a)
        self._b, boxes_b, radius_b = boxed_pieces(b)
        self.radius = radius_a + radius_b
        self._low = (boxes_b[:2, None] - boxes_a[2:, :, None]).reshape(2, -1)
        self._high = (boxes_b[2:, None] - boxes_a[:2, :, None]).reshape(2, -1)

    def _probes(self, pairs: list[int]) -> list[pymunk.Shape]:
        count = len(self._b)
        return [_difference(self._a[pair // count], self._b[pair % count]) for pair in pairs]

    def _gaps(self, start: Point, end: Point) -> Floats:
        """From the box round a way to each pair's box, along the axis on which that is more."""
        ends = np.array([start, end]).T
        ends.sort()
        gaps: Floats = np.maximum(self._low - ends[:, 1:], ends[:, :1] - self._high).max(axis=0)
        return gaps

    def _near_point(self, point: Point) -> list[pymunk.Shape]:
        gaps = self._gaps(point, point)
        (guess,) = self._probes([int(gaps.argmin())])
        is_near = gaps <= max(guess.point_query(point).distance, 0.0)
        return self._probes(is_near.nonzero()[0].tolist()) or [guess]

    def _near_way(self, start: Point, end: Point) -> list[pymunk.Shape]:
        return self._probes((self._gaps(start, end) <= self.radius).nonzero()[0].tolist())


def _difference(a: Points, b: Points) -> pymunk.Shape:
    return probe(tuple([(bx - ax, by - ay) for ax, ay in a for bx, by in b]))


def box_distance(half_x: float, half_y: float, x: float, y: float) -> tuple[float, float, float]:
    """From a box at the origin to a point, negative inside; and the direction away from it."""
    gap_x, gap_y = abs(x) - half_x, abs(y) - half_y
    sign_x, sign_y = (1.0 if x > 0 else -1.0), (1.0 if y > 0 else -1.0)
    if gap_x > 0 and gap_y > 0:
        distance = hypot(gap_x, gap_y)
        return distance, sign_x * gap_x / distance, sign_y * gap_y / distance
    return (gap_x, sign_x, 0.0) if gap_x > gap_y else (gap_y, 0.0, sign_y)


def _box_entry(
    x: float, y: float, dx: float, dy: float, half_x: float, half_y: float
) -> float | None:
    """The fraction of a way (dx, dy) from (x, y) at which it enters a box at the origin."""
    enters, leaves = 0.0, 1.0
    if dx:
        near_side = -half_x if dx > 0 else half_x
        if (near := (near_side - x) / dx) > enters:
            enters = near
        if (far := (-near_side - x) / dx) < leaves:
            leaves = far
    elif abs(x) >= half_x:
        return None
    if dy:
        near_side = -half_y if dy > 0 else half_y
        if (near := (near_side - y) / dy) > enters:
            enters = near
        if (far := (-near_side - y) / dy) < leaves:
            leaves = far
    elif abs(y) >= half_y:
        return None
    return enters if enters < leaves else None


def _circle_entry(x: float, y: float, dx: float, dy: float, radius: float) -> float | None:
    a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius
    if c < 0:
        return 0.0
    if b >= 0 or b * b <= a * c:
        return None
    fraction = (-b - math.sqrt(b * b - a * c)) / a
    return fraction if fraction < 1 else None


def _between(start: Point, end: Point, fraction: float) -> Point:
    return start[0] + (end[0] - start[0]) * fraction, start[1] + (end[1] - start[1]) * fraction


def _region(a: Entity, b: Entity) -> RoundedBox | Hulls:
    is_simple = a.cells[FORM][a.row] != POLYGON and b.cells[FORM][b.row] != POLYGON
    if is_simple:
        return RoundedBox(a, b)
    return ChainHulls(a, b) if _chain_of(a) or _chain_of(b) else Hulls(a, b)


def _chain_of(entity: Entity) -> Points | None:
    return entity.parts["shape"]["chain"] if entity.cells[FORM][entity.row] == POLYGON else None


def work_of(entity: Entity) -> int:
    """Testing two shapes takes about the product of theirs."""
    is_polygon = entity.cells[FORM][entity.row] == POLYGON
    if is_polygon and (chain := _chain_of(entity)):
        return 24 + len(chain) // 4
    return 2 * len(entity.parts["shape"]["polygon"] or range(4)) if is_polygon else 2


def overlaps(a: Entity, b: Entity) -> bool:
    (ax, ay), (bx, by) = a.position, b.position
    return _region(a, b).depth((ax - bx, ay - by))[0] > SLACK


def gap_between(cells: Cells, a: int, b: int) -> float:
    """At most the distance between the shapes in two rows.

    It is negative only for circles and upright boxes, and then it tells how deep they overlap.
    """
    form_a, form_b, widths = cells[FORM][a], cells[FORM][b], cells[HALF_WIDTH]
    x, y = abs(cells[X][a] - cells[X][b]), abs(cells[Y][a] - cells[Y][b])
    gap: float
    if form_a == CIRCLE and form_b == CIRCLE:
        gap = hypot(x, y) - (widths[a] + widths[b])
    elif form_a == CIRCLE and form_b == BOX:
        gap = box_distance(widths[b], cells[HALF_HEIGHT][b], x, y)[0] - widths[a]
    elif form_a == BOX and form_b == CIRCLE:
        gap = box_distance(widths[a], cells[HALF_HEIGHT][a], x, y)[0] - widths[b]
    else:
        x -= widths[a] + widths[b]
        y -= cells[HALF_HEIGHT][a] + cells[HALF_HEIGHT][b]
        gap = x if x > y else y
        if gap < 0 and not form_a == form_b == BOX:
            gap = 0.0
    return gap


def stayed_apart(cells: Cells, a: int, b: int) -> bool:
    """True if two rows surely did not meet on their straight ways.

    So it is if the boxes round them did not. So it is too if they are apart and still closing, or
    were apart and already parting: convex shapes pass closest only once.
    """
    xs, ys, start_xs, start_ys, _, _, widths, heights, forms = cells[: FORM + 1]
    x, from_x, across = xs[a] - xs[b], start_xs[a] - start_xs[b], widths[a] + widths[b]
    y, from_y, down = ys[a] - ys[b], start_ys[a] - start_ys[b], heights[a] + heights[b]
    way_x, way_y = x - from_x, y - from_y
    if _box_entry(from_x, from_y, way_x, way_y, across - SLACK / 2, down - SLACK / 2) is None:
        return True
    if not (radius := widths[a] * (forms[a] == CIRCLE) + widths[b] * (forms[b] == CIRCLE)):
        return False
    x, y = _beyond(x, across - radius), _beyond(y, down - radius)
    if x * x + y * y > radius * radius and x * way_x + y * way_y <= 0:
        return True
    x, y = _beyond(from_x, across - radius), _beyond(from_y, down - radius)
    return bool(x * x + y * y > radius * radius and x * way_x + y * way_y >= 0)


def _beyond(offset: float, half: float) -> float:
    return offset - half if offset > half else offset + half if offset < -half else 0.0


def gaps_between(data: Floats, rows_a: Rows, rows_b: Rows) -> Floats:
    """`gap_between`, in bulk."""
    a, b = data[: FORM + 1].take(rows_a, axis=1), data[: FORM + 1].take(rows_b, axis=1)
    offset = np.abs(a[POSITION] - b[POSITION])
    apart = offset - (a[HALF_SIZE] + b[HALF_SIZE])
    gaps: Floats = np.maximum(apart[0], apart[1])
    if a[FORM].tobytes() == b[FORM].tobytes() == _BOX_BYTES * len(gaps):
        return gaps
    box, radius = _rounded_boxes(a, b)
    x, y = offset - box
    distance = np.where((x > 0) & (y > 0), columns.hypot(x, y), np.maximum(x, y)) - radius
    are_simple = (np.minimum(a[FORM], b[FORM]) >= CIRCLE) & (np.maximum(a[FORM], b[FORM]) <= BOX)
    return np.where(are_simple, distance, np.maximum(gaps, 0.0))


def all_stayed_apart(data: Floats, rows_a: Rows, rows_b: Rows) -> Mask:
    """Like `stayed_apart`, in bulk."""
    a, b = data[: FORM + 1].take(rows_a, axis=1), data[: FORM + 1].take(rows_b, axis=1)
    before, now, reach = a[START] - b[START], a[POSITION] - b[POSITION], a[HALF_SIZE] + b[HALF_SIZE]
    along = (np.minimum(before, now) >= reach) | (np.maximum(before, now) <= -reach)
    is_clear: Mask = along[0] | along[1]
    box, radius = _rounded_boxes(a, b)
    for offset, onward in ((now, before - now), (before, now - before)):
        x, y = offset - np.minimum(np.maximum(offset, -box), box)
        is_clear |= (x * x + y * y > radius * radius) & (x * onward[0] + y * onward[1] >= 0)
    return is_clear


def _rounded_boxes(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """The half size and the radius of each pair's `RoundedBox`."""
    round_a, round_b = a[FORM] == CIRCLE, b[FORM] == CIRCLE
    radius = a[HALF_WIDTH] * round_a + b[HALF_WIDTH] * round_b
    return a[HALF_SIZE] * ~round_a + b[HALF_SIZE] * ~round_b, radius


def meet(
    a: Entity, b: Entity, turns_a: Turns | None, turns_b: Turns | None, since: float = 0.0
) -> Meeting | None:
    """For shapes that neither turned nor changed size, from a moment of the tick on."""
    region = _region(a, b)
    (ax, ay), (bx, by) = a.position, b.position
    now, moments = (ax - bx, ay - by), [since]
    if turns_a or turns_b or since:
        bends = {turn[0] for turn in (turns_a or []) + (turns_b or [])}
        moments += sorted(when for when in bends if when > since)
        spots = [(_place_at(a, turns_a, when), _place_at(b, turns_b, when)) for when in moments]
        path = [*((pa[0] - pb[0], pa[1] - pb[1]) for pa, pb in spots), now]
    else:
        start_x = a.cells[START_X][a.row] - b.cells[START_X][b.row]
        path = [(start_x, a.cells[START_Y][a.row] - b.cells[START_Y][b.row]), now]
    depth, way_out = region.depth(now)
    moments.append(1.0)
    for index, (start, end) in enumerate(pairwise(path)):
        fraction = region.entry(start, end) if start != end else None
        if fraction is not None:
            if fraction or depth <= SLACK:
                way_out = region.depth(_between(start, end, fraction))[1]
            began, ends = moments[index : index + 2]
            return Meeting(way_out, depth > SLACK, began + (ends - began) * fraction)
    return Meeting(way_out, True, since if path[0] == now else 1.0) if depth > SLACK else None


def plain_entries(cells: Cells, pairs: list[tuple[int, int]]) -> list[float | None]:
    """For two boxes or two circles that clearly overlap, `meet`'s moment on straight ways.

    For any other pair of rows it is None.
    """
    xs, ys, start_xs, start_ys, _, _, widths, heights, forms = cells[: FORM + 1]
    moments: list[float | None] = []
    for a, b in pairs:
        x, across, form, moment = xs[a] - xs[b], widths[a] + widths[b] - SLACK, forms[a], None
        if -across < x < across and form == forms[b]:
            y, down = ys[a] - ys[b], heights[a] + heights[b] - SLACK
            if form == BOX and -down < y < down:
                # It came in when the later of the two axes did.
                moment, from_x, from_y = 0.0, start_xs[a] - start_xs[b], start_ys[a] - start_ys[b]
                if (outside := abs(from_x) - across) > 0.0:
                    moment = outside / abs(x - from_x)
                if (outside := abs(from_y) - down) > 0.0 and outside / abs(y - from_y) > moment:
                    moment = outside / abs(y - from_y)
            elif form == CIRCLE and x * x + y * y < across * across:
                from_x, from_y = start_xs[a] - start_xs[b], start_ys[a] - start_ys[b]
                moment = _circle_entry(from_x, from_y, x - from_x, y - from_y, across)
        moments.append(moment)
    return moments


def rounded_entry(a: Entity, b: Entity) -> float | None:
    """`meet`'s moment, for circles and upright boxes that met on straight ways. Otherwise None."""
    cells, row_a, row_b = a.cells, a.row, b.row
    if POLYGON in (cells[FORM][row_a], cells[FORM][row_b]):
        return None
    from_x, from_y, x, y = [
        cells[axis][row_a] - cells[axis][row_b] for axis in (START_X, START_Y, X, Y)
    ]
    return RoundedBox(a, b).entry((from_x, from_y), (x, y)) if (from_x, from_y) != (x, y) else None


def farthest_turn(turns: dict[Entity, Turns]) -> float:
    """At least how far any of these has been from where it is now."""
    farthest = 0.0
    for entity, path in turns.items():
        here_x, here_y = entity.position
        for _, x, y in path:
            if (far := abs(x - here_x) + abs(y - here_y)) > farthest:
                farthest = far
    return farthest


def _place_at(entity: Entity, turns: Turns | None, moment: float) -> Point:
    start = (0.0, entity.cells[START_X][entity.row], entity.cells[START_Y][entity.row])
    for (began, *origin), (ends, *goal) in pairwise(
        [start, *(turns or ()), (1.0, *entity.position)]
    ):
        if began <= moment < ends:
            fraction = (moment - began) / (ends - began)
            return _between((origin[0], origin[1]), (goal[0], goal[1]), fraction)
    return entity.position
