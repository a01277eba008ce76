"""Moves many walkers at once among still, upright boxes, exactly as `Stride` moves each."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    FORM,
    HALF_SIZE,
    POSITION,
    RATE,
    START,
    VX,
    VY,
    Floats,
    Mask,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker import columns as own
from ecsarcade.gameplay.walker.neighbours import Neighbours, box_around
from ecsarcade.gameplay.walker.outcome import Outcome, sides_of
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.pieces import FLUSH, SEAM
from ecsarcade.physics.terrain import Terrain

_NONE: Rows = np.zeros(0, np.intp)
_LEAST_MARGIN = 32.0  # pixels that a walker may go before its neighbours are sought again
_GROUND = own.GROUND_ID, own.GROUND_ROW, own.GROUND_IS_ONE_WAY
_PAIRS_A_STEP = 8  # of the tick's work limit


class CrowdStride:
    """One tick of a crowd. `Neighbours` explains the arrays of four rows."""

    def __init__(self, world: World, rows: Rows) -> None:
        self.world, self.data, self.rows = world, world.columns.data, rows
        self.geometry = geometry = self.data[: FORM + 1].take(rows, axis=1)
        self._own = self.data[own.GROUNDED : own.GROUND_ROW + 1].take(rows, axis=1)
        self.start, self.half = geometry[START], geometry[HALF_SIZE]
        self.way = geometry[POSITION] - self.start
        self.length = np.abs(self.way)
        self.fronts = np.empty((4, len(rows)))
        np.add(self.half, self.start, self.fronts[:2])
        np.subtract(self.half, self.start, self.fronts[2:])
        self.step, self.steepest = self[own.STEP], self[own.STEEPEST]
        self.reach = (self.length[0] + self.length[1]) * (self.steepest + 1) + self.step + 2
        self.grounded = self[own.GROUNDED] != 0
        self.was_grounded = self.grounded & (geometry[VY] >= 0)
        self.is_active = self[RATE] * geometry[FORM] != 0
        #: Those that meet something which only `Stride` can handle.
        self.is_odd = (self[own.CLIMBING] + self[own.DROPS] != 0) | (self.half[0] < 1)
        self.walls = self.floors = self.ceilings = self.at_ledge = _NONE

    def __getitem__(self, index: int) -> Floats:
        is_fetched = own.GROUNDED <= index <= own.GROUND_ROW
        values: Floats = (
            self._own[index - own.GROUNDED] if is_fetched else self.data[index][self.rows]
        )
        return values

    def find_neighbours(self, terrain: Terrain, earlier: Neighbours | None) -> Neighbours:
        reached = self.fronts + self.reach
        if (
            earlier is None
            or earlier.still is not terrain.still
            or earlier.rows is not self.rows
            or earlier.sides is not sides_of(self.world.field)
            or earlier.has_sides != bool(self.world.having("edges").count)
            or np.count_nonzero(reached > earlier.limits)
        ):
            margin = np.minimum(self.length * 4, 32) + _LEAST_MARGIN
            limits = reached + np.concatenate([margin, margin])
            earlier = Neighbours(self.world, terrain.still, self.rows, limits)
        self.world.spend(len(self.rows) // 4 + earlier.count // _PAIRS_A_STEP)
        return earlier

    def take(self, terrain: Terrain, near: Neighbours) -> tuple[list[Outcome], Rows]:
        """Returns the outcomes that may have consequences, and the rows that it left unmoved."""
        self.near, self.faces = near, near.faces
        if near.has_sides and len(open_sides := near.open_sides()):
            self.faces = near.faces.copy()
            self.faces[:, open_sides] = np.inf
        self._set_aside(terrain)
        fronts = self.fronts.take(near.walker, axis=1)
        gaps = self.faces - fronts
        fronts -= SEAM
        free = self._walk(gaps, self.faces < fronts)
        x = self.start[0] + np.where(self.way[0] > 0, free, -free)
        np.add(self.half[0], x, self.fronts[0])
        np.subtract(self.half[0], x, self.fronts[2])
        fronts = self.fronts[::2].take(near.walker, axis=1)
        fronts -= SEAM
        is_level = self.faces[::2] < fronts
        is_level = is_level[0] & is_level[1]
        if near.has_one_way:
            self._notice_low_ledges(gaps[1], is_level)
        self._notice_ends(x)
        is_landed = self._fall(gaps, is_level)
        is_moved = self.is_active & ~self.is_odd
        outcomes = self._outcomes(is_moved, is_landed)
        self._write(x, is_moved, is_landed)
        return outcomes, self.rows[self.is_active & self.is_odd]

    def _set_aside(self, terrain: Terrain) -> None:
        """Those that are terrain, are carried, wish to climb, or are near any but a still box."""
        self.is_odd |= self.grounded > self.near.is_firm[self[own.GROUND_ROW].astype(np.intp)]
        if self.near.has_one_way or self.world.having("surface").count:
            self.is_odd |= self[own.WISH_Y] != 0
        still = terrain.still
        if not (terrain.has_movers or still.has_others):
            return
        # At least as far as `Stride` looks. A solid walker is near its own box.
        spans = (self[own.CLIMB_SPEED] + self[own.SPEED]) * self[RATE] * DT
        around = box_around(self.fronts + (self.reach + spans + self.half[0]))
        others = np.concatenate([still.boxes[:, ~still.is_plain], terrain.moving_boxes()], axis=1)
        self.is_odd[overlapping(around, others)[0]] = True

    def _walk(self, gaps: Floats, is_past: Mask) -> Floats:
        """Returns how much of each one's way is free."""
        near, way = self.near, self.way[0]
        length: Floats = self.length[0]
        widest = np.maximum(gaps[0], gaps[2])
        is_close = is_past[1] & is_past[3] & near.is_solid & (widest <= length.take(near.walker))
        pairs = is_close.nonzero()[0]
        if not len(pairs):
            return length
        who, gaps = near.walker[pairs], gaps.take(pairs, axis=1)
        self.is_odd[who[gaps.max(axis=0) < -FLUSH / 2]] = True  # it is pushed out
        ways = way[who]
        gap = np.where(ways > 0, gaps[0], gaps[2])
        hits = ((gap >= -FLUSH) & (gap <= np.abs(ways)) & (ways != 0)).nonzero()[0]
        who, gap, gaps, free = who[hits], gap[hits], gaps.take(hits, axis=1), length.copy()
        np.minimum.at(free, who, gap)
        self.walls = pairs[hits[gap <= free[who] + FLUSH]]
        # It may step over what stops it, unless that is still in its way when it has risen.
        rise = np.maximum(self.step[who], (length[who] + FLUSH) * self.steepest[who]) + 3 * FLUSH
        is_tall = (gap == free[who]) & (gaps[1] < -rise) & (gaps[3] < -2 * FLUSH)
        may_step = np.zeros(len(free), bool)
        may_step[who] = self.geometry[VY][who] >= 0
        may_step[who[is_tall]] = False
        self.is_odd |= may_step
        return free

    def _notice_low_ledges(self, below: Floats, is_level: Mask) -> None:
        """Those that may step up onto a one-way platform."""
        pairs = ((below < -FLUSH) & is_level & ~self.near.is_solid).nonzero()[0]
        who = self.near.walker[pairs]
        self.is_odd[who[self.was_grounded[who] & (-below[pairs] <= self.step[who] + FLUSH)]] = True

    def _notice_ends(self, x: Floats) -> None:
        """Those that mind ledges and have no ground before their toes."""
        minds = self[own.TURN] == own.AT_LEDGES
        if self.near.is_heard:
            minds |= self.near.hears[1]
        if not np.count_nonzero(minds):
            return
        who, (left, top, right, bottom), feet = self.near.walker, self.faces, self.fronts[1]
        toe = (x + np.copysign(self.half[0] + 0.5, self.way[0])).take(who)
        is_ground = (left < toe + 0.5 - SEAM) & (-right > toe - 0.5 + SEAM)
        is_ground &= (-bottom >= feet.take(who)) & (top <= (feet + (self.step + FLUSH)).take(who))
        minds &= self.was_grounded & (self.way[0] != 0)
        minds[who[is_ground]] = minds[who[self.walls]] = False
        self.at_ledge = minds.nonzero()[0]

    def _fall(self, gaps: Floats, is_level: Mask) -> Mask:
        """Works out each one's new y. Returns whether it stands."""
        near, way = self.near, self.way[1]
        cling = np.maximum(self.step, self.length[0] * self.steepest) * self.was_grounded
        free, gap, is_rising = np.maximum(np.maximum(way, cling), FLUSH), gaps[1], way < 0
        if any_rise := np.count_nonzero(is_rising):
            np.putmask(free, is_rising, self.length[1])
            looks_up = is_rising.take(near.walker)
            gap, is_level = np.where(looks_up, gaps[3], gap), is_level & (near.is_solid | ~looks_up)
        pairs = (is_level & (gap >= -FLUSH) & (gap <= free.take(near.walker))).nonzero()[0]
        who, gap = near.walker[pairs], gap[pairs]
        np.minimum.at(free, who, gap)
        self.floors = pairs[gap <= free[who] + FLUSH]
        is_landed = np.zeros(len(free), bool)
        is_landed[who] = True
        if any_rise:
            is_overhead = looks_up[self.floors]
            self.ceilings, self.floors = self.floors[is_overhead], self.floors[~is_overhead]
            is_landed &= ~is_rising
            way = np.where(is_rising, -free, way)
        self.y = self.start[1] + np.where(is_landed, free, way)
        return is_landed

    def _outcomes(self, is_moved: Mask, is_landed: Mask) -> list[Outcome]:
        near, (hears_land, _, hears_trouble, hears_edge) = self.near, self.near.hears
        matters = np.zeros(len(self.rows), bool)
        if near.has_watched or near.is_heard:
            met = np.concatenate([self.floors, self.walls, self.ceilings])
            who = near.walker[met]
            matters[who[near.is_watched[met] | (near.is_side[met] & hears_edge[who])]] = True
            matters |= (self[own.TROUBLED] != 0) | (hears_land & is_landed & ~self.grounded)
            who = who[len(self.floors) :]
            matters[who[hears_trouble[who]]] = True
        if len(self.walls):
            who = near.walker[self.walls]
            rows = self.rows[who]
            matters[who[self.data[own.TURN][rows] + self.data[WALLED][rows] != 0]] = True
        matters[self.at_ledge] = True
        matters &= is_moved
        outcomes, cells = {}, self.world.columns.cells
        for index in matters.nonzero()[0].tolist():
            row = self.rows.item(index)
            outcomes[index] = Outcome(self.world.by_row[row], self.way.item(0, index), [], [])
            if is_landed[index] and cells[own.STARTED][row] and not cells[own.GROUNDED][row]:
                outcomes[index].impact = cells[VY][row]
        if not outcomes:
            return []
        self.world.spend(4 * len(outcomes))
        for index in outcomes.keys() & self.at_ledge.tolist():
            outcomes[index].is_at_ledge = True
        for pairs in (self.floors, self.walls, self.ceilings):
            told = pairs[matters[near.walker[pairs]]] if len(pairs) else pairs
            self.world.spend(2 * len(told))
            for pair in told.tolist():
                outcome, piece = outcomes[near.walker.item(pair)], near.piece(pair)
                if pairs is self.floors:
                    outcome.floor.append((0.0, piece, 0.0))
                elif pairs is self.walls:
                    outcome.bumps.append((piece, (-1.0 if outcome.way_x > 0 else 1.0, 0.0)))
                else:
                    outcome.bumps.append((piece, (0.0, 1.0)))
        return list(outcomes.values())

    def _write(self, x: Floats, is_moved: Mask, is_landed: Mask) -> None:
        data, near, floors, vy = self.data, self.near, self.floors, self.geometry[VY]
        np.putmask(vy, is_landed, 0.0)
        if len(self.ceilings):
            who = near.walker[self.ceilings]
            vy[who[vy[who] <= 0]] = 0.0
        moved: Mask | slice = slice(None)
        walls = self.walls
        if np.count_nonzero(is_moved) < len(is_moved):
            moved = is_moved
            floors, walls = (pairs[is_moved[near.walker[pairs]]] for pairs in (floors, walls))
        rows = self.rows[moved]
        data[X][rows], data[Y][rows], data[VY][rows] = x[moved], self.y[moved], vy[moved]
        data[own.GROUNDED][rows], data[own.STARTED][rows] = is_landed[moved].astype(float), 1.0
        data[VX][self.rows[near.walker[walls]]] = 0.0
        # Its ground is the floor that is least to one side of it, and of equals the oldest.
        who = near.walker[floors]
        if np.count_nonzero(who[1:] == who[:-1]):
            at = x[who]
            aside = np.maximum(near.faces[0][floors] - at, at + near.faces[2][floors])
            order = np.lexsort((np.maximum(aside, 0.0), who))
            is_first = np.ones(len(who), bool)
            np.not_equal(who[1:], who[:-1], is_first[1:])
            floors, who = floors[order[is_first]], who[is_first]
        rows = self.rows[who]
        for index, values in zip(_GROUND, near.grounds.take(floors, axis=1), strict=True):
            data[index][rows] = values
