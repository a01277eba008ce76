"""Finds the entities at the edges of the field, without a look at each one."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, Floats, Motion, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import Bounds, World
from ecsarcade.physics.broad_phase import CROWD, positions_of_true
from ecsarcade.physics.columns import SELF_GUIDED, WALLED

#: A gap of less than this counts as none.
FLUSH = 1e-6
#: So many entities or fewer are quicker to handle one by one than in bulk.
FEW_AT_EDGES = 12
_FEW_MEMBERS = 3
_MARGIN = 1e-3  # far above any rounding
_NO_BOUNDS = np.array([[-np.inf], [-np.inf], [np.inf], [np.inf]])


class EdgeScreen:
    """Watches the entities that have a value other than 0 in a column.

    It finds those whose box reaches an edge, or with `by_centre`, those whose centre does.
    """

    def __init__(self, world: World, column: int, *, by_centre: bool) -> None:
        self._world, self._column, self._by_centre = world, column, by_centre
        self._key: object = None
        self._also = NO_ROWS
        self._members: list[int] = []

    def rows(self, also: Rows = NO_ROWS) -> list[int] | Rows:
        """A list if they are few. There may be false alarms. It `also` watches some more rows."""
        columns = self._world.columns
        each = columns.motion
        if columns.count > CROWD:
            return self._in_crowd(each, also)
        key = columns.cells[self._column].tobytes(), each, self._world.field
        if key != self._key or also is not self._also:
            self._key, self._also = key, also
            self._prepare(each)
        if len(self._members) <= _FEW_MEMBERS:
            return self._members
        low = high = each.position
        if not self._by_centre:
            low = np.subtract(low, each.half_size, each.scratch)
        np.less(low, self._lowest, self._is_below)
        if not self._by_centre:
            high = np.add(high, each.half_size, each.scratch)
        np.greater(high, self._highest, self._is_above)
        if 1 not in self._alarms:
            return []
        width = len(each.x)
        rows = list({index % width for index in positions_of_true(self._alarms)})
        return rows if len(rows) <= FEW_AT_EDGES else np.array(rows)

    def _prepare(self, each: Motion) -> None:
        """Give each row bounds of its own, which a row that is not watched can never pass."""
        is_member = self._world.columns.data[self._column, : len(each.x)] != 0
        if len(self._also):
            is_member[self._also] = True
        self._members = is_member.nonzero()[0].tolist()
        if len(self._members) > _FEW_MEMBERS:
            bounds = np.where(is_member, np.array(self._bounds())[:, None], _NO_BOUNDS)
            self._lowest, self._highest = bounds[:2], bounds[2:]
            self._alarms = bytearray(bounds.size)
            alarms = np.frombuffer(self._alarms, bool).reshape(bounds.shape)
            self._is_below, self._is_above = alarms[:2], alarms[2:]

    def _in_crowd(self, each: Motion, also: Rows) -> list[int] | Rows:
        is_member = self._world.columns.data[self._column, : len(each.x)] != 0
        is_member[also] = True
        if np.count_nonzero(is_member) <= _FEW_MEMBERS:
            return list(map(int, is_member.nonzero()[0]))
        left, top, right, bottom = self._bounds()
        low = high = each.position
        if not self._by_centre:
            low = np.subtract(low, each.half_size, each.scratch)
        is_near = (low[0] < left) | (low[1] < top)
        if not self._by_centre:
            high = np.add(high, each.half_size, each.scratch)
        is_near |= (high[0] > right) | (high[1] > bottom)
        rows: Rows = (is_near & is_member).nonzero()[0]
        return rows if len(rows) > FEW_AT_EDGES else rows.tolist()

    def _bounds(self) -> tuple[float, ...]:
        left, top, right, bottom = self._world.field
        return left + _MARGIN, top + _MARGIN, right - _MARGIN, bottom - _MARGIN


def is_at_wall(field: Bounds, entity: Entity) -> bool:
    """Whether it moves, has a `stop` or `bounce` edge, and reaches any edge."""
    cells, row = entity.cells, entity.row
    left, top, right, bottom = field
    across, down = cells[HALF_WIDTH][row] + FLUSH, cells[HALF_HEIGHT][row] + FLUSH
    if (
        left + across < cells[X][row] < right - across
        and top + down < cells[Y][row] < bottom - down
    ):
        return False
    return bool(cells[WALLED][row] and cells[RATE][row] and not cells[SELF_GUIDED][row])


def those_at_walls(field: Bounds, data: Floats, rows: Rows) -> Rows:
    """`is_at_wall`, for rows that have such an edge."""
    left, top, right, bottom = field
    x, y = data[X].take(rows), data[Y].take(rows)
    across, down = data[HALF_WIDTH].take(rows) + FLUSH, data[HALF_HEIGHT].take(rows) + FLUSH
    is_idle = (left + across < x) & (x < right - across) & (top + down < y) & (y < bottom - down)
    is_idle |= (data[RATE].take(rows) == 0) | (data[SELF_GUIDED].take(rows) != 0)
    found: Rows = rows[~is_idle]
    return found
