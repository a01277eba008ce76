"""Functions of numbers, lists, texts and chance."""

import math
from collections.abc import Callable, Sequence
from functools import reduce
from operator import add
from typing import Any

from ecsarcade.core.feature import Feature
from ecsarcade.maths import atan2, polar, power
from ecsarcade.schema import operations
from ecsarcade.schema.colors import blended, hex_color
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import finite, number
from ecsarcade.schema.types import (
    ANY,
    BOOLEAN,
    LIST,
    NAME,
    NUMBER,
    VECTOR,
    Type,
    either,
    list_of,
    name_of,
)
from ecsarcade.schema.values import Frame

_COLOUR = name_of("colour")


def _extreme(pick: Callable[[Sequence[float]], float]) -> Callable[..., float]:
    def run(frame: Frame, *given: Any) -> float:
        items = given[0] if len(given) == 1 and type(given[0]) is tuple else given
        if not items:
            raise Fault(f"an empty list has no {pick.__name__}")
        frame.world.spend(len(items) // 4)
        return pick(items if {*map(type, items)} == {float} else [number(item) for item in items])

    return run


def _sum(frame: Frame, items: tuple[Any, ...]) -> Any:
    frame.world.spend(len(items))
    if {*map(type, items)} == {float}:  # Python's own `sum` rounds differently from 3.12 on
        return operations.finite(reduce(add, items, 0.0))
    total = items[0] if items and type(items[0]) is tuple else 0.0
    for item in items[type(total) is tuple :]:
        total = operations.arithmetic(frame.world, "+", total, item)
    return total


def _any(frame: Frame, items: tuple[Any, ...]) -> bool:
    frame.world.spend(len(items) // 16)
    return any(items)


def _sqrt(value: float) -> float:
    if value < 0:
        raise Fault(f"sqrt of a negative number, {operations.show(value)}")
    return math.sqrt(value)


def _pow(base: float, exponent: float) -> float:
    if base < 0 and not exponent.is_integer():
        raise Fault("a negative number has only whole powers")
    return power(base, exponent)


_FROM_ZERO = tuple(map(float, range(256)))


def _range(frame: Frame, *given: float) -> tuple[float, ...]:
    start, stop, step = (0.0, given[0], 1.0) if len(given) == 1 else (*given, 1.0)[:3]
    if not step:
        raise Fault("a range's step cannot be 0")
    length = (stop - start) / step
    operations.check_length(length)
    count = max(0, math.ceil(length - 1e-9))
    frame.world.allocate(count)
    if start == 0.0 and step == 1.0 and count <= len(_FROM_ZERO):
        return _FROM_ZERO[:count]
    return tuple([start + step * index for index in range(count)])


def _randint(frame: Frame, low: float, high: float) -> float:
    first, last = math.ceil(low), math.floor(high)
    if first > last:
        raise Fault(
            f"there is no whole number from {operations.show(low)} up to {operations.show(high)}"
        )
    return float(first + math.floor(frame.world.random.random() * (last - first + 1)))


def _choice(frame: Frame, items: tuple[Any, ...]) -> Any:
    if not items:
        raise Fault("choice of an empty list")
    return items[int(frame.world.random.random() * len(items))]


def _item_type(given: Sequence[Type]) -> Type:
    return given[0].item or ANY


def _text(frame: Frame, value: Any) -> str:
    return operations.new_text(frame.world, operations.show(operations.metered(frame.world, value)))


def _numeric(
    name: str, params: str, run: Callable[..., float], doc: str, optional: int = 0
) -> Function:
    return Function(name, dict.fromkeys(params.split(), NUMBER), NUMBER, run, doc, optional)


def _chancy(
    name: str, params: dict[str, Type], returns: Any, run: Callable[..., Any], doc: str
) -> Function:
    return Function(name, params, returns, run, doc, needs_frame=True, random=True)


_VALUES = {"values": either(NUMBER, LIST)}

FEATURE = Feature(
    "arithmetic",
    functions=[
        _numeric("abs", "x", abs, "x without its sign."),
        Function(
            "min",
            _VALUES,
            NUMBER,
            _extreme(min),
            "The least of some numbers, or of a list.",
            repeats=True,
            needs_frame=True,
        ),
        Function(
            "max",
            _VALUES,
            NUMBER,
            _extreme(max),
            "The greatest, likewise.",
            repeats=True,
            needs_frame=True,
        ),
        Function(
            "sum",
            {"list": LIST},
            lambda given: NUMBER if given[0].item in (NUMBER, BOOLEAN) else ANY,
            _sum,
            "The total of a list.",
            needs_frame=True,
        ),
        Function(
            "any", {"list": LIST}, BOOLEAN, _any, "Whether some item is true.", needs_frame=True
        ),
        _numeric(
            "clamp",
            "x low high",
            lambda x, low, high: max(low, min(x, high)),
            "x, kept between two bounds.",
        ),
        _numeric("floor", "x", lambda x: float(math.floor(x)), "Rounded down."),
        _numeric("ceil", "x", lambda x: float(math.ceil(x)), "Rounded up."),
        _numeric("round", "x decimals", operations.round_half_up, "To the nearest, halves up.", 1),
        _numeric("sqrt", "x", _sqrt, "The square root."),
        _numeric("pow", "base exponent", _pow, "A power."),
        _numeric("sign", "x", lambda x: float((x > 0) - (x < 0)), "-1, 0 or 1."),
        _numeric("sin", "degrees", lambda degrees: polar(1.0, degrees)[1], "The sine."),
        _numeric("cos", "degrees", lambda degrees: polar(1.0, degrees)[0], "The cosine."),
        _numeric(
            "atan2",
            "y x",
            lambda y, x: atan2(y + 0.0, x + 0.0),
            "The direction of [x, y], in degrees.",
        ),
        Function(
            "vector",
            {"length": NUMBER, "degrees": NUMBER},
            VECTOR,
            polar,
            "A vector from its length and direction.",
        ),
        Function(
            "len",
            {"list": either(LIST, NAME)},
            NUMBER,
            lambda items: float(len(items)),
            "The length of a list or a text.",
        ),
        Function(
            "range",
            {"start": NUMBER, "stop": NUMBER, "step": NUMBER},
            list_of(NUMBER),
            _range,
            "The numbers up to but not including `stop`. `range(3)` is [0, 1, 2].",
            optional=2,
            needs_frame=True,
        ),
        _chancy(
            "random",
            {"low": NUMBER, "high": NUMBER},
            NUMBER,
            lambda frame, low, high: finite(frame.world.random.uniform(low, high)),
            "Any number between the two.",
        ),
        _chancy(
            "randint",
            {"low": NUMBER, "high": NUMBER},
            NUMBER,
            _randint,
            "A whole number, both ends included.",
        ),
        _chancy(
            "chance",
            {"probability": NUMBER},
            BOOLEAN,
            lambda frame, probability: frame.world.random.random() < probability,
            "True with this probability, from 0 to 1.",
        ),
        _chancy("choice", {"list": LIST}, _item_type, _choice, "One of the items."),
        Function(
            "text",
            {"value": ANY},
            NAME,
            _text,
            "A value as text. `+` joins texts.",
            needs_frame=True,
        ),
        Function(
            "rgb",
            dict.fromkeys(("red", "green", "blue"), NUMBER),
            _COLOUR,
            hex_color,
            "A colour from three numbers up to 255.",
        ),
        Function(
            "mix",
            {"start": _COLOUR, "end": _COLOUR, "part": NUMBER},
            _COLOUR,
            blended,
            "A colour part of the way between two.",
        ),
    ],
)
