"""Turns a page's input into the events that SDL would send."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pygame
from pygame.event import Event

from ecsarcade.frontend import keyboard
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.gamepads import Gamepads, Pad
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.inputs import KEYS, MOUSE_BUTTONS, PAD_BUTTONS

_FULL_TILT = 32_767
_SHIFTS = {Button(name) for name in KEYS if name.endswith(("_shift", "_alt"))}


class PageGamepads(Gamepads):
    def __init__(self) -> None:
        super().__init__()
        self.models: dict[int, str] = {}  # by the browser's index

    def find(self, index: int) -> Pad:
        return Pad(index, self.models[index])


class PageEvents:
    """An event is a list: the name of a method here, and its arguments."""

    def __init__(self, window: Window, pads: PageGamepads) -> None:
        self._window, self._pads = window, pads
        self._pointer = 0, 0
        self._codes: dict[int, int] = {}
        self.layout(keyboard.US_CHARACTERS)
        keyboard.layout = lambda place: self._codes.get(place, 0)

    def translate(self, events: Sequence[Sequence[Any]]) -> Iterator[Event]:
        """One at a time, so that those with no SDL event keep their place among the others."""
        for name, *arguments in events:
            if event := getattr(self, name)(*arguments):
                yield event

    def key(self, name: str, is_down: bool, character: str = "") -> Event:
        character = character.lower()[:1]
        if character and name in keyboard.US_CHARACTERS and not self._window.devices.held & _SHIFTS:
            self.layout({name: character})  # few browsers tell the layout, but all tell this
        code = ord(character) if character else self._codes.get(KEYS[name], 0)
        return Event(pygame.KEYDOWN if is_down else pygame.KEYUP, scancode=KEYS[name], key=code)

    def layout(self, printed: Mapping[str, str]) -> None:
        self._codes |= {KEYS[name]: ord(text) for name, text in printed.items() if len(text) == 1}

    def point(self, across: float, down: float) -> Event:
        width, height = self._window.display.rect.size
        self._pointer = int(across * width), int(down * height)
        return Event(pygame.MOUSEMOTION, pos=self._pointer)

    def mouse(self, name: str, is_down: bool) -> Event:
        kind = pygame.MOUSEBUTTONDOWN if is_down else pygame.MOUSEBUTTONUP
        return Event(kind, button=MOUSE_BUTTONS[name], pos=self._pointer)

    def wheel(self, steps: int) -> Event:
        return Event(pygame.MOUSEWHEEL, y=steps)

    def plug(self, index: int, model: str) -> Event:
        self._pads.models[index] = model
        return Event(pygame.CONTROLLERDEVICEADDED, device_index=index)

    def unplug(self, index: int) -> Event:
        return Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=index)

    def pad(self, index: int, name: str, is_down: bool) -> Event:
        kind = pygame.CONTROLLERBUTTONDOWN if is_down else pygame.CONTROLLERBUTTONUP
        return Event(kind, instance_id=index, button=PAD_BUTTONS[name])

    def axis(self, index: int, axis: int, tilt: float) -> Event:
        value = round(tilt * _FULL_TILT)
        return Event(pygame.CONTROLLERAXISMOTION, instance_id=index, axis=axis, value=value)

    def control(self, name: str, is_down: bool) -> None:
        self._window.devices.touch(name, is_down)

    def fullscreen(self, is_on: bool) -> None:
        self._window.display.is_fullscreen = is_on

    def interrupt(self) -> Event:
        return Event(pygame.WINDOWFOCUSLOST)
