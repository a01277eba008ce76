"""One screen, running in a world of its own."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, Protocol

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game, Level
from ecsarcade.schema.errors import ArgumentError, ContentError, suggest
from ecsarcade.schema.values import FAILURES, failure
from ecsarcade.screens.facts import Facts, Intent, ScreenContext
from ecsarcade.screens.menu import Menu
from ecsarcade.screens.name_entry import NameEntry
from ecsarcade.screens.requests import Request, ask, request_in
from ecsarcade.screens.score_table import ScoreTable
from ecsarcade.screens.texts import play_sound, put_up_texts
from ecsarcade.simulation.simulation import Simulation

_OVER_GAME = ("pause", "confirm_restart", "game_over", "won")


class Widget(Protocol):
    def handle(self, intent: Intent) -> bool: ...

    def update(self) -> None: ...


class Screen(Simulation):
    """`request` holds what it asks the window to do next, once it does."""

    def __init__(
        self,
        game: Game,
        name: str,
        vars: Mapping[str, object] | None = None,
        facts: Facts | None = None,
        seed: int = 0,
    ) -> None:
        screens: dict[str, Level] = game.sections["screens"]
        if name not in screens:
            raise ArgumentError(f"{game.name} has no screen '{name}'{suggest(name, screens)}")
        level, self.name, self.facts = screens[name], name, facts or Facts()
        written = level.settings.get("over_game")
        self.is_over_game: bool = written.fixed if written else name in _OVER_GAME
        self.request: Request | None = None
        self.menu: Menu | None = None
        self._widgets: list[Widget] = []
        self._variables_at_start: dict[str, Any] = {}
        # What the game says for all levels would shift a screen, or hide the game beneath it.
        unwanted = {"field", "field_wraps", "camera", "cameras", "background" * self.is_over_game}
        unwanted -= level.bag.values.keys()
        settings = {key: value for key, value in level.settings.items() if key not in unwanted}
        super().__init__(game, seed, replace(level, settings=settings), vars)

    @property
    def takes_text(self) -> bool:
        return any(isinstance(widget, NameEntry) for widget in self._widgets)

    def changes(self) -> dict[str, Any]:
        """The game variables that it has changed."""
        before = self._variables_at_start
        return {k: value for k, value in self.world.game_vars.items() if value != before[k]}

    def operate(self, intents: Iterable[Intent] = (), input_: Input | None = None) -> None:
        """One tick, and then what the player asked for during it."""
        self.advance(input_ or Input())
        try:
            for intent in intents:
                if request_in(self.world) is None:
                    self._handle(intent)
                    self.world.rules.drain()
            self._settle()
        except FAILURES as error:
            raise failure(error, self.world.level.place) from None

    def _handle(self, intent: Intent) -> None:
        world = self.world
        if any(widget.handle(intent) for widget in self._widgets):
            return
        key = "accept" if intent.name == "click" else intent.name
        if key in ("accept", "back"):
            play_sound(world, "menu_back" if key == "back" else "menu_select")
            if key in world.settings:
                world.rules.execute(world.settings[key], None)
            else:
                ask(world, "go", "back" if key == "back" else "next")

    def _settle(self) -> None:
        for widget in self._widgets:
            widget.update()
        self.world.rules.drain()
        self.request = self.request or request_in(self.world)

    def _begin(self, level: Level) -> None:
        world = self.world
        world.resource(ScreenContext).facts = self.facts
        self._variables_at_start = dict(world.game_vars)
        super()._begin(level)
        try:
            put_up_texts(world)
            if settings := world.settings.get("name_entry"):
                self._widgets.append(NameEntry(world, settings))
            if settings := world.settings.get("score_table"):
                self._widgets.append(ScoreTable(world, settings))
            if settings := world.settings.get("menu"):
                self.menu = Menu(world, settings)
                self._widgets.append(self.menu)
            self._settle()
        except FAILURES as error:
            raise failure(error, level.place) from None

    def move_on(self) -> None:
        message = "'level' and 'end' are for levels; on a screen, write 'play', 'screen' or 'go'"
        raise ContentError.at(self.world.level.place, message)
