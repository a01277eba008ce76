"""What each device's inputs mean in a menu."""

import math

from ecsarcade.frontend.shell.devices import Button, Devices
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent

_INPUTS = {
    "left": "left a pad_left pad_stick_left",
    "right": "right d pad_right pad_stick_right",
    "up": "up w pad_up pad_stick_up",
    "down": "down s pad_down pad_stick_down",
    "accept": "enter keypad_enter space pad_a pad_start",
    "click": "mouse_left",
    "back": "escape mouse_right pad_b pad_back",
    "erase": "backspace delete",
}
_MEANINGS = {input_: name for name, inputs in _INPUTS.items() for input_ in inputs.split()}
#: The inputs that close a menu, and so must not also count in the game that it uncovers.
CLOSERS = frozenset(i for i, name in _MEANINGS.items() if name in ("accept", "click", "back"))
_REPEAT_AFTER, _REPEAT_EVERY = 22, 5  # ticks
_NUDGE = 6  # pixels that a mouse may drift while it rests


class Intents:
    def __init__(self, devices: Devices) -> None:
        self._devices = devices
        self._repeating: Button | None = None
        self._ticks_held = 0
        #: Where the mouse came to rest, until it is moved from there.
        self._rests_at: Point | None = None
        self._expects_echo = False

    def of_motion(self, at: Point) -> Intent | None:
        """Only a mouse that is really moved points at anything."""
        if self._expects_echo:
            self._rests_at, self._expects_echo = at, False
        if self._rests_at and math.dist(self._rests_at, at) <= _NUDGE:
            return None
        self._rests_at = None
        return Intent("point", at)

    def expect_echo(self) -> None:
        """A window that opens, moves or grows under a resting mouse reports it as moved."""
        self._expects_echo = True

    def of_press(self, button: Button, typed: str = "") -> Intent | None:
        """`typed` is the key's character, when text is being entered."""
        self.start_afresh()
        self._ticks_held = 0
        if typed:
            return Intent("type", text=typed)
        if button.name not in _MEANINGS:
            return None
        if button.name not in CLOSERS:
            self._repeating = button
        return Intent(_MEANINGS[button.name], self._devices.pointer or (0, 0))

    def repeated(self) -> Intent | None:
        """Call once a tick: a direction that stays held repeats."""
        if self._repeating is None or self._repeating not in self._devices.held:
            return None
        self._ticks_held += 1
        overdue = self._ticks_held - _REPEAT_AFTER
        is_due = overdue >= 0 and overdue % _REPEAT_EVERY == 0
        return Intent(_MEANINGS[self._repeating.name]) if is_due else None

    def start_afresh(self) -> None:
        self._repeating, self._rests_at = None, self._devices.pointer or self._rests_at
