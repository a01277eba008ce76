"""Who is in the world: the sets of entities that systems and expressions ask for."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.cached import cached
from ecsarcade.core.columns import FLAG_BITS, Columns, Mask, Rows
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.game import Game
from ecsarcade.core.parts import TYPE_BITS, Parts
from ecsarcade.core.prefab import Prefab

NO_ROWS: Rows = np.zeros(0, np.intp)
_FEW, _MANY = 64, 512


class Views:
    """`views[row]` is the `Entity` in a row, made when it is first asked for."""

    def __init__(self, columns: Columns, game: Game) -> None:
        self._columns, self._made = columns, columns.views
        self.prefabs: list[Any] = [None, *game.prefabs.values()]  # by `Prefab.index`

    def __getitem__(self, row: int) -> Entity:
        entity: Entity | None = self._made[row]
        if entity is None:
            prefab = self.prefabs[self._columns.type_of[row]]
            entity = self._made[row] = Entity(self._columns, int(row), prefab)
        return entity

    def many(self, rows: Rows) -> list[Entity]:
        made = self._made
        return [self[row] if (view := made[row]) is None else view for row in rows.tolist()]

    def or_none(self, rows: Rows) -> Any:
        """An array of entities, with None where the row is -1."""
        entities, found = np.full(len(rows), None), (rows >= 0).nonzero()[0]
        entities[found] = np.fromiter(self.many(rows.take(found)), object, len(found))
        return entities


class Group:
    """The entities of a kind, or with a component. Reading `count` costs nothing."""

    # The `__dict__` holds only what is `cached`.
    __slots__ = ("__dict__", "_index", "_last_order", "_select", "count", "forget")

    def __init__(self, index: "EntityIndex", select: Callable[[Columns], Mask]) -> None:
        self._index = index
        self._select = select
        self._last_order = NO_ROWS
        self.forget = self.__dict__.clear
        self.count = int(np.count_nonzero(select(index.columns)))

    @cached
    def rows(self) -> Rows:
        """In no useful order. It is the same array for as long as the members are the same."""
        return self._select(self._index.columns).nonzero()[0] if self.count else NO_ROWS

    @cached
    def ordered_rows(self) -> Rows:
        """In order of id."""
        rows = self.rows if self.count <= _MANY else self._nearly_ordered()
        self._last_order = self._index.by_id(rows)
        return self._last_order

    def _nearly_ordered(self) -> Rows:
        """Those that have stayed come first and as they were, which makes sorting quick."""
        is_member = self._select(self._index.columns)
        stayed = self._last_order[is_member[self._last_order]]
        is_member[stayed] = False
        return np.concatenate([stayed, is_member.nonzero()[0]])

    @cached
    def entities(self) -> tuple[Entity, ...]:
        """In order of id."""
        return tuple(self._index.at(self.rows)) if self.count else ()

    @cached
    def first(self) -> Entity | None:
        """The one with the lowest id."""
        if self.count > _FEW:
            rows = self.rows
            return self._index.by_row[rows[self._index.columns.ids.take(rows).argmin()]]
        return self.entities[0] if self.count else None


class _GroupsByKind(dict[str, Group]):
    def __init__(self, index: "EntityIndex") -> None:
        self._index = index

    def __missing__(self, kind: str) -> Group:
        group = self[kind] = self._index.of_types(kind, lambda prefab: kind in prefab.kinds)
        return group


class EntityIndex:
    """The part of the world that counts and finds. A group is kept until one joins or leaves."""

    game: Game

    def _empty(self) -> None:
        self.columns = Columns(self.game.components, self.game.own_columns)
        self.count = 0
        #: By `Prefab.index`: live entities, and all that this level has spawned.
        self.type_counts = [0] * (len(self.game.prefabs) + 1)
        self.type_spawns = list(self.type_counts)
        #: Grows at each spawn, destruction and change of components.
        self.version = 0
        self._forget_prefabs()

    def _forget_prefabs(self) -> None:
        self.by_row = Views(self.columns, self.game)
        self._groups: dict[Hashable, Group] = {}
        #: `of_kind`, with no call.
        self.kinds = _GroupsByKind(self)
        self._groups_of_type: dict[int, list[Group]] = {}
        self._groups_of_component: dict[str, Group] = {}
        #: By `Parts.membership`: the type of such an entity, and all its groups.
        self._memberships: dict[int, tuple[int, list[Group]]] = {}

    @property
    def entities(self) -> list[Entity]:
        return self.at(self.columns.ids[: self.columns.count].nonzero()[0])

    def at(self, rows: Rows) -> list[Entity]:
        """The entities in these rows, in order of id."""
        if len(rows) > _FEW:
            return self.by_row.many(self.by_id(rows))
        return sorted(self.by_row.many(rows), key=by_id)

    def by_id(self, rows: Rows) -> Rows:
        return rows.take(self.columns.ids.take(rows).argsort(kind="stable"))

    def of_kind(self, kind: str) -> Group:
        return self.kinds[kind]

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
                self._groups_of_type.setdefault(prefab.index, []).append(self._groups[key])
        return self._groups[key]

    def type_table(self, key: Hashable, wanted: Callable[[Prefab], bool]) -> Mask:
        """By `Prefab.index`, whether a type passes a test. `key` is as for `of_types`."""
        return self.game.derive((Group, key), partial(_types_passing, wanted))[1]

    def having(self, component: str) -> Group:
        """Entities that have a component now."""
        try:
            return self._groups_of_component[component]
        except KeyError:
            bit = self.game.registry.bits[component]
        group = Group(self, partial(_with_component, bit))
        self._groups_of_component[component], self._memberships = group, {}
        return group

    def _count(self, membership: int, by: int) -> None:
        """Note that some entities with one `Parts.membership` have come or gone."""
        try:
            index, groups = self._memberships[membership]
        except KeyError:
            index, groups = self._memberships[membership] = self._type_and_groups(membership)
        self.count += by
        self.version += 1
        self.type_counts[index] += by
        for group in groups:
            group.count += by
            group.forget()

    def _type_and_groups(self, membership: int) -> tuple[int, list[Group]]:
        index, flags = Parts.type_and_flags(membership)
        bits, having = self.game.registry.bits, self._groups_of_component.items()
        groups = [group for name, group in having if flags & bits[name]]
        return index, groups + self._groups_of_type.get(index, [])

    def toggle(self, component: str, rows: Rows | int, by: int) -> None:
        """Note that some entities have gained a component, or with `by` below 0, lost it."""
        self.columns.flags[rows] ^= self.game.registry.bits[component] & FLAG_BITS
        self.version += 1
        if group := self._groups_of_component.get(component):
            group.count += by
            group.forget()


def _with_component(bit: int, columns: Columns) -> Mask:
    if bit <= FLAG_BITS:
        has_it: Mask = columns.flags[: columns.count] & bit != 0
        return has_it
    rows = zip(columns.ids.tolist(), columns.parts, strict=False)
    return np.array(
        [bool(id_ and parts.membership >> TYPE_BITS & bit) for id_, parts in rows], bool
    )


def _types_passing(wanted: Callable[[Prefab], bool], game: Game) -> tuple[list[Prefab], Mask]:
    """The types, and a table of them by `Prefab.index`."""
    prefabs = [prefab for prefab in game.prefabs.values() if wanted(prefab)]
    table = np.zeros(len(game.prefabs) + 1, bool)
    table[[prefab.index for prefab in prefabs]] = True
    return prefabs, table
