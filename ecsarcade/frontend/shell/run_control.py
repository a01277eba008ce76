"""Steps, pauses, restarts and replaces a game in the window, and stops it at a mistake."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.countdown import COUNTDOWN_TICKS, Countdown
from ecsarcade.frontend.shell.flow import Flow
from ecsarcade.frontend.shell.player_input import PlayerInput
from ecsarcade.frontend.shell.run import Run, RunObserver, Start
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.scorekeeper import Scorekeeper
from ecsarcade.frontend.shell.shared_scores import SharedScores
from ecsarcade.frontend.shell.sound_cues import follow_change
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.frontend.shell.window import Window
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.screen import Screen
from ecsarcade.storage.score_names import score_name

#: After an ending or an error, the player is still playing for so long.
DEAF_TICKS = 30


class RunControl(Scene):
    """What can be done to a game, whoever asks. `Session` adds the window's events and drawing."""

    def __init__(
        self,
        window: Window,
        game: Game,
        start: Start,
        observers: Sequence[RunObserver],
        is_custom: bool,
        is_modded: bool,
    ) -> None:
        self.window, self._observers = window, observers
        self.stage = Stage(game, window.display.rect)
        self.player = PlayerInput(window, self.stage)
        name, shared = score_name(game), SharedScores(window.sharing, game)
        scores = Scorekeeper(window.data, name, is_custom, is_modded=is_modded, shared=shared)
        self.flow = Flow(game, start, scores, lambda: self.player.bindings, observers)
        #: While there is one, it is shown and nothing runs.
        self.error: ContentError | None = None
        self.countdown = Countdown(window.mixer)
        self._paused: Run | None = None
        self._was_playing = False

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

    @contextmanager
    def changing(self) -> Iterator[Flow]:
        """Wraps all use of the flow: it shows errors, and has sound and input follow a change."""
        run, screen = self.run, self.screen
        self.flow.uses_pad = self.window.devices.latest == "pad"
        try:
            yield self.flow
        except ContentError as error:
            self._fail(error)
        if self.is_playing != self._was_playing or run is not self.run:
            self._follow_play()
        if self.flow.has_left:
            if self.window.scenes and self.window.scenes[-1] is self:
                self.window.pop()
        elif run is not self.run or screen is not self.screen:
            self.player.intents.clear()
            self.window.start_afresh()
            follow_change(self.window.mixer, self.stage, self.flow, is_new_run=run is not self.run)
            if screen and run is not self.run and self.is_playing:
                self.player.offer_mouse_steering(self.game)

    def pause(self) -> None:
        if self.is_playing:
            self._paused = self.run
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
            flow.step(self._input(run))
            self.window.mixer.feed(run.sim.world)
            flow.follow()

    def set_score_apart(self) -> None:
        self.flow.set_run_apart()

    def alter_run(self) -> None:
        """Call it before changing the run by anything but input."""
        self.set_score_apart()
        if self.run and not self.run.is_over:
            for observer in self._observers:
                observer.run_altered(self.run)

    def replace_game(self, game: Game, sim: Simulation | None = None) -> None:
        """Go on with changed content, and with `sim` in place of the run's simulation."""
        self.error = None
        self.flow.game = self.stage.game = game
        self.player.rebind(game)
        with self.changing() as flow:
            if sim and flow.run:
                flow.replace_simulation(sim)
            elif flow.screen:
                flow.reopen_screen()
            elif not flow.is_running:
                flow.restart()

    def _follow_play(self) -> None:
        """It has just begun, stopped or gone on."""
        is_resumed = self.is_playing and self.run is self._paused
        self.countdown.ticks_left = COUNTDOWN_TICKS if is_resumed else 0
        if self.is_playing:
            self._paused = None
            self.window.devices.guard.take_down()
        elif self._was_playing:
            self.player.withdraw_mouse_hint()
            self.player.guard_screens(0 if self.flow.is_running else DEAF_TICKS)
        self._was_playing = self.is_playing

    def _input(self, run: Run) -> Input:
        return self.player.for_run(run)

    def _fail(self, error: ContentError) -> None:
        if self.error:
            return
        self.error = error
        print(error, file=sys.stderr)
        self.window.mixer.stop()
        if self.run and not self.run.is_over:
            self.run.error = error
            self.flow.end_run()
