"""Notes in time. Repeats stay folded until they are played, so a long tune is quick to load."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

LOWEST_KEY, HIGHEST_KEY = 12, 131  # C0 and B9
DRUMS = ("kick", "snare", "hat", "open", "tom", "clap", "crash")

#: What sounds together: MIDI key numbers (60 is C4) and names of drums.
Chord = tuple[float | str, ...]

_SEMITONES = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11, "#": 1, "b": -1, "": 0}
_NOTE = re.compile(r"([A-G])([#b]?)([0-9])")


def key_of(name: str) -> int | None:
    """The MIDI key number of a note such as `F#4`."""
    if match := _NOTE.fullmatch(name):
        return 12 * (int(match[3]) + 1) + _SEMITONES[match[1]] + _SEMITONES[match[2]]
    return None


def hertz_of(key: float) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


class Note(NamedTuple):
    step: int
    steps: int
    chord: Chord
    accent: bool


class Word(NamedTuple):
    """One thing written in a phrase, with its marks."""

    what: "Phrase | Chord | Literal['rest', 'hold']"
    stretch: int = 1
    times: int = 1
    semitones: int = 0
    accent: bool = False

    @property
    def steps(self) -> int:
        return (self.what.steps if isinstance(self.what, Phrase) else 1) * self.stretch * self.times

    @property
    def extremes(self) -> list[float]:
        """Keys among which are its lowest and its highest."""
        keys = self.what.extremes if isinstance(self.what, Phrase) else self.what
        return [key + self.semitones for key in keys if not isinstance(key, str)]


@dataclass(frozen=True)
class Phrase:
    words: tuple[Word, ...] = ()

    @cached_property
    def steps(self) -> int:
        return sum(word.steps for word in self.words)

    @cached_property
    def extremes(self) -> list[float]:
        keys = [key for word in self.words for key in word.extremes]
        return [min(keys), max(keys)] if keys else []

    @cached_property
    def depth(self) -> int:
        return 1 + max((w.what.depth for w in self.words if isinstance(w.what, Phrase)), default=0)

    def notes(self) -> list[Note]:
        notes: list[Note] = []
        _unfold(Word(self), 0, notes)
        return notes


def _unfold(word: Word, step: int, notes: list[Note]) -> None:
    if isinstance(word.what, Phrase):
        for inner in word.what.words * word.times:
            marked = inner._replace(
                stretch=inner.stretch * word.stretch,
                semitones=inner.semitones + word.semitones,
                accent=inner.accent or word.accent,
            )
            _unfold(marked, step, notes)
            step += marked.steps
    elif isinstance(word.what, tuple):
        chord = tuple(key if isinstance(key, str) else key + word.semitones for key in word.what)
        starts = range(step, step + word.steps, word.stretch)
        notes += (Note(start, word.stretch, chord, word.accent) for start in starts)
    elif word.what == "hold" and notes and notes[-1].step + notes[-1].steps == step:
        notes[-1] = notes[-1]._replace(steps=notes[-1].steps + word.steps)
