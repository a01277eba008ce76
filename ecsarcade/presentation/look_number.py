"""The number that tells looks apart, and how it carries a colour that a crowd has set."""

from collections.abc import Callable
from itertools import count
from typing import Any

import numpy as np

from ecsarcade.core.columns import Cells, Mask, Rows, column
from ecsarcade.core.leading import LeadingField, Writes
from ecsarcade.core.world import World
from ecsarcade.crowds.values import any_of
from ecsarcade.maths.columns import remainder
from ecsarcade.schema import colors

#: Looks with one number differ only in the fields that live in columns. A number below 0 has three
#: digits: the number of the look without one of the `LEADING_COLORS`, which one, and its code.
LOOK = column("look", hashed=False)
NEW_NUMBERS = count(1)
LEADING_COLORS = "color", "tint"
_CODES = float(1 << 24)
_FIELDS_AND_CODES = len(LEADING_COLORS) * _CODES
_HIGHEST = float(1 << 28)  # so that all the digits fit in a float


class LeadingColor(LeadingField):
    """It takes a colour's code. Only one field of a look can lead at a time."""

    def __init__(self, name: str, number_of: Callable[[World, dict[str, Any]], float]) -> None:
        super().__init__()
        self._name, self._number_of = name, number_of
        self._first_code = LEADING_COLORS.index(name) * _CODES

    def read(self, cells: Cells, row: int, known: Any) -> Any:
        number = cells[LOOK][row]
        code = -number % _FIELDS_AND_CODES - self._first_code
        return colors.of_code(code) if number < 0 <= code < _CODES else known

    def fits(self, world: World, rows: Rows) -> Mask:
        numbers = world.columns.arrays[LOOK].take(rows)
        codes = remainder(-numbers, np.array(_FIELDS_AND_CODES)) - self._first_code
        fits: Mask = (numbers > 0.0) | ((numbers < 0.0) & (codes >= 0.0) & (codes < _CODES))
        return fits & (next(NEW_NUMBERS) + len(rows) < _HIGHEST)

    def writes(self, world: World, rows: Rows, numbers: list[Any]) -> Writes:
        now = world.columns.arrays[LOOK].take(rows)
        rests = np.floor(now / -_FIELDS_AND_CODES)
        if any_of(is_new := now > 0.0):
            _, firsts, which = np.unique(now[is_new], return_index=True, return_inverse=True)
            looks = [world.columns.parts[row]["look"] for row in rows[is_new][firsts].tolist()]
            found = [self._number_of(world, look | {self._name: None}) for look in looks]
            rests[is_new] = np.take(found, which)
        return [(LOOK, rests * -_FIELDS_AND_CODES - (self._first_code + numbers[0]))]
