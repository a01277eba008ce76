"""Who plays while the profiler watches."""

from collections.abc import Mapping
from typing import Any, Protocol

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game, Level
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.replay import Playback


class Player(Protocol):
    description: str

    def start(self, attempt: int) -> Simulation:
        """A new game. `attempt` counts from 0."""

    def decide(self, sim: Simulation) -> Input | None:
        """The next tick's input, or None when there is no more."""


class BotPlayer:
    def __init__(
        self,
        game: Game,
        seed: int = 0,
        level: Level | None = None,
        variables: Mapping[str, Any] | None = None,
    ) -> None:
        self._game, self._seed, self._level, self._variables = game, seed, level, variables
        self.description = "a random bot" if game.about["bot"] is None else "the game's bot"

    def start(self, attempt: int) -> Simulation:
        self._bot = Bot(self._game, self._seed + attempt)
        return Simulation(self._game, self._seed + attempt, self._level, self._variables)

    def decide(self, sim: Simulation) -> Input | None:
        return self._bot.decide(sim.world)


class ReplayPlayer:
    """Gives the recorded input, with none of the hashing that checks a replay."""

    def __init__(self, playback: Playback, name: str) -> None:
        self._playback = playback
        self.description = f"the replay {name}"

    def start(self, attempt: int) -> Simulation:
        playback, replay = self._playback, self._playback.replay
        return Simulation(playback.game, replay.seed, playback.level, replay.vars)

    def decide(self, sim: Simulation) -> Input | None:
        inputs, tick = self._playback.replay.inputs, sim.world.tick
        return inputs[tick] if tick < len(inputs) else None
