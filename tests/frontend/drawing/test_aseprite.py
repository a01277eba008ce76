import json

import pytest
from PIL import Image

import ecsarcade
from ecsarcade.presentation.animations import Animation
from tests.assets import aseprite_export

CRAB = "sprites: {crab: crab.json}"


def tag(name="walk", first=0, last=3, **more):
    return {"name": name, "from": first, "to": last, "direction": "forward"} | more


@pytest.fixture
def crab(write):
    def load(fields=""):
        game = ecsarcade.load(write(f"sprites: {{crab: {{file: crab.json, {fields}}}}}"))
        return game.sections["sprites"]["crab"].fixed

    return load


@pytest.mark.parametrize("layout", ["hash", "array"])
def test_a_tag_plays(lone, tmp_path, layout):
    aseprite_export(tmp_path, [tag(first=1)], layout=layout)
    stage = lone("look: {sprite: crab, animation: walk}", CRAB).step()
    assert [stage.step(6).letters() for _ in range(3)] == ["bb bb", "ww ww", "gg gg"]


@pytest.mark.parametrize(
    ("direction", "repeat", "frames"),
    [
        ("forward", None, "123"),
        ("reverse", None, "321"),
        ("pingpong", None, "1232"),
        ("pingpong_reverse", None, "3212"),
        ("forward", "2", "123123"),
        ("reverse", "1", "321"),
        ("pingpong", "1", "123"),
        ("pingpong", "2", "12321"),
        ("pingpong_reverse", "3", "3212321"),
    ],
)
def test_directions_and_repeats(crab, tmp_path, direction, repeat, frames):
    more = {"repeat": repeat} if repeat else {}
    aseprite_export(tmp_path, [tag(first=1, direction=direction, **more)])
    assert crab().animations["walk"] == Animation(tuple(map(int, frames)), 10, not repeat)


def test_each_frame_has_its_duration(crab, tmp_path):
    aseprite_export(tmp_path, milliseconds=[100, 400, 250, 250])
    assert crab().default == Animation(range(4), 4, True, (0.1, 0.5, 0.75, 1))
    assert crab("fps: 0").default == Animation(range(4), 0, True)
    aseprite_export(tmp_path, [tag(last=1, direction="reverse")], [100, 400, 250, 250])
    assert crab().default.fps == 0
    assert crab().animations["walk"] == Animation((1, 0), 4, True, (0.4, 0.5))
    assert crab("fps: 7").animations["walk"] == Animation((1, 0), 7, True)


def test_written_animations_add_to_tags_and_change_them(crab, tmp_path):
    aseprite_export(tmp_path, [tag(name, 0, 1) for name in "abcd"], [100, 400, 250, 250])
    assert crab("animations: {a: {loop: false}, b: {fps: 3}, c: [2, 3], e: 0}").animations == {
        "a": Animation((0, 1), 4, False, (0.1, 0.5)),
        "b": Animation((0, 1), 3, True),
        "c": Animation((2, 3), 4, True),
        "d": Animation((0, 1), 4, True, (0.1, 0.5)),
        "e": Animation((0,), 10, True),
    }


def test_tag_names_become_words(crab, lone, tmp_path):
    names = ["Walk left", "hit-2", "2", "if", "Tag", "Tag", "걷기", ""]
    words = ["Walk_left", "hit_2", "tag_2", "tag_if", "Tag", "Tag_2", "걷기", "tag_"]
    aseprite_export(tmp_path, [tag(name, 2, 2) for name in names])
    assert list(crab().animations) == words
    for word in words:
        assert lone(f"look: {{sprite: crab, animation: {word}}}", CRAB).letters() == "bb bb"


def test_it_can_be_extended_and_written_in_place(lone, tmp_path):
    aseprite_export(tmp_path, [tag(first=1)])
    sprites = "sprites: {crab: crab.json, big: {extends: crab, scale: 3, origin: [0, 0]}}"
    assert lone("look: {sprite: big, animation: walk}", sprites).box(0x00FF00) == (50, 40, 6, 6)
    assert lone("look: {sprite: {file: crab.json}, animation: walk}").letters() == "gg gg"


@pytest.mark.parametrize(
    ("pixels", "box", "is_rotated"),
    [
        ({(1, 1): "red", (2, 1): "blue"}, (1, 1, 2, 1), False),
        ({(1, 1): "red", (2, 1): "blue"}, (0, 0, 4, 3), False),  # inner padding
        ({(3, 0): "red", (3, 1): "blue"}, (3, 0, 2, 1), True),
    ],
)
def test_a_trimmed_frame_keeps_its_place(lone, tmp_path, pixels, box, is_rotated):
    picture = Image.new("RGBA", (4, 3))
    for (x, y), color in pixels.items():
        picture.paste(color, (x, y, x + 1, y + 1))
    picture.save(tmp_path / "crab.png")
    frame = {
        "frame": dict(zip("xywh", box, strict=True)),
        "rotated": is_rotated,
        "spriteSourceSize": {"x": 7, "y": 1, "w": 2, "h": 1},
        "sourceSize": {"w": 10, "h": 6},
    }
    meta = {"image": "C:\\art\\crab.png", "size": {"w": 4, "h": 3}}
    (tmp_path / "crab.json").write_text(json.dumps({"frames": [frame], "meta": meta}))
    stage = lone("look: {sprite: crab}", CRAB)
    assert (stage.letters(), stage.box()) == ("rb", (52, 38, 2, 1))


def test_frames_keep_their_order_under_sorted_or_equal_names(crab, tmp_path):
    data = aseprite_export(tmp_path, milliseconds=range(1, 13))
    right = crab()
    same_names = json.dumps(data)
    for name in data["frames"]:
        same_names = same_names.replace(name, "crab")
    for text in json.dumps(data, sort_keys=True), same_names:
        (tmp_path / "crab.json").write_text(text)
        assert (crab().cels, crab().default) == (right.cels, right.default)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"frames"', '"layers"', r"crab.json:1:1: .*not Aseprite's JSON"),
        ('"meta":', '"meta"', r"crab.json:\d\d:\d+: .*not valid JSON"),
        ('"x": 6', '"x": 7', r"crab.json:\d\d:\d+: .*not inside the picture, of 8 by 2"),
        ('"duration": 100', '"duration": 0', "'duration' must be a whole number from 1"),
        ('"sourceSize"', '"other"', "'sourceSize' is missing"),
        ('"to": 3', '"to": 4', "Ignore Empty"),
        ('"forward"', '"ping-pong"', "did you mean 'pingpong'"),
        ('"to": 3', '"to": 3, "repeat": "65535"', "limit of 100,000 frames"),
        ('"w": 8', '"w": 9', r"yaml:1:\d+: .*is 8 by 2, and its JSON says 9 by 2"),
        ('"image": "crab.png",', "", "tick Output File"),
        ("crab.png", "crap.png", r"crab.json:\d\d:\d+: .*did you mean 'crab.png'"),
        ("crab.png", "../crab.png", "outside the game's folder"),
    ],
)
def test_mistakes_in_the_json(crab, tmp_path, old, new, said):
    aseprite_export(tmp_path, [tag()])
    file = tmp_path / "crab.json"
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(ecsarcade.ContentError, match=said):
        crab()


@pytest.mark.parametrize(
    ("fields", "said"),
    [("size: [2, 2]", "remove 'size'"), ("animations: {wlak: {fps: 2}}", "did you mean 'walk'")],
)
def test_mistakes_beside_it(crab, tmp_path, fields, said):
    aseprite_export(tmp_path, [tag()])
    with pytest.raises(ecsarcade.ContentError, match=said):
        crab(fields)


def test_a_broken_export_is_one_mistake_however_many_of_its_tags_are_used(write):
    write('{"frames": [', "crab.json")
    game = write(f"{CRAB}\nentities: {{crab: {{look: {{sprite: crab, animation: walk}}}}}}")
    with pytest.raises(ecsarcade.ContentError) as caught:
        ecsarcade.load(game)
    assert [problem.place.file[-9:] for problem in caught.value.problems] == ["crab.json"]
