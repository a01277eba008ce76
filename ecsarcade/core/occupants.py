"""The entity in each row. Most of a volley is never asked for, and so never becomes an object."""

from collections.abc import Iterator
from itertools import groupby

from ecsarcade.core.columns import Columns
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Prefab

#: What entities spawned together share: their type, the tick, and their owner.
Birth = tuple[Prefab, int, Entity | None]


class Occupants:
    """A free row keeps a stale entry."""

    def __init__(self, columns: Columns) -> None:
        self._columns, self._cells = columns, columns.cells
        self._entries: list[Entity | Birth] = []

    def __getitem__(self, row: int) -> Entity:
        entry = self._entries[row]
        if type(entry) is Entity:
            return entry
        prefab, born, owner = entry  # type: ignore[misc]
        id_ = self._columns.id_of[row]
        entity = self._entries[row] = Entity(prefab, self._columns, int(row), born, owner, id_)
        return entity

    def made(self) -> list[Entity]:
        """Those that have become objects."""
        return [entry for entry in self._entries if isinstance(entry, Entity)]

    def enter(self, rows: list[int], birth: Birth) -> None:
        """Call it when rows have been taken, since the columns may have moved."""
        columns, entries = self._columns, self._entries
        if self._cells is not columns.cells:
            self._cells = columns.cells
            for entity in filter(None, self.made()):
                entity.cells = columns.cells
        entries += [birth] * (columns.count - len(entries))
        for row in rows:
            entries[row] = birth

    def in_runs(self, rows: list[int]) -> Iterator[tuple[Entity | Birth, Iterator[int]]]:
        """Some rows in their order, with neighbours that are of one birth together."""
        return groupby(rows, self._entries.__getitem__)
