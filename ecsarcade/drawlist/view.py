"""What one camera sees in one frame, and where on the screen that is."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.world import NO_RING, Ring
from ecsarcade.drawlist.draw_list import Rect, check_instances
from ecsarcade.physics.ring import short
from ecsarcade.schema.types import Point

_MOST_LAPS = 4  # copies of a ring that are seen on either side of the nearest
_NEAR = 48  # pixels


class View(NamedTuple):
    rect: Rect
    ticks: float  # simulated time, which may lie between two ticks
    blend: float  # 0 shows positions as before the latest tick, 1 as after it
    #: Where the level's (0, 0) is on the screen. It is a whole pixel, so still things move as one.
    origin: tuple[int, int] = (0, 0)
    zoom: float = 1.0
    ring: Ring = NO_RING
    #: What that rounding took away, along each axis on which the camera moves.
    slip: tuple[float | None, float | None] = (None, None)
    #: The id of what it follows, and how far on the screen a rule has just made that jump.
    followed: int = 0
    jump: Point = (0.0, 0.0)

    def contains(self, point: Point) -> bool:
        left, top, width, height = self.rect
        return left <= point[0] < left + width and top <= point[1] < top + height

    def to_level(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) / self.zoom, (point[1] - self.origin[1]) / self.zoom

    def to_screen(self, point: Point) -> Point:
        x, y = (
            self.nearest_lap(point[axis] * self.zoom + self.origin[axis], axis) for axis in (0, 1)
        )
        return x, y

    def nearest_lap(self, place: Any, axis: int) -> Any:
        """Of a place on the screen, or an array of them, the copy nearest the view's middle."""
        middle = self.rect[axis] + self.rect[axis + 2] / 2
        period = self.ring[axis] * self.zoom
        return middle + short(place - middle, period) if period else place

    def scrolled(self, axis: int, parallax: Any, origin: Point | None, zoom: Any) -> Any:
        """Where on the screen (0, 0) is for what has a parallax, or an array of them.

        That is where the level's is while `origin` is mid-view; with none, while it is top-left.
        """
        rest: Any = self.rect[axis]
        if origin is not None:
            rest += self.rect[axis + 2] / 2 - origin[axis] * zoom
        return rest + (self.origin[axis] - rest) * parallax

    def project(self, places: Floats) -> Floats:
        """From the level to the screen, in place."""
        if self.zoom != 1:
            places *= self.zoom
        for axis, shift in enumerate(self.origin):
            if shift:
                along = places[axis]
                along += float(shift)
        return places

    def scales(self, count: int) -> Floats | None:
        return None if self.zoom == 1 else np.full((2, count), self.zoom)

    def seamless_scales(self, width: float, height: float, count: int) -> Floats | None:
        """For pieces of this size that lie side by side: rounded up, so that no gap opens."""
        if self.zoom == 1:
            return None
        scales = [[math.ceil(side * self.zoom - 1e-6) / max(side, 1)] for side in (width, height)]
        return np.repeat(scales, count, axis=1)

    def visible(
        self,
        places: Floats,
        reach: Callable[[], Floats | float],
        shown: Mask | None = None,
        in_level: Floats | None = None,
    ) -> tuple[Floats, Rows | None]:
        """The places on the screen at which something may show, and the index of each.

        The indices are None if that is all of them. On a ring one may show more than once, unless
        its `in_level` is 0. `reach` gives screen pixels, and `shown` rules some out.
        """
        members = None
        if self.ring != NO_RING:
            reaches = reach()
            members, laps = self._laps(places, reaches, in_level)
            places = places.take(members, axis=1) + laps
            reaches = reaches.take(members) if isinstance(reaches, np.ndarray) else reaches
            shown = None if shown is None else shown.take(members)
            shown = self._in_reach(places, reaches, shown)
        elif not self._are_near(places):
            shown = self._in_reach(places, reach(), shown)
        if shown is None or len(kept := shown.nonzero()[0]) == len(shown):
            return places, members
        return places.take(kept, axis=1), kept if members is None else members.take(kept)

    def _in_reach(self, places: Floats, reaches: Floats | float, shown: Mask | None) -> Mask:
        (left, top, width, height), x, y = self.rect, places[0], places[1]
        near: Mask = x > left - reaches
        near &= x < left + width + reaches
        near &= y > top - reaches
        near &= y < top + height + reaches
        return near if shown is None else near & shown

    def _are_near(self, places: Floats) -> bool:
        """Whether all are in the view or so close that it does not pay to pick among them."""
        if not places.size:
            return True
        left, top, width, height = self.rect
        # `argmax` has a fraction of the cost for each call that `max` has.
        for along, start, length in ((places[0], left, width), (places[1], top, height)):
            least, most = along.item(along.argmin()), along.item(along.argmax())
            if not (start - _NEAR < least and most < start + length + _NEAR):
                return False
        return True

    def _laps(
        self, places: Floats, reach: Floats | float, in_level: Floats | None
    ) -> tuple[Rows, Floats]:
        """Each copy that a ring shows: whose it is, and how far it lies from the original."""
        members, shifts = np.arange(places.shape[1]), np.zeros_like(places)
        for axis, period in enumerate(side * self.zoom for side in self.ring):
            if not period:
                continue
            start, length = self.rect[axis], self.rect[axis + 2]
            half, along = reach + length / 2, places[axis] - (start + length / 2)
            nearest = np.rint(-along / period)
            first = np.maximum(np.ceil((-half - along) / period), nearest - _MOST_LAPS)
            last = np.minimum(np.floor((half - along) / period), nearest + _MOST_LAPS)
            if in_level is not None:
                first, last = first * in_level, last * in_level
            counts = np.fmax(last - first + 1, 0).astype(np.intp).take(members)
            check_instances(int(counts.sum()))
            members, shifts = members.repeat(counts), shifts.repeat(counts, axis=1)
            nth = np.arange(len(members)) - (counts.cumsum() - counts).repeat(counts)
            shifts[axis] = (first.take(members) + nth) * period
        return members, shifts


def whole_pixel(place: float) -> int:
    return math.floor(place + 0.5)
