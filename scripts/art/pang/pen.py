"""Makes shapes in a local frame, so that one drawing serves at any place and size."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from PIL import Image, ImageDraw

from .canvas import Canvas
from .raster import Field, Mask, points
from .shape import Shape


@dataclass(frozen=True)
class Pen:
    """Paths are "x,y x,y ..." with y pointing down."""

    canvas: Canvas
    origin_x: float = 0
    origin_y: float = 0
    scale: float = 1
    facing: int = 1

    @property
    def x(self) -> Field:
        return (self.canvas.x - self.origin_x) / self.scale * self.facing

    @property
    def y(self) -> Field:
        return (self.canvas.y - self.origin_y) / self.scale

    def at(self, x: float, y: float, scale: float = 1, facing: int = 1) -> "Pen":
        """Return a pen whose origin is at (x, y); a facing of -1 mirrors it."""
        ((left, top),) = self._placed(np.array([[x, y]], dtype=float))
        return Pen(self.canvas, left, top, self.scale * scale, self.facing * facing)

    def each(self, places: str) -> Iterator["Pen"]:
        """Yield a pen for each "x,y" or "x,y,scale"; a negative scale mirrors."""
        for place in places.split():
            x, y, scale = [*map(float, place.split(",")), 1.0][:3]
            yield self.at(x, y, abs(scale), 1 if scale > 0 else -1)

    def both_sides(self) -> tuple["Pen", "Pen"]:
        return self, self.at(0, 0, facing=-1)

    def between(self, low: float, high: float) -> float:
        return float(self.canvas.random.uniform(low, high))

    def where(self, mask: Mask) -> Shape:
        return Shape(self.canvas, mask)

    def everything(self) -> Shape:
        return self.where(np.ones_like(self.canvas.opaque))

    def band(self, top: float, bottom: float = 999) -> Shape:
        return self.where((self.y >= top) & (self.y < bottom))

    def box(self, left: float, top: float, right: float, bottom: float) -> Shape:
        """Return a rectangle that includes all four edges."""
        return self.poly(f"{left},{top} {right},{top} {right},{bottom} {left},{bottom}")

    def oval(self, x: float, y: float, radius: float, radius_y: float = 0) -> Shape:
        dx, dy = (self.x - x) / radius, (self.y - y) / (radius_y or radius)
        return self.where(dx**2 + dy**2 < 1)

    def arch(self, x: float, top: float, half_width: float, bottom: float) -> Shape:
        spring = top + half_width
        cap = self.oval(x, spring, half_width + 0.45).where(self.y <= bottom)
        return cap | self.box(x - half_width, spring, x + half_width, bottom)

    def poly(self, path: str, smooth: bool = False) -> Shape:
        return self._traced(points(path, smooth), 0)

    def line(self, path: str, width: float = 0, smooth: bool = False) -> Shape:
        return self._traced(points(path, smooth), max(1, round(width * self.scale)))

    def lathe(self, profile: str, smooth: bool = False) -> Shape:
        """Return the symmetric shape whose right half has the given profile."""
        right = points(profile, smooth)
        return self._traced(np.vstack([right, right[::-1] * (-1, 1)]), 0)

    def ridge(self, path: str, rough: float = 0, smooth: bool = True) -> Shape:
        """Return all that lies below a skyline given from left to right."""
        xs, ys = points(path, smooth).T
        skyline = np.interp(self.x, xs, ys) + self.canvas.noise(14, 1e9, 4) * rough
        return self.where((self.y >= skyline) & (self.x >= xs[0]) & (self.x <= xs[-1]))

    def stamp(self, rows: str, palette: Mapping[str, str]) -> Shape:
        """Paint rows of letters, parted by white space, one pixel each; a dot is clear."""
        letters = np.full(self.canvas.opaque.shape, ".")
        for down, row in enumerate(rows.split()):
            for along, letter in enumerate(row):
                x, y = round(self.origin_x + along * self.facing), round(self.origin_y + down)
                if 0 <= x < self.canvas.width and 0 <= y < self.canvas.height:
                    letters[y, x] = letter
        for letter in sorted(set(letters.flat) - {"."}):
            self.where(letters == letter).fill(palette[letter])
        return self.where(letters != ".")

    def _placed(self, local: Field) -> Field:
        return local * (self.scale * self.facing, self.scale) + (self.origin_x, self.origin_y)

    def _traced(self, local: Field, line_width: int) -> Shape:
        image = Image.new("1", (self.canvas.width, self.canvas.height))
        corners = [(round(x), round(y)) for x, y in self._placed(local)]
        if line_width:
            ImageDraw.Draw(image).line(corners, 1, line_width, "curve")
        else:
            ImageDraw.Draw(image).polygon(corners, 1, 1)
        return self.where(np.array(image, dtype=bool))


def blank(width: int, height: int, name: str = "") -> Pen:
    """Return a pen at the top left corner of a new canvas."""
    return Pen(Canvas(width, height, name))


def centred(size: int, name: str = "") -> Pen:
    """Return a pen at the exact centre of a new square canvas."""
    return blank(size, size, name).at((size - 1) / 2, (size - 1) / 2)
