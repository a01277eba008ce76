"""Reads notes written as text: `C4 E4 G4 - | (kick . snare .)*4 verse^5`."""

import re
from collections.abc import Mapping
from pathlib import Path

from ecsarcade.formats.phrases import (
    DRUMS,
    HIGHEST_KEY,
    LOWEST_KEY,
    Chord,
    Phrase,
    Word,
    key_of,
)
from ecsarcade.schema.errors import ContentError, Fault, Place, nearest_word
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.scope import Scope

MAX_STEPS = 8192
MAX_CHORD = 5
MAX_DEPTH = 16

_MISTAKES_SHOWN = 10
_DRUM_NAMES = {name: name for name in DRUMS} | dict(zip("kshotcx", DRUMS, strict=True))
_TOKEN = re.compile(r"[(|]|\)[^\s()|]*|[^\s()|]+")
_WORD = re.compile(r"(?P<head>[^:*^!]+)(?P<marks>(?:[:*][0-9]{1,6}|\^[-+]?[0-9]{1,3}|!){0,4})")
_MARK = re.compile(r"([:*^!])([-+]?[0-9]*)")

#: A pattern that is None has mistakes of its own, which are not reported again.
Patterns = Mapping[str, Phrase | None]


def read_notes(node: Scalar, scope: Scope, patterns: Patterns, bar: int | None) -> Phrase | None:
    """None if it has mistakes, which go to the report. A bar line must follow `bar` steps."""
    reader = _Reader(node.text, patterns, bar)
    phrase = reader.read_group(opened_at=None, depth=0)
    for offset, message in reader.mistakes:
        scope.error(_place_of(node, offset), message)
    if reader.mistakes or reader.gaps:
        return None
    if not phrase.steps:
        scope.error(node.place, "there are no notes here; write some, as in C4 E4 G4")
        return None
    return phrase


def _place_of(node: Scalar, offset: int) -> Place:
    """YAML drops the indents of a text of several lines, so follow its words through the file."""
    try:
        lines = read_text(Path(node.place.file)).split("\n")[node.place.line - 1 :]
        source = "\n".join(lines)
        end = len(lines[0]) if node.style in ("|", ">") else node.place.column - 1
        for word in node.text[: offset + 1].split():
            end = source.index(word, end) + len(word)
    except (ContentError, ValueError, IndexError):
        return node.at(offset)
    before = source[: end - 1].split("\n")
    return Place(node.place.file, node.place.line + len(before) - 1, len(before[-1]) + 1)


class _PastLimit(Fault):
    """Reading stops, since all that follows would be reported too."""


class _Reader:
    def __init__(self, text: str, patterns: Patterns, bar: int | None) -> None:
        self._tokens = _TOKEN.finditer(text)
        self._patterns, self._bar = patterns, bar
        self._has_given_up = False
        self.mistakes: list[tuple[int, str]] = []
        #: Words that could not be read. A bar with one in it has no known length.
        self.gaps = 0

    def read_group(self, opened_at: int | None, depth: int) -> Phrase:
        """Up to the end of the text or the closing bracket, whose marks it applies."""
        words: list[Word] = []
        steps, bar_start, bar_offset, gaps, has_bar_lines = 0, 0, None, self.gaps, False
        closing = None
        while not self._has_given_up and (token := next(self._tokens, None)):
            if token[0].startswith(")") and opened_at is not None:
                closing = token
                break
            if token[0] == "|":
                self._check_bar(steps - bar_start, bar_offset, gaps)
                bar_start, bar_offset, gaps, has_bar_lines = steps, None, self.gaps, True
                continue
            bar_offset = token.start() if bar_offset is None else bar_offset
            if word := self._checked_word(token, steps, depth):
                words.append(word)
                steps += word.steps
        if has_bar_lines:
            self._check_bar(steps - bar_start, bar_offset, gaps)
        phrase = Phrase(tuple(words))
        return phrase if opened_at is None else self._close(phrase, opened_at, closing)

    def _close(self, phrase: Phrase, opened_at: int, closing: re.Match[str] | None) -> Phrase:
        try:
            if closing is None:
                raise Fault("this ( is never closed with )")
            return Phrase((_split(closing[0])[1]._replace(what=phrase),))
        except Fault as fault:
            self.gaps += 1
            self._report(closing.start() if closing else opened_at, str(fault))
            return Phrase()

    def _report(self, offset: int, message: str) -> None:
        if not self._has_given_up:
            self.mistakes.append((offset, message))
            self._has_given_up = len(self.mistakes) == _MISTAKES_SHOWN

    def _check_bar(self, steps: int, offset: int | None, gaps_before: int) -> None:
        if self._bar and offset is not None and gaps_before == self.gaps and steps % self._bar:
            self._report(offset, f"this bar has {steps} steps, and a bar takes {self._bar}")

    def _checked_word(self, token: re.Match[str], steps_before: int, depth: int) -> Word | None:
        try:
            word = self._word(token, depth)
            if word.what == "hold" and not steps_before and not self.gaps:
                raise Fault("- holds the note before it, and there is none; a rest is a full stop")
            if steps_before + word.steps > MAX_STEPS:
                raise _PastLimit(f"the notes run past the limit of {MAX_STEPS:,} steps")
            if not all(LOWEST_KEY <= key <= HIGHEST_KEY for key in word.extremes):
                raise Fault("this takes a note outside C0 to B9")
        except Fault as fault:
            self.gaps += 1
            self._report(token.start(), str(fault))
            self._has_given_up |= isinstance(fault, _PastLimit)
            return None
        return word if word.steps else None

    def _word(self, token: re.Match[str], depth: int) -> Word:
        if token[0] == "(":
            _check_depth(depth + 1)
            group = self.read_group(token.start(), depth + 1)
            return group.words[0] if group.words else Word(group)
        head, word = _split(token[0])
        if head == ")":
            raise Fault("this ) has no ( before it")
        if head in self._patterns:
            pattern = self._patterns[head] or Phrase()
            self.gaps += not pattern.steps
            _check_depth(depth + pattern.depth)
            return word._replace(what=pattern)
        if set(head) in ({"-"}, {"."}):
            stretch = word.stretch * len(head)
            return word._replace(what="hold" if head[0] == "-" else "rest", stretch=stretch)
        return word._replace(what=self._chord(head))

    def _chord(self, head: str) -> Chord:
        names = head.split("+")
        if len(names) > MAX_CHORD:
            raise Fault(f"a chord has at most {MAX_CHORD} notes")
        for name in names:
            if name not in _DRUM_NAMES and key_of(name) is None:
                raise Fault(f"'{name[:60]}' is not a note, drum or pattern; {self._advice(name)}")
        return tuple(key_of(name) or _DRUM_NAMES[name] for name in names)

    def _advice(self, name: str) -> str:
        if "," in name:
            return "part notes with spaces, not commas"
        if not name or name.isdigit():
            return "+ joins the notes of a chord, and ^ moves notes up, as in verse^5"
        if mended := mended_note(name):
            return f"did you mean '{mended}'?"
        if near := nearest_word(name, [*self._patterns, *_DRUM_NAMES]):
            return f"did you mean '{near}'?"
        return "write notes as C4, F#3 or Bb5, and a pattern above its use"


def mended_note(name: str) -> str | None:
    """The note that was probably meant by `c4`, `F4#` or `Bb`."""
    plain = name.replace("\u266f", "#").replace("\u266d", "b").capitalize()
    guesses = (plain, plain + "4", plain[:1] + plain[:0:-1])
    return next((guess for guess in guesses if key_of(guess)), None)


def _split(text: str) -> tuple[str, Word]:
    """The head of a word such as `C4:2*3`, and a rest with the same marks."""
    match = _WORD.fullmatch(text)
    found = _MARK.findall(match["marks"]) if match else []
    marks = {mark: int(number or 1) for mark, number in found}
    if not match or len(marks) < len(found):
        raise Fault(
            f"cannot read '{text[:60]}'; a word may end in :2 (steps), *2 (repeats), "
            "^2 (semitones) and ! (accent), each once, with a whole number and no space"
        )
    word = Word("rest", marks.get(":", 1), marks.get("*", 1), marks.get("^", 0), "!" in marks)
    if not word.steps:
        raise Fault(f"the count in '{text[:60]}' should be 1 or more")
    return match["head"], word


def _check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _PastLimit(f"brackets and patterns nest past the limit of {MAX_DEPTH}")
