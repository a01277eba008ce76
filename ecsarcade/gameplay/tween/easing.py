"""Easings: how far a tween has come, from 0 to 1, at each share of its time."""

import math
from collections.abc import Callable

from ecsarcade.maths import cos_radians, power, square

_OVERSHOOT = 1.70158  # a tenth past the goal
_DROP = 2.75  # a fall and three rebounds, in units of the fall's time
_REBOUNDS = ((1.0, 0.0, 0.0), (2.0, 1.5, 0.75), (2.5, 2.25, 0.9375), (math.inf, 2.625, 0.984375))


def _back(t: float) -> float:
    return 1 + (_OVERSHOOT + 1) * power(t - 1, 3) + _OVERSHOOT * square(t - 1)


def _elastic(t: float) -> float:
    return 1 - power(2.0, -10 * t) * cos_radians(t * 20 * math.pi / 3)


def _bounce(t: float) -> float:
    t *= _DROP
    return next(square(t - middle) + top for end, middle, top in _REBOUNDS if t < end)


EASINGS: dict[str, Callable[[float], float]] = {
    "linear": lambda t: t,
    "in": lambda t: t * t,
    "out": lambda t: t * (2.0 - t),
    "in_out": lambda t: t * t * (3.0 - 2.0 * t),
    "back": _back,
    "elastic": _elastic,
    "bounce": _bounce,
}
#: These take a whole array as well.
POLYNOMIALS = frozenset({"linear", "in", "out", "in_out"})
