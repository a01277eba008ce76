"""Writes the reading of variables and properties."""

from ecsarcade.compiler.operands import Operand, Pair, Writer
from ecsarcade.core.built_ins import PROPERTY_COLUMNS, field_column_of
from ecsarcade.core.columns import STATE
from ecsarcade.core.entity import Entity
from ecsarcade.schema.lists import ListBuffer
from ecsarcade.schema.operations import field_of
from ecsarcade.schema.slots import read_member
from ecsarcade.schema.tree import Member, Shared, is_me
from ecsarcade.schema.types import ANY, NUMBER, VECTOR, Type, is_list
from ecsarcade.schema.variables import HOMES, missing

#: What the variables that are in no column depend on.
STORED = "stored"
_ABSENT = object()


def may_be_buffer(type_: Type) -> bool:
    return type_ == ANY or is_list(type_)


def frozen(writer: Writer, value: Operand, type_: Type) -> Operand:
    """A variable's value, fit to leave the variable."""
    if isinstance(value, Pair) or not may_be_buffer(type_):
        return value
    source = f"{value}.freeze(w) if type({value}) is {writer.bind(ListBuffer)} else {value}"
    return writer.shared(source, STORED)


def store_of(writer: Writer, owner: str) -> str:
    return writer.shared(f"w.{HOMES[owner]}.stored")


def shared_variable(writer: Writer, tree: Shared) -> str:
    """A list may come as a `ListBuffer`."""
    store, name = store_of(writer, tree.owner), writer.bind(tree.name)
    source = f"{store}[{name}]"
    if tree.owner != "game" or not writer.is_in_rule:
        refuse = f"{writer.bind(missing)}({writer.bind(tree.owner)}, {name}, {store})"
        writer.check(f"{name} not in {store}", refuse)
    return writer.shared(source, STORED)


def is_own_variable(writer: Writer, tree: Member) -> bool:
    return is_me(tree.owner) and writer.prefab is not None and tree.name in writer.prefab.vars


def is_property(writer: Writer, tree: Member) -> bool:
    """Whether it is sure to be an entity's property, and no variable."""
    is_of_entity = tree.owner.type.base == "entity" and not is_own_variable(writer, tree)
    return is_of_entity and tree.property is not None and not tree.may_be_variable


def member(writer: Writer, tree: Member, owner: str | None = None) -> Operand:
    """A list may come as a `ListBuffer`."""
    name, built_in, prefab = tree.name, tree.property, writer.prefab
    if tree.owner.type == VECTOR:
        return writer.coordinate(tree.owner, name == "y")
    if prefab is not None and is_own_variable(writer, tree):
        if name in prefab.number_columns:
            return writer.read_cell("me", prefab.number_columns[name])
        if name in prefab.flag_columns:
            return writer.shared(f"{writer.read_cell('me', prefab.flag_columns[name])} != 0.0")
        return writer.shared(f"me.stored[{writer.bind(name)}]", STORED)
    owner = owner or writer.boxed(tree.owner)
    if tree.owner.type.base == "record":
        return writer.shared(f"{writer.bind(field_of)}({owner}, {writer.bind(name)})")
    if built_in is None or not is_property(writer, tree):
        key, getter = writer.bind(name), writer.bind(built_in and built_in.get)
        read = f"{writer.bind(read_member)}({owner}, {key}, {getter})"
        if not (writer.is_in_rule and tree.type == NUMBER and tree.owner.type.base == "entity"):
            if built_in:
                return writer.once(read)
            is_entity, absent = f"type({owner}) is {writer.bind(Entity)}", writer.bind(_ABSENT)
            stored, in_column = (
                f"({owner}).{method}({key}, {absent}) if {is_entity} else {absent}"
                for method in ("stored.get", "variable")
            )
            value = writer.once(stored)
            for slower in (in_column, read):
                writer.line(f"if {value} is {absent}: {value} = {slower}")
            return value
        writer.require_entity(owner, name)
        index = writer.shared(f"{owner}.prefab.number_columns.get({key})")
        number = writer.once(f"{owner}.cells[{index}][{owner}.row] if {index} else {read}")
        writer.line(f"if {number} != {number}: {number} = {read}")  # a default yet to come
        return number
    writer.require_entity(owner, name)
    if built_in.is_built_in and name in PROPERTY_COLUMNS:
        numbers = [writer.read_cell(owner, index) for index in PROPERTY_COLUMNS[name]]
        return numbers[0] if len(numbers) == 1 else Pair(*numbers)
    if built_in.is_built_in and name == "owner":
        return writer.shared(f"{owner}.owner")
    if built_in.is_built_in and name == "state":
        return writer.shared(f"{owner}.prefab.in_state[{writer.read_cell(owner, STATE)}].name")
    if held := field_column_of(built_in):
        number = writer.read_cell(owner, held.column)
        writer.check(f"{number} != {number}", f"{writer.bind(built_in.get)}({owner})")
        if held.is_vector:
            return Pair(number, writer.read_cell(owner, held.column + 1))
        return writer.shared(f"{number} != 0.0") if held.is_flag else number
    if built_in.is_built_in or built_in.source:
        return writer.once(f"{writer.bind(built_in.get)}({owner})")
    return writer.call(built_in.get, owner)
