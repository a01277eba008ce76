"""A region of a canvas, and the ways to paint it. Ramps run from dark to light."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .canvas import Canvas
from .raster import Field, Mask, across, blurred, colours, dithered, shifted


@dataclass(frozen=True)
class Shape:
    """Shapes combine with `|`, `&` and `-`. Painting returns the shape, so calls chain."""

    canvas: Canvas
    mask: Mask

    def __or__(self, other: "Shape") -> "Shape":
        return Shape(self.canvas, self.mask | other.mask)

    def __and__(self, other: "Shape") -> "Shape":
        return self.where(other.mask)

    def __sub__(self, other: "Shape") -> "Shape":
        return self.where(~other.mask)

    def where(self, condition: Mask) -> "Shape":
        return Shape(self.canvas, self.mask & condition)

    def moved(self, dx: int, dy: int) -> "Shape":
        return Shape(self.canvas, shifted(self.mask, dx, dy))

    def grown(self) -> "Shape":
        return self | self.moved(1, 0) | self.moved(-1, 0) | self.moved(0, 1) | self.moved(0, -1)

    def ragged(self, amount: float = 2, size: float = 6) -> "Shape":
        """Return the shape with its edge pushed about by noise."""
        c = self.canvas
        rows = (c.y + c.noise(size, size) * amount).round().clip(0, c.height - 1)
        columns = (c.x + c.noise(size, size) * amount).round().clip(0, c.width - 1)
        return Shape(c, self.mask[rows.astype(int), columns.astype(int)])

    def patches(self, width: float, height: float, above: float = 0.3) -> "Shape":
        """Return blotches of the shape; a higher `above` leaves fewer."""
        return self.where(self.canvas.noise(width, height) > above)

    def specks(self, share: float) -> "Shape":
        return self.where(self.canvas.random.random(self.mask.shape) < share)

    def grid(self, step_x: int, step_y: int, width: int = 1, height: int = 1) -> "Shape":
        """Return evenly spaced cells of the shape, counted from its top left corner."""
        left, top = self.mask.any(axis=0).argmax(), self.mask.any(axis=1).argmax()
        c = self.canvas
        return self.where(((c.x - left) % step_x < width) & ((c.y - top) % step_y < height))

    def descent(self) -> Field:
        """Tell how far down the shape each row lies, from 0 to 1."""
        rows = np.flatnonzero(self.mask.any(axis=1))
        top, bottom = (int(rows[0]), int(rows[-1])) if len(rows) else (0, 1)
        return (self.canvas.y - top) / max(bottom - top, 1)

    def fill(self, colour: str, opacity: float = 1) -> Self:
        rgb = self.canvas.rgb
        rgb[self.mask] += (colours(colour)[0] - rgb[self.mask]) * opacity
        self.canvas.opaque |= self.mask
        return self

    def erase(self) -> None:
        self.canvas.opaque &= ~self.mask

    def shade(self, ramp: str, value: Field, steps: int = 0, dither: float = 0.6) -> Self:
        """Paint each pixel with the ramp's colour for its value, from 0 to 1."""
        table = colours(ramp, steps)
        self.canvas.rgb[self.mask] = table[dithered(value, len(table) - 1, dither)[self.mask]]
        self.canvas.opaque |= self.mask
        return self

    def veil(self, colour: str, opacity: Field, steps: int = 8) -> Self:
        """Lay a colour over the shape, with an opacity that varies in dithered steps."""
        share = (dithered(opacity, steps, 0.8) / steps * self.mask)[..., None]
        self.canvas.rgb += (colours(colour)[0] - self.canvas.rgb) * share
        return self

    def fade(self, ramp: str, grain: float = 0, steps: int = 0) -> Self:
        """Paint the ramp from top to bottom, with flat streaks as strong as `grain`."""
        return self.shade(ramp, self.descent() + self.canvas.noise(22, 2.2) * grain, steps)

    def round(self, ramp: str, grain: float = 0) -> Self:
        """Light each horizontal run as a slice of a column or a dome."""
        run = across(self.mask)
        toward_sun = run if self.canvas.sun_side > 0 else 1 - run
        light = np.interp(toward_sun, [0, 0.15, 0.75, 1], [0.1, 0.05, 1, 0.8])
        return self.shade(ramp, light + self.canvas.noise(3, 2) * grain)

    def relief(self, depth: int) -> Field:
        """Return the light, from about -1 to 1, on the shape puffed up like a cushion."""
        cushion = blurred(self.mask.astype(float), depth)
        down, right = np.gradient(cushion, axis=0), np.gradient(cushion, axis=1)
        light: Field = np.multiply(down * 0.8 - right * self.canvas.sun_side, depth * 2.6)
        return light

    def puffy(self, ramp: str, depth: int = 2) -> Self:
        return self.shade(ramp, 0.55 + self.relief(depth) * 0.55)

    def rock(self, ramp: str, width: float = 8, height: float = 16, rough: float = 0.3) -> Self:
        """Paint creased stone whose facets have about the given size."""
        c = self.canvas
        down, right = np.gradient(-np.abs(c.noise(width * 2, height * 2)))
        facets = np.tanh((down * 0.7 - right * c.sun_side) * width * 1.6)
        light = 0.55 + self.relief(5) * 0.4 + facets * rough - self.descent() * 0.12
        return self.shade(ramp, light, dither=0.35)

    def leaves(self, ramp: str, size: float = 3, fray: float = 0.14) -> Self:
        """Heap lit clumps over the shape: foliage when small, cloud when large."""
        c = self.canvas
        broad = 0.62 + self.relief(int(size) + 1) * 0.3 - self.descent() * 0.3
        light, covered = broad - 0.25, self.mask.copy()
        for y, x in np.argwhere(self.specks(0.62 / size**2).mask):
            radius = size * c.random.uniform(0.7, 1.3)
            reach = int(radius) + 1
            near = np.s_[max(y - reach, 0) : y + reach + 1, max(x - reach, 0) : x + reach + 1]
            dx, dy = (c.x[near] - x) / radius, (c.y[near] - y) / radius * 1.25
            inside = dx**2 + dy**2 < 1
            tone = broad[y, x] + c.random.normal(0, 0.05) + (dx * c.sun_side * 0.6 - dy) * 0.24
            light[near][inside] = tone[inside]
            covered[near] |= inside
        Shape(c, covered).shade(ramp, light + c.noise(1.6, 1.3, 1) * fray, dither=0.3)
        return self

    def bricks(self, colour: str, width: int = 6, height: int = 3, opacity: float = 0.22) -> Self:
        """Darken the joints of staggered masonry, and some of its stones."""
        c = self.canvas
        course = c.y // height
        along = c.x + course * (width // 2 + width)
        joints = (c.y % height == 0) | (along % width == 0)
        self.where(joints).fill(colour, opacity)
        self.where(~joints & (c.noise_at(along // width, course, 1) > 0.4)).fill(
            colour, opacity / 2
        )
        return self

    def rim(self, colour: str, dx: int = 0, dy: int = -1, opacity: float = 1) -> Self:
        """Paint the inner edge that faces (dx, dy); by default the top."""
        (self - self.moved(-dx, -dy)).fill(colour, opacity)
        return self

    def bevel(self, light: str, dark: str) -> Self:
        side = self.canvas.sun_side
        return self.rim(dark, -side, 0).rim(dark, 0, 1).rim(light, side, 0).rim(light)

    def outline(self, colour: str, opacity: float = 1) -> Self:
        (self.grown() - self).fill(colour, opacity)
        return self
