"""Finds the entities at the edges of the field, without a look at each one."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import Group
from ecsarcade.core.world import Bounds, World
from ecsarcade.physics.broad_phase import CROWD, positions_of_true
from ecsarcade.physics.columns import SELF_GUIDED, WALLED

#: A gap of less than this counts as none.
FLUSH = 1e-6
#: So many entities or fewer are quicker to handle one by one than in bulk.
FEW_AT_EDGES = 12
_FEW_MEMBERS = 4
_INWARD = np.array([1.0, 1.0, -1.0, -1.0])
_NO_BOUNDS = np.array([[-np.inf], [-np.inf], [np.inf], [np.inf]])


class EdgeScreen:
    """Watches the entities that have a value other than 0 in a column.

    It finds those whose box reaches an edge, or with `by_centre`, those whose centre does.
    """

    def __init__(self, world: World, column: int, *, by_centre: bool) -> None:
        self._world, self._column, self._by_centre = world, column, by_centre
        self._version = -1
        self._key: object = None
        #: The rows that it watches, if they are few.
        self._few: list[int] | None = None

    def rows(self, also: Group | None = None) -> list[int] | Rows:
        """An array if they are many. A list may hold false alarms. It `also` watches a group."""
        if self._version != self._world.version:
            self._find_members(also)
        if self._few is not None:
            return self._few
        each = self._world.columns.motion
        low = high = each.position
        if not self._by_centre:
            low = np.subtract(low, each.half_size, each.scratch)
        np.less_equal(low, self._lowest, self._is_below)
        if not self._by_centre:
            high = np.add(high, each.half_size, each.scratch)
        np.greater_equal(high, self._highest, self._is_above)
        width = len(each.x)
        if width > CROWD:
            is_near = self._is_below | self._is_above
            found: Rows = ((is_near[0] | is_near[1]) & self._is_member).nonzero()[0]
            return found if len(found) > FEW_AT_EDGES else found.tolist()
        if 1 not in self._alarms:
            return []
        rows = list({index % width for index in positions_of_true(self._alarms)})
        return rows if len(rows) <= FEW_AT_EDGES else np.array(rows)

    def _find_members(self, also: Group | None) -> None:
        world, columns = self._world, self._world.columns
        self._version, width = world.version, len(columns.motion.x)
        if width <= CROWD:
            others = also.rows.tobytes() if also and also.count else None
            key = columns.cells[self._column].tobytes(), others, width, world.field
            if key == self._key:
                return
            self._key = key
        self._is_member = is_member = columns.data[self._column, :width] != 0
        if also and also.count:
            is_member[also.rows] = True
        if np.count_nonzero(is_member) <= _FEW_MEMBERS:
            self._few = is_member.nonzero()[0].tolist()
            return
        margin = 2 * FLUSH if self._by_centre else FLUSH
        bounds = (np.array(world.field) + margin * _INWARD)[:, None]
        if width <= CROWD:  # bounds for each row, which one that is not watched never passes
            bounds = np.where(is_member, bounds, _NO_BOUNDS)
        self._few, self._lowest, self._highest = None, bounds[:2], bounds[2:]
        self._alarms = bytearray(4 * width)
        alarms = np.frombuffer(self._alarms, bool).reshape(4, width)
        self._is_below, self._is_above = alarms[:2], alarms[2:]


def is_at_wall(field: Bounds, entity: Entity) -> bool:
    """Whether it moves, has a `stop` or `bounce` edge, and reaches any edge."""
    cells, row = entity.cells, entity.row
    left, top, right, bottom = field
    x, y = cells[X][row], cells[Y][row]
    across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
    is_clear = left + FLUSH < x - across and x + across < right - FLUSH
    if is_clear and top + FLUSH < y - down and y + down < bottom - FLUSH:
        return False
    return bool(cells[WALLED][row] and cells[RATE][row] and not cells[SELF_GUIDED][row])
