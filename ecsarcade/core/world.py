"""The world of one simulation."""

import random
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from ecsarcade.core.controls import Input
from ecsarcade.core.dispatch import Dispatcher
from ecsarcade.core.ecs import Ecs
from ecsarcade.core.entity import NO_VARS, Entity, Memory
from ecsarcade.core.entity_index import EntityIndex
from ecsarcade.core.game import Game, Level, Prefab
from ecsarcade.core.memory_limit import check_memory_limit
from ecsarcade.core.spawning import Placed, SpawnTemplate
from ecsarcade.core.system import System
from ecsarcade.schema import limits
from ecsarcade.schema.collector import collector_paused
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.values import FAILURES, failure

T = TypeVar("T")
_HEAVY_WORK = 20_000  # steps; a tick after one of these will likely make objects in bulk


class Event(NamedTuple):
    """Something for the frontend to show or play. It never comes back into the simulation."""

    name: str
    data: Any = None


class Bounds(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


SIDES = Bounds._fields


class World(EntityIndex):
    """`ecs` holds the entities, their records and the systems; `columns` holds the hot numbers."""

    def __init__(self, game: Game, seed: int) -> None:
        self.game = game
        self.seed = seed
        self.random = random.Random(seed)
        self.tick = 0
        self.status = "playing"
        self.input = self.previous_input = Input()
        self.game_vars: dict[str, Any] = {}
        self.events: list[Event] = []
        self.rules = Dispatcher(self)
        #: What `level` and `end` asked for in this tick.
        self.next_level: str | None = None
        self.ending: str | None = None
        self.level: Level
        self.level_vars: dict[str, Any] = {}
        self.level_began = 0
        #: The level's settings, worked out at its start, defaults included.
        self.settings: dict[str, Any] = {}
        self.field = Bounds(0.0, 0.0, *map(float, game.size))
        self.work_left = limits.TICK_WORK
        self._allocated = 0
        self.last_id = 0
        #: Entities with a higher id were spawned in this tick, and take no step in it.
        self.last_old_id = 0
        self.systems: list[System] = []
        self.ecs = ecs = Ecs()
        self.activate, self.close = ecs.activate, ecs.close
        self.attach, self.detach, self.record = ecs.attach, ecs.detach, ecs.record
        self._empty()
        self._install_systems()

    def _empty(self) -> None:
        super()._empty()
        self.time_scales: dict[str, float] = {}
        self._rates_are_stale = False
        self._resources: dict[object, Any] = {}
        #: What the level's placements spawned, in order.
        self.placed: list[Placed] = []
        self.is_placing = False

    def _forget_prefabs(self) -> None:
        super()._forget_prefabs()
        self.stamps: dict[Prefab, SpawnTemplate] = {}

    def _install_systems(self) -> None:
        kept = {type(system): system for system in self.systems}
        used = self.game.components
        self.columns.serve(used)
        classes = self.game.registry.systems
        wanted = [c for c in classes if not c.components or used & set(c.components)]
        self.systems = [kept.get(c) or c(self) for c in wanted]
        self.ecs.replace_processors(kept.values(), ((s, n) for n, s in enumerate(self.systems)))

    def change_game(self, game: Game) -> None:
        """Take edited content, in which each live entity's type still has its name."""
        spawns = {name: self.type_spawns[old.index] for name, old in self.game.prefabs.items()}
        self.game, earlier = game, self.systems
        self.type_spawns = [0, *(spawns.get(name, 0) for name in game.prefabs)]
        self.type_counts = [0] * len(self.type_spawns)
        for entity in self.entities:
            entity.prefab = game.prefabs[entity.type]
            self.columns.types[entity.row] = entity.prefab.index
            self.type_counts[entity.prefab.index] += 1
        self.version += 1
        self._forget_prefabs()
        self._install_systems()
        for system in self.systems:
            if system not in earlier:
                system.start_level()
        self.refresh_resources()

    def refresh_resources(self) -> None:
        """A resource that keeps anything of the types or the settings has a `learn_content()`."""
        for resource in list(self._resources.values()):
            if hasattr(resource, "learn_content"):
                resource.learn_content()

    @property
    def is_closed(self) -> bool:
        """A closed world can still be read and drawn."""
        return self.ecs.is_closed

    def discard(self) -> None:
        """Close it and break its cycles, so that its memory is freed without a full collection."""
        self.close()
        for entity in self.by_row.made():
            entity.vars, entity.memory = NO_VARS, None
        self.systems, self._resources = [], {}
        self._forget_prefabs()
        vars(self.rules).clear()  # a tool's wrappers refer back to it
        del self.rules

    def clear(self) -> None:
        """Tear the level down. No `destroy` rule runs."""
        self.destroy(self.entities)
        self.columns.sweep()
        self.rules.reset()
        self._empty()

    @np.errstate(all="ignore")  # movement refuses what has overflowed
    def advance(self, input_: Input) -> None:
        """Run every system once."""
        self.tick += 1
        self.previous_input, self.input = self.input, input_
        was_heavy = self.work_left < limits.TICK_WORK - _HEAVY_WORK
        self.work_left, self.last_old_id = limits.TICK_WORK, self.last_id
        motion = self.columns.motion
        motion.start[...] = motion.position
        if self._rates_are_stale:
            motion.rate[...] = motion.time_scale
            self._rates_are_stale = False
        try:
            if was_heavy:
                with collector_paused():
                    self.ecs.process()
            else:
                self.ecs.process()
        except FAILURES as error:
            raise failure(error, self.level.place) from None
        self.columns.sweep()

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise Fault(
                f"past the work limit of {limits.TICK_WORK:,} steps in one tick; "
                "look for a loop of signals or spawns, a very long list, or a crowd in one spot"
            )

    def allocate(self, items: int) -> None:
        """Spend work on making lists or texts. Now and then, see how much of them is kept."""
        self.spend(items)
        self._allocated += items
        if self._allocated > limits.STORED_ITEMS // 2:
            self._allocated = 0
            check_memory_limit(self)

    def emit(self, name: str, data: Any = None) -> None:
        self.spend(20)
        self.events.append(Event(name, data))

    def resource(self, kind: Callable[["World"], T]) -> T:
        """The level's one `kind(world)`, made on first use. It is how features share data."""
        if kind not in self._resources:
            self._resources[kind] = kind(self)
        found: T = self._resources[kind]
        return found

    def query(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """Each entity with a record of this class that takes a step now, in order of id."""
        return [pair for pair in self.ecs.holders(kind) if pair[0].id <= self.last_old_id]

    # Changing entities

    def stamp(self, prefab: Prefab) -> SpawnTemplate:
        if prefab not in self.stamps:
            self.stamps[prefab] = SpawnTemplate(self, prefab)
        return self.stamps[prefab]

    def create(
        self, prefab: Prefab, stamp: SpawnTemplate, count: int, *owners: Entity | None
    ) -> list[int]:
        """The rows of bare entities, for `spawning` to finish. The owners have equal shares."""
        if self.count + count > limits.ENTITIES:
            message = (
                f"more of '{prefab.name}' would pass the limit of {limits.ENTITIES:,} live entities"
            )
            raise ContentError.at(prefab.place, message)
        columns = self.columns
        rows = columns.take(count)
        columns.occupy(rows, self.last_id + 1, prefab.index, stamp.flags, stamp.values)
        self.last_id += count
        self.ecs.cover(columns.count)
        share, first = count // len(owners), 0
        for owner in owners:
            self.by_row.enter(rows[first : first + share], (prefab, self.tick, owner))
            first += share
        self.type_spawns[prefab.index] += count
        self._count(prefab, prefab.fixed_parts, count)
        self._rates_are_stale = True
        return rows

    def put(self, entity: Entity, name: str, value: Any) -> None:
        """Give an entity a component's value, or take the component away with None."""
        component, had = self.game.registry.components[name], name in entity.parts
        entity.parts = {**entity.parts, name: value}
        if value is None:
            del entity.parts[name]
        if component.columns:
            for index, number in component.columns(self, value).items():
                entity.cells[index][entity.row] = number
        if not entity.alive:
            return
        if had != (value is not None):
            self.columns.flags[entity.row] ^= self.game.registry.bits[name]
            self.version += 1
            if group := self._groups_of_component.get(name):
                group.change(-1 if had else 1)
        if component.apply:
            component.apply(self, entity, value)
        if component.changed:
            component.changed(self, entity)

    def destroy(self, entities: Iterable[Entity]) -> None:
        """Their `destroy` rules are queued; a system must then call `rules.drain()`."""
        release, last, alike = self.columns.release, None, 0
        for entity in entities:
            if not entity.alive:
                continue
            entity.alive = False
            release(entity)
            if last is not None and entity.parts is not last.parts:  # no two types share theirs
                self._count(last.prefab, last.parts, -alike)
                alike = 0
            last, alike = entity, alike + 1
            if entity.memory is not None:
                self._forget(entity, entity.memory)
            if entity.prefab.rules.all:
                self.rules.post(entity, "destroy")
            if entity.owner is not None and entity.owner.owner is not None:
                entity.forget_dead_ancestors()
        if last is not None:
            self._count(last.prefab, last.parts, -alike)

    def destroy_rows(self, rows: list[int]) -> None:
        """`destroy`, for living entities. One that no rule has met need not become an object."""
        waiting: list[Entity] = []
        for entry, run in self.by_row.in_runs(rows):
            if isinstance(entry, Entity):
                waiting.append(entry)
            elif entry[0].rules.on("destroy"):
                waiting += map(self.by_row.__getitem__, run)
            else:
                if waiting:  # rows are freed in one order, whoever has looked at their entities
                    self.destroy(waiting)
                    waiting = []
                bare = list(run)
                self.columns.vacate(bare)
                self._count(entry[0], entry[0].fixed_parts, -len(bare))
        self.destroy(waiting)

    def _forget(self, entity: Entity, memory: Memory) -> None:
        for timer in list(memory.timers):
            self.rules.timers.cancel(timer)
        if memory.has_records:
            self.ecs.detach_all(entity)
