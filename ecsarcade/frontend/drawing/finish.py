"""From art to an image: cut to what can be seen, highlighted and lit."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.recipes import Finish, Recipe, Shape
from ecsarcade.frontend.drawing.art import Art
from ecsarcade.frontend.drawing.picture import Image, Pixels, channels, from_channels, premultiplied

_MAX_GLOW = 64
_STRIDE = 128
#: A picture that is shrunk further is averaged, so that no detail drops out between pixels.
LEAST_SHARP_SCALE = 0.5
_MOST_SAMPLES = 4
_BAND = 100_000  # points painted at a time, each of which takes 100 bytes or so meanwhile


class Patch(NamedTuple):
    """A rectangle of pixels, placed from the point that the art is drawn at."""

    left: float
    top: float
    width: int
    height: int

    def seen(self, x: float, y: float, screen: tuple[int, int]) -> "Patch | None":
        """A part that covers the screen when drawn at (x, y), and stays the same for a while."""
        skip_x, width = _seen(x + self.left, self.width, screen[0])
        skip_y, height = _seen(y + self.top, self.height, screen[1])
        if width <= 0 or height <= 0:
            return None
        return Patch(self.left + skip_x, self.top + skip_y, width, height)


def _seen(start: float, length: int, room: int) -> tuple[int, int]:
    if not -length - _MAX_GLOW < start < room + _MAX_GLOW:
        return 0, 0
    skip = max(0, math.floor((-start - _MAX_GLOW) / _STRIDE) * _STRIDE)
    end = math.ceil((room + _MAX_GLOW - start) / _STRIDE) * _STRIDE
    return skip, min(length, end) - skip


def patch_of(art: Art, margin: int) -> Patch:
    left, top, right, bottom = art.bounds
    width = max(1, math.floor(right - left + 0.499)) + 2 * margin
    height = max(1, math.floor(bottom - top + 0.499)) + 2 * margin
    return Patch((left + right - width) / 2, (top + bottom - height) / 2, width, height)


def samples_for(recipe: Recipe) -> int:
    """How many points to paint along each side of a pixel."""
    scale = min(abs(recipe.pose.scale_x), abs(recipe.pose.scale_y))
    is_shrunk = max(abs(recipe.pose.scale_x), abs(recipe.pose.scale_y)) < LEAST_SHARP_SCALE
    if isinstance(recipe.subject, Shape) or not is_shrunk:
        return 1
    return min(math.ceil(1 / scale), _MOST_SAMPLES)


def finished(art: Art, patch: Patch, finish: Finish, samples: int) -> Image:
    xs, ys = ((np.arange(side * samples) + 0.5) / samples for side in patch[2:])
    xs, ys, rows = xs + patch.left, ys + patch.top, samples * (1 + _BAND // (len(xs) * samples))
    bands = [
        _band(art, xs, ys[top : top + rows], finish, samples) for top in range(0, len(ys), rows)
    ]
    pixels = bands[0] if len(bands) == 1 else np.concatenate(bands)
    return Image(_glowing(pixels, finish.glow) if finish.glow else pixels, patch.left, patch.top)


def _band(art: Art, xs: Floats, ys: Floats, finish: Finish, samples: int) -> Pixels:
    pixels = art.paint(xs, ys)
    pixels = premultiplied(_recolored(pixels, finish) if finish.highlight else pixels)
    if samples == 1:
        return pixels
    planes = channels(pixels).reshape(4, len(ys) // samples, samples, len(xs) // samples, samples)
    return from_channels(planes.sum(axis=2).sum(axis=3) / samples**2)


def _recolored(pixels: Pixels, finish: Finish) -> Pixels:
    planes = channels(pixels)
    planes[:3] *= np.array(finish.tint)[:, None, None] / 255
    planes[:3] += (np.array(finish.highlight_color)[:, None, None] - planes[:3]) * finish.highlight
    return from_channels(planes)


def _glowing(pixels: Pixels, glow: int) -> Pixels:
    """The halo has colour and no alpha, so one blit both covers with the body and adds light."""
    planes = channels(pixels)
    halo = planes[:3]
    for reach in (glow // 2, glow - glow // 2):
        halo = _blurred(_blurred(halo, reach).swapaxes(1, 2), reach).swapaxes(1, 2)
    # Thin things blur to almost nothing; lift them to the brightness that thick ones get.
    gain = min(4.0, 0.9 * float(planes[:3].max()) / max(float(halo.max()), 1.0))
    planes[:3] += halo * gain * (1 - planes[3] / 255)
    return from_channels(planes)


def _blurred(planes: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    sums = np.pad(planes, ((0, 0), (reach + 1, reach), (0, 0))).cumsum(axis=1)
    width = 2 * reach + 1
    means: NDArray[np.float32] = (sums[:, width:] - sums[:, :-width]) / width
    return means
