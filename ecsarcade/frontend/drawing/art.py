"""What every kind of drawing shares: a pose, bounds, and painting any part of itself."""

import math
from typing import Protocol, TypeAlias

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import Pose
from ecsarcade.frontend.drawing.picture import Pixels

Bounds: TypeAlias = tuple[float, float, float, float]  # left, top, right, bottom


class Art(Protocol):
    """Painted only where asked, so that its size costs nothing."""

    @property
    def bounds(self) -> Bounds: ...

    def paint(self, xs: Floats, ys: Floats) -> Pixels:
        """The pixels whose centres are at these columns and rows, each one apart."""


def _turn(pose: Pose) -> tuple[float, float]:
    radians = math.radians(pose.angle)
    return round(math.cos(radians), 12), round(math.sin(radians), 12)


def posed(points: Floats, pose: Pose) -> Floats:
    cos, sin = _turn(pose)
    moved: Floats = (points * (pose.scale_x, pose.scale_y)) @ [[cos, sin], [-sin, cos]]
    return moved


def unposed(xs: Floats, ys: Floats, pose: Pose) -> tuple[Floats, Floats]:
    """Where each pixel of a grid was before the pose; the two results broadcast together."""
    across, down = xs[None, :], ys[:, None]
    if pose.angle:
        cos, sin = _turn(pose)
        across, down = across * cos + down * sin, down * cos - across * sin
    return across / pose.scale_x, down / pose.scale_y


def corners(width: float, height: float) -> Floats:
    x, y = width / 2, height / 2
    return np.array([(-x, -y), (x, -y), (x, y), (-x, y)])


def bounds_of(points: Floats) -> Bounds:
    (left, top), (right, bottom) = points.min(axis=0).tolist(), points.max(axis=0).tolist()
    return left, top, right, bottom
