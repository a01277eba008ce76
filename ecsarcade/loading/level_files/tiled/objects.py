"""Reads the objects of a map's object layers."""

from typing import Any

from ecsarcade import revisions
from ecsarcade.core.prefab import Prefab
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled import geometry
from ecsarcade.loading.level_files.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecsarcade.loading.level_files.tiled.files import Files
from ecsarcade.loading.level_files.tiled.geometry import Shape
from ecsarcade.loading.level_files.tiled.merging import is_ground
from ecsarcade.loading.level_files.tiled.population import (
    DECORATION,
    Order,
    Population,
    draws_itself,
)
from ecsarcade.loading.level_files.tiled.style import Style
from ecsarcade.loading.level_files.tiled.texts import text_look
from ecsarcade.loading.level_files.tiled.tilesets import Tile, Tilesets
from ecsarcade.schema.types import LIST, NAME, Point
from ecsarcade.schema.values import constant

_FORMS = ("ellipse", "capsule", "point", "polygon", "polyline", "text")

Part = tuple[Point, dict[str, Any]]  # an entity's centre before turning, and its components


class ObjectReader:
    def __init__(self, tilesets: Tilesets, files: Files, population: Population) -> None:
        self.tilesets, self.files, self.population = tilesets, files, population
        self.remarks = population.remarks
        self._template_tilesets: dict[int, Tilesets] = {}

    def read_layer(self, layer: Element, style: Style) -> None:
        is_top_down = layer.values.get("draworder") != "index"
        for written in layer.children("objects"):
            self._read(*self._with_template(written), style, is_top_down)

    def _with_template(self, item: Element) -> tuple[Element, Tilesets]:
        if "template" not in item.values:
            return item, self.tilesets
        template = self.files.named(item, "template", "template")
        base, tileset = template.child("object"), template.child("tileset")
        if base is None:
            raise template.mistake("this template holds no object")
        if id(template) not in self._template_tilesets:
            self._template_tilesets[id(template)] = Tilesets(
                [tileset] if tileset else [], self.files
            )
        properties = base.properties | item.properties
        named = [Element(p.place, p.values | {"name": name}) for name, p in properties.items()]
        values = _laid_over(base.values, item.values) | {"properties": named}
        own = self._template_tilesets[id(template)]
        return Element(item.place, values), self.tilesets if "gid" in item.values else own

    def _read(self, item: Element, tilesets: Tilesets, style: Style, is_top_down: bool) -> None:
        gid = item.whole("gid", 0, most=2**32 - 1)
        tile = tilesets.tile(gid, item) if gid else None
        shown = style.of_object(item, self.remarks)
        prefab = self._prefab(item, tile, style, shown is not None)
        if prefab is None:
            return
        given = style.properties_for(prefab.vars) | (tile.element.properties if tile else {})
        variables = self.population.variables_of(prefab, given | item.properties)
        types = self.population.scope.vocabulary.outlines[prefab.name].vars
        pivot = item.number("x", 0) + style.offset[0], item.number("y", 0) + style.offset[1]
        rotation, points = item.number("rotation", 0), geometry.points_of(item)
        if item.text("name") and types.get("name") == NAME:
            variables.values.setdefault("name", constant(item.text("name")[:200]))
        if points and types.get("path") == LIST:
            path = tuple(geometry.turned(point, rotation, pivot) for point in points)
            variables.values["path"], rotation = constant(path), 0
            pivot, parts = path[0], [((0.0, 0.0), dict[str, Any]())]
        elif tile:
            parts = [_tile_part(item, tile, gid, prefab, shown)]
        elif text := item.child("text"):
            parts = [self._text_part(item, text, prefab, shown)]
        else:
            parts = self._figure_parts(item, prefab)
        rank = item.number("y", 0) if is_top_down else 0
        for centre, components in parts:
            components |= {"rotation": rotation} if rotation else {}
            at, id_ = geometry.turned(centre, rotation, pivot), item.whole("id", 0, most=2**32)
            order = Order(item.place, prefab.name, at, variables, components, id_, rank)
            self.population.add(order)

    def _prefab(self, item: Element, tile: Tile | None, style: Style, shown: bool) -> Prefab | None:
        population, own = self.population, item.text("class") or item.text("type")
        name, source = (tile.kind, tile.element) if tile and not own else (own, item)
        name, source = style.class_of(source, name)
        prefab = population.prefab(name, source.place)
        if prefab is None and shown and (tile or item.child("text")):
            if DECORATION in population.prefabs:
                return population.prefab(DECORATION, item.place)
            advice = f"give each a class, or the game an entity type '{DECORATION}: {{}}'"
            self.remarks.warn(item.place, f"tile and text objects are not drawn; {advice}", 1)
        elif not name and item.text("name") in population.prefabs:
            message = (
                f"'{item.text('name')}' is this object's name; to spawn one, make it its class"
            )
            self.remarks.warn(item.place, message, 1)
        return prefab

    def _text_part(self, item: Element, text: Element, prefab: Prefab, style: Style | None) -> Part:
        width, height = item.number("width", 0), item.number("height", 0)
        figure, components = geometry.box(0, 0, width, height), dict[str, Any]()
        if _needs_shape(prefab):
            components["shape"] = figure.shape(figure.centre, item)
        if style is not None:
            scope, is_plain = self.population.scope, not draws_itself(prefab)
            components["look"] = text_look(
                item, text, style, scope, self.remarks, is_plain=is_plain
            )
        return figure.centre, components

    def _figure_parts(self, item: Element, prefab: Prefab) -> list[Part]:
        drawn = geometry.figures_of(item)
        if "bounce" in prefab.components and drawn[0].form not in ("circle", "point"):
            message = f"{prefab.name} bounces, so it must be round, and keeps its own shape"
            self.remarks.warn(item.place, f"{message}; draw it as a circle or a point")
            return [(geometry.box_around(drawn).centre, {})]
        figures = geometry.usable(drawn, item, self.remarks, many=is_ground(prefab))
        shapes = [(figure.centre, figure.shape(figure.centre, item)) for figure in figures]
        parts = [(centre, {"shape": shape} if shape else {}) for centre, shape in shapes]
        return parts or [(drawn[0].centre, {})]


def _laid_over(template: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """An object's own form or class replaces its template's, under whichever name each has it."""
    for names in (_FORMS, ("class", "type")) if revisions.reads_maps_in_full() else ():
        if any(own.get(name) for name in names):
            template = {key: value for key, value in template.items() if key not in names}
        else:
            own = {key: value for key, value in own.items() if key not in names}
    return template | own


def _needs_shape(prefab: Prefab) -> bool:
    if "bounce" in prefab.components or prefab.name == DECORATION:
        return False
    return is_ground(prefab) or "shape" not in prefab.components


def _tile_part(item: Element, tile: Tile, gid: int, prefab: Prefab, style: Style | None) -> Part:
    size = item.number("width", 0) or tile.size[0], item.number("height", 0) or tile.size[1]
    alignment = tile.tileset.element.text("objectalignment").replace("unspecified", "")
    alignment = alignment or "bottomleft"
    across = 0.5 if "left" in alignment else -0.5 if "right" in alignment else 0
    down = 0.5 if "top" in alignment else -0.5 if "bottom" in alignment else 0
    (x, y), (width, height), drawn = (
        tile.tileset.offset,
        tile.size,
        tile.slot(size).fit(tile.size)[0],
    )
    centre = (
        size[0] * (across + x / width * (drawn[0] / size[0])),
        size[1] * (down + y / height * (drawn[1] / size[1])),
    )
    if gid & FLIP_DIAGONAL and revisions.reads_maps_in_full():  # it keeps its bottom-left corner
        shift = (size[1] - size[0]) / 2
        centre, drawn = (centre[0] + shift, centre[1] + shift), drawn[::-1]
    return centre, tile_components(tile, gid, drawn, prefab, style)


def tile_components(
    tile: Tile, gid: int, size: Point, prefab: Prefab, style: Style | None
) -> dict[str, Any]:
    """What a tile gives an entity whose type does not say. With no style it is hidden."""
    components: dict[str, Any] = {}
    if _needs_shape(prefab):
        components["shape"] = _one_shape(tile, gid, size)
    across, down = bool(gid & FLIP_X) != (size[0] < 0), bool(gid & FLIP_Y) != (size[1] < 0)
    look: dict[str, Any] = {"flip_x": across, "flip_y": down} if across or down else {}
    if gid & FLIP_DIAGONAL:
        look, size = {"flip_x": down, "flip_y": not across, "angle": 90.0}, size[::-1]
    if not draws_itself(prefab):
        stretch = tuple(min(10_000.0, abs(a / b)) for a, b in zip(size, tile.size, strict=True))
        look = style.look | tile.look | look | {"stretch": stretch} if style else {}
    elif style and revisions.reads_maps_in_full():
        look |= style.finish
    return components | ({"look": look} if look else {})


def _one_shape(tile: Tile, gid: int, size: Point) -> Shape | None:
    figures = geometry.collision_figures(tile, gid, size)
    if len(figures) == 1:
        figures = geometry.usable(figures, tile.element, tile.tileset.remarks, many=False)
    if len(figures) > 1:
        figures = [geometry.box_around(figures)]
    whole = geometry.box(-size[0] / 2, -size[1] / 2, *size)
    return (figures[0] if figures else whole).shape((0, 0), tile.element)
