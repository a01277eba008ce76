"""The project's own angles and powers: accurate, and alike for a number and for a column."""

import math
import random

import numpy as np
import pytest

from ecsarcade import maths, revisions
from ecsarcade.maths import columns

DICE = random.Random(1)
ANGLES = [DICE.uniform(-800, 800) for _ in range(3000)] + [
    *map(float, range(-360, 721, 15)),
    -1e-20,
]
POINTS = [(DICE.uniform(-9, 9), DICE.uniform(-9, 9)) for _ in range(3000)]
POINTS += [(y, x) for y in (-2.0, -0.0, 0.0, 2.0) for x in (-2.0, -0.0, 0.0, 2.0)]
EXPONENTS = [DICE.uniform(-40, 40) for _ in range(3000)] + [0.0, -700.0, 700.0, -1e9]


def test_they_are_as_accurate_as_the_maths_library():
    for degrees in ANGLES:
        radians = math.radians(degrees)
        wanted = math.cos(radians), math.sin(radians)
        assert maths.cos_sin(degrees) == pytest.approx(wanted, abs=3e-15)
    for y, x in POINTS:
        wanted = math.degrees(math.atan2(y + 0.0, x + 0.0))
        assert maths.atan2(y, x) == pytest.approx(wanted, rel=1e-15, abs=0)
        assert maths.power(abs(x) + 0.1, y) == pytest.approx((abs(x) + 0.1) ** y, rel=2e-14, abs=0)
    for x in EXPONENTS:
        assert maths.exp(x) == pytest.approx(math.exp(x), rel=5e-16, abs=0)


def test_round_values_are_exact():
    assert [maths.cos_sin(d) for d in (0, 90, 180, -90)] == [(1, 0), (0, 1), (-1, 0), (0, -1)]
    assert (maths.cos_sin(30)[1], maths.cos_sin(60)[0], maths.tan(45)) == (0.5, 0.5, 1)
    assert [maths.atan2(*p) for p in ((1, 1), (1, 0), (0, -1), (-1, -1))] == [45, 90, 180, -135]
    powers = [(27.0, 1 / 3), (-2.0, 3.0), (2.0, -2.0), (0.0, 0.0), (-1.0, 101.0), (16.0, 0.25)]
    assert [maths.power(*pair) for pair in powers] == [3, -8, 0.25, 1, -1, 2]


def test_a_power_that_has_no_value_fails():
    with pytest.raises(OverflowError):
        maths.power(10.0, 400.5)
    with pytest.raises(ZeroDivisionError):
        maths.power(0.0, -1.0)


def test_a_column_gets_the_same_bits_as_a_number():
    def same(column, numbers):
        return np.asarray(column).tobytes() == np.array(numbers).tobytes()

    ys, xs = np.array(POINTS).T
    assert same(np.array(columns.cos_sin(np.array(ANGLES))).T, [*map(maths.cos_sin, ANGLES)])
    assert same(columns.atan2(ys, xs), [maths.atan2(*point) for point in POINTS])
    assert same(columns.hypot(ys, xs), [maths.hypot(*point) for point in POINTS])
    assert same(columns.exp(np.array(EXPONENTS)), [*map(maths.exp, EXPONENTS)])


@pytest.mark.parametrize("divisor", [1.0, 3.0, 360.0, 2.0**25, 2.0**50 - 1])
@pytest.mark.parametrize("largest", [[], [1e300], [math.nan]])
def test_a_columns_remainder_has_the_bits_of_pythons(divisor, largest):
    multiples = [divisor * n for n in range(-99, 99) if abs(divisor * n) < 2.0**50]
    numbers = [*ANGLES, *multiples, -0.0, *largest]
    numbers += [math.nextafter(each, way) for each in multiples for way in (-math.inf, math.inf)]
    numbers += [DICE.uniform(-1, 1) * 2.0**power for power in range(-60, 50) for _ in range(9)]
    found = columns.remainder(np.array(numbers), np.array(divisor))
    assert [*map(repr, found.tolist())] == [repr(each % divisor) for each in numbers]


def test_the_first_revision_uses_the_maths_library():
    with revisions.under(1):
        assert maths.cos_sin(30)[1] == math.sin(math.radians(30)) != 0.5
    assert maths.cos_sin(30)[1] == 0.5
