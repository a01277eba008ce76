"""Colour ramps, dithering and noise that tiles."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[np.float64]
Pixels = NDArray[np.uint8]

_BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]) / 16 - 15 / 32


def dither(shape: tuple[int, ...]) -> Field:
    rows, columns = np.indices(shape)
    pattern: Field = _BAYER[rows % 4, columns % 4]
    return pattern


def shade(ramp: str, light: Field, grain: float = 0.5) -> Pixels:
    """Light from 0 to 1 as the colours of a ramp, which is hex colours parted by spaces."""
    colours = np.array([ImageColor.getcolor(f"#{c}", "RGBA") for c in ramp.split()], np.uint8)
    steps = np.rint(light * (len(colours) - 1) + dither(light.shape) * grain)
    pixels: Pixels = colours[np.clip(steps, 0, len(colours) - 1).astype(int)]
    return pixels


def noise(size: tuple[int, int], feature: float, seed: int, roughness: float = 2.0) -> Field:
    """Mean 0 and deviation 1, with lumps about `feature` pixels wide. Its edges meet."""
    width, height = size
    white = np.random.default_rng(seed).normal(size=(height, width))
    frequency = np.hypot(np.fft.fftfreq(height)[:, None], np.fft.fftfreq(width))
    spectrum = np.fft.fft2(white) / (1 + (frequency * feature) ** 2) ** (roughness / 2)
    field = np.fft.ifft2(spectrum).real
    even: Field = (field - field.mean()) / field.std()
    return even


def slope(height: Field, reach: int = 1) -> Field:
    """How much a surface that tiles faces the light, which comes from the top left."""
    return np.roll(height, (-reach, -reach), (0, 1)) - np.roll(height, (reach, reach), (0, 1))


def sheet(frames: list[Image.Image]) -> Image.Image:
    width, height = frames[0].size
    strip = Image.new("RGBA", (width * len(frames), height))
    for index, frame in enumerate(frames):
        strip.paste(frame, (index * width, 0))
    return strip
