"""Draws the layers of a background."""

import math
from itertools import takewhile

import numpy as np
import pygame

from ecsarcade.core.clock import DT
from ecsarcade.frontend.drawing.art import Pose
from ecsarcade.frontend.drawing.batch import Batch
from ecsarcade.frontend.drawing.effects import wash
from ecsarcade.frontend.drawing.finish import Finish
from ecsarcade.frontend.drawing.noise import noise
from ecsarcade.frontend.drawing.picture import NOTHING, Picture, blank_surface
from ecsarcade.frontend.drawing.plans import tint_of
from ecsarcade.frontend.drawing.recipes import OPAQUE, Cutout, PictureCache, Recipe, Shape
from ecsarcade.frontend.drawing.shapes import ShapeStyle
from ecsarcade.frontend.drawing.view import View
from ecsarcade.presentation import tiles
from ecsarcade.presentation.scenery import Layer
from ecsarcade.presentation.sprites import Sprite
from ecsarcade.schema.colors import rgb

_SMALLEST_REPEAT = 128  # smaller pictures are first repeated up to this, to save blits
_STAR_LEVELS = 8


class Backdrop:
    def __init__(self, picture_cache: PictureCache, size: tuple[int, int]) -> None:
        self._pictures = picture_cache
        self._size = size
        self._flattened: tuple[object, pygame.Surface] | None = None

    def cover(self, target: pygame.Surface, layers: list[Layer], view: View) -> None:
        """Replace all that is on the target. The still layers at the back are drawn once."""
        still = list(takewhile(lambda layer: self._is_still(layer, view), layers))
        if not still:
            target.fill("black")
        else:
            if self._flattened is None or self._flattened[0] != still:
                flat = blank_surface(self._size)
                for layer in still:
                    self.draw(flat, layer, view)
                self._flattened = still, flat
            target.blit(self._flattened[1], (0, 0))
        for layer in layers[len(still) :]:
            self.draw(target, layer, view)

    def _is_still(self, layer: Layer, view: View) -> bool:
        if layer.stars or (layer.tiles and layer.tiles.animations):
            return False
        if layer.sprite and layer.sprite.animation(layer.animation).fps:
            return False
        fills = not layer.tiles and (not layer.sprite or layer.fit in ("cover", "stretch"))
        return fills or not (any(layer.scroll) or any(view.corner))

    def draw(self, target: pygame.Surface, layer: Layer, view: View) -> None:
        seconds = view.ticks * DT
        x, y = (
            layer.offset[i] + layer.scroll[i] * seconds - view.corner[i] * layer.parallax[i]
            for i in (0, 1)
        )
        if layer.tiles:
            self._tiles(layer, layer.tiles, x, y, seconds).draw(target)
        elif layer.sprite:
            self._picture(layer, layer.sprite, x, y, seconds).draw(target)
        elif layer.stars:
            self._stars(layer, x, y, seconds).draw(target)
        elif layer.gradient:
            _draw_gradient(target, layer, layer.gradient)
        elif layer.color:
            wash(target, rgb(layer.color), layer.opacity)

    def _recipe(self, layer: Layer, subject: Cutout, pose: Pose, frame: int) -> Recipe:
        finish = Finish(tint_of(layer.tint))
        return Recipe(subject, pose, frame, finish, round(layer.opacity * OPAQUE))

    def _picture(self, layer: Layer, sprite: Sprite, x: float, y: float, seconds: float) -> Batch:
        frames, fps, loop, _ = sprite.animation(layer.animation)
        step = int(seconds * fps)
        frame = frames[step % len(frames) if loop else min(step, len(frames) - 1)]
        size = [max(1, round(side * sprite.scale)) for side in sprite.size]
        if layer.fit in ("cover", "stretch"):
            zoom = max(room / side for room, side in zip(self._size, size, strict=True))
            box = (size[0] * zoom, size[1] * zoom) if layer.fit == "cover" else self._size
            subject = Cutout(sprite, "stretch", box)
            across, down = [self._size[0] / 2], [self._size[1] / 2]
        else:
            width, across = _repeats(x, size[0], self._size[0], layer.fit in ("tile", "tile_x"))
            height, down = _repeats(y, size[1], self._size[1], layer.fit in ("tile", "tile_y"))
            subject = Cutout(sprite, "tile", (width, height))
        recipe = self._recipe(layer, subject, Pose(), frame)
        places = [(x, y) for y in down for x in across]
        pictures = [self._pictures.part(recipe, x, y) or NOTHING for x, y in places]
        xs, ys = np.array(places).reshape(-1, 2).T
        return Batch(pictures, np.arange(len(places)), xs, ys)

    def _stars(self, layer: Layer, x: float, y: float, seconds: float) -> Batch:
        count, (width, height) = int(layer.stars), self._size
        across, down, depth, phase, rate = noise(np.arange(count) + count * 100_003, 5)
        near = 0.2 + 0.8 * depth * depth
        flicker = 0.5 + 0.5 * np.sin((phase + seconds * (0.3 + rate)) * math.tau)
        levels = (0.2 + 0.8 * near) * (1 - layer.twinkle * flicker) * (_STAR_LEVELS - 1)
        is_large = near > 0.6
        style = ShapeStyle(rgb(layer.color or "white"))
        pictures = [
            self._small(Recipe(Shape(style, box=(side, side)), opacity=round(bright * OPAQUE)))
            for side in (max(1, layer.size // 2), layer.size)
            for bright in (layer.opacity * (i + 1) / _STAR_LEVELS for i in range(_STAR_LEVELS))
        ]
        which = np.rint(levels).astype(np.intp) + is_large * _STAR_LEVELS
        xs, ys = (across * width + x * near) % width, (down * height + y * near) % height
        return Batch(pictures, which, xs, ys)

    def _small(self, recipe: Recipe) -> Picture:
        picture = self._pictures.whole(recipe)
        return picture if isinstance(picture, Picture) else NOTHING

    def _tiles(
        self, layer: Layer, grid: tiles.TileGrid, x: float, y: float, seconds: float
    ) -> Batch:
        (cell_x, cell_y), (width, height) = grid.cell, self._size
        spill = max(max(sheet.size) * sheet.scale for sheet in grid.sheets)
        left, top = max(0, int((-x - spill) / cell_x)), max(0, int(-y / cell_y))
        right = max(0, math.ceil((width - x) / cell_x))
        bottom = max(0, math.ceil((height - y + spill) / cell_y))
        codes = grid.codes[top:bottom, left:right]
        rows, columns = codes.nonzero()
        used, which = np.unique(codes[rows, columns], return_inverse=True)
        pictures = [self._tile(layer, grid, code, seconds) for code in used.tolist()]
        xs = (columns + left) * cell_x + math.floor(x + 0.5)
        ys = (rows + top + 1) * cell_y + math.floor(y + 0.5)
        return Batch(pictures, which, xs.astype(np.float64), ys.astype(np.float64))

    def _tile(self, layer: Layer, grid: tiles.TileGrid, code: int, seconds: float) -> Picture:
        """Placed by its bottom-left corner."""
        number = code >> tiles.FLIP_BITS
        if number in grid.animations:
            numbers, fps = grid.animations[number]
            number = numbers[int(seconds * fps) % len(numbers)]
        sheet, frame = grid.frame(number)
        across, down = (-1 if code & flip else 1 for flip in (tiles.FLIP_X, tiles.FLIP_Y))
        pose = Pose(down, -across, 90) if code & tiles.FLIP_DIAGONAL else Pose(across, down)
        picture = self._small(self._recipe(layer, Cutout(sheet), pose, frame))
        return Picture(picture.surface, 0, -picture.size[1])


def _repeats(start: float, length: int, room: int, repeat: bool) -> tuple[int, list[float]]:
    """The length of one copy, and the centres of the copies that are needed."""
    start = math.floor(start + 0.5)
    if not repeat:
        return length, [start + length / 2]
    length *= math.ceil(_SMALLEST_REPEAT / length)
    return length, [edge + length / 2 for edge in range(-(-start % length), room, length)]


def _draw_gradient(target: pygame.Surface, layer: Layer, colors: tuple[str, ...]) -> None:
    length = target.get_size()[0 if layer.horizontal else 1]
    stops, places = np.array([rgb(color) for color in colors]), np.arange(len(colors))
    along = np.linspace(0, len(colors) - 1, length)
    line = np.stack([np.interp(along, places, part) for part in stops.T], axis=1).round()
    strip = blank_surface((length, 1) if layer.horizontal else (1, length))
    pygame.surfarray.blit_array(strip, line.astype(np.uint8).reshape(*strip.get_size(), 3))
    sheet = pygame.transform.scale(strip, target.get_size())
    sheet.set_alpha(round(layer.opacity * OPAQUE))
    target.blit(sheet, (0, 0))
