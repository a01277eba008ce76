"""Reads the left side of `set` and its kin: something that can be read and written."""

import ast
from contextlib import suppress
from typing import Any, NamedTuple

from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.expressions import subtree
from ecsarcade.schema.members import entity_member, owner_hint, shared_variable
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.slots import Slot, coordinate_slot, item_slot, member_slot
from ecsarcade.schema.syntax import Mistake, attribute_of, parse, source_of
from ecsarcade.schema.translator import Translator
from ecsarcade.schema.tree import Constant, Invoke, Member, Shared, Tree
from ecsarcade.schema.types import ANY, ENTITY, LIST, NUMBER, Type, either, is_list, may_fit


class Target(NamedTuple):
    type: Type
    slot: Tree  # gives its `Slot`
    #: How to read it, if it is a whole variable or property and not an item of one.
    whole: Shared | Member | None = None
    field: Any = None  # the `Field` that reads its new value, if it is a component's


def target(key: Scalar, scope: Scope) -> Target | None:
    """None, with the mistake reported, if `key` is not something that content may set."""
    try:
        return _target(parse(key.text.strip()), Translator(key, scope))
    except Mistake as mistake:
        scope.error(key.at(mistake.offset), str(mistake))
    except ContentError as error:
        scope.vocabulary.report.include(error)
    return None


def _target(tree: ast.expr, context: Translator) -> Target:
    scope = context.scope
    if isinstance(tree, ast.Subscript):
        return _item(tree.value, subtree(tree.slice, context.scalar, scope, NUMBER).tree, context)
    if not isinstance(tree, ast.Attribute):
        written = source_of(tree, context.text)[:60]
        hint = owner_hint(scope, written) or ", as in game.score or self.x"
        raise Mistake(0, f"cannot set '{written}': a target has its owner in front{hint}")
    if shared := context.shared_owner(tree):
        name, offset = attribute_of(tree, context.text)
        type_ = shared_variable(scope, shared, name, offset)
        return Target(type_, Constant(ANY, Slot(shared, name)), Shared(type_, shared, name))
    owner_node, name, offset = context.split_member(tree)
    if name in ("x", "y"):
        type_ = context.visit(owner_node, either(ENTITY, LIST)).type
        if is_list(type_):
            return _item(owner_node, Constant(NUMBER, float(name == "y")), context)
        if type_ == ANY and isinstance(owner_node, ast.Subscript):
            with suppress(Mistake):  # the list is no variable, so only an entity in it can change
                return _coordinate(owner_node, name, offset, context)
    return _member(owner_node, name, offset, context)


def _coordinate(owner_node: ast.expr, name: str, offset: int, context: Translator) -> Target:
    """The x or y of a list's item, which may be a vector or an entity."""
    item = _target(owner_node, context)
    _member(owner_node, name, offset, context)  # only to check it
    return Target(NUMBER, Invoke(ANY, coordinate_slot, [item.slot, Constant(ANY, name)]))


def _member(owner_node: ast.expr, name: str, offset: int, context: Translator) -> Target:
    owner = subtree(owner_node, context.scalar, context.scope, ENTITY).tree
    is_self = source_of(owner_node, context.text) == "self"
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
    use = "component", name.partition(".")[0]
    context.scope.vocabulary.note_use(*use, context.scalar.place)
    return Target(type_, slot, whole, built_in.field)


def _item(list_node: ast.expr, index: Tree, context: Translator) -> Target:
    whole = _target(list_node, context)
    if not may_fit(whole.type, LIST):
        raise Mistake(list_node.col_offset, f"only a list has items, and this is {whole.type}")
    return Target(whole.type.item or ANY, Invoke(ANY, item_slot, [whole.slot, index]))
