"""Reads a file of words. A faulty record costs a warning, and never the record after it."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from ecsarcade.core.game import Placement
from ecsarcade.core.rule import Rule
from ecsarcade.loading.level_files.content import FileContent
from ecsarcade.loading.level_files.keywords import Argument, Grammar, Keyword, Written, folded
from ecsarcade.schema.errors import (
    MOST_PROBLEMS,
    ContentError,
    Fault,
    Place,
    Problem,
    nearest_word,
    suggest,
)
from ecsarcade.schema.fields import REQUIRED
from ecsarcade.schema.files import read_text
from ecsarcade.schema.values import Frame

_WORD = re.compile(r"[^\s\x00-\x1f\ufeff\u200b]+")  # what cannot be seen parts words too


class _Word(NamedTuple):
    text: str
    line: int
    column: int


class _Record(NamedTuple):
    place: Place
    rule: Rule
    names: dict[str, Any]


class _Faulty(Exception):
    def __init__(self, culprit: _Word, message: str, end: int) -> None:
        super().__init__(message)
        self.culprit, self.end = culprit, end


def read_words(path: Path, grammar: Grammar | None) -> FileContent:
    file = str(path)
    if not grammar:
        message = "these words or characters mean nothing here; declare them in 'level_files'"
        raise ContentError.at(Place(file), message)
    reader = _Reader(file, _split(read_text(path)), grammar)
    reader.read()
    return FileContent([_placement(reader.records)], reader.warnings)


def records_in(text: str, grammar: Grammar) -> tuple[tuple[Written, ...], bool]:
    """Those that are sound, and whether there was anything else."""
    reader = _Reader("", _split(text), grammar)
    reader.read()
    return tuple(reader.written), bool(reader.words and reader.warnings)


def _split(text: str) -> list[_Word]:
    # A stage that was copied out of a web page's tag ends in that tag's '>'.
    lines = text.rstrip().rstrip(">").split("\n")
    return [
        _Word(match.group(), number, match.start() + 1)
        for number, line in enumerate(lines, 1)
        for match in _WORD.finditer(line.partition("#")[0])
    ]


class _Reader:
    def __init__(self, file: str, words: list[_Word], grammar: Grammar) -> None:
        self.file, self.words, self.grammar = file, words, grammar
        self.records: list[_Record] = []
        self.written: list[Written] = []
        self.warnings: list[Problem] = []

    def read(self) -> None:
        if not self.words:
            self._warn(_Word("", 1, 1), "this file holds no record")
        at, previous = 0, None
        while at < len(self.words):
            start, word, keyword = at, self.words[at], self._keyword(at)
            try:
                if keyword is None:
                    raise _Faulty(word, self._unknown(at, previous), at + 1)
                names, at = self._arguments(keyword, at)
            except _Faulty as faulty:
                self._warn(faulty.culprit, str(faulty))
                at, previous = self._next_record(faulty.end), None
                continue
            previous = keyword
            self.written.append(Written(keyword, tuple(w.text for w in self.words[start + 1 : at])))
            if keyword.rule is not None:
                self.records.append(_Record(self._place(word), keyword.rule, names))

    def _keyword(self, at: int) -> Keyword | None:
        return self.grammar.get(self.words[at].text.casefold())

    def _arguments(self, keyword: Keyword, start: int) -> tuple[dict[str, Any], int]:
        names, at, is_over = {}, start + 1, False
        for name, argument in keyword.arguments.items():
            is_over = is_over or self._is_over(at, argument)
            if is_over and argument.default is REQUIRED:
                message = f"{keyword.name} is skipped: {name.upper()} is missing"
                raise _Faulty(self.words[start], f"{message}; write {keyword.usage}", at)
            try:
                names[name] = (
                    argument.default if is_over else argument.value_of(self.words[at].text)
                )
            except Fault as fault:
                message = f"{keyword.name} is skipped: {name.upper()} must be {fault}"
                raise _Faulty(self.words[at], message, at + 1) from None
            at += not is_over
        return names, at

    def _is_over(self, at: int, argument: Argument) -> bool:
        """Whether the record has ended before this word."""
        if at == len(self.words):
            return True
        word = self.words[at].text
        if folded(word) in argument.words:
            return self._is_followed_by_arguments(at)
        if self._keyword(at):
            return True
        if not word[0].isalpha():
            return False
        if nearest_word(word, (w for w in argument.words if isinstance(w, str))):
            return False
        return self._starts_line(at) or nearest_word(word, self.grammar) is not None

    def _is_followed_by_arguments(self, at: int) -> bool:
        """Tells a keyword from an argument that is spelt the same."""
        keyword = self._keyword(at)
        if keyword is None or not keyword.arguments or at + 1 == len(self.words):
            return False
        try:
            next(iter(keyword.arguments.values())).value_of(self.words[at + 1].text)
        except Fault:
            return False
        return True

    def _starts_line(self, at: int) -> bool:
        return at == 0 or self.words[at - 1].line != self.words[at].line

    def _next_record(self, at: int) -> int:
        """The next keyword; or a word that was meant as one, which earns its own warning."""
        while at < len(self.words) and not self._keyword(at):
            is_worth_a_warning = len(self.warnings) <= MOST_PROBLEMS
            if is_worth_a_warning and self._looks_like_keyword(at):
                break
            at += 1
        return at

    def _looks_like_keyword(self, at: int) -> bool:
        word = self.words[at].text
        if not word[0].isalpha():
            return False
        arguments = (a for keyword in self.grammar.values() for a in keyword.arguments.values())
        if any(folded(word) in argument.words for argument in arguments):
            return False
        return self._starts_line(at) or nearest_word(word, self.grammar) is not None

    def _unknown(self, at: int, previous: Keyword | None) -> str:
        word = self.words[at].text[:40]
        if previous and not self._looks_like_keyword(at):
            return f"'{word}' is skipped: it is one word too many for {previous.usage}"
        hint = suggest(word, (keyword.name for keyword in self.grammar.values()))
        return f"unknown keyword '{word}' is skipped{hint}"

    def _place(self, word: _Word) -> Place:
        return Place(self.file, word.line, word.column)

    def _warn(self, word: _Word, message: str) -> None:
        if len(self.warnings) == MOST_PROBLEMS:
            message = f"further faulty records are skipped with no warning, after {MOST_PROBLEMS}"
        if len(self.warnings) <= MOST_PROBLEMS:
            self.warnings.append(Problem(self._place(word), message, "warning"))


def _placement(records: list[_Record]) -> Placement:
    def run(frame: Frame) -> None:
        for place, rule, names in records:
            try:
                frame.world.rules.execute(rule, None, names)
            except ContentError as error:
                cause = Problem(place, "it happened in placing this record")
                raise ContentError([*error.problems, cause]) from None

    return run
