"""Says in full what a picture shows, so that equal pictures are made once."""

from collections.abc import Hashable
from typing import NamedTuple

import numpy as np

from ecsarcade.frontend.drawing import shapes
from ecsarcade.frontend.drawing.art import Art, Pose
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.finish import Finish, Patch, faded, finished, patch_of
from ecsarcade.frontend.drawing.images import ImageArt, Span
from ecsarcade.frontend.drawing.picture import Picture, pixels_of
from ecsarcade.frontend.drawing.shapes import ShapeArt, ShapeStyle
from ecsarcade.frontend.drawing.sheets import frame_pixels
from ecsarcade.frontend.drawing.text import ALIGNMENTS, TextStyle, text_image
from ecsarcade.presentation.sprites import Sprite
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import Point

OPAQUE = 255
_LONGEST_SIDE = 8192
FRAME_PIXELS = 100_000_000


class Shape(NamedTuple):
    """A circle, a box or a polygon."""

    style: ShapeStyle
    radius: float | None = None
    box: Point | None = None
    rounded: float = 0
    points: tuple[Point, ...] = ()

    def art(self, pose: Pose, _frame: int) -> Art:
        if self.radius is not None:
            return ShapeArt(shapes.circle(self.radius, pose), self.style)
        if self.box is not None:
            return ShapeArt(shapes.box(*self.box, self.rounded, pose), self.style)
        return ShapeArt(shapes.Polygon(pose.apply(np.array(self.points))), self.style)


class Cutout(NamedTuple):
    """A frame of a sprite, at its own size or fitted to a box."""

    sprite: Sprite
    fit: str = "natural"
    box: Point = (0, 0)
    centre: Point = (0, 0)

    def art(self, pose: Pose, frame: int) -> Art:
        sprite, centre = self.sprite, self.centre
        if self.fit == "natural" and sprite.origin is not None:
            (width, height), (x, y) = sprite.size, sprite.origin
            centre = (width / 2 - x) * sprite.scale, (height / 2 - y) * sprite.scale
        return ImageArt(frame_pixels(sprite, frame), self._span(0), self._span(1), pose, centre)

    def _span(self, axis: int) -> Span:
        sprite = self.sprite
        if self.fit in ("natural", ("tile_y", "tile_x")[axis]):
            return Span(sprite.size[axis] * sprite.scale, sprite.scale)
        head, tail = sprite.border[axis::2]
        return Span(max(self.box[axis], 1), sprite.scale, head, tail, self.fit != "stretch")


class Label(NamedTuple):
    text: str
    style: TextStyle
    valign: str = "middle"

    def art(self, pose: Pose, _frame: int) -> Art:
        surface, body = text_image(self.text, self.style)
        width, height = surface.get_size()
        x = body.x + body.width * ALIGNMENTS[self.style.align]
        y = body.y + body.height * {"top": 0, "middle": 0.5, "bottom": 1}[self.valign]
        centre = width / 2 - x, height / 2 - y
        return ImageArt(pixels_of(surface), Span(width), Span(height), pose, centre)


class Recipe(NamedTuple):
    subject: Shape | Cutout | Label
    pose: Pose = Pose()
    frame: int = 0
    finish: Finish = Finish()
    opacity: int = OPAQUE


class PictureCache:
    """Makes pictures from recipes, and keeps the latest."""

    def __init__(self, screen: tuple[int, int]) -> None:
        self._screen = screen
        self._largest = 2 * (screen[0] + 256) * (screen[1] + 256)
        self._pictures: PixelCache[Picture | Patch] = PixelCache(max(3_500_000, 2 * self._largest))
        self._pixels_left = FRAME_PIXELS

    def begin_frame(self) -> None:
        self._pixels_left = FRAME_PIXELS

    def _keep(self, key: Hashable, picture: Picture) -> Picture:
        self._pixels_left -= picture.size[0] * picture.size[1]
        if self._pixels_left < 0:
            raise Fault(
                f"past the limit of {FRAME_PIXELS:,} pixels of new pictures in one frame; "
                "show fewer large things that all look different"
            )
        self._pictures.put(key, picture, picture.size)
        return picture

    def whole(self, recipe: Recipe) -> Picture | Patch:
        """The picture; or just its patch, if it is so large that it must be made in `part`s."""
        found = self._pictures.get(recipe)
        if found is not None:
            return found
        if recipe.opacity < OPAQUE:
            made = self.whole(recipe._replace(opacity=OPAQUE))
            made = faded(made, recipe.opacity) if isinstance(made, Picture) else made
        else:
            art = recipe.subject.art(recipe.pose, recipe.frame)
            made = patch_of(art, recipe.finish.margin)
            if made.width * made.height <= self._largest and max(made[2:]) <= _LONGEST_SIDE:
                made = finished(art, made, recipe.finish)
        if isinstance(made, Picture):
            return self._keep(recipe, made)
        return self._pictures.put(recipe, made, (0, 0))

    def part(self, recipe: Recipe, x: float, y: float) -> Picture | None:
        """At least as much of the picture as can be seen when it is put at (x, y)."""
        whole = self.whole(recipe)
        if isinstance(whole, Picture):
            return whole
        patch = whole.seen(x, y, self._screen)
        if patch is None:
            return None
        found = self._pictures.get((recipe, patch))
        if isinstance(found, Picture):
            return found
        made = finished(recipe.subject.art(recipe.pose, recipe.frame), patch, recipe.finish)
        made = faded(made, recipe.opacity) if recipe.opacity < OPAQUE else made
        return self._keep((recipe, patch), made)
