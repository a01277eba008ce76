"""A replay as bytes: gzip around a line of JSON, then lines of input and of hashes.

The file may be a stranger's, so every field is checked and every size is bounded.
"""

import gzip
import io
import itertools
import json
import math
import re
import zlib
from collections.abc import Callable
from typing import Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.simulation.replay import (
    CHECK_EVERY,
    MOST_TICKS,
    Inputs,
    LevelText,
    Location,
    Origin,
    Replay,
)

FORMAT = 1
KIND = "ecsarcade replay"
MOST_BYTES = 80_000_000
MOST_HEADER_BYTES = 2 * limits.FILE_BYTES
MOST_CONTROLS = 1_024
MOST_MODS = 100

_GZIP = 31  # zlib's window bits for it
_HASH = re.compile(r"[0-9a-f]{16}")
_INPUT_LINE = re.compile(rb"([1-9]\d{0,8}) ([0-9a-f]{1,256})(?: (\S{1,32}) (\S{1,32}))?\n")
_CHECK_LINE = re.compile(rb"= ([0-9a-f]{16})\n")
_LONGEST_LINE = 400


class Encoder:
    """Encodes a replay again and again as it grows, at the cost of only the new ticks."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(wbits=_GZIP)
        self._body = bytearray()
        self._ticks_done: int | None = None

    def encode(self, replay: Replay) -> bytes:
        self._body += self._compressor.compress("".join(self._new_lines(replay)).encode())
        header = json.dumps(_header(replay)).encode() + b"\n"
        return zlib.compress(header, wbits=_GZIP) + self._body + self._compressor.copy().flush()

    def _new_lines(self, replay: Replay) -> list[str]:
        is_first, tick = self._ticks_done is None, self._ticks_done or 0
        lines = [f"= {replay.checks[0]}\n"] if is_first else []
        for stop in sorted({*(t for t in replay.checks if t > tick), replay.ticks} - {tick}):
            for (bits, pointer), run in itertools.groupby(replay.inputs.packed[tick:stop]):
                where = f" {float(pointer[0])!r} {float(pointer[1])!r}" if pointer else ""
                lines.append(f"{len(list(run))} {bits:x}{where}\n")
            if stop in replay.checks:
                lines.append(f"= {replay.checks[stop]}\n")
            tick = stop
        self._ticks_done = tick
        return lines


def _header(replay: Replay) -> dict[str, Any]:
    origin = replay.origin
    return {
        "kind": KIND,
        "format": FORMAT,
        "game": origin.game._asdict(),
        "mods": [mod._asdict() for mod in origin.mods],
        "level": origin.level if isinstance(origin.level, str) else origin.level._asdict(),
        "content_hash": origin.content_hash,
        "seed": replay.seed,
        "vars": replay.vars,
        "controls": replay.inputs.controls,
        "ticks": replay.ticks,
        "final_hash": replay.final_hash,
        "ends_in_error": replay.ends_in_error,
    }


def decode(data: bytes, file: str) -> Replay:
    """Raises `ContentError`, with a line of the uncompressed text."""
    reader = _Reader()
    try:
        if not data.startswith(b"\x1f\x8b"):
            raise Fault("this is not a replay; make one with 'ecsarcade play GAME --record FILE'")
        return reader.read(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))))
    except Fault as fault:
        message = str(fault)
    except EOFError:
        message = "this replay is cut short"
    except (OSError, zlib.error):
        message = "this replay is damaged: it cannot be decompressed"
    raise ContentError.at(Place(file, reader.line), message)


class _Reader:
    def __init__(self) -> None:
        self.line = 1

    def read(self, stream: io.BufferedReader) -> Replay:
        header = _parse_header(stream.readline(MOST_HEADER_BYTES + 1))
        replay = _empty_replay(header)
        ticks = _field(header, "ticks", "a whole number", lambda v: type(v) is int and v >= 0)
        if ticks > MOST_TICKS:
            raise Fault(f"past the replay length limit of {MOST_TICKS:,} ticks")
        size = 0
        while text := stream.readline(_LONGEST_LINE):
            self.line += 1
            size += len(text)
            if size > MOST_BYTES:
                raise Fault(f"past the replay size limit of {MOST_BYTES:,} bytes, decompressed")
            _read_line(text, replay, ticks)
        if len(replay.inputs.packed) < ticks or 0 not in replay.checks:
            raise Fault(f"this replay is cut short: it holds {replay.ticks:,} of {ticks:,} ticks")
        return replay


def _read_line(text: bytes, replay: Replay, ticks: int) -> None:
    packed = replay.inputs.packed
    if match := _INPUT_LINE.fullmatch(text):
        count, bits = int(match[1]), int(match[2], 16)
        if len(packed) + count > ticks:
            raise Fault(f"this replay is damaged: it holds more than its {ticks:,} ticks")
        if bits >> len(replay.inputs.controls):
            raise Fault("this replay is damaged: it holds a control that it does not name")
        packed += [(bits, _pointer(match[3], match[4]) if match[3] else None)] * count
    elif (match := _CHECK_LINE.fullmatch(text)) and len(packed) not in replay.checks:
        if len(replay.checks) > ticks // CHECK_EVERY:
            raise Fault("this replay is damaged: it holds more than one hash for each second")
        replay.checks[len(packed)] = match[1].decode()
    else:
        raise Fault("this replay is damaged: expected some ticks' input, or one hash")


def _pointer(x: bytes, y: bytes) -> tuple[float, float]:
    try:
        pointer = float(x), float(y)
    except ValueError:
        pointer = math.nan, math.nan
    if not math.isfinite(pointer[0] + pointer[1]):
        raise Fault("this replay is damaged: the pointer should be two finite numbers")
    return pointer


def _parse_header(text: bytes) -> dict[str, Any]:
    if len(text) > MOST_HEADER_BYTES:
        raise Fault(f"past the limit of {MOST_HEADER_BYTES:,} bytes in a replay's first line")
    try:
        header = json.loads(text)
    except (ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("kind") != KIND:
        raise Fault("this is not a replay, or its first line is damaged")
    version = _field(header, "format", "a whole number", lambda v: type(v) is int and 0 < v < 1e9)
    if version > FORMAT:
        raise Fault(
            f"this replay is from a later version of ecsarcade (format {version}; this one reads "
            f"up to {FORMAT}). Update ecsarcade to play it"
        )
    return header


def _empty_replay(header: dict[str, Any]) -> Replay:
    mods = _field(header, "mods", f"up to {MOST_MODS} mods", _list_of(_is_location, MOST_MODS))
    origin = Origin(
        Location(**_field(header, "game", "a name and two paths", _is_location)),
        tuple(Location(**mod) for mod in mods),
        _level(header),
        _field(header, "content_hash", "a hash", _is_hash),
    )
    names = _list_of(_is_name, MOST_CONTROLS)
    return Replay(
        origin,
        _field(header, "seed", "a whole number", lambda v: type(v) is int),
        _field(header, "vars", "a map", lambda v: isinstance(v, dict) and all(map(_is_name, v))),
        Inputs(_field(header, "controls", f"up to {MOST_CONTROLS:,} names", names)),
        final_hash=_field(header, "final_hash", "a hash", lambda v: v is None or _is_hash(v)),
        ends_in_error=_field(header, "ends_in_error", "true or false", lambda v: type(v) is bool),
    )


def _level(header: dict[str, Any]) -> str | LevelText | Location:
    level = header.get("level")
    if isinstance(level, dict) and "text" in level:
        return LevelText(**_field(header, "level", "a file's name and text", _is_level_text))
    if isinstance(level, dict):
        return Location(**_field(header, "level", "a name and two paths", _is_location))
    return str(_field(header, "level", "a name", _is_name))


def _field(header: dict[str, Any], key: str, wanted: str, accepts: Callable[[Any], bool]) -> Any:
    if key not in header or not accepts(header[key]):
        raise Fault(f"this replay is damaged: '{key}' should be {wanted}")
    return header[key]


def _list_of(accepts: Callable[[Any], bool], most: int) -> Callable[[Any], bool]:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(accepts, value))


def _is_hash(value: Any) -> bool:
    return isinstance(value, str) and bool(_HASH.fullmatch(value))


def _is_line(value: Any) -> bool:
    """Safe to show: a terminal would obey control characters."""
    return (
        isinstance(value, str) and re.fullmatch(r"[^\0-\x1f\x7f-\x9f]{0,4096}", value) is not None
    )


def _is_name(value: Any) -> bool:
    return _is_line(value) and 0 < len(value) <= 255


def _is_file_name(value: Any) -> bool:
    return _is_name(value) and value not in (".", "..") and not re.search(r"[/\\]|^.:", value)


def _is_location(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and set(value) == set(Location._fields)
        and _is_file_name(value["name"])
        and all(map(_is_line, value.values()))
    )


def _is_level_text(value: dict[str, Any]) -> bool:
    return (
        set(value) == set(LevelText._fields)
        and _is_file_name(value["name"])
        and isinstance(value["text"], str)
    )
