"""The functions of `maths` for arrays. Each item is what the plain function gives, to the last bit.

Under revision 1 they are NumPy's own, as in the first release, and that does not hold.
"""

import numpy as np
from numpy.typing import NDArray

from ecsarcade.maths import EXP_REACH, TO_DEGREES, TO_RADIANS, tables
from ecsarcade.maths.tables import ATAN_STEPS, EXP_STEP_HIGH, EXP_STEP_LOW, EXP_STEPS, LN2
from ecsarcade.revisions import FirstArithmetic, in_force

Floats = NDArray[np.float64]

_SINES, _COSINES = np.array(tables.SINES), np.array(tables.COSINES)
_ARCTANGENTS, _POWERS_OF_TWO = np.array(tables.ARCTANGENTS), np.array(tables.POWERS_OF_TWO)


def hypot(x: Floats, y: Floats) -> Floats:
    if in_force.get() == 1:
        return np.asarray(FirstArithmetic.hypot_column(x, y))
    lengths: Floats = np.sqrt(x * x + y * y)
    return lengths


def square(x: Floats) -> Floats:
    if in_force.get() == 1:
        return np.array([FirstArithmetic.power(each, 2) for each in x.tolist()])
    return np.asarray(x * x)


def cos_sin(degrees: Floats) -> tuple[Floats, Floats]:
    if in_force.get() == 1:
        return cos_sin_radians(degrees * TO_RADIANS)
    degrees = degrees % 360.0
    whole = np.floor(degrees + 0.5)
    index = whole.astype(np.intp)
    cos, sin = _COSINES.take(index, mode="clip"), _SINES.take(index, mode="clip")
    rest = (degrees - whole) * TO_RADIANS
    squared = rest * rest
    rise = rest - rest * squared * (1 / 6 - squared * (1 / 120))
    drop = squared * (0.5 - squared * (1 / 24 - squared * (1 / 720)))
    return cos - (sin * rise + cos * drop), sin + (cos * rise - sin * drop)


def cos_sin_radians(radians: Floats) -> tuple[Floats, Floats]:
    if in_force.get() == 1:
        first = FirstArithmetic
        return first.cos_radians_column(radians), first.sin_radians_column(radians)
    return cos_sin(radians * TO_DEGREES)


def atan2(y: Floats, x: Floats) -> Floats:
    if in_force.get() == 1:
        return np.asarray(atan2_radians(y, x) * TO_DEGREES)
    rise, run = np.abs(y), np.abs(x)
    longer = np.maximum(rise, run)
    slope = np.minimum(rise, run) / (longer + (longer == 0))
    step = np.floor(slope * ATAN_STEPS + 0.5)
    listed = step / ATAN_STEPS
    rest = (slope - listed) / (1.0 + slope * listed)
    squared = rest * rest
    series = squared * (1 / 3 - squared * (1 / 5 - squared * (1 / 7 - squared * (1 / 9))))
    degrees = _ARCTANGENTS.take(step.astype(np.intp), mode="clip")
    degrees += (rest - rest * series) * TO_DEGREES
    degrees = np.where(rise > run, 90.0 - degrees, degrees)
    degrees = np.where(x < 0, 180.0 - degrees, degrees)
    return np.asarray(np.where(y < 0, 0.0 - degrees, degrees))


def atan2_radians(y: Floats, x: Floats) -> Floats:
    """`atan2(y, x) * TO_RADIANS`."""
    if in_force.get() == 1:
        return np.asarray(FirstArithmetic.atan2_radians_column(y, x))
    return atan2(y, x) * TO_RADIANS


def exp(x: Floats) -> Floats:
    if in_force.get() == 1:
        return np.asarray(FirstArithmetic.exp_column(x))
    x = x.clip(-EXP_REACH, EXP_REACH)
    steps = np.floor(x * (EXP_STEPS / LN2) + 0.5)
    rest = x - steps * EXP_STEP_HIGH - steps * EXP_STEP_LOW
    series = 0.5 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120 + rest * (1 / 720))))
    twos, index = np.divmod(steps.astype(np.int32), EXP_STEPS)
    listed = _POWERS_OF_TWO.take(index)
    return np.asarray(np.ldexp(listed + listed * (rest + rest * rest * series), twos))
