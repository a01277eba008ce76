"""Smooth shapes, drawn large and then shrunk."""

from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

Point = tuple[float, float]
Box = tuple[float, float, float, float]
INK = "#14231c"


class Brush:
    """Its units are `unit` pixels of the result, counted from `origin`."""

    def __init__(self, size: tuple[int, int], unit: float = 1, origin: Point = (0, 0)) -> None:
        self._size, self._origin = size, origin
        self._zoom = 8 if max(size) < 200 else 3
        self._unit = unit * self._zoom
        self._image = Image.new("RGBA", (size[0] * self._zoom, size[1] * self._zoom))
        self._draw = ImageDraw.Draw(self._image)

    def _at(self, x: float, y: float) -> Point:
        left, top = self._origin
        return left * self._zoom + x * self._unit, top * self._zoom + y * self._unit

    def oval(self, x: float, y: float, across: float, down: float, color: str) -> None:
        self._draw.ellipse([self._at(x - across, y - down), self._at(x + across, y + down)], color)

    def dot(self, x: float, y: float, radius: float, color: str) -> None:
        self.oval(x, y, radius, radius, color)

    def blob(self, ovals: Sequence[Box], color: str, rim: str = INK, width: float = 0.07) -> None:
        """Several ovals inside one outline."""
        for paint, grown in ((rim, width), (color, 0)):
            for x, y, across, down in ovals:
                self.oval(x, y, across + grown, down + grown, paint)

    def stroke(self, points: Sequence[Point], width: float, color: str) -> None:
        for start, end in pairwise(points):
            self._draw.line([self._at(*start), self._at(*end)], color, round(width * self._unit))
        for x, y in points:
            self.dot(x, y, width / 2, color)

    def polygon(self, points: Sequence[Point], color: str) -> None:
        self._draw.polygon([self._at(*point) for point in points], color)

    def box(self, box: Box, radius: float, color: str) -> None:
        (left, top), (right, bottom) = self._at(*box[:2]), self._at(*box[2:])
        self._draw.rounded_rectangle([left, top, right - 1, bottom - 1], radius * self._unit, color)

    def finish(self) -> Image.Image:
        return self._image.resize(self._size, Image.Resampling.BOX)
