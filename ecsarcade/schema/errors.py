"""Mistakes that know their place."""

import difflib
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ecsarcade.schema.spelling import revealed

MOST_PROBLEMS = 200
_SHORTLIST = 4
_FEW_NAMES = 40


class Place(NamedTuple):
    """A spot in a file. Lines and columns count from 1."""

    file: str
    line: int = 1
    column: int = 1

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"

    def shifted(self, columns: int) -> "Place":
        return Place(self.file, self.line, self.column + columns)


@dataclass(frozen=True, order=True)
class Problem:
    place: Place
    message: str
    severity: Literal["error", "warning"] = "error"

    def __post_init__(self) -> None:
        object.__setattr__(self, "message", revealed(self.message))

    def __str__(self) -> str:
        return f"{self.place}: {self.severity}: {self.message}"


class ContentError(Exception):
    """Content is wrong. `problems` lists each mistake with its place."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    @classmethod
    def at(cls, place: Place, message: str) -> "ContentError":
        return cls([Problem(place, message)])

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ArgumentError(ContentError, ValueError):
    """The caller named a game, level, variable or control that does not exist."""

    def __init__(self, message: str) -> None:
        super().__init__([])
        self.args = (message,)

    def __str__(self) -> str:
        return str(self.args[0])


class Fault(Exception):
    """A mistake with no place yet. The expression or action that was running adds it."""


class Report:
    """Collects every mistake of one load. A mistake that many types inherit is kept once."""

    def __init__(self) -> None:
        self._errors: dict[Place, Problem] = {}
        self._warnings: set[Problem] = set()

    def error(self, place: Place, message: str) -> None:
        self._errors.setdefault(place, Problem(place, message))
        if len(self._errors) >= MOST_PROBLEMS:
            enough = Problem(place, f"stopped looking after {MOST_PROBLEMS} errors")
            raise ContentError([*self.errors, enough])

    def warn(self, place: Place, message: str) -> None:
        self._warnings.add(Problem(place, message, "warning"))

    def include(self, error: ContentError) -> None:
        for problem in error.problems:
            self.error(problem.place, problem.message)

    @property
    def errors(self) -> list[Problem]:
        return sorted(self._errors.values())

    @property
    def warnings(self) -> list[Problem]:
        return sorted(self._warnings)

    def raise_errors(self) -> None:
        if self._errors:
            raise ContentError(self.errors)


def nearest_word(word: str, known: Iterable[str]) -> str | None:
    return _nearest(word[:80].casefold(), tuple(known))


@lru_cache(maxsize=256)  # each heir repeats its parents' slips
def _nearest(word: str, known: tuple[str, ...]) -> str | None:
    by_folded = _by_folded(known)
    candidates = list(by_folded)
    if len(candidates) > _FEW_NAMES and sys.platform != "emscripten":  # a page has no rapidfuzz
        # difflib also decides where a faulty record of a level file ends, so it has the last word.
        from rapidfuzz import fuzz, process

        best = process.extract(word, candidates, scorer=fuzz.ratio, limit=_SHORTLIST)
        candidates = [name for name, _, _ in best]
    matches = difflib.get_close_matches(word, candidates, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


@lru_cache(maxsize=8)
def _by_folded(known: tuple[str, ...]) -> dict[str, str]:
    return {name.casefold(): name for name in known}


def suggest(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: its near miss, or else the few choices."""
    names = list(dict.fromkeys(known))
    match = nearest_word(word, names)
    if match is None:
        return f"; choose from {', '.join(names)}" if 0 < len(names) <= 12 else ""
    case = " (upper and lower case differ)" if match.casefold() == word.casefold() else ""
    return f"; did you mean '{match}'?{case}"
