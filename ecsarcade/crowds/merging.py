"""Puts together the values that two parts of a crowd have worked out."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.values import LISTS, VARYING, Array, is_flag, is_number, list_of, packed


def interleaved(context: Context, lanes: tuple[Rows, Rows], first: Any, second: Any) -> Any:
    """`lanes` are the indices of the two parts, which together are all."""
    if type(first) not in VARYING and first is second:
        return first
    if (is_number(first) and is_number(second)) or (is_flag(first) and is_flag(second)):
        merged = np.empty(context.size, float if is_number(first) else bool)
        merged[lanes[0]], merged[lanes[1]] = first, second
        return merged
    if type(first) in LISTS and type(second) in LISTS and len(first) == len(second) == 2:
        return list_of(
            [interleaved(context, lanes, *pair) for pair in zip(first, second, strict=True)]
        )
    if holds_objects(first) and holds_objects(second):
        texts = np.empty(context.size, object)
        texts[lanes[0]], texts[lanes[1]] = first, second
        return texts
    values: list[Any] = [None] * context.size
    for index, part in zip(lanes, (first, second), strict=True):
        for lane, value in zip(
            index.tolist(), context.batch.per_lane(part, len(index)), strict=True
        ):
            values[lane] = value
    return packed(values)


def holds_objects(value: Any) -> bool:
    return type(value) is str or (type(value) is Array and value.dtype.kind == "O")
