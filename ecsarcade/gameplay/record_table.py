"""Copies of the numbers in a crowd's records, so that a system can advance them together."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.entity import Entity

#: Every entry begins with its entity's id and row.
ID, ROW = 0, 1
_FEW = 8  # so many are quicker to drop one by one


class RecordTable:
    """Entries of some numbers, each with a record, in no order.

    To add or drop a few does not copy the rest.
    """

    def __init__(self, width: int) -> None:
        self._room: tuple[Floats, Any] = np.zeros((width, 0)), np.zeros(0, object)
        #: Views of the part that is in use: `entries[field]`, like `records`, has one for each.
        self.entries, self.records = self._room
        self.rows: Rows = np.zeros(0, np.intp)

    def __len__(self) -> int:
        return len(self.rows)

    def add(self, entries: Sequence[tuple[float, ...]], records: Iterable[object]) -> None:
        old, count, width = len(self), len(entries), len(self.entries)
        if old + count > len(self._room[1]):
            room = 2 * (old + count)
            self._room = np.empty((width, room)), np.empty(room, object)
            self._room[0][:, :old], self._room[1][:old] = self.entries, self.records
        numbers = np.fromiter(chain.from_iterable(entries), float, count * width)
        self._room[0][:, old : old + count] = numbers.reshape(count, width).T
        self._room[1][old : old + count] = np.fromiter(records, object, count)
        self._use(old + count)

    def stale(self, ids: Any) -> Rows:
        """The places of the entries whose rows no longer have their ids."""
        found: Rows = (ids.take(self.rows) != self.entries[ID]).nonzero()[0]
        return found

    def drop(self, places: Rows) -> None:
        """`places` must be in rising order."""
        count = len(self) - len(places)
        if len(places) <= _FEW:
            for last, gap in enumerate(reversed(places.tolist()), 1):
                self.entries[:, gap] = self.entries[:, -last]
                self.records[gap] = self.records[-last]
        else:
            self._fill_gaps(places, count)
        self.records[count:] = None
        self._use(count)

    def _fill_gaps(self, places: Rows, count: int) -> None:
        """With those that stay, from past the `count` that will be left."""
        stays = np.ones(len(places), np.bool_)
        stays[places[places >= count] - count] = False
        last = count + stays.nonzero()[0]
        gaps = places[: len(last)]
        self.entries[:, gaps], self.records[gaps] = self.entries[:, last], self.records[last]

    def _use(self, count: int) -> None:
        self.entries, self.records = self._room[0][:, :count], self._room[1][:count]
        self.rows = self.entries[ROW].astype(np.intp)


def ids_without(ids: Any, entities: Iterable[Entity]) -> Any:
    """The column of ids, as if these were destroyed."""
    if rows := [entity.row for entity in entities if entity.alive]:
        ids = ids.copy()
        ids[rows] = 0
    return ids
