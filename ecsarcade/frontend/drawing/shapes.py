"""Shapes as pixels: a pixel belongs to a shape when its centre is inside."""

from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import Pose, Rgb, ShapeStyle
from ecsarcade.frontend.drawing.art import Bounds, bounds_of, corners, posed
from ecsarcade.frontend.drawing.hangul import Mask
from ecsarcade.frontend.drawing.picture import Pixels, from_channels, pack
from ecsarcade.physics.chains import chain_pieces
from ecsarcade.schema.types import Point

_MAX_RIM = 32
_ARC_STEPS = 16


class Disc(NamedTuple):
    radius: float

    @property
    def bounds(self) -> Bounds:
        return -self.radius, -self.radius, self.radius, self.radius

    def cover(self, xs: Floats, ys: Floats) -> Mask:
        return (xs * xs)[None, :] <= (self.radius * self.radius - ys * ys)[:, None]


class Polygon(NamedTuple):
    points: Floats

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self.points)

    def cover(self, xs: Floats, ys: Floats) -> Mask:
        """Along each row, every edge that is crossed switches between outside and inside."""
        (x0, y0), (x1, y1) = self.points.T, np.roll(self.points, 1, axis=0).T
        rows, edges = np.nonzero((y0 <= ys[:, None]) != (y1 <= ys[:, None]))
        along = (ys[rows] - y0[edges]) / (y1 - y0)[edges]
        columns = np.searchsorted(xs, x0[edges] + along * (x1 - x0)[edges])
        switches = np.zeros((len(ys), len(xs) + 1), np.bool_)
        np.logical_xor.at(switches, (rows, columns), True)
        return np.logical_xor.accumulate(switches, axis=1)[:, :-1]


class Patchwork(NamedTuple):
    """Polygons that go round the same way and may overlap, as the two ends of every edge."""

    starts: Floats
    ends: Floats

    @property
    def bounds(self) -> Bounds:
        return bounds_of(self.starts)

    def cover(self, xs: Floats, ys: Floats) -> Mask:
        (x0, y0), (x1, y1) = self.starts.T, self.ends.T
        rows, edges = np.nonzero((y0 <= ys[:, None]) != (y1 <= ys[:, None]))
        along = (ys[rows] - y0[edges]) / (y1 - y0)[edges]
        columns = np.searchsorted(xs, x0[edges] + along * (x1 - x0)[edges])
        steps = np.zeros((len(ys), len(xs) + 1), np.int16)
        np.add.at(steps, (rows, columns), np.where(y1 > y0, 1, -1)[edges])
        inside: Mask = steps.cumsum(axis=1, dtype=np.int16)[:, :-1] != 0
        return inside


Figure = Disc | Polygon | Patchwork


def chain(points: tuple[Point, ...], thickness: float, pose: Pose) -> Figure:
    # Never thinner than a pixel, or it would break into dots.
    pieces = chain_pieces(points, max(thickness, 1 / min(abs(pose.scale_x), abs(pose.scale_y))))
    starts = [corner for piece in pieces for corner in piece]
    ends = [corner for piece in pieces for corner in (*piece[1:], piece[0])]
    return Patchwork(posed(np.array(starts), pose), posed(np.array(ends), pose))


def circle(radius: float, pose: Pose) -> Figure:
    if abs(pose.scale_x) == abs(pose.scale_y):
        return Disc(max(0.5, radius * abs(pose.scale_x)))
    return Polygon(posed(_arc(0, 360, 4 * _ARC_STEPS) * radius, pose))


def box(width: float, height: float, rounded: float, pose: Pose) -> Figure:
    # Never thinner than a pixel, or it could fall between two rows.
    width, height = max(width, 1 / abs(pose.scale_x)), max(height, 1 / abs(pose.scale_y))
    radius = min(rounded, width / 2, height / 2)
    points = corners(width - 2 * radius, height - 2 * radius)
    if radius > 0:
        points = np.concatenate(
            [point + _arc(180 + 90 * i, 90, _ARC_STEPS) * radius for i, point in enumerate(points)]
        )
    return Polygon(posed(points, pose))


def _arc(start: float, sweep: float, steps: int) -> Floats:
    angles = np.radians(np.linspace(start, start + sweep, steps + 1))
    return np.stack([np.cos(angles), np.sin(angles)], axis=1)


class ShapeArt(NamedTuple):
    figure: Figure
    style: ShapeStyle

    @property
    def bounds(self) -> Bounds:
        return self.figure.bounds

    def paint(self, xs: Floats, ys: Floats) -> Pixels:
        style = self.style
        has_rim = style.hollow or style.outline is not None
        rim = min(max(1, round(style.outline_width)), _MAX_RIM) if has_rim else 0
        bevel = min(round(style.bevel), _MAX_RIM)
        margin = rim + bevel  # the edge of the painted part is not the edge of the shape
        xs, ys = _widened(xs, margin), _widened(ys, margin)
        whole = self.figure.cover(xs, ys)
        inner = _eroded(whole, rim)
        pixels: Pixels = inner * self._fill(xs, ys)
        if bevel and not style.hollow:
            _add_bevel(pixels, inner, bevel, style.color)
        if rim:
            pixels[whole & ~inner] = pack(style.outline or style.color)
        return pixels[margin : len(ys) - margin, margin : len(xs) - margin]

    def _fill(self, xs: Floats, ys: Floats) -> Pixels | np.uint32:
        style = self.style
        if style.hollow:
            return np.uint32(0)
        if not style.shaded and style.gradient is None:
            return pack(style.color)
        left, top, right, bottom = self.bounds
        across = (xs[None, :] - left) / max(right - left, 1)
        down = np.clip((ys[:, None] - top) / max(bottom - top, 1), 0, 1)
        color = np.array([*style.color, 255.0])[:, None, None]
        if style.gradient is not None:
            color = color + (np.array([*style.gradient, 255.0])[:, None, None] - color) * down
        return from_channels(_lit(color, across, down) if style.shaded else color)


def _lit(color: Floats, across: Floats, down: Floats) -> Floats:
    """As a glossy ball, lit from the upper left."""
    distance = np.hypot(across - 0.34, down - 0.3)
    shade = np.interp(distance, (0.25, 0.55, 0.8), (1, 0.72, 0.4))
    gloss = np.interp(distance, (0.05, 0.13, 0.32), (0.92, 0.4, 0))
    lit: Floats = color * shade * (1 - gloss) + 255 * gloss
    lit[3] = 255
    return lit


def _add_bevel(pixels: Pixels, inside: Mask, depth: int, color: Rgb) -> None:
    light = pack(tuple(round(part + (255 - part) * 0.5) for part in color))
    dark = pack(tuple(round(part * 0.55) for part in color))
    for step in range(depth, 0, -1):  # from the inside out, which mitres the corners
        for shift, ink in ((-step, dark), (step, light)):
            pixels[inside & ~(np.roll(inside, shift, 0) & np.roll(inside, shift, 1))] = ink


def _widened(centres: Floats, margin: int) -> Floats:
    return centres[0] + np.arange(-margin, len(centres) + margin) if margin else centres


def _eroded(mask: Mask, depth: int) -> Mask:
    for step in range(depth):
        tall = mask & np.roll(mask, 1, 0) & np.roll(mask, -1, 0)
        wide = tall if step % 2 else mask  # diamonds and squares in turn come close to a circle
        mask = tall & np.roll(wide, 1, 1) & np.roll(wide, -1, 1)
    return mask
