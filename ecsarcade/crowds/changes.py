"""`set` and `add` for a crowd."""

from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.built_ins import PLAINLY_SET, PROPERTY_COLUMNS, STARTS, field_column_of
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.crowds import births, components
from ecsarcade.crowds.batch import Context, Total
from ecsarcade.crowds.expressions import arithmetic, checked, evaluate
from ecsarcade.crowds.members import own_member
from ecsarcade.crowds.values import OneByOne, finite, is_flag, numbers, repacked, vectors
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.statements import Change
from ecsarcade.schema.tree import Me, Member, Shared, bare
from ecsarcade.schema.types import BOOLEAN, NUMBER, always_fits
from ecsarcade.schema.variables import assignable

_SET_ON_COLUMNS = frozenset({*PLAINLY_SET, "speed", "heading", "rotation"})


def obstacle_in(change: Change) -> str | None:
    """Why a change cannot run on columns, if it cannot."""
    whole = change.target.whole
    if whole is None or change.verb not in ("write", "add"):
        return "it edits a list"
    if type(whole) is not Member:
        return None
    if type(bare(whole.owner)) is not Me:
        return "it changes another entity"
    built_in = whole.property
    if built_in is None or whole.may_be_variable or built_in.source:
        return None
    is_known = built_in.is_built_in and whole.name in _SET_ON_COLUMNS
    return None if is_known else f"'{whole.name}' is set for each entity in turn"


def change(statement: Change, context: Context) -> None:
    if reason := obstacle_in(statement):
        raise context.refuse(reason)
    batch, lanes, whole = context.batch, context.lanes, statement.target.whole
    value, is_add = evaluate(statement.value, context), statement.verb == "add"
    batch.place = statement.place
    if type(whole) is Shared:
        total = Total(is_add, repacked(value), lanes.ranks, batch.origin)
        batch.totals.setdefault((whole.owner, whole.name), []).append(total)
        return
    assert type(whole) is Member
    name, prefab = whole.name, lanes.prefab
    if is_add:
        value = arithmetic("+", own_member(batch, lanes, name, whole.property), value, context)
    if name in prefab.vars:
        if name not in prefab.number_columns and name not in prefab.flag_columns:
            old = own_member(batch, lanes, name, None)
            context.each_lane(partial(assignable, batch.world, name), old, value)
        births.set_variable(context, name, value)
    elif whole.property is None or whole.may_be_variable:
        raise OneByOne("it fails")
    elif whole.property.source:
        if not always_fits(statement.value.type, whole.property.type):
            context.each_lane(batch.world.game.vocabulary.conform, value, whole.property.type)
        _set_field(context, whole.property, value)
    else:
        _set_motion(context, name, value)


def _set_motion(context: Context, name: str, value: Any) -> None:
    batch, lanes = context.batch, context.lanes
    if name in ("speed", "heading"):
        births.aim(batch, lanes, **{name: numbers(value)})
    elif name == "rotation":
        components.turn_to(batch, lanes, value)
    else:
        indices = PROPERTY_COLUMNS[name]
        if indices[0] in STARTS and batch.shows_positions:
            raise context.refuse("it moves after showing particles where it was")
        values = vectors(value) if len(indices) == 2 else [numbers(value)]
        for index, each in zip(indices, values, strict=True):
            batch.write(index, lanes.rows, each)
        for index, start in STARTS.items() if indices[0] in STARTS else ():
            batch.write(start, lanes.rows, batch.read(index, lanes))
            batch.has_jumps = True


def _set_field(context: Context, field: Property, value: Any) -> None:
    batch, lanes = context.batch, context.lanes
    held = field_column_of(field)
    if held is None:
        plan, prefab = batch.world.changes.set_field, lanes.prefab
        components.change(
            batch, lanes, [value], lambda parts, new: plan(parts, prefab, field, *new)
        )
        return
    value = repacked(value) if field.type == BOOLEAN else numbers(value)
    if field.type != NUMBER and not is_flag(value):
        raise OneByOne("it fails")
    if field.field.has_checks:
        checked(value, field.field.check, field.field.is_range, context)
    differs = finite(batch.read(held.column, lanes)) != value
    if len(rows := lanes.rows[differs]):
        batch.will_change_parts(rows)
        batch.write(held.column, rows, value[differs] if type(value) is np.ndarray else value)
        batch.write(LAG, rows, FIELD_LAG)
