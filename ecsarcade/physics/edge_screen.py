"""Finds the entities at the edges of the field, without a look at each one."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, Motion, Rows, X, Y
from ecsarcade.core.entity_index import Group
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import CROWD, positions_of_true
from ecsarcade.physics.columns import EXITS, SELF_GUIDED, WALLED
from ecsarcade.physics.ring import edges_of

#: A gap of less than this counts as none.
FLUSH = 1e-6
#: So many entities or fewer are quicker to handle one by one than in bulk.
FEW_AT_EDGES = 16
_FEW_MEMBERS = 4
_NO_BOUNDS = np.array([[-np.inf], [-np.inf], [np.inf], [np.inf]])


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

    def rows(self, also: Group | None = None) -> list[int] | Rows:
        """An array if they are many. It `also` watches a group."""
        if self._version != self._world.version:
            self._find_members(also)
        if (few := self._few) is not None:
            return _those_at_walls(self._world, few) if few and self._walls else few
        each = self._world.columns.motion
        width = len(each.x)
        if width > CROWD:
            found = self._in_crowd(each)
            return found if len(found) > FEW_AT_EDGES else found.tolist()
        low = high = each.position
        if self._walls:
            low = np.subtract(low, each.half_size, each.scratch)
        np.less_equal(low, self._lowest, self._is_below)
        if self._walls:
            high = np.add(high, each.half_size, each.scratch)
        np.greater_equal(high, self._highest, self._is_above)
        if 1 not in self._alarms:
            return []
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

    def _find_members(self, also: Group | None) -> None:
        world, columns = self._world, self._world.columns
        self._version, width = world.version, len(columns.motion.x)
        column = WALLED if self._walls else EXITS
        if width <= CROWD:
            others = also.rows.tobytes() if also and also.count else None
            guided = columns.cells[SELF_GUIDED].tobytes() if self._walls else None
            key = columns.cells[column].tobytes(), guided, others, width, edges_of(world)
            if key == self._key:
                return
            self._key = key
        self._is_member = is_member = columns.data[column, :width] != 0
        if self._walls:
            is_member &= columns.data[SELF_GUIDED, :width] == 0
        if also and also.count:
            is_member[also.rows] = True
        if np.count_nonzero(is_member) <= _FEW_MEMBERS:
            self._few = is_member.nonzero()[0].tolist()
            return
        left, top, right, bottom = edges_of(world)
        margin = FLUSH if self._walls else 2 * FLUSH
        self._few = None
        self._bounds = left + margin, top + margin, right - margin, bottom - margin
        if width > CROWD:
            return
        # Bounds for each row, which one that is not watched never passes.
        bounds = np.where(is_member, np.array(self._bounds)[:, None], _NO_BOUNDS)
        self._lowest, self._highest = bounds[:2], bounds[2:]
        self._alarms = bytearray(4 * width)
        alarms = np.frombuffer(self._alarms, bool).reshape(4, width)
        self._is_below, self._is_above = alarms[:2], alarms[2:]


def _those_at_walls(world: World, rows: list[int]) -> list[int]:
    (left, top, right, bottom), cells, found = edges_of(world), world.columns.cells, []
    for row in rows:
        x, y = cells[X][row], cells[Y][row]
        across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        is_clear = left + FLUSH < x - across and x + across < right - FLUSH
        if not (is_clear and top + FLUSH < y - down and y + down < bottom - FLUSH):
            found.append(row)
    return found
