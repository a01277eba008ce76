"""Moves many walkers at once among still, upright boxes, exactly as `Stride` moves each."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    FORM,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    RATE,
    START,
    START_X,
    START_Y,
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
from ecsarcade.gameplay.walker.outcome import Outcome
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.columns import WALLED
from ecsarcade.physics.pieces import FLUSH, SEAM
from ecsarcade.physics.terrain import Terrain

_NONE: Rows = np.zeros(0, np.intp)
#: Pixels that a walker may go before its neighbours are sought again: more where they are few.
_LEAST_MARGIN, _FIRST_MARGIN, _WIDEST_MARGIN = 16.0, 32.0, 256.0
#: How much each of `CrowdStride._bounds` may also grow: enough for the start of a fall.
_GAINS = np.array([[0.0], [0], [0], [0], [4], [8], [4], [8], [0]])
_FEW_PAIRS = 600
#: Up to so many pairs of a walker and a wall are quicker in plain Python.
FEW_AT_WALLS = 12
_GEOMETRY, _OWN = slice(0, FORM + 1), slice(own.GROUNDED, own.GROUND_ROW + 1)
_GROUND = own.GROUND_ID, own.GROUND_ROW, own.GROUND_IS_ONE_WAY
_PAIRS_A_STEP = 8  # of the tick's work limit
# NumPy takes an array sooner than a float.
_ZERO, _FLUSH, _SUNK, _SEAM = map(np.array, (0.0, FLUSH, -FLUSH, SEAM))
_GRAZE = np.array(FLUSH / 4)


class CrowdStride:
    """The ticks of one crowd. `Neighbours` explains the arrays of four rows."""

    def __init__(self, world: World, rows: Rows) -> None:
        self.world, self.rows = world, rows
        self._settings: object = None
        self._have_started = False
        self._geometry = geometry = np.empty((_GEOMETRY.stop, len(rows)))
        self._own = np.empty((_OWN.stop - _OWN.start, len(rows)))
        # Views are made once, since slicing costs as much as a small sum does.
        self.end, self.start, self.half = geometry[POSITION], geometry[START], geometry[HALF_SIZE]
        self.start_x, self.start_y, self.vy = geometry[START_X], geometry[START_Y], geometry[VY]
        self.end_x = geometry[X]
        self.grounded, _, self.step, self.turn, _, self.steepest, _, self.ground_row = self._own
        self.way, self.at = np.empty((2, 2, len(rows)))
        (self.way_x, self.way_y), (self.x, self.y) = self.way, self.at
        #: All that decides which boxes matter. The probe is its fronts between walk and fall, and
        #: how far off a wall matters and a floor. Then come its `length`, and its `step`.
        self._bounds = np.empty((9, len(rows)))
        self._probe, self.length = self._bounds[:6], self._bounds[6:8]
        self.length_x, self.length_y = self.length
        self.fronts, self._ahead, self._behind = self._probe[:4], self._probe[:2], self._probe[2:4]
        self._to_wall, self._to_floor = self._probe[4:]
        self._near: Neighbours | None = None
        self._limits = self._bounds  # within which `_near` serves
        self._margins = np.full(4, _FIRST_MARGIN)
        self._edged, self._surfaced = world.having("edges"), world.having("surface")
        first, last = rows.item(0), rows.item(-1)
        #: Its rows again, as a block if they are one, which NumPy copies sooner.
        self._all = slice(first, last + 1) if last - first < len(rows) else rows

    def __getitem__(self, index: int) -> Floats:
        values: Floats = self.world.columns.arrays[index][self._all]
        return values

    def take(self, terrain: Terrain, cramped: list[int]) -> tuple[list[Outcome], Rows]:
        """Returns the outcomes that may have consequences, and the rows that it left unmoved."""
        self._read()
        self._place_fronts()
        self.near = near = self._find_neighbours(terrain)
        self.faces = near.faces
        if near.has_sides and len(open_sides := near.open_sides()):
            self.faces = near.faces.copy()
            self.faces[:, open_sides] = np.inf
        self._set_aside(terrain)
        if cramped:
            self.is_odd |= np.isin(self.rows, cramped)
        self.walls = self.floors = self.ceilings = self.at_ledge = _NONE
        gaps, is_past, probe = self._measure()
        is_close = np.maximum(gaps[0], gaps[2]) <= probe[4]
        is_close &= is_past[1]
        is_close &= is_past[3]
        if 1 in is_close.tobytes():
            pairs = (is_close & near.is_solid).nonzero()[0]
            (self._meet_walls if len(pairs) > FEW_AT_WALLS else self._meet_few_walls)(pairs)
            if len(self.walls):
                self._place_fronts()
                gaps, is_past, probe = self._measure()
        is_level = is_past[0] & is_past[2]
        if near.has_one_way:
            self._notice_low_ledges(gaps[1], is_level)
        if self._minds_ledges or near.is_heard:
            self._notice_ends()
        is_landed = self._fall(gaps, is_level, probe[5])
        is_moved = self.is_active > self.is_odd
        outcomes = self._outcomes(is_moved, is_landed)
        self._stand_firm = 0 not in is_moved.tobytes()
        if self._stand_firm:
            self._write(slice(None), self._all, is_landed)
            return outcomes, _NONE
        self.floors = self.floors[is_moved[near.walker[self.floors]]]
        self.walls = self.walls[is_moved[near.walker[self.walls]]]
        self._write(is_moved, self.rows[is_moved], is_landed)
        return outcomes, self.rows[self.is_active & self.is_odd]

    def _read(self) -> None:
        data, rows, rate = self.world.columns.data, self.rows, self[RATE]
        for columns, copy in ((_GEOMETRY, self._geometry), (_OWN, self._own)):
            if self._all is rows:
                data[columns].take(rows, 1, copy, "clip")
            else:
                copy[...] = data[columns, self._all]
        settings = self._geometry[HALF_WIDTH:].tobytes(), self._own[1:-1].tobytes(), rate.tobytes()
        if settings != self._settings:
            self._settings, self.is_active = settings, rate * self._geometry[FORM] != 0
            self._is_unusual = (self[own.CLIMBING] + self[own.DROPS] != 0) | (self.half[0] < 1)
            self._minds_ledges, self._bounds[-1] = own.AT_LEDGES in self.turn, self.step
            self.animated: Rows = rows[self.is_active & (self[own.ANIMATE] != 0)]
        np.subtract(self.end, self.start, self.way)
        np.abs(self.way, self.length)
        # Where each ends if its way is free. To add a way of 0.0 would lose the sign of -0.0.
        np.subtract(self.start_x, self.start_x - self.end_x, self.x)
        self.y[...] = self.start_y
        #: 1 or 0. Numbers, since NumPy is slow to multiply by flags.
        self.was_grounded: Floats = self.grounded
        if (vy := self.vy).item(vy.argmin()) < 0:
            self.was_grounded = self.grounded * (vy >= _ZERO)
        # A wall matters if it is at it, has gone through it, or began inside it.
        np.maximum(self.length_x - _GRAZE, _FLUSH, out=self._to_wall)
        cling = np.maximum(self.step, self.length_x * self.steepest)
        cling *= self.was_grounded
        np.maximum(np.maximum(self.way_y, cling), _FLUSH, out=self._to_floor)

    def _place_fronts(self) -> None:
        np.add(self.half, self.at, self._ahead)
        np.subtract(self.half, self.at, self._behind)

    def _find_neighbours(self, terrain: Terrain) -> Neighbours:
        world, near, bounds = self.world, self._near, self._bounds
        if near and (near.still is not terrain.still or near.has_sides != bool(self._edged.count)):
            near, self._margins[:] = None, _FIRST_MARGIN
        if near is None or 1 in (bounds > self._limits).tobytes():
            has_jumped = self._only_jumpers() if near else None
            if near and has_jumped is None:
                self._adjust_margins(near.count, bounds[:4] > self._limits[:4])
            limits = bounds * 1.5 + _GAINS
            ahead = np.minimum(self.length * 4, 32)
            limits[:4] = self.fronts + np.concatenate([ahead, ahead]) + self._margins[:, None]
            if has_jumped is not None:
                limits = np.where(has_jumped, limits, self._limits)
            self._limits, earlier = limits, None if has_jumped is None else near
            # From its fronts it looks back along its walk, and up and down as far as it can go.
            to_floor, walk, rise, step = limits[5:] + 1
            seen = limits[:4] + np.array(
                [walk + 1, np.maximum(to_floor, step), walk + 1, rise + step]
            )
            near = self._near = Neighbours(world, terrain.still, self.rows, seen, earlier)
            #: The floors last written; and that all who stand do so on one of those.
            self._floors_written, self._stand_firm = b"", False
        world.spend(len(self.rows) // 4 + near.count // _PAIRS_A_STEP)
        return near

    def _only_jumpers(self) -> Mask | None:
        """Those past their limits, if they are a few that were put far away, as by a wrap."""
        past: Mask = np.logical_or.reduce(self._bounds > self._limits)
        some = past.nonzero()[0]
        beyond = (self.fronts.take(some, 1) - self._limits[:4].take(some, 1)).max(axis=0)
        return past if 8 * len(some) < len(past) and beyond.min() > _LEAST_MARGIN else None

    def _adjust_margins(self, pairs: int, is_past: Mask) -> None:
        """The directions in which a walker is past its limit gain, at the cost of the others."""
        load = pairs / (_FEW_PAIRS + len(self.rows))
        growth = np.where(is_past.any(axis=1), 1.5 if load < 1 else 0.8, 0.7 if load > 0.6 else 1.0)
        self._margins = np.clip(self._margins * growth, _LEAST_MARGIN, _WIDEST_MARGIN)

    def _set_aside(self, terrain: Terrain) -> None:
        """Those that are terrain, are carried, wish to climb, or are near any but a still box."""
        #: Those that meet something which only `Stride` can handle.
        self.is_odd: Mask = self._is_unusual.copy()
        if not self._stand_firm:
            self.is_odd |= self.grounded > self.near.is_firm[self.ground_row.astype(np.intp)]
        if self.near.has_one_way or self._surfaced.count:
            self.is_odd |= self[own.WISH_Y] != 0
        still = terrain.still
        if not (terrain.has_movers or still.has_others):
            return
        # At least as far as `Stride` looks. A solid walker is near its own box.
        spans = (self[own.CLIMB_SPEED] + self[own.SPEED]) * self[RATE] * DT
        reach = (self.length_x + self.length_y) * (self.steepest + 2) + self.step + 2
        around = box_around(self.fronts + (reach + spans + self.half[0]))
        others = np.concatenate([still.boxes[:, ~still.is_plain], terrain.moving_boxes()], axis=1)
        self.is_odd[overlapping(around, others)[0]] = True

    def _measure(self) -> tuple[Floats, Mask, Floats]:
        """For each pair: the gaps, which faces the walker is past, and the walker's probe."""
        probe = self._probe.take(self.near.walker, 1)
        fronts = probe[:4]
        gaps = self.faces - fronts
        fronts -= _SEAM
        return gaps, self.faces < fronts, probe

    def _meet_walls(self, pairs: Rows) -> None:
        """Cut short the walks that end at a box."""
        who = self.near.walker[pairs]
        left, top, right, bottom = self.faces.take(pairs, 1)
        x, across, ways = self.start_x[who], self.half[0][who], self.way_x[who]
        left, right, is_forward = left - (across + x), right - (across - x), ways > _ZERO
        top, bottom = top - self.fronts[1][who], bottom - self.fronts[3][who]
        deepest = np.maximum(np.maximum(left, right), np.maximum(top, bottom))
        self.is_odd[who[deepest < -FLUSH / 2]] = True  # it is pushed out
        gap, length = np.where(is_forward, left, right), self.length_x[who]
        hits = ((gap >= _SUNK) & (gap <= length) & (length > _ZERO)).nonzero()[0]
        if not len(hits):
            return
        # It may step over what stops it, unless that is still in its way when it has risen.
        rise = np.maximum(self.step[who], (length + _FLUSH) * self.steepest[who]) + 3 * FLUSH
        is_tall = ((top + rise < _ZERO) & (bottom < -2 * FLUSH))[hits]
        who, gap, free = who[hits], gap[hits], self.length_x.copy()
        np.minimum.at(free, who, gap)
        free = free[who]
        self.walls = pairs[hits[gap <= free + _FLUSH]]
        self.x[who] = x[hits] + np.where(is_forward[hits], free, -free)
        may_step = np.zeros(len(self.rows), bool)
        may_step[who] = self.vy[who] >= _ZERO
        may_step[who[is_tall & (gap <= free)]] = False
        self.is_odd |= may_step

    def _meet_few_walls(self, pairs: Rows) -> None:
        """`_meet_walls`, in plain Python."""
        hits: dict[int, list[tuple[float, int, bool]]] = {}
        for pair in pairs.tolist():
            who = self.near.walker.item(pair)
            left, top, right, bottom = self.faces[:, pair].tolist()
            x, across, way = self.start_x.item(who), self.half.item(0, who), self.way_x.item(who)
            left, right = left - (across + x), right - (across - x)
            top, bottom = top - self.fronts.item(1, who), bottom - self.fronts.item(3, who)
            if max(left, right, top, bottom) < -FLUSH / 2:
                self.is_odd[who] = True
            gap, length = left if way > 0 else right, abs(way)
            if length and -FLUSH <= gap <= length:
                rise = max(self.step.item(who), (length + FLUSH) * self.steepest.item(who))
                is_tall = top + (rise + 3 * FLUSH) < 0 and bottom < -2 * FLUSH
                hits.setdefault(who, []).append((gap, pair, is_tall))
        walls = []
        for who, met in hits.items():
            free = min(met)[0]
            walls += [pair for gap, pair, _ in met if gap <= free + FLUSH]
            self.x[who] = self.start_x.item(who) + (free if self.way_x.item(who) > 0 else -free)
            if self.vy.item(who) >= 0 and not any(tall and gap <= free for gap, _, tall in met):
                self.is_odd[who] = True
        self.walls = np.array(walls, np.intp)

    def _notice_low_ledges(self, below: Floats, is_level: Mask) -> None:
        """Those that may step up onto a one-way platform."""
        pairs = ((below < -FLUSH) & is_level & ~self.near.is_solid).nonzero()[0]
        who = self.near.walker[pairs]
        is_low = -below[pairs] <= self.step[who] + FLUSH
        self.is_odd[who[np.logical_and(self.was_grounded[who], is_low)]] = True

    def _notice_ends(self) -> None:
        """Those that mind ledges and have no ground before their toes."""
        minds = self.turn == own.AT_LEDGES
        if self.near.is_heard:
            minds |= self.near.hears[1]
        if not np.count_nonzero(minds):
            return
        who, (left, top, right, bottom), feet = self.near.walker, self.faces, self.fronts[1]
        toe = (self.x + np.copysign(self.half[0] + 0.5, self.way_x)).take(who)
        is_ground = (left < toe + 0.5 - SEAM) & (-right > toe - 0.5 + SEAM)
        is_ground &= (-bottom >= feet.take(who)) & (top <= (feet + (self.step + FLUSH)).take(who))
        minds &= np.logical_and(self.was_grounded, self.way_x)
        minds[who[is_ground]] = minds[who[self.walls]] = False
        self.at_ledge = minds.nonzero()[0]

    def _fall(self, gaps: Floats, is_level: Mask, farthest: Floats) -> Mask:
        """Works out each one's new y. Returns whether it stands."""
        near, way, gap = self.near, self.way_y, gaps[1]
        if any_rise := way.item(way.argmin()) < 0:
            is_rising = way < _ZERO
            looks_up = is_rising.take(near.walker)
            farthest = np.where(looks_up, self.length_y.take(near.walker), farthest)
            gap, is_level = np.where(looks_up, gaps[3], gap), is_level & (near.is_solid | ~looks_up)
        pairs = (is_level & (gap >= _SUNK) & (gap <= farthest)).nonzero()[0]
        who, gap = near.walker[pairs], gap[pairs]
        is_landed = np.zeros(len(way), bool)
        is_landed[who] = True
        self._has_rivals = is_landed.tobytes().count(1) < len(who)  # a walker meets several boxes
        way[who], self.floors = gap, pairs
        if self._has_rivals:
            np.minimum.at(way, who, gap)
            self.floors = pairs[gap <= way[who] + _FLUSH]
        if any_rise:
            is_overhead = looks_up[self.floors]
            self.ceilings, self.floors = self.floors[is_overhead], self.floors[~is_overhead]
            np.negative(way, way, where=is_landed & is_rising)
            is_landed &= ~is_rising
        self.y += way
        return is_landed

    def _outcomes(self, is_moved: Mask, is_landed: Mask) -> list[Outcome]:
        near = self.near
        if not (near.has_watched or near.is_heard or len(self.walls) or len(self.at_ledge)):
            return []
        matters = np.zeros(len(self.rows), bool)
        if near.has_watched or near.is_heard:
            hears_land, _, hears_trouble, hears_edge = near.hears
            met = np.concatenate([self.floors, self.walls, self.ceilings])
            who = near.walker[met]
            matters[who[near.is_watched[met] | (near.is_side[met] & hears_edge[who])]] = True
            matters |= (self[own.TROUBLED] != 0) | (hears_land & is_landed & (self.grounded == 0))
            who = who[len(self.floors) :]
            matters[who[hears_trouble[who]]] = True
        if len(self.walls):
            who = near.walker[self.walls]
            matters[who[self.turn[who] + self[WALLED][who] != 0]] = True
        matters[self.at_ledge] = True
        matters &= is_moved
        outcomes, cells = {}, self.world.columns.cells
        for index in matters.nonzero()[0].tolist():
            row = self.rows.item(index)
            outcomes[index] = Outcome(self.world.by_row[row], self.way_x.item(index), [], [])
            if is_landed[index] and cells[own.STARTED][row] and not cells[own.GROUNDED][row]:
                outcomes[index].impact = cells[VY][row]
        if not outcomes:
            return []
        self.world.spend(4 * len(outcomes))
        for index in outcomes.keys() & self.at_ledge.tolist():
            outcomes[index].is_at_ledge = True
        floors = self.floors if near.has_watched or near.is_heard else _NONE
        for pairs in (floors, self.walls, self.ceilings):
            told = pairs[matters[near.walker[pairs]]] if len(pairs) else pairs
            self.world.spend(2 * len(told))
            for pair in told.tolist():
                outcome, piece = outcomes[near.walker.item(pair)], near.piece(pair)
                if pairs is floors:
                    outcome.floor.append((0.0, piece, 0.0))
                elif pairs is self.walls:
                    outcome.bumps.append((piece, (-1.0 if outcome.way_x > 0 else 1.0, 0.0)))
                else:
                    outcome.bumps.append((piece, (0.0, 1.0)))
        return list(outcomes.values())

    def _write(self, moved: Mask | slice, rows: Rows | slice, is_landed: Mask) -> None:
        data, near, floors = self.world.columns.arrays, self.near, self.floors
        x, vy = self.x, self.vy
        np.putmask(vy, is_landed, _ZERO)
        if len(self.ceilings):
            who = near.walker[self.ceilings]
            vy[who[vy[who] <= 0]] = 0.0
        data[X][rows], data[Y][rows], data[VY][rows] = x[moved], self.y[moved], vy[moved]
        data[own.GROUNDED][rows] = is_landed[moved]
        if not self._have_started:
            data[own.STARTED][rows], self._have_started = 1.0, self._stand_firm
        if len(self.walls):
            data[VX][self.rows[near.walker[self.walls]]] = 0.0
        # Its ground is the floor that is least to one side of it, and of equals the oldest.
        if self._has_rivals and len(floors):
            who = near.walker[floors]
            at = x[who]
            aside = np.maximum(near.faces[0][floors] - at, at + near.faces[2][floors])
            order = np.lexsort((np.maximum(aside, 0.0), who))
            is_first = np.ones(len(who), bool)
            np.not_equal(who[1:], who[:-1], is_first[1:])
            floors = floors[order[is_first]]
        if floors.tobytes() != self._floors_written:
            self._floors_written, rows = floors.tobytes(), self.rows[near.walker[floors]]
            for nth, index in enumerate(_GROUND):
                data[index][rows] = near.grounds[nth][floors]
