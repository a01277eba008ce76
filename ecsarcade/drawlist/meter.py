"""Lets a profiler see how the time of drawing a frame divides."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

CHOOSING, PICTURES, TEXT, BLITTING, PRESENTING = (
    "choosing",
    "making pictures",
    "text",
    "blitting",
    "presenting",
)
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

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock, self._inside = clock, 0
        self.times: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()

    @contextmanager
    def part(self, name: str, count: int) -> Iterator[None]:
        outer, self._inside, began = self._inside, 0, self._clock()
        try:
            yield
        finally:
            took = self._clock() - began
            self.times[name] += took - self._inside
            self.counts[name] += count
            self._inside = outer + took


#: Set it to measure all drawing in this thread.
METER: ContextVar[Meter | None] = ContextVar("meter", default=None)
_UNMETERED = nullcontext()


def metering(part: str, count: int = 0) -> AbstractContextManager[None]:
    meter = METER.get()
    return _UNMETERED if meter is None else meter.part(part, count)
