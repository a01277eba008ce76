"""Decides which turns, scales and highlights the GPU cannot do well, and go into a picture."""

import numpy as np

from ecsarcade.core.columns import Floats, Mask
from ecsarcade.drawlist.draw_list import Catalogue, Looks
from ecsarcade.drawlist.recipes import Recipe, Shape
from ecsarcade.drawlist.table import Table
from ecsarcade.frontend.drawing.finish import LEAST_SHARP_SCALE
from ecsarcade.frontend.drawing.variants import stepped

_TURN, _SCALE, _HIGHLIGHT = range(3)
_FARTHEST = 16_384  # pixels; single precision is too coarse for a picture that reaches farther


class Baking:
    """Serves one catalogue. `largest` is the reach past which a picture may be made in parts."""

    def __init__(self, largest: float) -> None:
        self._largest, self._needs = largest, Table(3)
        self._any_turn = False

    def split(self, looks: Looks, catalogue: Catalogue) -> tuple[Looks, Looks]:
        """What goes into the pictures, and what is left to the GPU."""
        for picture in catalogue.pictures[self._needs.count :]:
            needs = self._needs_of(picture.recipe)
            self._needs.add(needs)
            self._any_turn |= needs[_TURN]
        baked, rest = Looks(looks.pictures, looks.frames), Looks(*looks.fields)
        rest.frames = None
        if looks.turns is not None and self._any_turn:
            baked.turns, rest.turns = _shared(looks.turns, self._needing(_TURN, looks), 0.0)
        if looks.scales is not None:
            sizes = np.abs(looks.scales).max(axis=0)
            is_baked = self._needing(_SCALE, looks) | (sizes < LEAST_SHARP_SCALE)
            is_baked |= sizes * catalogue.reaches.take(looks.pictures) > _FARTHEST
            baked.scales, rest.scales = _shared(looks.scales, is_baked, 1.0)
            if looks.turns is not None and baked.scales is not None:  # it may have grown too large
                is_baked &= sizes * catalogue.reaches.take(looks.pictures) > self._largest
                is_baked |= self._needing(_TURN, looks)
                baked.turns, rest.turns = _shared(looks.turns, is_baked, 0.0)
        if looks.highlights is not None:
            is_baked = self._needing(_HIGHLIGHT, looks)
            baked.highlights, rest.highlights = _shared(looks.highlights, is_baked, 0.0)
        return stepped(baked, catalogue), rest

    def _needs_of(self, recipe: Recipe) -> tuple[bool, bool, bool]:
        """A shape's light stays put as it turns. A rim and a halo keep their width at any scale."""
        subject, glow = recipe.subject, recipe.finish.glow
        is_shape, is_huge = isinstance(subject, Shape), recipe.reach + glow > self._largest
        is_lit = isinstance(subject, Shape) and subject.style.is_lit
        return is_lit or is_huge, is_shape or glow > 0 or is_huge, glow > 0

    def _needing(self, need: int, looks: Looks) -> Mask:
        needing: Mask = self._needs.data[need].take(looks.pictures) != 0
        return needing


def _shared(values: Floats, is_baked: Mask, neutral: float) -> tuple[Floats | None, Floats | None]:
    count = np.count_nonzero(is_baked)
    if count in (0, len(is_baked)):
        return (values, None) if count else (None, values)
    return np.where(is_baked, values, neutral), np.where(is_baked, neutral, values)
