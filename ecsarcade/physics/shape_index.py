"""Finds what one entity overlaps now, for rules that ask again and again."""

from bisect import bisect_left, bisect_right
from math import floor

import numpy as np

from ecsarcade.core.columns import FORM, HALF_HEIGHT, HALF_SIZE, HALF_WIDTH, POSITION, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import Group
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import Phase
from ecsarcade.core.world import NO_RING, Ring, World
from ecsarcade.physics.ring import short

_FEW = 24  # so many are quicker to test one by one
_SCANS = 16  # take about as long as making an index
_MOST_STRIPS = 8
_MOST_LARGE = 32


@keeps()
class ShapeIndex:
    """A resource of the world. It scans the columns, until enough calls find nothing changed.

    Rules announce their changes, by `columns.jumps` and `world.version`. Systems do not, so an
    index is used only in the two parts of a tick in which no system moves anything: up to the
    timers, and from the contacts to the `when` rules. Between them, a system may declare a lull.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        #: Whether a system calls `begin_moves`. If none does, it only scans.
        self.is_warned = False
        self._moving_in_tick = self._moved_in_tick = -1
        #: A system may put a new object here for as long as it moves nothing, though rules may.
        self.lull: object = None
        self._stamp: object = None
        self._scans: dict[Group, int] = {}
        self._strips: dict[Group, _Strips] = {}
        self.learn_content()

    def learn_content(self) -> None:
        plugins = (s for feature in self._world.game.registry.features for s in feature.systems)
        self._plugins_may_move = any(
            system.phase <= Phase.TIMERS or system.phase >= Phase.COLLISION for system in plugins
        )

    def begin_moves(self) -> None:
        self._moving_in_tick = self._moved_in_tick = self._world.tick

    def end_moves(self) -> None:
        self._moving_in_tick = -1

    def stamp(self) -> object:
        """It stays equal while nothing moves, comes or goes. None while that cannot be told."""
        world = self._world
        if self.lull is not None and not world.game.registry.has_plugins:
            return self.lull, world.version, world.columns.jumps
        if not self.is_warned or self._moving_in_tick == world.tick or self._plugins_may_move:
            return None
        return world.tick, self._moved_in_tick == world.tick, world.version, world.columns.jumps

    def near(self, entity: Entity, group: Group) -> list[int]:
        """At least those rows of a group whose boxes overlap the entity's."""
        cells, row = entity.cells, entity.row
        box = cells[X][row], cells[Y][row], cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        return self.in_box(box, group)

    def in_box(self, box: tuple[float, float, float, float], group: Group) -> list[int]:
        """`near`, for a box given as its centre and its half size."""
        world = self._world
        if group.count <= _FEW:
            return _sifted(world, group.rows.tolist(), *box)
        if stamp := self.stamp():
            if stamp != self._stamp:
                self._stamp, self._scans, self._strips = stamp, {}, {}
            scans = self._scans[group] = self._scans.get(group, 0) + 1
            if scans > _SCANS:
                if group not in self._strips:
                    self._strips[group] = _Strips(world, group.rows)
                if (found := self._strips[group].near(*box)) is not None:
                    world.spend(min(len(found) // 4, group.count // 16))
                    return _sifted(world, found, *box)
        world.spend(group.count // 64)
        return _scan(world, group.rows, *box, NO_RING)

    def near_images(self, entity: Entity, group: Group, ring: Ring) -> list[int]:
        """`near`, on a ring."""
        cells, row = entity.cells, entity.row
        box = cells[X][row], cells[Y][row], cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        self._world.spend(10 + group.count // 64)
        return _scan(self._world, group.rows, *box, ring)


class _Strips:
    """Rows in level strips by their centres, and from left to right within each strip."""

    def __init__(self, world: World, rows: Rows) -> None:
        data = world.columns.data
        rows = rows[data[FORM].take(rows) > 0]
        sizes = data[HALF_SIZE].take(rows, axis=1).max(axis=0)
        # The largest few are tested every time, so that they do not widen every search.
        usual = float(np.sort(sizes)[-_MOST_LARGE - 1]) if len(rows) > _MOST_LARGE else 0.0
        is_large = sizes > 2 * usual
        self._large: list[int] = rows[is_large].tolist()
        rows = rows[~is_large]
        self._reach = float(sizes[~is_large].max(initial=0.0))
        self._height = 4 * self._reach + 4
        x, y = data[POSITION].take(rows, axis=1)
        strips = np.floor(y / self._height)
        order = np.lexsort((x, strips))
        self._rows: list[int] = rows[order].tolist()
        self._x: list[float] = x[order].tolist()
        self._strip: list[float] = strips[order].tolist()

    def near(self, x: float, y: float, half_width: float, half_height: float) -> list[int] | None:
        """None for a box so tall that a scan is quicker."""
        across, down = half_width + self._reach, half_height + self._reach
        if not down < _MOST_STRIPS * self._height:
            return None
        found, strips = list(self._large), self._strip
        begin = bisect_left(strips, floor((y - down) / self._height))
        last = floor((y + down) / self._height)
        while begin < len(strips) and strips[begin] <= last:
            end = bisect_right(strips, strips[begin], begin)
            first = bisect_left(self._x, x - across, begin, end)
            found += self._rows[first : bisect_right(self._x, x + across, first, end)]
            begin = end
        return found if len(found) <= _FEW + _MOST_LARGE + len(strips) // 64 else None


def _sifted(
    world: World, rows: list[int], x: float, y: float, half_width: float, half_height: float
) -> list[int]:
    """`_scan`, for a few rows on a flat field."""
    cells = world.columns.cells
    xs, ys, widths, heights = cells[X], cells[Y], cells[HALF_WIDTH], cells[HALF_HEIGHT]
    return [
        row
        for row in rows
        if abs(xs[row] - x) - widths[row] <= half_width
        and abs(ys[row] - y) - heights[row] <= half_height
    ]


def _scan(
    world: World, rows: Rows, x: float, y: float, half_width: float, half_height: float, ring: Ring
) -> list[int]:
    data = world.columns.data
    for at, column, half, halves, period in (
        (x, X, half_width, HALF_WIDTH, ring[0]),
        (y, Y, half_height, HALF_HEIGHT, ring[1]),
    ):
        gaps = data[column].take(rows, mode="clip")
        gaps -= at
        np.abs(short(gaps, period), gaps)
        gaps -= data[halves].take(rows, mode="clip")
        rows = rows[gaps <= half]
    found: list[int] = rows.tolist()
    return found
