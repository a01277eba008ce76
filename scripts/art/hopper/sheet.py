"""Frames side by side."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PIL import Image, ImageDraw

T = TypeVar("T")
Pen = ImageDraw.ImageDraw


def sheet(
    size: tuple[int, int], draw: Callable[[Pen, T], None], frames: Sequence[T]
) -> Image.Image:
    whole = Image.new("RGBA", (size[0] * len(frames), size[1]))
    for index, each in enumerate(frames):
        frame = Image.new("RGBA", size)
        draw(ImageDraw.Draw(frame), each)
        whole.paste(frame, (index * size[0], 0))
    return whole
