"""Reads records: a map as a value, and the fields of one."""

import ast
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ecsarcade.schema.errors import Fault, Place, suggest
from ecsarcade.schema.operations import SIZED, Meter, new_record
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake
from ecsarcade.schema.tree import Checked, Conformed, Constant, Items, Member, Metered, Tree
from ecsarcade.schema.types import ANY, LIST, RecordValue, Type, record_type, widened
from ecsarcade.schema.words import RESERVED_WORDS


def wanted_fields(names: Iterable[str], expected: Type) -> dict[str, Type]:
    """The type that each field must have. Raises `Fault`."""
    names, known = list(names), dict(expected.fields)
    for name in names:
        if not name.isidentifier() or name in RESERVED_WORDS:
            raise Fault(f"'{name[:60]}' cannot be a record's field: use letters, digits and _")
        if names.count(name) > 1:
            raise Fault(f"this record has '{name}' twice")
        if known and name not in known:
            raise Fault(f"this record should have no field '{name}'{suggest(name, known)}")
    if lacking := [name for name in known if name not in names]:
        raise Fault(f"this record lacks '{lacking[0]}'; give every field, or set just one")
    return {name: known.get(name, ANY) for name in names}


def record_tree(fields: dict[str, Tree], scope: Scope, place: Place) -> Tree:
    """A `Constant`, if every field is."""
    scope.vocabulary.record_fields.update(fields)
    type_ = record_type({name: widened(tree.type) for name, tree in fields.items()})
    make = partial(new_record, tuple(fields))
    values = [tree.value for tree in fields.values() if type(tree) is Constant]
    if len(values) == len(fields):
        return Constant(type_, make(tuple(values)))
    return Checked(type_, Metered(LIST, Items(LIST, list(fields.values()))), make, place)


def field_type(record: Type, name: str, offset: int) -> Type:
    known = dict(record.fields)
    if known and name not in known:
        raise Mistake(offset, f"this record has no field '{name}'{suggest(name, known)}")
    return known.get(name, ANY)


def read_field(record: Tree, name: str, offset: int, scope: Scope) -> Tree:
    """A variable may have come to hold a record of other fields, so the type is checked in play."""
    for part in name.split("."):  # `look.color` comes as one name
        type_, read = field_type(record.type, part, offset), Member(ANY, record, part)
        record = read if type_ == ANY else Conformed(type_, read, type_, scope.vocabulary.conform)
    return record


def may_be_field(owner: Type, name: str, scope: Scope) -> bool:
    """Whether `owner.name` may be a record's, though the owner's type is unknown."""
    return owner == ANY and name.partition(".")[0] in scope.vocabulary.record_fields


def field_names(node: ast.Dict, source: Callable[[ast.expr], str]) -> list[str]:
    return [source(key).strip("'\"") if key else "**" for key in node.keys]


def with_field(record: RecordValue, name: str, value: Any) -> RecordValue:
    """`name` is one of its fields."""
    fields = record.fields | {name: value}
    if type(value) not in SIZED and type(record.fields[name]) not in SIZED:
        return RecordValue(fields, record.weight, record.depth)
    return new_record(tuple(fields), tuple(fields.values()))


def edit_plain_field(
    meter: Meter, store: dict[str, Any], name: str, field: str, value: Any, is_add: bool
) -> bool:
    """A short cut of `Slot.write` and `Slot.add`, for a field of a record that a variable holds.

    False if the field is a list or a record, changes its type, or if it is a mistake.
    """
    if type(record := store.get(name)) is not RecordValue or field not in record.fields:
        return False
    if type(old := record.fields[field]) is not type(value) or type(value) in SIZED:
        return False
    if is_add and (type(value) is not float or (value := old + value) - value):
        return False
    meter.allocate(record.weight)
    store[name] = with_field(record, field, value)
    return True
