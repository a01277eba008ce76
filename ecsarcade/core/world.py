"""The world of one simulation."""

import gc
import random
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple, TypeVar

from ecsarcade.core.columns import RATE, TIME_SCALE, Rows
from ecsarcade.core.controls import Input
from ecsarcade.core.ecs import Processor
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import Group
from ecsarcade.core.game import Game, Level
from ecsarcade.core.observer import Observer
from ecsarcade.core.parts import Parts
from ecsarcade.core.population import NO_VARIABLES, Population
from ecsarcade.core.roles import is_declared, keeps
from ecsarcade.core.work import WorkMeter
from ecsarcade.schema import limits
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.schema.variables import Variables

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
#: The period along x and along y, or 0 along an axis that does not wrap.
Ring = tuple[float, float]
NO_RING: Ring = (0.0, 0.0)


def _dice(game: Game, seed: int) -> random.Random:
    """Python drops a seed's sign, which under revision 1 made -1 and 1 the same run."""
    return random.Random(seed if seed >= 0 or game.revision == 1 else str(seed))


@keeps(
    state=[
        *("tick", "status", "input", "random", "game_vars", "next_level", "ending", "last_id"),
        *("level_vars", "level_began", "field", "time_scales", "saved_vars", "board_codes"),
    ],
    presentation=["seed", "previous_input", "last_old_id", "events", "type_spawns"],
)
class World(Population, WorkMeter):
    """A run: its clock, variables, level and systems. Its bases hold the entities and limits."""

    # Python is slower to read the attributes of an object with over 30. These are read most.
    __slots__ = (
        "by_row", "changes", "columns", "count", "ecs", "ending", "events", "game", "game_vars",
        "has_newcomers", "input", "is_in_tick", "kinds", "last_id", "last_old_id", "level",
        "level_vars", "next_level", "observer", "previous_input", "resources", "ring", "rules",
        "status", "tick", "time_scales", "timers", "type_counts", "version", "work_left",
    )  # fmt: skip

    def __init__(self, game: Game, seed: int) -> None:
        Population.__init__(self)
        WorkMeter.__init__(self)
        self.game = game
        self.seed = seed
        self.random = _dice(game, seed)
        self.tick = 0
        self.status = "playing"
        self.input = self.previous_input = Input()
        self.game_vars = Variables()
        self.saved_vars = Variables()
        self.events: list[Event] = []
        #: What `level` and `end` asked for in this tick.
        self.next_level: str | None = None
        self.ending: str | None = None
        self.level: Level
        self.level_vars = Variables()
        self.level_began = 0
        #: The level's settings, worked out at its start, defaults included.
        self.settings: dict[str, Any] = {}
        self.field = Bounds(0.0, 0.0, *map(float, game.size))
        #: It is `NO_RING` itself for a field that does not wrap.
        self.ring = NO_RING
        #: Entities with a higher id were spawned in this tick, and take no step in it.
        self.last_old_id = 0
        self.is_in_tick = False
        self.systems: list[Processor] = []
        self._empty()
        self.install_systems()

    def _empty(self) -> None:
        super()._empty()
        self.time_scales: dict[str, float] = {}
        #: By board: a byte for each cell, in reading order. See `core.boards`.
        self.board_codes = {
            name: bytearray(board.fixed.columns * board.fixed.rows)
            for name, board in self.game.sections["boards"].items()
        }
        self.resources: dict[Any, Any] = {}
        #: A plugin's that only a text or a bot has asked for. Drawing must not change the hash.
        self.early_resources: dict[Any, Any] = {}

    def fit_ring(self) -> None:
        """Call it after a change of `field` or `settings`."""
        wraps, (left, top, right, bottom) = self.settings.get("field_wraps", "none"), self.field
        ring = (0.0 if wraps == "y" else right - left), (0.0 if wraps == "x" else bottom - top)
        self.ring = NO_RING if wraps == "none" else ring

    def install_systems(self, afresh: bool = False) -> None:
        """Those that the game needs. Unless `afresh`, one that it has already is kept."""
        old = self.systems
        kept = {} if afresh else {type(system): system for system in old}
        classes = [c for c in self.game.registry.systems if c.is_needed(self.game)]
        self.systems = [kept.get(c) or c(self) for c in classes]
        self._systems_by_class: dict[type, Any] = {type(each): each for each in self.systems}
        self.ecs.replace_processors(old, self.systems)

    def system(self, kind: type[T]) -> T:
        """Its system of a class, which must be one that the game needs."""
        found: T = self._systems_by_class[kind]
        return found

    def start_systems(self, systems: list[Processor]) -> None:
        for system in systems:
            system.learn_content()
            system.start_level()

    def advance(self, input_: Input) -> None:
        """Run every system once. The caller has entered `ecs`, and silenced NumPy's warnings."""
        self.tick += 1
        self.previous_input, self.input = self.input, input_
        pauses_collector = self.work_left < limits.TICK_WORK - _HEAVY_WORK and gc.isenabled()
        self.work_left, self.last_old_id = limits.TICK_WORK, self.last_id
        columns = self.columns
        if columns.leaving:
            columns.sweep()
        columns.start_cells[:] = columns.position_cells
        if self.has_newcomers:
            columns.cells[RATE][:] = columns.cells[TIME_SCALE]
            self.has_newcomers = False
        self.is_in_tick = True
        if pauses_collector:
            gc.disable()
        try:
            if self.observer is None:
                self.ecs.process()
            else:
                self._run_observed(self.observer)
        except FAILURES as error:
            raise failure(error, self.level.place) from None
        finally:
            self.is_in_tick = False
            if pauses_collector:
                gc.enable()
        if columns.leaving:
            columns.sweep()

    def _run_observed(self, observer: Observer) -> None:
        for system in self.systems:
            if not system.is_per_frame:
                observer.run_system(system)

    def emit(self, name: str, data: Any = None) -> None:
        self.spend(20)
        self.events.append(Event(name, data))

    def resource(self, kind: Callable[["World"], T]) -> T:
        """The level's one `kind(world)`, made on first use. It is how features share data."""
        try:
            found: T = self.resources[kind]
        except KeyError:
            found = self.early_resources.pop(kind) if kind in self.early_resources else kind(self)
            is_early = not (self.ecs.is_entered or is_declared(kind))
            (self.early_resources if is_early else self.resources)[kind] = found
        return found

    def query(self, kind: type[T]) -> list[tuple[Entity, T]]:
        """Each entity with a record of this class that takes a step now, in order of id."""
        pairs = self.ecs.holders(kind)
        end = len(pairs)
        while end and pairs[end - 1][0].id > self.last_old_id:
            end -= 1
        return pairs[:end]

    def old_rows(self, group: Group) -> Rows:
        """Those of a group, which has some, that were not spawned in this tick, in order of id."""
        rows = group.ordered_rows
        if self.columns.id_of[rows[-1]] > self.last_old_id:
            rows = rows[: self.columns.ids[rows].searchsorted(self.last_old_id, "right")]
        return rows

    def _variable_stores(self) -> Iterator[dict[str, Any]]:
        yield from (
            self.game_vars.stored,
            self.level_vars.stored,
            self.saved_vars.stored,
            *filter(None, self.columns.stored),
        )
        for timers in self.timers.by_tick.values():
            yield from (timer.rest.names for timer in timers if timer.rest)

    def clear(self) -> None:
        """Tear the level down. No `destroy` rule runs."""
        columns = self.columns
        self.destroy_rows(columns.ids.nonzero()[0])
        columns.sweep()
        self.rules.queue.clear()
        self._empty()

    def change_game(self, game: Game) -> None:
        """Take edited content, in which each live entity's type still has its name.

        The entities lose their variables, states and timers in columns: the caller carries those.
        """
        spawns = {name: self.type_spawns[old.index] for name, old in self.game.prefabs.items()}
        self.game, earlier, entities, columns = game, self.systems, self.entities, self.columns
        self.type_spawns = [0, *(spawns.get(name, 0) for name in game.prefabs)]
        self.type_counts = [0] * len(self.type_spawns)
        columns.serve(game.components, game.own_columns)
        for entity in entities:
            old, row = entity.parts, entity.row
            prefab = entity.prefab = game.prefabs[entity.type]
            columns.parts[row] = Parts.of(old, prefab.index, game.registry.bits)
            columns.parts[row].saved, columns.types[row] = old.saved, prefab.index
            entity.stored = columns.stored[row] = {} if prefab.vars else NO_VARIABLES
            self.type_counts[prefab.index] += 1
        self.version += 1
        self._forget_prefabs()
        self.install_systems()
        self.start_systems([system for system in self.systems if system not in earlier])
        self.refresh_resources()

    def refresh_resources(self) -> None:
        """Each system, and any resource that keeps facts of the content, has `learn_content()`."""
        for resource in [*self.resources.values(), *self.systems]:
            if hasattr(resource, "learn_content"):
                resource.learn_content()

    @property
    def is_closed(self) -> bool:
        """A closed world can still be read and drawn."""
        return self.ecs.is_closed

    def close(self) -> None:
        self.ecs.close()

    def discard(self) -> None:
        """Close it and break its cycles, so that its memory is freed without a full collection."""
        self.ecs.discard()
        columns = self.columns
        for stored in filter(None, columns.stored):
            stored.clear()
        for objects in (columns.views, columns.owners):
            objects[:] = [None] * len(objects)
        self.systems, self._systems_by_class, self.resources = [], {}, {}
        self.observer = self.before_reshaping = None
        self._forget_prefabs()
        del self.rules, self.changes, self.timers, self.kinds
