"""The size and orientation in the first bytes of a PNG or JPEG. A web page has no Pillow."""

import contextlib
import re
import struct
from typing import NamedTuple

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_UPRIGHT = 1
_JPEG_SIGNATURE = b"\xff\xd8\xff"
# Decoders pass over stray bytes, and over the markers that have no length.
_SEGMENT = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])(..)", re.DOTALL)
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_SCAN, _METADATA = 0xDA, 0xE1
_EXIF = b"Exif\0\0"
_EXIF_ORIENTATION = 0x0112
_EXIF_SHORT = 3
_XMP_ORIENTATION = re.compile(rb'tiff:Orientation(?:="|>)([0-9])')


class Header(NamedTuple):
    width: int
    height: int
    orientation: int  # as EXIF counts them


def png_header(data: bytes) -> Header | None:
    if len(data) < 24 or data[12:16] != b"IHDR":
        return None
    return Header(int.from_bytes(data[16:20]), int.from_bytes(data[20:24]), _UPRIGHT)


def jpeg_header(data: bytes) -> Header | None:
    if not data.startswith(_JPEG_SIGNATURE):
        return None
    width = height = position = 0
    by_exif = by_xmp = None
    while segment := _SEGMENT.search(data, position):
        kind, position = segment[1][0], segment.start(2) + int.from_bytes(segment[2])
        body = data[segment.end() : position]
        if kind in _FRAMES:
            height, width = int.from_bytes(body[1:3]), int.from_bytes(body[3:5])
        elif kind == _METADATA and body.startswith(_EXIF):
            by_exif = by_exif or _exif_orientation(body.removeprefix(_EXIF))
        elif kind == _METADATA and (found := _XMP_ORIENTATION.search(body)):
            by_xmp = int(found[1])
        elif kind == _SCAN and width and height:
            said = by_exif or by_xmp
            return Header(width, height, said if said and said <= 8 else _UPRIGHT)
    return None


def _exif_orientation(tiff: bytes) -> int | None:
    order = "<" if tiff.startswith(b"II") else ">"
    with contextlib.suppress(struct.error, OverflowError):  # damaged metadata spoils no picture
        (directory,) = struct.unpack_from(f"{order}I", tiff, 4)
        (count,) = struct.unpack_from(f"{order}H", tiff, directory)
        for entry in range(directory + 2, directory + 2 + 12 * count, 12):
            tag, kind = struct.unpack_from(f"{order}HH", tiff, entry)
            if tag == _EXIF_ORIENTATION:
                size = "H" if kind == _EXIF_SHORT else "I"
                return int(struct.unpack_from(order + size, tiff, entry + 8)[0])
    return None
