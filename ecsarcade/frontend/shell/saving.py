"""Carries saved variables from the player's file into runs and screens, and back."""

from collections.abc import Mapping
from enum import Enum, auto
from typing import Any
from weakref import WeakKeyDictionary

from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.run import portable
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import SAVED, as_saved, usable_variables
from ecsarcade.storage.saved import Change, SavedVariables


class Span(Enum):
    """How long a change lasts."""

    RUN = auto()
    SITTING = auto()
    EVER = auto()


class Saving:
    def __init__(self, file: SavedVariables, title: str, given: Mapping[str, Any]) -> None:
        self._file, self._title = file, title
        self._unwritten: dict[Span, dict[str, Any]] = {
            Span.SITTING: {name: value for name, value in given.items() if name.startswith(SAVED)},
            Span.RUN: {},
        }
        self._taken: WeakKeyDictionary[Simulation, dict[str, Any]] = WeakKeyDictionary()

    def copy(self, game: Game) -> dict[str, Any]:
        """What a run or a screen starts from, as `Simulation` takes it."""
        if not game.saved:
            return {}
        unwritten = usable_variables(
            game, self._unwritten[Span.SITTING] | self._unwritten[Span.RUN]
        )
        return as_saved(self._file.read(self._title, game)) | unwritten

    def take(self, sim: Simulation, span: Span) -> None:
        """What it has changed since it was last asked, unless a tick of it failed halfway."""
        if sim.error or not sim.game.saved:
            return
        before, now = self._taken.get(sim, sim.first_saved), dict(sim.world.saved_vars)
        self._taken[sim] = now
        changed = {name: value for name, value in now.items() if value != before.get(name)}
        values = portable(changed)
        for name in changed.keys() - values.keys():
            self._file.tell(f"{SAVED}{name} holds an entity, so it is not saved.")
        if span is not Span.EVER:
            self._unwritten[span] |= as_saved(values)
        elif values:
            changes = {name: Change(before.get(name), value) for name, value in values.items()}
            self._file.write(self._title, sim.game, changes)

    def forget_run(self) -> None:
        self._unwritten[Span.RUN] = {}
