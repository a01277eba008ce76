"""Measures an MP3 file by stepping through its frames, since it need not state its length."""

import re
from functools import cache
from typing import BinaryIO

from ecsarcade.schema.errors import Fault

MP3_BYTES = 32_000_000

#: A frame of layer III starts with a sync word and its version, then its bit and sample rates.
_FRAME = re.compile(rb"\xff[\xe2\xe3\xf2\xf3\xfa\xfb][\x10-\xef]")
_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160),
}
_RATES = (44_100, 48_000, 32_000, 0)
_RATE_DIVISORS = {3: 1, 2: 2, 0: 4}  # of MPEG 1, 2 and 2.5
_FRAME_COUNT = re.compile(rb"(?:Xing|Info)\0\0\0[\1\3\5\7\x09\x0b\x0d\x0f](....)", re.S)
_MOST_GAPS = 10_000


def starts_as_mp3(start: bytes) -> bool:
    return start.startswith(b"ID3") or _FRAME.match(start) is not None


def measure_mp3(file: BinaryIO) -> tuple[float, bool]:
    """How long it plays, and whether it has all the frames that it promises."""
    data = _after_tag(file)
    seconds, frames, gaps, at, is_whole = 0.0, 0, 0, 0, True
    # Tags and damage lie between frames, so a frame counts only if it adjoins another.
    while found := _FRAME.search(data, at):
        at = found.start()
        length, _ = _frame(found[0])
        if not length or not _FRAME.match(data, at + length):
            at, gaps = at + 1, gaps + 1
            if gaps > _MOST_GAPS:
                raise Fault("this file is damaged: much of it is not MP3")
            continue
        while (found := _FRAME.match(data, at)) and (frame := _frame(found[0]))[0]:
            at, seconds, frames = at + frame[0], seconds + frame[1], frames + 1
        is_whole = at <= len(data)
    if not frames:
        raise Fault("this file is not a WAV, OGG or MP3 file inside; export it as one")
    promised = _FRAME_COUNT.search(data, 0, 64)
    return seconds, is_whole and not (promised and frames < int.from_bytes(promised[1]))


def _after_tag(file: BinaryIO) -> bytes:
    file.seek(0)
    header = file.read(10)
    size = sum(byte << 7 * place for place, byte in enumerate(reversed(header[6:])))
    file.seek(len(header) + size if header.startswith(b"ID3") else 0)
    data = file.read(MP3_BYTES + 1)
    if len(data) > MP3_BYTES:
        raise Fault(f"this is past the MP3 file limit of {MP3_BYTES:,} bytes")
    return data


@cache
def _frame(header: bytes) -> tuple[int, float]:
    """Its length in bytes and in seconds; 0 if it cannot be a frame."""
    version = header[1] >> 3 & 3
    rate = _RATES[header[2] >> 2 & 3] // _RATE_DIVISORS[version]
    if not rate:
        return 0, 0.0
    samples = 1152 if version == 3 else 576
    bits_a_second = _KILOBITS[version == 3][header[2] >> 4] * 1000
    return samples // 8 * bits_a_second // rate + (header[2] >> 1 & 1), samples / rate
