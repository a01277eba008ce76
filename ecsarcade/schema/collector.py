"""Holds Python's garbage collector off during bulk work."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused(settles: bool = False) -> Iterator[None]:
    """While many lasting objects are made, collecting finds nothing and can double the time.

    If it `settles` them, one collection takes them to the oldest generation. Otherwise that takes
    two, and the second stalls some later frame.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
        if settles and was_enabled:
            gc.collect(1)
    finally:
        if was_enabled:
            gc.enable()
