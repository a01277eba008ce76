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
# NumPy takes an array much sooner than a float, which counts in a crowd of a hundred.
_0, _HALF, _1, _90, _180, _360 = map(np.array, (0.0, 0.5, 1.0, 90.0, 180.0, 360.0))
_TO_DEGREES, _TO_RADIANS, _ATAN_STEPS = map(np.array, (TO_DEGREES, TO_RADIANS, float(ATAN_STEPS)))
_SIN5, _SIN3, _COS6, _COS4 = map(np.array, (1 / 120, 1 / 6, 1 / 720, 1 / 24))
_ATAN9, _ATAN7, _ATAN5, _ATAN3 = map(np.array, (1 / 9, 1 / 7, 1 / 5, 1 / 3))
_LEAST = np.array(5e-324)  # the least number above 0
MOST_DIVISOR = _EXACT = float(1 << 50)
_FEW_FOR_REMAINDER = 256


def hypot(x: Floats, y: Floats) -> Floats:
    if in_force.get() == 1:
        return np.asarray(FirstArithmetic.hypot_column(x, y))
    lengths: Floats = np.sqrt(x * x + y * y)
    return lengths


def square(x: Floats) -> Floats:
    if in_force.get() == 1:
        return np.array([FirstArithmetic.power(each, 2) for each in x.tolist()])
    return np.asarray(x * x)


def remainder(x: Floats, divisor: Floats) -> Floats:
    """`x % divisor`, for a whole divisor from 1 up to `MOST_DIVISOR`, as an array of no axes.

    NumPy's own takes ten times as long for each item.
    """
    is_many = type(x) is np.ndarray and x.size >= _FEW_FOR_REMAINDER
    if not (is_many and abs(x.item(np.abs(x).argmax())) < _EXACT):
        return x % divisor
    # The product is exact. A quotient that was rounded up to a whole number leaves a rest below 0.
    rests: Floats = x - np.floor(x / divisor) * divisor
    if rests.item(rests.argmin()) < 0.0:
        rests += divisor * (rests < _0)
    rests += _0  # no -0.0
    return rests


def cos_sin(degrees: Floats) -> tuple[Floats, Floats]:
    if in_force.get() == 1:
        return cos_sin_radians(degrees * TO_RADIANS)
    degrees = remainder(degrees, _360)
    whole = np.floor(degrees + _HALF)
    index = whole.astype(np.intp)
    cos, sin = _COSINES.take(index, mode="clip"), _SINES.take(index, mode="clip")
    rest = (degrees - whole) * _TO_RADIANS
    squared = rest * rest
    rise = rest - rest * squared * (_SIN3 - squared * _SIN5)
    drop = squared * (_HALF - squared * (_COS4 - squared * _COS6))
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
    slope = np.minimum(rise, run) / np.maximum(np.maximum(rise, run), _LEAST)
    step = np.floor(slope * _ATAN_STEPS + _HALF)
    listed = step / _ATAN_STEPS
    rest = (slope - listed) / (_1 + slope * listed)
    squared = rest * rest
    series = squared * (_ATAN3 - squared * (_ATAN5 - squared * (_ATAN7 - squared * _ATAN9)))
    degrees: Floats = _ARCTANGENTS.take(step.astype(np.intp), mode="clip")
    degrees += (rest - rest * series) * _TO_DEGREES
    np.putmask(degrees, rise > run, _90 - degrees)
    np.putmask(degrees, x < _0, _180 - degrees)
    np.putmask(degrees, y < _0, _0 - degrees)
    return degrees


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
