"""A board as pictures: one for each large cell, or one for each block of small cells.

A block's picture goes by what its cells hold, so only a block that has changed is painted again.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from ecsarcade.core.boards import Board, Window
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats, Rows
from ecsarcade.core.game import Game
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks, Source
from ecsarcade.drawlist.plans import plan_for, step_at
from ecsarcade.drawlist.recipes import OPAQUE, CellBlock, Palette, Recipe
from ecsarcade.drawlist.view import View, whole_pixel
from ecsarcade.presentation.animations import Animation
from ecsarcade.schema.boards import MOST_VALUES, SECTION, Layout

_LEAST_LOOSE = 16  # pixels on the screen; smaller cells are drawn in blocks
_BLOCK_SIDE = 96  # pixels
_MOST_LAPS = 8
_MOST_KNOWN = 4096  # blocks
_NO_SHAPE = dict.fromkeys(("circle", "polygon", "line", "chain"))


class BoardLooks:
    """Serves one board."""

    def __init__(self, catalogue: Catalogue, game: Game, name: str) -> None:
        layout: Layout = game.sections[SECTION][name].fixed
        source = Source(f"the board {name}", game.document.values[SECTION].place)
        self._catalogue, self._layout, self._source = catalogue, layout, source
        #: By code: the picture, its animation, and the frame that it starts on.
        self._values: dict[int, tuple[Recipe, Animation, int, bool]] = {}
        shape = _NO_SHAPE | {"box": layout.cell}
        for code, look in enumerate(layout.looks):
            if look:
                plan = plan_for(game, look | {"fit": "stretch"}, shape, catalogue, source)
                recipe = catalogue.pictures[plan.numbers.picture].recipe
                opacity = round(OPAQUE * min(max(look["alpha"], 0), 1))
                recipe = recipe._replace(finish=recipe.finish._replace(opacity=opacity))
                self._values[code] = recipe, plan.animation, int(look["frame"]), look["playing"]
        self._is_seen = bytes([code in self._values for code in range(MOST_VALUES)])
        self._numbers: dict[tuple[int, ...], Rows] = {}
        self._palettes: dict[object, tuple[Palette, dict[tuple[bytes, int], int]]] = {}
        self._latest: dict[object, Looks] = {}

    def seen_in(self, board: Board, view: View) -> Iterator[Instances]:
        if not self._values:
            return
        frames = tuple(
            animation.frames[
                (first + int(step_at(animation, view.ticks * DT * plays))) % len(animation.frames)
            ]
            for _, animation, first, plays in self._values.values()
        )
        is_loose = min(self._layout.cell) * view.zoom >= _LEAST_LOOSE
        for lap in product(self._laps(view, 0), self._laps(view, 1)):
            own, (left, top, width, height) = view._replace(origin=lap), view.rect
            window = board.window(
                (*own.to_level((left, top)), *own.to_level((left + width, top + height)))
            )
            if window[0] < window[2] and window[1] < window[3]:
                draw = self._loose_cells if is_loose else self._blocks
                pictures, places, scale = draw(board, window, view.zoom, frames)
                if len(pictures):
                    places += np.array(self._layout.origin)[:, None]
                    yield Instances(self._looks(view, pictures, scale), own.project(places))

    def _laps(self, view: View, axis: int) -> list[int]:
        """Where the level's (0, 0) is on the screen: on a ring, once for each lap in view."""
        layout, period = self._layout, view.ring[axis] * view.zoom
        if not period:
            return [view.origin[axis]]
        start = view.origin[axis] + layout.origin[axis] * view.zoom - view.rect[axis]
        length = (layout.columns, layout.rows)[axis] * layout.cell[axis] * view.zoom
        first = math.floor((-start - length) / period) + 1
        end = min(math.ceil((view.rect[axis + 2] - start) / period), first + _MOST_LAPS)
        return [whole_pixel(view.origin[axis] + lap * period) for lap in range(first, end)]

    def _looks(self, view: View, pictures: Rows, scale: list[float]) -> Looks:
        """The same object for as long as it holds, since a back end keeps its work on it."""
        scales = None if scale == [1, 1] else np.array(scale)[:, None].repeat(len(pictures), 1)
        looks, latest = Looks(pictures, scales=scales), self._latest.get(view.rect)
        if latest is None or not latest.same_as(looks):
            latest = self._latest[view.rect] = looks
        return latest

    def _recipes(self, frames: tuple[int, ...]) -> dict[int, Recipe]:
        pairs = zip(self._values.items(), frames, strict=True)
        return {code: value[0]._replace(frame=frame) for (code, value), frame in pairs}

    def _loose_cells(
        self, board: Board, window: Window, zoom: float, frames: tuple[int, ...]
    ) -> tuple[Rows, Floats, list[float]]:
        if frames not in self._numbers:
            numbers = self._numbers[frames] = np.full(MOST_VALUES, -1, np.intp)
            for code, recipe in self._recipes(frames).items():
                numbers[code] = self._catalogue.number(recipe, self._source)
        (left, top, right, bottom), (width, height) = window, self._layout.cell
        pictures = self._numbers[frames].take(board.grid[top:bottom, left:right])
        rows, columns = (pictures >= 0).nonzero()
        places = np.array([(columns + left + 0.5) * width, (rows + top + 0.5) * height])
        return pictures[rows, columns], places, [_seamless(s, zoom) / s for s in (width, height)]

    def _blocks(
        self, board: Board, window: Window, zoom: float, frames: tuple[int, ...]
    ) -> tuple[Rows, Floats, list[float]]:
        cell, detail = self._layout.cell, min(1.0, 2.0 ** math.ceil(math.log2(zoom)))
        # From far off a cell gets fewer pixels, so that the work goes by the size of the view.
        tile = math.ceil(cell[0] * detail), math.ceil(cell[1] * detail)
        across, down = (max(1, _BLOCK_SIDE // side) for side in tile)
        if (frames, tile) not in self._palettes:
            self._palettes[frames, tile] = Palette(self._recipes(frames), cell, tile), {}
        palette, known = self._palettes[frames, tile]
        if len(known) > _MOST_KNOWN:
            known.clear()
        pictures, corners = [], []
        for top in range(window[1] - window[1] % down, window[3], down):
            for left in range(window[0] - window[0] % across, window[2], across):
                codes = board.grid[top : top + down, left : left + across]
                key = codes.tobytes(), codes.shape[1]
                if (number := known.get(key)) is None:
                    number = known[key] = self._number(CellBlock(palette, *key))
                if number >= 0:
                    pictures.append(number)
                    corners.append((left * cell[0], top * cell[1]))
        scale = [
            _seamless(count * side, zoom) / (count * pixels)
            for count, side, pixels in zip((across, down), cell, tile, strict=True)
        ]
        return np.array(pictures, np.intp), np.array(corners).reshape(-1, 2).T.copy(), scale

    def _number(self, block: CellBlock) -> int:
        """-1 if there is nothing to see."""
        is_seen = 1 in block.codes.translate(self._is_seen)
        return self._catalogue.number(Recipe(block), self._source) if is_seen else -1


def _seamless(side: float, zoom: float) -> int:
    """Rounded up, so that no gap opens between pieces that lie side by side."""
    return max(1, math.ceil(side * zoom - 1e-6))
