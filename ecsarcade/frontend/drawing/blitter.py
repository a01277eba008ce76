"""Hands pictures and their corners to `fblits`, with as little work for each as can be.

To make the pair of a surface and a corner takes a quarter of the time of a small blit. So each
corner is a view of one array, which a single copy fills, and pairs are kept for as long as the same
pictures come in the same order.
"""

from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Any

import numpy as np
import pygame

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.frontend.drawing.blending import draw_shades
from ecsarcade.frontend.drawing.painter import COLUMNS, Slots

#: The column of `Slots.table` that holds a picture's blend mode.
BLEND = COLUMNS

_CHUNK = 1024  # blits at a time, so that their corners stay in the processor's cache
_MOST_KEPT = 48  # chunks of a frame

#: Stretches of pairs, each with its blend mode.
_Calls = list[tuple[Iterable[Any], int]]


class Blitter:
    def __init__(self) -> None:
        self._corners = np.zeros((2, _CHUNK))
        numbers = self._corners.ravel().data
        self._views = [numbers[index::_CHUNK] for index in range(_CHUNK)]
        self.forget()

    def forget(self) -> None:
        """Let go of the surfaces."""
        #: By its turn in the frame: a chunk's pictures, and its calls if they have come twice.
        self._kept: dict[int, tuple[object, _Calls | None]] = {}
        self._turn = 0

    def begin_frame(self) -> None:
        self._turn = 0

    def blit(self, target: pygame.Surface, slots: Slots, chosen: Rows, corners: Floats) -> None:
        """Each chosen slot's picture at its corner, in order."""
        if len(chosen) > _CHUNK:
            for start in range(0, len(chosen), _CHUNK):
                chunk = slice(start, start + _CHUNK)
                self.blit(target, slots, chosen[chunk], corners[:, chunk])
            return
        self._corners[:, : len(chosen)] = corners
        pictures, turn = (slots.token, chosen.tobytes()), self._turn
        last_pictures, calls = self._kept.get(turn) or (None, None)
        self._turn += 1
        if pictures != last_pictures:
            calls = self._calls(slots, chosen)
            if turn < _MOST_KEPT:
                self._kept[turn] = pictures, None
        elif calls is None:
            calls = [(list(pairs), blend) for pairs, blend in self._calls(slots, chosen)]
            self._kept[turn] = pictures, calls
        for pairs, blend in calls:
            if blend == pygame.BLEND_ALPHA_SDL2:
                draw_shades(target, pairs)
            else:
                target.fblits(pairs, blend)

    def _calls(self, slots: Slots, chosen: Rows) -> _Calls:
        """A call of `fblits` for each stretch, however short, is quicker than `blits` for all."""
        pairs = zip(slots.pictures.take(chosen).tolist(), self._views, strict=False)
        blends = slots.table.data[BLEND].take(chosen if len(slots.sorts) > 1 else chosen[:1])
        if (each := blends.tobytes()).startswith(each[blends.itemsize :]):  # all are the same
            return [(pairs, int(blends.item(0)))]
        lasts = (blends[1:] != blends[:-1]).nonzero()[0].tolist()
        return [
            (islice(pairs, last - before), int(blends.item(last)))
            for before, last in pairwise([-1, *lasts, len(chosen) - 1])
        ]
