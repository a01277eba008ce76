"""Reads each file of characters once. The names of its levels are needed before any rule is."""

from contextlib import suppress
from pathlib import Path

from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.collection import Grid, find_grids, marks_of
from ecsarcade.loading.level_files.forms import Form, declared_form
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place, Problem, Report
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import Map

#: Those of Sokoban collections, which are never files of words.
GRID_SUFFIXES = (".sok", ".xsb")


class GridFiles:
    def __init__(self, declared: Map) -> None:
        """`declared` is the game's `level_files`, as written."""
        self._marks = marks_of(section(section(declared, "map"), "legend"))
        self._form: Form | None = None
        with suppress(ContentError):  # it is reported with the rest of `level_files`
            self._form = declared_form(section(declared, "map"))
        self._keywords = {word.casefold() for word in section(declared, "words").values}
        self._read: dict[Path, tuple[str, list[Grid], list[Problem]]] = {}

    def read(self, path: Path) -> tuple[list[Grid], list[Problem]]:
        """Its grids and warnings; no grids if it is a file of words. Raises `ContentError`."""
        if not self._marks and not self._form:
            return [], []
        # Forms serve old formats, whose titles may be in any code page.
        text = read_text(path, "replace" if self._form else "strict")
        if path not in self._read or self._read[path][0] != text:
            self._read[path] = text, *self._parse(text, path)
        return self._read[path][1:]

    def _parse(self, text: str, path: Path) -> tuple[list[Grid], list[Problem]]:
        form, report = self._form_of(text), Report()
        if not form and path.suffix.lower() not in GRID_SUFFIXES and self._is_of_words(text):
            return [], []
        if text.count("\n") > limits.FILE_LINES:
            message = f"past the limit of {limits.FILE_LINES:,} lines in one file"
            raise ContentError.at(Place(str(path), limits.FILE_LINES + 1), message)
        if form:
            grids = form.find_grids(text, str(path), report)
            advice = f"each starts with the line '{form.lines[0]}'"
        else:
            grids = find_grids(text, str(path), self._marks, report)
            advice = f"a row is made of {' '.join(sorted(self._marks - {' '}))}"
        if not grids:
            report.error(Place(str(path)), f"this file holds no level; {advice}")
        report.raise_errors()
        return grids, report.warnings

    def _form_of(self, text: str) -> Form | None:
        """In a game that takes other kinds too, a file has the form if it has its first heading."""
        if self._form and (self._marks or self._keywords):
            return self._form if any(map(self._form.opens_a_level, text.split("\n"))) else None
        return self._form

    def _is_of_words(self, text: str) -> bool:
        """In a game that takes both kinds, whichever has more lines."""
        lines = [line.split() for line in text.split("\n") if line.strip()]
        records = sum(words[0].casefold() in self._keywords for words in lines)
        rows = sum(set("".join(words)) <= {*self._marks, "."} for words in lines)
        return bool(self._keywords) and records >= rows


def names_in_turn(name: str, count: int) -> list[str]:
    """The first level of a file has the plain name, so that a file may grow."""
    return [name, *(f"{name}_{number}" for number in range(2, count + 1))]
