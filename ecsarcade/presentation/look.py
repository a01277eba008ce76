"""How an entity is drawn. The simulation only keeps it; the frontend does the drawing."""

from itertools import compress
from operator import itemgetter, ne
from typing import Any

from ecsarcade.core.columns import RATE, column
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.game import Game
from ecsarcade.core.leading import LED, let_lead
from ecsarcade.core.parts import FIELD_COLUMNS, field_column
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.presentation.animations import no_frame
from ecsarcade.presentation.look_number import LEADING_COLORS, LOOK, NEW_NUMBERS, LeadingColor
from ecsarcade.presentation.sprites import SpriteName, find_sprite, no_animation
from ecsarcade.schema.fields import (
    Boolean,
    BoundedVector,
    Choice,
    Color,
    Field,
    Name,
    Number,
    Record,
    TemplateText,
    Vector,
)
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value

ANIMATION = column("animation", hashed=False)
ANIMATION_PLAYING = column("animation_playing", hashed=False)
#: The tick in which that began to play, had its time always run at the usual rate.
ANIMATION_BEGAN = column("animation_began", hashed=False)

_ANIMATED = ANIMATION_BEGAN, ANIMATION_PLAYING, ANIMATION, RATE
_MOST_SCALE = 10_000
_REMEMBERED = 1024


def _flag(doc: str, default: bool = False) -> Field:
    return Boolean(doc, default, settable=True)


def _amount(doc: str, default: float = 0, most: float = 1_000_000) -> Field:
    return Number(doc, default, least=0, most=most, settable=True)


def _loose(doc: str, default: float) -> Field:
    """Clamped when drawn, so that an easing may overshoot and a fade may count past zero."""
    return Number(doc, default, settable=True)


def _color(doc: str, default: str | None = None) -> Field:
    return Color(doc, default, settable=True)


def _choice(words: str, doc: str) -> Field:
    return Choice(words, doc, words.split()[0], settable=True)


_FIELDS: dict[str, Field] = {
    "color": _color("Of the shape or the text.", "white"),
    "layer": _loose("Higher layers cover lower ones; within one, later spawns cover earlier.", 0),
    "visible": _flag("When false, nothing is drawn.", True),
    "fixed": _flag("Its position is on the screen: the camera and shaking leave it alone."),
    "offset": Vector("Drawn this far from the position.", (0, 0), settable=True),
    "scale": Number("Times its size.", 1, least=-_MOST_SCALE, most=_MOST_SCALE, settable=True),
    "stretch": BoundedVector(
        "A further scale in x and in y.",
        (1, 1),
        (-_MOST_SCALE, _MOST_SCALE),
        f"a stretch goes up to {_MOST_SCALE:,}",
        settable=True,
    ),
    "flip_x": _flag("Mirrored left to right."),
    "flip_y": _flag("Mirrored top to bottom."),
    "angle": _loose("Turned clockwise by this many degrees.", 0),
    "turn": _choice("rotation heading never", "What else it turns with."),
    "alpha": _loose("From 0, clear, to 1, opaque.", 1),
    "tint": _color("Multiplies its colours.", "white"),
    "highlight": _loose("From 0 to 1: how far it is painted over with highlight_color.", 0),
    "highlight_color": _color("See highlight.", "white"),
    "glow": _amount("A halo of its own light, this many pixels wide.", most=64),
    "additive": _flag("Adds its light to what is behind it."),
    "blink": _amount("Seconds for one turn on and off; 0 is steady."),
    "pulse": _amount("Seconds for one smooth swell; 0 is steady."),
    "pulse_alpha": _amount("How much of its alpha a pulse takes away.", 0.5, most=1),
    "pulse_scale": _amount("How much a pulse adds to its scale: 0.1 is a tenth.", most=10),
    "outline": _color("A rim inside a shape, or around text."),
    "outline_width": _amount("Of a shape's rim, in pixels; 0 turns any outline off.", 1, most=32),
    "hollow": _flag("Only the rim of the shape."),
    "rounded": _amount("The radius of a box's corners."),
    "bevel": _amount("A lit and a shaded edge, this many pixels wide.", most=32),
    "shaded": _flag("Lit like a glossy ball."),
    "gradient": _color("The shape runs from color at its top to this at its bottom."),
    "text": TemplateText('Drawn instead of the shape: "Score {game.score}".', None, settable=True),
    "size": _amount("Of text: a character's width. Multiples of 8 are crisp.", 16, most=256),
    "font": Name(
        "font", "The bold arcade, the thin small, or one of 'fonts'.", "arcade", settable=True
    ),
    "align": _choice("center left right", "Which part of each line is at the position."),
    "valign": _choice("middle top bottom", "Which part of the text's height is at the position."),
    "wrap": _amount("Lines break to stay within this width; 0 never breaks."),
    "shadow": _color("A drop shadow under text."),
    "sprite": SpriteName("Drawn instead of the shape.", None, settable=True),
    "animation": Name("animation", "One of the sprite's; a change restarts.", None, settable=True),
    "frame": _loose("The frame that it shows or starts on, within the animation if any.", 0),
    "playing": _flag("When false, the sprite holds still on frame.", True),
    "fit": _choice("natural stretch tile tile_x tile_y", "How the sprite covers the shape."),
}
_VECTORS = "stretch", "offset"
_IN_COLUMNS = *"layer scale angle alpha highlight frame visible flip_x flip_y".split(), *_VECTORS  # noqa: SIM905
for _name in _IN_COLUMNS:
    field_column("look", _name, _FIELDS[_name].type)
_in_columns = itemgetter(*_IN_COLUMNS)
_USUAL = tuple(_FIELDS[name].default for name in _IN_COLUMNS)
_values = itemgetter(*(name for name in _FIELDS if name not in _IN_COLUMNS))


def look_column(field: str) -> int:
    return FIELD_COLUMNS["look"][field].column


class _LookRecord(Record):
    def parts(self, node: Node, scope: Scope) -> dict[str, Value]:
        parts = super().parts(node, scope)
        known = {name: part.fixed for name, part in parts.items() if part.constant}
        sprite = find_sprite(scope.vocabulary.sections, known.get("sprite", ""))
        if sprite is None or not isinstance(node, Map):
            return parts
        name = known.get("animation")
        frames = len(sprite.animation(name).frames)
        if name and name not in sprite.animations:
            scope.error(node.values["animation"].place, no_animation(name, sprite))
        elif not 0 <= known.get("frame", 0) < frames:
            scope.error(node.values["frame"].place, no_frame(known["frame"], frames))
        return parts


@keeps(presentation=["animations", "any_moves"])
class _Numbering:
    """Gives equal looks one number. Forgetting is safe, since no number is given twice."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.looks: dict[Any, float] = {}
        self.animations: dict[tuple[str | None, ...], float] = {(None, None): 0.0}
        #: Whether any of those has more than one picture to show.
        self.any_moves = False
        #: A restored run may hold numbers that another process gave.
        self.has_own_numbers = False
        #: The fields in columns for which a look has had something other than the default.
        self.unusual: set[str] = set()
        self.has_searched = False
        #: What `varying_fields` last gave, and how many fields it had heard of then.
        self.varying: dict[str, int] = {}
        self.varying_known = -1

    def learn_content(self) -> None:
        self.varying_known = -1
        self.any_moves = any(self._moves(*playing) for playing in self.animations)

    def _moves(self, sprite_name: str | None, name: str | None) -> bool:
        sprite = find_sprite(self._world.game.sections, sprite_name) if sprite_name else None
        return bool(
            sprite and sprite.animation(name).fps and len(sprite.animation(name).frames) > 1
        )

    def number(self, look: dict[str, Any]) -> float:
        if len(self.looks) >= _REMEMBERED:
            self.looks.clear()
        return self.looks.setdefault(_values(look), float(next(NEW_NUMBERS)))

    def columns(self, look: dict[str, Any]) -> dict[int, float]:
        if (given := _in_columns(look)) != _USUAL:
            self.unusual.update(compress(_IN_COLUMNS, map(ne, given, _USUAL)))
        playing = (look["sprite"], look["animation"]) if look["playing"] else (None, None)
        if playing not in self.animations:
            self.any_moves |= self._moves(*playing)
        return {
            LOOK: self.number(look),
            ANIMATION: self.animations.setdefault(playing, float(len(self.animations))),
        }


def _columns(world: World, look: dict[str, Any] | None) -> dict[int, float]:
    return world.resource(_Numbering).columns(look) if look else {LOOK: 0.0, ANIMATION: 0.0}


def _number_of(world: World, look: dict[str, Any]) -> float:
    return world.resource(_Numbering).number(look)


let_lead("look", {name: LeadingColor(name, _number_of) for name in LEADING_COLORS})


@keeps()
class AnimationSystem(System):
    """Notes when each animation began, in its entity's own time."""

    name = "animation"
    components = ("look",)

    def start_level(self) -> None:
        self._numbering = self.world.resource(_Numbering)

    def process(self) -> None:
        if not self._numbering.any_moves:
            return
        world = self.world
        if world.time_scales and {*world.time_scales.values()} != {1.0}:
            began, _, _, rate = world.columns.views_of(_ANIMATED)
            began += 1 - rate
        if has_new_animations(world):
            began, playing, wanted, _ = world.columns.views_of(_ANIMATED)
            began[playing != wanted] = world.tick
            playing[...] = wanted


def has_new_animations(world: World) -> bool:
    """Whether any look has been given an animation that has not begun to play."""
    cells = world.columns.cells
    return not cells[ANIMATION_PLAYING].tobytes().startswith(cells[ANIMATION])


def renumber_looks(world: World) -> None:
    """Make sure that `LOOK` holds this process's numbers."""
    numbering = world.resource(_Numbering)
    if numbering.has_own_numbers:
        return
    numbering.has_own_numbers, numbers = True, {}
    for row in world.having("look").rows.tolist():
        is_led = world.columns.cells[LED][row]
        look = (world.by_row[row].parts if is_led else world.columns.parts[row])["look"]
        if id(look) not in numbers:
            numbers[id(look)] = numbering.columns(look)[LOOK]
        world.columns.cells[LOOK][row] = numbers[id(look)]


def varying_fields(world: World) -> dict[str, int]:
    """Each that lives in a column, with that column, unless every look surely has the default."""
    numbering = world.resource(_Numbering)
    if not numbering.has_searched:  # a restore fills the columns with no look passing by
        numbering.has_searched, rows = True, world.having("look").rows
        for name, usual in zip(_IN_COLUMNS, _USUAL, strict=True):
            for index, number in FIELD_COLUMNS["look"][name].writes(usual):
                if (world.columns.arrays[index].take(rows) != number).any():
                    numbering.unusual.add(name)
    if (known := len(numbering.unusual) + len(world.fields_set)) != numbering.varying_known:
        varying = numbering.unusual | world.fields_set | world.game.derive(_targets, _targets)
        numbering.varying = {name: look_column(name) for name in _IN_COLUMNS if name in varying}
        numbering.varying |= {f"{n}_y": look_column(n) + 1 for n in _VECTORS if n in varying}
        numbering.varying_known = known  # both sets only grow
    return numbering.varying


def _targets(game: Game) -> set[str]:
    return {name for name in _IN_COLUMNS if game.uses("target", f"look.{name}")}


LOOK_FIELD = _LookRecord(_FIELDS, "How it is drawn. Without one, it is not.", shorthand="color")

FEATURE = Feature(
    "look", components=[Component("look", LOOK_FIELD, columns=_columns, is_presentation=True)]
)
