"""Who is in the world: the sets of entities that systems and expressions ask for."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ecsarcade.core.columns import Columns, Mask, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.game import Game, Prefab

NO_ROWS: Rows = np.zeros(0, np.intp)


class Group:
    """`count` costs nothing, so a system with no work can return at once."""

    __slots__ = ("_census", "_entities", "_rows", "_select", "count")

    def __init__(self, census: "Census", select: Callable[[Columns], Mask]) -> None:
        self._census = census
        self._select = select
        self._rows: Rows | None = None
        self._entities: tuple[Entity, ...] | None = None
        self.count = int(np.count_nonzero(select(census.columns)))

    def change(self, by: int) -> None:
        self.count += by
        self._rows = self._entities = None

    @property
    def rows(self) -> Rows:
        """In no useful order. It is the same array for as long as the members are the same."""
        if self._rows is None:
            self._rows = self._select(self._census.columns).nonzero()[0] if self.count else NO_ROWS
        return self._rows

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In order of id."""
        if self._entities is None:
            self._entities = tuple(self._census.at(self.rows))
        return self._entities


class Census:
    """The part of the world that counts and finds. A group is kept until one joins or leaves."""

    game: Game

    def _empty(self) -> None:
        self.columns = Columns(self.game.components)
        self.by_row: list[Entity] = []  # a free row keeps a stale entry
        self.count = 0
        #: By `Prefab.index`: live entities, and all that this level has spawned.
        self.type_counts = [0] * (len(self.game.prefabs) + 1)
        self.type_spawns = list(self.type_counts)
        #: Grows at each spawn, destruction and change of components.
        self.version = 0
        self._forget_prefabs()

    def _forget_prefabs(self) -> None:
        self._groups: dict[object, Group] = {}
        self._groups_of_type: dict[Prefab, list[Group]] = {
            p: [] for p in self.game.prefabs.values()
        }
        self._groups_of_component: dict[str, Group] = {}

    @property
    def entities(self) -> list[Entity]:
        return self.at(self.columns.ids[: self.columns.count].nonzero()[0])

    def at(self, rows: Rows) -> list[Entity]:
        """The entities in these rows, in order of id."""
        by_row = self.by_row
        return sorted([by_row[row] for row in rows.tolist()], key=by_id)

    def of_kind(self, kind: str) -> Group:
        return self._groups.get(kind) or self.of_types(kind, lambda p: kind in p.kinds)

    def listening(self, *triggers: str) -> Group:
        """Entities with a rule on one of these triggers, in any state."""
        return self._groups.get(triggers) or self.of_types(
            triggers, lambda prefab: bool(prefab.rules.on(*triggers))
        )

    def of_types(self, key: object, wanted: Callable[[Prefab], bool]) -> Group:
        """Entities of the types that pass a test. `key` names the test, so it is made once."""
        if key not in self._groups:
            prefabs = [prefab for prefab in self.game.prefabs.values() if wanted(prefab)]
            table = np.zeros(len(self.type_counts), bool)
            table[[prefab.index for prefab in prefabs]] = True
            self._groups[key] = Group(self, lambda columns: table[columns.types[: columns.count]])
            for prefab in prefabs:
                self._groups_of_type[prefab].append(self._groups[key])
        return self._groups[key]

    def having(self, component: str) -> Group:
        """Entities that have a component now."""
        if component not in self._groups_of_component:
            bit = self.game.registry.bits[component]
            group = Group(self, lambda columns: (columns.flags[: columns.count] & bit) != 0)
            self._groups_of_component[component] = group
        return self._groups_of_component[component]

    def _count(self, prefab: Prefab, parts: dict[str, Any], by: int) -> None:
        self.count += by
        self.version += 1
        self.type_counts[prefab.index] += by
        for group in self._groups_of_type[prefab]:
            group.change(by)
        groups = self._groups_of_component
        for name in parts:
            if name in groups:
                groups[name].change(by)
