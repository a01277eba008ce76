"""Acts on many that leave the field at once, exactly as `Crossings` would in turn."""

from collections.abc import Callable, Collection, Sequence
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
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.crowds.values import any_of
from ecsarcade.gameplay.edge_turns import SIDES_IN, take_edge_turns
from ecsarcade.gameplay.reentry import BLOCKED, come_in
from ecsarcade.physics.columns import ARRIVED, EXITS, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import FLUSH
from ecsarcade.physics.rigid import WALL_INSET
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.ways import Ways

#: Takes rows, each with the moment at which it reaches an edge. Gives those that must wait.
Delay = Callable[[dict[int, float]], Collection[Entity]]
#: Lets the edges act on some entities in turn. Each comes with its sides.
Act = Callable[[list[tuple[Entity, list[str]]]], None]

_NEAR_AND_FAR_BITS = (1 << np.arange(len(SIDES))).reshape(2, 2, 1)
_NEAR_BITS, _FAR_BITS = _NEAR_AND_FAR_BITS  # each by axis
_OUTWARD = np.array([-1.0, 1.0]).reshape(2, 1, 1)
_DESTROYS = 1 << len(SIDES)  # the lowest such bit of `EXITS`
_BOTH_HALVES = _DESTROYS + 1
_SIDE_COLUMNS = WALLED, ARRIVED, EXITS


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

    def leave(self, rows: Rows, may_act: bool, delay: Delay, act: Act) -> list[int]:
        """Let the edges act on some rows in bulk. If that cannot be done, return the leavers."""
        world, columns = self.world, self.world.columns
        data, (left, top, right, bottom) = columns.data, self._edges
        near = columns.copy_geometry(rows)
        place, velocity, half = near[POSITION], near[VELOCITY], near[HALF_SIZE]
        low, high = np.array([[[left], [top]], [[right], [bottom]]])
        is_ahead = velocity > 0
        is_out = np.where(is_ahead, place - high, low - place) >= half - FLUSH
        is_out &= velocity * data[RATE].take(rows) != 0
        sides = np.where(is_ahead, _FAR_BITS, _NEAR_BITS) * is_out
        exits = sides * _BOTH_HALVES & data[EXITS].take(rows).astype(np.intp)
        wraps, modes = (exits > 0) & (exits < _DESTROYS), exits[0] | exits[1]
        is_leaver, is_doomed = modes > 0, modes >= _DESTROYS
        any_is_heard = False
        if self._has_rules:
            types = columns.types.take(rows)
            is_heard = (is_out[0] | is_out[1]) & self._has_edge_rule.take(types)
            is_heard |= is_doomed & self._has_destroy_rule.take(types)
            any_is_heard, is_leaver = any_of(is_heard), is_leaver | is_heard
        if np.count_nonzero(exits[0] * exits[1] * (wraps[0] | wraps[1])):
            may_act = False  # one wraps near a corner
        if self._riders.count and np.count_nonzero(columns.flags[rows[is_leaver]] & self._rides):
            may_act = False  # `delay` may move it
        leavers: list[int] = rows.compress(is_leaver).tolist()
        if may_act and any_is_heard:
            if not is_crowd(world, len(leavers)):
                return leavers
            self._run_rules(rows, (sides[0] | sides[1]) * is_leaver, delay, act)
            return []
        if not may_act:
            return leavers
        if (is_due := self._those_due(rows, leavers, delay)) is not None:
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

    def _those_due(self, rows: Rows, leavers: list[int], delay: Delay) -> Mask | None:
        """Which of some rows need not wait for a contact's rules. None if none must."""
        if not self._contacts.interests.has_concerns:
            return None
        late = [entity.row for entity in delay(dict.fromkeys(leavers, 1.0))]
        return ~np.isin(rows, late) if late else None

    def _run_rules(self, rows: Rows, sides: Rows, delay: Delay, act: Act) -> None:
        """Each has the bits of the sides that it is beyond."""
        columns = self.world.columns
        walled, arrived, exits = (columns.data[i].take(rows).astype(np.intp) for i in _SIDE_COLUMNS)
        listens = self._has_edge_rule.take(columns.types.take(rows))
        sides &= np.where(listens, ~(walled | arrived), exits)
        if (is_due := self._those_due(rows, rows[sides > 0].tolist(), delay)) is not None:
            sides *= is_due
        if not len(due := sides.nonzero()[0]):
            return
        due = due.take(columns.ids.take(rows.take(due)).argsort())
        rows, sides = rows.take(due), sides.take(due)
        ids = columns.ids.take(rows)

        def one_by_one(entities: Sequence[Entity]) -> None:
            own = sides.take(ids.searchsorted([entity.id for entity in entities])).tolist()
            act([(e, SIDES_IN[bits]) for e, bits in zip(entities, own, strict=True)])

        turners, self._ways.sweeps.is_late = self._ways.turners(), True
        take_edge_turns(self.world, rows, sides, one_by_one)
        self._ways.mind_jumps(turners)

    def forget_departures(self, rows: Rows) -> bool:
        """`Crossings._stays_at`, for some that have arrived. Tells whether any stays."""
        columns, bodies = self.world.columns, self.world.game.registry.bits["body"]
        walled, arrived, exits = (columns.data[i].take(rows).astype(np.intp) for i in _SIDE_COLUMNS)
        own, bits = columns.copy_geometry(rows), _NEAR_AND_FAR_BITS
        distances = (own[POSITION] - np.array(self._edges).reshape(2, 2, 1)) * _OUTWARD
        halves, is_outward = own[HALF_SIZE], own[VELOCITY] * _OUTWARD >= 0
        is_held = (walled & bits != 0) & ((walled >> len(SIDES) & bits == 0) | is_outward)
        stays = np.where(
            columns.flags.take(rows) & bodies != 0,
            distances >= -halves - WALL_INSET,
            is_held & (distances >= -halves - FLUSH),
        )
        stays = np.where((walled | exits) & bits != 0, stays, distances >= halves - FLUSH)
        columns.data[ARRIVED][rows] = arrived = arrived & (stays * bits).sum(axis=(0, 1))
        return any_of(arrived != 0)

    def _come_in(self, rows: Rows, wraps: Mask) -> None:
        world, bits = self.world, self.world.game.registry.bits
        matters = self._contacts.interests.traced.take(world.columns.types.take(rows))
        if world.having("solid").count or world.having("surface").count:
            blocked = reduce(or_, map(bits.__getitem__, BLOCKED))
            matters |= world.columns.flags.take(rows) & blocked != 0
        for axis, index in zip(*(wraps & matters).nonzero(), strict=True):
            come_in(world, world.by_row[rows.item(index)], int(axis))
