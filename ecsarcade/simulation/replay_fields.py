"""Checks for the fields of a replay's lines of JSON."""

import json
import re
from collections.abc import Callable
from typing import Any

from ecsarcade.schema.errors import Fault

Check = Callable[[Any], bool]


def parse_object(line: bytes) -> dict[str, Any]:
    """Empty unless the line is a JSON object."""
    try:
        parsed = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return parsed if isinstance(parsed, dict) else {}


def checked(fields: dict[str, Any], key: str, wanted: str, accepts: Check) -> Any:
    if key not in fields or not accepts(fields[key]):
        raise Fault(f"this replay is damaged: '{key}' should be {wanted}")
    return fields[key]


def list_of(accepts: Check, most: int) -> Check:
    return lambda value: isinstance(value, list) and len(value) <= most and all(map(accepts, value))


def is_line(value: Any) -> bool:
    """Safe to show: a terminal would obey control characters."""
    return (
        isinstance(value, str) and re.fullmatch(r"[^\0-\x1f\x7f-\x9f]{0,4096}", value) is not None
    )


def is_name(value: Any) -> bool:
    return is_line(value) and 0 < len(value) <= 255


def is_file_name(value: Any) -> bool:
    return is_name(value) and value not in (".", "..") and not re.search(r"[/\\]|^.:", value)
