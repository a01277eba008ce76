"""What a burst of particles looks like, declared by name or where it is used."""

import copy
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.presentation.sprites import SpriteName
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import (
    Boolean,
    Choice,
    Color,
    Field,
    ListOf,
    Name,
    Number,
    Record,
    Vector,
)
from ecsarcade.schema.values import INVALID

_FASTEST = 1_000_000


class Particles(NamedTuple):
    amount: float
    color: tuple[str, ...]
    mix: bool
    shape: str
    sprite: str | None
    size: float
    end_size: float | None
    fade: bool
    additive: bool
    life: float
    speed: float
    vary: float
    angle: float
    spread: float
    gravity: float
    drag: float
    area: tuple[float, float]
    layer: float | None


def _some(colors: tuple[str, ...]) -> tuple[str, ...]:
    if not 1 <= len(colors) <= 16:
        raise Fault("particles take from 1 to 16 colours")
    return colors


_FIELDS: dict[str, Field] = {
    "count": Number("How many. 12 in a burst, 1 in a trail.", None, least=0, most=5000),
    "color": ListOf(
        Color(), "A colour, or several that each passes through.", ("white",), single=True
    ).then(_some),
    "mix": Boolean("Each keeps one of the colours instead.", False),
    "shape": Choice("square circle ring", "Of each.", "square"),
    "sprite": SpriteName("Drawn instead; its frames play once over the life.", None),
    "size": Number("Across, in pixels, at the start.", 4, least=0, most=1000),
    "end_size": Number("And at the end. The same by default.", None, least=0, most=1000),
    "fade": Boolean("They fade out.", True),
    "additive": Boolean("They add light, as fire does.", False),
    "life": Number("Seconds that the longest lasts.", 0.6, above=0, most=30),
    "speed": Number("Of the fastest. 160 in a burst, 20 in a trail.", None, least=0, most=_FASTEST),
    "vary": Number("How much less speed and life others get, from 0 to 1.", 0.6, least=0, most=1),
    "angle": Number("The middle of their directions.", 0),
    "spread": Number("The width of their directions, in degrees.", 360, least=0, most=360),
    "gravity": Number("Downward.", 0, least=-_FASTEST, most=_FASTEST),
    "drag": Number("How quickly they slow down; 3 halves in a quarter second.", 0, least=0),
    "area": Vector("They start anywhere in a box this large.", (0, 0)),
    "layer": Number("As in a look. 100 for a burst; a trail lies under its entity.", None),
}
PARTICLES = Record(_FIELDS, "A burst of particles.")
_values_of = itemgetter(*_FIELDS)


def particle_use(doc: str, more: dict[str, Field]) -> Record:
    """A record that names particles, changes some of their fields, or both."""
    optional = {name: copy.copy(field) for name, field in _FIELDS.items()}
    for field in optional.values():
        field.default = None
    named = Name("particles", "An entry of 'particles', which the other fields change.", None)
    return Record({"type": named, **more, **optional}, doc, shorthand="type")


def particles_of(game: Game, use: dict[str, Any], fallback: dict[str, float]) -> Particles:
    named = game.sections.get("particles", {}).get(use["type"], INVALID).fixed or PARTICLES.defaults
    return _merge(_values_of(use), _values_of(named), tuple(fallback.items()))


@lru_cache(maxsize=256)
def _merge(
    used: tuple[Any, ...], named: tuple[Any, ...], fallback: tuple[tuple[str, float], ...]
) -> Particles:
    choices = zip(_FIELDS, used, named, strict=True)
    fields = {name: default if given is None else given for name, given, default in choices}
    fields |= {name: value for name, value in fallback if fields[name] is None}
    return Particles(fields.pop("count"), **fields)
