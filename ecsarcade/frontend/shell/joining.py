"""Tells a newcomer's fire from that of a lone player, who may use seat 2's keys and gamepad too."""

from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run
from ecsarcade.gameplay.controls import is_joinable

_JOIN = frozenset({"p2_fire"})
_OWN, _SECOND_KEYS, _SECOND_PAD = "own inputs", "seat 2's keys", "seat 2's gamepad"


class Joining:
    """For one run. It notes where the lone player last fired, and last did anything else."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self._fires_on: str | None = None
        self._steers_on: str | None = None
        self._down: frozenset[Button] = frozenset()
        self._newcomers: frozenset[Button] = frozenset()

    def held(self, bindings: Bindings, buttons: frozenset[Button]) -> frozenset[str]:
        """The controls that these buttons work in this tick."""
        seats = self.run.seats()
        pressed, self._down = buttons - self._down, buttons
        if seats > 1:
            return bindings.held(buttons, seats)
        self._newcomers &= buttons
        # Fire comes last, so that a direction pressed in the same tick counts against it.
        for button in sorted(pressed, key=lambda b: (bindings.held([b], 2) == _JOIN, b)):
            self._note(bindings, button)
        held = bindings.held(buttons - self._newcomers, 1)
        return held | _JOIN if self._newcomers else held

    def _note(self, bindings: Bindings, button: Button) -> None:
        among_two, alone = bindings.held([button], 2), bindings.held([button], 1)
        is_second = bool(among_two) and all(name.startswith("p2_") for name in among_two)
        source = (_SECOND_PAD if button.pad else _SECOND_KEYS) if is_second else _OWN
        if among_two == _JOIN and self._is_spare(source) and is_joinable(self.run.sim.world):
            self._newcomers |= {button}
        elif "p1_fire" in alone:
            self._fires_on = source
        elif alone:
            self._steers_on = source

    def _is_spare(self, source: str) -> bool:
        """One person may steer on one side of a keyboard and fire on the other."""
        plays_elsewhere = self._fires_on or (source == _SECOND_PAD and self._steers_on)
        return bool(plays_elsewhere) and source not in (self._fires_on, self._steers_on)
