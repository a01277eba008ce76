"""An editor's JSON or XML as a tree of checked values, in which each element knows its line."""

import bisect
import json
import math
import re
from dataclasses import dataclass, field
from typing import Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place

_JSON_MARKS = re.compile(r'"(?:[^"\\]|\\.)*+(?:"(\s*+:)?)?|[{}]', re.S)
_COLOR = re.compile(r"#?(?:[0-9a-fA-F]{2})?([0-9a-fA-F]{6})")
_REQUIRED: Any = object()


@dataclass
class Element:
    place: Place
    values: dict[str, Any] = field(default_factory=dict)
    #: Every key with its value, if a key comes twice; `values` has only the last.
    repeating: list[tuple[str, Any]] | None = None
    #: In JSON, the line of each key that is not on the line where its object opens.
    lines: dict[str, int] | None = None

    def place_of(self, key: str) -> Place:
        line = self.lines and self.lines.get(key)
        return Place(self.place.file, line) if line else self.place

    def mistake(self, message: str) -> ContentError:
        return ContentError.at(self.place, message)

    def wrong(self, key: str, wanted: str) -> ContentError:
        if key not in self.values:
            return self.mistake(f"'{key}' is missing here; save the file again from its editor")
        found = self.values[key]
        shown = "this" if isinstance(found, Element | list) else f"'{str(found)[:40]}'"
        return ContentError.at(self.place_of(key), f"'{key}' must be {wanted}, not {shown}")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        if not isinstance(value, str | None):
            raise self.wrong(key, "a text")
        return value or default

    def number(
        self, key: str, default: float = _REQUIRED, most: float = limits.FIELD_SIDE
    ) -> float:
        try:
            value = float(self.values.get(key, default))
        except (TypeError, ValueError, OverflowError):
            raise self.wrong(key, "a number") from None
        if not math.isfinite(value) or abs(value) > most:
            raise self.wrong(key, f"within the size limit of {most:,.0f}")
        return value

    def whole(
        self, key: str, default: int = _REQUIRED, least: int = 0, most: int = limits.FIELD_SIDE
    ) -> int:
        value = self.number(key, default, most)
        if value < least or not value.is_integer():
            raise self.wrong(key, f"a whole number from {least:,}")
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if value not in (True, False, "1", "0", "true", "false"):
            raise self.wrong(key, "true or false")
        return value in (True, "1", "true")

    def color(self, key: str) -> str | None:
        """As "#rrggbb", without the alpha that Tiled writes first."""
        if not self.text(key):
            return None
        if not (match := _COLOR.fullmatch(self.text(key))):
            raise self.wrong(key, "a colour")
        return "#" + match[1].lower()

    def child(self, key: str) -> "Element | None":
        value = self.values.get(key)
        if not isinstance(value, Element | None):
            raise self.wrong(key, "an object")
        return value

    def children(self, key: str) -> list["Element"]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, Element) for item in value):
            raise self.wrong(key, "a list of objects")
        return value

    @property
    def properties(self) -> dict[str, "Element"]:
        if old := isinstance(self.values.get("properties"), Element) and self.child("properties"):
            return {n: Element(old.place_of(n), {"value": v}) for n, v in old.values.items()}
        return {each.text("name"): each for each in self.children("properties")}


def parse_json(text: str, file: str) -> Element:
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    # The decoder tells no positions, but it finishes objects in the order that their braces close.
    opened: list[tuple[int, list[int]]] = []
    closed = []
    for match in _JSON_MARKS.finditer(text):
        if match[0] == "{":
            opened.append((match.start(), []))
        elif match[0] == "}" and opened:
            closed.append(opened.pop())
        elif match[1] and opened:
            opened[-1][1].append(match.start())
    starts = iter(closed)

    def element(pairs: list[tuple[str, Any]]) -> Element:
        start, key_starts = next(starts, (0, []))
        line = bisect.bisect(line_starts, start)
        place, values = Place(file, line, start - line_starts[line - 1] + 1), dict(pairs)
        key_lines = zip(pairs, (bisect.bisect(line_starts, at) for at in key_starts), strict=False)
        lines = {key: own for (key, _), own in key_lines if own != line}
        return Element(place, values, pairs if len(values) < len(pairs) else None, lines or None)

    try:
        root: Element = json.loads(text, object_pairs_hook=element)
    except json.JSONDecodeError as error:
        place = Place(file, error.lineno, error.colno)
        raise ContentError.at(place, f"this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        message = "past the nesting limit, or a number in it is too long"
        raise ContentError.at(Place(file), message) from None
    return root
