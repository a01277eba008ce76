import json
from pathlib import Path

import pytest

from ecsarcade.storage import Settings, UserData

SAMPLE = (Path(__file__).parents[1] / "samples" / "settings-1.json").read_text("utf-8")


def opened(folder, content):
    (folder / "settings.json").write_bytes(content.encode() if type(content) is str else content)
    return UserData(folder)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "  \r\n"])
def test_the_sample_of_format_1_opens_however_it_was_saved(tmp_path, encoding, line_end):
    data = opened(tmp_path, SAMPLE.replace("\n", line_end).encode(encoding))
    bindings = {"pang": {"p1_fire": ("z", "space")}}
    assert data.settings.current == Settings(0.5, 0.9, 0, True, False, "가람", bindings)
    assert data.take_messages() == []


def test_changes_from_two_open_games_both_last(tmp_path):
    one, two = UserData(tmp_path).settings, UserData(tmp_path).settings
    one.change(music_volume=0.25)
    two.change(fullscreen=True)
    one.bind("a", "fire", ["x"])
    two.bind("a", "left", ["q"])
    two.bind("b", "left", ["w"])
    one.reset_bindings("b")
    bindings = {"a": {"fire": ("x",), "left": ("q",)}}
    expected = Settings(music_volume=0.25, fullscreen=True, bindings=bindings)
    assert one.current == UserData(tmp_path).settings.current == expected


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('"fullscreen": "no"', '"fullscreen" should be true or false, without quotes, not "no"'),
        ('"fullscreen": 1', '"fullscreen" should be true or false'),
        ('"master_volume": 80', '"master_volume" should be a number from 0 to 1, not 80'),
        ('"master_volume": true', "not true"),
        ('"master_volume": NaN', "not NaN"),
        ('"master_volume": "0,5"', 'not "0,5"'),
        ('"FullScreen": true', 'Did you mean "fullscreen"?'),
        ('"bindings": []', '"bindings" should be a map'),
        ('"bindings": {"a": 3}', '"bindings.a" should be a map'),
    ],
)
def test_a_wrong_value_is_named_once_and_costs_only_itself(tmp_path, line, said):
    data = opened(tmp_path, f'{{"format": 1, "last_name": "Z", {line}}}')
    assert data.settings.current == Settings(last_name="Z")
    [message] = data.take_messages()
    assert said in message
    assert "settings.json" in message
    data.settings.change(music_volume=0.1)
    assert data.take_messages() == []
    assert line in json.dumps(json.loads((tmp_path / "settings.json").read_bytes()))


def test_a_wrong_binding_leaves_the_others(tmp_path):
    data = opened(tmp_path, '{"bindings": {"a": {"fire": "x", "up": ["w"]}}}')
    assert data.settings.current.bindings == {"a": {"up": ("w",)}}
    assert '"bindings.a.fire" should be a list of names' in data.take_messages()[0]


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ('{\n"master_volume": 0,5}', "line 2, column 20: write a fraction with a point"),
        ('{"master_volume": 0110}', "cannot start with 0"),
        ("{\u201cfullscreen\u201d: true}", "straight double quotes"),
        ('{"fullscreen": no}', "write true or false"),
        ('{"fullscreen": true,\r\n}', "remove the comma"),
        ('{"fullscreen": true, "fullscreen": false}', '"fullscreen" is given twice'),
        ('{"last_name": "가람"}'.encode("cp949"), "save it as UTF-8"),
    ],
)
def test_text_that_cannot_be_read_has_its_cause_named(tmp_path, content, said):
    data = opened(tmp_path, content)
    assert data.settings.current == Settings()
    assert said in data.take_messages()[0]


def test_the_program_cannot_store_a_wrong_value(tmp_path):
    with pytest.raises(ValueError, match="from 0 to 1"):
        UserData(tmp_path).settings.change(master_volume=2)
