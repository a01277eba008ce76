"""Tiled's two formats as one tree, shaped like its JSON, in which each element knows its line."""

import bisect
import json
import math
import re
from dataclasses import dataclass, field
from typing import Any
from xml.parsers import expat

from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place

_JSON_MARKS = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]', re.S)
_COLOR = re.compile(r"#?(?:[0-9a-fA-F]{2})?([0-9a-fA-F]{6})")
_LAYER_TAGS = {"layer": "tilelayer", **{t: t for t in ("objectgroup", "imagelayer", "group")}}
_LIST_TAGS = {"tile": "tiles", "object": "objects", "chunk": "chunks", "tileset": "tilesets"}
_REQUIRED: Any = object()


@dataclass
class Element:
    place: Place
    values: dict[str, Any] = field(default_factory=dict)

    def mistake(self, message: str) -> ContentError:
        return ContentError.at(self.place, message)

    def _wrong(self, key: str, wanted: str) -> ContentError:
        if key not in self.values:
            return self.mistake(f"'{key}' is missing here; save the file again from Tiled")
        found = self.values[key]
        shown = "this" if isinstance(found, Element | list) else f"'{str(found)[:40]}'"
        return self.mistake(f"'{key}' must be {wanted}, not {shown}")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        if not isinstance(value, str | None):
            raise self._wrong(key, "a text")
        return value or default

    def number(
        self, key: str, default: float = _REQUIRED, most: float = limits.FIELD_SIDE
    ) -> float:
        try:
            value = float(self.values.get(key, default))
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if not math.isfinite(value) or abs(value) > most:
            raise self._wrong(key, f"within the size limit of {most:,.0f}")
        return value

    def whole(
        self, key: str, default: int = _REQUIRED, least: int = 0, most: int = limits.FIELD_SIDE
    ) -> int:
        value = self.number(key, default, most)
        if value < least or not value.is_integer():
            raise self._wrong(key, f"a whole number from {least:,}")
        return int(value)

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.values.get(key, default)
        if value not in (True, False, "1", "0", "true", "false"):
            raise self._wrong(key, "true or false")
        return value in (True, "1", "true")

    def color(self, key: str) -> str | None:
        """As "#rrggbb", without the alpha that Tiled writes first."""
        if not self.text(key):
            return None
        if not (match := _COLOR.fullmatch(self.text(key))):
            raise self._wrong(key, "a colour")
        return "#" + match[1].lower()

    def child(self, key: str) -> "Element | None":
        value = self.values.get(key)
        if not isinstance(value, Element | None):
            raise self._wrong(key, "an object")
        return value

    def children(self, key: str) -> list["Element"]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(item, Element) for item in value):
            raise self._wrong(key, "a list of objects")
        return value

    @property
    def properties(self) -> dict[str, "Element"]:
        if old := isinstance(self.values.get("properties"), Element) and self.child("properties"):
            return {n: Element(old.place, {"value": v}) for n, v in old.values.items()}
        return {each.text("name"): each for each in self.children("properties")}


def parse(text: str, file: str) -> Element:
    """By what the text holds, whatever the file's name. The root's `type` says what it is."""
    first = text.lstrip()[:1]
    if first not in ("<", "{"):
        raise ContentError.at(Place(file), "this is not a file of Tiled's, in XML or JSON")
    return _XmlReader(file).read(text) if first == "<" else _parse_json(text, file)


def _parse_json(text: str, file: str) -> Element:
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    # The decoder tells no positions, but it finishes objects in the order that their braces close.
    opened, closed = [], []
    for match in _JSON_MARKS.finditer(text):
        if match[0] == "{":
            opened.append(match.start())
        elif match[0] == "}" and opened:
            closed.append(opened.pop())
    starts = iter(closed)

    def element(values: dict[str, Any]) -> Element:
        start = next(starts, 0)
        line = bisect.bisect(line_starts, start)
        return Element(Place(file, line, start - line_starts[line - 1] + 1), values)

    try:
        root: Element = json.loads(text, object_hook=element)
    except json.JSONDecodeError as error:
        place = Place(file, error.lineno, error.colno)
        raise ContentError.at(place, f"this is not valid JSON: {error.msg}") from None
    except (RecursionError, ValueError):
        message = "past the nesting limit, or a number in it is too long"
        raise ContentError.at(Place(file), message) from None
    return root


class _XmlReader:
    def __init__(self, file: str) -> None:
        self._file = file
        self._open: list[tuple[str, Element, list[str]]] = [("", Element(Place(file)), [])]
        self._count = 0
        self._parser = parser = expat.ParserCreate("utf-8")
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = lambda text: self._open[-1][2].append(text)
        parser.EntityDeclHandler = parser.AttlistDeclHandler = self._refuse_declaration

    def read(self, text: str) -> Element:
        stripped = text.lstrip()  # XML allows nothing before its declaration
        self._lines_before = text[: len(text) - len(stripped)].count("\n")
        try:
            self._parser.Parse(stripped.encode(), True)
        except expat.ExpatError as error:
            message = f"this is not valid XML: {expat.ErrorString(error.code)}"
            raise ContentError.at(self._place, message) from None
        root: Element = self._open[0][1].values["root"]
        return root

    @property
    def _place(self) -> Place:
        line = self._parser.CurrentLineNumber + self._lines_before
        return Place(self._file, line, self._parser.CurrentColumnNumber + 1)

    def _refuse_declaration(self, *declaration: object) -> None:
        message = "XML entity and attribute declarations are not allowed; Tiled writes none"
        raise ContentError.at(self._place, message)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if len(self._open) > limits.NESTING:
            raise ContentError.at(self._place, f"past the nesting limit of {limits.NESTING}")
        if self._count > limits.NODES:
            raise ContentError.at(self._place, f"past the limit of {limits.NODES:,} elements")
        self._open.append((tag, Element(self._place, dict(attributes)), []))

    def _end(self, tag: str) -> None:
        _, element, texts = self._open.pop()
        parent_tag, parent, _ = self._open[-1]
        if not parent_tag:
            element.values["type"], parent.values["root"] = tag, element
        elif tag == "tile" and parent_tag in ("data", "chunk"):
            _append(parent, "data", element.whole("gid", 0, most=2**32 - 1))
        elif parent_tag == "template" or (tag, parent_tag) == ("objectgroup", "tile"):
            parent.values[tag] = element
        else:
            _adopt(parent, tag, element, "".join(texts))


def _append(parent: Element, key: str, item: object) -> None:
    if not isinstance(parent.values.get(key), list):
        parent.values[key] = []
    parent.values[key].append(item)


def _adopt(parent: Element, tag: str, element: Element, text: str) -> None:
    """Puts an XML element where the JSON format has it."""
    own, theirs = element.values, parent.values
    if tag in ("data", "chunk"):
        own.setdefault("data", text)
    if tag in _LAYER_TAGS:
        own["type"] = _LAYER_TAGS[tag]
        _append(parent, "layers", element)
    elif tag in _LIST_TAGS:
        _append(parent, _LIST_TAGS[tag], element)
    elif tag in ("property", "frame"):
        own.setdefault("value", text)
        _append(parent, "items", element)
    elif tag in ("properties", "animation"):
        theirs[tag] = own.get("items", [])
    elif tag == "data":
        theirs |= own
    elif tag == "image":
        theirs |= {"image": own.get("source"), "transparentcolor": own.get("trans")}
    elif tag in ("polygon", "polyline"):
        pairs = (pair.partition(",") for pair in element.text("points").split())
        theirs[tag] = [Element(element.place, {"x": x, "y": y}) for x, _, y in pairs]
    elif tag in ("ellipse", "point", "capsule"):
        theirs[tag] = True
    elif tag in ("text", "tileoffset"):
        own["text"], theirs[tag] = text, element
