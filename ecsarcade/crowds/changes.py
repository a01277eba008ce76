"""`set` and `add` for a crowd."""

from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.built_ins import (
    PROPERTY_COLUMNS,
    STARTS,
    field_column_of,
    ignores_same_value,
    is_kept_as_given,
)
from ecsarcade.core.changes import Change, Inputs
from ecsarcade.core.parts import FIELD_LAG, LAG, Parts
from ecsarcade.crowds import births, colors, components, functions, leading
from ecsarcade.crowds.batch import PARTS, Context
from ecsarcade.crowds.members import own_member
from ecsarcade.crowds.operations import checked, conformed
from ecsarcade.crowds.values import (
    Lanes,
    OneByOne,
    Others,
    finite,
    is_flag,
    is_number,
    is_vector,
    numbers,
    repacked,
    subset,
    vectors,
)
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.tree import Member
from ecsarcade.schema.variables import assignable


def log_total(context: Context, variable: tuple[str, str], is_add: bool, value: Any) -> None:
    """A change of a variable of the game or the level, which is made at the commit."""
    batch = context.batch
    total = is_add, value, context.lanes, batch.origin
    batch.totals.setdefault(variable, []).append(total)


def set_member(context: Context, member: Member, value: Any) -> None:
    """Set a variable or a property of self."""
    batch, lanes = context.batch, context.lanes
    name, prefab, built_in = member.name, lanes.prefab, member.property
    if name in prefab.vars:
        is_in_column = name in prefab.number_columns or name in prefab.flag_columns
        held = prefab.var_types[name].base
        fits = held == "entity" if type(value) is Others else held == "list" and is_vector(value)
        if not (is_in_column or fits):
            old = own_member(batch, lanes, name, None)
            context.each_lane(partial(assignable, batch.world, name), old, value)
        births.set_variable(context, name, value)
    elif built_in is None or member.may_be_variable:
        raise OneByOne("it fails")
    elif built_in.source:
        _set_field(
            context,
            built_in,
            conformed(context, value, built_in.type, batch.world.game.vocabulary.conform),
        )
    else:
        _set_motion(context, name, value)


def set_member_of(context: Context, other: Any, member: Member, value: Any) -> None:
    """`set_member`, for a contact's `other`, which after a `wait` is no longer lanes."""
    if type(other) is not Lanes:
        context.refuse("it changes another entity")
    set_member(Context(context.batch, other), member, value)


def note_jump(context: Context) -> None:
    if context.batch.shows_positions:
        context.refuse("it moves after showing particles where it was")
    context.batch.has_jumps = True


def _set_motion(context: Context, name: str, value: Any) -> None:
    batch, lanes = context.batch, context.lanes
    if name in ("speed", "heading"):
        births.aim(batch, lanes, **{name: numbers(value)})
    elif name == "rotation":
        components.turn_to(batch, lanes, value)
    else:
        indices = PROPERTY_COLUMNS[name]
        values = vectors(value) if len(indices) == 2 else [numbers(value)]
        for index, each in zip(indices, values, strict=True):
            batch.write(index, lanes.rows, each)
        for index, start in STARTS.items() if indices[0] in STARTS else ():
            batch.write(start, lanes.rows, batch.read(index, lanes))
            note_jump(context)


def set_color(context: Context, member: Member, function: Function, *args: Any) -> None:
    """Set a leading field of self to `rgb(...)` or `mix(...)`, with no text made for each."""
    batch, lanes = context.batch, context.lanes
    field = leading.leading_field_of(member.property)
    assert field is not None
    if (codes := colors.codes_of(function.name, *args)) is None:
        set_member(context, member, functions.call(context, function, *args))
    elif len(left := leading.lead(batch, lanes, field, [codes]).nonzero()[0]):
        set_member(Context(batch, lanes.subset(left)), member, colors.texts_of(codes[left]))


def _set_field_in_parts(context: Context, field: Property, value: Any) -> None:
    batch, lanes = context.batch, context.lanes
    led = leading.leading_field_of(field)
    if led and led.columns and (is_number(value) or is_vector(value)):
        if field.field.has_checks:
            checked(context, value, field.field.check, field.field.is_range)
        is_left = leading.lead(batch, lanes, led, [value] if is_number(value) else vectors(value))
        if not len(left := is_left.nonzero()[0]):
            return
        lanes, value = lanes.subset(left), subset(value, left)
    set_field, prefab, name = batch.world.changes.set_field, lanes.prefab, field.source[0].name

    def plan(old: Parts, new: Inputs) -> Change:
        return set_field(old, prefab, field, *new)

    if is_kept_as_given(field) and components.are_unlike(batch, lanes):
        differs = components.differing(batch, lanes, field, value)
        if not ignores_same_value(field) and len(same := (~differs).nonzero()[0]):
            inputs = [subset(value, same)]
            components.change(batch, lanes.subset(same), name, inputs, plan, keeps_parts=True)
        if not len(left := differs.nonzero()[0]):
            return
        lanes, value = lanes.subset(left), subset(value, left)
    components.change(batch, lanes, name, [value], plan)


def _set_field(context: Context, field: Property, value: Any) -> None:
    batch, lanes = context.batch, context.lanes
    held = field_column_of(field)
    if held is None:
        _set_field_in_parts(context, field, value)
        return
    if held.is_flag and not is_flag(value := repacked(value)):
        raise OneByOne("it fails")
    parts = vectors(value) if held.is_vector else [value if held.is_flag else numbers(value)]
    if field.field.has_checks:
        whole = value if held.is_vector else parts[0]
        checked(context, whole, field.field.check, field.field.is_range)
    for index, part in zip(held.columns, parts, strict=True):
        differs = finite(batch.read(index, lanes)) != part
        if len(rows := lanes.rows[differs]):
            batch.writes.append((PARTS, rows))
            batch.write(index, rows, part[differs] if type(part) is np.ndarray else part)
            batch.arrays[LAG][rows] = FIELD_LAG
