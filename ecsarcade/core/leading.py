"""Fields that a crowd can set by writing columns alone.

A system works from columns, so a new value for each of a crowd needs no new `Parts` for each. The
columns then *lead*, and an entity's parts catch up with them when something asks.
"""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Cells, Columns, Mask, Rows, column

#: It has a component's bit once a crowd has set such a field of it, for the rest of its life.
LED = column("parts_led", hashed=False)
LED_BITS = {"gravity": 1, "look": 2, "shape": 4, "steering": 8}

#: Each is a column, and the numbers for some rows of it.
Writes = list[tuple[int, Any]]


class LeadingField:
    """Wherever it `fits`, its `columns` hold its value: one number, or x and y.

    A colour has no `columns` of its own, and is given as its code.
    """

    bit: int  # its component's
    reshapes = False
    #: Its value is so many times what the columns hold.
    scale = 1.0
    #: The column of a countdown that setting it starts again. While that holds infinity, to set it
    #: to the value that it has changes nothing.
    countdown: int | None = None

    def __init__(self, *columns: int) -> None:
        self.columns = columns

    def read(self, cells: Cells, row: int, known: Any) -> Any:
        """Its value now. `known` is what the parts say."""
        numbers = tuple([cells[index][row] for index in self.columns])
        return numbers if len(numbers) > 1 else numbers[0]

    def fits(self, world: Any, rows: Rows) -> Mask:
        """Whether each has a value for it, and would need no more than `writes` for another."""
        raise NotImplementedError

    def takes(self, numbers: list[Any]) -> Any:
        """Whether the columns can hold each new value."""
        return True

    def writes(self, world: Any, rows: Rows, numbers: list[Any]) -> Writes:
        return list(zip(self.columns, numbers, strict=True))


#: By component, then by field; or by None, for a component that is one value.
LEADING_FIELDS: dict[str, dict[str | None, LeadingField]] = {}


def let_lead(component: str, fields: dict[str | None, LeadingField]) -> None:
    LEADING_FIELDS[component] = fields
    for field in fields.values():
        field.bit = LED_BITS[component]


def led_bits(columns: Columns, rows: Rows) -> Rows:
    return columns.arrays[LED].take(rows).astype(np.intp)


def mark_as_led(columns: Columns, rows: Rows, field: LeadingField) -> None:
    bits = led_bits(columns, rows)
    if np.count_nonzero(bits & field.bit) < len(rows):  # most often they are marked already
        columns.arrays[LED][rows] = bits | field.bit


def led_values(parts: dict[str, Any], cells: Cells, row: int) -> dict[str, Any]:
    """The components whose columns have gone ahead of some parts, with their values now."""
    found, bits = {}, int(cells[LED][row])
    for name in [name for name, bit in LED_BITS.items() if bits & bit and name in parts]:
        known = now = parts[name]
        for key, field in LEADING_FIELDS[name].items():
            old = known if key is None else known[key]
            if old is not None and (new := field.read(cells, row, old)) != old:
                now = new if key is None else now | {key: new}
        if now is not known:
            found[name] = now
    return found
