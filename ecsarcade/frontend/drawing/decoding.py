"""The pixels of a PNG or JPEG file."""

import sys
import warnings

import numpy as np
import pygame

from ecsarcade.formats.pictures import PictureFile, inspect_picture
from ecsarcade.frontend.drawing.picture import Pixels, alphas_of, pixels_of
from ecsarcade.schema.errors import ContentError, Fault


def decode_picture(picture: PictureFile) -> Pixels:
    """Raises `ContentError`, at the place that names the file."""
    name = picture.path.name
    try:
        now = inspect_picture(picture.path, picture.place)
        if now.size != picture.size:
            raise Fault(f"'{name}' has changed its size since the game was loaded")
        # pygame misreads CMYK and does not notice a JPEG that is cut short. A page has no Pillow.
        read = _by_pillow if now.is_jpeg and sys.platform != "emscripten" else _by_pygame
        return _upright(read(now), now.orientation)
    except Fault as fault:
        raise ContentError.at(picture.place, str(fault)) from None
    except (pygame.error, OSError) as error:
        message = f"'{name}' is damaged ({error}); export it again"
        raise ContentError.at(picture.place, message) from None


def _by_pygame(picture: PictureFile) -> Pixels:
    with picture.path.open("rb") as file:
        image = pygame.image.load(file, "picture.jpg" if picture.is_jpeg else "picture.png")
    pixels = pixels_of(image)
    if image.get_colorkey() is not None:
        pixels[alphas_of(image) == 0] = 0
    return pixels


def _by_pillow(picture: PictureFile) -> Pixels:
    from PIL.JpegImagePlugin import JpegImageFile

    with warnings.catch_warnings(action="ignore"), JpegImageFile(picture.path) as image:
        data = image.convert("RGBA").tobytes("raw", "BGRA")
        return np.frombuffer(data, "<u4").reshape(image.height, image.width)


def _upright(pixels: Pixels, orientation: int) -> Pixels:
    # EXIF counts four ways to mirror, and then the same four with the axes swapped.
    is_swapped, mirroring = divmod(orientation - 1, 4)
    across, down = ((1, 1), (-1, 1), (-1, -1), (1, -1))[mirroring]
    turned = (pixels.T if is_swapped else pixels)[::down, ::across]
    return np.require(turned, requirements=["C_CONTIGUOUS", "WRITEABLE"])
