"""Sets of rows, and which rows of the table are free.

NumPy and lists are both several times quicker on an unbroken block of rows than on scattered ones.
So those that are spawned together get a block if there is one, and tend to leave one when they go.
"""

from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.intp]
#: A block, or scattered rows.
Span = slice | Rows
_MOST_BLOCKS = 4
_FREE = b"\1"


def spans_of(rows: Rows, size: int) -> list[Span]:
    """Some of so many rows as a few blocks if they are that, and otherwise as they are."""
    marks, end = bytearray(size + 1), 0
    np.frombuffer(marks, bool)[rows] = True
    blocks: list[Span] = []
    while (start := marks.find(True, end)) >= 0:
        if len(blocks) == _MOST_BLOCKS:
            return [rows]
        end = marks.index(False, start)
        blocks.append(slice(start, end))
    return blocks


def rows_in(span: Span) -> Rows:
    return np.arange(span.start, span.stop) if isinstance(span, slice) else span


def every_nth(span: Span, first: int, step: int) -> Span:
    if isinstance(span, slice):
        return slice(span.start + first, span.stop, step)
    return span[first::step]


def gather(objects: list[Any], spans: list[Span]) -> list[Any]:
    """Read a column of objects at what `spans_of` gave."""
    found: list[Any] = []
    for span in spans:
        found += objects[span] if isinstance(span, slice) else itemgetter(*span.tolist())(objects)
    return found


def scatter(objects: list[Any], span: Span, values: list[Any]) -> None:
    """Write to some rows of a column of objects."""
    if isinstance(span, slice):
        objects[span] = values
    else:
        for row, value in zip(span.tolist(), values, strict=True):
            objects[row] = value


class FreeRows:
    """Gives out the lowest rows that will do."""

    def __init__(self) -> None:
        self.count = 0
        self._marks = bytearray()

    def add_new(self, count: int) -> None:
        """The table has so many more rows."""
        self._marks += _FREE * count
        self.count += count

    def give_back(self, rows: int | Span) -> None:
        if isinstance(rows, int):
            self._marks[rows], count = True, 1
        elif isinstance(rows, slice):
            count = rows.stop - rows.start
            self._marks[rows] = _FREE * count
        else:
            np.frombuffer(self._marks, bool)[rows], count = True, len(rows)
        self.count += count

    def take_one(self) -> int:
        row = self._marks.index(_FREE)
        self._marks[row] = False
        self.count -= 1
        return row

    def take_block(self, count: int) -> slice | None:
        first = max(self._marks.find(_FREE), 0)  # none need be free, if none is wanted
        if self._marks.count(_FREE, first, first + count) < count:  # the lowest gap is too short
            first = self._marks.find(_FREE * count, first)
        if first < 0:
            return None
        self._marks[first : first + count] = bytes(count)
        self.count -= count
        return slice(first, first + count)

    def take_scattered(self, count: int) -> Rows:
        marks = np.frombuffer(self._marks, bool)
        rows = marks.nonzero()[0][:count]
        marks[rows] = False
        self.count -= count
        return rows
