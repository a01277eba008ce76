"""The software back end: draws a draw list on a pygame surface."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import pygame

from ecsarcade.drawlist.draw_list import Catalogue, DrawList, Fill, Item, Looks, Pass
from ecsarcade.drawlist.meter import BLITTING, CHOOSING, metering
from ecsarcade.drawlist.recipes import Recipe
from ecsarcade.frontend.drawing.blitter import Blitter
from ecsarcade.frontend.drawing.blitting import BLANK, Blits, blit_ready, wash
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
        passes = [each for frame in frames for each in frame.passes]
        if self._stills and (wanted := {id(each.still) for each in passes if each.still}):
            self._stills = {key: kept for key, kept in self._stills.items() if key in wanted}
        with metering(CHOOSING):
            placed = self.place(frames)
        with metering(BLITTING, sum(map(len, placed))):
            self._blitter.begin_frame()
            blits = {instances: Blits(each, self._blitter) for instances, each in placed.items()}

            def draw(items: Sequence[Item]) -> None:
                for item in items:
                    if isinstance(item, Fill):
                        wash(target, item)
                    elif item.start < item.end:
                        blits[item.instances].draw(target, item.start, item.end)

            bounds = target.get_clip()
            for each in passes:
                target.set_clip(area := bounds.clip(each.rect))
                if kept := self._stills.get(id(each.still)):
                    target.blit(kept[1], area)
                elif area:
                    draw(each.still)
                    self._keep(each, target)
                draw(each.items if area else ())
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

    def _keep(self, each: Pass, target: pygame.Surface) -> None:
        """Keep the still part as one picture, unless it is just a colour."""
        if len(each.still) > 1:
            picture = unaligned_surface(rows_of(target.subsurface(target.get_clip())))
            self._stills[id(each.still)] = each.still, picture
