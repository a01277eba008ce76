"""Compiles the left side of `set` and its kin: something that can be read and written."""

import ast
from collections.abc import Callable
from contextlib import suppress
from operator import attrgetter
from typing import Any, NamedTuple

from ecsarcade.schema import operations
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.expressions import subtree
from ecsarcade.schema.members import entity_member, owner_hint, shared_variable
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, attribute_of, parse, source_of
from ecsarcade.schema.translator import Translator
from ecsarcade.schema.types import ANY, ENTITY, LIST, NUMBER, Type, either, is_list, may_fit
from ecsarcade.schema.values import Frame, Value, constant


class Slot(NamedTuple):
    """One particular variable, property or item. Both calls may raise `Fault`."""

    read: Callable[[], Any]
    write: Callable[[Any], None]
    owner: Any  # the entity that it belongs to, if any
    path: tuple[Any, ...] = ()  # tells it from its owner's other slots


class Target(NamedTuple):
    type: Type
    find: Callable[[Frame], Slot]
    field: Any = None  # the `Field` that reads its new value, if it is a component's
    #: For a variable that is sure to exist: the dict that holds it, and its name there.
    home: tuple[Callable[[Frame], dict[str, Any]], str] | None = None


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
        return _item(tree.value, subtree(tree.slice, context.scalar, scope, NUMBER), context)
    if not isinstance(tree, ast.Attribute):
        written = source_of(tree, context.text)[:60]
        hint = owner_hint(scope, written) or ", as in game.score or self.x"
        raise Mistake(0, f"cannot set '{written}': a target has its owner in front{hint}")
    if shared := context.shared_owner(tree):
        name, offset = attribute_of(tree, context.text)
        type_ = shared_variable(scope, shared, name, offset)
        home = attrgetter(f"world.{shared}_vars")
        sure = (home, name) if shared == "game" else None
        return Target(type_, lambda f: _variable(f, home(f), name, shared, None), home=sure)
    owner_node, name, offset = context.split_member(tree)
    if name in ("x", "y"):
        type_ = context.visit(owner_node, either(ENTITY, LIST)).type
        if is_list(type_):
            return _item(owner_node, constant(float(name == "y")), context)
        if type_ == ANY and isinstance(owner_node, ast.Subscript):
            with suppress(Mistake):  # the list is no variable, so only an entity in it can change
                return _coordinate(owner_node, name, offset, context)
    return _member(owner_node, name, offset, context)


def _coordinate(owner_node: ast.expr, name: str, offset: int, context: Translator) -> Target:
    """The x or y of a list's item, which may be a vector or an entity."""
    of_vector = _item(owner_node, constant(float(name == "y")), context)
    of_entity, owner = _member(owner_node, name, offset, context), _target(owner_node, context)

    def find(frame: Frame) -> Slot:
        return (of_vector if type(owner.find(frame).read()) is tuple else of_entity).find(frame)

    return Target(NUMBER, find)


def _variable(frame: Frame, variables: dict[str, Any], name: str, who: str, owner: Any) -> Slot:
    def write(value: Any) -> None:
        if type(value) is tuple:
            operations.metered(frame.world, value)
        operations.store(variables, name, value, who)

    return Slot(lambda: operations.variable(variables, name, who), write, owner, (who, name))


def _member(owner_node: ast.expr, name: str, offset: int, context: Translator) -> Target:
    owner = subtree(owner_node, context.scalar, context.scope, ENTITY)
    is_self = source_of(owner_node, context.text) == "self"
    member = entity_member(context.scope, owner.type, is_self, name, offset)
    built_in, conform = member.property, context.scope.vocabulary.conform
    if built_in and not built_in.set and not member.may_be_variable:
        advice = "; use the action 'state: NAME'" if name == "state" else ""
        raise Mistake(offset, f"'{name}' can be read but not set{advice}")

    def find(frame: Frame) -> Slot:
        entity = operations.entity(owner.get(frame), name)
        if built_in is None or name in entity.vars:
            return _variable(frame, entity.vars, name, entity.type, entity)

        def write(value: Any) -> None:
            if built_in.set is None:
                raise Fault(f"'{name}' can be read but not set")
            if type(value) is not float or built_in.type is not NUMBER:
                conform(value, built_in.type)
            built_in.set(frame.world, entity, value)

        return Slot(lambda: built_in.get(entity), write, entity, (name,))

    if built_in is None or member.may_be_variable:
        is_sure = is_self and context.scope.me is not None and name in context.scope.me.vars
        return Target(member.type, find, home=(attrgetter("me.vars"), name) if is_sure else None)
    use = "component", name.partition(".")[0]
    context.scope.vocabulary.note_use(*use, context.scalar.place)
    return Target(member.type, find, built_in.field)


def _item(list_node: ast.expr, index: Value, context: Translator) -> Target:
    whole = _target(list_node, context)
    if not may_fit(whole.type, LIST):
        raise Mistake(list_node.col_offset, f"only a list has items, and this is {whole.type}")

    def find(frame: Frame) -> Slot:
        slot, wanted = whole.find(frame), index.get(frame)

        def write(value: Any) -> None:
            items = slot.read()
            if type(items) is not tuple:
                raise Fault(f"only a list has items, and this is {operations.mention(items)}")
            changed = list(items)
            changed[operations.position_in(items, wanted)] = value
            slot.write(tuple(changed))

        path = (*slot.path, wanted)
        return Slot(lambda: operations.item(slot.read(), wanted), write, slot.owner, path)

    return Target(whole.type.item or ANY, find)
