"""A checked piece of content that can be worked out: a constant or a compiled expression."""

from collections.abc import Callable, Iterator
from typing import Any

from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.tree import Checked, Constant, Fields, Items, Tree
from ecsarcade.schema.types import ANY, Type

FAILURES = (Fault, ArithmeticError, ValueError)


class Frame:
    """What an expression can see: the world, `self`, and the bare names of its rule."""

    __slots__ = ("me", "names", "world")

    def __init__(self, world: Any, me: Any = None, names: dict[str, Any] | None = None) -> None:
        self.world = world
        self.me = me
        self.names = {} if names is None else names


#: Turns a tree into the function that works it out.
Compiler = Callable[[Tree], Callable[[Frame], Any]]


class Value:
    """`get(frame)` works it out. When `constant` is true, `fixed` is the result.

    `inputs` are the expressions in it, and `assemble` makes the result from theirs. So a result
    that is dear to make, such as a whole look, can be remembered by its few inputs.
    """

    __slots__ = ("assemble", "constant", "fixed", "get", "inputs", "tree", "type")

    def __init__(
        self,
        tree: Tree,
        inputs: list["Value"],
        assemble: Callable[[Iterator[Any]], Any],
        get: Callable[[Frame], Any] | None = None,
    ) -> None:
        self.tree, self.type = tree, tree.type
        self.inputs, self.assemble = inputs, assemble
        self.get = get or (lambda frame: assemble(each.get(frame) for each in inputs))
        self.constant = False
        self.fixed: Any = None


def constant(fixed: Any, type_: Type = ANY) -> Value:
    def give(_: object) -> Any:
        return fixed

    value = Value(Constant(type_, fixed), [], give, give)
    value.constant, value.fixed = True, fixed
    return value


def compiled(tree: Tree, compiler: Compiler) -> Value:
    """One expression. It is compiled on first use, which keeps loading quick."""

    def compile_and_get(frame: Frame) -> Any:
        value.get = compiler(tree)
        return value.get(frame)

    value = Value(tree, [], next, compile_and_get)
    value.inputs = [value]
    return value


#: The result of parsing a mistake. It is never run, since the load fails.
INVALID = Value(Constant(ANY, None), [], lambda _: None)


def failure(error: Exception, place: Place) -> ContentError:
    if isinstance(error, ZeroDivisionError):
        return ContentError.at(place, "division by zero")
    if isinstance(error, OverflowError):
        return ContentError.at(place, "the result is not a finite number")
    return ContentError.at(place, str(error))


def mapped(
    value: Value, convert: Callable[[Any], Any], place: Place, is_range: bool = False
) -> Value:
    """Pass each result through `convert`, which may raise `Fault`. A constant is passed at once."""
    if value is INVALID:
        return value

    def assemble(inputs: Iterator[Any]) -> Any:
        try:
            return convert(value.assemble(inputs))
        except FAILURES as error:
            raise failure(error, place) from None

    if value.constant:
        return constant(assemble(iter(())), value.type)
    return Value(Checked(value.type, value.tree, convert, place, is_range), value.inputs, assemble)


def record_of(parts: dict[str, Value]) -> Value:
    """Several values as one dict, worked out in order."""
    if INVALID in parts.values():
        return INVALID
    fixed = {name: part.fixed for name, part in parts.items()}
    varying = {name: part for name, part in parts.items() if not part.constant}
    if not varying:
        return constant(fixed)
    return Value(
        Fields(ANY, fixed, {name: part.tree for name, part in varying.items()}),
        [each for part in varying.values() for each in part.inputs],
        lambda inputs: fixed | {name: part.assemble(inputs) for name, part in varying.items()},
    )


def tuple_of(items: list[Value], type_: Type = ANY) -> Value:
    if INVALID in items:
        return INVALID
    if all(item.constant for item in items):
        return constant(tuple(item.fixed for item in items), type_)
    return Value(
        Items(type_, [item.tree for item in items]),
        [each for item in items for each in item.inputs],
        lambda inputs: tuple([item.assemble(inputs) for item in items]),
    )
