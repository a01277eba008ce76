"""A round of steps for many movers at once, with the result that `moves.Round` gives."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import RESTING_HEADING, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.crowds.values import any_of, joined
from ecsarcade.gameplay.grid import events
from ecsarcade.gameplay.grid.cells import WAY_DEGREES, WAY_VECTORS, Grid, ways_of
from ecsarcade.gameplay.grid.columns import GLIDES, PROGRESS, PUSHES, manners_of, paces_of
from ecsarcade.gameplay.grid.cover import Cover, rows_among, types_among
from ecsarcade.gameplay.grid.lines import TOWS, Lines, advance_alone, glide_alone, lead
from ecsarcade.gameplay.grid.moves import Round
from ecsarcade.gameplay.grid.targets import Targets, by_barriers, targets_of
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics.shape_index import ShapeIndex

#: In place of a row, or of a move's index. Arrays by row or by move end with a place for it.
_NONE = -1


def take(world: World, rows: Rows, ways: Rows) -> bool:
    """Movers in order of id try to step their ways. False if it has done nothing, and cannot."""
    targets = targets_of(world, rows, ways)
    return targets is not None and _CrowdRound(world, rows, ways, targets).take()


class _Clashes(NamedTuple):
    """Each is a move that an entity may bar. Those of one move are in the order that decides."""

    moves: Rows
    #: The move that decides where that entity will be.
    others: Rows
    #: The row of what bars it if the other move goes ahead, and if it does not.
    if_going: Rows
    if_staying: Rows


class _CrowdRound:
    def __init__(self, world: World, rows: Rows, ways: Rows, targets: Targets) -> None:
        self._world, self._grid, self._columns = world, world.resource(Grid), world.columns
        self._rows, self._ways, self._targets = rows, ways, targets
        self._manners = manners_of(world.columns, rows)
        #: The moves of those with followers or with something pushed, and their lines.
        self._towing = {
            at: lead(world, world.by_row[rows.item(at)])
            for at in world.columns.arrays[TOWS].take(rows).nonzero()[0].tolist()
        }
        self._goes = targets.is_open
        self._obstacles = np.full(len(rows), _NONE)

    def take(self) -> bool:
        world, targets = self._world, self._targets
        meeters = _meeters(world)
        before = self._grid.covers.of("meet", meeters) if len(meeters) else None
        if self._may_push() or (len(meeters) and before is None) or not self._judge():
            return False
        world.spend(10 * len(self._rows))
        if targets.is_solid is not None:
            self._note_bumps(targets.is_solid)
        facing = ways_of(self._columns.arrays[RESTING_HEADING].take(self._rows))
        self._carry_out(facing)
        world.resource(ShapeIndex).lull = object()
        self._tell(facing, [] if before is None else self._meetings(meeters, before))
        return True

    def _may_push(self) -> bool:
        pushers = ((self._manners & PUSHES != 0) & self._goes).nonzero()[0]
        by_kinds: dict[tuple[str, ...], list[int]] = defaultdict(list)
        for at, row in zip(pushers.tolist(), self._rows.take(pushers).tolist(), strict=True):
            by_kinds[self._columns.parts[row]["grid_mover"]["pushes"]].append(at)
        for kinds, moves in by_kinds.items():
            cover = self._grid.covers.of_kinds(kinds)
            if cover is None or any_of(cover.has_any_on(self._targets.keys.take(moves))):
                return True
        return False

    def _moves_by_row(self) -> Rows:
        moves = np.full(self._columns.count + 1, _NONE)
        moves[self._rows] = np.arange(len(self._rows))
        return moves

    def _cross(self, moves: Rows, others: Rows) -> Mask:
        """Whether each two moves are to each other's cell."""
        origins, cells = self._targets.origins, self._targets.cells
        same = (origins[:, moves] == cells[:, others]) & (cells[:, moves] == origins[:, others])
        crosses: Mask = same[0] & same[1]
        return crosses

    def _judge(self) -> bool:
        """One that is blocked stays in its cell and may block another, so this goes in rounds."""
        found, goes = [], np.append(self._goes, False)
        for kinds, moves in by_barriers(self._world, self._rows, self._goes):
            if (clashes := self._clashes(kinds, moves)) is None:
                return False
            found += clashes
        if not found:
            return True
        moves, others, if_going, if_staying = (joined([*each]) for each in zip(*found, strict=True))
        while len(moves):
            self._world.spend(len(moves) // 2)
            obstacles = np.where(goes[others], if_going, if_staying)
            if not len(hits := (obstacles != _NONE).nonzero()[0]):
                break
            stopped, first = np.unique(moves.take(hits), return_index=True)
            self._obstacles[stopped], goes[stopped] = obstacles.take(hits.take(first)), False
            left = goes.take(moves)
            moves, others, if_going, if_staying = (
                each[left] for each in (moves, others, if_going, if_staying)
            )
        self._goes = goes[:-1]
        return True

    def _clashes(self, kinds: tuple[str, ...], moves: Rows) -> list[_Clashes] | None:
        """With what is on the targets of some moves, and with others that make for the same."""
        world, rows, keys = self._world, self._rows, self._targets.keys
        world.spend(self._columns.count // 256 + len(self._towing))
        bars = np.append(types_among(world, kinds).take(self._columns.types), False)
        move_of, behind = self._moves_by_row(), np.full(self._columns.count + 1, _NONE)
        watched = rows_among(world, kinds)
        if self._towing:
            for at, line in self._towing.items():
                members = world.resource(Lines).drawn_rows(line.mover)
                move_of[members], behind[members[:-1]] = at, members[1:]
            # A follower that bars will be where the one before it is now.
            behind[~bars[behind]] = _NONE
            if len(leaders := ((behind != _NONE) & ~bars[: len(behind)]).nonzero()[0]):
                watched = world.by_id(np.concatenate([watched, leaders]))
        if (cover := self._grid.covers.of((_Clashes, kinds), watched)) is None:
            return None
        which, occupants = cover.on(keys.take(moves))
        own, others = moves.take(which), move_of.take(occupants)
        if_staying = np.where(bars.take(occupants), occupants, _NONE)
        if_going = behind.take(occupants)
        if not any_of(is_barring := bars.take(rows) & self._goes):
            return [_Clashes(own, others, if_going, if_staying)]
        is_head_on = (if_staying == rows[others]) & self._cross(own, others)
        found = _Clashes(own, others, np.where(is_head_on, occupants, if_going), if_staying)
        rivals = is_barring.nonzero()[0]
        which, others = Cover(world, keys.take(rivals), rivals).on(keys.take(moves))
        own = moves.take(which)
        own, others = own[own != others], others[own != others]
        return [found, _Clashes(own, others, rows.take(others), np.full(len(own), _NONE))]

    def _note_bumps(self, is_solid: Mask) -> None:
        for at in (is_solid & self._listen("touch", "touching", "untouch")).nonzero()[0].tolist():
            mover = self._world.by_row[self._rows.item(at)]
            self._grid.note_bump(mover, self._target(at), self._ways.item(at))

    def _target(self, at: int) -> tuple[int, int]:
        return int(self._targets.cells.item(0, at)), int(self._targets.cells.item(1, at))

    def _listen(self, *triggers: str) -> Mask:
        """Whether each mover has a rule on one of these."""
        table = self._world.type_table(triggers, lambda prefab: bool(prefab.rules.on(*triggers)))
        return table.take(self._columns.types.take(self._rows))

    def _carry_out(self, facing: Rows) -> None:
        columns, rows, ways, targets = self._columns, self._rows, self._ways, self._targets
        is_alone = np.ones(len(rows), np.bool_)
        if self._towing:
            is_alone[list(self._towing)], plain = False, Round(self._world)
            for at, line in self._towing.items():
                plain.carry_out(line, ways.item(at), self._target(at) if self._goes[at] else None)
        columns.arrays[RESTING_HEADING][rows[is_alone]] = WAY_DEGREES.take(ways[is_alone])
        some = (is_alone & self._goes).nonzero()[0]
        vacated = targets.origins.take(some, 1), facing.take(some)
        places = self._grid.centres(targets.cells.take(some, 1))
        back = WAY_VECTORS.take(ways.take(some), 1) * -self._grid.side
        advance_alone(columns, rows.take(some), vacated, places, back)
        gliding = rows.take(some[self._manners.take(some) & GLIDES != 0])
        lefts = np.maximum(1.0 - columns.arrays[PROGRESS].take(gliding), 0.0)
        glide_alone(columns, gliding, lefts, paces_of(columns, gliding))

    def _meetings(self, meeters: Rows, before: Cover) -> list[tuple[Entity, Entity]]:
        """Those that a rule asks about. `before` is of the meeters before the steps."""
        world, columns, rows = self._world, self._columns, self._rows
        gone = self._goes.nonzero()[0]
        keys = self._targets.keys.take(gone)
        which, met = before.on(keys)
        own, others = gone.take(which), self._moves_by_row().take(met)
        crosses = np.append(self._goes, False)[others] & self._cross(own, others)
        after = self._grid.covers.of("meet", meeters)
        assert after is not None
        which, there = after.on(keys)
        movers = rows.take(np.append(own[crosses], gone.take(which)))
        pairs = np.array([movers, np.append(met[crosses], there)])
        types = columns.types.take(pairs)
        codes = types[0] * len(world.type_counts) + types[1]
        wanted = [code for code in distinct(codes).tolist() if _do_meet(world, code)]
        pairs = pairs[:, np.isin(codes, wanted) & (pairs[0] != pairs[1])]
        world.spend(pairs.shape[1])
        found = {}
        for first, second in zip(*map(world.by_row.many, pairs), strict=True):
            pair = (first, second) if first.id < second.id else (second, first)
            found[pair[0].id, pair[1].id] = pair
        return [found[ids] for ids in sorted(found)]

    def _tell(self, facing: Rows, meetings: list[tuple[Entity, Entity]]) -> None:
        world, rows = self._world, self._rows
        blocked = (~self._goes & self._listen("blocked")).nonzero()[0]
        stepped = (self._goes & self._listen("step")).nonzero()[0]
        ids = self._columns.ids.take(rows.take(stepped))
        if len(blocked):
            events.tell_all_blocked(world, rows.take(blocked), self._obstacles.take(blocked))
        for first, second in meetings:
            events.tell_meeting(world, first, second)
        if len(stepped := stepped[self._columns.ids.take(rows.take(stepped)) == ids]):
            previous = self._grid.centres(self._targets.origins.take(stepped, 1))
            turned = WAY_DEGREES.take((self._ways - facing).take(stepped) % 4)
            events.tell_steps(world, rows.take(stepped), previous, turned)


def _kinds_to_meet(game: Game) -> frozenset[str | None]:
    return frozenset(r.subject for each in game.prefabs.values() for r in each.rules.on("meet"))


def _meeters(world: World) -> Rows:
    """Those that have a `meet` rule or are named by one, in order of id."""
    if not world.listening("meet").count:
        return NO_ROWS
    kinds = world.game.derive(_kinds_to_meet, _kinds_to_meet)
    return world.of_types(
        _meeters, lambda prefab: bool(prefab.rules.on("meet")) or not kinds.isdisjoint(prefab.kinds)
    ).ordered_rows


def _do_meet(world: World, code: int) -> bool:
    """Whether a rule asks about a meeting of two types, which are given as one number."""
    first, second = (world.by_row.prefabs[index] for index in divmod(code, len(world.type_counts)))
    sides = (first, second), (second, first)
    return any(rule.subject in other.kinds for me, other in sides for rule in me.rules.on("meet"))
