"""The nearest entity of a kind. Of several that are as near, it is the one with the lowest id."""

from collections.abc import Iterable
from math import inf, sqrt

import numpy as np

from ecsarcade.core.columns import POSITION, STATE, Floats, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import NO_RING, World
from ecsarcade.maths import columns as maths
from ecsarcade.maths import hypot
from ecsarcade.physics.nearest_in_line import nearest_in_line
from ecsarcade.physics.point_tree import Measure, PointTree
from ecsarcade.physics.ring import short
from ecsarcade.physics.shape_index import ShapeIndex
from ecsarcade.revisions import columns_match_numbers

#: Up to so many of a kind, a loop is quicker than NumPy.
FEW = 16
#: Up to so many of a kind, or so many pairs, measuring them all is quicker than a tree.
SOME, SOME_PAIRS = 192, 150_000
#: Up to so many of a kind, and past so many pairs, `nearest_in_line` is tried before either.
MOST_IN_LINE, FEW_PAIRS = 8000, 20_000
#: One search at a time uses a tree once a kind so large has lain still for so many searches.
MANY, SEARCHES_BEFORE_TREE = 1024, 96
#: A search for many at once takes as long as so many single ones, and one more for so many pairs.
LEAST_BULK_COST, _PAIRS_A_SEARCH = 8, 2000
_PAIRS_AT_ONCE = 1 << 14
_DISTANCES_A_STEP, _LAPPED_A_STEP = 128, 32  # of the tick's work limit; and on a ring
_ROUNDING = 1e-6


def nearest(world: World, kind: str, x: float, y: float, but: Entity | None) -> Entity | None:
    return world.resource(_Searches)[kind].nearest(x, y, but)


def nearest_among(
    entities: Iterable[Entity], x: float, y: float, but: Entity | None
) -> Entity | None:
    """Of several that are as near, the first."""
    found, least, is_exact = None, inf, columns_match_numbers()
    for entity in entities:
        if entity is not but:
            cells, row = entity.cells, entity.row
            dx, dy = cells[X][row] - x, cells[Y][row] - y
            distance = sqrt(dx * dx + dy * dy) if is_exact else hypot(dx, dy)
            if distance < least or found is None:
                found, least = entity, distance
    return found


def nearest_rows(world: World, kind: str, xs: Floats, ys: Floats, excluded: Rows) -> Rows:
    """For each point, the row that `nearest` picks but for its `excluded` row. -1 means none."""
    if columns_match_numbers():
        return search_all(world, kind, np.array([xs, ys]), excluded, maths.hypot)
    others = (None if row < 0 else world.by_row[row] for row in excluded.tolist())
    points = zip(xs.tolist(), ys.tolist(), others, strict=True)
    found = (nearest(world, kind, x, y, but) for x, y, but in points)
    return np.array([-1 if entity is None else entity.row for entity in found], np.intp)


def search_all(world: World, kind: str, points: Floats, excluded: Rows, measure: Measure) -> Rows:
    """`nearest_rows`, by some measure of distance."""
    rows, count = world.of_kind(kind).rows, len(excluded)
    if len(rows) < 2 or not count:
        return np.where(excluded == rows[0], -1, rows[0]) if len(rows) else np.full(count, -1)
    rows = rows[world.columns.ids[rows].argsort()]
    places = world.columns.data[POSITION].take(rows, axis=1)
    suits_line = SOME < len(rows) <= MOST_IN_LINE and len(rows) * count > FEW_PAIRS
    if world.ring is not NO_RING or not suits_line:
        return _search_among(world, rows, places, points, excluded, measure)
    found = nearest_in_line(places, rows, points, excluded, measure, world.spend)
    if len(unsure := (found < 0).nonzero()[0]):
        rest = points.take(unsure, 1), excluded.take(unsure)
        found[unsure] = _search_among(world, rows, places, *rest, measure)
    return found


def _search_among(
    world: World, rows: Rows, places: Floats, points: Floats, excluded: Rows, measure: Measure
) -> Rows:
    """By measuring them all, or by a tree. `rows` and their `places` are in order of id."""
    count, ring = len(excluded), world.ring
    if len(rows) <= SOME or len(rows) * count <= SOME_PAIRS:
        world.spend(len(rows) * count // (_DISTANCES_A_STEP if ring is NO_RING else _LAPPED_A_STEP))
        return _measure_all(world, rows, places, points, excluded, measure)
    world.spend(len(rows) // 2)
    found = PointTree(places, rows).nearest_to_each(points, excluded, measure, world.spend)
    if ring is not NO_RING:
        # The tree knows no seam, so it is right only where all beyond one are farther off.
        distances = maths.hypot(*(world.columns.data[POSITION].take(found, axis=1) - points))
        is_unsure = found < 0
        for period, own, others in zip(ring, points, places, strict=True):
            if period:
                beyond = period - np.maximum(others.max() - own, own - others.min())
                is_unsure |= ~(beyond > distances + _ROUNDING)
        world.spend(len(rows) * int(np.count_nonzero(is_unsure)) // _LAPPED_A_STEP)
        unsure = points[:, is_unsure], excluded[is_unsure]
        found[is_unsure] = _measure_all(world, rows, places, *unsure, measure)
    return found


def _measure_all(
    world: World, rows: Rows, places: Floats, points: Floats, excluded: Rows, measure: Measure
) -> Rows:
    count, (across, down) = len(excluded), world.ring
    found, batch = np.empty(count, np.intp), 1 + _PAIRS_AT_ONCE // len(rows)
    for start in range(0, count, batch):
        some = slice(start, start + batch)
        dx, dy = places[0] - points[0, some, None], places[1] - points[1, some, None]
        distances = measure(short(dx, across), short(dy, down))
        found[some] = rows[distances.argmin(axis=1)]
        if 1 in (found[some] == excluded[some]).tobytes():
            np.putmask(distances, excluded[some, None] == rows, inf)
            found[some] = rows[distances.argmin(axis=1)]
    found[found == excluded] = rows[1]  # all are infinitely far, and the first is excluded
    return found


class _Search:
    """Searches of one kind, one at a time.

    Unless its stamp shows that nothing has moved, a search first compares the columns with a copy.
    """

    def __init__(self, world: World, kind: str) -> None:
        self._world, self._group = world, world.of_kind(kind)
        self._members: Rows | None = None
        self._shapes = world.resource(ShapeIndex)
        self._stamp: object = None
        self._tree: PointTree | None = None
        #: By a seeker's row: where it was, and the row that is nearest to it there.
        self._answers: dict[int, tuple[float, float, int]] = {}
        #: Searches since the members last moved; and recent ones not yet spent on answers.
        self._searches = self._credit = 0

    def nearest(self, x: float, y: float, but: Entity | None) -> Entity | None:
        world, count = self._world, self._group.count
        world.spend(4 + count // _DISTANCES_A_STEP)
        if count < 2 or (count <= FEW and world.ring is NO_RING):
            return nearest_among(self._group.entities, x, y, but)
        stamp = self._shapes.stamp()
        if stamp is None or stamp != self._stamp:
            self._stamp = stamp
            self._refresh()
        self._searches += 1
        self._credit += 1
        excluded = but.row if but is not None and but.alive else -1
        if (known := self._answers.get(excluded)) and known[0] == x and known[1] == y:
            return world.by_row[known[2]]
        if not columns_match_numbers() and world.ring is NO_RING:
            return self._as_first_released(x, y, but)
        if but and self._credit >= LEAST_BULK_COST:
            self._answer_ahead(but)
        return world.by_row[self._search(x, y, excluded)]

    def _as_first_released(self, x: float, y: float, but: Entity | None) -> Entity | None:
        distances = maths.hypot(self._xs - x, self._ys - y)
        rows = self._rows[distances <= np.partition(distances, 1)[1]]
        self._world.spend(len(rows))
        return nearest_among(self._world.at(rows), x, y, but)

    def _answer_ahead(self, seeker: Entity) -> None:
        """Search for all of its type and state at once, if recent searches have cost as much."""
        world, columns, index = self._world, self._world.columns, seeker.prefab.index
        pairs = world.type_counts[index] * (len(self._rows) + 50)
        if self._credit >= (cost := LEAST_BULK_COST + pairs // _PAIRS_A_SEARCH):
            self._credit -= cost
            seekers = (columns.types == index).nonzero()[0]
            seekers = seekers[columns.data[STATE].take(seekers) == seeker.cells[STATE][seeker.row]]
            points = columns.data[POSITION].take(seekers, axis=1)
            found = _measure_all(world, self._rows, self._places, points, seekers, maths.hypot)
            answers = zip(points[0].tolist(), points[1].tolist(), found.tolist(), strict=True)
            self._answers.update(zip(seekers.tolist(), answers, strict=True))

    def _search(self, x: float, y: float, excluded: int) -> int:
        across, down = self._world.ring
        if across or down:
            self._world.spend(len(self._rows) // _LAPPED_A_STEP)
        elif self._searches > SEARCHES_BEFORE_TREE and len(self._rows) > MANY:
            self._tree = self._tree or PointTree(self._places, self._rows)
            if (row := self._tree.nearest_to(x, y, excluded)) is not None:
                return row
        distances = maths.hypot(short(self._xs - x, across), short(self._ys - y, down))
        index = int(distances.argmin())
        if self._rows.item(index) == excluded:
            distances[index] = inf
            second = int(distances.argmin())
            index = second if second != index else 1
        return self._rows.item(index)

    def _refresh(self) -> None:
        columns, members = self._world.columns, self._group.rows
        if members is not self._members:
            self._members, self._span = members, slice(members.item(0), members.item(-1) + 1)
            self._rows = members[columns.ids[members].argsort(kind="stable")]
            self._seen, self._copies = b"", (b"", b"")
        xs, ys = columns.cells[X][self._span], columns.cells[Y][self._span]
        if self._copies[0].startswith(xs) and self._copies[1].startswith(ys):
            return
        self._copies = xs.tobytes(), ys.tobytes()
        self._places: Floats = columns.data[POSITION].take(self._rows, axis=1)
        self._xs, self._ys = self._places
        # What moved may have been of another kind, in a row between its members.
        if (seen := self._places.tobytes()) != self._seen:
            self._seen, self._tree, self._answers = seen, None, {}
            self._searches, self._credit = 0, self._searches


@keeps()
class _Searches(dict[str, _Search]):
    """By kind."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, kind: str) -> _Search:
        search = self[kind] = _Search(self._world, kind)
        return search

    def learn_content(self) -> None:
        self.clear()
