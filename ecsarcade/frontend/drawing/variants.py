"""Rounds each instance's turn, scale and alpha to steps, so that a crowd shares a few pictures."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.draw_list import Catalogue, Looks
from ecsarcade.drawlist.recipes import OPAQUE, Pose, Recipe

Keys = NDArray[Any]  # of floats, or of whole numbers
_CROWD = 128  # different values of one field; beyond that, its steps may be coarser
# By how many of turn, scale, alpha and highlight are so varied: the steps of alpha, the steps of
# scale to a pixel of reach, and the most steps of a turn.
_FINENESS = [(OPAQUE, 4, 12_648), (32, 4, 12_648), (16, 2, 72), (8, 1, 24), (4, 1, 24)]
_HIGHLIGHT_STEPS = 32
# Square roots of primes: no two different sets of steps give one weighted sum.
_WEIGHTS = np.sqrt([2.0, 3, 5, 7, 11, 13, 17]).tolist()
_MOST_PLAIN = 1 << 16
_MIXER, _CACHE_BITS = np.int64(-0x61C8864680B583EB), 14


def stepped(looks: Looks, catalogue: Catalogue) -> Looks:
    """Outside a crowd, no step moves a pixel by more than half its width."""
    if looks.is_plain:
        return looks
    turns, scales, alphas, highlights = looks.turns, looks.scales, looks.alphas, looks.highlights
    varied = 0
    if len(looks.pictures) > _CROWD:
        fields = (
            turns,
            None if scales is None else np.abs(scales[0] * scales[1]),
            alphas,
            highlights,
        )
        changes = [np.count_nonzero(each[1:] != each[:-1]) for each in fields if each is not None]
        varied = len([count for count in changes if count > _CROWD])
    alpha_steps, scale_steps, most_turns = _FINENESS[varied]
    if turns is not None or scales is not None:
        reaches = catalogue.reaches.take(looks.pictures)
    if scales is not None:
        steps = np.exp2(np.ceil(np.log2(np.maximum(reaches, 4) * scale_steps)))
        sizes = np.maximum(np.rint(np.abs(scales) * steps), 1) / steps
        scales, reaches = np.copysign(sizes, scales), reaches * np.maximum(sizes[0], sizes[1])
    if turns is not None:
        # Multiples of 24, so that 15 degrees is always exact.
        steps = np.minimum(np.ceil(np.maximum(reaches, 4) / 3.8) * 24, most_turns)
        turns = turns / 360
        turns -= np.floor(turns)
        turns = np.rint(turns * steps) * 360 / steps
    if alphas is not None:
        alphas = _rounded(alphas, alpha_steps)
    if highlights is not None:
        highlights = _rounded(highlights, min(alpha_steps, _HIGHLIGHT_STEPS))
    return Looks(looks.pictures, looks.frames, turns, scales, alphas, highlights)


def _rounded(shares: Floats, steps: int) -> Floats:
    return np.rint(shares * steps) / steps


def keys_of(looks: Looks, catalogue: Catalogue) -> Keys:
    """One number for each instance, which is the same for those that look the same.

    If they differ only in picture and frame, those are small whole numbers.
    """
    if looks.is_plain and catalogue.frame_count <= _MOST_PLAIN:
        firsts = catalogue.first_frames.take(looks.pictures)
        return firsts if looks.frames is None else np.add(firsts, looks.frames, firsts)
    scales = (None, None) if looks.scales is None else looks.scales
    fields = looks.frames, looks.turns, *scales, looks.alphas, looks.highlights
    keys: Floats = looks.pictures * _WEIGHTS[-1]
    for values, weight in zip(fields, _WEIGHTS, strict=False):
        if values is not None:
            keys += values * weight
    return keys


def recipe_of(looks: Looks, index: int, catalogue: Catalogue) -> Recipe:
    """One instance's picture, with all that `looks` does to it."""
    (subject, finish, pose, _), frames, _ = catalogue.pictures[looks.pictures.item(index)]
    x, y = (1, 1) if looks.scales is None else looks.scales[:, index].tolist()
    turn = 0 if looks.turns is None else looks.turns.item(index)
    if looks.alphas is not None:
        finish = finish._replace(opacity=round(finish.opacity * looks.alphas.item(index)))
    if looks.highlights is not None:
        finish = finish._replace(highlight=looks.highlights.item(index))
    pose = Pose(pose.scale_x * x, pose.scale_y * y, (pose.angle + turn) % 360)
    frame = frames[0 if looks.frames is None else looks.frames.item(index) % len(frames)]
    return Recipe(subject, finish, pose, frame)


class SlotIndex:
    """From keys to slots. An array in front of the dictionary answers for many keys at once."""

    def __init__(self) -> None:
        self._slots: dict[float, int] = {}
        self._cached_keys = np.full(1 << _CACHE_BITS, np.nan)
        self._cached_slots = np.zeros(1 << _CACHE_BITS, np.intp)
        self._plain_slots = np.zeros(_MOST_PLAIN, np.intp)

    def find(self, keys: Keys, add: Callable[[int], int]) -> Rows:
        """`add` gets the index of a key that is new, and gives its slot, which is never 0."""
        if keys.dtype.kind == "f":
            return self._find_hashed(keys, add)
        slots: Rows = self._plain_slots.take(keys)
        if len(slots) and not slots.item(slots.argmin()):
            known, missed = self._plain_slots, (slots == 0).nonzero()[0]
            for index, key in zip(missed.tolist(), keys.take(missed).tolist(), strict=True):
                known[key] = known.item(key) or add(index)
            slots = known.take(keys)
        return slots

    def _find_hashed(self, keys: Floats, add: Callable[[int], int]) -> Rows:
        cells = keys.view(np.int64) * _MIXER
        cells >>= 64 - _CACHE_BITS
        cells &= (1 << _CACHE_BITS) - 1
        slots: Rows = self._cached_slots.take(cells)
        missed = (self._cached_keys.take(cells) != keys).nonzero()[0]
        if len(missed):
            known, wanted = self._slots, keys.take(missed).tolist()
            for index, key in zip(missed.tolist(), wanted, strict=True):
                if key not in known:
                    known[key] = add(index)
            slots[missed] = found = [known[key] for key in wanted]
            cells = cells.take(missed)
            self._cached_keys[cells], self._cached_slots[cells] = wanted, found
        return slots
