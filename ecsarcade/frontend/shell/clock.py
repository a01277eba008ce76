"""Turns real time into whole ticks."""

from ecsarcade.core.clock import DT

MOST_TICKS_A_FRAME = 5  # after a stall, the lost time is dropped


class TickClock:
    def __init__(self) -> None:
        #: How far real time is past the latest tick, from 0 to 1.
        self.blend = 0.0

    def ticks_in(self, seconds: float) -> int:
        whole, self.blend = divmod(self.blend + max(seconds, 0.0) / DT, 1.0)
        return min(int(whole), MOST_TICKS_A_FRAME)
