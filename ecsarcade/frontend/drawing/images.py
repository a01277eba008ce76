"""A sprite's frame or a piece of text, posed, and spread over a box if asked."""

from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import Pose
from ecsarcade.frontend.drawing.art import Bounds, bounds_of, corners, posed, unposed
from ecsarcade.frontend.drawing.picture import Pixels
from ecsarcade.frontend.drawing.stamping import Ints


class Span(NamedTuple):
    """How an image covers one direction: its ends are kept, and its middle fills the rest."""

    length: float
    zoom: float = 1  # screen pixels to one of the image's
    head: int = 0
    tail: int = 0
    repeat: bool = False

    def sample(self, places: Floats, count: int) -> Ints:
        """Which of `count` image pixels shows at each place, counted from the centre."""
        length = self.length / self.zoom
        places = places / self.zoom + length / 2
        if not (self.head or self.tail or self.repeat):
            found = np.maximum(places * (count / max(length, 1e-9)), 0)
            plain: Ints = np.minimum(found, count - 1, out=found).astype(np.intp)
            return plain
        middle, inside = count - self.head - self.tail, places - self.head
        if self.repeat:
            inside = inside % middle
        else:
            inside = inside * (middle / max(length - self.head - self.tail, 1e-9))
        ends = self.head + self.tail
        squeeze = min(1, length / ends) if ends else 1  # too short for both ends in full
        found = np.where(places < self.head * squeeze, places, inside + self.head)
        if self.tail:
            found = np.where(places >= length - self.tail * squeeze, places - length + count, found)
        return np.clip(found, 0, count - 1).astype(np.intp)


class ImageArt(NamedTuple):
    pixels: Pixels
    across: Span
    down: Span
    pose: Pose
    centre: tuple[float, float] = (0, 0)  # before the pose

    @property
    def bounds(self) -> Bounds:
        if self._is_untouched:
            (x, y), across, down = self.centre, self.across.length / 2, self.down.length / 2
            return x - across, y - down, x + across, y + down
        points = corners(self.across.length, self.down.length) + self.centre
        return bounds_of(posed(points, self.pose))

    @property
    def _is_untouched(self) -> bool:
        """It is shown pixel for pixel."""
        height, width = self.pixels.shape
        return self.pose == Pose() and self.across == Span(width) and self.down == Span(height)

    def paint(self, xs: Floats, ys: Floats) -> Pixels:
        if self._is_untouched and self.pixels.shape == (len(ys), len(xs)):
            left, top, _, _ = self.bounds
            if (xs.item(0), ys.item(0)) == (left + 0.5, top + 0.5):
                return self.pixels.copy()
        across, down = unposed(xs, ys, self.pose)
        across, down = across - self.centre[0], down - self.centre[1]
        rows = self.down.sample(down, self.pixels.shape[0])
        columns = self.across.sample(across, self.pixels.shape[1])
        if self.pose.angle:
            pixels = self.pixels[rows, columns]
        else:
            pixels = self.pixels.take(rows[:, 0], axis=0).take(columns[0], axis=1)
        within = abs(across) <= self.across.length / 2, abs(down) <= self.down.length / 2
        return pixels if within[0].all() and within[1].all() else pixels * (within[0] & within[1])
