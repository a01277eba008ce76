"""What every kind of drawing shares: a pose, bounds, and painting any part of itself."""

import math
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.frontend.drawing.picture import Pixels

Bounds: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom


class Art(Protocol):
    """Painted only where asked, so that its size costs nothing."""

    @property
    def bounds(self) -> Bounds: ...

    def paint(self, xs: Floats, ys: Floats) -> Pixels:
        """The pixels whose centres are at these columns and rows, each one apart."""


class Pose(NamedTuple):
    """Scaled (a negative scale flips), then turned clockwise."""

    scale_x: float = 1
    scale_y: float = 1
    angle: float = 0

    def _turn(self) -> tuple[float, float]:
        radians = math.radians(self.angle)
        return round(math.cos(radians), 12), round(math.sin(radians), 12)

    def apply(self, points: Floats) -> Floats:
        cos, sin = self._turn()
        moved: Floats = (points * (self.scale_x, self.scale_y)) @ [[cos, sin], [-sin, cos]]
        return moved

    def undo(self, xs: Floats, ys: Floats) -> tuple[Floats, Floats]:
        """Where each pixel of a grid was before the pose; the two results broadcast together."""
        across, down = xs[None, :], ys[:, None]
        if self.angle:
            cos, sin = self._turn()
            across, down = across * cos + down * sin, down * cos - across * sin
        return across / self.scale_x, down / self.scale_y


def corners(width: float, height: float) -> Floats:
    x, y = width / 2, height / 2
    return np.array([(-x, -y), (x, -y), (x, y), (-x, y)])


def bounds_of(points: Floats) -> Bounds:
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right, bottom
