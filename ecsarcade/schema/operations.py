"""What compiled expressions call when a value's type is known only at run time."""

import math
import operator
from collections.abc import Callable
from itertools import chain
from typing import Any, Protocol

from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.types import RecordValue, Referent

_SCALES = {digits: float(f"1e{digits}") for digits in range(-15, 16)}
CHARACTERS_AN_ITEM = 16  # a text of this length takes about the memory of a list item
_MANY = 16
SIZED = frozenset({tuple, RecordValue})
_TOO_DEEP = f"lists lie more than {limits.LIST_DEPTH} deep in each other (the list limit)"


class Meter(Protocol):
    def spend(self, work: int) -> None: ...

    def allocate(self, items: int) -> None: ...


def show(value: Any, nested: bool = False) -> str:
    """A value as content would write it."""
    if type(value) is float:
        whole = value.is_integer() and abs(value) < 1e15
        return str(int(value)) if whole else f"{value:.12g}"
    if type(value) is tuple:
        if not nested:
            weigh(value)
        return "[" + ", ".join(show(item, nested=True) for item in value) + "]"
    if type(value) is RecordValue:
        return "{" + ", ".join(f"{n}: {show(v, nested=True)}" for n, v in value.items()) + "}"
    if isinstance(value, Referent):
        return f"{value.type} #{value.id}"
    return value if type(value) is str else str(value).lower()


def mention(value: Any) -> str:
    """A value in an error message."""
    if type(value) is RecordValue:
        return "a record"
    if type(value) is tuple and (len(value) > 4 or not SIZED.isdisjoint(map(type, value))):
        return f"a list of {len(value)}"
    return f"'{value[:60]}'" if type(value) is str else show(value)


def weigh(value: Any, depth: int = 0) -> int:
    """The items in a list, inner lists included. Refuses one past the limits."""
    if type(value) is not tuple:
        if type(value) is not RecordValue:
            return 0
        if depth + value.depth > limits.LIST_DEPTH:
            raise Fault(_TOO_DEEP)
        return value.weight
    if depth >= limits.LIST_DEPTH:
        raise Fault(_TOO_DEEP)
    total = len(value)
    if total > _MANY and (inner := _flat_items(value, depth)) is not None:
        total += inner
    elif not SIZED.isdisjoint(map(type, value)):
        for item in value:
            total += weigh(item, depth + 1)
            if total > limits.LIST_LENGTH:
                break
    check_length(total)
    return total


def _flat_items(lists: tuple[Any, ...], depth: int) -> int | None:
    """A quick count for a list of flat lists, such as the cells of a board. None for any other."""
    if type(lists[0]) is not tuple or {*map(type, lists)} != {tuple}:
        return None
    count = sum(map(len, lists))
    if count > limits.LIST_LENGTH or depth + 1 >= limits.LIST_DEPTH:
        return None
    return count if SIZED.isdisjoint(map(type, chain.from_iterable(lists))) else None


def new_record(names: tuple[str, ...], values: tuple[Any, ...]) -> RecordValue:
    weight = weigh(values)
    return RecordValue(dict(zip(names, values, strict=True)), weight, _depth(values))


def _depth(value: Any) -> int:
    if type(value) is not tuple:
        return value.depth if type(value) is RecordValue else 0
    return 1 if SIZED.isdisjoint(map(type, value)) else 1 + max(map(_depth, value))


def field_of(record: Any, name: str) -> Any:
    if type(record) is not RecordValue:
        raise Fault(f"{mention(record)} has no '{name}': it is not a record")
    if name not in record.fields:
        raise Fault(f"this record has no field '{name}'{suggest(name, record)}")
    return record.fields[name]


def check_length(length: float) -> None:
    if length > limits.LIST_LENGTH:
        raise Fault(f"a list would pass the list length limit of {limits.LIST_LENGTH:,} items")


def metered(meter: Meter, value: Any) -> Any:
    """Charge for a value that is about to be walked or stored."""
    if type(value) is tuple:
        if len(value) == 2 and type(value[0]) is type(value[1]) is float:
            return value  # too small to cost anything
        meter.allocate(weigh(value) // 4 + (len(value) if tuple in map(type, value) else 0))
    elif type(value) is RecordValue:
        meter.allocate(value.weight)
    return value


def finite(value: float) -> float:
    if value - value:  # only NaN and the infinities leave something
        raise Fault("the result is not a finite number")
    return value


def number(value: Any) -> float:
    if type(value) is float or type(value) is bool:
        return float(value)
    raise Fault(f"expected a number, not {mention(value)}")


def is_vector(value: Any) -> bool:
    return type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is float


ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "%": operator.mod,
}


def arithmetic(meter: Meter, sign: str, left: Any, right: Any) -> Any:
    """Numbers as usual; `+` and `-` on lists item by item; `*` and `/` scale them."""
    if sign in "+-" and is_vector(left) and is_vector(right):
        (ax, ay), (bx, by) = left, right
        x, y = (ax + bx, ay + by) if sign == "+" else (ax - bx, ay - by)
        return finite(x), finite(y)
    lists = (type(left) is tuple) + (type(right) is tuple)
    if not lists:
        if sign == "+" and type(left) is type(right) is str:
            return new_text(meter, left + right)
        return finite(ARITHMETIC[sign](number(left), number(right)))
    if lists == 2 and sign in ("+", "-"):
        if len(left) != len(right):
            raise Fault(
                f"'{sign}' works item by item, but the lists have {len(left)} and {len(right)} "
                "items; to lengthen a list, use the append action or concat(a, b)"
            )
        pairs = list(zip(left, right, strict=True))
    elif lists == 1 and sign not in ("+", "-") and type(left) is tuple:
        pairs = [(item, right) for item in left]
    elif lists == 1 and sign == "*":
        pairs = [(left, item) for item in right]
    else:
        raise Fault(f"cannot work out {mention(left)} {sign} {mention(right)}")
    meter.allocate(len(pairs))
    return tuple([arithmetic(meter, sign, a, b) for a, b in pairs])


def text(value: str) -> str:
    if len(value) > limits.TEXT_LENGTH:
        raise Fault(f"a text would pass the text length limit of {limits.TEXT_LENGTH:,} characters")
    return value


def new_text(meter: Meter, value: str) -> str:
    meter.allocate(len(value) // CHARACTERS_AN_ITEM)
    return text(value)


def looped(meter: Meter, items: tuple[Any, ...], cost: int) -> tuple[Any, ...]:
    meter.allocate(len(items) * cost)
    return items


def reach(meter: Meter, found: list[Any], seen: set[Any], items: tuple[Any, ...]) -> None:
    """One step of `connected`."""
    meter.allocate(len(items) // 2)
    for item in items:
        if item not in seen:
            seen.add(item)
            found.append(item)
    check_length(len(found))


def entity(value: Any, wanted: str) -> Referent:
    if not isinstance(value, Referent):
        raise Fault(f"{mention(value)} has no '{wanted}': it is not an entity")
    return value


def decimal_scale(digits: float) -> float:
    return _SCALES[max(-15, min(15, int(digits)))]


def round_half_up(value: float, digits: float = 0.0) -> float:
    scale = decimal_scale(digits)
    return math.floor(value * scale + 0.5) / scale
