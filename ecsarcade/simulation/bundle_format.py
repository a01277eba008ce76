"""A bundle as bytes: a line of JSON that lists its parts, then each file's line and its text."""

import io
import json
import re
from typing import Any

from ecsarcade.formats.pictures import IMAGE_PIXELS, IMAGE_SIDE
from ecsarcade.loading.bundle import MOST_BYTES, MOST_FILES, MOST_MODS, Bundle, check_limit
from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.simulation.replay_fields import (
    Check,
    checked,
    is_file_name,
    list_of,
    parse_object,
)

#: Of all its lines of JSON together, which take far more memory than text once parsed.
MOST_JSON_BYTES = limits.FILE_BYTES
_LONGEST_LABEL = 800


def encode_bundle(bundle: Bundle) -> bytes:
    parts = {key: getattr(bundle, key) for key in ("games", "mods", "library", "level")}
    lines = [json.dumps(parts | {"files": len(bundle.files)}).encode()]
    for label, file in bundle.files.items():
        fields = {"label": label} | {key: v for key, v in vars(file).items() if v and key != "text"}
        if file.text is None:
            lines.append(json.dumps(fields).encode())
        else:
            text = file.text.encode()
            lines += [json.dumps(fields | {"bytes": len(text)}).encode(), text]
    return b"\n".join([*lines, b""])


class BundleReader:
    """Checks every field, and stops at a limit before reading what lies past it."""

    def __init__(self, stream: io.BufferedIOBase) -> None:
        self._stream = stream
        self.lines_read = 0
        self._json_bytes = self._text_bytes = 0

    def read(self) -> Bundle:
        """Raises `Fault`."""
        parts = self._fields()
        count = checked(parts, "files", "a whole number", _is_count)
        check_limit(count, MOST_FILES, "files")
        files = dict(self._file() for _ in range(count))
        if not all(label in files for file in files.values() for label in file.links.values()):
            raise Fault("this replay is damaged: it links to a file that it does not hold")

        def is_held(label: Any) -> bool:
            return isinstance(label, str) and label in files

        are_held = list_of(is_held, MOST_FILES)
        bundle = Bundle(
            files,
            checked(parts, "games", "lists of its files", _map_of(are_held)),
            checked(parts, "mods", f"up to {MOST_MODS} mods", list_of(are_held, MOST_MODS)),
            checked(parts, "library", "a list of its files", are_held),
            checked(parts, "level", "one of its files", lambda v: v is None or is_held(v)),
        )
        bundle.check_limits()
        return bundle

    def _file(self) -> tuple[str, LoadedFile]:
        fields = self._fields()

        def optional(key: str, wanted: str, accepts: Check) -> Any:
            return checked(fields, key, wanted, accepts) if key in fields else None

        label = checked(fields, "label", "a relative path", _is_label)
        size = optional("size", "a picture's width and height", _is_size)
        length = optional("bytes", "a whole number", _is_count)
        return label, LoadedFile(
            links=optional("links", "a map of labels", _map_of(lambda v: type(v) is str)) or {},
            size=size and tuple(size),
            seconds=optional("seconds", "above 0", lambda v: type(v) is float and v > 0),
            is_font=optional("is_font", "true", lambda v: v is True) or False,
            digest=optional("digest", "a hash", _is_digest) or "",
            text=None if length is None else self._text(length),
        )

    def _fields(self) -> dict[str, Any]:
        line = self._stream.readline(MOST_JSON_BYTES + 1 - self._json_bytes)
        self.lines_read += 1
        self._json_bytes += len(line)
        check_limit(self._json_bytes, MOST_JSON_BYTES, "bytes in its list of files")
        if not line:
            raise EOFError
        return parse_object(line)

    def _text(self, length: int) -> str:
        self._text_bytes += length
        check_limit(self._text_bytes, MOST_BYTES, "bytes of text")
        data = self._stream.read(length + 1)
        if len(data) <= length:
            raise EOFError
        try:
            text = data[:-1].decode()
        except UnicodeDecodeError:
            raise Fault("this replay is damaged: a file's text is not UTF-8") from None
        self.lines_read += data.count(b"\n")
        return text


def _map_of(accepts: Check) -> Check:
    return lambda value: isinstance(value, dict) and all(map(accepts, value.values()))


def _is_count(value: Any) -> bool:
    return type(value) is int and value >= 0


def _is_label(value: Any) -> bool:
    is_short = isinstance(value, str) and len(value) <= _LONGEST_LABEL
    return is_short and all(map(is_file_name, value.split("/")))


def _is_size(value: Any) -> bool:
    are_sides = list_of(lambda side: type(side) is int and 0 < side <= IMAGE_SIDE, 2)
    return are_sides(value) and len(value) == 2 and value[0] * value[1] <= IMAGE_PIXELS


def _is_digest(value: Any) -> bool:
    return isinstance(value, str) and re.fullmatch("[0-9a-f]{128}", value) is not None
