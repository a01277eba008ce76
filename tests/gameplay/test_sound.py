import textwrap
import wave

import pytest

import ecsarcade
from ecsarcade.presentation.sound import tune_of

HEAD = "format: 1\ntitle: Test\nsize: [100, 100]\n"
TUNES = "music: {one: {voices: [{notes: C4}]}, two: {voices: [{notes: D4}]}}\n"


@pytest.fixture
def load(tmp_path):
    def load(text, levels="levels: {first: {}}\n"):
        (tmp_path / "game.yaml").write_text(HEAD + textwrap.dedent(text) + "\n" + levels, "utf-8")
        return ecsarcade.load(tmp_path)

    return load


@pytest.fixture
def mistakes(load, tmp_path):
    """Each mistake's message, by the text that stands at its place."""

    def mistakes(text):
        with pytest.raises(ecsarcade.ContentError) as caught:
            load(text)
        lines = (tmp_path / "game.yaml").read_text("utf-8").split("\n")
        return [
            (lines[p.place.line - 1][p.place.column - 1 :], p.message)
            for p in caught.value.problems
        ]

    return mistakes


def tune(notes, more=""):
    return f'music:\n  t:\n    {more}\n    voices:\n      - notes: "{notes}"'


@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("C4 . F#4 Bb3", [(0, 1, 60), (2, 1, 66), (3, 1, 58)]),
        ("C4 - -- .. - D4:2", [(0, 4, 60), (7, 2, 62)]),
        ("(C4 D4^12)*2", [(0, 1, 60), (1, 1, 74), (2, 1, 60), (3, 1, 74)]),
        ("a^-2:2 -", [(0, 2, 58), (2, 3, 62)]),
        ("C4+E4+kick s*2", [(0, 1, 60, 64, "kick"), (1, 1, "snare"), (2, 1, "snare")]),
        ("| C4:16 | - .:15 |", [(0, 17, 60)]),
    ],
)
def test_notation(load, notes, expected):
    [part] = load(tune(notes, "patterns: {a: C4 E4}")).sections["music"]["t"].fixed.parts
    assert [(note.step, note.steps, *note.chord) for note in part.phrase.notes()] == expected


@pytest.mark.parametrize(
    ("notes", "at", "said"),
    [
        ("C4 c5", "c5", "did you mean 'C5'?"),
        ("C4 F4# D4", "F4#", "did you mean 'F#4'?"),
        ("C4 Bb", "Bb", "did you mean 'Bb4'?"),
        ("C4:15 H4 | C4:16", "H4", "not a note"),
        ("D4 C4, E4", "C4,", "spaces, not commas"),
        ("C4 snar", "snar", "did you mean 'snare'?"),
        ("C4 vers", "vers", "did you mean 'verse'?"),
        ("C4:16 | D4:15 | E4:16", "D4:15", "this bar has 15 steps, and a bar takes 16"),
        ("C4 (D4 E4", "(D4", "never closed"),
        ("C4 D4) E4", ") E4", "has no ("),
        ("- C4", "- C4", "holds the note before it"),
        ("C4 D4:0.5", "D4:0.5", "whole number"),
        ("C4 (D4)*0", ")*0", "1 or more"),
        ("C4 verse^99", "verse^99", "outside C0 to B9"),
        ("C4 ((D4*999)*999)*999", "(D4*999", "limit of 8,192 steps"),
        ("(" * 500 + "C4", "(((", "limit of 16"),
    ],
)
def test_a_mistake_in_notes_is_reported_once_at_its_word(mistakes, notes, at, said):
    [(text, message)] = mistakes(tune(notes, "patterns: {verse: C4}"))
    assert text.startswith(at)
    assert said in message


def test_all_mistakes_in_notes_of_several_lines_come_in_one_run(mistakes):
    found = mistakes("""
        music:
          t:
            tempo: fast
            patterns:
              a: |
                C4:16 |
                C4 C4 X4 C4
            voices:
              - notes: a | a
              - notes: E4 E4
                  E4 Y4
    """)
    assert [text for text, _ in found] == ["fast", "X4 C4", "Y4"]


@pytest.mark.parametrize(
    ("text", "at", "said"),
    [
        ("sounds: {s: {wave: squre}}", "squre", "did you mean 'square'?"),
        ("sounds: {s: {pitch: a4}}", "a4", "did you mean 'A4'?"),
        ("sounds: {s: {pitch: 0}}", "0", "hertz from 10"),
        ("sounds: {s: {length: 31}}", "31", "up to 30"),
        ("sounds: {s: {length: 'random(1, 2)'}}", "{length", "known at load"),
        ("sounds: {s: {notes: [C4, D4]}}", "[C4", "no brackets"),
        ("sounds: {s: {notes: C4, pitch: 300}}", "C4", "not both"),
        ("sounds: {s: {layers: [{}], slide: 2}}", "slide", "does nothing with 'layers'"),
        ("sounds: {s: {file: none.wav}}", "none.wav", "there is no file"),
        ("music: {t: {tempo: 90}}", "{tempo", "either 'voices' or 'file'"),
        ("music: {t: {voices: [{notes: 'C4:8000'}]}}", "{voices", "limit of 300 s"),
        ("music: {t: {voices: [{notes: C4*8}, {notes: D4*3}]}}", "D4*3", "3 steps"),
        ("music: {t: {patterns: {A1: C4}, voices: [{notes: C4}]}}", "A1", "cannot name"),
        ("sounds: {boom: {}}\nrules: [{on: start, do: {sound: bom}}]", "bom", "mean 'boom'?"),
        (TUNES + "soundtrack: onne", "onne", "did you mean 'one'?"),
    ],
)
def test_other_mistakes(mistakes, text, at, said):
    [(found, message)] = mistakes(text)
    assert found.startswith(at)
    assert said in message


def test_recordings_are_checked_at_load(mistakes, tmp_path):
    with wave.open(str(tmp_path / "long.wav"), "wb") as file:
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000 * 31))
    (tmp_path / "cut.wav").write_bytes((tmp_path / "long.wav").read_bytes()[:30])
    (tmp_path / "mp3.ogg").write_bytes(b"ID3" + bytes(100))
    (tmp_path / "opus.ogg").write_bytes(b"OggS" + bytes(24) + b"OpusHead")
    found = dict(mistakes("sounds:\n a: long.wav\n b: cut.wav\n c: mp3.ogg\n d: opus.ogg"))
    assert "31.0 s, past the limit of 30 s" in found["long.wav"]
    assert "damaged" in found["cut.wav"]
    assert "not a WAV, OGG or MP3" in found["mp3.ogg"]
    assert "not OGG Vorbis" in found["opus.ogg"]


def test_the_action_emits_an_event(load):
    game = load("""
        vars: {combo: 2}
        rules: [{on: press fire, do: [{sound: blip}, {sound: {name: hit, pitch: game.combo}}]}]
    """)
    with ecsarcade.Simulation(game) as sim:
        sim.step({"fire"})
        assert [event.data for event in sim.world.events if event.name == "sound"] == [
            {"name": "blip", "volume": 1, "pitch": 1},
            {"name": "hit", "volume": 1, "pitch": 2},
        ]


def test_the_tune_is_the_actions_or_the_levels_or_the_games(load):
    rules = "rules: [{on: press fire, do: {music: silence}}, {on: press up, do: {level: next}}]"
    game = load(TUNES + "soundtrack: one\n" + rules, "levels: {a: {music: two}, b: {}}")
    heard = []
    with ecsarcade.Simulation(game) as sim:
        for held in [set(), {"fire"}, {"up"}]:
            sim.step(held)
            heard.append(tune_of(sim.world))
    assert heard == ["two", "silence", "one"]
