"""Reads a tile layer: entities for the tiles with a class, and a grid to draw."""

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
from ecsarcade.loading.level_files.tiled.overlap import covers_an_entity
from ecsarcade.loading.level_files.tiled.population import Order, Population
from ecsarcade.loading.level_files.tiled.properties import Variables, can_set
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.loading.level_files.tiled.style import Style
from ecsarcade.loading.level_files.tiled.tilesets import Tile
from ecsarcade.presentation import tiles as drawn
from ecsarcade.schema.types import Point

_FLIPS = {FLIP_X: drawn.FLIP_X, FLIP_Y: drawn.FLIP_Y, FLIP_DIAGONAL: drawn.FLIP_DIAGONAL}
_UNDER_OBJECTS = -1.0


class TileLayer:
    def __init__(
        self,
        layer: Element,
        cells: Cells,
        cell: Point,
        tiles: dict[int, Tile],
        style: Style,
        order: str,
    ) -> None:
        """`order` is the map's order of drawing, such as "right-down"."""
        self.layer, self.cell, self.tiles, self.style = layer, cell, tiles, style
        self.gids = cells.gids
        self._is_rightward = order not in ("left-down", "left-up")
        self._is_downward = order not in ("right-up", "left-up")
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
            if not _is_merged(prefab.name in plain, merge, population.remarks):
                self._carried.add(gid)
                style = self.style
                if style.depth is None and not style.is_on_top and "look" not in prefab.components:
                    style = replace(style, depth=_UNDER_OBJECTS)
                parts = [
                    tile_components(tile, gid, size, prefab, style if style.is_visible else None)
                ]
            elif figures := self._partial_figures(gid, population.remarks):
                parts = [{"shape": figure.shape((0, 0), tile.element)} for figure in figures]
            else:
                taken = sorted(
                    (n, repr(p.values)) for n, p in given.items() if can_set(n, p, prefab.vars)
                )
                joined.setdefault((name, *taken), (prefab, variables, []))[2].append(gid)
                continue
            ranks = self._ranks(self._spots[gid]).tolist()
            for at, rank in zip(self._centres(gid), ranks, strict=True):
                for part in parts:
                    population.add(Order(self.layer.place, name, at, variables, part, rank=rank))
        for prefab, variables, gids in joined.values():
            self._spawn_joined(population, prefab, variables, gids)

    def _size(self, gid: int) -> Point:
        tile = self.tiles[gid]
        width, height = tile.slot_in(self.cell).fit(tile.size)[0]
        return (height, width) if gid & FLIP_DIAGONAL else (width, height)

    def _box(self, gid: int) -> tuple[float, float, float, float]:
        """The offset of a tile from its cell's bottom-left corner, and the room that it takes."""
        tile = self.tiles[gid]
        slot = tile.slot_in(self.cell)
        return *slot.fit(tile.size)[1], *(slot.size[::-1] if gid & FLIP_DIAGONAL else slot.size)

    def _ranks(self, spots: NDArray[np.intp]) -> NDArray[np.intp]:
        """Tiled draws a higher one later."""
        width = self.gids.shape[1]
        rows, columns = np.divmod(spots, width)
        ranks: NDArray[np.intp] = (rows if self._is_downward else -rows) * width
        return ranks + (columns if self._is_rightward else -columns)

    def _partial_figures(self, gid: int, remarks: Remarks) -> list[Figure]:
        """A tile's shapes; none if it just fills its cell."""
        tile, (width, height) = self.tiles[gid], self._size(gid)
        figures = geometry.collision_figures(tile, gid, (width, height))
        figures = geometry.usable(figures, tile.element, remarks, many=True)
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
        across, down, width, height = self._box(gid)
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

    def grid(self) -> tuple[Point, drawn.TileGrid] | None:
        """The tiles that no entity draws, and their corner."""
        gids = [gid for gid in self.tiles if gid not in self._carried]
        used = list(dict.fromkeys(self.tiles[gid] for gid in gids))
        if not used:
            return None
        every = [*used, *(frame for tile in used for frame in tile.animation[0])]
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
            number(tile): tile.animation[1]._replace(frames=tuple(map(number, tile.animation[0])))
            for tile in used
            if tile.animation[0]
        }
        slots, corner = {number(tile): tile.slot_in(self.cell) for tile in used}, self.corner
        shifts = {
            slots[number(tile)].fit(frame.size)[1]
            for tile in used
            for frame in tile.animation[0] or [tile]
        }
        if len(shifts) == 1:  # then the whole grid moves, and can still be drawn in blocks
            ((right, down),) = shifts
            corner = corner[0] + right, corner[1] + down
            slots = {key: slot._replace(offset=(0.0, 0.0)) for key, slot in slots.items()}
        order = self._is_rightward, self._is_downward
        return corner, drawn.TileGrid(tuple(sheets), self.cell, codes, animated, slots, *order)

    def should_cover_its_entities(self) -> bool:
        """Whether Tiled draws a tile of the grid over one that is an entity."""
        boxes = {gid: self._box(gid) for gid in self.tiles}
        edges = {gid: (x, y - height, x + width, y) for gid, (x, y, width, height) in boxes.items()}
        return covers_an_entity(self.gids, self.cell, edges, [*self._carried], self._ranks)


def _is_merged(is_plain: bool, merge: Element | None, remarks: Remarks) -> bool:
    if merge is None:
        return is_plain
    asked = remarks.attempt(lambda _: merge.flag("value"), merge.place, "'merge' is ignored")
    return is_plain if asked is None else asked


def _spots_by_gid(gids: Gids) -> dict[int, NDArray[np.intp]]:
    """Where each tile is in the flattened layer."""
    order = np.argsort(gids, axis=None, kind="stable")
    used, starts = np.unique(gids.ravel()[order], return_index=True)
    return dict(zip(used.tolist(), np.split(order, starts[1:]), strict=False))
