"""Sounds and music as loading leaves them: checked, and ready for a synthesiser or a decoder."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ecsarcade.formats.phrases import Phrase

MAX_SOUND_SECONDS = 30
MAX_TUNE_SECONDS = 300

Wave = Literal["square", "triangle", "saw", "sine", "noise", "organ", "bell"]


@dataclass(frozen=True)
class Timbre:
    """How each note sounds. Times are in seconds, and changes of pitch in semitones."""

    wave: Wave = "square"
    duty: float = 0.5
    noise: float = 0
    slide: float = 0
    vibrato: float = 0
    vibrato_rate: float = 6
    attack: float = 0
    decay: float | None = None
    """None is the rest of the note."""
    sustain: float = 0
    lowpass: float | None = None
    highpass: float | None = None
    arpeggio: float = 0


@dataclass(frozen=True)
class Part:
    """One layer of a sound or one voice of a tune."""

    timbre: Timbre
    phrase: Phrase
    step_seconds: float
    delay: float = 0
    transpose: float = 0
    volume: float = 1
    pan: float = 0
    echo: float = 0
    echo_seconds: float = 0.12
    swing: float = 0


@dataclass(frozen=True, eq=False)
class Piece:
    """A sound or a tune: a recording, or else parts to synthesise."""

    seconds: float
    parts: tuple[Part, ...] = ()
    file: Path | None = None
    volume: float = 1
    loop: bool = False
    vary: float = 0
    saved_at: int = 0  # so that a tune whose file was saved anew starts again


INSTRUMENTS = {
    "lead": Timbre("square", vibrato=0.15, decay=0.25, sustain=0.6, lowpass=5000),
    "pulse": Timbre("square", duty=0.25, vibrato=0.1, decay=0.2, sustain=0.55, lowpass=6000),
    "pluck": Timbre("square", duty=0.125, decay=0.3, lowpass=4500),
    "brass": Timbre("saw", vibrato=0.12, attack=0.025, decay=0.3, sustain=0.7, lowpass=3000),
    "flute": Timbre("triangle", noise=0.02, vibrato=0.2, attack=0.03, decay=0.3, sustain=0.8),
    "organ": Timbre("organ", attack=0.008, decay=0.1, sustain=0.8),
    "bell": Timbre("bell", decay=0.9),
    "pad": Timbre("saw", vibrato=0.08, attack=0.15, decay=0.5, sustain=0.7, lowpass=1200),
    "arp": Timbre("square", duty=0.25, decay=0.4, sustain=0.35, lowpass=4000, arpeggio=24),
    "bass": Timbre("triangle", decay=0.15, sustain=0.8),
    "synth_bass": Timbre("saw", decay=0.18, sustain=0.5, lowpass=800),
}
