"""Functions that order, build and search lists."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

from ecsarcade.core.feature import Feature
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import check_length, mention, metered, weigh
from ecsarcade.schema.types import ANY, BOOLEAN, LIST, NAME, NUMBER, Type, common, list_of
from ecsarcade.schema.values import Frame

Items = tuple[Any, ...]
_key_of = itemgetter(0)


def _in_order(order: Callable[..., Any], items: Items, **how: Any) -> Any:
    try:
        return order(items, **how)
    except TypeError:
        raise Fault(
            "these have no order: only numbers, or texts, or lists of them can be compared; "
            "for entities, write sorted_by(e.y for e in list)"
        ) from None


def _spend_on_sorting(frame: Frame, items: Items) -> None:
    frame.world.allocate(weigh(items) * len(items).bit_length() // 16 + len(items) // 4)


def _sorted(frame: Frame, items: Items) -> Items:
    _spend_on_sorting(frame, items)
    return tuple(_in_order(sorted, items))


def _sorted_by(frame: Frame, pairs: Items) -> Items:
    _spend_on_sorting(frame, pairs)
    return tuple([item for _, item in _in_order(sorted, pairs, key=_key_of)])


def _best(pick: Callable[..., Any]) -> Callable[[Frame, Items], Any]:
    return lambda frame, pairs: _in_order(pick, pairs, key=_key_of)[1] if pairs else None


def _reversed(frame: Frame, items: Items) -> Items:
    frame.world.allocate(len(items) // 4)
    return items[::-1]


def _shuffled(frame: Frame, items: Items) -> Items:
    """Not `random.shuffle`, whose draws Python is free to change."""
    frame.world.allocate(len(items))
    result, draw = list(items), frame.world.random.random
    for last in range(len(result) - 1, 0, -1):
        other = int(draw() * (last + 1))
        result[last], result[other] = result[other], result[last]
    return tuple(result)


def _concat(frame: Frame, *lists: Items) -> Any:
    check_length(sum(map(len, lists)))
    return metered(frame.world, tuple([item for items in lists for item in items]))


def _repeated(frame: Frame, item: Any, times: float) -> Any:
    if times < 0 or not times.is_integer():
        raise Fault(f"repeated() takes a whole number from 0, not {mention(times)}")
    check_length(times)
    return metered(frame.world, (item,) * int(times))


def _index(frame: Frame, items: Items, wanted: Any) -> float:
    return float(items.index(wanted)) if wanted in metered(frame.world, items) else -1.0


def _all_true(frame: Frame, items: Items) -> bool:
    frame.world.spend(len(items) // 16)
    return all(items)


def _same_items(given: Sequence[Type]) -> Type:
    return list_of(common(each.item or ANY for each in given))


def _item_or_none(given: Sequence[Type]) -> Type:
    item = given[0].item or ANY
    return item if item.base == "entity" else ANY


def _function(
    name: str, params: dict[str, Type], returns: Any, run: Callable[..., Any], doc: str, **more: Any
) -> Function:
    return Function(name, params, returns, run, doc, needs_frame=True, **more)


_LIST, _KEYS = {"list": LIST}, {"key for item in list": LIST}

FEATURE = Feature(
    "list functions",
    functions=[
        _function("sorted", _LIST, _same_items, _sorted, "Numbers, texts or lists, least first."),
        _function("reversed", _LIST, _same_items, _reversed, "The items, last first."),
        _function(
            "shuffled", _LIST, _same_items, _shuffled, "The items in a random order.", random=True
        ),
        _function(
            "sorted_by",
            _KEYS,
            _same_items,
            _sorted_by,
            "The items, least key first. Those with equal keys keep their order.",
            form="keyed",
        ),
        _function(
            "least",
            _KEYS,
            _item_or_none,
            _best(min),
            "The first item with the least key, or `none` if there is no item.",
            form="keyed",
        ),
        _function(
            "most",
            _KEYS,
            _item_or_none,
            _best(max),
            "The first item with the greatest key, likewise.",
            form="keyed",
        ),
        _function("concat", _LIST, _same_items, _concat, "The lists, joined.", repeats=True),
        _function(
            "repeated", {"item": ANY, "n": NUMBER}, LIST, _repeated, "A list of the item, n times."
        ),
        _function(
            "index",
            _LIST | {"item": ANY},
            NUMBER,
            _index,
            "Where the item first is, counting from 0, or -1 if it is not there.",
        ),
        _function("all_true", _LIST, BOOLEAN, _all_true, "Whether every item is true."),
        _function(
            "connected",
            {"starts": LIST, "neighbours": NAME},
            LIST,
            tuple,  # never called: the search is written in line, around the function
            "`starts` and all that can be reached from them, nearest first. `neighbours` names one "
            "of the game's or the type's `functions`, from an item to a list.",
            form="search",
        ),
    ],
)
