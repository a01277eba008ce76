"""A checked piece of content that can be worked out: a constant or a compiled expression."""

import builtins
from collections.abc import Callable
from functools import lru_cache
from types import CodeType
from typing import Any

from ecsarcade.schema import operations
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.types import ANY, Type

FAILURES = (Fault, ArithmeticError, ValueError)


class Frame:
    """What an expression can see: the world, `self`, and the bare names of its rule."""

    __slots__ = ("me", "names", "world")

    def __init__(self, world: Any, me: Any = None, names: dict[str, Any] | None = None) -> None:
        self.world = world
        self.me = me
        self.names = {} if names is None else names


class Value:
    """`get(frame)` works it out. When `constant` is true, `fixed` is the result."""

    __slots__ = ("constant", "fixed", "get", "type")

    def __init__(self, get: Callable[[Frame], Any], type_: Type = ANY) -> None:
        self.get = get
        self.type = type_
        self.constant = False
        self.fixed: Any = None


def constant(fixed: Any, type_: Type = ANY) -> Value:
    value = Value(lambda _frame: fixed, type_)
    value.constant, value.fixed = True, fixed
    return value


#: The result of parsing a mistake. It is never run, since the load fails.
INVALID = Value(lambda _frame: None)


def failure(error: Exception, place: Place) -> ContentError:
    if isinstance(error, ZeroDivisionError):
        return ContentError.at(place, "division by zero")
    if isinstance(error, OverflowError):
        return ContentError.at(place, "the result is not a finite number")
    return ContentError.at(place, str(error))


def mapped(value: Value, convert: Callable[[Any], Any], place: Place) -> Value:
    """Pass each result through `convert`, which may raise `Fault`. A constant is passed at once."""
    if value is INVALID:
        return value

    def get(frame: Frame) -> Any:
        try:
            return convert(value.get(frame))
        except FAILURES as error:
            raise failure(error, place) from None

    return constant(get(Frame(None)), value.type) if value.constant else Value(get, value.type)


def record_of(parts: dict[str, Value]) -> Value:
    """Several values as one dict, worked out in order."""
    if INVALID in parts.values():
        return INVALID
    fixed = {name: part.fixed for name, part in parts.items()}
    varying = [(name, part) for name, part in parts.items() if not part.constant]
    if not varying:
        return constant(fixed)
    return Value(lambda frame: fixed | {name: part.get(frame) for name, part in varying})


def tuple_of(items: list[Value], type_: Type = ANY) -> Value:
    if INVALID in items:
        return INVALID
    if all(item.constant for item in items):
        return constant(tuple(item.fixed for item in items), type_)
    return Value(lambda frame: tuple([item.get(frame) for item in items]), type_)


_HELPERS: dict[str, Any] = {
    "__builtins__": {name: getattr(builtins, name) for name in ("bool", "float", "tuple")},
    "ops": operations,
    "finite": operations.finite,
    "FAILURES": FAILURES,
    "failure": failure,
}


@lru_cache(maxsize=8192)
def _function_code(source: str) -> CodeType:
    text = (
        f"def get(f):\n try: return {source}\n"
        " except FAILURES as error: raise failure(error, place) from None"
    )
    return compile(text, "<expression>", "exec")


def compiled(source: str, bound: dict[str, Any], type_: Type, place: Place) -> Value:
    """Python that the expression compiler wrote, built on first use to keep loading quick.

    No text of the content is in `source` except inside string literals made by `repr`.
    """

    def build_and_get(frame: Frame) -> Any:
        if value.get is build_and_get:
            namespace = {**_HELPERS, **bound, "place": place}
            exec(_function_code(source), namespace)
            value.get = namespace["get"]
        return value.get(frame)

    value = Value(build_and_get, type_)
    return value
