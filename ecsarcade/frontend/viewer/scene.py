"""The replay viewer: the picture, and under it a timeline with its buttons."""

from collections.abc import Sequence

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.drawlist.composer import Composer
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.keyboard import shortcut
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.messages import draw_error
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.viewport import Size, Viewport
from ecsarcade.frontend.shell.window import Window
from ecsarcade.frontend.viewer.deck import HEIGHT, NARROWEST, Deck
from ecsarcade.frontend.viewer.reel import Reel
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent
from ecsarcade.simulation.replay import Playback
from ecsarcade.storage.replays import placeholder_note

SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)
_JUMP = 5 * TICKS_PER_SECOND
_WORK_SECONDS = 0.01  # of each tick's 0.0167, so that a long seek leaves the window alive
_COMMANDS = {
    "p": "pause",
    "comma": "step_back",
    "period": "step_on",
    "page_up": "jump_back",
    "page_down": "jump_on",
    "pad_left_bumper": "jump_back",
    "pad_right_bumper": "jump_on",
    "home": "start",
    "r": "start",
    "pad_y": "start",
    "end": "end",
    "minus": "slower",
    "equals": "faster",
}


def window_size(game: Game) -> Size:
    """Room for the picture and the bar under it."""
    return max(game.size[0], NARROWEST), game.size[1] + HEIGHT


def watch(playback: Playback, first: int, warnings: Sequence[str], renderer: str | None) -> None:
    """Opens a window, and returns when it is closed."""
    size = window_size(playback.game)
    with Window.open(size, playback.game.title, renderer=renderer) as window:
        viewer = Viewer(window, playback, warnings)
        viewer.reel.seek(first)
        window.push(viewer)
        window.run()


class Viewer(Scene):
    def __init__(self, window: Window, playback: Playback, warnings: Sequence[str] = ()) -> None:
        self.window = window
        composer = Composer(playback.game)
        composer.flash_and_shake = window.data.settings.current.flash_and_shake
        self.reel = Reel(playback, composer)
        self.is_paused = False
        self.speed = 1.0
        note = placeholder_note(playback.game)
        self._warnings = [*warnings, note] if note else warnings
        self._ticks_owed = 0.0
        self._tune: str | None = None
        self._is_dragging = False

    @property
    def deck(self) -> Deck:
        return Deck(self.window.display.rect)

    def enter(self) -> None:
        self.window.display.title = f"{self.reel.playback.game.title} (replay)"
        for warning in self._warnings:
            self.window.notices.add(warning[0].upper() + warning[1:])

    def press(self, button: Button) -> bool:
        if command := _COMMANDS.get(shortcut(button.name)):
            self._obey(command)
        elif button.name.isdigit():
            self.reel.seek(self.reel.length * int(button.name) // 10)
        else:
            return False
        return True

    def intend(self, intent: Intent) -> None:
        way = "step" if self.is_paused else "jump"
        commands = {
            "accept": "pause",
            "back": "close",
            "up": "faster",
            "down": "slower",
            "left": f"{way}_back",
            "right": f"{way}_on",
        }
        if intent.name in commands:
            self._obey(commands[intent.name])
        elif intent.name == "click":
            self._click(intent.at)
        elif intent.name == "point" and self._is_dragging:
            self._drag(intent.at)

    def tick(self) -> None:
        reel = self.reel
        self._is_dragging &= Button("mouse_left") in self.window.devices.held
        is_running = not (self.is_paused or self._is_dragging or reel.is_seeking)
        if is_running:
            steps, self._ticks_owed = divmod(self._ticks_owed + self.speed, 1.0)
            reel.seek(reel.target + int(steps))
        on_step = self._play_sounds if is_running and self.speed <= 2 else None
        keep = self.is_paused or self.speed <= 1
        reel.work(_WORK_SECONDS, keep=keep, is_playing=is_running, on_step=on_step)
        if reel.target == reel.length and not reel.is_seeking:
            self._set_paused(True)

    def draw(self, canvas: Canvas, blend: float) -> None:
        reel, deck = self.reel, self.deck
        is_still = self.is_paused or self._is_dragging or self.speed > 1
        if frame := reel.frame(1.0 if is_still else self._ticks_owed + blend * self.speed):
            try:
                canvas.show([frame], Viewport.fit(frame.size, deck.above).rect)
            except ContentError as error:
                reel.stop_at(error)
        if reel.error and reel.target == reel.length and not reel.is_seeking:
            advice = "Step back to see what led to it"
            draw_error(canvas.overlay(), "THE RUN STOPS AT A MISTAKE", str(reel.error), advice)
        bar = deck.picture(reel, self.is_paused, self.speed, self.window.devices.pointer)
        canvas.overlay(deck.rect).blit(bar, deck.rect)

    def close(self) -> None:
        self.reel.playback.close()
        self.window.mixer.resume()
        self.window.mixer.stop()

    def _play_sounds(self) -> None:
        mixer = self.window.mixer
        mixer.feed(self.reel.playback.sim.world)
        if self._tune != self.reel.tune:
            self._tune = self.reel.tune
            mixer.play_music(self._tune)

    def _set_paused(self, is_paused: bool) -> None:
        if is_paused != self.is_paused:
            self.is_paused = is_paused
            (self.window.mixer.pause if is_paused else self.window.mixer.resume)()

    def _click(self, at: Point) -> None:
        if self.deck.timeline.inflate(16, 20).collidepoint(at):
            self._is_dragging = True
            self._drag(at)
        elif self.deck.above.collidepoint(at):
            self._obey("pause")
        elif command := self.deck.button_at(at):
            self._obey(command)

    def _drag(self, at: Point) -> None:
        line = self.deck.timeline
        self.reel.seek(round((at[0] - line.x) / line.width * self.reel.length))

    def _obey(self, command: str) -> None:
        reel = self.reel
        moves = {"step_back": -1, "step_on": 1, "jump_back": -_JUMP, "jump_on": _JUMP}
        moves |= {"start": -reel.length, "end": reel.length}
        if command in moves:
            self._set_paused(self.is_paused or command.startswith("step"))
            reel.seek(reel.target + moves[command])
        elif command in ("slower", "faster"):
            index = SPEEDS.index(self.speed) + (1 if command == "faster" else -1)
            self.speed = SPEEDS[max(0, min(index, len(SPEEDS) - 1))]
        elif command == "pause":
            if self.is_paused and reel.target == reel.length:
                reel.seek(0)
            self._set_paused(not self.is_paused)
        else:
            self.window.pop()
