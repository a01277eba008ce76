"""Carries the cells of boards over an edit."""

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.game import Game
from ecsarcade.schema.boards import SECTION, Layout

Codes = dict[str, bytearray]


def carried_boards(live: Codes, old: Game, was: Codes, new: Game, now: Codes) -> Codes:
    """`was` and `now` are the boards as the level fills them, before and after the edit.

    A cell keeps what play has made of it, unless the edit changed it or took its value away.
    """
    for name in live.keys() & now.keys():
        before, after = (game.sections[SECTION][name].fixed for game in (old, new))
        shared = np.s_[: min(before.rows, after.rows), : min(before.columns, after.columns)]
        renumbered = np.array([after.codes.get(value, -1) for value in before.by_code])
        played, filled = (renumbered[_grid(each[name], before)[shared]] for each in (live, was))
        cells = _grid(now[name], after)[shared]
        cells[...] = np.where((filled == cells) & (played >= 0), played, cells)
    return now


def _grid(codes: bytearray, layout: Layout) -> NDArray[np.uint8]:
    return np.frombuffer(codes, np.uint8).reshape(layout.rows, layout.columns)
