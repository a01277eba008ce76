"""A running game, with no window, clock or device."""

import weakref
from collections.abc import Iterable, Mapping
from contextvars import copy_context
from typing import Any, Self

import numpy as np

from ecsarcade.core.controls import Input
from ecsarcade.core.defaults import naming_circles
from ecsarcade.core.game import Game, Level
from ecsarcade.core.observer import Observer
from ecsarcade.core.spawning import Placements
from ecsarcade.core.world import Bounds, World
from ecsarcade.revisions import in_force, under
from ecsarcade.schema import limits, operations
from ecsarcade.schema.collector import collector_paused
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.schema.values import FAILURES, Frame, failure
from ecsarcade.schema.variables import Variables
from ecsarcade.simulation import snapshot
from ecsarcade.simulation.arguments import (
    SAVED,
    LevelChoice,
    checked_input,
    checked_seed,
    checked_variables,
    find_level,
)
from ecsarcade.simulation.hashing import hash_of
from ecsarcade.simulation.holders import constant_settings
from ecsarcade.simulation.report import state_of
from ecsarcade.simulation.snapshot import Snapshot

_NO_INPUT, _UNWATCHED = Input(), Observer()


class Simulation:
    """Starts in the first level, or in `level`: a name, or the path of a level file.

    `vars` sets game variables, and saved ones as `saved.NAME`. The same content, seed and input
    give the same run.
    """

    def __init__(
        self,
        game: Game,
        seed: int = 0,
        level: LevelChoice = None,
        vars: Mapping[str, object] | None = None,
    ) -> None:
        if not isinstance(game, Game):
            raise ArgumentError("a Simulation takes a game from ecsarcade.load(name_or_path)")
        self.first_level = find_level(game, level)
        self.first_vars = checked_variables(game, {} if vars is None else vars)
        self.world = world = World(game, checked_seed(seed))
        weakref.finalize(self, world.discard)
        #: The mistake in content that stopped it.
        self.error: ContentError | None = None
        # Ticks run in a context of their own, which is quicker than to set and reset these in each.
        with np.errstate(all="ignore"):  # movement refuses what has overflowed
            self._context = copy_context()
        try:
            self._prepare()
            world.level = self.first_level
            with world.ecs, under(game.revision):
                self.first_saved = self._starting_saved()
                world.saved_vars.update(self.first_saved)
                with naming_circles("game", game.vars, self.first_vars):
                    for name, default in game.vars.items():
                        given = self.first_vars.get(name, default)
                        value = default.get(Frame(world)) if given is default else given
                        world.game_vars[name] = value
                self._begin(self.first_level)
        except BaseException:
            self.close()
            raise

    @property
    def game(self) -> Game:
        return self.world.game

    def step(
        self, held: Iterable[str] | None = None, pointer: Iterable[float] | None = None
    ) -> None:
        """One tick, with these controls held and the mouse at `pointer`."""
        is_idle = held is None and pointer is None
        self.advance(_NO_INPUT if is_idle else checked_input(self.game, held, pointer))

    def advance(self, input_: Input) -> None:
        """`step`, for an input that is already checked."""
        world = self.world
        if self.error is not None:
            raise self.error
        if world.ecs.is_closed:
            raise ArgumentError("this simulation is closed")
        if world.events:
            world.events = []
        if world.status != "playing":
            return
        if self._context.get(in_force) != world.game.revision:
            self._context.run(in_force.set, world.game.revision)
        try:
            world.ecs.run(self._context, world.advance, input_)
            if world.ending or world.next_level:
                observer = world.observer or _UNWATCHED
                world.ecs.run(self._context, observer.change_level, self.move_on)
        except ContentError as error:
            self.error = error  # the tick is half done, so there is no going on
            raise

    def snapshot(self) -> Snapshot:
        """A copy of the run as it stands, for `restore`."""
        return snapshot.take(self.world, self.error)

    def restore(self, saved: Snapshot) -> None:
        """Go back, or forward, to a snapshot of any simulation of the same game."""
        if not isinstance(saved, Snapshot):
            raise ArgumentError("restore takes what a simulation's snapshot() gave")
        if self.world.is_closed:
            raise ArgumentError("this simulation is closed")
        with self.world.ecs, under(self.game.revision), collector_paused():
            level = snapshot.level_of(saved, self.game, self.first_level)
            self.error = snapshot.put_back(saved, self.world, level)
            if self.error is None and self.world.level_began == self.world.tick:
                self.world.work_left = limits.PLACING_WORK
                self._prepare_first_tick()

    def state(self) -> dict[str, Any]:
        """The tick, level, status, hash, variables and entities, as plain data."""
        return state_of(self.world)

    def hash(self) -> str:
        return hash_of(self.world)

    def close(self) -> None:
        self.world.close()

    def _starting_saved(self) -> dict[str, Any]:
        given, frame = self.first_vars, Frame(self.world)
        return {
            name: given[SAVED + name] if SAVED + name in given else default.get(frame)
            for name, default in self.game.saved.items()
        }

    def _prepare(self) -> None:
        """For tools that must see the first level being placed."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def move_on(self) -> None:
        """Do what `level` or `end` asked for. Part of `advance`."""
        world, levels = self.world, list(self.game.levels.values())
        wanted, world.next_level = world.next_level, None
        following = levels[levels.index(world.level) + 1 :] if world.level in levels else []
        following = [level for level in following if not is_aside(level)]
        following = [world.level.sequel] if world.level.sequel else following
        if world.ending or (wanted == "next" and not following):
            world.status = world.ending or "won"
            return
        world.clear()
        named = {**self.game.levels, "restart": world.level}
        self._begin(following[0] if wanted == "next" else named[wanted or ""])

    @collector_paused()
    def _begin(self, level: Level) -> None:
        world, frame = self.world, Frame(self.world)
        world.level, world.level_began, world.level_vars = level, world.tick, Variables()
        world.work_left = limits.PLACING_WORK
        try:
            with naming_circles("level", level.vars):
                for name, default in level.vars.items():
                    world.level_vars[name] = operations.metered(world, default.get(frame))
            apply_settings(world)
            world.start_systems(world.systems)
            placements = world.resource(Placements)
            placements.is_placing = True
            for placement in level.placements:
                placement(frame)
            placements.is_placing = False
            world.rules.drain()
            for rule in level.rules.on("start"):
                world.rules.run(rule, None)
            for rule in level.rules.on("every", "after"):
                world.rules.start_timer(rule, None)
            self._prepare_first_tick()
        except FAILURES as error:
            raise failure(error, level.place) from None

    def _prepare_first_tick(self) -> None:
        for system in self.world.systems:
            system.prepare_first_tick()


def is_aside(level: Level) -> bool:
    return "aside" in level.settings and bool(level.settings["aside"].fixed)


def apply_settings(world: World) -> None:
    frame, world.settings = Frame(world), constant_settings(world)
    world.settings |= {name: value.get(frame) for name, value in world.level.settings.items()}
    set_field(world)


def set_field(world: World) -> None:
    left, top, width, height = world.settings["field"] or (0.0, 0.0, *map(float, world.game.size))
    world.field = Bounds(left, top, left + width, top + height)
    world.fit_ring()
