"""A `level_files.map.form`: files in which every level has the same lines, in the same order."""

import re
from collections.abc import Set
from dataclasses import dataclass

from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.collection import EMPTY, Grid, Note, marks_of
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place, Report, suggest
from ecsarcade.schema.fields import Number, Record, Text, is_removal
from ecsarcade.schema.nodes import Map, Scalar

_SLOT = re.compile(r"\{(\w+)\}")
_LONGEST_SIDE = 1_000

FORM = Record(
    {
        "lines": Text(
            "A level's lines, under `lines: |`. `{NAME}` is the rows of that layer, or else one "
            "line for `level.NAME`. Any other line is a heading, and the first must be one."
        ),
        "columns": Number("The width of every layer.", least=1, most=_LONGEST_SIDE, whole=True),
        "rows": Number("The height of every layer.", least=1, most=_LONGEST_SIDE, whole=True),
    },
    "The lines that every level of a file has, for a format with headings or several layers.",
    None,
)


@dataclass(frozen=True)
class Form:
    lines: list[str]
    columns: int
    rows: int
    #: The characters of each layer.
    layers: dict[str, Set[str]]

    def opens_a_level(self, line: str) -> bool:
        return _folded(line) == _folded(self.lines[0])

    def find_grids(self, text: str, file: str, report: Report) -> list[Grid]:
        """Unknown characters go to `report`. A line out of place raises `ContentError`."""
        return _Reading(self, text, file, report).grids()


def declared_form(declared: Map) -> Form | None:
    """Of a `level_files.map` as written, since files are counted before any expression is known.

    Raises `ContentError`.
    """
    form = section(declared, "form")
    layers: dict[str, Set[str]] = {
        name: marks_of(legend)
        for name, legend in section(declared, "layers").values.items()
        if not is_removal(legend)
    }
    written = form.values.get("lines")
    if not isinstance(written, Scalar):
        if layers:
            raise ContentError.at(
                declared.keys["layers"].place, "layers need a 'form' with 'lines'"
            )
        return None
    lines = [line.strip() for line in written.text.split("\n") if line.strip()]
    if not lines or _slot(lines[0]):
        raise ContentError.at(written.place, "start with a heading, such as 'Level:'")
    if not layers:
        raise ContentError.at(written.place, "a form needs 'layers' beside it, each with a legend")
    for name in layers:
        if lines.count(f"{{{name}}}") != 1:
            raise ContentError.at(written.place, f"write {{{name}}} once, on a line of its own")
    return Form(lines, _side(form, "columns"), _side(form, "rows"), layers)


def _side(form: Map, key: str) -> int:
    node = form.values.get(key)
    if isinstance(node, Scalar) and re.fullmatch("[1-9][0-9]{0,2}|1000", node.text):
        return int(node.text)
    message = f"write '{key}' as a whole number from 1 to 1000, with no expression"
    raise ContentError.at((node or form).place, message)


def _slot(line: str) -> str | None:
    found = _SLOT.fullmatch(line)
    return found[1] if found else None


def _folded(line: str) -> str:
    return "".join(line.split()).casefold()


class _Reading:
    def __init__(self, form: Form, text: str, file: str, report: Report) -> None:
        self._form, self._file, self._report = form, file, report
        self._lines = text.removesuffix("\n").split("\n")
        self._headings = {_folded(line) for line in form.lines if not _slot(line)}
        self._at = 0
        self._short_rows: list[Place] = []
        self._long_rows: list[Place] = []

    def grids(self) -> list[Grid]:
        grids: list[Grid] = []
        while self._pass_over(is_first=not grids):
            if len(grids) == limits.FILE_LEVELS:
                raise self._slip(f"past the limit of {limits.FILE_LEVELS:,} levels in one file")
            grids.append(self._level())
        columns = self._form.columns
        self._warn(self._short_rows, f"is short of {columns} characters, and the rest is empty")
        self._warn(self._long_rows, f"is cut after {columns} characters")
        return grids

    def _pass_over(self, is_first: bool) -> bool:
        """Goes to the next level, if there is one. No part of a level is passed over."""
        form = self._form
        while self._at < len(self._lines):
            line = self._lines[self._at]
            if form.opens_a_level(line):
                return True
            if _folded(line) in self._headings:
                raise self._slip(
                    f"'{line.strip()}' is in no level; is the line '{form.lines[0]}' above it "
                    "missing or misspelt?"
                )
            if not is_first and self._is_row(line):
                raise self._slip(f"this row is one too many; each layer has {form.rows}")
            self._at += 1
        return False

    def _is_row(self, line: str) -> bool:
        is_as_wide = len(line.strip()) >= self._form.columns
        return is_as_wide and any(set(line) <= EMPTY | each for each in self._form.layers.values())

    def _level(self) -> Grid:
        grid = Grid(self._place(), {})
        for part in self._form.lines:
            name = _slot(part)
            if name is None:
                self._heading(part)
            elif name in self._form.layers:
                grid.layers[name] = [self._row(name, row) for row in range(self._form.rows)]
            else:
                grid.notes[name] = Note(self._place(), self._take(f"its {name}").strip())
        return grid

    def _heading(self, heading: str) -> None:
        while self._at < len(self._lines) and not self._lines[self._at].strip():
            self._at += 1
        place, line = self._place(), self._take(f"'{heading}'")
        if _folded(line) != _folded(heading):
            order = ", ".join(
                f"{self._form.rows} rows" if _slot(part) in self._form.layers else part
                for part in self._form.lines
            )
            message = f"expected '{heading}', not '{line[:40]}'; a level's lines are {order}"
            raise ContentError.at(place, message)

    def _row(self, layer: str, index: int) -> str:
        form, marks = self._form, self._form.layers[layer]
        if self._at == len(self._lines) or _folded(self._lines[self._at]) in self._headings:
            raise self._slip(f"the {layer} layer ends after {index} rows, and needs {form.rows}")
        place, line = self._place(), self._take("a row")
        row, rest = line[: form.columns], line[form.columns :]
        if len(row) < form.columns:
            self._short_rows.append(place.shifted(len(row)))
        if set(rest) - EMPTY - {"\t"}:
            self._long_rows.append(place.shifted(form.columns))
        for mark in sorted(set(row.rstrip()) - EMPTY - marks):
            hint = suggest(mark, sorted(marks)) or f"; choose from {' '.join(sorted(marks))}"
            message = f"{mark!r} is not in the legend of the {layer} layer{hint}"
            self._report.error(place.shifted(row.index(mark)), message)
        return row.ljust(form.columns)

    def _take(self, wanted: str) -> str:
        if self._at == len(self._lines):
            raise self._slip(f"the file ends inside a level, before {wanted}")
        self._at += 1
        return self._lines[self._at - 1]

    def _warn(self, rows: list[Place], what: str) -> None:
        if rows:
            others = f"; so it is with {len(rows) - 1} more below" * (len(rows) > 1)
            self._report.warn(rows[0], f"this row {what}{others}")

    def _place(self) -> Place:
        return Place(self._file, min(self._at + 1, len(self._lines)))

    def _slip(self, message: str) -> ContentError:
        return ContentError.at(self._place(), message)
