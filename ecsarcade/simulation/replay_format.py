"""A replay as bytes: gzip around a line of JSON, the content, then lines of input and hashes.

The file may be a stranger's, so every field is checked and every size is bounded.
"""

import gzip
import io
import itertools
import json
import math
import re
import zlib
from typing import Any

from ecsarcade.loading.bundle import MOST_MODS, Bundle
from ecsarcade.revisions import LATEST
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError, ContentError, Fault, Place
from ecsarcade.simulation.bundle_format import BundleReader, encode_bundle
from ecsarcade.simulation.replay import (
    CHECK_EVERY,
    MOST_TICKS,
    Inputs,
    LevelText,
    Location,
    NamedOrigin,
    Origin,
    Replay,
)
from ecsarcade.simulation.replay_fields import (
    checked,
    is_file_name,
    is_line,
    is_name,
    list_of,
    parse_object,
)

FORMAT = 2
KIND = "ecsarcade replay"
MOST_BYTES = 80_000_000
MOST_HEADER_BYTES = 2 * limits.FILE_BYTES
MOST_CONTROLS = 1_024

_GZIP = 31  # zlib's window bits for it
_HASH = re.compile(r"[0-9a-f]{16}")
_INPUT_LINE = re.compile(rb"([1-9]\d{0,8}) ([0-9a-f]{1,256})(?: (\S{1,32}) (\S{1,32}))?\n")
_CHECK_LINE = re.compile(rb"= ([0-9a-f]{16})\n")
_LONGEST_LINE = 400


class Encoder:
    """Encodes a replay again and again as it grows, at the cost of only the new ticks."""

    def __init__(self) -> None:
        self._compressor = zlib.compressobj(wbits=_GZIP)
        self._content = b""
        self._body = bytearray()
        self._ticks_done: int | None = None

    def encode(self, replay: Replay) -> bytes:
        origin = replay.origin
        if not isinstance(origin, Origin):
            raise ArgumentError("a replay of format 1 cannot be saved anew; copy its file")
        self._content = self._content or encode_content(origin.content)
        self._body += self._compressor.compress("".join(self._new_lines(replay)).encode())
        header = json.dumps(_header(replay, origin), default=dict).encode() + b"\n"
        ending = self._compressor.copy().flush()
        return b"".join([zlib.compress(header, wbits=_GZIP), self._content, self._body, ending])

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


def encode_content(content: Bundle) -> bytes:
    return zlib.compress(encode_bundle(content), wbits=_GZIP)


def with_content(encoded: bytes, content: bytes) -> bytes:
    """What an `Encoder` gave, with other content from `encode_content`. No input is decoded."""
    after_header = _after_member(encoded)
    return encoded[: -len(after_header)] + content + _after_member(after_header)


def _after_member(data: bytes) -> bytes:
    decompressor = zlib.decompressobj(_GZIP)
    decompressor.decompress(data)
    return decompressor.unused_data


def _header(replay: Replay, origin: Origin) -> dict[str, Any]:
    return {
        "kind": KIND,
        "format": FORMAT,
        "revision": origin.revision,
        "game": origin.game_name,
        "level": origin.level,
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
        is_first_format = header["format"] == 1
        origin = _named_origin(header) if is_first_format else self._origin(header, stream)
        replay = _empty_replay(header, origin)
        ticks = checked(header, "ticks", "a whole number", lambda v: type(v) is int and v >= 0)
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

    def _origin(self, header: dict[str, Any], stream: io.BufferedReader) -> Origin:
        revision = checked(header, "revision", "a whole number", _is_version)
        if revision > LATEST:
            raise Fault(_later_version("simulation revision", revision, LATEST))
        game = checked(header, "game", "a name", is_file_name)
        level = checked(header, "level", "a name", is_name)
        content_hash = checked(header, "content_hash", "a hash", _is_hash)
        reader = BundleReader(stream)
        try:
            return Origin(game, level, content_hash, revision, reader.read())
        finally:
            self.line += reader.lines_read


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
    header = parse_object(text)
    if header.get("kind") != KIND:
        raise Fault("this is not a replay, or its first line is damaged")
    version = checked(header, "format", "a whole number", _is_version)
    if version > FORMAT:
        raise Fault(_later_version("format", version, FORMAT))
    return header


def _later_version(what: str, found: int, known: int) -> str:
    return (
        f"this replay is from a later version of ecsarcade ({what} {found}; this one knows up to "
        f"{known}). Update ecsarcade to play it"
    )


def _named_origin(header: dict[str, Any]) -> NamedOrigin:
    mods = checked(header, "mods", f"up to {MOST_MODS} mods", list_of(_is_location, MOST_MODS))
    return NamedOrigin(
        Location(**checked(header, "game", "a name and two paths", _is_location)),
        tuple(Location(**mod) for mod in mods),
        _level(header),
        checked(header, "content_hash", "a hash", _is_hash),
    )


def _empty_replay(header: dict[str, Any], origin: Origin | NamedOrigin) -> Replay:
    names = list_of(is_name, MOST_CONTROLS)
    return Replay(
        origin,
        checked(header, "seed", "a whole number", lambda v: type(v) is int),
        checked(header, "vars", "a map", lambda v: isinstance(v, dict) and all(map(is_name, v))),
        Inputs(checked(header, "controls", f"up to {MOST_CONTROLS:,} names", names)),
        final_hash=checked(header, "final_hash", "a hash", lambda v: v is None or _is_hash(v)),
        ends_in_error=checked(header, "ends_in_error", "true or false", lambda v: type(v) is bool),
    )


def _level(header: dict[str, Any]) -> str | LevelText | Location:
    level = header.get("level")
    if isinstance(level, dict) and "text" in level:
        return LevelText(**checked(header, "level", "a file's name and text", _is_level_text))
    if isinstance(level, dict):
        return Location(**checked(header, "level", "a name and two paths", _is_location))
    return str(checked(header, "level", "a name", is_name))


def _is_version(value: Any) -> bool:
    return type(value) is int and 0 < value < 1e9


def _is_hash(value: Any) -> bool:
    return isinstance(value, str) and bool(_HASH.fullmatch(value))


def _is_location(value: Any) -> bool:
    return (
        isinstance(value, dict)
        and set(value) == set(Location._fields)
        and is_file_name(value["name"])
        and all(map(is_line, value.values()))
    )


def _is_level_text(value: dict[str, Any]) -> bool:
    return (
        set(value) == set(LevelText._fields)
        and is_file_name(value["name"])
        and isinstance(value["text"], str)
    )
