"""JSON as people save it: any line ends, a byte-order mark, UTF-16; and what is wrong with it."""

import json
import re
from typing import Any

from ecsarcade.schema.files import text_of

_CURLY_QUOTES = "\u201c\u201d\u2018\u2019"


class DamageError(Exception):
    """The content of a stored file makes no sense. The text says where and why."""


def encode(data: dict[str, Any]) -> bytes:
    text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    return text.encode("utf-8", "backslashreplace")  # half a surrogate pair becomes a JSON escape


def decode(content: bytes) -> dict[str, Any]:
    try:
        data = json.loads(text_of(content, "surrogatepass"), object_pairs_hook=_without_duplicates)
    except UnicodeDecodeError as error:
        raise DamageError("it is neither UTF-8 nor UTF-16 text; save it as UTF-8") from error
    except json.JSONDecodeError as error:
        raise DamageError(f"line {error.lineno}, column {error.colno}: {_cause(error)}") from error
    except (RecursionError, ValueError) as error:
        raise DamageError("it is nested too deeply, or a number in it is too long") from error
    if not isinstance(data, dict):
        raise DamageError("it should start with {")
    return data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = {}
    for key, value in pairs:
        if key in data:
            raise DamageError(f'"{key}" is given twice')
        data[key] = value
    return data


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos], error.doc[error.pos :]
    if not after.strip():
        return "it ends too early"
    if after[0] in _CURLY_QUOTES + "'":
        return 'use straight double quotes (")'
    if after[0].isdigit() and re.search(r"\d,\Z", before):
        return "write a fraction with a point, as in 0.5"
    if after[0].isdigit() and before.endswith("0"):
        return "a number cannot start with 0"
    if re.match(r",?\s*[}\]]", after) and (before + after[0]).rstrip("}] \t\r\n").endswith(","):
        return "remove the comma after the last item"
    if re.match(r"(?i)(yes|no|on|off|true|false)\b", after):
        return "write true or false"
    return error.msg[0].lower() + error.msg[1:]
