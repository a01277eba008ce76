"""Who is in the world: the sets of entities that systems and expressions ask for."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.columns import Columns, Mask, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.game import Game, Prefab
from ecsarcade.core.occupants import Occupants

NO_ROWS: Rows = np.zeros(0, np.intp)


class Group:
    """`count` costs nothing, so a system with no work can return at once."""

    __slots__ = ("_entities", "_index", "_rows", "_select", "count")

    def __init__(self, index: "EntityIndex", select: Callable[[Columns], Mask]) -> None:
        self._index = index
        self._select = select
        self._rows: Rows | None = None
        self._entities: tuple[Entity, ...] | None = None
        self.count = int(np.count_nonzero(select(index.columns)))

    def change(self, by: int) -> None:
        self.count += by
        self._rows = self._entities = None

    @property
    def rows(self) -> Rows:
        """In no useful order. It is the same array for as long as the members are the same."""
        if self._rows is None:
            self._rows = self._select(self._index.columns).nonzero()[0] if self.count else NO_ROWS
        return self._rows

    @property
    def entities(self) -> tuple[Entity, ...]:
        """In order of id."""
        if self._entities is None:
            self._entities = tuple(self._index.at(self.rows))
        return self._entities


class EntityIndex:
    """The part of the world that counts and finds. A group is kept until one joins or leaves."""

    game: Game

    def _empty(self) -> None:
        self.columns = Columns(self.game.components)
        self.by_row = Occupants(self.columns)
        self.count = 0
        #: By `Prefab.index`: live entities, and all that this level has spawned.
        self.type_counts = [0] * (len(self.game.prefabs) + 1)
        self.type_spawns = list(self.type_counts)
        #: Grows at each spawn, destruction and change of components.
        self.version = 0
        self._forget_prefabs()

    def _forget_prefabs(self) -> None:
        self._groups: dict[Hashable, Group] = {}
        self._groups_of_type: dict[Prefab, list[Group]] = {}
        self._groups_of_component: dict[str, Group] = {}
        #: By `Prefab.index`: all the groups of an entity with just its type's fixed parts.
        self._memberships: dict[int, list[Group]] = {}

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

    def of_types(self, key: Hashable, wanted: Callable[[Prefab], bool]) -> Group:
        """Entities of the types that pass a test. `key` names the test, so it is made once."""
        if key not in self._groups:
            prefabs, table = self.game.derive((Group, key), partial(_types_passing, wanted))
            self._groups[key] = Group(self, lambda columns: table[columns.types[: columns.count]])
            self._memberships = {}
            for prefab in prefabs:
                self._groups_of_type.setdefault(prefab, []).append(self._groups[key])
        return self._groups[key]

    def having(self, component: str) -> Group:
        """Entities that have a component now."""
        try:
            return self._groups_of_component[component]
        except KeyError:
            bit = self.game.registry.bits[component]
        group = Group(self, lambda columns: (columns.flags[: columns.count] & bit) != 0)
        self._groups_of_component[component], self._memberships = group, {}
        return group

    def _count(self, prefab: Prefab, parts: dict[str, Any], by: int) -> None:
        index = prefab.index
        self.count += by
        self.version += 1
        self.type_counts[index] += by
        if parts is not prefab.fixed_parts:
            groups = self._groups_with(prefab, parts)
        elif index in self._memberships:
            groups = self._memberships[index]
        else:
            groups = self._memberships[index] = self._groups_with(prefab, parts)
        for group in groups:  # `Group.change`, without a call for each
            group.count += by
            group._rows = group._entities = None

    def _groups_with(self, prefab: Prefab, parts: dict[str, Any]) -> list[Group]:
        having = self._groups_of_component
        return self._groups_of_type.get(prefab, []) + [having[n] for n in parts if n in having]


def _types_passing(wanted: Callable[[Prefab], bool], game: Game) -> tuple[list[Prefab], Mask]:
    """The types, and a table of them by `Prefab.index`."""
    prefabs = [prefab for prefab in game.prefabs.values() if wanted(prefab)]
    table = np.zeros(len(game.prefabs) + 1, bool)
    table[[prefab.index for prefab in prefabs]] = True
    return prefabs, table
