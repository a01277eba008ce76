"""Measures what content keeps in lists and texts, which no limit of one tick would bound."""

from collections.abc import Iterable
from typing import Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.lists import ListBuffer
from ecsarcade.schema.operations import CHARACTERS_AN_ITEM
from ecsarcade.schema.types import RecordValue

_SIZED = {tuple, ListBuffer, str, RecordValue}
_ITEMS_A_RECORD = 8  # beside its fields


def check_memory_limit(stores: Iterable[dict[str, Any]]) -> None:
    waiting: list[Any] = [v for store in stores for v in store.values() if type(v) is not float]
    seen, total = set(), 0
    while waiting:
        value = waiting.pop()
        if type(value) not in _SIZED or id(value) in seen:
            continue
        seen.add(id(value))
        if type(value) is str:
            total += len(value) // CHARACTERS_AN_ITEM
            continue
        if type(value) is RecordValue:
            total += _ITEMS_A_RECORD
            value = value.fields.values()
        total += len(value)
        if not _SIZED.isdisjoint(map(type, value)):
            waiting += value
    if total > limits.STORED_ITEMS:
        raise Fault(
            f"variables hold more than the limit of {limits.STORED_ITEMS:,} list items in all"
        )
