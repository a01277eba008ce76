"""What a look and a shape come to, worked out once for all the entities that share them."""

import math
from typing import Any, NamedTuple

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing.art import Pose
from ecsarcade.frontend.drawing.finish import Finish
from ecsarcade.frontend.drawing.picture import Rgb
from ecsarcade.frontend.drawing.recipes import OPAQUE, Cutout, Label, Recipe, Shape
from ecsarcade.frontend.drawing.shapes import ShapeStyle
from ecsarcade.frontend.drawing.text import TextStyle
from ecsarcade.physics.shapes import outline
from ecsarcade.presentation.animations import Animation
from ecsarcade.presentation.fonts import font_of
from ecsarcade.presentation.sprites import sprite_of
from ecsarcade.schema.colors import rgb

Look = dict[str, Any]

SIZE_STEPS = 16  # to a pixel of radius or half side; shapes closer than that share a picture
_FARTHEST = 1e9  # corners are cut to this, so that no product of them overflows
_SMALLEST_SCALE = 1e-4
_PULSE_STEPS = 16
_STILL = Animation((0,), 0, True)


class Numbers(NamedTuple):
    """The part of a plan that is applied to many entities at once, as a row of a table."""

    layer: float
    offset_x: float
    offset_y: float
    in_world: float  # 1, or 0 if it is fixed to the screen
    reach: float  # no pixel lies farther from the position
    angle: float
    by_rotation: float
    by_heading: float
    angle_steps: float  # in a full turn
    first_frame: float
    frames_a_tick: float
    frame_count: float
    last_frame: float  # infinite if it loops


class Plan(NamedTuple):
    look: Look
    shape: dict[str, Any] | None
    recipe: Recipe | None  # None if there is nothing to draw
    frames: tuple[int, ...] | range
    numbers: Numbers

    def recipe_at(self, seconds: float) -> Recipe | None:
        """With its blink and its pulse."""
        look, recipe = self.look, self.recipe
        if recipe is None or (look["blink"] and seconds % look["blink"] >= look["blink"] / 2):
            return None
        if not look["pulse"]:
            return recipe
        swell = 0.5 - math.cos(seconds % look["pulse"] / look["pulse"] * math.tau) / 2
        swell = round(swell * _PULSE_STEPS) / _PULSE_STEPS
        grown, pose = 1 + look["pulse_scale"] * swell, recipe.pose
        return recipe._replace(
            pose=Pose(pose.scale_x * grown, pose.scale_y * grown),
            opacity=round(recipe.opacity * (1 - look["pulse_alpha"] * (1 - swell))),
        )


def plan_for(game: Game, look: Look, shape: dict[str, Any] | None) -> Plan:
    subject = _subject(game, look, shape)
    scale_x = look["scale"] * look["stretch"][0] * (-1 if look["flip_x"] else 1)
    scale_y = look["scale"] * look["stretch"][1] * (-1 if look["flip_y"] else 1)
    opacity = round(_unit(look["alpha"]) * OPAQUE)
    recipe, reach, animation = None, 0.0, _STILL
    shows = look["visible"] and opacity and min(abs(scale_x), abs(scale_y)) > _SMALLEST_SCALE
    if subject is not None and shows:
        recipe = Recipe(subject, Pose(scale_x, scale_y), 0, _finish(look), opacity)
        reach = _reach(subject) * max(abs(scale_x), abs(scale_y)) * (1 + look["pulse_scale"])
        if isinstance(subject, Cutout):
            animation = subject.sprite.animation(look["animation"])
    is_round = isinstance(subject, Shape) and subject.radius and abs(scale_x) == abs(scale_y)
    turn, count = "never" if is_round else look["turn"], len(animation.frames)
    numbers = Numbers(
        layer=look["layer"],
        offset_x=look["offset"][0],
        offset_y=look["offset"][1],
        in_world=not look["fixed"],
        reach=reach + look["glow"] + 2,
        angle=0 if is_round else look["angle"] % 360,
        by_rotation=turn == "rotation",
        by_heading=turn == "heading",
        # Fine enough to put the farthest pixel within half a pixel; 15 degrees is always exact.
        angle_steps=360 if reach == math.inf else 24 * math.ceil(min(max(reach, 4), 2000) / 3.8),
        first_frame=math.floor(max(0, look["frame"])) % count,
        frames_a_tick=animation.fps / TICKS_PER_SECOND if look["playing"] and count > 1 else 0,
        frame_count=count,
        last_frame=math.inf if animation.loop else count - 1,
    )
    return Plan(look, shape, recipe, animation.frames, numbers)


def _unit(number: float) -> float:
    return max(0.0, min(number, 1.0))


def _optional(color: str | None) -> Rgb | None:
    return None if color is None else rgb(color)


def tint_of(color: str) -> Rgb | None:
    return None if rgb(color) == rgb("white") else rgb(color)


def _finish(look: Look) -> Finish:
    return Finish(
        tint_of(look["tint"]),
        round(_unit(look["highlight"]) * 32) / 32,
        rgb(look["highlight_color"]),
        math.ceil(look["glow"]),
        look["additive"],
    )


def _subject(game: Game, look: Look, shape: dict[str, Any] | None) -> Shape | Cutout | Label | None:
    color, rim = rgb(look["color"]), _optional(look["outline"] if look["outline_width"] else None)
    if look["text"] is not None:
        shadow = _optional(look["shadow"])
        lettering = TextStyle(
            round(look["size"]),
            color,
            font_of(game, look["font"]),
            look["align"],
            look["wrap"],
            shadow,
            rim,
        )
        return Label(look["text"], lettering, look["valign"]) if lettering.size else None
    sprite = sprite_of(game, look["sprite"])
    if sprite is not None and (shape is None or look["fit"] == "natural"):
        return Cutout(sprite)
    if shape is None:
        return None
    gradient = _optional(look["gradient"])
    style = ShapeStyle(
        color, look["hollow"], rim, look["outline_width"], look["bevel"], look["shaded"], gradient
    )
    figure = _figure(shape, style, look["rounded"])
    if sprite is None or figure is None:
        return figure
    left, top, right, bottom = figure.art(Pose(), 0).bounds
    centre = (left + right) / 2, (top + bottom) / 2
    return Cutout(sprite, look["fit"], (right - left, bottom - top), centre)


def _figure(shape: dict[str, Any], style: ShapeStyle, rounded: float) -> Shape | None:
    if shape["circle"] is not None:
        radius = round(shape["circle"] * SIZE_STEPS) / SIZE_STEPS
        return Shape(style, radius) if radius else None
    if shape["box"] is not None:
        width, height = (round(side / 2 * SIZE_STEPS) * 2 / SIZE_STEPS for side in shape["box"])
        return Shape(style, box=(width, height), rounded=rounded) if width and height else None
    if shape["line"] is not None:
        shape = shape | {"thickness": max(1.0, shape["thickness"])}
    points = [[max(-_FARTHEST, min(part, _FARTHEST)) for part in point] for point in outline(shape)]
    return Shape(style, points=tuple((x, y) for x, y in points))


def _reach(subject: Shape | Cutout | Label) -> float:
    if isinstance(subject, Label):
        return math.inf
    if isinstance(subject, Shape):
        if subject.radius is not None:
            return subject.radius
        if subject.box is not None:
            return math.hypot(*subject.box) / 2
        return max(math.hypot(*point) for point in subject.points)
    sprite = subject.sprite
    (width, height), (x, y) = sprite.size, sprite.origin or (sprite.size[0] / 2, sprite.size[1] / 2)
    own = math.hypot(max(x, width - x), max(y, height - y)) * sprite.scale
    return own + math.hypot(*subject.box) / 2 + math.hypot(*subject.centre)
