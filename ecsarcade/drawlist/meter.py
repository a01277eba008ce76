"""Lets a profiler see how the time of drawing a frame divides."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from contextvars import ContextVar

CHOOSING, PICTURES, TEXT = "choosing", "making pictures", "text"
BLITTING, PRESENTING = "blitting", "presenting"
#: Each part of drawing, and what it counts.
PARTS = {
    CHOOSING: "entities",
    PICTURES: "pictures",
    TEXT: "texts",
    BLITTING: "instances",
    PRESENTING: "pixels",
}


class Meter:
    """Sums each part's own time, with that of any part inside it left out."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock, self._since = clock, 0.0
        self._open: list[str] = []
        self.seconds, self.counts = dict.fromkeys(PARTS, 0.0), dict.fromkeys(PARTS, 0)

    def part(self, name: str, count: int) -> "Meter":
        """For a `with` statement, whose end closes the part."""
        self._charge()
        self._open.append(name)
        self.counts[name] += count
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, *exception: object) -> None:
        self._charge()
        self._open.pop()

    def _charge(self) -> None:
        now = self._clock()
        if self._open:
            self.seconds[self._open[-1]] += now - self._since
        self._since = now


#: Set it to measure all drawing in this thread.
METER: ContextVar[Meter | None] = ContextVar("meter", default=None)
_UNMETERED = nullcontext()


def metering(part: str, count: int = 0) -> AbstractContextManager[None]:
    meter = METER.get()
    return _UNMETERED if meter is None else meter.part(part, count)
