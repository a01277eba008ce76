"""Checks WAV, OGG and MP3 files by their headers, without decoding them."""

import os
import struct
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ecsarcade.formats.mp3 import measure_mp3, starts_as_mp3
from ecsarcade.schema.errors import Fault

SOUND_SUFFIXES = (".wav", ".ogg", ".mp3")

_WAV_ENCODINGS = {1, 2, 3, 6, 7, 0x11, 0xFFFE}  # PCM, ADPCM, float, A-law, mu-law, extensible
_MAX_WAV_CHUNKS = 1000
_LARGEST_OGG_PAGE = 65_307
_UNKNOWN_WAV_SIZE = 0x7FFF_0000  # and up: what a program writes that cannot seek back
_OGG_LAST_PAGE = 4


class Recording(NamedTuple):
    seconds: float
    is_whole: bool  # if not, what is left of it still plays


def inspect_recording(path: Path) -> Recording:
    """Raises `Fault` unless the file has some sound in a known format."""
    try:
        with path.open("rb") as file:
            start = file.read(12)
            if start.startswith(b"RIFF") and start.endswith(b"WAVE"):
                found = _measure_wav(file)
            elif start.startswith(b"OggS"):
                found = _measure_ogg(file)
            elif starts_as_mp3(start):
                found = Recording(*measure_mp3(file))
            else:
                raise Fault("this file is not a WAV, OGG or MP3 file inside; export it as one")
    except (struct.error, ZeroDivisionError) as error:
        raise Fault("this file is damaged: its header is incomplete") from error
    except OSError as error:
        raise Fault(f"this file cannot be read: {error.strerror}") from error
    if found.seconds <= 0:
        raise Fault("this file holds no sound")
    return found


def _measure_wav(file: BinaryIO) -> Recording:
    bytes_a_second = 0
    for _ in range(_MAX_WAV_CHUNKS):
        kind, size = struct.unpack("<4sI", file.read(8))
        start = file.tell()
        if kind == b"data":
            present = file.seek(0, os.SEEK_END) - start
            is_whole = not present < size < _UNKNOWN_WAV_SIZE
            return Recording(min(size, present) / bytes_a_second, is_whole)
        if kind == b"fmt ":
            encoding, _, rate, declared, block = struct.unpack("<HHIIH", file.read(14))
            if encoding not in _WAV_ENCODINGS:
                raise Fault("this file has an unusual encoding; export it as PCM")
            # A decoder goes by the rate, whatever the header declares. ADPCM halves each byte.
            bytes_a_second = min(declared, rate // 2 if encoding in (2, 0x11) else rate * block)
        file.seek(start + size + size % 2)
    raise Fault("this file is damaged: no sound follows its header")


def _measure_ogg(file: BinaryIO) -> Recording:
    file.seek(0)
    _, found, header = file.read(512).partition(b"\x01vorbis")
    if not found:
        raise Fault("this file is not OGG Vorbis; export it as that, not as Opus")
    (rate,) = struct.unpack_from("<I", header, 5)
    file.seek(max(0, file.seek(0, os.SEEK_END) - _LARGEST_OGG_PAGE))
    last_page = file.read().rpartition(b"OggS\0")[2]
    flags, samples = struct.unpack_from("<Bq", last_page)
    segments = int.from_bytes(last_page[21:22])
    length = 22 + segments + sum(last_page[22 : 22 + segments])
    return Recording(samples / rate, bool(flags & _OGG_LAST_PAGE) and len(last_page) >= length)
