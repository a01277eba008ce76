"""`rgb()` and `mix()` for a crowd. A colour's *code* is the number 0xRRGGBB."""

from typing import Any

import numpy as np

from ecsarcade.crowds.values import VARYING, is_number, packed, subset
from ecsarcade.schema import colors

FUNCTIONS = "rgb", "mix"


def codes_of(function: str, *args: Any) -> Any:
    """What one of the `FUNCTIONS` gives. None unless numbers vary, and nothing else does."""
    if VARYING.isdisjoint(map(type, args)):
        return None
    if function == "mix":
        start, end, part = args
        if not (type(start) is type(end) is str and is_number(part)):
            return None
        args = tuple(a + (b - a) * part for a, b in zip(*map(colors.rgb, args[:2]), strict=True))
    if not all(map(is_number, args)):
        return None
    red, green, blue = (np.rint(np.minimum(np.maximum(each, 0.0), 255.0)) for each in args)
    return (red * 256 + green) * 256 + blue


def texts_of(codes: Any) -> Any:
    distinct, which = np.unique(codes, return_inverse=True)
    return subset(packed(list(map(colors.of_code, distinct.tolist()))), which)
