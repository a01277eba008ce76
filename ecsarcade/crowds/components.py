"""Changes the components of a crowd. Each distinct change is planned once."""

from collections.abc import Callable
from itertools import chain, repeat, starmap
from operator import itemgetter, ne
from typing import Any

import numpy as np

from ecsarcade.core.changes import Change, Inputs
from ecsarcade.core.columns import CIRCLE, FORM, RATE, ROTATION, Mask, Rows
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.feature import Component
from ecsarcade.core.parts import FIELD_COLUMNS, FIELD_LAG, LAG, Parts
from ecsarcade.core.prefab import Overlay
from ecsarcade.core.states import replaced, saves_fields
from ecsarcade.crowds.batch import Batch, Context
from ecsarcade.crowds.expressions import evaluate
from ecsarcade.crowds.leading import catch_up
from ecsarcade.crowds.values import VARYING, Lanes, OneByOne, any_of, numbers, packed, same_in_all
from ecsarcade.physics.sweeps import TURNED, Sweeps, minds_size, swept_part
from ecsarcade.physics.turned_extents import EXTENTS, turned_extents
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.values import Value

_NO_FIELDS: dict[str, Any] = {}
_SAMPLE = 16


def inputs_of(value: Value | None, context: Context) -> list[Any]:
    return (
        []
        if value is None or value.constant
        else [evaluate(each.tree, context) for each in value.inputs]
    )


class _Places(dict[Any, int]):
    """Numbers each distinct key as it first comes."""

    def __missing__(self, key: Any) -> int:
        self[key] = len(self)
        return len(self) - 1


def are_unlike(batch: Batch, lanes: Lanes) -> bool:
    """Whether most seem to have parts of their own, so that a change is planned for each."""
    sample = lanes.rows[:: len(lanes.rows) // _SAMPLE or 1].tolist()
    return 2 * len(set(map(batch.columns.parts.__getitem__, sample))) > len(sample)


def differing(batch: Batch, lanes: Lanes, field: Property, value: Any) -> Mask:
    """Whether each one's field is at some other value."""
    component, key = field.source
    catch_up(batch, lanes, component.name)
    before = map(batch.columns.parts.__getitem__, lanes.rows.tolist())
    wholes = map(dict.get, before, repeat(component.name), repeat(_NO_FIELDS))
    olds = map(dict.get, wholes, repeat(key), repeat(_NO_FIELDS))
    differs = bytes(map(ne, olds, batch.per_lane(value, len(lanes))))
    return np.frombuffer(differs, bool)


def change(
    batch: Batch,
    lanes: Lanes,
    name: str,
    inputs: list[Any],
    plan: Callable[[Parts, Inputs], Change],
    keeps_parts: bool = False,
) -> None:
    """With `keeps_parts`, it is known to give each the value that it has."""
    catch_up(batch, lanes, name)
    (rows, before), column = batch.will_change_parts(lanes.rows), batch.columns.parts
    if keeps_parts:  # then one with the same value can stand for all the rest
        values = list(map(id, map(itemgetter(name), before)))
        before = list(map(dict(zip(values, before, strict=True)).__getitem__, values))
    inputs, size = list(map(same_in_all, inputs)), len(rows)
    varies = not VARYING.isdisjoint(map(type, inputs))
    if not varies and len(set(before)) == 1:
        only = plan(before[0], tuple(inputs))
        parts, component, _, writes, toggles = only
        for row in rows if parts is not before[0] and not keeps_parts else ():
            column[row] = parts
        for index, number in writes:
            batch.write(index, lanes.rows, number)
        if toggles or component.apply or component.changed:
            _follow_up(batch, lanes, [only], np.zeros(size, np.intp))
        return
    places, given = _Places(), [batch.per_lane(each, size) for each in inputs if varies]
    keys = zip(before, *given, strict=True) if varies else before
    which = np.fromiter(map(places.__getitem__, keys), np.intp, size)
    planned = [(key[0], key[1:]) if varies else (key, tuple(inputs)) for key in places]
    changes = list(starmap(plan, planned))
    differs = [new.parts is not old for new, (old, _) in zip(changes, planned, strict=True)]
    changed = NO_ROWS if keeps_parts else np.array(differs)[which].nonzero()[0]
    for row, place in zip(lanes.rows[changed].tolist(), which[changed].tolist(), strict=True):
        column[row] = changes[place].parts
    component = changes[0].component
    _write_by_change(batch, lanes.rows, changes, which)
    if component.apply or component.changed or any(each.toggles for each in changes):
        _follow_up(batch, lanes, changes, which)


def _write_by_change(batch: Batch, rows: Rows, changes: list[Change], which: Rows) -> None:
    lists = {id(each.writes): each.writes for each in changes}  # unlike parts may share them
    if len(lists) == 1:
        for index, number in changes[0].writes:
            batch.write(index, rows, number)
        return
    places = _Places()
    which = np.array([places[id(each.writes)] for each in changes])[which]
    writes = list(map(dict, lists.values()))
    for index in dict.fromkeys(chain.from_iterable(writes)):
        values = list(map(dict.get, writes, repeat(index)))
        some: Any = slice(None)
        if None in values:
            some = np.array([value is not None for value in values])[which]
        batch.write(index, rows[some], np.array(values, float)[which[some]])


def _follow_up(batch: Batch, lanes: Lanes, changes: list[Change], which: Rows) -> None:
    """What `World.apply` does for those that live."""
    living = batch.alive(lanes)
    component, toggles = changes[0].component, np.array([each.toggles for each in changes])[which]
    for by in (1, -1):
        if (toggled := living & (toggles == by)).any():
            batch.toggles.append((component.name, lanes.rows[toggled], by))
    if (component.apply or component.changed) and (alive := lanes.where(living)) is not None:
        values = list(map([each.value for each in changes].__getitem__, which[living].tolist()))
        run_hooks(batch, alive, component, values, is_change=True)


def run_hooks(
    batch: Batch, lanes: Lanes, component: Component, values: list[Any], is_change: bool
) -> None:
    if component.name == "shape":
        if is_change and batch.world.resource(Sweeps).is_on:
            _refuse_swept_sizes(batch, lanes)
        batch.has_jumps = batch.has_new_shapes = True
        _refresh_shapes(batch, lanes.where(batch.read(ROTATION, lanes) != 0.0))
    elif component.name == "rotation":
        _refuse_riders(batch, lanes)
        turn_to(batch, lanes, packed([value or 0.0 for value in values]))
    elif not component.hooks_may_wait or None in values:
        raise OneByOne(f"'{component.name}' is set up for each entity in turn", lanes.ranks)
    else:
        held = np.fromiter(values, object, len(values))
        if component.apply:
            batch.later(component.apply, lanes, held)
        if (changed := component.changed) and is_change:
            batch.later(lambda world, entity, _: changed(world, entity), lanes, None)


def _refuse_riders(batch: Batch, lanes: Lanes) -> None:
    if batch.world.having("attach").count:
        rides = batch.columns.flags[lanes.rows] & batch.world.game.registry.bits["attach"] != 0
        if any_of(rides):
            raise OneByOne("a rider's rotation counts from its carrier's", lanes.ranks[rides])


def _refuse_swept_sizes(batch: Batch, lanes: Lanes) -> None:
    parts = batch.columns.parts
    distinct = {parts[row] for row in lanes.rows[batch.read(RATE, lanes) != 0].tolist()}
    if any(map(minds_size, distinct)):
        raise OneByOne("a change of its size can push things", lanes.ranks)


def turn_to(batch: Batch, lanes: Lanes, degrees: Any) -> None:
    degrees = numbers(degrees) + 0.0
    if (sweeps := batch.world.resource(Sweeps)).is_on:
        turns = swept_part(degrees - batch.read(ROTATION, lanes)) * (batch.read(RATE, lanes) != 0)
        batch.write(TURNED, lanes.rows, batch.read(TURNED, lanes) + turns)
        sweeps.is_active = True
    batch.write(ROTATION, lanes.rows, degrees)
    batch.has_jumps = True
    _refresh_shapes(batch, lanes.where(batch.read(FORM, lanes) > CIRCLE))


def _refresh_shapes(batch: Batch, lanes: Lanes | None) -> None:
    if lanes is None:
        return
    for index, values in zip(EXTENTS, turned_extents(batch.columns, lanes.rows), strict=True):
        batch.write(index, lanes.rows, values)


def lay_over(batch: Batch, lanes: Lanes, overlay: Overlay, is_state: bool) -> None:
    plan, prefab, columns = batch.world.changes.lay_over, lanes.prefab, batch.columns
    for name, value in overlay.items():
        inputs = inputs_of(value, Context(batch, lanes))
        ahead = _fields_to_save(batch, lanes, name, value, is_state)
        change(
            batch,
            lanes,
            name,
            inputs,
            lambda parts, given: plan(parts, prefab, name, value, given, is_state),  # noqa: B023
        )
        for row, fields in ahead.items():
            columns.parts[row] = columns.parts[row].saving(name, fields)


def _fields_to_save(
    batch: Batch, lanes: Lanes, name: str, value: Value | None, is_state: bool
) -> dict[int, dict[str, Any]]:
    """By row, `Parts.fields_ahead`. If those cannot be saved apart, the parts catch up instead."""
    if name not in FIELD_COLUMNS or not (fields := replaced(name, value)):
        return {}
    catch_up(batch, lanes, name)
    parts, cells = batch.columns.parts, batch.columns.cells
    rows = lanes.rows.compress(batch.read(LAG, lanes) == FIELD_LAG)
    if saves_fields(value, is_state):
        ahead = {row: parts[row].fields_ahead(cells, row, name, fields) for row in rows.tolist()}
        return {row: own for row, own in ahead.items() if own}
    for row, old in zip(*batch.will_change_parts(rows), strict=True):
        parts[row] = old.with_fields_read(cells, row, name, fields)
    return {}
