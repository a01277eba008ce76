"""Reads a tile layer: entities for the tiles with a class, and grids to draw."""

from collections import defaultdict
from dataclasses import replace
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.prefab import Prefab
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled import geometry
from ecsarcade.loading.level_files.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Cells, Gids
from ecsarcade.loading.level_files.tiled.geometry import Figure
from ecsarcade.loading.level_files.tiled.merging import can_stack, rectangles
from ecsarcade.loading.level_files.tiled.objects import tile_components
from ecsarcade.loading.level_files.tiled.population import Order, Population, Variables
from ecsarcade.loading.level_files.tiled.style import Style
from ecsarcade.loading.level_files.tiled.tilesets import Tile
from ecsarcade.presentation import tiles as drawn
from ecsarcade.schema.types import Point

_FLIPS = {FLIP_X: drawn.FLIP_X, FLIP_Y: drawn.FLIP_Y, FLIP_DIAGONAL: drawn.FLIP_DIAGONAL}
_UNDER_OBJECTS = -1.0


class TileLayer:
    def __init__(
        self, layer: Element, cells: Cells, cell: Point, tiles: dict[int, Tile], style: Style
    ) -> None:
        self.layer, self.cell, self.tiles, self.style = layer, cell, tiles, style
        self.gids = cells.gids
        self.corner = cells.left * cell[0], cells.top * cell[1]
        self._carried: set[int] = set()  # drawn by their entities, so as to go with them
        self._spots = _spots_by_gid(cells.gids)

    def spawn(self, population: Population, plain: set[str]) -> None:
        """`plain` names the types whose neighbouring tiles may be one entity."""
        joined: dict[object, tuple[Prefab, Variables, list[int]]] = {}
        for gid, tile in self.tiles.items():
            name, source = self.style.class_of(tile.element, tile.kind)
            prefab = population.prefab(name, source.place)
            if prefab is None:
                continue
            given = self.style.properties_for(prefab.vars) | tile.element.properties
            variables = population.variables_of(prefab, given)
            merge = (self.style.properties | tile.element.properties).get("merge")
            size = self._size(gid)
            if not (prefab.name in plain if merge is None else merge.flag("value")):
                self._carried.add(gid)
                depth = _UNDER_OBJECTS if self.style.depth is None else self.style.depth
                has_layer = self.style.depth is None and "look" in prefab.components
                style = self.style if has_layer else replace(self.style, depth=depth)
                parts = [
                    tile_components(tile, gid, size, prefab, style if style.is_visible else None)
                ]
            elif figures := self._partial_figures(gid):
                parts = [{"shape": figure.shape((0, 0), tile.element)} for figure in figures]
            else:
                taken = sorted((n, repr(given[n].values)) for n in given if n in prefab.vars)
                joined.setdefault((name, *taken), (prefab, variables, []))[2].append(gid)
                continue
            for at in self._centres(gid):
                for part in parts:
                    population.add(Order(self.layer.place, name, at, variables, part))
        for prefab, variables, gids in joined.values():
            self._spawn_joined(population, prefab, variables, gids)

    def _size(self, gid: int) -> Point:
        width, height = map(float, self.tiles[gid].size)
        return (height, width) if gid & FLIP_DIAGONAL else (width, height)

    def _partial_figures(self, gid: int) -> list[Figure]:
        """A tile's shapes; none if it just fills its cell."""
        tile, (width, height) = self.tiles[gid], self._size(gid)
        figures = geometry.collision_figures(tile, gid, (width, height))
        figures = figures or [geometry.box(-width / 2, -height / 2, width, height)]
        only = figures[0]
        is_box = len(figures) == 1 and only.form == "box" and only.centre == (0, 0)
        fills = only.size == (width, height) == self.cell and not any(tile.tileset.offset)
        return [] if is_box and fills else figures

    def at(self, column: float, row: float) -> Point:
        x, y = self.corner[0] + self.style.offset[0], self.corner[1] + self.style.offset[1]
        return x + column * self.cell[0], y + row * self.cell[1]

    def _centres(self, gid: int) -> list[Point]:
        """A tile stands on the bottom-left corner of its cell."""
        (width, height), (across, down) = self._size(gid), self.tiles[gid].tileset.offset
        rows, columns = np.divmod(self._spots[gid], self.gids.shape[1])
        corners = map(self.at, columns.tolist(), (rows + 1).tolist())
        return [(x + across + width / 2, y + down - height / 2) for x, y in corners]

    def _spawn_joined(
        self, population: Population, prefab: Prefab, variables: Variables, gids: list[int]
    ) -> None:
        filled = np.zeros(self.gids.shape, bool)
        filled.flat[np.concatenate([self._spots[gid] for gid in gids])] = True
        for left, top, width, height in rectangles(filled, can_stack(prefab)):
            figure = geometry.box(*self.at(left, top), width * self.cell[0], height * self.cell[1])
            shape = {"shape": figure.shape(figure.centre, self.layer)}
            population.add(Order(self.layer.place, prefab.name, figure.centre, variables, shape))

    def grids(self) -> list[tuple[Point, drawn.TileGrid]]:
        """One for each offset that the tilesets have, with its corner."""
        by_offset = defaultdict(list)
        for gid, tile in self.tiles.items():
            if gid not in self._carried:
                by_offset[tile.tileset.offset].append(gid)
        left, top = self.corner
        return [((left + x, top + y), self._grid(gids)) for (x, y), gids in by_offset.items()]

    def _grid(self, gids: list[int]) -> drawn.TileGrid:
        animations = {self.tiles[gid]: self.tiles[gid].animation() for gid in gids}
        every = [*animations, *(frame for frames, _ in animations.values() for frame in frames)]
        sheets = list(dict.fromkeys(tile.sheet.sprite for tile in every))
        firsts = dict(zip(sheets, accumulate((s.count for s in sheets), initial=1), strict=False))

        def number(tile: Tile) -> int:
            return firsts[tile.sheet.sprite] + tile.frame

        if max(map(number, every)) >> (31 - drawn.FLIP_BITS):
            raise self.layer.mistake("this layer's tilesets hold too many tiles")
        codes = np.zeros(self.gids.shape, np.int32)
        for gid in gids:
            flips = sum(ours for theirs, ours in _FLIPS.items() if gid & theirs)
            codes.flat[self._spots[gid]] = number(self.tiles[gid]) << drawn.FLIP_BITS | flips
        animated = {
            number(tile): (tuple(map(number, frames)), fps)
            for tile, (frames, fps) in animations.items()
            if frames
        }
        return drawn.TileGrid(tuple(sheets), self.cell, codes, animated)


def _spots_by_gid(gids: Gids) -> dict[int, NDArray[np.intp]]:
    """Where each tile is in the flattened layer."""
    order = np.argsort(gids, axis=None, kind="stable")
    used, starts = np.unique(gids.ravel()[order], return_index=True)
    return dict(zip(used.tolist(), np.split(order, starts[1:]), strict=False))
