"""The pixels of sprites, decoded when they are first drawn."""

import numpy as np
import pygame

from ecsarcade.formats.pixel_rows import Drawn
from ecsarcade.formats.png import Png, inspect_png
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.picture import Pixels, pack, pixels_of
from ecsarcade.presentation.sprites import Sprite
from ecsarcade.schema.colors import rgb
from ecsarcade.schema.errors import ContentError, Fault

_sheets: PixelCache[Pixels] = PixelCache(2_500_000)


def frame_pixels(sprite: Sprite, frame: int) -> Pixels:
    source = sprite.source
    key = (source.path, source.changed, source.size) if isinstance(source, Png) else source
    sheet = _sheets.get(key)
    if sheet is None:
        sheet = _decode(source) if isinstance(source, Png) else _paint(source)
        _sheets.put(key, sheet, source.size)
    (x, y), (width, height) = sprite.corner(frame), sprite.size
    pixels = sheet[y : y + height, x : x + width]
    if sprite.transparent is None:
        return pixels
    return np.where(pixels == pack(rgb(sprite.transparent)), np.uint32(0), pixels)


def _decode(png: Png) -> Pixels:
    name = png.path.name
    try:
        if inspect_png(png.path, png.place).size != png.size:
            raise Fault(f"'{name}' has changed its size since the game was loaded")
        with png.path.open("rb") as file:
            image = pygame.image.load(file, "picture.png")
    except Fault as fault:
        raise ContentError.at(png.place, str(fault)) from None
    except (pygame.error, OSError) as error:
        message = f"'{name}' is damaged ({error}); export it again"
        raise ContentError.at(png.place, message) from None
    pixels = pixels_of(image)
    if image.get_colorkey() is not None:
        pixels[pygame.surfarray.array_colorkey(image).T == 0] = 0
    return pixels


def _paint(drawn: Drawn) -> Pixels:
    codes = np.frombuffer("".join(drawn.rows).encode("utf-32-le", "surrogatepass"), "<u4")
    used, which = np.unique(codes, return_inverse=True)
    inks = {ord(char): pack(rgb(color)) for char, color in drawn.palette}
    colors = np.array([inks.get(code, 0) for code in used.tolist()], np.uint32)
    return colors[which].reshape(len(drawn.rows), -1)
