"""What a PNG file says of itself, read without decoding it."""

import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.fields import REQUIRED
from ecsarcade.schema.files import File
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value, constant

IMAGE_SIDE = 8_192
IMAGE_PIXELS = 4_096 * 4_096
IMAGE_BYTES = 64_000_000

_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


@dataclass(frozen=True)
class Png:
    path: Path
    size: tuple[int, int]
    changed: int  # tells a saved file from its earlier self in caches
    place: Place  # where content names it


def inspect_png(path: Path, place: Place) -> Png:
    """Raises `Fault` unless the file starts as a PNG within the limits."""
    try:
        status = path.stat()
        with path.open("rb") as file:
            header = file.read(len(_START) + 8)
    except OSError as error:
        raise Fault(f"cannot read '{path.name}': {error.strerror}") from None
    if len(header) < len(_START) + 8 or not header.startswith(_START):
        raise Fault(f"'{path.name}' is not a PNG picture; export it as PNG, not just rename it")
    width, height = struct.unpack(">II", header[len(_START) :])
    if not 0 < width * height <= IMAGE_PIXELS or max(width, height) > IMAGE_SIDE:
        raise Fault(
            f"'{path.name}' is {width:,} by {height:,}; the image size limit is "
            f"{IMAGE_SIDE:,} pixels a side and {IMAGE_PIXELS:,} in all"
        )
    if status.st_size > IMAGE_BYTES:
        raise Fault(f"'{path.name}' is past the image file limit of {IMAGE_BYTES:,} bytes")
    return Png(path, (width, height), status.st_mtime_ns, place)


class PngFile(File):
    """Gives a `Png`."""

    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(".png", doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        return constant(inspect_png(super().read(node, scope).fixed, node.place))
