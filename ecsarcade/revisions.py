"""What differs between revisions of the simulation, so that an old replay shows its own run.

A game is loaded under one revision, and its simulations play by it.

1. The first release. Angles, lengths and powers come from the machine's maths library, so their
   last bits depend on the processor. A ball's last bits depend on how many balls there are.
2. They come from `maths`, and are the same everywhere. Any number of balls bounce alike, in order
   of id.
3. Turning, growing, riding and wrapping are swept, and what is met first is hit first. Rigid bodies
   take several steps in a tick. Walkers are fitted to a new shape, and ladders lead through slopes.
   Every rule of a meeting or a bump runs. Tiled maps are read in full, and a default is worked out
   after those that it reads.
"""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np
from numpy.typing import NDArray

LATEST = 3

in_force = ContextVar("revision", default=LATEST)


@contextmanager
def under(revision: int) -> Iterator[None]:
    """Load or play by a revision, in this thread."""
    token = in_force.set(revision)
    try:
        yield
    finally:
        in_force.reset(token)


def sweeps_all_motion(revision: int) -> bool:
    """Before revision 3 only straight ways were swept, and contacts went by id alone."""
    return revision > 2


def reads_maps_in_full() -> bool:
    """Before revision 3, some attributes of a map that place or size entities were passed over."""
    return in_force.get() > 2


def twists_riders() -> bool:
    """Before revision 3, a turning rider lost a `rotation` that was given after its `attach`."""
    return in_force.get() > 2


def picks_balls_loosely(balls: int, rows: int) -> bool:
    """In revision 1, whether a ball got a flight for being near a solid, and not crossing it."""
    return balls <= 8 and balls * rows <= 8192


_QUARTER_TURNS = {0.0: (1.0, 0.0), 90.0: (0.0, 1.0), 180.0: (-1.0, 0.0), 270.0: (0.0, -1.0)}


class FirstArithmetic:
    """Revision 1's versions of the functions in `maths`."""

    hypot = staticmethod(math.hypot)
    exp = staticmethod(math.exp)
    cos_radians = staticmethod(math.cos)
    tan_radians = staticmethod(math.tan)
    power = staticmethod(math.pow)
    hypot_column: np.ufunc = np.hypot
    exp_column: np.ufunc = np.exp
    atan2_radians_column: np.ufunc = np.arctan2
    cos_radians_column: np.ufunc = np.cos
    sin_radians_column: np.ufunc = np.sin

    @staticmethod
    def cos_sin(degrees: float) -> tuple[float, float]:
        degrees %= 360.0
        radians = math.radians(degrees)
        return _QUARTER_TURNS.get(degrees) or (math.cos(radians), math.sin(radians))

    @staticmethod
    def atan2(y: float, x: float) -> float:
        return math.degrees(math.atan2(y, x))


def orders_defaults(revision: int) -> bool:
    """Before revision 3, a default that read a later part of its entity got 0, or an error."""
    return revision > 2


def columns_match_numbers() -> bool:
    """Whether `maths` and `maths.columns` agree, so that code may use whichever is quicker."""
    return in_force.get() > 1


def homing_distances(dx: NDArray[np.float64], dy: NDArray[np.float64]) -> NDArray[np.float64]:
    """What `steering.home` compares. Two squares can differ where their roots round alike."""
    squares = dx * dx + dy * dy
    return squares if in_force.get() == 1 else np.sqrt(squares)
