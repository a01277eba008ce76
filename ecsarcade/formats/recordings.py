"""Checks WAV and OGG files by their headers, without decoding them."""

import os
import struct
from pathlib import Path
from typing import BinaryIO

from ecsarcade.schema.errors import Fault

_WAV_ENCODINGS = {1, 2, 3, 6, 7, 0x11, 0xFFFE}  # PCM, ADPCM, float, A-law, mu-law, extensible
_MAX_WAV_CHUNKS = 1000
_LARGEST_OGG_PAGE = 65_307


def seconds_of(path: Path) -> float:
    """How long a recording plays."""
    try:
        with path.open("rb") as file:
            start = file.read(12)
            if start.startswith(b"RIFF") and start.endswith(b"WAVE"):
                seconds = _wav_seconds(file)
            elif start.startswith(b"OggS"):
                seconds = _ogg_seconds(file)
            else:
                raise Fault("this file is not a WAV or OGG file inside; export it as one")
    except (struct.error, ZeroDivisionError) as error:
        raise Fault("this file is damaged: its header is incomplete") from error
    except OSError as error:
        raise Fault(f"this file cannot be read: {error.strerror}") from error
    if seconds <= 0:
        raise Fault("this file holds no sound")
    return seconds


def _wav_seconds(file: BinaryIO) -> float:
    bytes_a_second = 0
    for _ in range(_MAX_WAV_CHUNKS):
        kind, size = struct.unpack("<4sI", file.read(8))
        start = file.tell()
        if kind == b"data":
            return float(min(size, file.seek(0, os.SEEK_END) - start) / bytes_a_second)
        if kind == b"fmt ":
            encoding, _, rate, declared, block = struct.unpack("<HHIIH", file.read(14))
            if encoding not in _WAV_ENCODINGS:
                raise Fault("this file has an unusual encoding; export it as PCM")
            # A decoder goes by the rate, whatever the header declares. ADPCM halves each byte.
            bytes_a_second = min(declared, rate // 2 if encoding in (2, 0x11) else rate * block)
        file.seek(start + size + size % 2)
    raise Fault("this file is damaged: no sound follows its header")


def _ogg_seconds(file: BinaryIO) -> float:
    file.seek(0)
    _, found, header = file.read(512).partition(b"\x01vorbis")
    if not found:
        raise Fault("this file is not OGG Vorbis; export it as that, not as Opus")
    (rate,) = struct.unpack_from("<I", header, 5)
    file.seek(max(0, file.seek(0, os.SEEK_END) - _LARGEST_OGG_PAGE))
    last_page = file.read().rpartition(b"OggS\0")[2]
    (samples,) = struct.unpack_from("<q", last_page, 1)
    return float(samples / rate)
