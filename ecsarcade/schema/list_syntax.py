"""Translates slices, and the list functions whose arguments are no plain values."""

import ast
from collections.abc import Callable
from typing import Any, Protocol

from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.operations import mention
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, source_of
from ecsarcade.schema.tree import Call, Comprehension, Constant, Items, Local, Loop, Metered, Tree
from ecsarcade.schema.types import ANY, LIST, NAME, NUMBER, VECTOR, Type, is_list, list_of
from ecsarcade.schema.values import Frame


class Context(Protocol):
    """What is needed of the translator."""

    text: str
    scalar: Scalar
    scope: Scope

    def visit(self, node: ast.expr, hint: Type = ...) -> Tree: ...
    def expect(self, node: ast.expr, expected: Type) -> Tree: ...
    def in_play(self, tree: Tree) -> Tree: ...


def _sliced(frame: Frame, items: Any, *bounds: float | None) -> Any:
    if type(items) not in (tuple, str):
        raise Fault(f"only a list has items, and this is {mention(items)}")
    for bound in bounds:
        if bound is not None and not bound.is_integer():
            raise Fault(f"an index is a whole number, not {mention(bound)}")
    if bounds[2] == 0:
        raise Fault("a slice's step cannot be 0")
    part = items[slice(*(None if bound is None else int(bound) for bound in bounds))]
    frame.world.allocate(len(part) // 4)
    return part


SLICE = Function("[:]", {}, ANY, _sliced, "", needs_frame=True, is_built_in=True)


def slice_of(context: Context, items: Tree, node: ast.Slice) -> Tree:
    bounds = [
        Constant(ANY, None) if bound is None else context.expect(bound, NUMBER)
        for bound in (node.lower, node.upper, node.step)
    ]
    type_ = list_of(items.type.item) if items.type.item else ANY if items.type == ANY else NAME
    return context.in_play(Call(type_, SLICE, [items, *bounds], 0))


def keyed(context: Context, node: ast.Call, function: Function) -> Tree:
    """`least(key for item in list)` and its kin, whose `run` gets a list of [key, item]."""
    written = node.args[0]
    if not isinstance(written, ast.GeneratorExp | ast.ListComp):
        advice = {"least": "min", "most": "max"}.get(function.name, "sorted")
        raise Mistake(
            written.col_offset,
            f"{function.name}() takes a key for each item, as in {function.name}(e.y for e in "
            f"all(ball)); for plain numbers, use {advice}()",
        )
    keys = context.visit(written)
    if type(keys) is not Metered or type(inner := keys.value) is not Comprehension:
        return keys  # a mistake, which is already noted
    if inner.element.type.base in ("entity", "record"):
        key = source_of(written.elt, context.text)[:60]
        message = (
            f"'{key}' is {inner.element.type}, which has no order; a key is a number or a text"
        )
        raise Mistake(written.elt.col_offset, message)
    names: list[Tree] = [Local(c.type, c.key) for c in inner.clauses if type(c) is Loop]
    item = names[0] if len(names) == 1 else Items(LIST, names)
    pairs = Comprehension(LIST, inner.clauses, Items(LIST, [inner.element, item]))
    assert callable(function.returns)
    return Call(function.returns([list_of(item.type)]), function, [Metered(LIST, pairs)], 0)


def warn_of_list_arithmetic(
    sign: str,
    sides: tuple[Tree, Tree],
    hint: Type,
    place: Place,
    warn: Callable[[Place, str], None],
) -> None:
    """Where Python would repeat or join lists, and no vector can be meant."""
    written = [items for items in map(_written_items, sides) if items is not None]
    if not written or VECTOR in (hint, *hint.options):
        return
    is_constant = all(type(side) is Constant for side in sides)
    if sign == "*" and (len(written[0]) == 1 or (is_constant and not any(written[0]))):
        warn(place, "'*' multiplies each item of a list; to repeat one, write repeated(item, n)")
    is_joined = any(len(items) < 2 for items in written) or (is_constant and hint != NUMBER)
    if sign == "+" and is_joined and all(is_list(side.type) or side.type == ANY for side in sides):
        warn(place, "'+' adds two lists item by item; to join them, write concat(a, b)")


def _written_items(tree: Tree) -> Any:
    if type(tree) is Items:
        return tree.items
    return tree.value if type(tree) is Constant and type(tree.value) is tuple else None
