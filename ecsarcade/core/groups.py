"""Sets of entities that systems and expressions ask for, kept until one joins or leaves."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from ecsarcade.core.columns import Columns, Mask, Rows
from ecsarcade.core.entity import Entity

if TYPE_CHECKING:
    from ecsarcade.core.world import World

NO_ROWS: Rows = np.zeros(0, np.intp)


class Group:
    """`count` costs nothing, so a system with no work can return at once."""

    __slots__ = ("_entities", "_rows", "_select", "_world", "count")

    def __init__(self, world: "World", select: Callable[[Columns], Mask]) -> None:
        self._world = world
        self._select = select
        self._rows: Rows | None = None
        self._entities: tuple[Entity, ...] | None = None
        self.count = int(np.count_nonzero(select(world.columns)))

    def change(self, by: int) -> None:
        self.count += by
        self._rows = self._entities = None

    @property
    def rows(self) -> Rows:
        """In no useful order. It is the same array for as long as the members are the same."""
        if self._rows is None:
            self._rows = self._select(self._world.columns).nonzero()[0] if self.count else NO_ROWS
        return self._rows

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In order of id."""
        if self._entities is None:
            self._entities = tuple(self._world.at(self.rows))
        return self._entities
