"""Files that stand in for pictures, sounds and fonts that a replay names and this machine lacks."""

import io
import shutil
import struct
import tempfile
import wave
import weakref
import zlib
from functools import cached_property
from pathlib import Path

from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.schema.errors import Fault

_SQUARE = 8  # pixels, and so one byte of a row
_BACKDROP_SIDE = 200
#: Two colours with alpha. A picture that may fill the screen is faint, so as to hide nothing.
_BRIGHT = (255, 0, 255, 220, 130, 0, 160, 220)
_FAINT = (140, 140, 160, 70, 90, 90, 110, 70)


class Placeholders:
    """They lie in a temporary folder, which lasts as long as this object."""

    def __init__(self) -> None:
        self.count = 0

    def make(self, file: LoadedFile) -> Path:
        """A chequered picture of the same size, silence, or a plain font. Raises `Fault`."""
        self.count += 1
        if file.size:
            suffix, content = ".png", _chequered(file.size)
        else:
            suffix, content = (".ttf", _plain_font()) if file.is_font else (".wav", _silence())
        try:
            path = self._folder / f"{self.count}{suffix}"
            path.write_bytes(content)
        except OSError as error:
            raise Fault(f"cannot save a placeholder for this file: {error.strerror}") from None
        return path

    @cached_property
    def _folder(self) -> Path:
        folder = tempfile.mkdtemp(prefix="ecsarcade-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        return Path(folder)


def _chequered(size: tuple[int, int]) -> bytes:
    """A PNG of one bit a pixel. Pillow would hold a byte for each."""
    width, height = size
    squares = -(-width // _SQUARE)
    # Each row starts with its filter, 0.
    even, odd = (b"\0" + (pair * squares)[:squares] for pair in (b"\0\xff", b"\xff\0"))
    band = even * _SQUARE + odd * _SQUARE
    rows = (band * (height // (2 * _SQUARE) + 1))[: height * len(even)]
    colors = _FAINT if min(size) >= _BACKDROP_SIDE else _BRIGHT
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 3, 0, 0, 0),
        b"PLTE" + bytes(colors[:3] + colors[4:7]),
        b"tRNS" + bytes(colors[3::4]),
        b"IDAT" + zlib.compress(rows, 1),
        b"IEND",
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )


def _plain_font() -> bytes:
    """The one that comes with Pillow."""
    from PIL import ImageFont

    font = ImageFont.load_default(size=10)
    assert isinstance(font, ImageFont.FreeTypeFont)
    return font.font_bytes


def _silence() -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as sound:
        sound.setparams((1, 2, 8_000, 0, "NONE", ""))
        sound.writeframes(bytes(1_600))
    return buffer.getvalue()
