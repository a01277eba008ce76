"""Reads the objects of a map's object layers."""

from typing import Any

from ecsarcade.core.prefab import Prefab
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled import geometry
from ecsarcade.loading.level_files.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecsarcade.loading.level_files.tiled.files import Files
from ecsarcade.loading.level_files.tiled.geometry import Figure, Shape
from ecsarcade.loading.level_files.tiled.merging import is_ground
from ecsarcade.loading.level_files.tiled.population import (
    DECORATION,
    Order,
    Population,
    draws_itself,
)
from ecsarcade.loading.level_files.tiled.style import Style
from ecsarcade.loading.level_files.tiled.tilesets import Tile, Tilesets
from ecsarcade.presentation.look import LOOK_FIELD
from ecsarcade.schema.nodes import node_from
from ecsarcade.schema.types import LIST, NAME, Point
from ecsarcade.schema.values import constant

_ACROSS = {"left": -0.5, "center": 0.0, "right": 0.5}
_DOWN = {"top": -0.5, "middle": 0.0, "bottom": 0.5}
_LETTER_WIDTH = 0.7  # of a line's height, near that of Tiled's own font
_CRISP = 8  # the font is sharp at multiples of this size
_TEXT_LOOK = LOOK_FIELD.partial()

Part = tuple[Point, dict[str, Any]]  # an entity's centre before turning, and its components


class ObjectReader:
    def __init__(self, tilesets: Tilesets, files: Files, population: Population) -> None:
        self.tilesets, self.files, self.population = tilesets, files, population
        self._template_tilesets: dict[int, Tilesets] = {}

    def read_layer(self, layer: Element, style: Style) -> None:
        for written in layer.children("objects"):
            self._read(*self._with_template(written), style)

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
        merged = Element(item.place, base.values | item.values | {"properties": named})
        return merged, self.tilesets if "gid" in item.values else self._template_tilesets[
            id(template)
        ]

    def _read(self, item: Element, tilesets: Tilesets, style: Style) -> None:
        gid = item.whole("gid", 0, most=2**32 - 1)
        tile = tilesets.tile(gid, item) if gid else None
        is_shown = style.is_visible and item.flag("visible", True)
        prefab = self._prefab(item, tile, style, is_shown)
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
            parts = [_tile_part(item, tile, gid, prefab, style if is_shown else None)]
        elif text := item.child("text"):
            parts = [self._text_part(item, text, prefab, style if is_shown else None)]
        else:
            parts = [_figure_part(figure, item, prefab) for figure in geometry.figures_of(item)]
        for centre, components in parts:
            components |= {"rotation": rotation} if rotation else {}
            at, id_ = geometry.turned(centre, rotation, pivot), item.whole("id", 0, most=2**32)
            self.population.add(Order(item.place, prefab.name, at, variables, components, id_))

    def _prefab(self, item: Element, tile: Tile | None, style: Style, shown: bool) -> Prefab | None:
        population, own = self.population, item.text("class") or item.text("type")
        name, source = (tile.kind, tile.element) if tile and not own else (own, item)
        name, source = style.class_of(source, name)
        prefab = population.prefab(name, source.place)
        if prefab is None and shown and (tile or item.child("text")):
            if DECORATION in population.prefabs:
                return population.prefab(DECORATION, item.place)
            advice = f"give each a class, or the game an entity type '{DECORATION}: {{}}'"
            population.warn(item.place, f"tile and text objects are not drawn; {advice}")
        elif not name and item.text("name") in population.prefabs:
            message = (
                f"'{item.text('name')}' is this object's name; to spawn one, make it its class"
            )
            population.warn(item.place, message)
        return prefab

    def _text_part(self, item: Element, text: Element, prefab: Prefab, style: Style | None) -> Part:
        width, height = item.number("width", 0), item.number("height", 0)
        figure, components = geometry.box(0, 0, width, height), dict[str, Any]()
        if _needs_shape(prefab):
            components["shape"] = figure.shape(figure.centre, item)
        if style is not None:
            align = {"justify": "left"}.get(word := text.text("halign", "left"), word)
            valign = {"center": "middle"}.get(word := text.text("valign", "top"), word)
            anchor = width * _ACROSS.get(align, 0), height * _DOWN.get(valign, 0)
            written = {
                "text": text.text("text"),
                "align": align,
                "valign": valign,
                "offset": geometry.turned(anchor, item.number("rotation", 0), (0, 0)),
                "wrap": width * text.flag("wrap"),
            }
            if not draws_itself(prefab):
                steps = round(text.number("pixelsize", 16) * _LETTER_WIDTH / _CRISP)
                size = min(256, max(1, steps) * _CRISP)
                written |= {"size": size, "color": text.color("color") or "black"}
                written["font"] = "arcade" if text.flag("bold") else "small"
            look = _TEXT_LOOK.parse(node_from(written, text.place), self.population.scope).fixed
            components["look"] = style.look | (look or {})
        return figure.centre, components


def _needs_shape(prefab: Prefab) -> bool:
    if "bounce" in prefab.components or prefab.name == DECORATION:
        return False
    return is_ground(prefab) or "shape" not in prefab.components


def _figure_part(figure: Figure, item: Element, prefab: Prefab) -> Part:
    shape = figure.shape(figure.centre, item)
    if shape and "bounce" in prefab.components and figure.form != "circle":
        message = f"{prefab.name} bounces, so it must be round; draw it as a circle or a point"
        raise item.mistake(message)
    return figure.centre, {"shape": shape} if shape else {}


def _tile_part(item: Element, tile: Tile, gid: int, prefab: Prefab, style: Style | None) -> Part:
    size = item.number("width", 0) or tile.size[0], item.number("height", 0) or tile.size[1]
    alignment = tile.tileset.element.text("objectalignment").replace("unspecified", "")
    alignment = alignment or "bottomleft"
    across = 0.5 if "left" in alignment else -0.5 if "right" in alignment else 0
    down = 0.5 if "top" in alignment else -0.5 if "bottom" in alignment else 0
    (x, y), (width, height) = tile.tileset.offset, tile.size
    centre = size[0] * (across + x / width), size[1] * (down + y / height)
    return centre, tile_components(tile, gid, size, prefab, style)


def tile_components(
    tile: Tile, gid: int, size: Point, prefab: Prefab, style: Style | None
) -> dict[str, Any]:
    """What a tile gives an entity whose type does not say. With no style it is hidden."""
    components: dict[str, Any] = {}
    if _needs_shape(prefab):
        components["shape"] = _one_shape(tile, gid, size)
    across, down = bool(gid & FLIP_X), bool(gid & FLIP_Y)
    look: dict[str, Any] = {"flip_x": across, "flip_y": down} if across or down else {}
    if gid & FLIP_DIAGONAL:
        look, size = {"flip_x": down, "flip_y": not across, "angle": 90.0}, size[::-1]
    if not draws_itself(prefab):
        stretch = tuple(min(10_000.0, abs(a / b)) for a, b in zip(size, tile.size, strict=True))
        look = style.look | tile.look() | look | {"stretch": stretch} if style else {}
    return components | ({"look": look} if look else {})


def _one_shape(tile: Tile, gid: int, size: Point) -> Shape | None:
    figures = geometry.collision_figures(tile, gid, size)
    if len(figures) == 1:
        return figures[0].shape((0, 0), tile.element)
    whole = geometry.box(-size[0] / 2, -size[1] / 2, *size)
    if figures:
        every = Figure("polygon", [point for figure in figures for point in figure.points])
        (x, y), (width, height) = every.centre, every.size
        whole = geometry.box(x - width / 2, y - height / 2, width, height)
    return whole.shape((0, 0), tile.element)
