"""Lists in play. A list is a tuple, except inside the one variable that is editing it."""

from typing import Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import (
    SIZED,
    Meter,
    check_length,
    is_vector,
    mention,
    metered,
    show,
    weigh,
)

ITEMS_SHIFTED_A_STEP = 1024  # of the tick's work limit


class ListBuffer(list[Any]):
    """A variable's own copy of its list, so that appending or setting an item copies nothing.

    It never leaves the variable: whoever reads the whole list gets `freeze()`.
    """

    __slots__ = ("has_buffers", "snapshot", "weight")

    def __init__(self, items: tuple[Any, ...]) -> None:
        super().__init__(items)
        self.weight = weigh(items)  # its items, those of inner lists included
        self.snapshot: tuple[Any, ...] | None = items  # None after an edit
        self.has_buffers = False

    def freeze(self, meter: Meter | None = None) -> tuple[Any, ...]:
        if self.snapshot is None:
            if meter:
                meter.allocate(len(self) // 4)
            items = (frozen(each, meter) for each in self) if self.has_buffers else self
            self.snapshot = tuple(items)
        return self.snapshot


_WEIGHTY = SIZED | {ListBuffer}
_INDEXED = frozenset({tuple, ListBuffer, str})
#: To look one up is quicker than to convert and check it.
_SMALL_INDICES = {float(index): index for index in range(1024)}


def frozen(value: Any, meter: Meter | None = None) -> Any:
    return value.freeze(meter) if type(value) is ListBuffer else value


def weight_of(value: Any, depth: int) -> int:
    if depth < limits.LIST_DEPTH and is_vector(value):
        return 2
    return value.weight if type(value) is ListBuffer else weigh(value, depth)


def position_in(items: Any, index: Any) -> int:
    if type(items) not in _INDEXED:
        raise Fault(f"only a list has items, and this is {mention(items)}")
    if type(index) is not float or not index.is_integer():
        raise Fault(f"an index is a whole number, not {mention(index)}")
    at = int(index)
    if not -len(items) <= at < len(items):
        raise Fault(f"index {show(index)} is outside a list of {len(items)}; the first is 0")
    return at


def item(items: Any, index: Any) -> Any:
    """It may be a `ListBuffer`, if `items` is."""
    at = _SMALL_INDICES.get(index) if type(index) is float else None
    if at is not None and type(items) in _INDEXED and at < len(items):
        return items[at]
    return items[position_in(items, index)]


def note_edit(meter: Meter, path: list[ListBuffer], by: int, allocated: int) -> None:
    """The last of some lists, each inside the one before, is about to gain so much weight."""
    check_length(path[0].weight + by)
    meter.allocate(allocated)
    for each in path:
        each.weight += by
        each.snapshot = None


def edit_plain_item(items: Any, indices: tuple[Any, ...], value: Any, is_add: bool) -> bool:
    """A short cut of `Slot.write` and `Slot.add`, for an item that keeps its weight.

    False if it takes more than that, or is a mistake.
    """
    path, at = [], 0
    for index in indices:
        if type(items) is not ListBuffer or type(index) is not float:
            return False
        if (at := int(index)) != index or not -len(items) <= at < len(items):
            return False
        path.append(items)
        items = items[at]
    if is_add:
        if not type(items) is type(value) is float or (value := items + value) - value:
            return False
    elif type(items) in _WEIGHTY or type(value) in _WEIGHTY:  # noqa: SIM102
        if not (is_vector(items) and is_vector(value)):
            return False
    path[-1][at] = value
    for each in path:
        each.snapshot = None
    return True


def append_to_buffer(meter: Meter, items: Any, value: Any) -> bool:
    """A short cut of `Slot.append`. False unless the list is already a `ListBuffer`."""
    if type(items) is not ListBuffer:
        return False
    added = 1 + weight_of(value, 1) if type(value) in _WEIGHTY else 1
    if items.weight + added > limits.LIST_LENGTH:
        return False
    meter.allocate(added)
    items.weight, items.snapshot = items.weight + added, None
    items.append(value)
    return True


def remove_from_buffer(meter: Meter, items: Any, index: Any) -> bool:
    """A short cut of `Slot.remove_at`. False unless the list is a short `ListBuffer`."""
    if type(items) is not ListBuffer or type(index) is not float:
        return False
    if (at := int(index)) != index or not -len(items) <= at < len(items) < ITEMS_SHIFTED_A_STEP:
        return False
    removed = items.pop(at)
    items.weight -= 1 + weight_of(removed, 1) if type(removed) in _WEIGHTY else 1
    items.snapshot = None
    return True


def contains(meter: Meter, items: Any, wanted: Any) -> bool:
    if type(items) is tuple:
        return wanted in metered(meter, items)
    if type(items) is ListBuffer:
        meter.spend(items.weight // 4)
        return wanted in (items.freeze(meter) if items.has_buffers else items)
    if type(items) is type(wanted) is str:
        return wanted in items
    raise Fault(f"'in' needs a list on its right, not {mention(items)}")
