"""Turns the keys, mouse and gamepads into the input of a run or of a screen."""

from ecsarcade.core.controls import Input, direction
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.intents import CLOSERS
from ecsarcade.frontend.shell.joining import Joining
from ecsarcade.frontend.shell.mouse_steering import steered
from ecsarcade.frontend.shell.run import Run
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.controls import follows_pointer
from ecsarcade.screens.facts import Intent
from ecsarcade.simulation.screen import Screen

_MOUSE_HINT = "Click to steer with the mouse"


class PlayerInput:
    def __init__(self, window: Window, stage: Stage) -> None:
        self._window, self._stage = window, stage
        self.bindings = Bindings(stage.game, window.data.settings.current)
        #: A click turns it on, and a direction key off.
        self.mouse_steers = False
        #: What the player has asked of the screen in view since its last tick.
        self.intents: list[Intent] = []
        self._joining: Joining | None = None

    def rebind(self, game: Game) -> None:
        self.bindings = Bindings(game, self._window.data.settings.current)

    def is_using_mouse(self, game: Game) -> bool:
        """It steers, or has been clicked in play, and no key has taken over since."""
        has_moved = self._window.devices.pointer is not None
        return has_moved and (self.mouse_steers or game.derive(follows_pointer, follows_pointer))

    def guard_screens(self, catch_ticks: int) -> None:
        """Play has stopped, and the player may not have. A direction can do a screen no harm."""

        def is_watched(button: Button) -> bool:
            is_late = catch_ticks > 0 and button.name in CLOSERS
            return is_late or self.bindings.does_more_than_move(button.name)

        self._window.devices.guard.put_up(is_watched, catch_ticks)

    def for_run(self, run: Run) -> Input:
        devices = self._window.devices
        if self._joining is None or self._joining.run is not run:
            self._joining = Joining(run)
        held = self._joining.held(self.bindings, devices.sample())
        if any(direction(held, 1)):
            devices.pointer = None  # the keys take over, until the mouse moves again
            self.mouse_steers = False
        if devices.pointer is None:
            return Input(held)
        x, y = self._stage.to_level(devices.pointer)
        if self.mouse_steers and run.sim.game.about["mouse_steers"]:
            held |= steered(run.sim.world, (x, y))
        return Input(held, (round(float(x), 1), round(float(y), 1)))

    def add_intent(self, intent: Intent, screen: Screen) -> None:
        at = self._stage.viewport_of(screen).to_picture(intent.at)
        self.intents.append(intent._replace(at=at))

    def for_screen(self, screen: Screen) -> tuple[list[Intent], Input]:
        """Also empties `intents`."""
        devices, intents, self.intents = self._window.devices, self.intents, []
        at = devices.pointer and self._stage.viewport_of(screen).to_picture(devices.pointer)
        held = self.bindings.held(devices.sample(), 1)
        return intents, Input(held, (float(at[0]), float(at[1])) if at else None)

    def offer_mouse_steering(self, game: Game) -> None:
        is_in_use = self._window.devices.latest == "mouse"
        if is_in_use and game.about["mouse_steers"] and not self.mouse_steers:
            self._window.notices.add(_MOUSE_HINT)

    def withdraw_mouse_hint(self) -> None:
        self._window.notices.remove(_MOUSE_HINT)
