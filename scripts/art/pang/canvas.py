"""The pixels of one picture, and the ways to save them."""

import zlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image

from .raster import Field, value_noise


class Canvas:
    """A transparent picture with a random stream seeded by its name."""

    def __init__(self, width: int, height: int, name: str = "") -> None:
        self.width, self.height = width, height
        self.rgb = np.zeros((height, width, 3))
        self.opaque = np.zeros((height, width), dtype=bool)
        self.y: Field = np.indices((height, width), dtype=float)[0]
        self.x: Field = np.indices((height, width), dtype=float)[1]
        self.random = np.random.default_rng(zlib.crc32(name.encode()))
        self.sun_side = -1  # -1 lights things from the left, 1 from the right

    def noise_at(self, u: Field, v: Field, octaves: int = 3) -> Field:
        """Return fresh fractal noise, from about -1 to 1, with one bump to each unit."""
        lattice = self.random.uniform(-1, 1, (64, 64))
        layers = [value_noise(lattice, u * 2**n + n, v * 2**n) * 0.55**n for n in range(octaves)]
        total: Field = np.sum(layers, axis=0)
        return total

    def noise(self, width: float, height: float, octaves: int = 3) -> Field:
        """Return fresh noise whose bumps have the given size in pixels."""
        return self.noise_at(self.x / width, self.y / height, octaves)

    def image(self) -> Image.Image:
        layers = np.dstack([self.rgb.clip(0, 255).round(), self.opaque * 255])
        return Image.fromarray((layers * self.opaque[..., None]).astype(np.uint8))


def sheet(frames: Sequence[Image.Image], columns: int = 0) -> Image.Image:
    """Lay frames of one size out in rows; in one row unless `columns` is given."""
    columns = columns or len(frames)
    width, height = frames[0].size
    result = Image.new("RGBA", (width * columns, height * -(-len(frames) // columns)))
    for index, frame in enumerate(frames):
        result.paste(frame, (index % columns * width, index // columns * height))
    return result


def save(image: Image.Image, path: Path, pixel: int = 2) -> None:
    """Write a palette PNG with each pixel enlarged to a square of `pixel`."""
    pixels = np.asarray(image)
    clear = pixels[..., 3] == 0
    indexed = image.convert("RGB").quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    palette = indexed.getpalette() or []
    spare = len(palette) // 3
    indices = np.where(clear, spare, np.asarray(indexed)).astype(np.uint8)
    result = Image.fromarray(indices.repeat(pixel, axis=0).repeat(pixel, axis=1))
    result.putpalette([*palette, 0, 0, 0])
    if clear.any():
        result.info["transparency"] = spare
    path.parent.mkdir(parents=True, exist_ok=True)
    result.save(path, optimize=True)
