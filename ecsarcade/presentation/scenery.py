"""Backgrounds: layers of colour, pictures, stars and tiles."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ecsarcade.core.feature import Action, Feature, Section
from ecsarcade.core.world import World
from ecsarcade.formats.pictures import PICTURE_SUFFIXES, PictureField
from ecsarcade.presentation.sprites import SPRITE, Sprite, SpriteName, find_sprite, no_animation
from ecsarcade.presentation.tiles import TileGrid, Tiles
from ecsarcade.schema import types
from ecsarcade.schema.colors import is_color
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.fields import (
    REQUIRED,
    Boolean,
    Choice,
    Color,
    Expression,
    JsonSchema,
    ListOf,
    Name,
    Number,
    Record,
    Vector,
)
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import INVALID, Frame, Value, constant, mapped

_MOST_LAYERS = 256
_FARTHEST = 1e9
_KINDS = ("gradient", "file", "sprite", "stars", "tiles")


@dataclass(frozen=True, eq=False)
class Layer:
    color: str | None
    gradient: tuple[str, ...] | None
    horizontal: bool
    sprite: Sprite | None
    animation: str | None
    fit: str
    stars: float
    size: float
    twinkle: float
    tiles: TileGrid | None
    offset: Point
    scroll: Point
    parallax: Point
    opacity: float
    tint: str
    layer: float | None
    # Only a Tiled map gives the rest.
    additive: bool = False
    #: Parallax leaves it in place while this point is mid-view. None: while (0, 0) is top-left.
    parallax_origin: Point | None = None
    #: Among the entities of its `layer`, it covers those with a lower `MAP_TURN`.
    turn: float = -math.inf


def _pair(value: Any) -> Point:
    x, y = value if isinstance(value, tuple) else (value, value)
    if max(abs(x), abs(y)) > _FARTHEST:
        raise Fault(f"expected numbers up to {_FARTHEST:,.0f}")
    return x, y


def _two_or_more(colors: tuple[str, ...]) -> tuple[str, ...]:
    if len(colors) < 2:
        raise Fault("a gradient needs two colours or more")
    return colors


_FIELDS = {
    "color": Color("Fills the screen; or the colour of stars.", None),
    "gradient": ListOf(Color(), "Colours from top to bottom.", None).then(_two_or_more),
    "horizontal": Boolean("The gradient runs from left to right.", False),
    "file": PictureField("A PNG or JPEG picture.", None),
    "sprite": SpriteName("A sprite as the picture.", None),
    "animation": Name("animation", "One of that sprite's.", None),
    "fit": Choice(
        "cover stretch natural tile tile_x tile_y",
        "How the picture covers the screen: tile if it scrolls, natural if it has an offset, "
        "else cover.",
        None,
    ),
    "stars": Number("This many stars; far ones move slower.", 0, least=0, most=20_000, whole=True),
    "size": Number("The nearest stars' size in pixels.", 2, least=1, most=16),
    "twinkle": Number("How deeply stars flicker, from 0 to 1.", 0.3, least=0, most=1),
    "tiles": Tiles("A grid of tiles."),
    "offset": Vector("Where its top-left corner is.", (0, 0)).then(_pair),
    "scroll": Vector("It drifts at this many pixels a second.", (0, 0)).then(_pair),
    "parallax": Expression(
        types.either(types.NUMBER, types.VECTOR),
        "1 moves with the level as the camera does, 0 stays on the screen. A number or [x, y].",
        (1.0, 1.0),
    ).then(_pair),
    "opacity": Number("From 0, clear, to 1.", 1, least=0, most=1),
    "tint": Color("Multiplies the colours of a picture or tiles.", "white"),
    "layer": Number("Drawn among entities, just under those of this layer.", None),
}


class _LayerRecord(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        node = self.expand(node)
        value = super().read(node, scope)
        if not value.constant:
            return value
        assert isinstance(node, Map)
        given = dict(value.fixed)
        kinds = [kind for kind in _KINDS if given[kind]]
        if given["color"] and kinds != ["stars"]:
            kinds.insert(0, "color")
        if len(kinds) > 1:
            raise Fault(f"a layer is one thing; list {kinds[0]} and {kinds[1]} as two layers")
        if not kinds:
            raise Fault(f"a layer needs one of color, {', '.join(_KINDS)}")
        if given.pop("file"):
            given["sprite"] = SPRITE.parse(node.only("file"), scope).fixed
        elif given["sprite"]:
            given["sprite"] = find_sprite(scope.vocabulary.sections, given["sprite"])
        sprite, name = given["sprite"], given["animation"]
        if sprite and name and name not in sprite.animations:
            raise ContentError.at(node.values["animation"].place, no_animation(name, sprite))
        placed = "natural" if "offset" in node.values else "cover"
        given["fit"] = given["fit"] or ("tile" if any(given["scroll"]) else placed)
        return constant(Layer(**given))


def _not_too_many(layers: tuple[Layer, ...]) -> tuple[Layer, ...]:
    if len(layers) > _MOST_LAYERS:
        raise Fault(f"past the limit of {_MOST_LAYERS} layers in a background")
    return layers


_LAYER = _LayerRecord(_FIELDS, shorthand="color").fixed()
_LAYERS = ListOf(_LAYER, "Layers, from the back to the front.", single=True).then(_not_too_many)


class _Background(Expression):
    """Gives a background's name, a colour, or layers that are written in place."""

    def __init__(self, doc: str, default: Any = REQUIRED) -> None:
        super().__init__(types.NAME, doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Map | Seq):
            return _LAYERS.parse(node, scope)
        vocabulary = scope.vocabulary

        def known(name: str) -> str:
            if not (vocabulary.is_declared(name, "background") or is_color(name)):
                hint = suggest(name, [*vocabulary.names["background"], *vocabulary.names["colour"]])
                raise Fault(f"'{name}' is neither a background nor a colour{hint}")
            return name

        text = node.text if isinstance(node, Scalar) else ""
        if text.lower().endswith(PICTURE_SUFFIXES):
            raise Fault(f"for a picture write {{file: {text}}}")
        if text.isidentifier() and text not in scope.locals:
            vocabulary.note_use("background", known(text), node.place)
            return constant(text, types.NAME)
        return mapped(super().read(node, scope), known, node.place)

    def summary(self) -> str:
        return "a background's name, a colour, or a list of layers"

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [{"type": "string"}, _LAYERS.json_schema()]}


@lru_cache(maxsize=64)
def color_layer(color: str) -> Layer:
    plain = {name: default for name, default in _LAYER.defaults.items() if name != "file"}
    plain.update(color=color, fit="cover")
    return Layer(**plain)


def background_of(world: World) -> tuple[Layer, ...] | str:
    """The layers to draw now, or just a colour. A Tiled map's stay over any background."""
    chosen, of_map = _chosen_background(world), world.settings.get("scenery")
    if not of_map:
        return chosen
    return (*((color_layer(chosen),) if isinstance(chosen, str) else chosen), *of_map)


def _chosen_background(world: World) -> tuple[Layer, ...] | str:
    chosen: tuple[Layer, ...] | str = world.settings.get("background") or "black"
    if isinstance(chosen, str):
        declared = world.game.sections.get("backgrounds", {}).get(chosen, INVALID)
        return declared.fixed if declared.constant else chosen if is_color(chosen) else "black"
    return chosen


def _change_background(frame: Frame, background: tuple[Layer, ...] | str) -> None:
    frame.world.settings["background"] = background


FEATURE = Feature(
    "scenery",
    sections=[Section("backgrounds", "background", _LAYERS)],
    settings={"background": _Background("What is drawn behind everything.", "black")},
    actions=[
        Action(
            "background",
            _Background("Changes the background for the rest of the level."),
            run=_change_background,
        )
    ],
)
