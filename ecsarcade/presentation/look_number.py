"""The number that tells looks apart, and how it carries a colour that a crowd has set."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Cells, Floats, Mask, Rows, column
from ecsarcade.core.leading import LeadingField, Writes
from ecsarcade.core.world import World
from ecsarcade.schema import colors

#: Looks with one number differ only in the fields that live in columns. Below 0 it stands for the
#: look with another number, but with a new colour: its digits are that number, the index of the
#: field in `LEADING_COLORS`, and the colour's code.
LOOK = column("look", hashed=False)
LEADING_COLORS = "color", "tint"
_CODES = float(1 << 24)
_FIELDS_AND_CODES = len(LEADING_COLORS) * _CODES
_HIGHEST = float(1 << 27)  # so that all the digits fit in a float


class LeadingColor(LeadingField):
    """It takes a colour's code. Only one field of a look can lead at a time."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._first = LEADING_COLORS.index(name) * _CODES

    def read(self, cells: Cells, row: int, known: Any) -> Any:
        number = cells[LOOK][row]
        code = -number % _FIELDS_AND_CODES - self._first
        return colors.of_code(code) if number < 0 <= code < _CODES else known

    def fits(self, world: World, rows: Rows) -> Mask:
        numbers = world.columns.arrays[LOOK].take(rows)
        fields = np.floor(numbers / -_CODES) - np.floor(numbers / -_FIELDS_AND_CODES) * 2
        is_own = (numbers < 0.0) & (fields * _CODES == self._first)
        fits: Mask = is_own | ((numbers > 0.0) & (numbers < _HIGHEST))
        return fits

    def writes(self, arrays: list[Floats], rows: Rows, numbers: list[Any]) -> Writes:
        now = arrays[LOOK].take(rows)
        plain = np.where(now > 0.0, now, np.floor(now / -_FIELDS_AND_CODES))
        return [(LOOK, plain * -_FIELDS_AND_CODES - (self._first + numbers[0]))]
