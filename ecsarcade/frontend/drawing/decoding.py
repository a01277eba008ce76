"""The pixels of a PNG or JPEG file."""

import warnings

import numpy as np
import pygame

from ecsarcade.formats.pictures import PictureFile, inspect_picture
from ecsarcade.frontend.drawing.picture import Pixels, pixels_of
from ecsarcade.schema.errors import ContentError, Fault


def decode_picture(picture: PictureFile) -> Pixels:
    """Raises `ContentError`, at the place that names the file."""
    name = picture.path.name
    try:
        now = inspect_picture(picture.path, picture.place)
        if now.size != picture.size:
            raise Fault(f"'{name}' has changed its size since the game was loaded")
        return _jpeg_pixels(now) if now.is_jpeg else _png_pixels(now)
    except Fault as fault:
        raise ContentError.at(picture.place, str(fault)) from None
    except (pygame.error, OSError) as error:
        message = f"'{name}' is damaged ({error}); export it again"
        raise ContentError.at(picture.place, message) from None


def _png_pixels(picture: PictureFile) -> Pixels:
    with picture.path.open("rb") as file:
        image = pygame.image.load(file, "picture.png")
    pixels = pixels_of(image)
    if image.get_colorkey() is not None:
        pixels[pygame.surfarray.array_colorkey(image).T == 0] = 0
    return pixels


def _jpeg_pixels(picture: PictureFile) -> Pixels:
    """By Pillow, since pygame misreads CMYK and does not notice a file that is cut short."""
    from PIL.JpegImagePlugin import JpegImageFile

    with warnings.catch_warnings(action="ignore"), JpegImageFile(picture.path) as image:
        data = image.convert("RGBA").tobytes("raw", "BGRA")
        pixels: Pixels = np.frombuffer(data, "<u4").reshape(image.height, image.width)
    # EXIF counts four ways to mirror, and then the same four with the axes swapped.
    is_swapped, mirroring = divmod(picture.orientation - 1, 4)
    across, down = ((1, 1), (-1, 1), (-1, -1), (1, -1))[mirroring]
    return (pixels.T if is_swapped else pixels)[::down, ::across].copy()
