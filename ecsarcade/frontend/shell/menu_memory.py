"""Has a game's menus start as they stood when the player last began a run."""

from collections.abc import Mapping
from typing import Any

from ecsarcade.core.game import Game
from ecsarcade.simulation.arguments import usable_variables
from ecsarcade.simulation.report import plain
from ecsarcade.simulation.snapshot import fingerprint
from ecsarcade.storage.progress import Choices, Progress


class MenuMemory:
    """It keeps selections and options. What other entries set is set again by choosing them."""

    def __init__(self, progress: Progress, name: str, game: Game) -> None:
        self._progress, self._name, self._game = progress, name, game
        stored = progress.choices(name)
        if stored.fingerprint and stored.fingerprint != self._fingerprint:
            stored = Choices()
        #: The game variables that options had set.
        self.options = usable_variables(game, stored.options)
        #: The names of those, and of any that an option has set since.
        self.option_names = set(self.options)
        self._entries, self._unopened = dict(stored.entries), dict(stored.entries)

    @property
    def _fingerprint(self) -> str:
        return self._game.derive(fingerprint, fingerprint)

    def first_entry(self, screen: str) -> int | None:
        """Only the first time that it is asked: after that, the menu's own `start` holds."""
        return self._unopened.pop(screen, None)

    def keep(self, entries: Mapping[str, int], variables: Mapping[str, Any]) -> None:
        self._entries |= entries
        options = {name: plain(variables[name]) for name in self.option_names & variables.keys()}
        choices = Choices(self._fingerprint, dict(self._entries), options)
        self._progress.set_choices(self._name, choices)
