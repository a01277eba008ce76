"""The pixels of sprites, decoded when they are first drawn."""

import numpy as np

from ecsarcade.formats.aseprite import Cel
from ecsarcade.formats.pictures import PictureFile
from ecsarcade.formats.pixel_rows import Drawn
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.decoding import decode_picture
from ecsarcade.frontend.drawing.picture import Pixels, pack
from ecsarcade.presentation.sprites import Flipbook, Sprite
from ecsarcade.schema.colors import rgb

_sheets: PixelCache[Pixels] = PixelCache(1_500_000)


def frame_pixels(sprite: Sprite, frame: int) -> Pixels:
    if isinstance(sprite, Flipbook):
        return frame_pixels(*sprite.pages[frame])
    source = sprite.source
    key = (source.path, source.changed, source.size) if isinstance(source, PictureFile) else source
    sheet = _sheets.get(key)
    if sheet is None:
        sheet = decode_picture(source) if isinstance(source, PictureFile) else _paint(source)
        _sheets.put(key, sheet, source.size)
    if sprite.cels:
        pixels = _untrimmed(sheet, sprite.cels[frame], sprite.size)
    else:
        pixels = _part(sheet, sprite.corner(frame), sprite.size)
    if sprite.transparent is None:
        return pixels
    return np.where(pixels == pack(rgb(sprite.transparent)), np.uint32(0), pixels)


def _part(pixels: Pixels, corner: tuple[int, int], size: tuple[int, int]) -> Pixels:
    return pixels[corner[1] : corner[1] + size[1], corner[0] : corner[0] + size[0]]


def _untrimmed(sheet: Pixels, cel: Cel, size: tuple[int, int]) -> Pixels:
    kept = np.rot90(_part(sheet, cel.corner, cel.size), int(cel.is_rotated))
    frame = np.zeros(size[::-1], np.uint32)
    _part(frame, cel.offset, (kept.shape[1], kept.shape[0]))[...] = kept
    return frame


def _paint(drawn: Drawn) -> Pixels:
    codes = np.frombuffer("".join(drawn.rows).encode("utf-32-le", "surrogatepass"), "<u4")
    used, which = np.unique(codes, return_inverse=True)
    inks = {ord(char): pack(rgb(color)) for char, color in drawn.palette}
    colors = np.array([inks.get(code, 0) for code in used.tolist()], np.uint32)
    return colors[which].reshape(len(drawn.rows), -1)
