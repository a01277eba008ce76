"""Ends a batch: checks that no lane has seen another's work, then carries out the logs by rank."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.crowds.batch import ANYTHING, Batch, Origin, Total
from ecsarcade.crowds.values import Lanes, OneByOne, finite, is_number, widened
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.schema.variables import assignable

_EXACT = 2.0**52  # whole numbers below this add up the same in any order


def check(batch: Batch) -> dict[tuple[str, str], Any]:
    """Raises `OneByOne`, while the batch can still be undone. Gives the new totals."""
    for variable in batch.shared_reads & batch.totals.keys():
        changes = batch.totals[variable]
        reason = f"it changes {'.'.join(variable)}, which the crowd also reads"
        raise _conflict(batch, changes[0].origin, reason, [change.ranks for change in changes])
    if batch.counted_kinds:
        comings = batch.births + batch.deaths
        if seen := [e for e in comings if not batch.counted_kinds.isdisjoint(e[0].prefab.kinds)]:
            reason = f"it spawns or destroys a {seen[0][0].prefab.name}, which the crowd also finds"
            raise _conflict(batch, seen[0][1], reason, [lanes.ranks for lanes, _ in seen])
    if batch.writes:
        _check_foreign_reads(batch)
    return {variable: _total(batch, *variable, log) for variable, log in batch.totals.items()}


def _conflict(batch: Batch, origin: Origin, reason: str, ranks: list[Rows]) -> OneByOne:
    batch.rule, batch.place = origin
    return OneByOne(reason, np.concatenate(ranks) if ranks else None)


def _check_foreign_reads(batch: Batch) -> None:
    written: dict[Any, Any] = {}
    for what, rows, origin in batch.foreign_reads:
        if what not in written:
            changed = [each for key, each in batch.writes if what in (key, ANYTHING)]
            written[what] = np.zeros(batch.columns.count, bool) if changed else None
            for each in changed:
                written[what][each] = True
        if written[what] is not None and written[what][rows].any():
            raise _conflict(batch, origin, "it reads what others of the crowd change", [])


def _total(batch: Batch, owner: str, name: str, log: list[Total]) -> Any:
    world = batch.world
    total = (world.game_vars if owner == "game" else world.level_vars).stored.get(name, log)
    batch.rule, batch.place = log[0].origin
    if total is log:
        raise OneByOne("it fails")
    if type(total) is float and all(each.is_add and is_number(each.value) for each in log):
        if (
            all(type(each.value) is float and each.value % 1 == 0 for each in log)
            and total % 1 == 0
        ):
            reach = abs(total) + sum(abs(int(each.value)) * len(each.ranks) for each in log)
            if reach < _EXACT and any(each.value for each in log):
                return total + sum(int(each.value) * len(each.ranks) for each in log)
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


def _in_turn(ranks: list[Rows]) -> Rows:
    """The order of some logs' entries: by rank, and for one rank as they were logged."""
    return np.concatenate(ranks).argsort(kind="stable")


def carry_out(batch: Batch, totals: dict[tuple[str, str], Any]) -> None:
    """All but the deaths."""
    world = batch.world
    for (owner, name), total in totals.items():
        (world.game_vars if owner == "game" else world.level_vars).stored[name] = total
    if batch.births:
        _admit(batch, [lanes for lanes, _ in batch.births])
    for component, rows, by in batch.toggles:
        world.toggle(component, rows, by * len(rows))
    world.version += batch.has_new_shapes
    world.columns.jumps += batch.has_jumps
    if batch.late:
        _do_late_things(batch)
    if world.observer:
        for run in batch.runs:
            world.observer.ran_on_columns(*run)


def bury(batch: Batch) -> None:
    if batch.deaths:
        batch.world.destroy_rows([row for lanes, _ in batch.deaths for row in lanes.rows.tolist()])


def _admit(batch: Batch, births: list[Lanes]) -> None:
    world, owners = batch.world, batch.columns.owners
    order = _in_turn([lanes.ranks for lanes in births])
    ids, first = np.empty_like(order), 0
    ids[order] = np.arange(len(order))
    ids = ids.astype(np.int64) + (world.last_id + 1)
    for lanes in births:  # an owner comes before what it spawns
        assert lanes.owners is not None
        world.admit(lanes.prefab, lanes.rows, ids[first : first + len(lanes)])
        first += len(lanes)
        for row, owner in zip(
            lanes.rows.tolist(), world.by_row.many(lanes.owners.rows), strict=True
        ):
            owners[row] = owner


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
