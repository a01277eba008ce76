"""Checks TTF and OTF files by their tables of contents, without reading any glyph."""

import struct
from pathlib import Path

from ecsarcade.schema.errors import Fault

FONT_SUFFIXES = (".ttf", ".otf")
FONT_BYTES = 32_000_000

_SIGNATURES = (b"\0\1\0\0", b"true", b"OTTO")
_HEADER = struct.Struct(">4sH6x")  # signature, number of tables
_TABLE = struct.Struct(">8xII")  # offset, length
_PADDING = 3  # some tools leave out the last table's


def inspect_font(path: Path) -> int:
    """When the file was saved. Raises `Fault` unless it is a whole font within the limit."""
    try:
        status = path.stat()
        with path.open("rb") as file:
            signature, count = _HEADER.unpack(file.read(_HEADER.size).ljust(_HEADER.size))
            tables = file.read(count * _TABLE.size).ljust(count * _TABLE.size)
    except OSError as error:
        raise Fault(f"cannot read '{path.name}': {error.strerror}") from None
    if signature not in _SIGNATURES or not count:
        raise Fault(f"'{path.name}' is not a TTF or OTF font; convert it, not just rename it")
    if status.st_size > FONT_BYTES:
        raise Fault(f"'{path.name}' is past the font file limit of {FONT_BYTES:,} bytes")
    if max(map(sum, _TABLE.iter_unpack(tables))) > status.st_size + _PADDING:
        raise Fault(f"'{path.name}' is cut short; copy it again")
    return status.st_mtime_ns
