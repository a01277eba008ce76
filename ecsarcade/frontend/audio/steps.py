"""Work that is done a little at a time, so that no frame waits for it. A page has no threads."""

from collections.abc import Generator, Iterator
from typing import TypeVar

T = TypeVar("T")
#: Yields after each short step, and returns its result. It yields True if it can only wait.
Steps = Generator[bool | None, None, T]

STRETCH = 2**16  # samples


def stretches(length: int) -> Iterator[slice]:
    """Cuts so many samples into as many as one step should go through."""
    for start in range(0, length, STRETCH):
        yield slice(start, min(start + STRETCH, length))


def at_once(steps: Steps[T]) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
