"""Sorts those who take turns into lanes by type, and keeps that while they stay the same."""

from collections.abc import Hashable

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.crowds.values import Lanes, same_in_all

_MOST_KEPT = 3  # ranges of ranks, for one plan


class Types:
    """The `Prefab.index` of each rank."""

    def __init__(self, of_rank: Rows) -> None:
        self.of_rank = of_rank
        if type(only := same_in_all(of_rank)) is int:
            self.counts = {only: len(of_rank)}
        else:
            counts = np.bincount(of_rank)
            self.counts = {index: counts.item(index) for index in counts.nonzero()[0].tolist()}
        self._ranks: dict[tuple[int, ...], list[int]] = {}

    def ranks_of(self, indices: tuple[int, ...]) -> list[int]:
        if indices not in self._ranks:
            is_wanted = np.zeros(max(self.counts) + 1, bool)
            is_wanted[list(indices)] = True
            self._ranks[indices] = is_wanted[self.of_rank].nonzero()[0].tolist()
        return self._ranks[indices]


class Plan:
    """What holds for as long as the same entities take turns."""

    def __init__(self, world: World, rows: Rows) -> None:
        self.rows, self.types = rows, Types(world.columns.types[rows])
        #: By range of ranks.
        self._lanes: dict[tuple[int, int], list[Lanes]] = {}
        self._entities: dict[tuple[int, int], list[Entity]] = {}

    def lanes_between(self, world: World, start: int, end: int) -> list[Lanes]:
        if not (all_lanes := self._lanes.get((start, end), [])):
            all_lanes = by_type(world, self.rows[start:end], np.arange(start, end), self.types)
            if len(self._lanes) < _MOST_KEPT:
                self._lanes[start, end] = all_lanes
        return all_lanes

    def entities_between(self, world: World, start: int, end: int) -> list[Entity]:
        if not (entities := self._entities.get((start, end), [])):
            entities = world.by_row.many(self.rows[start:end])
            if len(self._entities) < _MOST_KEPT:
                self._entities[start, end] = entities
        return entities


@keeps()
class _Plans(dict[Hashable, Plan]):
    """A resource of the world: the last plan for each purpose."""

    def __init__(self, _world: World) -> None:
        pass

    def learn_content(self) -> None:
        self.clear()


def plan_for(world: World, purpose: Hashable, rows: Rows) -> Plan:
    plans = world.resource(_Plans)
    if purpose not in plans or plans[purpose].rows is not rows:
        plans[purpose] = Plan(world, rows)
    return plans[purpose]


def lanes_of(world: World, purpose: Hashable, rows: Rows) -> list[Lanes]:
    """The entities in some rows, which are in order of id, by type."""
    return plan_for(world, purpose, rows).lanes_between(world, 0, len(rows))


def span_of_crowd(world: World, rows: Rows, trigger: str) -> tuple[int, int]:
    """Where, among some rows, the largest type with rules on a trigger begins and ends."""
    listens = world.type_table((trigger,), lambda prefab: bool(prefab.rules.on(trigger)))
    largest = (np.array(world.type_counts) * listens).argmax()
    marks = (world.columns.types.take(rows) == largest).tobytes()
    return max(marks.find(1), 0), marks.rfind(1) + 1


def places_still_here(world: World, rows: Rows, last_id: int) -> Rows:
    """The places, among some rows, of those that have lived since `last_id` was the newest id."""
    ids = world.columns.ids.take(rows)
    return ((ids > 0) & (ids <= last_id)).nonzero()[0]


def still_here(world: World, rows: Rows, last_id: int) -> Rows:
    """The rows at `places_still_here`."""
    return rows.take(places_still_here(world, rows, last_id))


def by_type(world: World, rows: Rows, ranks: Rows, types: Types) -> list[Lanes]:
    prefabs = world.by_row.prefabs
    if len(types.counts) == 1 and len(rows):
        return [Lanes(prefabs[types.of_rank.item(0)], rows, ranks)]
    own = types.of_rank[ranks]
    shares = [(prefabs[index], (own == index).nonzero()[0]) for index in types.counts]
    return [Lanes(prefab, rows[some], ranks[some]) for prefab, some in shares if len(some)]
