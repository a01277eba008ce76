"""Says in full what a picture shows, so that equal pictures are made once."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from ecsarcade.presentation.fonts import Font
from ecsarcade.presentation.sprites import Sprite
from ecsarcade.presentation.tiles import TileGrid
from ecsarcade.schema.colors import rgb
from ecsarcade.schema.types import Point

Rgb: TypeAlias = tuple[int, int, int]
Ink: TypeAlias = str | tuple[int, ...]

OPAQUE = 255
WHITE: Rgb = (255, 255, 255)
TEXT_SIDE = 2048  # what lies beyond is cut off


class ShapeStyle(NamedTuple):
    color: Rgb = WHITE
    hollow: bool = False
    outline: Rgb | None = None
    outline_width: float = 1
    bevel: float = 0
    shaded: bool = False
    gradient: Rgb | None = None

    @property
    def is_lit(self) -> bool:
        """Whether it has a light or a top, which stay put as the shape turns."""
        return bool(self.bevel or self.shaded or self.gradient)


class Shape(NamedTuple):
    """A circle, a box, a polygon, or with a `thickness`, an open chain."""

    style: ShapeStyle
    radius: float | None = None
    box: Point | None = None
    rounded: float = 0
    points: tuple[Point, ...] = ()
    thickness: float = 0

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        if self.points:
            xs, ys = zip(*self.points, strict=True)
            rim = self.thickness / 2
            return min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim
        x, y = (side / 2 for side in self.box) if self.box else (self.radius or 0,) * 2
        return -x, -y, x, y

    @property
    def reach(self) -> float:
        if self.points:
            return max(math.hypot(*point) for point in self.points) + self.thickness / 2
        return math.hypot(*self.box) / 2 if self.box else self.radius or 0


class Cutout(NamedTuple):
    """A frame of a sprite, at its own size or fitted to a box."""

    sprite: Sprite
    fit: str = "natural"
    box: Point = (0, 0)
    centre: Point = (0, 0)

    @property
    def reach(self) -> float:
        sprite = self.sprite
        width, height = sprite.size
        x, y = sprite.origin or (width / 2, height / 2)
        own = math.hypot(max(x, width - x), max(y, height - y)) * sprite.scale
        own *= self.fit not in ("stretch", "tile")
        return own + math.hypot(*self.box) / 2 + math.hypot(*self.centre)


class TextStyle(NamedTuple):
    size: float = 16
    color: Ink = WHITE
    font: Font = "arcade"
    align: str = "left"
    wrap: float = 0
    shadow: Ink | None = None
    outline: Ink | None = None


class Label(NamedTuple):
    text: str
    style: TextStyle
    valign: str = "middle"

    @property
    def reach(self) -> float:
        """Generous, since only a back end knows how wide the letters are."""
        return min(2 * self.style.size * (len(self.text) + 1), 2 * TEXT_SIDE)


class Gradient(NamedTuple):
    colors: tuple[Rgb, ...]
    horizontal: bool
    size: tuple[int, int]

    @property
    def reach(self) -> float:
        return math.hypot(*self.size) / 2


class TileBlock(NamedTuple):
    """The still ones of some cells of a grid as one picture, placed by its top-left corner."""

    grid: TileGrid
    codes: bytes  # row after row, 32 bits each
    columns: int
    backing: Rgb | None = None  # the colour behind them, if they are to hide what is there

    @property
    def rows(self) -> int:
        return len(self.codes) // 4 // self.columns

    @property
    def reach(self) -> float:
        return math.hypot(self.columns * self.grid.cell[0], self.rows * self.grid.cell[1])


@dataclass(frozen=True, eq=False)
class Palette:
    """How the values of a board look."""

    recipes: dict[int, "Recipe"]  # by code
    cell: Point
    tile: tuple[int, int]  # the pixels that a cell gets


class CellBlock(NamedTuple):
    """Some cells of a board as one picture, placed by its top-left corner."""

    palette: Palette
    codes: bytes
    columns: int

    @property
    def reach(self) -> float:
        width, height = self.palette.tile
        return math.hypot(self.columns * width, len(self.codes) / self.columns * height)


class Coat(NamedTuple):
    """One colour of a ribbon. Later coats cover earlier ones."""

    color: Rgb
    radius: float
    shift: int = 0  # down and to the right
    inset: float = 0.0  # stays the same where the radius tapers


class RibbonPiece(NamedTuple):
    """A soft-edged disc in a square, drawn out to the sides that `arms` point to."""

    coats: tuple[Coat, ...]
    side: int
    arms: tuple[tuple[int, int], ...] = ()

    @property
    def reach(self) -> float:
        return self.side


Subject: TypeAlias = Shape | Cutout | Label | Gradient | TileBlock | CellBlock | RibbonPiece


class Pose(NamedTuple):
    """Scaled (a negative scale flips), then turned clockwise."""

    scale_x: float = 1
    scale_y: float = 1
    angle: float = 0


class Finish(NamedTuple):
    tint: Rgb = WHITE
    highlight: float = 0
    highlight_color: Rgb = WHITE
    glow: int = 0
    additive: bool = False
    opacity: int = OPAQUE


class Recipe(NamedTuple):
    subject: Subject
    finish: Finish = Finish()
    pose: Pose = Pose()
    frame: int = 0

    @property
    def reach(self) -> float:
        """No pixel, glow aside, lies farther from the point that the picture is put at."""
        return self.subject.reach * max(abs(self.pose.scale_x), abs(self.pose.scale_y))


def shape_recipe(shape: Shape, finish: Finish) -> Recipe:
    """A shape of one colour is a white one with a tint, so that all its colours share the work."""
    style = shape.style
    if style.is_lit or style.outline is not None:
        return Recipe(shape, finish)
    red, green, blue = (round(a * b / 255) for a, b in zip(style.color, finish.tint, strict=True))
    white = shape._replace(style=style._replace(color=WHITE))
    return Recipe(white, finish._replace(tint=(red, green, blue)))


def optional_rgb(color: str | None) -> Rgb | None:
    return None if color is None else rgb(color)
