"""What a PNG or JPEG file says of itself, read without decoding it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecsarcade.formats.picture_headers import PNG_SIGNATURE, jpeg_header, png_header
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

_PNG_SIZE_BYTES = 16  # the first chunk, as far as the width and height
_JPEG_HEADER_BYTES = 8_000_000  # with its thumbnails and colour profile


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
        with path.open("rb") as file:
            start = file.read(len(PNG_SIGNATURE))
            is_jpeg = start != PNG_SIGNATURE
            data = start + file.read(_JPEG_HEADER_BYTES if is_jpeg else _PNG_SIZE_BYTES)
    except OSError as error:
        raise Fault(f"cannot read '{path.name}': {error.strerror}") from None
    header = jpeg_header(data) if is_jpeg else png_header(data)
    if header is None:
        advice = "export it as one, not just rename it"
        raise Fault(f"'{path.name}' is not a PNG or JPEG picture; {advice}")
    width, height, orientation = header
    if not 0 < width * height <= IMAGE_PIXELS or max(width, height) > IMAGE_SIDE:
        raise Fault(
            f"'{path.name}' is {width:,} by {height:,}; the image size limit is "
            f"{IMAGE_SIDE:,} pixels a side and {IMAGE_PIXELS:,} in all"
        )
    if status.st_size > IMAGE_BYTES:
        raise Fault(f"'{path.name}' is past the image file limit of {IMAGE_BYTES:,} bytes")
    size = (height, width) if orientation > 4 else (width, height)
    return PictureFile(path, size, status.st_mtime_ns, place, is_jpeg, orientation)


class PictureField(File):
    """Gives a `PictureFile`."""

    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(" ".join(PICTURE_SUFFIXES), doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        picture = inspect_picture(super().read(node, scope).fixed, node.place)
        scope.vocabulary.note_use("picture file", str(picture.path), node.place)
        return constant(picture)
