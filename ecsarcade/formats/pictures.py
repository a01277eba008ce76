"""What a PNG or JPEG file says of itself, read without decoding it."""

import hashlib
import io
import json
import warnings
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.fields import REQUIRED
from ecsarcade.schema.files import File
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value, constant

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg")
IMAGE_SIDE = 8_192
IMAGE_PIXELS = 4_096 * 4_096
IMAGE_BYTES = 64_000_000

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PNG_SIZE_BYTES = 16  # the first chunk, as far as the width and height
_PNG_FORMAT = bytes(5)  # the rest of it, which is the decoder's concern
_JPEG_HEADER_BYTES = 8_000_000  # with its thumbnails and colour profile
_EXIF_ORIENTATION = 0x0112

#: By a digest of a file's start, what Pillow read there for a web page, which has no Pillow.
_carried: dict[str, tuple[tuple[int, int], int]] = {}


@dataclass(frozen=True)
class PictureFile:
    path: Path
    size: tuple[int, int]  # upright
    changed: int  # tells a saved file from its earlier self in caches
    place: Place  # where content names it
    is_jpeg: bool
    orientation: int  # as EXIF counts them; 1 is upright


def inspect_picture(path: Path, place: Place) -> PictureFile:
    """Raises `Fault` unless the file starts as a PNG or JPEG within the limits."""
    try:
        status = path.stat()
        start = _start_of(path)
    except OSError as error:
        raise Fault(f"cannot read '{path.name}': {error.strerror}") from None
    try:
        (width, height), orientation = _carried.get(_digest(start)) or _header(start)
    except Exception:  # Pillow's plugins raise many kinds
        advice = "export it as one, not just rename it"
        raise Fault(f"'{path.name}' is not a PNG or JPEG picture; {advice}") from None
    if not 0 < width * height <= IMAGE_PIXELS or max(width, height) > IMAGE_SIDE:
        raise Fault(
            f"'{path.name}' is {width:,} by {height:,}; the image size limit is "
            f"{IMAGE_SIDE:,} pixels a side and {IMAGE_PIXELS:,} in all"
        )
    if status.st_size > IMAGE_BYTES:
        raise Fault(f"'{path.name}' is past the image file limit of {IMAGE_BYTES:,} bytes")
    is_jpeg = not start.startswith(_PNG_SIGNATURE)
    size = (height, width) if orientation > 4 else (width, height)
    return PictureFile(path, size, status.st_mtime_ns, place, is_jpeg, orientation)


def headers_to_carry(paths: Iterable[Path]) -> str:
    """For `take_headers`. The files must have passed `inspect_picture`."""
    headers = {_digest(start): _header(start) for start in map(_start_of, paths)}
    return json.dumps(headers, sort_keys=True)


def take_headers(carried: str) -> None:
    _carried.update(json.loads(carried))


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(len(_PNG_SIGNATURE))
        return start + file.read(_PNG_SIZE_BYTES if start == _PNG_SIGNATURE else _JPEG_HEADER_BYTES)


def _digest(start: bytes) -> str:
    return hashlib.blake2b(start, digest_size=8).hexdigest()


def _header(start: bytes) -> tuple[tuple[int, int], int]:
    """The size as stored, and the orientation."""
    if start.startswith(_PNG_SIGNATURE):
        return _png_header(start.removeprefix(_PNG_SIGNATURE))
    return _jpeg_header(start)


def _png_header(header: bytes) -> tuple[tuple[int, int], int]:
    """Only the first chunk: `Image.open` refuses odd metadata that the decoder passes over."""
    from PIL.PngImagePlugin import PngStream

    stream = PngStream(io.BytesIO(header + _PNG_FORMAT))
    stream.call(*stream.read())
    return stream.im_size, 1


def _jpeg_header(header: bytes) -> tuple[tuple[int, int], int]:
    from PIL.JpegImagePlugin import JpegImageFile

    with warnings.catch_warnings(action="ignore"):  # of damaged metadata
        image = JpegImageFile(io.BytesIO(header))
        orientation = image.getexif().get(_EXIF_ORIENTATION, 1)
    return image.size, int(orientation) if orientation in range(1, 9) else 1


class PictureField(File):
    """Gives a `PictureFile`."""

    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(" ".join(PICTURE_SUFFIXES), doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        picture = inspect_picture(super().read(node, scope).fixed, node.place)
        scope.vocabulary.note_use("picture file", str(picture.path), node.place)
        return constant(picture)
