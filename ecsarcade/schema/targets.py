"""Reads the left side of `set` and its kin: something that can be read and written."""

import ast
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple, TypeGuard

from ecsarcade.schema.boards import SetCell, value_type
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.expressions import subtree
from ecsarcade.schema.members import entity_member, owner_hint, shared_variable
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.records import field_type, may_be_field
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.slots import Slot, coordinate_slot, item_slot, member_slot
from ecsarcade.schema.syntax import Mistake, attribute_of, parse, source_of
from ecsarcade.schema.translator import Translator
from ecsarcade.schema.tree import (
    Constant,
    Invoke,
    Local,
    LocalSlot,
    Me,
    Member,
    Shared,
    Tree,
    bare,
    is_me,
)
from ecsarcade.schema.types import ANY, ENTITY, LIST, NUMBER, VECTOR, Type, either, is_list, may_fit


class Target(NamedTuple):
    type: Type
    slot: Tree  # gives its `Slot`
    #: How to read it, if it is a whole variable or property and not an item of one.
    whole: Shared | Member | None = None
    field: Any = None  # the `Field` that reads its new value, if it is a component's
    local: Local | None = None  # likewise, if it is a whole bare name
    cell: SetCell | None = None  # if it is a cell of a board; `slot` then gives which
    #: If it is the x or the y of a built-in vector: that vector, and 0 or 1.
    coordinate: "tuple[Target, int] | None" = None


def target(key: Scalar, scope: Scope, takes_locals: bool = False) -> Target | None:
    """None, with the mistake reported, if `key` is not something that content may set."""
    if not takes_locals:  # what keeps the slot would outlast the name
        scope = replace(
            scope, meanings={k: m for k, m in scope.meanings.items() if not _is_local(m)}
        )
    try:
        tree, context = parse(key.text.strip()), Translator(key, scope)
        if takes_locals and isinstance(tree, ast.Subscript):
            return _cell(tree, context) or _target(tree, context)
        return _target(tree, context)
    except Mistake as mistake:
        scope.error(key.at(mistake.offset), str(mistake))
    except ContentError as error:
        scope.vocabulary.report.include(error)
    return None


def _is_local(meaning: Tree | None) -> TypeGuard[Local]:
    return type(meaning) is Local


def _cell(tree: ast.Subscript, context: Translator) -> Target | None:
    if (board := context.board_named(tree.value)) is None:
        return None
    if isinstance(tree.slice, ast.Tuple | ast.Slice):
        raise Mistake(0, f"a cell is a list: write {board}[[column, row]]")
    cell = subtree(tree.slice, context.scalar, context.scope, VECTOR).tree
    return Target(value_type(board), cell, cell=SetCell(board, context.scope.vocabulary.sections))


def _target(tree: ast.expr, context: Translator) -> Target:
    scope = context.scope
    if board := context.board_named(tree.value if isinstance(tree, ast.Subscript) else tree):
        raise Mistake(
            0, f"only 'set', as in \"{board}[[column, row]]\", and 'paint' change a board"
        )
    if isinstance(tree, ast.Subscript):
        return _item(tree.value, subtree(tree.slice, context.scalar, scope, NUMBER).tree, context)
    if not isinstance(tree, ast.Attribute):
        written = source_of(tree, context.text)[:60]
        if written in scope.locals:
            if _is_local(local := scope.meanings.get(scope.locals[written][0])):
                return Target(local.type, LocalSlot(ANY, local.key), local=local)
            advice = (
                "only set, add and the list actions change a bare name, and only one from 'let'"
            )
            raise Mistake(0, f"cannot set '{written}': {advice}")
        hint = owner_hint(scope, written) or ", as in game.score or self.x"
        raise Mistake(0, f"cannot set '{written}': a target has its owner in front{hint}")
    if shared := context.shared_owner(tree):
        name, offset = attribute_of(tree, context.text)
        type_ = shared_variable(scope, shared, name, offset)
        return Target(type_, Constant(ANY, Slot(shared, name)), Shared(type_, shared, name))
    owner_node, name, offset = context.split_member(tree)
    is_coordinate = name in ("x", "y")
    type_ = context.visit(owner_node, either(ENTITY, LIST) if is_coordinate else ENTITY).type
    if is_coordinate and is_list(type_):
        return _item(owner_node, Constant(NUMBER, float(name == "y")), context)
    if type_.base == "record":
        found = _target(owner_node, context)
        for part in name.split("."):
            slot = Invoke(ANY, item_slot, [found.slot, Constant(ANY, part)])
            found = Target(field_type(found.type, part, offset), slot)
        return found
    is_field = "." not in name and may_be_field(type_, name, scope)
    is_variable = isinstance(owner_node, ast.Attribute) and not may_be_field(
        ANY, attribute_of(owner_node, context.text)[0], scope
    )
    if is_field or (is_coordinate and type_ == ANY and not is_variable):
        with suppress(Mistake):  # what holds it is no variable, so only an entity can change
            return _in_unknown(owner_node, name, offset, context, is_field)
    return _member(owner_node, name, offset, context)


def _in_unknown(
    owner_node: ast.expr, name: str, offset: int, context: Translator, is_field: bool
) -> Target:
    """A member of what may be a vector, a record or an entity."""
    holder = _target(owner_node, context)
    with suppress(*[Mistake] * is_field):
        _member(owner_node, name, offset, context)  # only to check it, and note its use
    slot = Invoke(ANY, coordinate_slot, [holder.slot, Constant(ANY, name)])
    return Target(ANY if is_field else NUMBER, slot)


def _member(owner_node: ast.expr, name: str, offset: int, context: Translator) -> Target:
    owner = subtree(owner_node, context.scalar, context.scope, ENTITY).tree
    is_self = is_me(owner)
    type_, built_in, may_be_variable = entity_member(
        context.scope, owner.type, is_self, name, offset
    )
    if built_in and not built_in.set and not may_be_variable:
        advice = "; use the action 'state: NAME'" if name == "state" else ""
        raise Mistake(offset, f"'{name}' can be read but not set{advice}")
    slot = Invoke(ANY, member_slot, [owner, Constant(ANY, name)])
    whole = Member(type_, owner, name, built_in, may_be_variable)
    if built_in is None or may_be_variable:
        return Target(type_, slot, whole)
    for use in (("component", name.partition(".")[0]), ("target", name)):
        context.scope.vocabulary.note_use(*use, context.scalar.place)
    return Target(type_, slot, whole, built_in.field)


def _item(list_node: ast.expr, index: Tree, context: Translator) -> Target:
    whole = _target(list_node, context)
    if not may_fit(whole.type, LIST):
        raise Mistake(list_node.col_offset, f"only a list has items, and this is {whole.type}")
    found = Target(whole.type.item or ANY, Invoke(ANY, item_slot, [whole.slot, index]))
    axis = fixed.value if type(fixed := bare(index)) is Constant else None
    if axis in (0, 1) and _is_built_in_vector(whole.whole):
        return found._replace(coordinate=(whole, int(axis)))
    return found


def _is_built_in_vector(whole: Tree | None) -> bool:
    """Such a one is never a longer list, and its owner can be worked out twice."""
    if type(whole) is not Member or whole.property is None or whole.may_be_variable:
        return False
    return whole.type == VECTOR and type(bare(whole.owner)) in (Me, Local)
