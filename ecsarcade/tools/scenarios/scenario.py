"""A checked scenario, and the running of it."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from ecsarcade.core.game import Game, Level, Placement
from ecsarcade.schema.errors import ContentError, Place, Problem
from ecsarcade.schema.values import FAILURES, Value, failure
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot
from ecsarcade.tools.scenarios.steps import Act, Placing, Run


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

    def run(self) -> Outcome:
        """Plays it from the start. It stops at the first expectation that fails."""
        names: dict[str, Any] = {"status": "playing", "tick": 0.0}
        try:
            simulation = self._start(names)
        except ContentError as error:
            return Outcome(0, error.problems)
        with simulation:
            problems = self._play(Run(simulation, names, Bot(self.game, self.seed)))
            return Outcome(simulation.world.tick, problems)

    def _start(self, names: dict[str, Any]) -> Simulation:
        own: list[Placement] = [partial(placing, names) for placing in self.placings]
        level = replace(self.level, placements=[*self.level.placements, *own])
        levels = self.game.levels
        if level.name in levels:  # it stands in for the real one, so that `level: next` goes on
            levels = levels | {level.name: level}
        game = replace(self.game, levels=levels, vars=self.game.vars | self.vars)
        return Simulation(game, self.seed, level)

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
