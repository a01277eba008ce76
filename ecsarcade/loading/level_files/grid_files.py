"""Reads each file of characters once. The names of its levels are needed before any rule is."""

from pathlib import Path

from ecsarcade.loading.document import section
from ecsarcade.loading.level_files.collection import Grid, find_grids
from ecsarcade.schema.errors import Place, Problem, Report
from ecsarcade.schema.fields import is_removal
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import Map

#: Those of Sokoban collections, which are never files of words.
GRID_SUFFIXES = (".sok", ".xsb")


class GridFiles:
    def __init__(self, declared: Map) -> None:
        """`declared` is the game's `level_files`, as written."""
        legend = section(section(declared, "map"), "legend").values
        self._marks = {mark for mark, meaning in legend.items() if not is_removal(meaning)}
        self._keywords = {word.casefold() for word in section(declared, "words").values}
        self._read: dict[Path, tuple[str, list[Grid], list[Problem]]] = {}

    def read(self, path: Path) -> tuple[list[Grid], list[Problem]]:
        """Its grids and warnings; no grids if it is a file of words. Raises `ContentError`."""
        if not self._marks:
            return [], []
        text = read_text(path)
        if path not in self._read or self._read[path][0] != text:
            self._read[path] = text, *self._parse(text, path)
        return self._read[path][1:]

    def _parse(self, text: str, path: Path) -> tuple[list[Grid], list[Problem]]:
        if path.suffix.lower() not in GRID_SUFFIXES and self._is_of_words(text):
            return [], []
        report = Report()
        grids = find_grids(text, str(path), self._marks, report)
        if not grids:
            marks = " ".join(sorted(self._marks - {" "}))
            report.error(Place(str(path)), f"this file holds no level; a row is made of {marks}")
        report.raise_errors()
        return grids, report.warnings

    def _is_of_words(self, text: str) -> bool:
        """In a game that takes both kinds, whichever has more lines."""
        lines = [line.split() for line in text.split("\n") if line.strip()]
        records = sum(words[0].casefold() in self._keywords for words in lines)
        rows = sum(set("".join(words)) <= {*self._marks, "."} for words in lines)
        return bool(self._keywords) and records >= rows


def names_in_turn(name: str, count: int) -> list[str]:
    """The first level of a file has the plain name, so that a file may grow."""
    return [name, *(f"{name}_{number}" for number in range(2, count + 1))]
