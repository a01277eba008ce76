"""The pairs of a surface and a corner that `fblits` reads, kept from frame to frame if that pays.

To make a pair takes a quarter of the time of a small blit. In a kept one the corner is a view of an
array, so that one copy moves a whole crowd, and only a change of picture calls for a new pair.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.frontend.drawing.painter import Slots

Pairs = Iterable[tuple[Any, Any]]

_LEAST_KEPT, _MOST_KEPT, _MOST_LISTS = 400, 10_000, 3  # a pair takes some 300 bytes
_CHANGING = 1 / 8  # if a greater share changes its pictures in each frame, none is kept
_CALM_FRAMES, _SAMPLE_STEP = 8, 13
_FEW = 200  # corners; to list so few is quicker than to open a view of them


class BlitLists:
    """A frame's first crowd is most likely the last frame's first, and so on."""

    def __init__(self) -> None:
        self._lists: list[_BlitList] = []
        self._used = 0

    def begin_frame(self) -> None:
        self._used = 0

    def forget(self) -> None:
        """Let go of the surfaces."""
        for each in self._lists:
            each.start_afresh(None)

    def pairs(self, slots: Slots, chosen: Rows, corners: Floats) -> Pairs:
        """Each chosen slot's surface, with its corner."""
        if _LEAST_KEPT <= len(chosen) <= _MOST_KEPT and self._used < _MOST_LISTS:
            if self._used == len(self._lists):
                self._lists.append(_BlitList())
            kept, self._used = self._lists[self._used], self._used + 1
            if kept.takes(slots, chosen):
                return kept.moved_to(corners)
        xs, ys = (corners[0].data, corners[1].data) if len(chosen) > _FEW else corners.tolist()
        return zip(slots.pictures.take(chosen).tolist(), zip(xs, ys, strict=True), strict=True)


class _BlitList:
    def __init__(self) -> None:
        self._corners = np.zeros((_MOST_KEPT, 2))
        self._views: list[memoryview] = []  # one for each corner
        self.start_afresh(None)

    def start_afresh(self, token: int | None) -> None:
        self._token = token
        self._pairs: list[Any] = []
        #: The slot of each pair's surface, or 0.
        self._slots: Rows = np.zeros(_MOST_KEPT, np.intp)
        self._sample, self._calm_frames = self._slots[:0], 0

    def takes(self, slots: Slots, chosen: Rows) -> bool:
        """Give the pairs these pictures, unless that is much work which may soon be undone."""
        if slots.token != self._token:
            self.start_afresh(slots.token)
        count, is_stale = len(chosen), chosen != self._slots[: len(chosen)]
        if (stale := np.count_nonzero(is_stale)) > count * _CHANGING and not self._is_calm(chosen):
            return False
        self._calm_frames = 0
        if count != len(self._pairs):
            self._resize(count)
        if stale:
            self._mend(is_stale.nonzero()[0], slots, chosen)
        return True

    def moved_to(self, corners: Floats) -> Pairs:
        count = len(self._pairs)
        self._corners[:count, 0], self._corners[:count, 1] = corners[0], corners[1]
        return self._pairs

    def _is_calm(self, chosen: Rows) -> bool:
        """Whether a sample of the pictures has hardly changed for some frames."""
        before, sample = self._sample, chosen[::_SAMPLE_STEP].copy()
        same = np.count_nonzero(sample[: len(before)] == before[: len(sample)])
        self._calm_frames = self._calm_frames + 1 if same >= len(sample) * (1 - _CHANGING) else 0
        self._sample = sample
        return self._calm_frames >= _CALM_FRAMES

    def _resize(self, count: int) -> None:
        views, pairs, numbers = self._views, self._pairs, self._corners.ravel().data
        views += [numbers[2 * index : 2 * index + 2] for index in range(len(views), count)]
        self._slots[count : len(pairs)] = 0
        pairs[count:] = [None] * (count - len(pairs))

    def _mend(self, stale: Rows, slots: Slots, chosen: Rows) -> None:
        self._slots[stale] = wanted = chosen.take(stale)
        views, pairs, surfaces = self._views, self._pairs, slots.pictures.take(wanted).tolist()
        for index, surface in zip(stale.tolist(), surfaces, strict=True):
            pairs[index] = surface, views[index]
