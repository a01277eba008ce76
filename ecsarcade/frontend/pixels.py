"""A drawn frame as a NumPy array."""

import numpy as np
import pygame
from numpy.typing import NDArray


def pixels_of(
    frame: pygame.Surface, size: tuple[int, int] | None = None, grayscale: bool = False
) -> NDArray[np.uint8]:
    """A new array of rows, columns and channels: red, green and blue, or one of grey."""
    if size is not None and size != frame.size:
        frame = pygame.transform.smoothscale(frame, size)
    if grayscale:
        frame = pygame.transform.grayscale(frame)
    flat = np.frombuffer(pygame.image.tobytes(frame, "RGB"), np.uint8)
    return flat.reshape(frame.height, frame.width, 3)[:, :, : 1 if grayscale else 3].copy()
