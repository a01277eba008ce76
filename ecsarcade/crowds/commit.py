"""Ends a batch: checks that no lane has seen another's work, then carries out the logs by rank."""

from typing import Any

import numpy as np

from ecsarcade.crowds.batch import ANYTHING, Batch, Origin, Total
from ecsarcade.crowds.births import deliver
from ecsarcade.crowds.transfers import make_transfers
from ecsarcade.crowds.values import (
    EXACT,
    Lanes,
    OneByOne,
    finite,
    in_turn,
    is_number,
    joined,
    widened,
)
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.schema.variables import HOMES, assignable

#: Each is a store of variables, a name in it, and its new value.
Totals = list[tuple[dict[str, Any], str, Any]]


def check(batch: Batch) -> Totals:
    """Raises `OneByOne`, while the batch can still be undone. Gives the new totals."""
    if batch.dice:
        batch.origin = batch.dice.draws[-1].site
        batch.dice.check()
    if batch.put_off:
        deliver(batch)
    for variable, log in batch.totals.items():
        if variable in batch.shared_reads:
            reason = f"it changes {'.'.join(variable)}, which the crowd also reads"
            raise _conflict(batch, log[0][3], reason, [lanes for _, _, lanes, _ in log])
    if batch.counted_kinds:
        changed = [(each.template.prefab, each.origin, each.parents) for each in batch.births]
        changed += [(lanes.prefab, origin, lanes) for lanes, origin in batch.deaths]
        if seen := [each for each in changed if not batch.counted_kinds.isdisjoint(each[0].kinds)]:
            reason = f"it spawns or destroys a {seen[0][0].name}, which the crowd also finds"
            raise _conflict(batch, seen[0][1], reason, [lanes for _, _, lanes in seen])
    if batch.transfers:
        make_transfers(batch)
    if batch.foreign_reads:
        _check_foreign_reads(batch)
    totals = []
    for (owner, name), log in batch.totals.items():
        stored = getattr(batch.world, HOMES[owner]).stored
        batch.origin = log[0][3]
        if name not in stored:
            raise OneByOne("it fails")
        total = _whole_sum(stored[name], log)
        totals.append(
            (stored, name, _total(batch, name, stored[name], log) if total is None else total)
        )
    return totals


def depends_on_order(batch: Batch) -> bool:
    """Whether its logs might give another result with other ranks."""
    if batch.births or batch.put_off or batch.late or batch.dice or batch.transfers:
        return True
    for (owner, name), log in batch.totals.items():
        total = getattr(batch.world, HOMES[owner]).stored.get(name)
        if _whole_sum(total, log) is None and not _adds_up_exactly(total, log):
            return True
    return False


def _adds_up_exactly(total: Any, log: list[Total]) -> bool:
    if type(total) is not float or not all(add and is_number(value) for add, value, _, _ in log):
        return False
    sizes = np.abs(np.concatenate([[total], *(widened(each[1], len(each[2])) for each in log)]))
    return bool(sizes.sum() < EXACT and np.array_equal(sizes, np.floor(sizes)))


def _conflict(batch: Batch, origin: Origin, reason: str, culprits: list[Lanes]) -> OneByOne:
    batch.origin = origin
    return OneByOne(reason, joined([lanes.ranks for lanes in culprits]) if culprits else None)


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


def _whole_sum(total: Any, log: list[Total]) -> float | None:
    """The sum, if it is the same in any order."""
    if type(total) is not float or not total.is_integer():
        return None
    reach = abs(total)
    for is_add, value, lanes, _ in log:
        if not (is_add and type(value) is float and value.is_integer()):
            return None
        total += value * len(lanes.rows)
        reach += abs(value) * len(lanes.rows)
    return total if reach < EXACT else None


def _total(batch: Batch, name: str, total: Any, log: list[Total]) -> Any:
    """Change it in order of turns."""
    amounts = []
    for is_add, value, lanes, _ in log:
        if is_add and is_number(value):
            amounts.append(widened(value, len(lanes.rows)))
    if type(total) is float and len(amounts) == len(log):
        if len(log) == 1:
            ordered = amounts[0].copy()
        else:
            ordered = np.concatenate(amounts)[in_turn([each[2].ranks for each in log])]
        ordered[0] = total + ordered.item(0)
        return finite(np.add.accumulate(ordered).item(-1))
    steps = [(e[0], value) for e in log for value in batch.per_lane(e[1], len(e[2]))]
    for index in in_turn([each[2].ranks for each in log]).tolist():
        is_add, value = steps[index]
        if is_add and not type(total) is type(value) is float:
            raise OneByOne("it adds to a list of the game or the level")
        total = finite(total + value) if is_add else assignable(batch.world, name, total, value)
    return total


def carry_out(batch: Batch, totals: Totals) -> None:
    """All but the deaths."""
    world = batch.world
    for stored, name, total in totals:
        stored[name] = total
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
    batch.world.destroy_rows(joined([lanes.rows for lanes, _ in batch.deaths]))


def _admit(batch: Batch) -> None:
    world, first, ids = batch.world, 0, None
    if len(batch.births) > 1:
        order = in_turn([each.parents.ranks.repeat(len(each.litters)) for each in batch.births])
        ids = np.empty(batch.born, np.int64)
        ids[order] = np.arange(world.last_id + 1, world.last_id + 1 + batch.born)
    for birth in batch.births:  # an owner comes before what it spawns
        owners = _owners(batch, birth.parents, len(birth.litters))
        own_ids = None if ids is None else ids[first : first + len(owners)]
        world.admit(birth.template.parts, birth.span, owners, own_ids)
        first += len(owners)


def _owners(batch: Batch, parents: Lanes, litters: int) -> list[Any]:
    """Keeping the last values of the destroyed is dear, so it is done only if they can be read."""
    game = batch.world.game
    for dead, _ in batch.deaths:
        if parents.is_among(dead) and not (game.reads_owners or game.registry.has_plugins):
            return [None] * (len(parents.rows) * litters)
    return batch.world.by_row.many(parents.rows.repeat(litters))


def _do_late_things(batch: Batch) -> None:
    world = batch.world
    steps = [
        (late, entity, value)
        for late in batch.late
        for entity, value in zip(world.by_row.many(late.lanes.rows), late.values, strict=True)
    ]
    for index in in_turn([late.lanes.ranks for late in batch.late]).tolist():
        late, entity, value = steps[index]
        try:
            late.run(world, entity, value)
        except FAILURES as error:
            raise failure(error, late.origin.place) from None
