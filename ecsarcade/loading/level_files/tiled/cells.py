"""Decodes a tile layer's cells, in every encoding, and never unpacks more than they can hold."""

import base64
import sys
import zlib
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade import revisions
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault

Gids = NDArray[np.uint32]
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
NUMBER_BITS = (1 << 28) - 1
_ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


class Cells(NamedTuple):
    left: int
    top: int
    gids: Gids  # a tile's number through the tilesets, with its flips in the top bits


def read_cells(layer: Element, remarks: Remarks) -> Cells:
    """A layer of an infinite map is cut down to the cells that it uses."""
    data, x, y = layer.values.get("data", ""), 0, 0
    if revisions.reads_maps_in_full():
        x, y = (int(remarks.leniently(layer.number, axis, 0.0)) for axis in "xy")
    if "chunks" not in layer.values and (not isinstance(data, str) or data.strip()):
        return Cells(x, y, _decode(layer, layer))
    chunks = layer.children("chunks")
    if sum(chunk.whole("width") * chunk.whole("height") for chunk in chunks) > 2 * limits.MAP_CELLS:
        raise _too_large(layer)
    pieces = [piece for chunk in chunks if (piece := _trimmed(chunk, layer)).gids.size]
    left = min((piece.left for piece in pieces), default=0)
    top = min((piece.top for piece in pieces), default=0)
    width = max((piece.left + piece.gids.shape[1] - left for piece in pieces), default=0)
    height = max((piece.top + piece.gids.shape[0] - top for piece in pieces), default=0)
    if width * height > limits.MAP_CELLS:
        raise _too_large(layer)
    gids = np.zeros((height, width), np.uint32)
    for column, row, part in pieces:
        gids[row - top :, column - left :][: part.shape[0], : part.shape[1]] = part
    return Cells(x + left, y + top, gids)


def _too_large(element: Element) -> ContentError:
    return element.mistake(f"past the map size limit of {limits.MAP_CELLS:,} cells in a layer")


def _trimmed(chunk: Element, layer: Element) -> Cells:
    x, y = (chunk.whole(axis, least=-limits.FIELD_SIDE) for axis in "xy")
    gids = _decode(chunk, layer)
    rows, columns = gids.nonzero()
    if not rows.size:
        return Cells(x, y, gids[:0])
    left, top = int(columns.min()), int(rows.min())
    return Cells(x + left, y + top, gids[top : rows.max() + 1, left : columns.max() + 1])


def _decode(holder: Element, layer: Element) -> Gids:
    width, height = holder.whole("width"), holder.whole("height")
    if width * height > limits.MAP_CELLS:
        raise _too_large(holder)
    try:
        gids = _numbers(holder.values.get("data"), layer, width * height)
        if len(gids) != width * height:
            found = "more" if len(gids) > width * height else f"{len(gids):,}"
            raise Fault(f"{width} by {height} cells need {width * height:,} tiles; found {found}")
    except Fault as fault:
        raise holder.mistake(f"layer '{layer.text('name')[:60]}': {fault}") from None
    return gids.reshape(height, width)


def _numbers(data: object, layer: Element, count: int) -> Gids:
    encoding = layer.text("encoding", "csv")
    if encoding not in ("csv", "base64"):
        raise Fault(f"unknown encoding '{encoding[:20]}'; choose CSV or Base64 in Tiled")
    if isinstance(data, str) and encoding == "base64":
        try:
            packed = base64.b64decode("".join(data.split()), validate=True)
        except ValueError:
            raise Fault("its Base64 is damaged") from None
        raw = _unpack(packed, layer.text("compression"), 4 * count + 4)
        return np.frombuffer(raw[: len(raw) // 4 * 4], "<u4").astype(np.uint32)
    if isinstance(data, str):
        words = data.replace(",", " ").split()
        data = [int(word) if word.isdecimal() and len(word) < 11 else word for word in words]
    if not isinstance(data, list):
        raise Fault("its data is missing")
    for number in data:
        if type(number) is not int or not 0 <= number < 2**32:
            raise Fault(f"'{str(number)[:20]}' is not a tile's number")
    return np.array(data, np.uint32)


def _unpack(packed: bytes, compression: str, most: int) -> bytes:
    if compression == "zstd":
        return _unpack_zstd(packed, most)
    if compression not in ("", "zlib", "gzip"):
        raise Fault(f"unknown compression '{compression[:20]}'; choose gzip, zlib or Zstandard")
    try:
        return zlib.decompressobj(_ZLIB_OR_GZIP).decompress(packed, most) if compression else packed
    except zlib.error:
        raise Fault(f"its {compression} data is damaged") from None


def _unpack_zstd(packed: bytes, most: int) -> bytes:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(packed, most)
    except zstd.ZstdError:
        raise Fault("its zstd data is damaged") from None
