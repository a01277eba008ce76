"""Reads a Tiled map, layer by layer."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from ecsarcade.core.prefab import Prefab
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.tiled.cells import NUMBER_BITS, read_cells
from ecsarcade.loading.level_files.tiled.files import Files, picture_trouble
from ecsarcade.loading.level_files.tiled.layering import Layering
from ecsarcade.loading.level_files.tiled.objects import ObjectReader
from ecsarcade.loading.level_files.tiled.population import Population
from ecsarcade.loading.level_files.tiled.properties import read_variables
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.loading.level_files.tiled.style import Style, color_of
from ecsarcade.loading.level_files.tiled.tile_layers import TileLayer
from ecsarcade.loading.level_files.tiled.tilesets import Tilesets
from ecsarcade.presentation import stacking
from ecsarcade.presentation.scenery import color_layer
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.files import Outside, find_file
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import Value, constant

MOST_LAYERS = 256
MOST_CELLS = 8 * limits.MAP_CELLS
_REPEATS = {(False, False): "natural", (True, False): "tile_x", (False, True): "tile_y"}


class MapReader:
    def __init__(
        self, path: Path, prefabs: dict[str, Prefab], plain: set[str], scope: Scope
    ) -> None:
        self.scope, self.plain, self.remarks = scope, plain, Remarks(scope)
        self.files = Files(scope, self.remarks)
        self.map = root = self.files.read(path, "map")
        if (orientation := root.text("orientation", "orthogonal")) != "orthogonal":
            raise root.mistake(
                f"this map is {orientation[:20]}; only orthogonal maps can be played"
            )
        self.cell = (
            float(root.whole("tilewidth", least=1)),
            float(root.whole("tileheight", least=1)),
        )
        self.tilesets = Tilesets(root.children("tilesets"), self.files)
        self.population = Population(prefabs, scope, self.remarks)
        self.objects = ObjectReader(self.tilesets, self.files, self.population)
        self._blank = replace(color_layer("black"), color=None)
        x, y = (self.remarks.leniently(root.number, f"parallaxorigin{a}", 0.0) for a in "xy")
        self._layering = Layering(self.population, (x, y) if x or y else None)
        self._corners: list[Point] = []
        self._cells = 0

    def read(self) -> FileContent:
        layers = list(self._flattened(self.map, Style(), 0))
        if len(layers) > MOST_LAYERS:
            raise self.map.mistake(f"past the limit of {MOST_LAYERS} layers in a map")
        has_objects = [bool(layer.children("objects")) for layer, _ in layers]
        for index, (layer, style) in enumerate(layers):
            is_on_top = any(has_objects) and not any(has_objects[index:])
            try:
                self._read_layer(layer, replace(style, is_on_top=is_on_top))
            except ContentError as error:
                self.scope.vocabulary.report.include(error)
        self.population.check_links()
        types = self.scope.level_vars or {}
        variables = read_variables("the level", types, self.map.properties, self.remarks)
        for name in variables.links:
            place = self.map.properties.get(name, self.map).place
            self.remarks.warn(place, f"'{name}' is ignored: a map's property cannot be an object")
        settings = {"field": constant(self._field()), **self._picture()}
        return FileContent([self.population.place], vars=variables.values, settings=settings)

    def _picture(self) -> dict[str, Value]:
        scenery, stack = self._layering.finish()
        settings = {stacking.SETTING: constant(stack)} if stack else {}
        color, alpha = color_of(self.map, "backgroundcolor", self.remarks)
        if color and alpha == 1:
            settings["background"] = constant(color)
        elif color and alpha:
            scenery.insert(0, replace(color_layer(color), opacity=alpha))
        return settings | {"scenery": constant(tuple(scenery))}

    def _flattened(
        self, group: Element, style: Style, depth: int
    ) -> Iterator[tuple[Element, Style]]:
        if depth > limits.NESTING:
            raise group.mistake(f"past the nesting limit of {limits.NESTING}")
        for layer in group.children("layers"):
            if layer.text("type") == "group":
                yield from self._flattened(layer, style.within(layer, self.remarks), depth + 1)
            else:
                yield layer, style.within(layer, self.remarks)

    def _read_layer(self, layer: Element, style: Style) -> None:
        kind = layer.text("type")
        if kind == "tilelayer":
            self._read_tiles(layer, style)
        elif kind == "objectgroup":
            self.objects.read_layer(layer, style)
        elif kind != "imagelayer":
            self.remarks.warn(layer.place, f"this layer is ignored: '{kind[:40]}' is no known kind")
        elif style.is_visible and layer.values.get("image", "") != "":
            self._read_picture(layer, style)
        self._layering.add_new_entities(style)

    def _read_picture(self, layer: Element, style: Style) -> None:
        """One that cannot be shown is only a warning, since the level plays as well without it."""
        name, trouble = layer.text("image"), None
        try:
            if name:
                find_file(name, layer.place.file, self.scope.vocabulary.roots)
        except Outside as fault:
            raise layer.mistake(str(fault)) from None
        except Fault as fault:
            trouble = str(fault)
        if trouble := trouble or picture_trouble(name):
            self.remarks.warn(layer.place, f"this layer is not drawn: {trouble}")
            return
        fit = _REPEATS.get((layer.flag("repeatx"), layer.flag("repeaty")), "tile")
        sprite = self.files.sprite(layer).sprite
        self._layering.add_scenery(style.drawn(self._blank, (0, 0), sprite=sprite, fit=fit), style)

    def _read_tiles(self, layer: Element, style: Style) -> None:
        if self._cells > MOST_CELLS:
            return  # it is reported already
        cells = read_cells(layer, self.remarks)
        self._count_cells(cells.gids.size)
        used = [gid for gid in np.unique(cells.gids).tolist() if gid & NUMBER_BITS]
        if not used:
            return
        tiles = {gid: self.tilesets.tile(gid, layer) for gid in used}
        order = str(self.map.values.get("renderorder"))
        reader = TileLayer(layer, cells, self.cell, tiles, style, order)
        reader.spawn(self.population, self.plain)
        if style.is_visible and (grid := reader.grid()):
            self._layering.add_scenery(style.drawn(self._blank, grid[0], tiles=grid[1]), style)
            if reader.should_cover_its_entities():
                message = "tiles that are entities are drawn over this layer's other tiles, which "
                self.remarks.warn(layer.place, f"{message}overlap them; put them in two layers")
        self._corners += [reader.at(0, 0), reader.at(*cells.gids.shape[::-1])]

    def _count_cells(self, count: int) -> None:
        self._cells += count
        if self._cells > MOST_CELLS:
            raise self.map.mistake(f"past the map size limit of {MOST_CELLS:,} cells in all layers")

    def _field(self) -> tuple[float, ...]:
        root, corners = self.map, self._corners
        if root.flag("infinite") and corners:
            corners = [*corners, *(order.at for order in self.population.orders)]
        else:
            columns, rows = root.whole("width", least=1), root.whole("height", least=1)
            corners = [(0.0, 0.0), (columns * self.cell[0], rows * self.cell[1])]
        xs, ys = zip(*corners, strict=True)
        field = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        if max(map(abs, field)) > limits.FIELD_SIDE:
            raise root.mistake(f"past the field size limit of {limits.FIELD_SIDE:,} pixels")
        return field
