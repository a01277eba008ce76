"""One simulation's esper world. The only module that imports esper."""

import itertools
from collections.abc import Iterable
from typing import TypeVar

import esper

from ecsarcade.core.entity import Entity

T = TypeVar("T")
Processor = esper.Processor
_numbers = itertools.count(1)


class Ecs:
    """Runs the systems, and holds records: a system's own changing data about an entity.

    Each row of the columns has an esper entity, which passes on with the row. Making and
    deleting one for each bullet would cost a tenth of a crowded tick, and drop esper's queries.
    """

    def __init__(self) -> None:
        self.is_closed = False
        self._name = f"ecsarcade-{next(_numbers)}"
        self._of_row: list[int] = []
        self.activate()

    def activate(self) -> None:
        """esper has one current world for the whole process."""
        if esper.current_world != self._name and not self.is_closed:
            esper.switch_world(self._name)

    def close(self) -> None:
        if self.is_closed:
            return
        if esper.current_world == self._name:
            esper.switch_world("default")
        esper.delete_world(self._name)
        self.is_closed = True

    def replace_processors(
        self, old: Iterable[Processor], by_turn: Iterable[tuple[Processor, int]]
    ) -> None:
        for processor in old:
            esper.remove_processor(type(processor))
        for processor, turn in by_turn:
            esper.add_processor(processor, priority=-turn)

    process = staticmethod(esper.process)

    def cover(self, rows: int) -> None:
        """See to it that so many rows have their esper entity."""
        while len(self._of_row) < rows:
            self._of_row.append(esper.create_entity())

    def attach(self, entity: Entity, record: object) -> None:
        if entity.alive:
            entity.remember().has_records = True
            esper.add_component(self._of_row[entity.row], entity)
            esper.add_component(self._of_row[entity.row], record)

    def detach(self, entity: Entity, kind: type) -> None:
        if self.record(entity, kind) is not None:
            esper.remove_component(self._of_row[entity.row], kind)

    def detach_all(self, entity: Entity) -> None:
        holder = self._of_row[entity.row]
        for component in esper.components_for_entity(holder):  # type: ignore[var-annotated]
            esper.remove_component(holder, type(component))

    def record(self, entity: Entity, kind: type[T]) -> T | None:
        return esper.try_component(self._of_row[entity.row], kind) if entity.alive else None

    def holders(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """Each entity with a record of this class, in order of id."""
        found = [pair for _, pair in esper.get_components(Entity, kind)]
        return sorted(found, key=lambda pair: pair[0].id)
