"""Random numbers for looks and sounds: a function of a key, so they touch no run."""

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats


def noise(keys: NDArray[np.integer], count: int) -> Floats:
    """`count` rows of numbers from 0 up to 1, with a column for each key. It is SplitMix64."""
    bits = keys.astype(np.uint64) * np.uint64(count) + np.arange(1, count + 1, dtype="u8")[:, None]
    bits *= np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits ^= bits >> np.uint64(shift)
        bits *= np.uint64(factor)
    numbers: Floats = (bits >> np.uint64(11)).astype(np.int64) / 2.0**53
    return numbers
