"""Wraps and destroys many that leave the field at once, exactly as `Crossings` would in turn."""

from collections.abc import Callable, Collection
from functools import reduce
from operator import or_

import numpy as np

from ecsarcade.core.columns import (
    HALF_SIZE,
    POSITION,
    RATE,
    START_X,
    START_Y,
    VELOCITY,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import SIDES, World
from ecsarcade.gameplay.reentry import BLOCKED, come_in
from ecsarcade.physics.columns import EXITS
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import FLUSH
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.ways import Ways

#: Takes rows, each with the moment at which it reaches an edge. Gives those that must wait.
Delay = Callable[[dict[int, float]], Collection[Entity]]

_NEAR_BITS, _FAR_BITS = (1 << np.arange(len(SIDES))).reshape(2, 2, 1)  # by axis
_DESTROYS = 1 << len(SIDES)  # the lowest such bit of `EXITS`
_BOTH_HALVES = _DESTROYS + 1


class CrowdCrossings:
    """It serves until the content changes."""

    def __init__(self, world: World) -> None:
        self.world, self._edges = world, edges_of(world)
        self._ways, self._contacts = world.resource(Ways), world.resource(Contacts)
        self._riders, self._rides = world.having("attach"), world.game.registry.bits["attach"]
        prefabs = world.game.prefabs.values()
        #: By `Prefab.index`.
        self._has_edge_rule = np.array([False, *(bool(p.rules.on("edge")) for p in prefabs)])
        self._has_destroy_rule = np.array([False, *(bool(p.rules.on("destroy")) for p in prefabs)])
        self._has_rules = self._has_edge_rule.any() or self._has_destroy_rule.any()

    def leave(self, rows: Rows, may_act: bool, delay: Delay) -> list[int]:
        """Wrap and destroy in bulk, unless a rule could see the order. Then return the leavers."""
        world, columns = self.world, self.world.columns
        data, (left, top, right, bottom) = columns.data, self._edges
        near = columns.copy_geometry(rows)
        place, velocity, half = near[POSITION], near[VELOCITY], near[HALF_SIZE]
        low, high = np.array([[[left], [top]], [[right], [bottom]]])
        is_ahead = velocity > 0
        is_out = np.where(is_ahead, place - high, low - place) >= half - FLUSH
        is_out &= velocity * data[RATE].take(rows) != 0
        exits = np.where(is_ahead, _FAR_BITS, _NEAR_BITS) * _BOTH_HALVES
        exits &= data[EXITS].take(rows).astype(np.intp)
        exits *= is_out
        wraps, modes = (exits > 0) & (exits < _DESTROYS), exits[0] | exits[1]
        is_leaver, is_doomed = modes > 0, modes >= _DESTROYS
        if self._has_rules:
            types = columns.types.take(rows)
            is_heard = (is_out[0] | is_out[1]) & self._has_edge_rule.take(types)
            is_heard |= is_doomed & self._has_destroy_rule.take(types)
            may_act, is_leaver = may_act and not np.count_nonzero(is_heard), is_leaver | is_heard
        if np.count_nonzero(exits[0] * exits[1] * (wraps[0] | wraps[1])):
            may_act = False  # one wraps near a corner
        if self._riders.count and np.count_nonzero(columns.flags[rows[is_leaver]] & self._rides):
            may_act = False  # `delay` may move it
        leavers: list[int] = rows.compress(is_leaver).tolist()
        if not may_act:
            return leavers
        if self._contacts.interests.has_concerns and (late := delay(dict.fromkeys(leavers, 1.0))):
            is_due = ~np.isin(rows, [entity.row for entity in late])
            wraps, is_doomed = wraps & is_due, is_doomed & is_due
        if len(wrapped := (wraps[0] | wraps[1]).nonzero()[0]):
            place -= np.copysign(high - low + 2 * half, velocity) * wraps
            moved, (x, y) = rows.take(wrapped), place.take(wrapped, axis=1)
            turners = self._ways.turners()
            data[X][moved] = data[START_X][moved] = x
            data[Y][moved] = data[START_Y][moved] = y
            self._ways.mind_jumps(turners)
            if self._ways.sweeps.is_on:
                self._come_in(moved, wraps.take(wrapped, axis=1))
        if len(doomed := rows.compress(is_doomed)):
            world.destroy_rows(doomed[columns.ids.take(doomed).argsort()].tolist())
        return []

    def _come_in(self, rows: Rows, wraps: Mask) -> None:
        world, bits = self.world, self.world.game.registry.bits
        matters = self._contacts.interests.traced.take(world.columns.types.take(rows))
        if world.having("solid").count or world.having("surface").count:
            blocked = reduce(or_, map(bits.__getitem__, BLOCKED))
            matters |= world.columns.flags.take(rows) & blocked != 0
        for axis, index in zip(*(wraps & matters).nonzero(), strict=True):
            come_in(world, world.by_row[rows.item(index)], int(axis))
