"""The fields of a sound and of a tune, and how they become a `Piece`."""

import dataclasses
import math
import re
from typing import Any, get_args

from ecsarcade.formats.notation import mended_note, read_notes
from ecsarcade.formats.phrases import DRUMS, Phrase, Word, key_of
from ecsarcade.formats.recordings import SOUND_SUFFIXES, inspect_recording
from ecsarcade.presentation.sound.arrangement import (
    INSTRUMENTS,
    MAX_SOUND_SECONDS,
    MAX_TUNE_SECONDS,
    Part,
    Piece,
    Timbre,
    Wave,
)
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.fields import Boolean, Choice, Field, ListOf, MapOf, Number, Record, Text
from ecsarcade.schema.files import File
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, is_null, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import INVALID, Value, constant, mapped

MAX_PARTS = 12
_A4 = 69
_VOICE_VOLUME = 0.4  # a few voices together then fill the range without being turned down
_TIMBRE_NAMES = [field.name for field in dataclasses.fields(Timbre)]

Given = dict[str, Any]


class _Pitch(Number):
    """Hertz or a note. Gives a MIDI key number, which need not be whole."""

    def read(self, node: Node, scope: Scope) -> Value:
        text = node.text if isinstance(node, Scalar) else ""
        if key := key_of(text):
            return constant(key)
        if re.match(r"[^\W\d]", text):
            hint = f"; did you mean '{note}'?" if (note := mended_note(text)) else ""
            raise Fault(f"{self.wrong(node)}{hint}")
        return mapped(super().read(node, scope), self._key, node.place)

    def _key(self, hertz: float) -> float:
        if not 10 <= hertz <= 20_000:
            raise Fault(f"expected {self.summary()}, not {hertz:g}")
        return _A4 + 12 * math.log2(hertz / 440)

    def summary(self) -> str:
        return "a note such as F#4, or hertz from 10 to 20,000"


class _Notes(Text):
    """Gives its node, to be read once the patterns and the length of a bar are known."""

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Seq):
            raise Fault("write notes with spaces and no brackets or commas, as in C4 E4 G4")
        super().read(node, scope)
        return constant(node)

    def summary(self) -> str:
        return "notes such as C4 E4 G4"


def _seconds(doc: str, default: float | None = None, least: float = 0) -> Number:
    return Number(doc, default, least=least, most=MAX_SOUND_SECONDS)


def _share(doc: str, default: float | None = None, most: float = 1) -> Number:
    return Number(doc, default, least=0, most=most)


def _several(fields: dict[str, Field], doc: str) -> ListOf:
    def counted(parts: tuple[Given, ...]) -> tuple[Given, ...]:
        if not 1 <= len(parts) <= MAX_PARTS:
            raise Fault(f"expected from 1 to the limit of {MAX_PARTS}, and this has {len(parts)}")
        return parts

    return ListOf(Record(fields), doc, None).then(counted)


_VOLUME = _share("How loud it is.", 1)
_FILE = File(" ".join(SOUND_SUFFIXES), "A recording, in place of notes.", None)
_SHAPE: dict[str, Field] = {
    "instrument": Choice(" ".join(INSTRUMENTS), "Sets the fields that shape a note.", None),
    "wave": Choice(" ".join(get_args(Wave)), "The shape of the wave. Square if not given.", None),
    "duty": Number("A square wave's width. 0.5 if not given.", None, least=0.01, most=0.99),
    "noise": _share("The share of noise mixed in."),
    "slide": Number("Semitones that each note rises, or falls.", None, least=-96, most=96),
    "vibrato": _share("Semitones of wobble.", most=24),
    "vibrato_rate": _share("Wobbles a second. 6 if not given.", most=200),
    "attack": _seconds("Seconds to swell to full volume."),
    "decay": _seconds("Seconds to fall to 'sustain'. The rest of the note.", least=0.001),
    "sustain": _share("The volume held to the end of the note."),
    "lowpass": Number("Muffles what lies above these hertz.", None, least=20, most=20_000),
    "highpass": Number("Thins what lies below these hertz.", None, least=20, most=20_000),
    "arpeggio": _share("Plays a chord's notes in turn, this many a second.", most=200),
    "echo": _share("How loud each of three echoes is beside the one before.", 0, most=0.8),
    "pan": Number("-1 is left and 1 is right.", 0, least=-1, most=1),
    "transpose": Number("Semitones up.", 0, least=-48, most=48),
    "volume": _VOLUME,
}
_TONE: dict[str, Field] = {
    "pitch": _Pitch("Hertz, or a note. A4 if not given.", None),
    "notes": _Notes("A jingle: notes that share its length evenly.", None),
    "length": _seconds("Seconds. 0.2, or 0.1 for each step of a jingle.", least=0.005),
    **_SHAPE,
}
_SOUND: dict[str, Field] = {
    **_TONE,
    "vary": _share("Each play is up to this many semitones higher or lower.", 0, most=12),
    "layers": _several(_TONE | {"delay": _seconds("Seconds before it.", 0)}, "Played together."),
    "file": _FILE,
}
_TUNE: dict[str, Field] = {
    "tempo": Number("Beats a minute.", 120, least=20, most=1000),
    "steps": Number("Steps in a beat.", 4, least=1, most=24, whole=True),
    "beats": Number("Beats in a bar.", 4, least=1, most=32, whole=True),
    "swing": _share("Delays every second step by this part of a step.", 0, most=0.75),
    "patterns": MapOf(_Notes(), "Named notes, for voices and later patterns to use.", {}),
    "voices": _several({"notes": _Notes("What it plays."), **_SHAPE}, "Played together."),
    "volume": _VOLUME,
    "loop": Boolean("When false, it plays once.", True),
    "file": _FILE,
}


class SoundRecord(Record):
    """Gives a `Piece`."""

    def __init__(self) -> None:
        super().__init__(_SOUND, "A sound, synthesised or from a file.", shorthand="file")

    def read(self, node: Node, scope: Scope) -> Value:
        node = self.expand(node)
        value = super().read(node, scope)
        if not isinstance(node, Map):
            return value
        # The notes are read even when another field is wrong, so that one run shows all mistakes.
        layers = listed(node.values.get("layers")) or [node]
        phrases = [_phrase_in(layer, scope, {}, None) for layer in layers]
        if not value.constant:
            return value
        given = value.fixed
        shared = {"volume": given["volume"], "vary": given["vary"]}
        if given["file"]:
            _allow_only(node, "file", "volume", "vary")
            return constant(
                Piece(_recorded(node, given, scope, MAX_SOUND_SECONDS), (), given["file"], **shared)
            )
        if given["layers"]:
            _allow_only(node, "layers", "volume", "vary")
        tones = given["layers"] or [given | {"volume": 1, "delay": 0}]
        if any(tone["notes"] and not phrase for tone, phrase in zip(tones, phrases, strict=True)):
            return INVALID
        parts = tuple(map(_layer, tones, phrases))
        seconds = max(part.delay + part.phrase.steps * part.step_seconds for part in parts)
        _check_seconds(node, seconds, MAX_SOUND_SECONDS)
        return constant(Piece(seconds, parts, **shared))


class TuneRecord(Record):
    """Gives a `Piece`."""

    def __init__(self) -> None:
        super().__init__(_TUNE, "A tune, written in notes or from a file.", shorthand="file")

    def read(self, node: Node, scope: Scope) -> Value:
        node = self.expand(node)
        value = super().read(node, scope)
        if not isinstance(node, Map):
            return value
        phrases = self._phrases(node, scope)
        if not value.constant or None in phrases:
            return INVALID if value.constant else value
        given = value.fixed
        shared = {"volume": given["volume"], "loop": given["loop"]}
        if given["file"]:
            _allow_only(node, "file", "volume", "loop")
            seconds, file = _recorded(node, given, scope, MAX_TUNE_SECONDS), given["file"]
            return constant(Piece(seconds, (), file, saved_at=file.stat().st_mtime_ns, **shared))
        if not given["voices"]:
            raise Fault("a tune needs either 'voices' or 'file'")
        parts = _voices(given, [phrase for phrase in phrases if phrase])
        seconds = parts[0].phrase.steps * parts[0].step_seconds
        _check_seconds(node, seconds, MAX_TUNE_SECONDS)
        return constant(Piece(seconds, parts, **shared))

    def _phrases(self, node: Map, scope: Scope) -> list[Phrase | None]:
        metre = self.partial().parts(node.only("steps", "beats"), scope)
        given = self.defaults | {name: value.fixed for name, value in metre.items()}
        bar = int(given["steps"] * given["beats"]) if given["steps"] and given["beats"] else None
        patterns: dict[str, Phrase | None] = {}
        written = node.values.get("patterns")
        for key, notes in written.entries() if isinstance(written, Map) else ():
            if key.text in DRUMS or key_of(key.text) or not key.text.isidentifier():
                advice = "use a word that is no note or drum, such as verse"
                scope.error(key.place, f"'{key.text}' cannot name a pattern; {advice}")
            elif isinstance(notes, Scalar) and not is_null(notes):
                patterns[key.text] = read_notes(notes, scope, patterns, bar)
            elif not is_null(notes):
                patterns[key.text] = None
        voices = listed(node.values.get("voices"))
        return [_phrase_in(voice, scope, patterns, bar) for voice in voices]


def _phrase_in(
    node: Node, scope: Scope, patterns: dict[str, Phrase | None], bar: int | None
) -> Phrase | None:
    notes = node.values.get("notes") if isinstance(node, Map) else None
    if isinstance(notes, Scalar) and not is_null(notes):
        return read_notes(notes, scope, patterns, bar)
    return None


def _allow_only(node: Map, main: str, *others: str) -> None:
    for key, value in node.without(main, *others).entries():
        if not is_null(value):
            advice = f"only {' and '.join(others)} may stand beside it"
            raise ContentError.at(key.place, f"'{key.text}' does nothing with '{main}'; {advice}")


def _recorded(node: Map, given: Given, scope: Scope, most_seconds: int) -> float:
    try:
        seconds = inspect_recording(given["file"]).seconds
    except Fault as fault:
        raise ContentError.at(node.values["file"].place, str(fault)) from None
    _check_seconds(node.values["file"], seconds, most_seconds)
    scope.vocabulary.note_use("sound file", str(given["file"]), node.values["file"].place)
    return seconds


def _check_seconds(node: Node, seconds: float, most: int) -> None:
    if round(seconds, 3) > most:
        raise ContentError.at(node.place, f"this lasts {seconds:.1f} s, past the limit of {most} s")


def _layer(given: Given, jingle: Phrase | None) -> Part:
    if jingle and given["pitch"] is not None:
        raise ContentError.at(given["notes"].place, "give either 'pitch' or 'notes', not both")
    phrase = jingle or Phrase((Word((_A4 if given["pitch"] is None else given["pitch"],)),))
    seconds = given["length"] or (0.1 * phrase.steps if jingle else 0.2)
    return dataclasses.replace(_part(given, phrase, seconds / phrase.steps), delay=given["delay"])


def _voices(tune: Given, phrases: list[Phrase]) -> tuple[Part, ...]:
    longest = max(phrase.steps for phrase in phrases)
    beat = 60 / tune["tempo"]
    parts = []
    for given, phrase in zip(tune["voices"], phrases, strict=True):
        times, left_over = divmod(longest, phrase.steps)
        if left_over:
            raise ContentError.at(
                given["notes"].place,
                f"this voice has {phrase.steps} steps, which do not repeat evenly in the "
                f"{longest} of the longest; bar lines (|) help to find the slip",
            )
        chosen = {"volume": given["volume"] * _VOICE_VOLUME}
        if not given["instrument"] and not given["wave"]:
            chosen["instrument"] = "lead"
        part = _part(given | chosen, Phrase((Word(phrase, times=times),)), beat / tune["steps"])
        parts.append(dataclasses.replace(part, swing=tune["swing"], echo_seconds=0.75 * beat))
    return tuple(parts)


def _part(given: Given, phrase: Phrase, step_seconds: float) -> Part:
    changes = {name: given[name] for name in _TIMBRE_NAMES if given[name] is not None}
    timbre = dataclasses.replace(INSTRUMENTS.get(given["instrument"], Timbre()), **changes)
    mix = {name: given[name] for name in ("transpose", "volume", "pan", "echo")}
    return Part(timbre, phrase, step_seconds, **mix)
