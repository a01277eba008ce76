"""The software back end: draws a draw list on a pygame surface."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import pygame

from ecsarcade.drawlist.draw_list import Catalogue, DrawList, Item, Looks, Pass
from ecsarcade.drawlist.meter import BLITTING, CHOOSING, metering
from ecsarcade.drawlist.recipes import Recipe
from ecsarcade.frontend.drawing.blitter import Blitter
from ecsarcade.frontend.drawing.blitting import BLANK, blit_ready, draw_items
from ecsarcade.frontend.drawing.finish import Patch
from ecsarcade.frontend.drawing.painter import Made, Painter, plain
from ecsarcade.frontend.drawing.picture import rows_of, unaligned_surface
from ecsarcade.frontend.drawing.variants import stepped

_SPARE_PIXELS = 1_000_000  # of pictures beyond what a frame needs; more adds to the peak memory
_LARGE_REACH = 256


class SoftwarePainter(Painter):
    nothing = BLANK

    def __init__(self) -> None:
        super().__init__(_SPARE_PIXELS)
        #: By id, each still part of the latest frame, and its picture.
        self._stills: dict[int, tuple[object, pygame.Surface]] = {}
        #: Of all the pictures in use that SDL keeps run-length packed.
        self.packed_pixels = 0
        self._recent_large: deque[Recipe] = deque(maxlen=16)
        self._blitter = Blitter()

    def paint(self, frames: Sequence[DrawList], target: pygame.Surface) -> None:
        """Each frame over the last. If the target has alpha, it is taken as premultiplied."""
        if self._stills:
            self._drop_old_stills(frames)
        with metering(CHOOSING):
            placed = self.place(frames)
        with metering(BLITTING, sum(map(len, placed))):
            blitter, bounds = self._blitter, target.get_clip()
            blitter.begin_frame()
            for frame in frames:
                for each in frame.passes:
                    target.set_clip(area := bounds.clip(each.rect))
                    if kept := self._stills.get(id(each.still)):
                        target.blit(kept[1], area)
                    elif area:
                        draw_items(target, each.still, placed, blitter)
                        if len(each.still) > 1:  # and so more than a colour
                            self._keep(each.still, target)
                    if area:
                        draw_items(target, each.items, placed, blitter)
            target.set_clip(bounds)

    def items_of(self, each: Pass) -> Sequence[Item]:
        return each.items if id(each.still) in self._stills else super().items_of(each)

    def split(self, looks: Looks, catalogue: Catalogue) -> tuple[Looks, None]:
        return stepped(looks, catalogue), None

    def make(self, recipe: Recipe, part: Patch | None) -> Made | Patch:
        made = self.store.get((recipe, part, Made), partial(self._made, recipe, part))
        if isinstance(made, Made) and made.picture.get_colorkey():
            self.packed_pixels += made.width * made.height
        return made

    def forget(self) -> None:
        super().forget()
        self.packed_pixels = 0
        self._blitter.forget()

    def _made(self, recipe: Recipe, part: Patch | None) -> tuple[Made | Patch, int]:
        base = recipe._replace(finish=plain(recipe.finish))
        # The plain image is kept only if other tints or opacities may want it too.
        is_shared = base != recipe and (base.reach < _LARGE_REACH or self._is_repeat(base))
        image = self.kept_image(base, part) if is_shared else self.image(base, part)
        if isinstance(image, Patch):
            return image, 0
        self.store.spend(image.pixels.size / 4)
        made = blit_ready(image, recipe.finish)
        return made, made.width * made.height

    def _is_repeat(self, large: Recipe) -> bool:
        """Most large pictures only ever get one tint."""
        if not (is_repeat := large in self._recent_large):
            self._recent_large.append(large)
        return is_repeat

    def _keep(self, still: tuple[Item, ...], target: pygame.Surface) -> None:
        """Keep the still part, which has just been drawn, as one picture."""
        picture = unaligned_surface(rows_of(target.subsurface(target.get_clip())))
        self._stills[id(still)] = still, picture

    def _drop_old_stills(self, frames: Sequence[DrawList]) -> None:
        if wanted := {id(each.still) for frame in frames for each in frame.passes if each.still}:
            self._stills = {key: kept for key, kept in self._stills.items() if key in wanted}
