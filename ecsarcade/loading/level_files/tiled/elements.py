"""Tiled's two formats as one tree, shaped like its JSON, in which each element knows its line."""

from xml.parsers import expat

from ecsarcade.formats.elements import Element, parse_json
from ecsarcade.loading.level_files.tiled import known
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place

_LIST_TAGS = {"tile": "tiles", "object": "objects", "chunk": "chunks", "tileset": "tilesets"}


def parse(text: str, file: str, kind: str, remarks: Remarks) -> Element:
    """A map, tileset or template, by what the text holds, whatever the file's name."""
    first = text.lstrip()[:1]
    if first not in ("<", "{"):
        raise ContentError.at(Place(file), "this is not a file of Tiled's, in XML or JSON")
    root = _XmlReader(file, remarks).read(text) if first == "<" else parse_json(text, file)
    # Early versions of Tiled wrote no type in JSON.
    if root.text("type", kind if "tilewidth" in root.values else "") != kind:
        raise root.mistake(f"this is not a Tiled {kind}")
    if first == "{":
        known.check_json(kind, root, remarks)
    return root


class _XmlReader:
    def __init__(self, file: str, remarks: Remarks) -> None:
        self._file, self._remarks = file, remarks
        #: How many of the open elements are checked. What is unknown or the editor's own is not.
        self._checked = 1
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
        element, parent_tag = Element(self._place, dict(attributes)), self._open[-1][0]
        if self._checked == len(self._open):
            fits = not parent_tag or known.check_name(parent_tag, tag, element.place, self._remarks)
            if fits and tag in known.NAMES:
                known.check_values(tag, element, self._remarks)
                self._checked += 1
        self._open.append((tag, element, []))

    def _end(self, tag: str) -> None:
        _, element, texts = self._open.pop()
        parent_tag, parent, _ = self._open[-1]
        self._checked = min(self._checked, len(self._open))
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
    if tag in known.LAYER_TYPES:
        own["type"] = known.LAYER_TYPES[tag]
        _append(parent, "layers", element)
    elif tag in _LIST_TAGS:
        _append(parent, _LIST_TAGS[tag], element)
    elif tag in ("property", "item", "frame"):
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
    elif tag in ("text", "tileoffset", "grid"):
        own["text"], theirs[tag] = text, element
