"""The layers of a background."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, product, takewhile

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.draw_list import Catalogue, Fill, Instances, Item, Looks, Rect, Run, Source
from ecsarcade.drawlist.noise import noise
from ecsarcade.drawlist.plans import step_at
from ecsarcade.drawlist.recipes import (
    OPAQUE,
    Cutout,
    Finish,
    Gradient,
    Recipe,
    Rgb,
    Shape,
    ShapeStyle,
)
from ecsarcade.drawlist.tile_layers import TileLayer
from ecsarcade.drawlist.view import View, whole_pixel
from ecsarcade.presentation.scenery import Layer, color_layer
from ecsarcade.presentation.sprites import Sprite
from ecsarcade.schema.colors import rgb
from ecsarcade.schema.types import Point

_SMALLEST_REPEAT = 128  # smaller pictures are first repeated up to this, to save blits
_MOST_REPEATS = 64  # along a side of the view
_MOST_LAPS = 8
_STAR_LEVELS = 8
_BLACK = Fill((0, 0, 0))


class Backdrop:
    """Serves one view."""

    def __init__(self, catalogue: Catalogue, source: Source, counted: Callable[[Instances], Run]):
        self._catalogue, self._source, self._counted = catalogue, source, counted
        self._background: object = None
        #: The layers that lie behind the entities, and those that lie among them.
        self.behind: list[Layer] = []
        self.among: list[Layer] = []
        #: The sort of view for which `_split` worked out the next three.
        self._split_for: object = None
        self._still: tuple[object, tuple[Item, ...]] = None, ()
        self._moving: list[Layer] = []
        self._backing: Rgb | None = None
        self._still_items: dict[Layer, tuple[Rect, list[Run]]] = {}
        self._latest: dict[Layer, tuple[object, Looks]] = {}
        self._grids: dict[Layer, TileLayer] = {}
        self._skies: dict[Layer, _Sky] = {}

    def show(self, background: tuple[Layer, ...] | str) -> None:
        """Use these layers, or this colour, from now on."""
        if background == self._background:
            return
        self._background, self._split_for = background, None
        if isinstance(background, str):
            background = (color_layer(background),) if any(rgb(background)) else ()
        self.behind = [layer for layer in background if layer.layer is None]
        self.among = [layer for layer in background if layer.layer is not None]

    def cover(self, view: View) -> tuple[tuple[Item, ...], list[Item]]:
        """Of the layers behind the entities: the still ones at the back, on black; and the rest."""
        if (key := (view.rect, _is_moved(view), view.ring)) != self._split_for:
            self._split(view)
            self._split_for = key
        still, moving = self._still[1], self._moving
        items: list[Item] = []
        if self._backing:
            # Tiles and the plain colour behind them make opaque pictures, which are just copied.
            grid, own = self._grid_of(moving[0]), _view_of(moving[0], view)
            if grid.takes_backing(own):
                items += map(self._counted, grid.seen_in(own, view.ticks * DT, self._backing))
                still = () if grid.hides(own, self._backing) else still
                moving = moving[1:]
        for layer in moving:
            items += self.items(layer, view)
        return still, items

    def _split(self, view: View) -> None:
        """Tell the still layers from the moving ones, and find the colour behind a first grid."""
        still = list(takewhile(lambda layer: _is_still(layer, view), self.behind))
        if (key := (still, view.rect)) != self._still[0]:
            items = [item for layer in still for item in self.items(layer, view)]
            is_covered = bool(items) and isinstance(items[0], Fill) and items[0].alpha == 1
            self._still = key, tuple(items) if is_covered else (_BLACK, *items)
        (first, *others), self._moving = self._still[1], self.behind[len(still) :]
        is_tiled = self._moving and self._moving[0].tiles and not (others or any(view.ring))
        self._backing = first.color if is_tiled and isinstance(first, Fill) else None

    def items(self, layer: Layer, view: View) -> list[Item]:
        if layer.color and not layer.stars:
            return [Fill(rgb(layer.color), layer.opacity)]
        if not _is_still(layer, view):
            self._still_items.pop(layer, None)
            return [self._counted(instances) for instances in self._instances(layer, view)]
        if self._still_items.get(layer, (None,))[0] != view.rect:
            self._still_items[layer] = (
                view.rect,
                list(map(self._counted, self._instances(layer, view))),
            )
            return [*self._still_items[layer][1]]
        return [self._counted(run.instances) for run in self._still_items[layer][1]]

    def _instances(self, layer: Layer, view: View) -> Iterable[Instances]:
        left, top, width, height = view.rect
        seconds, middle = view.ticks * DT, [(left + width / 2, top + height / 2)]
        if layer.gradient:
            colors = tuple(map(rgb, layer.gradient))
            subject = Gradient(colors, layer.horizontal, (width, height))
            return [self._copies(layer, subject, 0, middle, None)]
        if layer.stars:
            if layer not in self._skies:
                self._skies[layer] = _Sky(self._catalogue, layer, self._source)
            return [self._skies[layer].seen_in(view, _corner(layer, view, 1.0), seconds)]
        own = _view_of(layer, view)
        if layer.tiles:
            grid = self._grid_of(layer)
            lefts, tops = (_laps(layer, own, axis, grid.size[axis]) for axis in (0, 1))
            corners = product(lefts, tops)
            return (i for at in corners for i in grid.seen_in(own._replace(origin=at), seconds))
        assert layer.sprite
        animation = layer.sprite.animation(layer.animation)
        frame = animation.frames[int(step_at(animation, seconds))]
        if layer.fit in ("cover", "stretch"):
            size = _size_of(layer.sprite)
            zoom = max(width / size[0], height / size[1])
            box = (size[0] * zoom, size[1] * zoom) if layer.fit == "cover" else (width, height)
            return [self._copies(layer, Cutout(layer.sprite, "stretch", box), frame, middle, None)]
        (wide, across), (tall, down) = (_repeats(layer, own, axis) for axis in (0, 1))
        subject_ = Cutout(layer.sprite, "tile", (wide, tall))
        return [self._copies(layer, subject_, frame, [(x, y) for y in down for x in across], own)]

    def _grid_of(self, layer: Layer) -> TileLayer:
        if layer not in self._grids:
            assert layer.tiles
            self._grids[layer] = TileLayer(
                self._catalogue, layer.tiles, _finish(layer), self._source
            )
        return self._grids[layer]

    def _copies(
        self,
        layer: Layer,
        subject: Cutout | Gradient,
        frame: int,
        centres: list[Point],
        zoomed_by: View | None,
    ) -> Instances:
        key, count = (subject, frame, len(centres), zoomed_by and zoomed_by.zoom), len(centres)
        if layer not in self._latest or self._latest[layer][0] != key:
            recipe = Recipe(subject, _finish(layer), frame=frame)
            pictures = np.full(count, self._catalogue.number(recipe, self._source), np.intp)
            scales = None
            if zoomed_by and isinstance(subject, Cutout):
                scales = zoomed_by.seamless_scales(*subject.box, count)
            self._latest[layer] = key, Looks(pictures, scales=scales)
        return Instances(self._latest[layer][1], np.array(centres, np.float64).reshape(-1, 2).T)


class _Sky:
    """A layer of stars. Zoom leaves their size alone, since they are far away."""

    def __init__(self, catalogue: Catalogue, layer: Layer, source: Source) -> None:
        count, color = int(layer.stars), rgb(layer.color or "white")
        chances = noise(np.arange(count) + count * 100_003, 5)
        self._spots, (depth, phase, rate) = chances[:2], chances[2:]
        self._phase, self._rate = phase * math.tau, (0.3 + rate) * math.tau
        self._near = 0.2 + 0.8 * depth * depth
        brightest = (0.2 + 0.8 * self._near) * (_STAR_LEVELS - 1)
        self._swing = brightest * layer.twinkle / 2
        self._level = brightest - self._swing + 0.5 + (self._near > 0.6) * _STAR_LEVELS
        recipes = [
            Recipe(Shape(ShapeStyle(), box=(side, side)), Finish(color, opacity=round(bright)))
            for side in (max(1, layer.size // 2), layer.size)
            for bright in np.arange(1, _STAR_LEVELS + 1) * layer.opacity * OPAQUE / _STAR_LEVELS
        ]
        self._pictures: Rows = np.array([catalogue.number(each, source) for each in recipes])

    def seen_in(self, view: View, corner: Point, seconds: float) -> Instances:
        left, top, width, height = view.rect
        levels = self._level - self._swing * np.sin(self._phase + seconds * self._rate)
        drift = np.array([[(corner[0] - left) / width], [(corner[1] - top) / height]])
        places: Floats = self._spots + drift * self._near
        places -= np.floor(places)
        places *= np.array([[width], [height]])
        if left or top:
            places += np.array([[left], [top]])
        return Instances(Looks(self._pictures.take(levels.astype(np.intp))), places)


def _is_still(layer: Layer, view: View) -> bool:
    if layer.stars or (layer.tiles and layer.tiles.animations):
        return False
    if layer.sprite and layer.sprite.animation(layer.animation).fps:
        return False
    fills = not layer.tiles and (not layer.sprite or layer.fit in ("cover", "stretch"))
    return fills or not (any(layer.scroll) or (any(layer.parallax) and _is_moved(view)))


def _is_moved(view: View) -> bool:
    return view.origin != view.rect[:2] or view.zoom != 1


def _finish(layer: Layer) -> Finish:
    tint = rgb("white" if layer.gradient else layer.tint)
    return Finish(tint, additive=layer.additive, opacity=round(layer.opacity * OPAQUE))


def _view_of(layer: Layer, view: View) -> View:
    """Its origin is the layer's top-left corner. Zoom leaves a layer with no parallax alone."""
    if layer.parallax == (1, 1) and layer.offset == layer.scroll == (0, 0):
        return view
    zoom = view.zoom if any(layer.parallax) else 1.0
    x, y = _corner(layer, view, zoom)
    return View(
        view.rect, view.ticks, view.blend, (whole_pixel(x), whole_pixel(y)), zoom, view.ring
    )


def _corner(layer: Layer, view: View, zoom: float) -> Point:
    """Where the layer's top-left corner is on the screen."""
    time = view.ticks * DT
    x, y = (
        (layer.offset[axis] + layer.scroll[axis] * time) * zoom
        + view.scrolled(axis, layer.parallax[axis], layer.parallax_origin, zoom)
        for axis in (0, 1)
    )
    return x, y


def _size_of(sprite: Sprite) -> list[int]:
    return [max(1, round(side * sprite.scale)) for side in sprite.size]


def _edges(view: View, axis: int, length: float, period: float) -> Iterator[float]:
    """Where each copy that shows begins, if one begins at `view.origin` and then every `period`."""
    start, room = view.origin[axis], view.rect[axis + 2]
    first = math.floor((view.rect[axis] - start - length) / period) + 1
    last = min(math.ceil((view.rect[axis] + room - start) / period), first + _MOST_REPEATS)
    return (start + lap * period for lap in range(first, last))


def _laps(layer: Layer, view: View, axis: int, length: float) -> list[int]:
    """Where a layer that does not repeat begins: once, or on a ring once for each lap in view."""
    period = abs(view.ring[axis] * layer.parallax[axis]) * view.zoom
    if not period:
        start = view.origin[axis] - view.rect[axis]
        is_near = -2 * length * view.zoom - 8192 < start < 16384
        return [view.origin[axis]] if is_near else []
    edges = _edges(view, axis, length * view.zoom, max(period, 1))
    return [whole_pixel(edge) for edge in islice(edges, _MOST_LAPS)]


def _repeats(layer: Layer, view: View, axis: int) -> tuple[int, list[float]]:
    """The length of one copy of a picture, and the centres of the copies that show."""
    assert layer.sprite
    length, zoom = _size_of(layer.sprite)[axis], view.zoom
    if layer.fit not in ("tile", ("tile_x", "tile_y")[axis]):
        return length, [edge + length * zoom / 2 for edge in _laps(layer, view, axis, length)]
    length *= 2 ** max(0, math.ceil(math.log2(_SMALLEST_REPEAT / (length * min(zoom, 1)))))
    shown = length * zoom
    return length, [edge + shown / 2 for edge in _edges(view, axis, shown, shown)]
