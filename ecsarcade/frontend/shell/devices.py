"""The keyboard, the mouse and gamepads, as named inputs that go down and up."""

from collections import deque

import pygame

from ecsarcade.frontend.shell.button import Button as Button
from ecsarcade.frontend.shell.gamepads import Gamepads
from ecsarcade.frontend.shell.press_guard import PressGuard
from ecsarcade.gameplay.inputs import KEYS, MOUSE_BUTTONS, PAD_AXES, PAD_BUTTONS, device_of
from ecsarcade.schema.types import Point

_KEY_NAMES = {code: name for name, code in KEYS.items()}
_MOUSE_NAMES = {code: f"mouse_{name}" for name, code in MOUSE_BUTTONS.items()}
_PAD_NAMES = {code: f"pad_{name}" for name, code in PAD_BUTTONS.items()}
_PUSHED, _LET_GO = 16_000, 11_000  # of 32,767; apart, so that a stick does not flutter
_CHANGES_KEPT = 4


class Devices:
    def __init__(self, pads: Gamepads | None = None) -> None:
        self.pads = pads or Gamepads()
        self.held: set[Button] = set()
        self.guard = PressGuard()
        #: Where the mouse is in the window, while it is in use.
        self.pointer: Point | None = None
        #: The device of the latest press: "keys", "mouse" or "pad".
        self.latest = "keys"
        self._sampled: set[Button] = set()
        self._changes: dict[Button, deque[bool]] = {}

    def handle(self, event: pygame.event.Event) -> Button | None:
        """Take note of an event. Returns the button that it pushed down, if any."""
        kind = event.type
        if kind in (pygame.KEYDOWN, pygame.KEYUP):
            return self._set(_KEY_NAMES.get(event.scancode), 0, kind == pygame.KEYDOWN)
        if kind in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer = event.pos
        if kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._set(_MOUSE_NAMES.get(event.button), 0, kind == pygame.MOUSEBUTTONDOWN)
        is_button = kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP)
        if is_button and (seat := self.pads.seat_of(event.instance_id)):
            return self._set(
                _PAD_NAMES.get(event.button), seat, kind == pygame.CONTROLLERBUTTONDOWN
            )
        if kind == pygame.CONTROLLERAXISMOTION and (seat := self.pads.seat_of(event.instance_id)):
            return self._tilt(seat, event.axis, event.value)
        return None

    def touch(self, control: str, is_down: bool) -> None:
        """A button on a touch screen, which is named after its control, such as `p1_fire`."""
        self._set(control, 0, is_down)

    def sample(self) -> frozenset[Button]:
        """What is down for one tick. Each press and release lasts a tick, however short it was."""
        for button, changes in list(self._changes.items()):
            (self._sampled.add if changes.popleft() else self._sampled.discard)(button)
            if not changes:
                del self._changes[button]
        return frozenset(self._sampled)

    def settle(self, swallowed: frozenset[str] = frozenset()) -> None:
        """Forget the taps that are waiting. The `swallowed` inputs are up until pressed anew."""
        self.held = {b for b in self.held if not (b.name in swallowed or self.guard.holds_back(b))}
        self._sampled = set(self.held)
        self._changes.clear()

    def release_all(self, pad: int | None = None) -> None:
        for button in self.held | self.guard.down:
            if pad in (None, button.pad):
                self._set(button.name, button.pad, False)

    def _tilt(self, seat: int, axis: int, value: int) -> Button | None:
        pushed = None
        for end, sign in zip(PAD_AXES[axis], (-1, 1), strict=True):
            if end:
                limit = _LET_GO if Button(f"pad_{end}", seat) in self.held else _PUSHED
                pushed = self._set(f"pad_{end}", seat, value * sign > limit) or pushed
        return pushed

    def _set(self, name: str | None, pad: int, is_down: bool) -> Button | None:
        if name is None:
            return None
        button = Button(name, pad)
        if not self.guard.admits(button, is_down) or is_down == (button in self.held):
            return None
        (self.held.add if is_down else self.held.discard)(button)
        self._changes.setdefault(button, deque(maxlen=_CHANGES_KEPT)).append(is_down)
        if is_down:
            self.latest = device_of(name)
        return button if is_down else None
