"""Many ranges of whole numbers as one array."""

import numpy as np
from numpy.typing import NDArray

Indices = NDArray[np.intp]


def total(counts: Indices) -> int:
    """Their sum. In a web page NumPy's own would have only 32 bits."""
    return int(counts.sum(dtype=np.int64))


def unrolled(starts: Indices | int, counts: Indices) -> tuple[Indices, Indices]:
    """The numbers of each range in turn. The first array tells which range each is from."""
    which = np.arange(len(counts)).repeat(counts)
    return which, np.arange(len(which)) + (starts - counts.cumsum() + counts).take(which)
