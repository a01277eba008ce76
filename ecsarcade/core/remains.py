"""Entities that a batch has just destroyed, kept more cheaply than as an `Entity` each."""

from ecsarcade.core.columns import LastValues, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import EntityIndex
from ecsarcade.core.parts import Parts


class Remains:
    """Make it before the next sweep frees their rows."""

    def __init__(self, index: EntityIndex, rows: Rows) -> None:
        self._columns, self._prefabs = (columns := index.columns), index.by_row.prefabs
        listed = rows.tolist()
        objects = columns.views, columns.parts, columns.owners, columns.stored
        self._objects = [[column[row] for row in listed] for column in objects]
        self._numbers = columns.copy_of(rows)

    def entities(self, ids: list[int]) -> list[Entity]:
        views, parts, owners, stored = self._objects
        last_values = LastValues(self._numbers)
        for row, id_ in enumerate(ids):
            if views[row] is None:
                entity = views[row] = Entity.__new__(Entity)
                entity.id = id_
                prefab = self._prefabs[Parts.type_and_flags(parts[row].membership)[0]]
                entity.init_destroyed(
                    self._columns, last_values, parts, row, prefab, owners[row], stored[row]
                )
        return views
