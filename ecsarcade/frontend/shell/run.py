"""One run of a game: from a start, to its end or until it is left."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ecsarcade.core.controls import Input
from ecsarcade.core.entity import Entity
from ecsarcade.frontend.shell.level_records import LevelWatch
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import LevelChoice
from ecsarcade.simulation.replay import Recorder
from ecsarcade.simulation.scoring import seats_playing


@dataclass(frozen=True)
class Start:
    """`Simulation(game, seed, level, vars)` begins the same run again."""

    seed: int | None = None  # None: a new one for each run
    level: LevelChoice = None
    vars: Mapping[str, Any] = field(default_factory=dict)

    def pick_seed(self) -> int:
        return random.randrange(2**31) if self.seed is None else self.seed


@dataclass
class Run:
    sim: Simulation
    start: Start
    table: str
    levels: LevelWatch
    error: ContentError | None = None
    is_over: bool = False
    #: It was slowed down or altered, so nothing that it saves outlasts it.
    is_practice: bool = False
    #: False if it enters no table at all, as when it has been rewound or put aside.
    counts: bool = True
    #: It began where another was lost, so no server ranks it.
    is_continued: bool = False
    has_had_bodies: bool = False
    #: Set by the add-on that records it. A score is shared as that replay.
    recorder: Recorder | None = None
    _seats: int = 1

    def seats(self) -> int:
        """How many people play."""
        self._seats = seats_playing(self.sim.world, self._seats)
        return self._seats


class RunObserver:
    """Is told of each run and of its ticks."""

    def run_started(self, run: Run) -> None:
        """Its level is placed, and no tick has run."""

    def before_step(self, run: Run, input_: Input) -> None:
        """The input of the tick that is about to run, and may fail."""

    def after_step(self, run: Run) -> None:
        pass

    def run_altered(self, run: Run) -> None:
        """Something other than input is about to change it, so it cannot be replayed further."""

    def run_ended(self, run: Run) -> None:
        """Once for each run: it was won, lost, left, or stopped by `run.error`."""


def portable(variables: Mapping[str, Any]) -> dict[str, Any]:
    """The variables that another world can take: those that hold no entity."""
    return {name: value for name, value in variables.items() if not _holds_entity(value)}


def _holds_entity(value: Any) -> bool:
    value = tuple(value.values()) if isinstance(value, Mapping) else value
    return any(map(_holds_entity, value)) if type(value) is tuple else type(value) is Entity
