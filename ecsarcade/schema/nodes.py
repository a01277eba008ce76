"""YAML as a tree that remembers places. Scalars stay text until a field says what they are."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ecsarcade.schema.errors import Place

NULL_WORDS = frozenset({"", "~", "null", "Null", "NULL"})


@dataclass(slots=True)
class Scalar:
    place: Place
    text: str
    style: str = ""  # empty when plain, else the quote or block mark that opened it
    indent: int = 0  # of the lines of a block
    #: Where YAML folded several lines into one: the offset in the text, and the place, of each.
    folds: tuple[tuple[int, Place], ...] = ()

    def at(self, offset: int) -> Place:
        """The place of one character of the text."""
        for start, place in reversed(self.folds):
            if offset >= start:
                return place.shifted(offset - start)
        if self.indent and self.style == "|":
            before = self.text[:offset]
            return self.cell(before.count("\n"), len(before.rpartition("\n")[2]))
        return self.place if self.style == ">" else self.place.shifted(offset + len(self.style))

    def cell(self, row: int, column: int) -> Place:
        """The place of a character of a text of several lines."""
        if self.indent and self.style == "|":
            return Place(self.place.file, self.place.line + 1 + row, self.indent + column + 1)
        return self.place if row or self.style == "|" else self.at(column)


@dataclass(slots=True)
class Seq:
    place: Place
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Map:
    place: Place
    values: dict[str, "Node"] = field(default_factory=dict)
    keys: dict[str, Scalar] = field(default_factory=dict)

    def put(self, key: Scalar, value: "Node") -> None:
        self.keys[key.text] = key
        self.values[key.text] = value

    def entries(self) -> Iterator[tuple[Scalar, "Node"]]:
        return ((self.keys[name], value) for name, value in self.values.items())

    def without(self, *names: str) -> "Map":
        kept = [name for name in self.values if name not in names]
        return Map(self.place, {n: self.values[n] for n in kept}, {n: self.keys[n] for n in kept})

    def only(self, *names: str) -> "Map":
        return self.without(*(name for name in self.values if name not in names))


@dataclass(slots=True)
class Broken:
    """Stands where a mistake was already reported, so that it causes no second one."""

    place: Place


Node = Scalar | Seq | Map | Broken


def is_null(node: Node) -> bool:
    return isinstance(node, Scalar) and not node.style and node.text in NULL_WORDS


def is_blank(node: Node) -> bool:
    """Nothing at all was written after the colon."""
    return isinstance(node, Scalar) and not node.style and not node.text


def listed(node: Node | None) -> list[Node]:
    """The items of a list, where one item may stand without brackets."""
    if node is None or is_null(node):
        return []
    return node.items if isinstance(node, Seq) else [node]


def describe(node: Node) -> str:
    if isinstance(node, Scalar):
        return f"'{node.text[:60]}'" if node.text else "nothing"
    return "a list" if isinstance(node, Seq) else "a map"


def scalars(node: Node) -> Iterator[Scalar]:
    """Every key and value below a node."""
    if isinstance(node, Scalar):
        yield node
    elif isinstance(node, Seq):
        for item in node.items:
            yield from scalars(item)
    elif isinstance(node, Map):
        for key, value in node.entries():
            yield key
            yield from scalars(value)


def node_from(data: object, place: Place) -> Node:
    """Plain data as nodes, all at one place. Strings are read as content would be."""
    if isinstance(data, Scalar | Seq | Map | Broken):
        return data
    if isinstance(data, dict):
        result = Map(place)
        for key, value in data.items():
            result.put(Scalar(place, str(key)), node_from(value, place))
        return result
    if isinstance(data, list | tuple):
        return Seq(place, [node_from(item, place) for item in data])
    if isinstance(data, str):
        return Scalar(place, data, ">")
    return Scalar(place, str(data).lower() if data is not None else "none")


def outline_of(node: Node) -> object:
    """What a node says, as plain data with no places."""
    if isinstance(node, Map):
        return {key: outline_of(value) for key, value in node.values.items()}
    if isinstance(node, Seq):
        return [outline_of(item) for item in node.items]
    return node.text if isinstance(node, Scalar) else None
