"""A game in the window, from its first screen until the player leaves it."""

from collections.abc import Sequence

import pygame

from ecsarcade.compiler.ahead import compile_in_steps
from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.keyboard import shortcut
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.hooks import SessionHooks
from ecsarcade.frontend.shell.messages import draw_error
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.run_control import DEAF_TICKS, RunControl
from ecsarcade.frontend.shell.sound_cues import play_screen_sounds
from ecsarcade.frontend.shell.window import Window
from ecsarcade.screens.facts import Intent
from ecsarcade.simulation.screen import Screen

_ENDINGS = ("game_over", "won")
_PAUSE_CLICKS = ("mouse_right", "mouse_middle")
_LET_GO, _REFUSALS_UNTOLD = "Let go for a moment, then press to go on", 2


def is_deaf(screen: Screen) -> bool:
    return screen.name in _ENDINGS and screen.world.tick < DEAF_TICKS


class Session(RunControl):
    """Pops itself when the player leaves.

    With `is_custom` or `is_modded`, scores are kept apart. The latter is for mods that the player
    has added, and not for those that a game was packed or exported with.
    """

    def __init__(
        self,
        window: Window,
        game: Game,
        start: Start | None = None,
        add_ons: Sequence[SessionHooks["Session"]] = (),
        *,
        is_custom: bool = False,
        is_modded: bool = False,
    ) -> None:
        super().__init__(window, game, start or Start(), add_ons, is_custom, is_modded)
        self.add_ons = add_ons
        self.error_advice = "Enter: start again    Escape: leave"
        #: Ticks of the run to each tick of the window. At 0 it stands still, with no menu.
        self.speed = 1.0
        self.pauses_when_interrupted = True
        self._ticks_owed = 0.0
        self._has_begun = False
        self._ticks_since_error = 0
        self._compiling = compile_in_steps(game)

    @property
    def takes_text(self) -> bool:
        return self.screen is not None and self.screen.takes_text and not self.error

    @property
    def holds_mouse(self) -> bool:
        is_played = self.is_playing and self.pauses_when_interrupted and self.speed > 0
        return is_played and self.player.is_using_mouse(self.game)

    def busy_areas(self) -> list[pygame.Rect]:
        if self.error:
            return []
        added = [area for add_on in self.add_ons for area in add_on.busy_areas()]
        players = self.stage.player_areas(self.run.sim) if self.run and not self.screen else []
        return [*self.stage.text_areas(), *added, *players]

    def enter(self) -> None:
        window, settings = self.window, self.window.data.settings.current
        window.display.title = self.game.title
        self.stage.flash_and_shake = settings.flash_and_shake
        self.player.rebind(self.game)
        for mistake in self.player.bindings.mistakes:
            window.notices.add(mistake, is_trouble=True)
        with self.changing() as flow:
            if self._has_begun:
                flow.reopen_screen()
                return
            self._has_begun = True
            for add_on in self.add_ons:
                add_on.attach(self)
            flow.begin()

    def handle(self, event: pygame.event.Event) -> None:
        for add_on in self.add_ons:
            add_on.handle(event)

    def press(self, button: Button) -> bool:
        is_taken = False
        with self.changing():
            is_taken = any(add_on.press(button) for add_on in self.add_ons)
        if is_taken:
            self.window.devices.settle(frozenset({button.name}))
            return True
        name, is_free = shortcut(button.name), not self.player.bindings.is_bound(button.name)
        is_pause = name == "pad_start" or (name == "p" and is_free)
        showing = self.screen.name if self.screen else None
        if self.is_playing:
            self.player.mouse_steers |= name == "mouse_left"  # a nudge alone steers nothing
            if is_pause or name == "escape" or (name in _PAUSE_CLICKS and is_free):
                self.pause()
        elif name == "r" and (self.error or showing in _ENDINGS):
            self.restart()
        elif name == "r" and showing == "pause":
            with self.changing() as flow:
                flow.show("confirm_restart")
        elif is_pause and showing == "pause":
            with self.changing() as flow:
                flow.go("resume")
        else:
            return False
        return True

    def intend(self, intent: Intent) -> None:
        if self.error and intent.name in ("accept", "click"):
            if self._ticks_since_error >= DEAF_TICKS:
                self.restart()
        elif self.error and intent.name == "back":
            with self.changing() as flow:
                flow.close()
        elif (screen := self.screen) and not self.error and not is_deaf(screen):
            self.player.add_intent(intent, screen)

    def interrupt(self) -> None:
        if self.pauses_when_interrupted and self.speed:
            self.pause()

    def tick(self) -> None:
        self._ticks_since_error = self._ticks_since_error + 1 if self.error else 0
        with self.changing():
            for add_on in self.add_ons:
                add_on.tick()
        if self.countdown.number:
            self._count_down()
        elif self.is_playing:
            steps, self._ticks_owed = divmod(self._ticks_owed + self.speed, 1.0)
            for _ in range(int(steps)):
                self.step()
        elif self.screen and not self.error:
            self._operate(self.screen)
        self._explain_refusals()

    def draw(self, canvas: Canvas, blend: float) -> None:
        if not self.screen and self.speed < 1:
            blend = self._ticks_owed + blend * self.speed if self.speed else 1.0
        if self.countdown.number:
            blend = 1.0
        if self.run:
            self.player.bindings.name_keys_in(self.run.sim.world, for_pad=self.flow.uses_pad)
        if not self.error:
            with self.changing():
                self.stage.draw(canvas, self.run.sim if self.run else None, self.screen, blend)
        if self.countdown.number and self.speed:
            self.countdown.draw(canvas, self.busy_areas())
        if self.error:
            self.stage.draw_latest(canvas)
            draw_error(
                canvas.overlay(), "THIS GAME HAS A MISTAKE", str(self.error), self.error_advice
            )
        with self.changing():
            for add_on in self.add_ons:
                add_on.draw(canvas)

    def prepare(self) -> None:
        next(self._compiling, None)

    def close(self) -> None:
        with self.changing() as flow:
            flow.close()
        for add_on in self.add_ons:
            add_on.close()
        self.window.mixer.resume()
        self.window.mixer.stop()

    def _count_down(self) -> None:
        self.countdown.tick()
        self.window.devices.settle()  # what is held will count, but taps must not pile up

    def _explain_refusals(self) -> None:
        guard, notices = self.window.devices.guard, self.window.notices
        if guard.refusals > _REFUSALS_UNTOLD:
            notices.add(_LET_GO)
        else:
            notices.remove(_LET_GO)

    def _operate(self, screen: Screen) -> None:
        intents, input_ = self.player.for_screen(screen)
        with self.changing() as flow:
            flow.operate(intents, input_)
            play_screen_sounds(self.window.mixer, self.stage, screen)
            flow.follow()
