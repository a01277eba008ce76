"""Warnings about what a map holds that cannot be honoured."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ecsarcade.schema.errors import ContentError, Fault, Place, Report
from ecsarcade.schema.scope import Scope

T = TypeVar("T")
MOST_WARNINGS = 200
MOST_PLACES = 10


class Remarks:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._count = scope, 0
        self._trial = replace(scope, vocabulary=replace(scope.vocabulary))
        self._places: dict[str, set[Place]] = defaultdict(set)

    @property
    def is_full(self) -> bool:
        return self._count > MOST_WARNINGS

    def warn(self, place: Place, message: str, most_places: int = MOST_PLACES) -> None:
        """Only at the first few places, since a map repeats itself."""
        if self.is_full or place in (known := self._places[message]) or len(known) >= most_places:
            return
        known.add(place)
        self._count += 1
        if self.is_full:
            message = f"stopped looking after {MOST_WARNINGS} warnings about this map"
        self._scope.vocabulary.report.warn(place, message)

    def leniently(self, read: Callable[[str, T], T], key: str, default: T) -> T:
        """For an attribute that a map can do without. `read` is a method of its element."""
        try:
            return read(key, default)
        except ContentError as error:
            self.warn(error.problems[0].place, f"this is ignored: {error.problems[0].message}")
            return default

    def attempt(self, read: Callable[[Scope], T], place: Place, outcome: str) -> T | None:
        """What `read` gives; or None, with each of its mistakes as a warning."""
        report, found = Report(), None
        self._trial.vocabulary.report = report
        try:
            found = read(self._trial)
        except ContentError as error:
            report.include(error)
        except Fault as fault:
            report.error(place, str(fault))
        for problem in report.warnings:
            self.warn(problem.place, problem.message)
        for problem in report.errors:
            self.warn(problem.place, f"{outcome}: {problem.message}")
        return None if report.errors else found
