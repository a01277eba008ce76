"""Reads notes written as text: `C4 E4 G4 - | (kick . snare .)*4 verse^5`."""

import difflib
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

MAX_STEPS = 8192
MAX_CHORD = 5
MAX_DEPTH = 16
LOWEST_KEY, HIGHEST_KEY = 12, 131  # C0 and B9
DRUMS = ("kick", "snare", "hat", "open", "tom", "clap", "crash")

_DRUM_NAMES = {name: name for name in DRUMS} | dict(zip("kshotcx", DRUMS, strict=True))
_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
_NOTE = re.compile(r"([A-G])([#b]?)([0-9])")
_TOKEN = re.compile(r"[(|]|\)[^\s()|]*|[^\s()|]+")
_WORD = re.compile(r"(?P<head>[^:*^!]+)(?P<marks>(?:[:*][0-9]{1,6}|\^[-+]?[0-9]{1,3}|!)*)")
_MARK = re.compile(r"([:*^!])([-+]?[0-9]*)")


@dataclass(frozen=True, slots=True)
class Note:
    step: int
    steps: int
    keys: tuple[int | str, ...]
    """What sounds together: MIDI key numbers (60 is C4) and names of drums."""
    accent: bool = False


@dataclass
class Phrase:
    notes: list[Note] = field(default_factory=list)
    steps: int = 0

    def extend(self, other: "Phrase", times: int = 1) -> None:
        for _ in range(times):
            self.notes += (replace(note, step=note.step + self.steps) for note in other.notes)
            self.steps += other.steps

    def hold(self, steps: int) -> None:
        """Lengthen whatever came last, a note or a rest."""
        if self.notes and (last := self.notes[-1]).step + last.steps == self.steps:
            self.notes[-1] = replace(last, steps=last.steps + steps)
        self.steps += steps


@dataclass(frozen=True)
class Mistake:
    offset: int
    """Of the faulty word, in characters from the start of the text."""
    message: str


class _WordError(Exception):
    pass


def key_of(name: str) -> int | None:
    """The MIDI key number of a note such as `F#4`."""
    if match := _NOTE.fullmatch(name):
        return 12 * (int(match[3]) + 1) + _SEMITONES[match[1]] + _SEMITONES[match[2]]
    return None


def hertz_of(key: float) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def is_reserved(name: str) -> bool:
    """Whether this name already means a note or a drum, and so cannot name a pattern."""
    return name in DRUMS or key_of(name) is not None


def read_notes(
    text: str, patterns: Mapping[str, Phrase | None], bar: int | None = None
) -> tuple[Phrase | None, list[Mistake]]:
    """The phrase, or None with the mistakes. Bar lines are checked against `bar` steps.

    A pattern given as None has mistakes of its own, which are not reported again.
    """
    mistakes: list[Mistake] = []
    reader = _Reader(_TOKEN.finditer(text), patterns, bar, mistakes.append)
    phrase = reader.read_group(opened_at=None, depth=0)
    if not phrase.steps and not mistakes and not reader.gaps:
        mistakes.append(Mistake(0, "there are no notes here; write some, as in C4 E4 G4"))
    return None if mistakes or reader.gaps else phrase, mistakes


@dataclass
class _Reader:
    tokens: Iterator[re.Match[str]]
    patterns: Mapping[str, Phrase | None]
    bar: int | None
    report: Callable[[Mistake], None]
    gaps: int = 0
    """Words that could not be read. A bar with one in it has no known length."""

    def read_group(self, opened_at: int | None, depth: int) -> Phrase:
        phrase = Phrase()
        bar_start, bar_offset, gaps, has_bar_lines = 0, None, self.gaps, False
        closing = None
        for token in self.tokens:
            if token[0].startswith(")") and opened_at is not None:
                closing = token
                break
            if token[0] == "|":
                self._check_bar(phrase.steps - bar_start, bar_offset, gaps)
                bar_start, bar_offset, gaps, has_bar_lines = phrase.steps, None, self.gaps, True
                continue
            bar_offset = token.start() if bar_offset is None else bar_offset
            self._attempt(self._add, token, phrase, depth)
        if has_bar_lines:
            self._check_bar(phrase.steps - bar_start, bar_offset, gaps)
        if opened_at is None:
            return phrase
        repeated = Phrase()
        if closing:
            self._attempt(_add_marked, closing, repeated, phrase)
        else:
            self._fail(opened_at, "this ( is never closed with )")
        return repeated

    def _attempt(self, add: Callable[..., None], token: re.Match[str], *details: object) -> None:
        try:
            add(token, *details)
        except _WordError as error:
            self._fail(token.start(), str(error))

    def _fail(self, offset: int, message: str) -> None:
        self.gaps += 1
        self.report(Mistake(offset, message))

    def _check_bar(self, steps: int, offset: int | None, gaps_before: int) -> None:
        if self.bar and offset is not None and gaps_before == self.gaps and steps % self.bar:
            self.report(Mistake(offset, f"this bar has {steps} steps, and a bar takes {self.bar}"))

    def _add(self, token: re.Match[str], phrase: Phrase, depth: int) -> None:
        if token[0] == "(":
            if depth == MAX_DEPTH:
                self.tokens = iter(())
                raise _WordError(f"brackets nest deeper than the limit of {MAX_DEPTH}")
            group = self.read_group(token.start(), depth + 1)
            _check_length(phrase.steps + group.steps)
            phrase.extend(group)
            return
        head, marks = _split(token[0])
        if head == ")":
            raise _WordError("this ) has no ( before it")
        if head in self.patterns:
            pattern = self.patterns[head]
            self.gaps += pattern is None
            _add_marked(token, phrase, pattern or Phrase())
        elif set(head) == {"-"}:
            if not phrase.steps and not self.gaps:
                raise _WordError("- holds the note before it, and there is none; a rest is .")
            steps = len(head) * marks.get(":", 1) * marks.get("*", 1)
            _check_length(phrase.steps + steps)
            phrase.hold(steps)
        elif set(head) == {"."}:
            _add_marked(token, phrase, Phrase([], len(head)))
        else:
            _add_marked(token, phrase, Phrase([Note(0, 1, self._chord(head))], 1))

    def _chord(self, head: str) -> tuple[int | str, ...]:
        names = head.split("+")
        if len(names) > MAX_CHORD:
            raise _WordError(f"a chord has at most {MAX_CHORD} notes")
        return tuple(key_of(name) or _DRUM_NAMES.get(name) or self._unknown(name) for name in names)

    def _unknown(self, name: str) -> str:
        if key_of(mended := name.capitalize()) and not self.patterns:
            advice = f"did you mean {mended}?"
        elif re.fullmatch(r"[A-G][#b]?", name):
            advice = f"add its octave, as in {name}4"
        elif re.fullmatch(r"[A-G][0-9][#b]", name):
            advice = f"did you mean {name[0]}{name[2]}{name[1]}?"
        elif "," in name:
            advice = "part notes with spaces, not commas"
        elif near := difflib.get_close_matches(name, [*self.patterns, *DRUMS], n=1):
            advice = f"did you mean {near[0]}?"
        elif key_of(mended):
            advice = f"did you mean {mended}?"
        else:
            advice = "notes are written as C4, F#3 or Bb5, and a pattern comes before its use"
        raise _WordError(f"'{name}' is not a note, drum or pattern; {advice}")


def _split(word: str) -> tuple[str, dict[str, int]]:
    """`C4:2*3` is the head `C4` with the marks `:` of 2 and `*` of 3."""
    match = _WORD.fullmatch(word)
    marks = _MARK.findall(match["marks"]) if match else []
    if not match or len(dict(marks)) < len(marks):
        raise _WordError(
            f"cannot read '{word}'; a word may end in :2 (steps), *2 (repeats), ^2 (semitones) "
            "and ! (accent), each once, with a whole number and no space"
        )
    numbers = {mark: int(number or 1) for mark, number in marks}
    if 0 in (numbers.get(":"), numbers.get("*")):
        raise _WordError(f"the count in '{word}' should be 1 or more")
    return match["head"], numbers


def _add_marked(token: re.Match[str], phrase: Phrase, part: Phrase) -> None:
    """Add `part` to `phrase`, stretched, moved, accented and repeated as the token's marks say."""
    marks = _split(token[0])[1]
    stretch, times, semitones = marks.get(":", 1), marks.get("*", 1), marks.get("^", 0)
    _check_length(phrase.steps + max(part.steps, 1) * stretch * times)
    notes = [
        Note(
            note.step * stretch,
            note.steps * stretch,
            tuple(_transposed(key, semitones) for key in note.keys),
            note.accent or "!" in marks,
        )
        for note in part.notes
    ]
    phrase.extend(Phrase(notes, part.steps * stretch), times)


def _transposed(key: int | str, semitones: int) -> int | str:
    if isinstance(key, str):
        return key
    if not LOWEST_KEY <= key + semitones <= HIGHEST_KEY:
        raise _WordError("this takes a note outside C0 to B9")
    return key + semitones


def _check_length(steps: int) -> None:
    if steps > MAX_STEPS:
        raise _WordError(f"the notes run past the limit of {MAX_STEPS:,} steps")
