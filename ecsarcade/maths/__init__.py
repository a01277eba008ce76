"""Angles, lengths and powers that give the same bits on every processor and in a browser.

A maths library's `sin` or `hypot` differs between machines in the last bit, and one such bit can
change a score. `+ - * /`, `sqrt` and `fmod` never differ, so all here is built from those.
`maths.columns` has the same for arrays, equal to the last bit. Angles are in degrees, except where
a name says radians. Under revision 1, each function gives what the first release gave.
"""

import decimal
import math
from math import floor, sqrt

from ecsarcade.maths.tables import (
    ARCTANGENTS,
    ATAN_STEPS,
    COSINES,
    EXP_STEP_HIGH,
    EXP_STEP_LOW,
    EXP_STEPS,
    LN2,
    POWERS_OF_TWO,
    SINES,
)
from ecsarcade.revisions import FirstArithmetic, in_force

TO_RADIANS, TO_DEGREES = math.pi / 180, 180 / math.pi
#: Past this either way, `exp` is too large for a float, or zero.
EXP_REACH = 750.0
_LONGEST_EXACT_POWER = 64

_revision = in_force.get


def hypot(x: float, y: float) -> float:
    """The length of [x, y]."""
    if _revision() == 1:
        return FirstArithmetic.hypot(x, y)
    return sqrt(x * x + y * y)


def square(x: float) -> float:
    return FirstArithmetic.power(x, 2) if _revision() == 1 else x * x


def cos_sin(degrees: float) -> tuple[float, float]:
    """From the nearest whole degree, by a short series. Exact along the axes."""
    if _revision() == 1:
        return FirstArithmetic.cos_sin(degrees)
    degrees %= 360.0
    whole = floor(degrees + 0.5)
    cos, sin = COSINES[whole], SINES[whole]
    rest = (degrees - whole) * TO_RADIANS
    if not rest:
        return cos, sin
    squared = rest * rest
    rise = rest - rest * squared * (1 / 6 - squared * (1 / 120))
    drop = squared * (0.5 - squared * (1 / 24 - squared * (1 / 720)))
    return cos - (sin * rise + cos * drop), sin + (cos * rise - sin * drop)


def polar(length: float, degrees: float) -> tuple[float, float]:
    """A vector from its length and direction. A shot straight up never drifts."""
    x, y = cos_sin(degrees)
    return length * x + 0.0, length * y + 0.0


def cos_radians(radians: float) -> float:
    if _revision() == 1:
        return FirstArithmetic.cos_radians(radians)
    return cos_sin(radians * TO_DEGREES)[0]


def tan(degrees: float) -> float:
    if _revision() == 1:
        return FirstArithmetic.tan_radians(degrees * TO_RADIANS)
    cos, sin = cos_sin(degrees)
    return sin / cos


def atan2(y: float, x: float) -> float:
    """The direction of [x, y], above -180 and up to 180. That of [0, 0] is 0."""
    if _revision() == 1:
        return FirstArithmetic.atan2(y, x)
    rise, run = abs(y), abs(x)
    is_steep = rise > run
    slope = run / rise if is_steep else rise / (run or 1.0)
    step = floor(slope * ATAN_STEPS + 0.5)
    listed = step / ATAN_STEPS
    rest = (slope - listed) / (1.0 + slope * listed)
    squared = rest * rest
    series = squared * (1 / 3 - squared * (1 / 5 - squared * (1 / 7 - squared * (1 / 9))))
    degrees = ARCTANGENTS[step] + (rest - rest * series) * TO_DEGREES
    if is_steep:
        degrees = 90.0 - degrees
    if x < 0:
        degrees = 180.0 - degrees
    return 0.0 - degrees if y < 0 else degrees


def exp(x: float) -> float:
    """e to the x. Raises `OverflowError`."""
    if _revision() == 1:
        return FirstArithmetic.exp(x)
    x = max(-EXP_REACH, min(x, EXP_REACH))
    steps = floor(x * (EXP_STEPS / LN2) + 0.5)
    rest = x - steps * EXP_STEP_HIGH - steps * EXP_STEP_LOW
    series = 0.5 + rest * (1 / 6 + rest * (1 / 24 + rest * (1 / 120 + rest * (1 / 720))))
    listed = POWERS_OF_TWO[steps % EXP_STEPS]
    return math.ldexp(listed + listed * (rest + rest * rest * series), steps // EXP_STEPS)


def _log(x: float) -> float:
    fraction, twos = math.frexp(x)
    if fraction < 0.7:
        fraction, twos = fraction * 2, twos - 1
    ratio = (fraction - 1) / (fraction + 1)
    series = 0.0
    for odd in range(23, 0, -2):
        series = series * ratio * ratio + 2 / odd
    return twos * LN2 + ratio * series


def power(base: float, exponent: float) -> float:
    """A negative base needs a whole exponent. Raises `ArithmeticError`."""
    if not base and exponent < 0:
        raise ZeroDivisionError
    if _revision() == 1:
        return FirstArithmetic.power(base, exponent)
    if exponent == 2 and abs(base) < 1e150:
        return base * base
    if exponent == 0.5:
        return sqrt(base)
    if exponent % 1 == 0 and abs(exponent) <= _LONGEST_EXACT_POWER:
        top, bottom = base.as_integer_ratio()[:: -1 if exponent < 0 else 1]
        times = int(abs(exponent))
        return int(pow(top, times)) / int(pow(bottom, times))
    if abs(base) in (0.0, 1.0):
        size = abs(base)
    else:
        size = exp(exponent * _log(abs(base)))
        if 1.5 < size < 1e11 and abs(size - round(size)) < size * 1e-13:
            # The cube root of 27 must be 3, or `floor` would make it 2.
            exact = decimal.Context(prec=34)
            size = float(exact.power(*map(exact.create_decimal, (abs(base), exponent))))
    return -size if base < 0 and exponent % 2 else size
