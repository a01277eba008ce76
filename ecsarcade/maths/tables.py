"""Tables for `maths`, worked out in whole numbers so that every machine gets the same bits."""

_ONE = 1 << 120  # the unit of the fixed-point numbers here
#: Arctangents are listed for each multiple of one over this.
ATAN_STEPS = 32
#: Powers of two likewise.
EXP_STEPS = 32


def _atan(rise: int, run: int) -> int:
    """Euler's series, in radians."""
    square = rise * rise + run * run
    total, term, index = 0, _ONE * rise * run // square, 0
    while term:
        total += term
        index += 2
        term = term * index * rise * rise // ((index + 1) * square)
    return total


def _series(x: int, signs: tuple[int, ...]) -> int:
    """The sum of x to the n over n factorial, with the signs repeating."""
    total, term, index = 0, _ONE, 0
    while term:
        total += signs[index % len(signs)] * term
        index += 1
        term = term * x // (_ONE * index)
    return total


_PI = 4 * _atan(1, 1)
_LN2 = sum((_ONE >> n) // n for n in range(1, 120))
_QUARTER = [_series(_PI * degrees // 180, (0, 1, 0, -1)) / _ONE for degrees in range(91)]
_HALF = _QUARTER + _QUARTER[-2:0:-1]

#: For each whole degree from 0 to 360.
SINES = [*_HALF, *(0.0 - sine for sine in _HALF), 0.0]
COSINES = SINES[90:360] + SINES[:91]
#: In degrees.
ARCTANGENTS = [180 * _atan(step, ATAN_STEPS) / _PI for step in range(ATAN_STEPS + 1)]
POWERS_OF_TWO = [_series(_LN2 * step // EXP_STEPS, (1,)) / _ONE for step in range(EXP_STEPS)]

LN2 = _LN2 / _ONE
#: `LN2 / EXP_STEPS` in two parts. The first is so short that its multiples are exact.
EXP_STEP_HIGH = (_LN2 >> 88) / (EXP_STEPS << 32)
EXP_STEP_LOW = _LN2 % (1 << 88) / (EXP_STEPS * _ONE)
