"""Files as people save them give the same run, or a message that names the cause."""

import codecs

import pytest

import ecsarcade
from ecsarcade.storage import UserData
from tests.robustness.sample_game import nfd, outcome, save
from tests.support import problems, var

FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16, no mark": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "utf-32, no mark": lambda text: text.encode("utf-32-be"),
    "trailing spaces": lambda text: text.replace("\n", "  \n").encode(),
    "many trailing spaces": lambda text: text.replace("\n", " " * 20 + "\n").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines after": lambda text: (text + "\n\n  \n").encode(),
    "decomposed": lambda text: nfd(text).encode(),
}
NAMES = {"yml": lambda name: name.replace(".yaml", ".yml"), "decomposed": nfd}


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return outcome(*save(tmp_path_factory.mktemp("plain")))


def test_the_plain_form_plays(expected):
    assert expected["names"] == ("놀이", "공 놀이")
    assert expected["state"]["vars"] == {"점수": 6000, "note": "안녕", "ready": True, "speed": 2.5}
    assert expected["scenarios"] == [("점수가 오른다", [])]
    assert not expected["warnings"]


@pytest.mark.parametrize("form", FORMS)
def test_content_mods_stages_and_scenarios_in_any_form(tmp_path, expected, form):
    assert outcome(*save(tmp_path, encode=FORMS[form])) == expected


@pytest.mark.parametrize("form", NAMES)
def test_files_under_any_form_of_their_names(tmp_path, expected, form):
    save(tmp_path, rename=NAMES[form])
    assert outcome(tmp_path / "놀이", tmp_path / "덧") == expected


@pytest.mark.parametrize("form", FORMS)
def test_a_game_of_one_file_in_any_form(tmp_path, form):
    path = tmp_path / "공.YML"
    path.write_bytes(FORMS[form]("vars:\n  점수: 2\n  둘: game.점수 * 2\n"))
    with ecsarcade.Simulation(ecsarcade.load(path)) as sim:
        assert var(sim, "둘") == 4


@pytest.mark.parametrize("form", FORMS)
def test_settings_in_any_form(tmp_path, form):
    text = '{\n"format": 1,\n"last_name": "가람",\n"bindings": {"놀이": {"p1_쏘기": ["z"]}}\n}\n'
    (tmp_path / "settings.json").write_bytes(FORMS[form](text))
    data = UserData(tmp_path)
    assert data.settings.current.last_name == "가람"
    assert data.settings.current.bindings == {"놀이": {"p1_쏘기": ("z",)}}
    assert not data.take_messages()


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("entities:\n\tball: {}", 2, "tab"),
        ("entities:\n\u00a0\u00a0ball: {}", 2, "no-break space"),
        ("title:\u00a0Pang\nformat: 1", 1, "no-break space"),
        ("title\uff1aPang\nformat: 1", 1, "fullwidth colon"),
        ("title\u200b: Pang", 1, "zero width space"),
        ("```yaml\ntitle: Pang\n```", 1, "Markdown"),
        ("vars:\n  a: 1,5", 2, "a decimal takes a point"),
        ("vars:\n  a: 2 * 1,5", 2, "a decimal takes a point"),
        ("vars: {a: 1,5}", 1, "a decimal takes a point"),
        ("vars: {a: \uff11\uff12}", 1, "full-width"),
        ("title: \u201cPang\u201d", 1, "curly quotes"),
        ("title: \u2018Pang\u2019", 1, "curly quotes"),
        ("entities: {a: {look: {text: \u201cHi, you\u201d}}}", 1, "curly quotes"),
        ("sprites: {a: \u201ca.png\u201d}", 1, "curly quotes"),
        ('sprites: {a: "art\\ball.png"}', 1, "backslash"),
        ("Title: Pang", 1, "upper and lower case"),
        ("entities: {a: {look: {Color: red}}}", 1, "upper and lower case"),
        ("rules: [{on: Tick, do: []}]", 1, "upper and lower case"),
        ("rules: [{on: tick, do: {sound: Pickup}}]", 1, "upper and lower case"),
        ("# a\u2028# b\u2028vars: {a: min(1, 2)}", 3, "needs quotes"),
    ],
)
def test_an_ambiguous_form_has_its_cause_named(write, text, line, cause):
    first_line, _, message = problems(write(text))[0]
    assert (first_line, cause in message) == (line, True), message


def test_a_slip_that_stops_yaml_is_told_with_the_mistakes_above_it(write):
    found = problems(write("format: 1\ntitle: !a\nvars: {c: #c80000}\nsize: [1, 2] + 3"))
    assert [line for line, _, _ in found] == [2, 3]
    assert 'write "#c80000"' in found[1][2]


@pytest.mark.parametrize("title", ["It\u2019s \u201cfine\u201d", "\u201cFun\u201d for all"])
def test_curly_quotes_within_a_text_are_text(write, title):
    assert ecsarcade.load(write(f"title: {title}")).title == title


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("format: 1\ntitle: 공".encode("cp949"), "legacy code page"),
        ("format: 1\ntitle: café".encode("cp1252"), "legacy code page"),
        ("format: 1\ntitle: 공".encode("utf-16")[:-1], "UTF-16 text is damaged"),
    ],
)
def test_an_unreadable_encoding_is_named(tmp_path, content, cause):
    (tmp_path / "game.yaml").write_bytes(content)
    ((line, _, message),) = problems(tmp_path)
    assert line == 2
    assert cause in message


@pytest.mark.parametrize("wrong", ["Art/그림.png", "art/그림.PNG", "Stages/하나.txt"])
def test_a_file_name_in_the_wrong_case_fails_on_every_system(tmp_path, wrong):
    game, _ = save(tmp_path, lambda text: text.replace(wrong.lower(), wrong).encode())
    assert "upper and lower case" in problems(game)[0][2]


TRAPS = ["no", "on", "0110", "1e3", "1:30"]
FIELDS = {
    "variable": "vars: {a: %s}",
    "number": "entities: {a: {gravity: %s}}",
    "vector": "entities: {a: {velocity: [0, %s]}}",
    "boolean": "entities: {a: {solid: %s}}",
    "colour": "entities: {a: {look: {color: %s}}}",
    "choice": "entities: {a: {edges: %s}}",
    "time": "rules: [{on: after %s, do: []}]",
    "pitch": "sounds: {a: {pitch: %s}}",
}


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize("word", ["no", "on", "0110", "1:30"])
def test_what_old_yaml_would_convert_is_refused(write, field, word):
    assert word in problems(write(FIELDS[field] % word))[0][2]


@pytest.mark.parametrize("word", TRAPS)
def test_a_text_stays_as_written(write, word):
    assert ecsarcade.load(write(f"title: {word}")).title == word


def test_an_exponent_is_a_number_and_on_is_a_name(start):
    assert start("vars: {on: 1e3, no: game.on + 1}").state()["vars"] == {"on": 1000, "no": 1001}


def test_off_as_a_default_is_warned_of_where_a_state_has_that_name(write):
    lamp = "entities: {lamp: {vars: {lit: off}, states: {on: {}, off: {}}}}"
    (warning,) = ecsarcade.load(write(lamp)).warnings
    assert "write false" in warning.message
    assert not ecsarcade.load(write(f"names: [off]\n{lamp}")).warnings
