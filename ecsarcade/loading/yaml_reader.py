"""Builds nodes from YAML's events.

PyYAML's own loader would make booleans of `on` and `no`, read `0110` as octal and drop duplicate
keys, and its composer recurses without limit. So only its parser is used.
"""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from ecsarcade.loading import yaml_slips
from ecsarcade.loading.yaml_parser import Parser
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place, Problem, Report
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, is_blank, listed

_LINE_END = re.compile("[\n\x85\u2028\u2029]")  # all that the parser counts as one


def read_yaml(path: Path, report: Report) -> Node:
    """Mistakes that leave the rest readable go to `report`; any other raises `ContentError`."""
    return parse_yaml(read_text(path), str(path), report)


def parse_yaml(text: str, file: str, report: Report) -> Node:
    # Nobody sees trailing spaces, yet in a block YAML would keep them.
    lines = [line.rstrip(" \t") for line in _LINE_END.split(text)]
    builder = _Builder(file, lines)
    try:
        root = builder.build()
    except yaml.YAMLError as error:
        slip = yaml_slips.explain(error, lines, file)
        above = [each for each in builder.mistakes if each[0].line < slip.place.line]
        raise ContentError(Problem(*each) for each in [*above, slip]) from None
    for place, message in builder.mistakes:
        report.error(place, message)
    return root


@dataclass(slots=True)
class _Open:
    """A list or map that is not closed yet. A map's items are its keys and values in turn."""

    place: Place
    is_map: bool
    is_flow: bool
    anchor: str | None
    items: list[Node]
    nodes_before: int
    depth: int = 1


class _Builder:
    def __init__(self, file: str, lines: list[str]) -> None:
        self.file, self.lines = file, lines
        self.mistakes: list[tuple[Place, str]] = []
        self._anchors: dict[str, tuple[Node, int, int]] = {}
        self._nodes = 0
        self._documents: list[Node] = []
        self._stack: list[_Open] = []

    def build(self) -> Node:
        for event in yaml.parse("\n".join(self.lines), Parser):
            mark: Any = event.start_mark
            place = Place(self.file, mark.line + 1, mark.column + 1)
            if isinstance(event, yaml.ScalarEvent):
                self._add(self._scalar(event, place), event.anchor, 1, 0)
            elif isinstance(event, yaml.CollectionStartEvent):
                self._open(event, place)
            elif isinstance(event, yaml.CollectionEndEvent):
                self._close()
            elif isinstance(event, yaml.AliasEvent):
                self._alias(str(event.anchor), place)
        documents = [document for document in self._documents if not is_blank(document)]
        if len(documents) > 1:
            raise ContentError.at(
                documents[1].place, "a file holds one document; remove the '---' above"
            )
        return documents[0] if documents else Map(Place(self.file))

    def _broken(self, place: Place, message: str) -> Broken:
        self.mistakes.append((place, message))
        return Broken(place)

    def _scalar(self, event: Any, place: Place) -> Node:
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            return self._broken(
                place, "'!' starts a YAML tag, and content has none; for negation write 'not'"
            )
        if not event.value and not event.style and place.line <= len(self.lines):
            found = yaml_slips.hidden_color(self.lines[place.line - 1], place)
            if found:
                return self._broken(*found)
        may_be_misquoted = event.style == '"' or not event.value.isascii()
        if may_be_misquoted and (message := yaml_slips.misquoted(event.value, event.style)):
            return self._broken(place, message)
        if event.style == "|":
            return Scalar(place, event.value, "|", self._indent(event.value, place))
        scalar = Scalar(place, event.value, event.style or (">" if event.tag else ""))
        if event.end_mark.line >= place.line:
            scalar.folds = self._folds(event, place)
        return scalar

    def _folds(self, event: Any, place: Place) -> tuple[tuple[int, Place], ...]:
        """Each later line of a scalar, sought in its text from the end backwards."""
        folds, end, last = [], len(event.value), event.end_mark
        for number in range(min(last.line, len(self.lines) - 1), place.line - 1, -1):
            line = self.lines[number]
            if number == last.line:
                line = line[: max(0, last.column - (event.style in ("'", '"')))]
            if words := line.strip():
                end = event.value.rfind(words, 0, end)
                if end < 0:
                    return ()  # an escape changed it
                folds.append((end, Place(self.file, number + 1, line.index(words) + 1)))
        return tuple(reversed(folds))

    def _indent(self, block: str, place: Place) -> int:
        for row, text in enumerate(block.split("\n")):
            if text.strip() and place.line + row < len(self.lines):
                return len(self.lines[place.line + row]) - len(text)
        return 0

    def _open(self, event: Any, place: Place) -> None:
        if event.tag:
            self._broken(place, "'!' starts a YAML tag, and content has none")
        if len(self._stack) >= limits.NESTING:
            raise ContentError.at(place, f"past the nesting limit of {limits.NESTING}")
        is_map = isinstance(event, yaml.MappingStartEvent)
        self._stack.append(
            _Open(place, is_map, bool(event.flow_style), event.anchor, [], self._nodes)
        )

    def _close(self) -> None:
        done = self._stack.pop()
        items = done.items
        if done.is_flow:
            items, mistakes = yaml_slips.split_by_commas(items, done.is_map, self.lines)
            self.mistakes += mistakes
        node = self._map(done.place, items) if done.is_map else Seq(done.place, items)
        size, self._nodes = self._nodes - done.nodes_before + 1, done.nodes_before
        self._add(node, done.anchor, size, done.depth)

    def _alias(self, anchor: str, place: Place) -> None:
        if anchor not in self._anchors:
            message = (
                f"no anchor '&{anchor}' ends before here; a text that starts with * needs quotes"
            )
            self._add(self._broken(place, message), None, 1, 0)
            return
        node, size, depth = self._anchors[anchor]
        if len(self._stack) + depth > limits.NESTING:
            raise ContentError.at(place, f"this alias passes the nesting limit of {limits.NESTING}")
        if self._nodes + size > limits.NODES:
            raise ContentError.at(
                place, f"aliases expand past the limit of {limits.NODES:,} values"
            )
        self._add(node, None, size, depth)

    def _add(self, node: Node, anchor: str | None, size: int, depth: int) -> None:
        self._nodes += size
        if self._nodes > limits.NODES:
            raise ContentError.at(
                node.place, f"past the limit of {limits.NODES:,} values in a file"
            )
        if anchor:
            self._anchors[anchor] = node, size, depth
        if not self._stack:
            self._documents.append(node)
            return
        parent = self._stack[-1]
        parent.items.append(node)
        if depth >= parent.depth:
            parent.depth = depth + 1

    def _map(self, place: Place, items: list[Node]) -> Node:
        result, merged = Map(place), []
        for key, value in zip(items[::2], items[1::2], strict=True):
            if not isinstance(key, Scalar):
                if isinstance(key, Broken):
                    continue
                return self._broken(
                    place, "YAML reads these brackets or braces as a key; this needs quotes"
                )
            if key.text == "<<" and not key.style:
                merged += listed(value)
            elif key.text in result.keys:
                first = result.keys[key.text].place.line
                self._broken(
                    key.place,
                    f"duplicate key '{key.text}', already on line {first}; "
                    "keep one, or start a new item with '- '",
                )
            else:
                result.put(key, value)
        for other in merged:
            if not isinstance(other, Map):
                return self._broken(other.place, "'<<' merges a map")
            for key, value in other.without(*result.keys).entries():
                result.put(key, value)
        return result
