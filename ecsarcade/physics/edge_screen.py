"""Finds the entities at the edges of the field, without a look at each one."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, Cells, Motion, Rows, X, Y
from ecsarcade.core.entity_index import Group
from ecsarcade.core.world import SIDES, World
from ecsarcade.physics.broad_phase import CROWD, positions_of_true
from ecsarcade.physics.columns import EXITS, SELF_GUIDED, WALLED
from ecsarcade.physics.ring import edges_of

#: A gap of less than this counts as none.
FLUSH = 1e-6
#: So many entities or fewer are quicker to handle one by one than in bulk.
FEW_AT_EDGES = 16
_FEW_MEMBERS, _SMALL_TABLE = 24, 256
_SIDE_BITS = 1 << len(SIDES)


class EdgeScreen:
    """With `walls`, finds those that have a `stop` or `bounce` edge and whose box reaches any edge.

    Without, it finds at least those that have a `wrap` or `destroy` edge and whose centre does.
    """

    def __init__(self, world: World, *, walls: bool) -> None:
        self._world, self._walls = world, walls
        self._version = -1
        self._key: object = None
        #: The rows that it watches, if they are few.
        self._few: list[int] | None = None
        self._views: tuple[Cells, ...] = ()
        self._alarms, self._has_table = bytearray(), False
        (left, top, right, bottom), margin = edges_of(world), FLUSH if walls else 2 * FLUSH
        self._bounds = left + margin, top + margin, right - margin, bottom - margin
        #: For a row that is not watched, bounds that it never passes; and then the real ones.
        self._choices = np.array([(-np.inf, -np.inf, np.inf, np.inf), self._bounds]).T.copy()

    def rows(self, also: Group | None = None) -> list[int] | Rows:
        """An array if they are many. It `also` watches a group."""
        is_new = self._version != self._world.version and self._find_members(also)
        if (few := self._few) is not None:
            return self._those_near(few) if few else few
        each = self._world.columns.motion
        width = len(each.x)
        # A table of bounds pays only if the members stay, and they may well change in every tick.
        if width > CROWD or (is_new and width > _SMALL_TABLE):
            found = self._in_crowd(each)
            return found if len(found) > FEW_AT_EDGES else found.tolist()
        if not self._has_table:
            self._make_table(width)
        low = high = each.position
        if self._walls:
            low = np.subtract(low, each.half_size, each.scratch)
        np.less_equal(low, self._lowest, self._is_below)
        if self._walls:
            high = np.add(high, each.half_size, each.scratch)
        np.greater_equal(high, self._highest, self._is_above)
        if 1 not in self._alarms:
            return []
        if self._alarms.count(1) > 2 * FEW_AT_EDGES:
            return np.flatnonzero(np.frombuffer(self._alarms, bool).reshape(4, width).any(0))
        rows = list({index % width for index in positions_of_true(self._alarms)})
        return rows if len(rows) <= FEW_AT_EDGES else np.array(rows)

    def _in_crowd(self, each: Motion) -> Rows:
        (left, top, right, bottom), x, y, spare = self._bounds, each.x, each.y, each.scratch_x
        if self._walls:
            across, down = each.half_size[0], each.half_size[1]
            is_near = np.subtract(x, across, spare) <= left
            is_near |= np.add(x, across, spare) >= right
            is_near |= np.subtract(y, down, spare) <= top
            is_near |= np.add(y, down, spare) >= bottom
        else:
            is_near = (x <= left) | (x >= right) | (y <= top) | (y >= bottom)
        is_near &= self._is_member
        rows: Rows = is_near.nonzero()[0]
        return rows

    def _find_members(self, also: Group | None) -> bool:
        """Tells whether they may have changed."""
        world, columns = self._world, self._world.columns
        self._version, each, cells = world.version, columns.motion, columns.cells
        width, column = len(each.x), WALLED if self._walls else EXITS
        others = also.rows if also and also.count else None
        if width <= CROWD:
            key: list[object] = [each, cells[column].tobytes()]
            if self._walls:
                key.append(cells[SELF_GUIDED].tobytes())
            if others is not None:
                key += others.tobytes(), cells[WALLED].tobytes()
            if key == self._key:
                return False
            self._key = key
        self._is_member = is_member = columns.arrays[column][:width].astype(bool)
        if self._walls:
            is_member &= columns.arrays[SELF_GUIDED][:width] == 0
        if others is not None:  # one that is walled in has no side to leave by
            is_member[others] = columns.arrays[WALLED].take(others) % _SIDE_BITS != _SIDE_BITS - 1
        members, self._few, self._has_table = is_member.tobytes(), None, False
        if members.count(1) <= _FEW_MEMBERS:
            self._few = positions_of_true(members)
            self._views = cells[X], cells[Y], cells[HALF_WIDTH], cells[HALF_HEIGHT]
        return True

    def _make_table(self, width: int) -> None:
        """Each row's own bounds, so that two comparisons test them all."""
        self._has_table = True
        bounds = self._choices.take(self._is_member.view(np.uint8), 1, mode="clip")
        self._lowest, self._highest = bounds[:2], bounds[2:]
        if len(self._alarms) != 4 * width:
            self._alarms = bytearray(4 * width)
            alarms = np.frombuffer(self._alarms, bool).reshape(4, width)
            self._is_below, self._is_above = alarms[:2], alarms[2:]

    def _those_near(self, rows: list[int]) -> list[int]:
        (left, top, right, bottom), (xs, ys, widths, heights) = self._bounds, self._views
        found = []
        if not self._walls:
            for row in rows:
                if not (left < xs[row] < right and top < ys[row] < bottom):
                    found.append(row)
            return found
        for row in rows:
            x, y, across, down = xs[row], ys[row], widths[row], heights[row]
            if not (
                left < x - across and x + across < right and top < y - down and y + down < bottom
            ):
                found.append(row)
        return found
