"""A grid of tiles as few large pictures, with only the animated tiles drawn one by one."""

import math

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks, Source
from ecsarcade.drawlist.plans import step_at
from ecsarcade.drawlist.recipes import Cutout, Finish, Pose, Recipe, Rgb
from ecsarcade.drawlist.tile_blocks import BLOCK_SIDE, TileBlocks
from ecsarcade.drawlist.view import View
from ecsarcade.presentation import tiles
from ecsarcade.presentation.sprites import Sprite


def tile_recipe(grid: tiles.TileGrid, code: int, finish: Finish, shown: int = 0) -> Recipe:
    """`shown` is the number of the tile that its animation has come to."""
    number = code >> tiles.FLIP_BITS
    sheet, frame = grid.frame(shown or number)
    across, down = (-1 if code & flip else 1 for flip in (tiles.FLIP_X, tiles.FLIP_Y))
    pose = Pose(down, -across, 90) if code & tiles.FLIP_DIAGONAL else Pose(across, down)
    # As a box, so that it turns about its middle whatever the sprite's origin.
    box, _ = _slot(grid, number, sheet).fit(sheet.scaled_size)
    return Recipe(Cutout(sheet, "stretch", box), finish, pose, frame)


def _slot(grid: tiles.TileGrid, number: int, shown: Sprite) -> tiles.Slot:
    return grid.slots.get(number) or tiles.Slot(shown.scaled_size)


def _spill(grid: tiles.TileGrid) -> float:
    """No tile reaches farther than this from its cell."""
    reaches = [0.0]
    for number, slot in grid.slots.items():
        for shown in grid.animations[number].frames if number in grid.animations else [number]:
            _, shift = slot.fit(grid.frame(shown)[0].scaled_size)
            reaches.append(max(slot.size) + max(map(abs, shift)))
    return max(reaches) or max(max(sheet.scaled_size) for sheet in grid.sheets)


class TileLayer:
    def __init__(
        self, catalogue: Catalogue, grid: tiles.TileGrid, finish: Finish, source: Source
    ) -> None:
        self._catalogue, self._grid, self._finish, self._source = catalogue, grid, finish, source
        slots = grid.slots.values() or [tiles.Slot(each.scaled_size) for each in grid.sheets]
        self._spill = _spill(grid)
        is_square = grid.cell[0] == grid.cell[1] or not (grid.codes & tiles.FLIP_DIAGONAL).any()
        # Blocks serve only if each tile keeps within its own cell.
        has_blocks = all(slot.size == grid.cell and not any(slot.offset) for slot in slots)
        has_blocks &= is_square and self._spill <= BLOCK_SIDE
        has_blocks &= all(float(side).is_integer() for side in grid.cell)
        self._blocks = TileBlocks(catalogue, grid, finish, source) if has_blocks else None
        self._loose = grid.codes
        if has_blocks:
            is_animated = np.isin(grid.codes >> tiles.FLIP_BITS, list(grid.animations))
            self._loose = grid.codes * is_animated if grid.animations else grid.codes[:0]
        self._is_plain = has_blocks and finish == Finish()
        self.size = grid.codes.shape[1] * grid.cell[0], grid.codes.shape[0] * grid.cell[1]

    def takes_backing(self, view: View) -> bool:
        """Whether the colour behind it may go into its pictures, which need no blending then."""
        (left, top, width, height), (x, y) = view.rect, view.origin
        right, bottom = x + self.size[0] * view.zoom, y + self.size[1] * view.zoom
        spans_it = x <= left and y <= top and right >= left + width and bottom >= top + height
        return spans_it and self._is_plain

    def hides(self, view: View, backing: Rgb) -> bool:
        """Whether, with a backing that it takes, it covers the whole view."""
        return self._blocks is not None and self._blocks.are_whole(view, backing)

    def seen_in(self, view: View, seconds: float, backing: Rgb | None = None) -> list[Instances]:
        """`view.origin` is where the grid's top-left corner is."""
        found = [self._blocks.seen_in(view, backing)] if self._blocks else []
        if self._loose.size:
            found.append(self._tiles(view, seconds))
        return found

    def _window(self, view: View, axis: int) -> tuple[int, int]:
        """The first of the cells whose tiles may show, and the one after the last."""
        start, side = (view.rect[axis] - view.origin[axis]) / view.zoom, self._grid.cell[axis]
        end, count = start + view.rect[axis + 2] / view.zoom, self._grid.codes.shape[1 - axis]
        first = math.floor((start - self._spill) / side)
        last = math.ceil((end + self._spill) / side)
        return max(0, min(first, count)), max(0, min(last, count))

    def _tiles(self, view: View, seconds: float) -> Instances:
        cell_x, cell_y = self._grid.cell
        (left, right), (top, bottom) = self._window(view, 0), self._window(view, 1)
        codes = self._loose[top:bottom, left:right]
        down, across = (1 if ahead else -1 for ahead in (self._grid.downward, self._grid.rightward))
        rows, columns = codes[::down, ::across].nonzero()
        rows = rows if down > 0 else bottom - top - 1 - rows
        columns = columns if across > 0 else right - left - 1 - columns
        used, which = np.unique(codes[rows, columns], return_inverse=True)
        numbers = np.array([self._tile(code, seconds) for code in used.tolist()]).reshape(-1, 3).T
        pictures: Rows = numbers[0].astype(np.intp).take(which)
        # A tile stands on the bottom-left corner of its cell.
        places = numbers[1:].take(which, axis=1)
        places += (columns + left) * cell_x, (rows + top + 1) * cell_y
        scales = view.seamless_scales(cell_x, cell_y, len(pictures))
        return Instances(Looks(pictures, scales=scales), view.project(places))

    def _tile(self, code: int, seconds: float) -> tuple[int, float, float]:
        """Its picture, and the way from its bottom-left corner to its middle."""
        number = shown = code >> tiles.FLIP_BITS
        if animation := self._grid.animations.get(number):
            shown = animation.frames[int(step_at(animation, seconds))]
        recipe, sheet = (
            tile_recipe(self._grid, code, self._finish, shown),
            self._grid.frame(shown)[0],
        )
        slot = _slot(self._grid, number, sheet)
        _, (right, down) = slot.fit(sheet.scaled_size)
        width, height = (max(1, math.floor(side + 0.499)) for side in slot.size)
        if recipe.pose.angle:
            width, height = height, width
        return self._number(recipe), right + width / 2, down - height / 2

    def _number(self, recipe: Recipe) -> int:
        return self._catalogue.number(recipe, self._source)
