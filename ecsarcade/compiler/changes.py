"""Writes `set`, `add` and the actions on lists."""

import math
from contextlib import AbstractContextManager, nullcontext

from ecsarcade.compiler import members
from ecsarcade.compiler.expressions import ExpressionWriter
from ecsarcade.compiler.members import STORED
from ecsarcade.compiler.operands import Operand, Pair, boxed
from ecsarcade.core.built_ins import (
    PLAINLY_SET,
    PROPERTY_COLUMNS,
    STARTS,
    field_column_of,
    ignores_same_value,
)
from ecsarcade.core.leading import LEADING_FIELDS, LED
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.core.world import World
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.lists import append_to_buffer, edit_plain_item, remove_from_buffer
from ecsarcade.schema.records import edit_plain_field
from ecsarcade.schema.slots import Held, Slot, item_slot, member_slot
from ecsarcade.schema.statements import Change
from ecsarcade.schema.tree import Constant, Invoke, LocalSlot, Member, Shared, Tree
from ecsarcade.schema.types import BOOLEAN, NUMBER, VECTOR, Type, always_fits
from ecsarcade.schema.variables import assignable

#: The short cuts for a whole list, by verb.
_AT_ONCE = {"append": append_to_buffer, "remove_at": remove_from_buffer}
_NO_FIELDS: dict[str, object] = {}


def write_change(writer: ExpressionWriter, change: Change, is_general: bool) -> None:
    whole = change.target.whole
    if change.verb in ("write", "add") and not is_general:
        if type(whole) is Shared and _shared(writer, change, whole):
            return
        if type(whole) is Member and (
            _own(writer, change, whole)
            or _built_in(writer, change, whole)
            or _foreign_number(writer, change, whole)
        ):
            return
    if not is_general and _in_list(writer, change):
        return
    slot = writer.boxed(change.target.slot)
    writer.perform(getattr(Slot, change.verb), slot, "w", writer.boxed(change.value))


def _is_number(change: Change) -> bool:
    return change.target.type == change.value.type == NUMBER


def _store(
    writer: ExpressionWriter, store: str, name: str, old: str, new: str, type_: Type
) -> None:
    key = writer.bind(name)
    checked = f"{writer.bind(assignable)}(w, {key}, {old}, {new})"
    is_plain = f"type({old}) is type({new})"
    if type_ != VECTOR:  # any other list costs work by its size
        is_plain += " is not tuple"
    writer.line(f"{store}[{key}] = {new} if {is_plain} else {checked}")
    writer.forget(STORED)


def _shared(writer: ExpressionWriter, change: Change, variable: Shared) -> bool:
    if change.verb == "add" and not _is_number(change):
        return False
    new, old = writer.boxed(change.value), members.shared_variable(writer, variable)
    new = writer.total(old, new) if change.verb == "add" else new
    store = members.store_of(writer, variable.owner)
    if variable.owner == "game" and _is_number(change):
        writer.line(f"{store}[{writer.bind(variable.name)}] = {new}")
        writer.forget(STORED)
    else:
        _store(writer, store, variable.name, old, new, change.value.type)
    return True


def _own(writer: ExpressionWriter, change: Change, variable: Member) -> bool:
    prefab, name = writer.prefab, variable.name
    if prefab is None or not members.is_own_variable(writer, variable):
        return False
    if name in prefab.number_columns and _is_number(change):
        new, index = writer.boxed(change.value), prefab.number_columns[name]
        if change.verb == "add":
            new = writer.total(writer.read_cell("me", index), new)
        writer.write_cell("me", index, new)
    elif change.verb == "add":
        return False
    elif name in prefab.flag_columns and change.value.type == BOOLEAN:
        number = writer.once(f"1.0 if {writer.test(change.value)} else 0.0")
        writer.write_cell("me", prefab.flag_columns[name], number)
    elif name in prefab.number_columns or name in prefab.flag_columns:
        return False
    else:
        new, old = writer.boxed(change.value), boxed(members.member(writer, variable))
        _store(writer, "me.stored", name, old, new, change.value.type)
        writer.line("w.columns.rewritten.add(me.row)")
    return True


def _built_in(writer: ExpressionWriter, change: Change, member: Member) -> bool:
    built_in, type_ = member.property, change.value.type
    if built_in is None or built_in.set is None or member.may_be_variable:
        return False
    may_add = type_ in (NUMBER, VECTOR)
    if not always_fits(type_, built_in.type) or (change.verb == "add" and not may_add):
        return False
    owner = writer.boxed(member.owner)
    writer.require_entity(owner, member.name)
    new = writer.write(change.value)
    if change.verb == "add":
        old = members.member(writer, member, owner)
        sums = zip(_numbers(writer, old, change), _numbers(writer, new, change), strict=True)
        totals = [writer.total(a, b) for a, b in sums]
        new = Pair(*totals) if type_ == VECTOR else totals[0]
    if built_in.is_built_in and member.name in PLAINLY_SET:
        _write_motion(writer, owner, PROPERTY_COLUMNS[member.name], _numbers(writer, new, change))
    elif held := field_column_of(built_in):
        first = writer.read_cell(owner, held.column)
        writer.check(f"{first} != {first}", f"{writer.bind(built_in.get)}({owner})")
        if built_in.field.has_checks:
            writer.line(f"{writer.bind(built_in.field.check)}({boxed(new)})")
        for index, number in zip(held.columns, _numbers(writer, new, change), strict=True):
            with writer.block(f"if {writer.read_cell(owner, index)} != {number}:"):
                stored = writer.once(f"float({number})") if held.is_flag else number
                writer.write_cell(owner, index, stored)
                writer.write_cell(owner, LAG, repr(FIELD_LAG))
    elif built_in.source:
        with _unless_same(writer, owner, built_in, boxed(new)):
            writer.perform(World.set_planned_field, "w", owner, writer.bind(built_in), boxed(new))
    else:
        writer.perform(built_in.set, "w", owner, boxed(new))
    return True


def _unless_same(
    writer: ExpressionWriter, owner: str, field: Property, new: str
) -> AbstractContextManager[None]:
    """Skips setting a field to the value that it has, unless columns or hooks would notice that."""
    component, key = field.source
    led = LEADING_FIELDS.get(component.name, {}).get(key)
    if led and led.countdown and field.type == NUMBER:
        old, left = writer.read_cell(owner, led.columns[0]), writer.read_cell(owner, led.countdown)
        return writer.block(f"if {old} != {new} or {left} != {writer.bind(math.inf)}:")
    if not ignores_same_value(field):
        return nullcontext()
    nothing = writer.bind(_NO_FIELDS)
    fields = f"{owner}.parts_column[{owner}.row].get({writer.bind(component.name)}, {nothing})"
    may_lead = f" or {writer.read_cell(owner, LED)}" if led else ""
    return writer.block(f"if {fields}.get({writer.bind(key)}, {nothing}) != {new}{may_lead}:")


def _foreign_number(writer: ExpressionWriter, change: Change, member: Member) -> bool:
    """A variable of an entity whose type is only known in play. It is likely in a column."""
    if member.property is not None or change.value.type != NUMBER:
        return False
    owner, name = writer.boxed(member.owner), writer.bind(member.name)
    writer.require_entity(owner, member.name)
    number = writer.boxed(change.value)
    index = writer.shared(f"{owner}.prefab.number_columns.get({name})")
    cell = f"{owner}.cells[{index}][{owner}.row]"
    old = writer.once(f"{cell} if {index} else {writer.bind(math.nan)}")
    new = writer.once(f"{old} + {number}") if change.verb == "add" else number
    with writer.block(f"if {old} - {new} - ({old} - {new}):"):  # either is NaN or infinite
        writer.line(_by_slot(writer, change, Slot, owner, name, "()", number))
    with writer.block("else:"):
        writer.line(f"{cell} = {new}")
    writer.forget()
    return True


def _in_list(writer: ExpressionWriter, change: Change) -> bool:
    """An edit of a variable's list or record, with a short cut for the commonest ones."""
    slot, indices = change.target.slot, list[Tree]()
    while type(slot) is Invoke and slot.run is item_slot:
        slot, index = slot.args
        indices.insert(0, index)
    if change.verb not in (("write", "add") if indices else _AT_ONCE):
        return False
    kind: type[Slot] = Slot
    if type(slot) is Constant:
        owner, name = writer.bind(slot.value.owner), writer.bind(slot.value.name)
        store = members.store_of(writer, slot.value.owner)
    elif type(slot) is LocalSlot:
        kind, name = Held, writer.bind(slot.key)
        owner = store = writer.holder_of(slot.key)
    elif type(slot) is Invoke and slot.run is member_slot and type(slot.args[1]) is Constant:
        owner, name = writer.boxed(slot.args[0]), writer.bind(slot.args[1].value)
        writer.require_entity(owner, slot.args[1].value)
        store = f"{owner}.stored"
    else:
        return False
    path = writer.once(f"({''.join(f'{writer.boxed(index)}, ' for index in indices)})")
    value, items = writer.boxed(change.value), f"{store}.get({name})"
    is_add, is_field = change.verb == "add", len(indices) == 1 and _is_field_name(indices[0])
    if is_field:
        edit = f"w, {store}, {name}, {writer.boxed(indices[0])}, {value}, {is_add}"
        is_done = f"{writer.bind(edit_plain_field)}({edit})"
    elif indices:
        is_done = f"{writer.bind(edit_plain_item)}({items}, {path}, {value}, {is_add})"
    else:
        is_done = f"{writer.bind(_AT_ONCE[change.verb])}(w, {items}, {value})"
    writer.line(f"if not {is_done}: {_by_slot(writer, change, kind, owner, name, path, value)}")
    if is_field and type(slot) is Invoke:
        writer.line(f"w.columns.rewritten.add({owner}.row)")
    writer.forget()
    return True


def _is_field_name(index: Tree) -> bool:
    return type(index) is Constant and type(index.value) is str


def _by_slot(
    writer: ExpressionWriter, change: Change, kind: type[Slot], *slot_and_value: str
) -> str:
    """The source of the change with no short cut, from the fields of its slot and its value."""
    *fields, value = slot_and_value
    slot = f"{writer.bind(kind)}({', '.join(fields)})"
    return f"{writer.bind(getattr(Slot, change.verb))}({slot}, w, {value})"


def _numbers(writer: ExpressionWriter, value: Operand, change: Change) -> list[str]:
    return list(writer.unpacked(value)) if change.value.type == VECTOR else [boxed(value)]


def _write_motion(
    writer: ExpressionWriter, owner: str, indices: tuple[int, ...], numbers: list[str]
) -> None:
    for index, number in zip(indices, numbers, strict=True):
        writer.write_cell(owner, index, number)
    if indices[0] in STARTS:
        for index, start in STARTS.items():
            writer.write_cell(owner, start, writer.read_cell(owner, index))
        writer.line("w.columns.jumps += 1")
