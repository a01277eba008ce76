"""The still cells of a grid of tiles, as a few large pictures that leave out what is empty."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats, Mask
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks, Source
from ecsarcade.drawlist.recipes import Finish, Recipe, Rgb, TileBlock
from ecsarcade.drawlist.view import View
from ecsarcade.presentation.tiles import TileGrid

BLOCK_SIDE = 256  # pixels
_A_BLIT = 1500  # pixels that take as long to copy as one more picture takes to begin
_SPARSE = 0.4  # with less of it covered, to fill the view and copy the bands is the quicker
_MOST_BLOCKS = 1024  # that are remembered

#: The number of a picture, and its left and top.
_Piece = tuple[int, float, float]


class Band(NamedTuple):
    """A rectangle of cells. It ends before `right` and `bottom`."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def cells(self) -> int:
        return (self.right - self.left) * (self.bottom - self.top)


def bands_of(is_filled: Mask, spare_cells: float) -> list[Band]:
    """They hold every filled cell. Two are joined if that takes in no more than so many others."""
    bands: list[Band] = []
    for top, row in enumerate(map(bytes, is_filled)):
        if (left := row.find(True)) < 0:
            continue
        band = Band(left, top, row.rindex(True) + 1, top + 1)
        if bands:
            last = bands[-1]
            both = Band(min(last.left, left), last.top, max(last.right, band.right), top + 1)
            if both.cells <= last.cells + band.cells + spare_cells:
                bands[-1] = both
                continue
        bands.append(band)
    return bands


class TileBlocks:
    """The grid is split into blocks, and each block is drawn whole or as its bands."""

    def __init__(
        self, catalogue: Catalogue, grid: TileGrid, finish: Finish, source: Source
    ) -> None:
        self._catalogue, self._grid, self._finish, self._source = catalogue, grid, finish, source
        self._columns, self._rows = (max(1, int(BLOCK_SIDE // side)) for side in grid.cell)
        self._width, self._height = self._columns * grid.cell[0], self._rows * grid.cell[1]
        self._counts = -(-grid.codes.shape[1] // self._columns), -(-len(grid.codes) // self._rows)
        self._is_sparse = _spanned_share(grid.codes, self._columns) < _SPARSE
        #: Of each block that has been seen.
        self._pieces: dict[object, list[_Piece]] = {}
        self._shown: dict[object, tuple[Looks, Floats]] = {}

    def are_whole(self, view: View, backing: Rgb | None) -> bool:
        """Zoomed bands would not line up to the pixel. With a backing, whole ones hide the view."""
        return view.zoom != 1 or not (backing is None or self._is_sparse)

    def seen_in(self, view: View, backing: Rgb | None) -> Instances:
        (left, top, width, height), (x, y) = view.rect, view.origin
        wide, tall = self._width * view.zoom, self._height * view.zoom
        left, top = left - x, top - y
        window = left // wide, top // tall, -((-left - width) // wide), -((-top - height) // tall)
        key = window, view.zoom, backing
        if key not in self._shown:
            if len(self._shown) > 16:
                self._shown.clear()
            self._shown[key] = self._within(window, view, backing)
        looks, corners = self._shown[key]
        return Instances(looks, view.project(corners.copy()))

    def _within(
        self, window: tuple[float, ...], view: View, backing: Rgb | None
    ) -> tuple[Looks, Floats]:
        left, top, right, bottom = (
            int(min(max(edge, 0), count))
            for edge, count in zip(window, self._counts * 2, strict=True)
        )
        if len(self._pieces) > _MOST_BLOCKS:
            self._pieces.clear()
        are_whole, pieces = self.are_whole(view, backing), []
        for y in range(top, bottom):
            for x in range(left, right):
                if (key := (x, y, are_whole, backing)) not in self._pieces:
                    self._pieces[key] = self._pieces_of(*key)
                pieces += self._pieces[key]
        table = np.array(pieces, np.float64).reshape(-1, 3).T.copy()
        scales = view.seamless_scales(self._width, self._height, len(pieces))
        return Looks(table[0].astype(np.intp), scales=scales), table[1:]

    def _pieces_of(self, x: int, y: int, is_whole: bool, backing: Rgb | None) -> list[_Piece]:
        grid, (width, height) = self._grid, self._grid.cell
        left, top = x * self._columns, y * self._rows
        inside = grid.codes[top : top + self._rows, left : left + self._columns]
        codes = np.zeros((self._rows, self._columns), np.int32)
        codes[: inside.shape[0], : inside.shape[1]] = inside
        if not is_whole:
            bands = bands_of(codes != 0, _A_BLIT / (width * height))
        else:
            bands = [Band(0, 0, self._columns, self._rows)] if backing or codes.any() else []
        pieces: list[_Piece] = []
        for band in bands:
            own = codes[band.top : band.bottom, band.left : band.right]
            recipe = Recipe(TileBlock(grid, own.tobytes(), own.shape[1], backing), self._finish)
            number = self._catalogue.number(recipe, self._source)
            pieces.append((number, (left + band.left) * width, (top + band.top) * height))
        return pieces


def _spanned_share(codes: NDArray[np.int32], columns: int) -> float:
    """The share of cells that lie, within their block's row, from its first tile to its last."""
    is_filled = np.pad(codes != 0, ((0, 0), (0, -codes.shape[1] % columns))).reshape(-1, columns)
    spans = columns - is_filled.argmax(axis=1) - is_filled[:, ::-1].argmax(axis=1)
    return float(spans @ is_filled.any(axis=1)) / max(codes.size, 1)
