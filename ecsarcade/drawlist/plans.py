"""What a look and a shape come to, worked out once for all the entities that share them."""

import math
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.columns import BOX, CIRCLE, Floats
from ecsarcade.core.game import Game
from ecsarcade.drawlist.draw_list import Catalogue, Source
from ecsarcade.drawlist.recipes import (
    TEXT_SIDE,
    Cutout,
    Finish,
    Label,
    Recipe,
    Shape,
    ShapeStyle,
    TextStyle,
    optional_rgb,
    shape_recipe,
)
from ecsarcade.physics.shapes import outline
from ecsarcade.presentation.animations import Animation
from ecsarcade.presentation.fonts import font_of
from ecsarcade.presentation.sprites import sprite_of
from ecsarcade.schema.colors import rgb

Look = dict[str, Any]

_SIZE_STEPS = 16  # to a pixel of radius or half side; shapes closer than that share a picture
_FARTHEST = 1e9  # corners are cut to this, so that no product of them overflows
_STILL = Animation((0,), 0, True)


class Needs:
    """The work that a look calls for. A frame skips whatever no look in it needs."""

    HIDING = 1 << 0
    PINNING = 1 << 1
    ROTATION = 1 << 2
    HEADING = 1 << 3
    FRAMES = 1 << 4
    PLAYING = 1 << 5
    UNEVEN_FRAMES = 1 << 6
    BLINK = 1 << 7
    PULSE = 1 << 8
    TEXT = 1 << 9
    SHAPE = 1 << 10


_NEEDS_TO_TURN = {"rotation": Needs.ROTATION, "heading": Needs.HEADING, "never": 0}


class Numbers(NamedTuple):
    """The part of a plan that is applied to many entities at once, as a row of a table."""

    needs: int = Needs.HIDING
    picture: int = -1  # its number in the catalogue; -1 if there is nothing to draw
    reach: float = 0
    margin: float = 0  # round the reach, whatever the scale
    in_level: float = 1  # 0 if it is fixed to the screen
    turns: float = 0  # 0 if no angle changes it
    by_rotation: float = 0
    by_heading: float = 0
    oval_needs: float = 0  # of a circle: `ROTATION` or `HEADING`, once a stretch makes it an oval
    frames_a_tick: float = 0
    frame_count: float = 1
    last_frame: float = math.inf  # infinite if it loops
    blink: float = math.inf
    pulse: float = math.inf
    pulse_alpha: float = 0
    pulse_scale: float = 0


#: Each field's column in a table of `Numbers`.
COLUMN: Any = Numbers._make(range(len(Numbers._fields)))


class Plan(NamedTuple):
    numbers: Numbers = Numbers()
    animation: Animation = _STILL


def step_at(animation: Animation, seconds: Any) -> Any:
    """The index in its frames that it shows after so long; for an array of times, an array."""
    count, ends = len(animation.frames), animation.ends
    if ends:
        seconds = (seconds + 1e-9) % ends[-1] if animation.loop else seconds + 1e-9
        return np.minimum(np.searchsorted(ends, seconds, "right"), count - 1)
    steps = seconds * animation.fps // 1
    return steps % count if animation.loop else np.minimum(steps, count - 1)


def needs_shape(game: Game, look: Look) -> bool:
    is_free = look["fit"] == "natural" and sprite_of(game, look["sprite"]) is not None
    return look["text"] is None and not is_free


def plan_for(
    game: Game, look: Look, shape: dict[str, Any] | None, catalogue: Catalogue, source: Source
) -> Plan:
    """It leaves out the fields of the look that live in columns."""
    subject, shaped = _subject(game, look, shape), Needs.SHAPE * needs_shape(game, look)
    if subject is None:
        return Plan(Numbers(Needs.HIDING | shaped))
    finish = Finish(
        tint=rgb(look["tint"]),
        highlight_color=rgb(look["highlight_color"]),
        glow=math.ceil(look["glow"]),
        additive=look["additive"],
    )
    recipe = (
        shape_recipe(subject, finish) if isinstance(subject, Shape) else Recipe(subject, finish)
    )
    animation = _STILL
    if isinstance(subject, Cutout):
        animation = subject.sprite.animation(look["animation"])
    count, turns = len(animation.frames), not (isinstance(subject, Shape) and subject.radius)
    plays = bool(look["playing"] and count > 1 and animation.fps)
    wants = {
        Needs.PINNING: look["fixed"],
        Needs.ROTATION: turns and look["turn"] == "rotation",
        Needs.HEADING: turns and look["turn"] == "heading",
        Needs.FRAMES: count > 1,
        Needs.PLAYING: plays,
        Needs.UNEVEN_FRAMES: plays and bool(animation.ends),
        Needs.BLINK: look["blink"],
        Needs.PULSE: look["pulse"],
        Needs.TEXT: isinstance(subject, Label) and not set("{}").isdisjoint(subject.text),
    }
    numbers = Numbers(
        shaped | sum(need for need, is_wanted in wants.items() if is_wanted),
        catalogue.number(recipe, source, animation.frames),
        2 * TEXT_SIDE if wants[Needs.TEXT] else recipe.reach * (1 + look["pulse_scale"]),
        finish.glow + 2,
        in_level=not look["fixed"],
        turns=turns,
        by_rotation=wants[Needs.ROTATION],
        by_heading=wants[Needs.HEADING],
        oval_needs=0 if turns else _NEEDS_TO_TURN[look["turn"]],
        frames_a_tick=animation.fps / TICKS_PER_SECOND * plays,
        frame_count=count,
        last_frame=math.inf if animation.loop else count - 1,
        blink=look["blink"] or math.inf,
        pulse=look["pulse"] or math.inf,
        pulse_alpha=look["pulse_alpha"] if look["pulse"] else 0,
        pulse_scale=look["pulse_scale"],
    )
    return Plan(numbers, animation)


def _subject(game: Game, look: Look, shape: dict[str, Any] | None) -> Shape | Cutout | Label | None:
    color = rgb(look["color"])
    rim = optional_rgb(look["outline"] if look["outline_width"] else None)
    if look["text"] is not None:
        font, shadow = font_of(game, look["font"]), optional_rgb(look["shadow"])
        lettering = TextStyle(
            round(look["size"]), color, font, look["align"], look["wrap"], shadow, rim
        )
        return Label(look["text"], lettering, look["valign"]) if lettering.size else None
    sprite = sprite_of(game, look["sprite"])
    if sprite is not None and (shape is None or look["fit"] == "natural"):
        return Cutout(sprite)
    if shape is None:
        return None
    gradient = optional_rgb(look["gradient"])
    style = ShapeStyle(
        color, look["hollow"], rim, look["outline_width"], look["bevel"], look["shaded"], gradient
    )
    figure = _figure(shape, style, look["rounded"])
    if sprite is None or figure is None:
        return figure
    left, top, right, bottom = figure.bounds
    centre = (left + right) / 2, (top + bottom) / 2
    return Cutout(sprite, look["fit"], (right - left, bottom - top), centre)


def as_drawn(shape: dict[str, Any]) -> Any:
    """A circle's radius or a box's size, rounded; or all the values of another shape."""
    if shape["circle"] is not None:
        return round(shape["circle"] * _SIZE_STEPS) / _SIZE_STEPS
    if shape["box"] is None:
        return tuple(shape.values())
    (width, height), step = shape["box"], 2 / _SIZE_STEPS
    return round(width / step) * step, round(height / step) * step


def sizes_as_drawn(halves: Floats, forms: Floats) -> list[Any]:
    """`as_drawn`, from the columns of circles and upright boxes. It is () for any other shape."""
    across, down = (np.rint(halves * _SIZE_STEPS) / _SIZE_STEPS).tolist()
    return [
        x if form == CIRCLE else (2 * x, 2 * y) if form == BOX else ()
        for x, y, form in zip(across, down, forms.tolist(), strict=True)
    ]


def _figure(shape: dict[str, Any], style: ShapeStyle, rounded: float) -> Shape | None:
    if shape["circle"] is not None:
        return Shape(style, radius) if (radius := as_drawn(shape)) else None
    if shape["box"] is not None:
        return Shape(style, box=size, rounded=rounded) if all(size := as_drawn(shape)) else None
    if shape["chain"] is not None:
        return Shape(style, points=shape["chain"], thickness=min(shape["thickness"], _FARTHEST))
    if shape["line"] is not None:
        shape = shape | {"thickness": max(1.0, shape["thickness"])}
    points = [[max(-_FARTHEST, min(part, _FARTHEST)) for part in point] for point in outline(shape)]
    return Shape(style, points=tuple((x, y) for x, y in points))
