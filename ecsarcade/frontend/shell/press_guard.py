"""Keeps the tapping that was meant for play out of the screens that follow it."""

from collections.abc import Callable
from dataclasses import dataclass

from ecsarcade.frontend.shell.button import Button
from ecsarcade.gameplay.inputs import INPUTS

#: Ticks from one press to the next that end a spell of tapping: twice its beat, within these.
_LEAST_REST, _MOST_REST = 45, 90
_LET_GO = 15  # ticks, so that a new grip on a held button is no fresh press


@dataclass
class _Tapping:
    pressed_at: float = -_MOST_REST
    released_at: float = -_MOST_REST
    beats: tuple[float, ...] = ()  # the ticks between its latest presses in play

    def has_rested(self, now: int) -> bool:
        rest = min(max([_LEAST_REST, *(2 * beat for beat in self.beats)]), _MOST_REST)
        return now - self.pressed_at >= rest and now - self.released_at >= _LET_GO


class PressGuard:
    """While it is up, a button that was being worked counts only once it has had a rest.

    Each refused press starts the rest anew. Other buttons count at once, so nobody who reaches
    for Enter has to wait.
    """

    def __init__(self) -> None:
        #: Presses refused since it went up, or since the latest one that counted.
        self.refusals = 0
        self._now = self._catches_until = 0
        self._is_watched: Callable[[Button], bool] | None = None
        #: What is really down, counted or not.
        self.down: set[Button] = set()
        self._busy: dict[Button, _Tapping] = {}

    def tick(self) -> None:
        self._now += 1

    def put_up(self, is_watched: Callable[[Button], bool], catch_ticks: int) -> None:
        """A button first pressed within `catch_ticks` was still meant for play."""
        self._is_watched, self._catches_until = is_watched, self._now + catch_ticks
        worked = {button: _Tapping() for button in self.down} | self._busy
        self._busy = {button: taps for button, taps in worked.items() if is_watched(button)}

    def take_down(self) -> None:
        self._is_watched, self._busy, self.refusals = None, {}, 0

    def holds_back(self, button: Button) -> bool:
        return self._is_watched is not None and button in self._busy

    def admits(self, button: Button, is_down: bool) -> bool:
        """Take note of a change, and tell whether it counts."""
        if is_down and button not in self.down:
            self.down.add(button)
            self._note_press(button)
        elif not is_down and button in self.down:
            self.down.remove(button)
            if button in self._busy:
                self._busy[button].released_at = self._now
        return not (is_down and self.holds_back(button))

    def _note_press(self, button: Button) -> None:
        now = self._now
        if self._is_watched and not self._is_watched(button):
            return
        if self._is_watched and now >= self._catches_until and self._is_fresh(button):
            self._busy.pop(button, None)
            self.refusals = 0
            return
        taps = self._busy.setdefault(button, _Tapping())
        if self._is_watched:
            self.refusals += button.name in INPUTS
        else:
            beat = now - taps.pressed_at
            taps.beats = (*taps.beats[-1:], beat) if beat < _MOST_REST else ()
        taps.pressed_at = now

    def _is_fresh(self, button: Button) -> bool:
        """A thumb on a touch screen presses a control in play, but a key on a screen."""
        return all(
            taps.has_rested(self._now)
            for other, taps in self._busy.items()
            if other == button or other.name not in INPUTS
        )
