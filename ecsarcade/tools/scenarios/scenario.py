"""A checked scenario, and the running of it."""

from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ecsarcade.core.game import Game, Level, Placement
from ecsarcade.schema.errors import ContentError, Place, Problem
from ecsarcade.schema.values import FAILURES, Value, failure
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot
from ecsarcade.tools.scenarios.run import Act, Run
from ecsarcade.tools.scenarios.sitting import Sitting
from ecsarcade.tools.scenarios.steps import Placing


class Outcome(NamedTuple):
    ticks: int
    problems: list[Problem]  # none if it passed


@dataclass(frozen=True)
class Scenario:
    name: str
    place: Place
    game: Game
    level: Level
    seed: int
    vars: dict[str, Value]
    placings: list[Placing]
    acts: list[tuple[Place, Act]]
    saved: dict[str, Value]
    #: The bare names that its `place` gives. They are `none` until the level is placed.
    aliases: tuple[str, ...]
    has_screens: bool
    first_screen: str | None

    def run(self) -> Outcome:
        """Plays it from the start. It stops at the first expectation that fails."""
        try:
            with closing(self._start()) as run:
                problems = self._play(run)
                return Outcome(run.tick, problems)
        except ContentError as error:
            return Outcome(0, error.problems)

    def _start(self) -> Run:
        names: dict[str, Any] = dict.fromkeys(self.aliases) | {"status": "playing", "tick": 0.0}
        own: list[Placement] = [partial(placing, names) for placing in self.placings]
        level = replace(self.level, placements=[*self.level.placements, *own])
        levels = self.game.levels
        if level.name in levels:  # it stands in for the real one, so that `level: next` goes on
            levels = levels | {level.name: level}
        variables, saved = self.game.vars | self.vars, self.game.saved | self.saved
        game = replace(self.game, levels=levels, vars=variables, saved=saved)
        if self.has_screens:
            return Sitting(game, self.seed, level, self.first_screen, names)
        return Run(Simulation(game, self.seed, level), names, Bot(self.game, self.seed))

    def _play(self, run: Run) -> list[Problem]:
        for place, act in self.acts:
            try:
                act(run)
            except FAILURES as error:
                return failure(error, place).problems
            except ContentError as error:
                if all(problem.place.file == place.file for problem in error.problems):
                    return error.problems
                return error.problems + run.failure(place, "it happened in this step").problems
        return []
