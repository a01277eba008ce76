"""Ends a batch: checks that no lane has seen another's work, then carries out the logs by rank."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.crowds.batch import ANYTHING, Batch, Origin, Total
from ecsarcade.crowds.births import deliver
from ecsarcade.crowds.values import Lanes, OneByOne, finite, is_number, widened
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.schema.variables import assignable

_EXACT = 2.0**52  # whole numbers below this add up the same in any order


def check(batch: Batch) -> dict[tuple[str, str], Any]:
    """Raises `OneByOne`, while the batch can still be undone. Gives the new totals."""
    deliver(batch)
    for variable in batch.shared_reads & batch.totals.keys():
        changes = batch.totals[variable]
        reason = f"it changes {'.'.join(variable)}, which the crowd also reads"
        raise _conflict(batch, changes[0].origin, reason, [change.ranks for change in changes])
    if batch.counted_kinds:
        comings = [each[:2] for each in batch.births] + batch.deaths
        if seen := [e for e in comings if not batch.counted_kinds.isdisjoint(e[0].prefab.kinds)]:
            reason = f"it spawns or destroys a {seen[0][0].prefab.name}, which the crowd also finds"
            raise _conflict(batch, seen[0][1], reason, [lanes.ranks for lanes, _ in seen])
    if batch.foreign_reads:
        _check_foreign_reads(batch)
    return {variable: _total(batch, *variable, log) for variable, log in batch.totals.items()}


def _conflict(batch: Batch, origin: Origin, reason: str, ranks: list[Rows]) -> OneByOne:
    batch.origin = origin
    return OneByOne(reason, np.concatenate(ranks) if ranks else None)


def _check_foreign_reads(batch: Batch) -> None:
    changed = {key for key, _ in batch.writes}
    written: dict[Any, Any] = {}
    for what, rows, origin in batch.foreign_reads:
        if what not in changed and what is not ANYTHING:
            continue
        if what not in written:
            written[what] = np.zeros(batch.columns.count, bool)
            for key, each in batch.writes:
                if what in (key, ANYTHING):
                    written[what][each] = True
        if written[what][rows].any():
            raise _conflict(batch, origin, "it reads what others of the crowd change", [])


def _total(batch: Batch, owner: str, name: str, log: list[Total]) -> Any:
    world = batch.world
    total = (world.game_vars if owner == "game" else world.level_vars).stored.get(name, log)
    batch.origin = log[0].origin
    if total is log:
        raise OneByOne("it fails")
    if type(total) is float and all(each.is_add and is_number(each.value) for each in log):
        if (whole := _whole_sum(total, log)) is not None:
            return whole
        amounts = np.concatenate([widened(each.value, len(each.ranks)) for each in log])
        in_turn = np.concatenate([[total], amounts[_in_turn([each.ranks for each in log])]])
        return finite(float(np.add.accumulate(in_turn)[-1]))
    steps = [(e.is_add, value) for e in log for value in batch.per_lane(e.value, len(e.ranks))]
    for index in _in_turn([each.ranks for each in log]).tolist():
        is_add, value = steps[index]
        if is_add and not type(total) is type(value) is float:
            raise OneByOne("it adds to a list of the game or the level")
        total = finite(total + value) if is_add else assignable(world, name, total, value)
    return total


def _whole_sum(total: float, log: list[Total]) -> float | None:
    """The sum, if it is the same in any order."""
    reach = abs(total)
    for each in log:
        if type(each.value) is not float or not (each.value.is_integer() and total.is_integer()):
            return None
        total += each.value * len(each.ranks)
        reach += abs(each.value) * len(each.ranks)
    return total if reach < _EXACT else None


def _in_turn(ranks: list[Rows]) -> Rows:
    """The order of some logs' entries: by rank, and for one rank as they were logged."""
    return np.concatenate(ranks).argsort(kind="stable")


def carry_out(batch: Batch, totals: dict[tuple[str, str], Any]) -> None:
    """All but the deaths."""
    world = batch.world
    for (owner, name), total in totals.items():
        (world.game_vars if owner == "game" else world.level_vars).stored[name] = total
    if batch.births:
        _admit(batch)
    for component, rows, by in batch.toggles:
        world.toggle(component, rows, by * len(rows))
    world.version += batch.has_new_shapes
    world.columns.jumps += batch.has_jumps
    if batch.late:
        _do_late_things(batch)
    if world.observer:
        for rule, size, fired in batch.runs:
            world.observer.ran_on_columns(rule, fired, size - fired)


def bury(batch: Batch) -> None:
    if batch.deaths:
        rows = list(chain.from_iterable(lanes.rows.tolist() for lanes, _ in batch.deaths))
        batch.world.destroy_rows(sorted(rows))  # so that they are taken again as blocks


def _admit(batch: Batch) -> None:
    world, owners = batch.world, batch.columns.owners
    order = _in_turn([lanes.ranks for lanes, _, _ in batch.births])
    ids, first = np.empty(len(order), np.int64), 0
    ids[order] = np.arange(world.last_id + 1, world.last_id + 1 + len(order), dtype=np.int64)
    views: dict[Lanes, Sequence[Entity | None]] = {}
    for lanes, _, parts in batch.births:  # an owner comes before what it spawns
        assert lanes.owners is not None
        world.admit(lanes.prefab, parts, lanes.rows, ids[first : first + len(lanes)])
        first += len(lanes)
        if lanes.owners not in views:
            views[lanes.owners] = _owners(batch, lanes.owners)
        for row, owner in zip(lanes.rows.tolist(), views[lanes.owners], strict=True):
            owners[row] = owner


def _owners(batch: Batch, lanes: Lanes) -> Sequence[Entity | None]:
    """Keeping the last values of the destroyed is dear, so it is done only if they can be read."""
    game = batch.world.game
    if batch.deaths and not (
        game.reads_owners or game.registry.has_plugins or np.count_nonzero(batch.alive(lanes))
    ):
        return [None] * len(lanes)
    return batch.world.by_row.many(lanes.rows)


def _do_late_things(batch: Batch) -> None:
    world = batch.world
    steps = [
        (late, entity, value)
        for late in batch.late
        for entity, value in zip(world.by_row.many(late.lanes.rows), late.values, strict=True)
    ]
    for index in _in_turn([late.lanes.ranks for late in batch.late]).tolist():
        late, entity, value = steps[index]
        try:
            late.run(world, entity, value)
        except FAILURES as error:
            raise failure(error, late.origin.place) from None
