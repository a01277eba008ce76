"""Array helpers: colour ramps, dithering, noise and measurements of masks."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Field: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]

BAYER = (np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) + 0.5) / 16


def colours(ramp: str, steps: int = 0) -> Field:
    """Parse hex colours parted by spaces, resampled to `steps` colours if that is given."""
    stops = np.array([list(bytes.fromhex(word)) for word in ramp.split()], dtype=float)
    places = np.linspace(0, len(stops) - 1, steps or len(stops))
    return np.stack([np.interp(places, range(len(stops)), band) for band in stops.T], axis=1)


def dithered(value: Field, top: int, strength: float) -> NDArray[np.intp]:
    """Turn values from 0 to 1 into whole levels from 0 to `top`, with an ordered dither."""
    rows, columns = np.indices(value.shape)
    threshold = (BAYER[rows % 4, columns % 4] - 0.5) * strength
    levels: NDArray[np.intp] = np.floor(value * top + 0.5 + threshold).clip(0, top).astype(np.intp)
    return levels


def value_noise(lattice: Field, u: Field, v: Field) -> Field:
    """Blend smoothly between the points of a square lattice that repeats."""
    size = len(lattice)
    i, j = np.floor(u).astype(int), np.floor(v).astype(int)
    s, t = (part * part * (3 - 2 * part) for part in (u - i, v - j))
    upper, lower = (
        lattice[row % size, i % size] * (1 - s) + lattice[row % size, (i + 1) % size] * s
        for row in (j, j + 1)
    )
    blend: Field = upper * (1 - t) + lower * t
    return blend


def shifted(mask: Mask, dx: int, dy: int) -> Mask:
    """Move a mask, repeating its border into the gap."""
    height, width = mask.shape
    rows = (np.arange(height) - dy).clip(0, height - 1)
    moved: Mask = mask[rows][:, (np.arange(width) - dx).clip(0, width - 1)]
    return moved


def across(mask: Mask) -> Field:
    """Tell how far along its horizontal run each pixel lies, from 0 to 1."""
    index = np.arange(mask.shape[1])
    start = np.maximum.accumulate(np.where(mask, -1, index), axis=1)
    end = np.minimum.accumulate(np.where(mask, len(index), index)[:, ::-1], axis=1)[:, ::-1]
    share: Field = (index - start) / np.maximum(end - start, 1)
    return share


def blurred(field: Field, radius: int) -> Field:
    """Soften a field with two passes of a box filter along each axis."""
    span = 2 * radius + 1
    for _ in range(4):
        sums = np.pad(field, ((radius + 1, radius), (0, 0)), mode="edge").cumsum(axis=0)
        field = ((sums[span:] - sums[:-span]) / span).T
    return field


def points(path: str, smooth: bool = False) -> Field:
    """Parse "x,y x,y ...". Smoothing cuts the corners and keeps both ends."""
    corners: Field = np.array([pair.split(",") for pair in path.split()], dtype=float)
    for _ in range(3 if smooth else 0):
        before, after = corners[:-1], corners[1:]
        cuts = np.stack([before * 0.75 + after * 0.25, before * 0.25 + after * 0.75], axis=1)
        corners = np.vstack([corners[:1], cuts.reshape(-1, 2), corners[-1:]])
    return corners
