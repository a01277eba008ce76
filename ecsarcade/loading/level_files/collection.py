"""Finds the grids in a file of characters, among its titles, notes and comments."""

import re
from collections.abc import Set
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place, Report, suggest
from ecsarcade.schema.fields import is_removal
from ecsarcade.schema.nodes import Map, Node

#: Empty, unless the legend gives them a meaning.
EMPTY = frozenset(" .")
#: The one layer of a file that has no form.
PLAIN = ""
_TAB_STOP = 8
_COMMENT_MARKS = (";", "//", "::")
_NOTE = re.compile(r"\s*([^\W\d_][\w -]{1,30}):(.*)")
_WORD = re.compile(r"(?<!\S)\W?([^\W\d_]{3,})\W?(?!\S)")
_WIDE_SPACES = str.maketrans("\u00a0\u3000", "  ")  # as pasted from a web page


@dataclass
class Grid:
    place: Place
    #: The rows of each, in the order of placing.
    layers: dict[str, list[str]]
    #: Its `title`, and what lines such as `Author: Ann` say, by their key as a variable's name.
    notes: dict[str, "Note"] = field(default_factory=dict)


class Note(NamedTuple):
    place: Place
    text: str


class _Line(NamedTuple):
    place: Place
    text: str
    is_row: bool


def marks_of(legend: Node) -> set[str]:
    """The characters of a legend as written."""
    meanings = legend.values if isinstance(legend, Map) else {}
    return {mark for mark, meaning in meanings.items() if not is_removal(meaning)}


def find_grids(text: str, file: str, legend: Set[str], report: Report) -> list[Grid]:
    """A character that is not in the legend goes to `report`."""
    marks = _Marks(legend)
    runs = [list(run) for _, run in groupby(marks.lines(text, file), lambda line: line.is_row)]
    has_tall = any(run[0].is_row and len(run) > 1 for run in runs)
    grids: list[Grid] = []
    gaps: list[list[_Line]] = [[]]  # the lines before, between and after the grids
    for run in runs:
        if not run[0].is_row:
            gaps[-1] += run
        elif not (has_tall and _is_ruled_line(run)):
            if len(grids) == limits.FILE_LEVELS:
                message = f"past the limit of {limits.FILE_LEVELS:,} levels in one file"
                raise ContentError.at(run[0].place, message)
            marks.check(run, report)
            grids.append(Grid(run[0].place, {PLAIN: _rows(run, report)}))
            gaps.append([])
    _share_out(gaps, grids)
    return grids


class _Marks:
    """Tells rows from other lines. A row with a slip in it must not pass for a title."""

    def __init__(self, legend: Set[str]) -> None:
        self._legend, self._known = legend, {*legend, *EMPTY, "\t"}
        self._comments = tuple(mark for mark in _COMMENT_MARKS if mark[0] not in legend)

    def lines(self, text: str, file: str) -> list[_Line]:
        text = re.sub(  # a long comment, as Sokoban programs write it
            r"(?im)^comment: *\n(?:(?!comment:).*\n)*?comment[-_ ]end:?",
            lambda found: ";\n" * found[0].count("\n") + ";",
            text.translate(_WIDE_SPACES),
        )
        written = [line.rstrip() for line in text.split("\n")]
        bare = [
            line if ";" in self._legend else line.partition(";")[0].rstrip() for line in written
        ]
        clean = ["", *(line if self._known.issuperset(line) else "" for line in bare), ""]
        lines = []
        for number, line in enumerate(bare, 1):
            neighbours = [row for row in (clean[number - 1], clean[number + 1]) if row]
            is_row = bool(line) and (bool(clean[number]) or self._is_faulty_row(line, neighbours))
            lines.append(
                _Line(Place(file, number), line if is_row else written[number - 1], is_row)
            )
        return lines

    def _is_faulty_row(self, line: str, neighbours: list[str]) -> bool:
        if line.lstrip().startswith(self._comments):
            return False
        for row in neighbours:
            is_as_long = len(line) == len(row) > 1
            is_framed_alike = (line.lstrip()[0], line[-1]) == (row.lstrip()[0], row[-1])
            if is_framed_alike and (is_as_long or len(neighbours) == 2):
                return True
            if is_as_long and len(set(line.lstrip())) == 1:
                return True
        if _NOTE.match(line) or any(3 * self._unknown(w) >= len(w) for w in _WORD.findall(line)):
            return False
        unknown = self._unknown(line)
        known = len("".join(line.split())) - unknown
        return known > unknown or (known > 0 and len(neighbours) == 2)

    def _unknown(self, text: str) -> int:
        return sum(mark not in self._known for mark in text)

    def check(self, rows: list[_Line], report: Report) -> None:
        told = set(self._known)
        for place, row, _ in rows:
            for mark in sorted(set(row) - told):
                told.add(mark)
                hint = suggest(mark, sorted(self._legend - {" "}))
                advice = ". If this line is a title, start it with ;" * (";" not in self._legend)
                message = f"'{mark}' is not in the game's legend{hint}{advice}"
                report.error(place.shifted(row.index(mark)), message)


def _is_ruled_line(run: list[_Line]) -> bool:
    return len(run) == 1 and len(set("".join(run[0].text.split()))) == 1


def _rows(run: list[_Line], report: Report) -> list[str]:
    rows = [line.text for line in run]
    cells = [row.split("\t") for row in rows]
    if all(len(cell) <= 1 for row in cells for cell in row):  # as a spreadsheet saves them
        rows = ["".join(cell or " " for cell in row) for row in cells]
    indent = min(len(row) - len(row.lstrip("\t")) for row in rows)
    for line, row in zip(run, rows, strict=True):
        if (column := row.find("\t", indent)) >= 0:
            message = f"a tab is read as spaces up to the next multiple of {_TAB_STOP}; type spaces"
            report.warn(line.place.shifted(column), message)
            break
    rows = [row[indent:].expandtabs(_TAB_STOP) for row in rows]
    if sum(map(len, rows)) > limits.MAP_CELLS:
        message = f"past the map size limit of {limits.MAP_CELLS:,} cells"
        raise ContentError.at(run[0].place, message)
    return rows


def _share_out(gaps: list[list[_Line]], grids: list[Grid]) -> None:
    """The lines right under a grid are its own, and so is the last paragraph above it."""
    header = _paragraphs(gaps[0])
    shared = {k: n for each in header[:-1] for k, n in _notes(each).items() if k != "title"}
    above = header[-1] if header else []
    notes_go_above = bool(_notes(above))
    for grid, gap in zip(grids, gaps[1:], strict=True):
        paragraphs = _paragraphs(gap)
        under = paragraphs.pop(0) if gap and gap[0].text else []
        following = paragraphs[-1] if paragraphs else []
        if under == gap and grid is not grids[-1]:  # no blank line parts the two grids
            following = [line for line in gap if notes_go_above or not _notes([line])]
            under = [line for line in gap if not notes_go_above and _notes([line])]
        titles = [*_titles(above)[-1:], *_titles(under)]
        grid.notes = shared | ({"title": titles[0]} if titles else {}) | _notes([*above, *under])
        above = following


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    return [list(run) for is_text, run in groupby(lines, lambda line: bool(line.text)) if is_text]


def _notes(lines: list[_Line]) -> dict[str, Note]:
    found = ((line, _NOTE.match(line.text.lstrip("; "))) for line in lines)
    return {
        re.sub(r"\W+", "_", note[1].strip().lower()): Note(line.place, note[2].strip())
        for line, note in found
        if note
    }


def _titles(lines: list[_Line]) -> list[Note]:
    plain = (line for line in lines if not _notes([line]))
    return [Note(line.place, text) for line in plain if (text := line.text.strip("\t ;/:#'\"=*-"))]
