"""Gives each gamepad a seat, which it keeps."""

from typing import Any, NamedTuple

from ecsarcade.gameplay.controls import SEATS


class Pad(NamedTuple):
    instance: int  # what events call it; new at each plugging in
    model: str
    handle: Any = None  # SDL sends its events for as long as this is kept


class Gamepads:
    def __init__(self) -> None:
        self._plugged: dict[int, Pad] = {}  # by seat
        self._last_models: dict[int, str] = {}

    def find(self, index: int) -> Pad | None:
        """The pad that the host has announced under a number."""
        return None

    def open(self, index: int) -> int | None:
        """Seat a pad that was announced. Returns its seat, or None if nothing changed."""
        pad = self.find(index)
        return self.add(pad) if pad else None

    def add(self, pad: Pad) -> int | None:
        free = [seat for seat in SEATS if seat not in self._plugged]
        if self.seat_of(pad.instance) or not free:
            return None
        seat = next((s for s in free if self._last_models.get(s) == pad.model), free[0])
        self._plugged[seat], self._last_models[seat] = pad, pad.model
        return seat

    def remove(self, instance: int) -> int | None:
        seat = self.seat_of(instance)
        if seat:
            del self._plugged[seat]
        return seat

    def seat_of(self, instance: int) -> int | None:
        return next((seat for seat, pad in self._plugged.items() if pad.instance == instance), None)

    def close(self) -> None:
        self._plugged.clear()
