"""Works a window from Python, with no display: for tests, and to look at any screen."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import pygame

from ecsarcade.core.clock import DT
from ecsarcade.core.game import Game
from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.screenshot import save_png
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.gamepads import Pad
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.viewport import Size
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.inputs import INPUTS, KEYS, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS, device_of
from ecsarcade.schema.errors import ArgumentError, suggest
from ecsarcade.schema.types import Point
from ecsarcade.screens.texts import texts_in
from ecsarcade.storage import UserData


class Driver:
    """Sends the events that real devices send. Scores and settings are kept in `folder`."""

    session: Session

    def __init__(
        self, folder: str | os.PathLike[str], size: Size = (800, 600), renderer: str = "software"
    ) -> None:
        self.window = Window(Offscreen(size, renderer), UserData(Path(folder)), Mixer(silent=True))
        self._mouse: Point = (0, 0)

    def play(self, game: Game, start: Start | None = None, add_ons: Sequence[AddOn] = ()) -> Self:
        start = start or Start(seed=0)
        self.session = Session(self.window, game, start, add_ons, is_modded=bool(game.mods))
        self.window.push(self.session)
        return self

    def wait(self, ticks: int = 1) -> Self:
        for _ in range(ticks):
            self.window.update(DT)
        return self

    def wait_for_play(self) -> Self:
        """Until the countdown after a pause is over."""
        return self.wait(self.session.countdown.ticks_left)

    def send(self, kind: int, **fields: object) -> Self:
        """One event, with no tick."""
        self.window.update(0, [pygame.event.Event(kind, fields)])
        return self

    def hold(self, input_: str, pad: int = 0) -> Self:
        """An input such as `space`, `mouse_left` or `pad_a`. `pad` counts gamepads from 0."""
        return self._set(input_, pad, True)

    def release(self, input_: str, pad: int = 0) -> Self:
        return self._set(input_, pad, False)

    def press(self, *inputs: str, pad: int = 0) -> Self:
        """Tap each in turn, for two ticks each."""
        for input_ in inputs:
            self.hold(input_, pad).wait().release(input_, pad).wait()
        return self

    def point(self, at: Point) -> Self:
        self._mouse = at
        return self.send(pygame.MOUSEMOTION, pos=at)

    def click(self, at: Point) -> Self:
        return self.point(at).press("mouse_left")

    @property
    def screen(self) -> str | None:
        """The name of the screen in view. None during play."""
        return self.session.screen.name if self.session.screen else None

    def texts(self) -> dict[str, Point]:
        """Each text of the screen in view, and where it is in the window."""
        screen = self.session.screen
        if screen is None:
            return {}
        viewport = self.session.stage.viewport_of(screen)
        return {text: viewport.to_window(at) for text, at in texts_in(screen.world)}

    def screenshot(self, path: str | os.PathLike[str] | None = None) -> pygame.Surface:
        self.window.draw()
        picture = self.window.display.canvas.screenshot()
        if path:
            save_png(picture, Path(path))
        return picture

    def _set(self, input_: str, pad: int, is_down: bool) -> Self:
        if input_ not in INPUTS:
            raise ArgumentError(f"unknown input '{input_}'{suggest(input_, INPUTS)}")
        device, name = device_of(input_), input_.partition("_")[2]
        if device == "keys":
            kind = pygame.KEYDOWN if is_down else pygame.KEYUP
            return self.send(
                kind, scancode=KEYS[input_], key=ord(input_) if len(input_) == 1 else 0
            )
        if device == "mouse":
            kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
            return self.send(kind, button=MOUSE_BUTTONS[name], pos=self._mouse)
        self.window.devices.pads.add(Pad(pad, f"model {pad}"))
        if name in PAD_BUTTONS:
            kind = pygame.CONTROLLERBUTTONDOWN if is_down else pygame.CONTROLLERBUTTONUP
            return self.send(kind, instance_id=pad, button=PAD_BUTTONS[name])
        axis = next(index for index, ends in enumerate(PAD_AXES) if name in ends)
        value = is_down * (-32767 if PAD_AXES[axis][0] == name else 32767)
        return self.send(pygame.CONTROLLERAXISMOTION, instance_id=pad, axis=axis, value=value)
