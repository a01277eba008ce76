"""Applies an edit of what a level places: its `place`, its `map` or its file."""

from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import fields, is_dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game, Level
from ecsarcade.core.spawning import Placed, Placements, spawn
from ecsarcade.core.world import World
from ecsarcade.presentation.sprites import InlineSprite
from ecsarcade.presentation.stacking import MAP_TURN, stacking_of
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Place
from ecsarcade.schema.operations import new_record
from ecsarcade.schema.templates import Template
from ecsarcade.schema.types import RecordValue
from ecsarcade.schema.values import FAILURES, Frame, failure
from ecsarcade.schema.variables import Variables
from ecsarcade.simulation.reloading.comparing import Appraiser, LostNames, Worked
from ecsarcade.simulation.simulation import apply_settings


class Item(NamedTuple):
    placed: Placed
    what: Hashable  # all that its spawn says, but for where
    map_turn: float


class Rehearsal:
    """A level placed in a world of its own, where no rule runs."""

    def __init__(self, game: Game, level: Level, live: World) -> None:
        self.game, self.level = game, level
        self.game_vars, self.saved_vars = dict(live.game_vars), dict(live.saved_vars)
        self.defaults: Worked = {}
        self.saved_defaults: Worked = {}
        self.items: list[Item] = []
        self.board_codes: dict[str, bytearray] = {}

    def run(self, earlier: "Rehearsal | None" = None) -> "Rehearsal":
        """After `earlier`, the game's variables first follow the edit. Raises `ContentError`."""
        world = World(self.game, 0)
        world.level, world.game_vars = self.level, Variables(self.game_vars)
        self.board_codes = world.board_codes
        world.saved_vars, appraiser = Variables(self.saved_vars), Appraiser(world)
        try:
            if earlier:
                lost = LostNames(earlier.game, self.game)
                carry = appraiser.carry_variables
                carry(self.saved_vars, earlier.saved_defaults, self.game.saved, lost)
                carry(self.game_vars, earlier.defaults, self.game.vars, lost)
            self.saved_defaults = appraiser.values(self.game.saved)
            self.defaults = appraiser.values(self.game.vars)
            self._place(world)
            self.items = [
                Item(placed, _what(appraiser, placed), _map_turn(world, placed.entity))
                for placed in world.resource(Placements).placed
            ]
        except FAILURES as error:
            raise failure(error, self.level.place) from None
        finally:
            world.close()
        return self

    def _place(self, world: World) -> None:
        frame, world.work_left = Frame(world), limits.PLACING_WORK
        for name, default in self.level.vars.items():
            world.level_vars[name] = default.get(frame)
        apply_settings(world)
        world.start_systems(world.systems)
        world.resource(Placements).is_placing = True
        for index, placement in enumerate(self.level.placements):
            world.random.seed(index)  # so that an edit of one item moves no other
            placement(frame)


def _map_turn(world: World, entity: Entity) -> float:
    return entity.cells[MAP_TURN][entity.row] if stacking_of(world) else 0.0


def _what(appraiser: Appraiser, placed: Placed) -> Hashable:
    entity, launch = placed.entity, placed.launch
    overlay = appraiser.values(launch.overlay or {}, entity)
    return entity.type, _essence(
        (launch.velocity, launch.speed, launch.heading, launch.vars, overlay)
    )


def _essence(value: Any) -> Hashable:
    """Equal for equal content, though it was loaded twice and has moved within its file."""
    if isinstance(value, Place):
        return None
    if isinstance(value, Entity):
        return value.type
    if isinstance(value, InlineSprite):
        return _essence(value.sprite)
    if isinstance(value, Template):
        return str(value)  # each has a hash of its own
    if isinstance(value, np.ndarray):
        return value.tobytes()
    if is_dataclass(value):
        return tuple(_essence(getattr(value, field.name)) for field in fields(value))
    if isinstance(value, dict):
        return frozenset((key, _essence(item)) for key, item in value.items())
    if isinstance(value, tuple | list):
        return tuple(map(_essence, value))
    return value if isinstance(value, Hashable) else repr(value)


class PlacementChange:
    """Items that an edit took out go, new ones come, and moved ones move. The rest stay."""

    def __init__(self, world: World, old: list[Item], new: list[Item]) -> None:
        self._world, self._old, self._new = world, old, new
        self._log = log = world.resource(Placements)
        self._is_edited = list(map(_what_and_where, old)) != list(map(_what_and_where, new))
        #: From an item's index after the edit, to its index before.
        self._earlier: dict[int, int] = {}
        #: False if the level was placed otherwise than in rehearsal, so that nothing can be paired.
        self.is_possible = not log.is_placing and (
            not self._is_edited
            or [item.placed.entity.type for item in old] == [p.entity.type for p in log.placed]
        )
        if self._is_edited and self.is_possible:
            self._pair(_what_and_where, list(range(len(old))))
            self._pair(lambda item: item.what, self._unpaired())

    def _pair(self, key: Callable[[Item], Hashable], candidates: list[int]) -> None:
        free: dict[Hashable, deque[int]] = {}
        for index in candidates:
            free.setdefault(key(self._old[index]), deque()).append(index)
        for index, item in enumerate(self._new):
            if index not in self._earlier and (alike := free.get(key(item))):
                self._earlier[index] = alike.popleft()

    def _unpaired(self) -> list[int]:
        """The earlier items whose entities live, and that no item has claimed."""
        taken = set(self._earlier.values())
        return [i for i, p in enumerate(self._log.placed) if p.entity.alive and i not in taken]

    def removed(self) -> list[Entity]:
        return [self._log.placed[i].entity for i in self._unpaired()] if self._is_edited else []

    def apply(self) -> None:
        if self._is_edited:
            self._respawn()
        # The order of drawing changes with edits that move nothing, too.
        for placed, item in zip(self._log.placed, self._new, strict=False):
            if stacking_of(self._world) and placed.entity.alive:
                placed.entity.cells[MAP_TURN][placed.entity.row] = item.map_turn

    def _respawn(self) -> None:
        world, log, before = self._world, self._log, self._log.placed
        stand_ins: dict[Entity, Entity] = {}
        log.placed, log.is_placing = [], True
        for index, ((double, at, launch), *_) in enumerate(self._new):
            if (earlier := self._earlier.get(index)) is None:
                given = {name: _real(value, stand_ins) for name, value in launch.vars.items()}
                spawn(world, double.prefab, at, None, replace(launch, vars=given))
            else:
                log.placed.append(before[earlier]._replace(at=at))
                if at != self._old[earlier].placed.at:
                    before[earlier].entity.jump(*at)
            stand_ins[double] = log.placed[-1].entity
        log.is_placing = False


def _what_and_where(item: Item) -> Hashable:
    return item.what, item.placed.at


def _real(value: Any, stand_ins: dict[Entity, Entity]) -> Any:
    """A value from the rehearsal, with the run's own entities in it."""
    if type(value) is tuple:
        return tuple(_real(item, stand_ins) for item in value)
    if type(value) is RecordValue:
        return new_record(tuple(value), _real(tuple(value.values()), stand_ins))
    return stand_ins.get(value, value) if type(value) is Entity else value
