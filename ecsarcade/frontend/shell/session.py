"""A game in the window, from its first screen until the player leaves it."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from ecsarcade.core.controls import Input, direction
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.flow import Flow
from ecsarcade.frontend.shell.messages import draw_error
from ecsarcade.frontend.shell.mouse_steering import steered
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.scorekeeper import CUSTOM_TABLE, Scorekeeper, score_name
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.frontend.shell.window import Window
from ecsarcade.presentation.sound import SILENCE, tune_of
from ecsarcade.schema.errors import ContentError
from ecsarcade.screens.facts import Intent
from ecsarcade.screens.requests import request_in
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.screen import Screen

_ENDINGS = ("game_over", "won")
_PAUSE_CLICKS = ("mouse_right", "mouse_middle")
_DEAF_TICKS = 30  # after an ending or an error, the player is still pressing fire


def _is_deaf(screen: Screen) -> bool:
    return screen.name in _ENDINGS and screen.world.tick < _DEAF_TICKS


class Session(Scene):
    """Pops itself when the player leaves. With `is_custom`, scores are kept apart."""

    def __init__(
        self,
        window: Window,
        game: Game,
        start: Start | None = None,
        add_ons: Sequence[AddOn] = (),
        *,
        is_custom: bool = False,
    ) -> None:
        self.window, self.add_ons = window, add_ons
        scores = Scorekeeper(window.data, score_name(game), is_custom)
        self.flow = Flow(game, start or Start(), scores, lambda: self.bindings, add_ons)
        self.stage = Stage(game, window.display.surface.get_rect())
        self.bindings = Bindings(game, window.data.settings.current)
        #: While there is one, it is shown and nothing runs.
        self.error: ContentError | None = None
        self.error_advice = "Enter: start again    Escape: leave"
        #: Ticks of the run to each tick of the window. At 0 it stands still, with no menu.
        self.speed = 1.0
        self.pauses_when_interrupted = True
        self._ticks_owed = 0.0
        self._intents: list[Intent] = []
        self._has_begun = self._mouse_steers = False
        self._ticks_since_error = 0

    @property
    def game(self) -> Game:
        return self.flow.game

    @property
    def run(self) -> Run | None:
        return self.flow.run

    @property
    def screen(self) -> Screen | None:
        return self.flow.screen

    @property
    def is_playing(self) -> bool:
        return self.flow.is_running and not self.screen and not self.error

    @property
    def takes_text(self) -> bool:
        return self.screen is not None and self.screen.takes_text and not self.error

    @contextmanager
    def changing(self) -> Iterator[Flow]:
        """Wraps all use of the flow: it shows errors, and has sound and input follow a change."""
        run, screen = self.run, self.screen
        self.flow.uses_pad = self.window.devices.latest == "pad"
        try:
            yield self.flow
        except ContentError as error:
            self._fail(error)
        if self.flow.has_left:
            if self.window.scenes and self.window.scenes[-1] is self:
                self.window.pop()
        elif run is not self.run or screen is not self.screen:
            self._intents.clear()
            self.window.start_afresh()
            self._follow_with_sound(is_new_run=run is not self.run)
            if screen and run is not self.run and self.is_playing:
                self._offer_the_mouse()

    def pause(self) -> None:
        if self.is_playing:
            with self.changing() as flow:
                flow.show("pause")

    def restart(self) -> None:
        self.error = None
        with self.changing() as flow:
            flow.restart()

    def step(self) -> None:
        """One tick of the run, with the player's input."""
        if not self.is_playing or (run := self.run) is None:
            return
        with self.changing() as flow:
            world = run.sim.world
            asked_at_start = request_in(world) if world.tick == 0 else None
            input_ = self._input(run)
            for add_on in self.add_ons:
                add_on.before_step(run, input_)
            run.sim.advance(input_)
            for add_on in self.add_ons:
                add_on.after_step(run)
            self.window.mixer.feed(world)
            if world.status != "playing":
                flow.finish()
            elif request := asked_at_start or request_in(world):
                flow.obey(request)

    def set_score_apart(self) -> None:
        if self.run and not self.run.is_over:
            self.run.table = CUSTOM_TABLE

    def alter_run(self) -> None:
        """Call it before changing the run by anything but input."""
        self.set_score_apart()
        if self.run and not self.run.is_over:
            for add_on in self.add_ons:
                add_on.run_altered(self.run)

    def replace_game(self, game: Game, sim: Simulation | None = None) -> None:
        """Go on with changed content, and with `sim` in place of the run's simulation."""
        self.error = None
        self.flow.game = self.stage.game = game
        self.bindings = Bindings(game, self.window.data.settings.current)
        with self.changing() as flow:
            if sim and flow.run:
                flow.replace_simulation(sim)
            elif flow.screen:
                flow.reopen_screen()
            elif not flow.is_running:
                flow.restart()

    def enter(self) -> None:
        window, settings = self.window, self.window.data.settings.current
        window.display.title = self.game.title
        self.stage.flash_and_shake = settings.flash_and_shake
        self.bindings = Bindings(self.game, settings)
        for mistake in self.bindings.mistakes:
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
        name, is_free = button.name, not self.bindings.is_bound(button.name)
        is_pause = name == "pad_start" or (name == "p" and is_free)
        showing = self.screen.name if self.screen else None
        if self.is_playing:
            self._mouse_steers |= name == "mouse_left"  # a mouse that is only nudged steers nothing
            if is_pause or name == "escape" or (name in _PAUSE_CLICKS and is_free):
                self.pause()
        elif name == "r" and (self.error or showing in ("pause", *_ENDINGS)):
            self.restart()
        elif is_pause and showing == "pause":
            with self.changing() as flow:
                flow.go("resume")
        else:
            return False
        return True

    def intend(self, intent: Intent) -> None:
        if self.error and intent.name in ("accept", "click"):
            if self._ticks_since_error >= _DEAF_TICKS:
                self.restart()
        elif self.error and intent.name == "back":
            with self.changing() as flow:
                flow.close()
        elif (screen := self.screen) and not self.error and not _is_deaf(screen):
            at = self.stage.viewport_of(screen).to_picture(intent.at)
            self._intents.append(intent._replace(at=at))

    def interrupt(self) -> None:
        if self.pauses_when_interrupted and self.speed:
            self.pause()

    def tick(self) -> None:
        self._ticks_since_error = self._ticks_since_error + 1 if self.error else 0
        with self.changing():
            for add_on in self.add_ons:
                add_on.tick()
        if self.is_playing:
            steps, self._ticks_owed = divmod(self._ticks_owed + self.speed, 1.0)
            for _ in range(int(steps)):
                self.step()
        elif self.screen and not self.error:
            self._operate(self.screen)

    def draw(self, surface: pygame.Surface, blend: float) -> None:
        if not self.screen and self.speed < 1:
            blend = self._ticks_owed + blend * self.speed if self.speed else 1.0
        if not self.error:
            with self.changing():
                self.stage.draw(surface, self.run.sim if self.run else None, self.screen, blend)
        if self.error:
            self.stage.draw_latest(surface)
            draw_error(surface, "THIS GAME HAS A MISTAKE", str(self.error), self.error_advice)
        with self.changing():
            for add_on in self.add_ons:
                add_on.draw(surface)

    def close(self) -> None:
        with self.changing() as flow:
            flow.close()
        for add_on in self.add_ons:
            add_on.close()
        self.window.mixer.resume()
        self.window.mixer.stop()

    def _input(self, run: Run) -> Input:
        devices = self.window.devices
        held = self.bindings.held(devices.sample(), run.seats())
        if any(direction(held, 1)):
            devices.pointer = None  # the keys take over, until the mouse moves again
            self._mouse_steers = False
        if devices.pointer is None:
            return Input(held)
        x, y = self.stage.to_level(devices.pointer)
        if self._mouse_steers and run.sim.game.about["mouse_steers"]:
            held |= steered(run.sim.world, (x, y))
        return Input(held, (round(float(x), 1), round(float(y), 1)))

    def _offer_the_mouse(self) -> None:
        is_in_use = self.window.devices.latest == "mouse"
        if is_in_use and self.game.about["mouse_steers"] and not self._mouse_steers:
            self.window.notices.add("Click to steer with the mouse")

    def _operate(self, screen: Screen) -> None:
        devices, intents, self._intents = self.window.devices, self._intents, []
        at = devices.pointer and self.stage.viewport_of(screen).to_picture(devices.pointer)
        held = self.bindings.held(devices.sample(), 1)
        with self.changing() as flow:
            screen.operate(intents, Input(held, (float(at[0]), float(at[1])) if at else None))
            self._play_sounds_of(screen)
            if request := screen.request:
                screen.request = None
                flow.obey(request)

    def _play_sounds_of(self, screen: Screen) -> None:
        if not self.stage.is_default(screen):
            self.window.mixer.feed(screen.world)
            return
        for name, sound in screen.world.events:
            if name == "sound":
                self.window.mixer.play(sound["name"], sound["volume"], sound["pitch"])

    def _follow_with_sound(self, is_new_run: bool) -> None:
        mixer, shown = self.window.mixer, self.screen or (self.run and self.run.sim)
        if self.screen and self.screen.name == "pause":
            mixer.pause()
        elif not self.screen or not self.flow.is_running:
            mixer.resume()
        if is_new_run and shown and not tune_of(shown.world):
            mixer.play_music(SILENCE)
        if self.screen:
            self._play_sounds_of(self.screen)
        elif is_new_run and self.run:
            mixer.feed(self.run.sim.world)

    def _fail(self, error: ContentError) -> None:
        if self.error:
            return
        self.error = error
        print(error, file=sys.stderr)
        self.window.mixer.stop()
        if self.run and not self.run.is_over:
            self.run.error = error
            self.flow.end_run()
