"""Plays shares, and notes what it sees."""

import copy
import itertools
import os
import random
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial

import psutil

from ecsarcade.core.game import Game, Level
from ecsarcade.frontend.drawing import Renderer
from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import checked_variables
from ecsarcade.simulation.replay import Recorder, Replay
from ecsarcade.storage.replay_origin import origin_of
from ecsarcade.tools.playtest.coverage import watch_rules
from ecsarcade.tools.playtest.detectors import Runaways, Strays
from ecsarcade.tools.playtest.findings import Finding, Reading, Sighting, Tally
from ecsarcade.tools.playtest.plan import BOTS, Plan, Share, levels_of

#: The gaps vary, so that nothing that repeats can seem to stand still.
_LOOK_GAPS = (23, 31, 19, 37, 29)
_DRAW_EVERY = 240
_READ_MEMORY_EVERY = 1_800
_MOST_STOPPED_RUNS = 10
#: A replay starts with the hash of the placed level, and one that failed to be placed has none.
_NO_HASH = "0" * 16

#: Takes the ticks played since the last call, and tells whether to go on.
Pulse = Callable[[int], bool]


class Worker:
    def __init__(self, plan: Plan, game: Game, pulse: Pulse) -> None:
        self.plan, self.game, self.pulse = plan, game, pulse
        self.renderer = Renderer(game)
        self.levels = levels_of(plan, game)
        self.origin_of = cache(partial(origin_of, game))
        self._ticks = self._next_reading = 0

    def play(self, share: Share) -> Tally:
        tally, seeds = Tally(), random.Random(f"playtest {self.plan.seed} {share.number}")
        if not self._ticks:
            self._read_memory(tally)
        while (
            tally.ticks < share.ticks
            and tally.endings["stopped"] < _MOST_STOPPED_RUNS
            and self.pulse(0)
        ):
            _Run(self, share, seeds.randrange(1_000_000), tally).play()
        self._read_memory(tally)
        return tally

    def count(self, ticks: int, tally: Tally) -> bool:
        tally.ticks += ticks
        self._ticks += ticks
        if self._ticks >= self._next_reading:
            self._read_memory(tally)
        return self.pulse(ticks)

    def _read_memory(self, tally: Tally) -> None:
        self._next_reading = self._ticks + _READ_MEMORY_EVERY
        reading = Reading(self._ticks, psutil.Process().memory_info().rss / 1e6)
        tally.memory.setdefault(os.getpid(), []).append(reading)


class _WatchedSimulation(Simulation):
    def __init__(self, plan: Plan, game: Game, seed: int, level: Level, tally: Tally) -> None:
        self._tally = tally
        super().__init__(game, seed, level, plan.vars)

    def _prepare(self) -> None:
        watch_rules(self.world, self._tally)

    def _begin(self, level: Level) -> None:
        self._tally.levels.add(level.name)
        super()._begin(level)

    def move_on(self) -> None:
        self.note_types()
        super().move_on()

    def note_types(self) -> bool:
        """Tells whether any is new to the tally."""
        spawns, types = self.world.type_spawns, self._tally.types
        known = len(types)
        types.update(name for name, prefab in self.game.prefabs.items() if spawns[prefab.index])
        return len(types) > known


class _Run:
    def __init__(self, worker: Worker, share: Share, seed: int, tally: Tally) -> None:
        self.worker, self.share, self.seed, self.tally = worker, share, seed, tally
        self.level = worker.levels[share.level]
        self.recorder: Recorder | None = None
        self._counted = self._next_draw = 0

    def play(self) -> None:
        worker, ending = self.worker, "stopped"
        with ExitStack() as cleanup:
            try:
                sim = _WatchedSimulation(
                    worker.plan, worker.game, self.seed, self.level, self.tally
                )
                cleanup.callback(sim.close)
                cleanup.callback(sim.note_types)
                self.recorder = Recorder(sim, worker.origin_of(self.level))
                ending = self._play(sim, self.recorder)
            except ContentError as error:
                for problem in error.problems:
                    self._note(Sighting("error", problem.place, problem.message))
            except Exception as error:
                self._note(_crash(error))
        self._count()
        self.tally.endings[ending] += 1

    def _play(self, sim: _WatchedSimulation, recorder: Recorder) -> str:
        world, advance = sim.world, recorder.advance
        decide = BOTS[self.share.bot](sim.game, self.seed).decide
        last_tick, gaps = self.share.ticks - self.tally.ticks, itertools.cycle(_LOOK_GAPS)
        while True:
            for sighting in (*world.resource(Strays).look(), *world.resource(Runaways).look()):
                self._note(sighting)
            if world.resource(Runaways).is_flooded:
                return "stopped"
            is_over = not self._count() or world.status != "playing" or world.tick >= last_tick
            if sim.note_types() or is_over or world.tick >= self._next_draw:
                self._next_draw = world.tick + _DRAW_EVERY
                self.worker.renderer.draw(sim)  # a text fails only when it is drawn
            if is_over:
                return world.status
            next_look = min(world.tick + next(gaps), last_tick)
            while world.tick < next_look and world.status == "playing":
                advance(decide(world))

    def _count(self) -> bool:
        counted, self._counted = self._counted, self.recorder.ticks if self.recorder else 0
        return self.worker.count(self._counted - counted, self.tally)

    def _note(self, sighting: Sighting) -> None:
        known = self.tally.findings.get((sighting.kind, sighting.place))
        world = self.recorder.sim.world if self.recorder else None
        level, tick = (world.level, world.tick) if world else (self.level, 0)
        if known and known.tick <= tick:
            known.count += 1
        else:
            self.tally.note(
                Finding(sighting, level.name, self.share.bot, self.seed, tick, self._replay())
            )

    def _replay(self) -> Replay:
        if self.recorder is None:  # placing the level failed
            values = checked_variables(self.worker.game, self.worker.plan.vars)
            return Replay(
                self.worker.origin_of(self.level), self.seed, values, checks={0: _NO_HASH}
            )
        replay = self.recorder.replay
        return replace(replay, inputs=copy.deepcopy(replay.inputs), checks=dict(replay.checks))


def _crash(error: Exception) -> Sighting:
    deepest = traceback.extract_tb(error.__traceback__)[-1]
    return Sighting(
        "crash",
        Place(deepest.filename, deepest.lineno or 1),
        f"{type(error).__name__}: {error}; this is a fault in ecsarcade or a plugin",
        "".join(traceback.format_exception(error)),
    )
