"""A valid map loads. What cannot be honoured gets a warning with its line."""

import json
import math

import pytest

import ecsarcade
from tests.loading.tiled.pieces import (
    BLUE,
    colors,
    layer,
    objects,
    properties,
    shapes,
    thing,
    tile_object,
)
from tests.support import of_type, one


def text(attributes="", words="Hi"):
    return objects(f'<object width="60" height="20"><text {attributes}>{words}</text></object>')


def given(inside):
    return objects(thing("", f"<properties>{inside}</properties>"))


def tileset(attributes="", inside=""):
    head = f'<tileset firstgid="3" tilewidth="16" tileheight="16" {attributes}>'
    return f'{head}<image source="../t.png"/>{inside}</tileset>' + layer(3)


def polygon(kind, points):
    return objects(f'<object class="{kind}"><polygon points="{points}"/></object>')


RING = " ".join(f"{99 * math.cos(n / 16):.2f},{99 * math.sin(n / 16):.2f}" for n in range(100))
BOW = "2,9 1,4 1,7 7,7 6,3"
LOST_FRAME = '<tile id="0"><animation><frame tileid="9" duration="9"/></animation></tile>'
SHAPED = f'<tile id="0">{objects("<object/>")}</tile>'
UNEVEN = (
    '<tileset firstgid="3"><tileoffset x="2"/><tile id="1"><image source="../t.png"/></tile>'
    '<tile id="0" width="8" height="8"><image source="../t.png"/>'
    '<animation><frame tileid="1" duration="9"/></animation></tile></tileset>'
)
WARNINGS = [
    (layer(attributes='opacty="1"'), "'opacty' is ignored: it is not known in a Tiled layer; did"),
    ("<sky><cloud/></sky>", "'sky' is ignored"),
    (objects(thing("", "<star/>")), "'star' is ignored"),
    (objects(thing("", '<ellipse soft="1"/>')), "'soft' is ignored"),
    ('<imagelayer><image source="../t.png" blur="2"/></imagelayer>', "'blur' is ignored"),
    (tileset('filter="linear"'), "'filter' is ignored"),
    (tileset('fillmode="crop"'), "fillmode 'crop' is not known"),
    (tileset('columns="5"'), "saved with 5 columns, and its picture now has 2"),
    (tileset("", LOST_FRAME), "this frame is left out"),
    (tileset("", '<grid orientation="isometric"/>' + SHAPED), "as if this grid were orthogonal"),
    (UNEVEN + objects(tile_object(3)), "frames of another size"),
    (objects(attributes='draworder="random"'), "draworder 'random' is not known"),
    (layer(attributes='mode="multiply"'), "blend mode 'multiply' is ignored"),
    ('<group mode="add"/>', "give it to each layer"),
    (layer(attributes='tintcolor="teal"'), "'tintcolor' must be a colour"),
    ('<imagelayer><image format="png"><data/></image></imagelayer>', "has no picture file"),
    ('<imagelayer><image source="../t.tsx"/></imagelayer>', "is not PNG or JPEG"),
    *((text(f'{name}="1"'), f"'{name}' setting") for name in ("italic", "underline", "strikeout")),
    (text('kerning="0"'), "'kerning' setting"),
    (text('halign="justify"'), "justified text"),
    (text('fontfamily="Comic Sans"'), "add a font named 'comic_sans'"),
    (text('pixelsize="900"'), "drawn at size 256"),
    (text(words=":-{"), "this text is shown as it is"),
    (objects(properties(("layer", "string", "sea"))), "'layer' does not choose"),
    (objects(thing("", properties(("on", "int", 1)))), "'on' holds true or false"),
    (objects(thing("", properties(("n", "string", "a lot")))), "this property is ignored"),
    (objects(thing("", properties(("n", "float", "nan")))), "this property is ignored"),
    (objects(thing("", properties(("name", "color", "x")))), "must be a colour"),
    (given('<property name="n" type="list"/>'), "holds a number, so it cannot be a list"),
    (given(f'<property name="n" type="class">{properties(("a", "int", 1))}</property>'), "x and y"),
    (
        tileset("", f'<tile id="0" type="brick">{properties(("merge", "string", "no"))}</tile>'),
        "'merge'",
    ),
    (objects('<object class="ball" width="4" height="9"/>'), "must be round"),
    (polygon("ground", RING), "becomes a line for each side"),
    (polygon("ground", BOW), "sides cross"),
    (polygon("thing", RING), "loses some corners"),
    (polygon("thing", BOW), "becomes the box around it"),
]


@pytest.mark.parametrize(("body", "message"), WARNINGS, ids=[m for _, m in WARNINGS])
def test_it_warns_with_the_line_and_the_rest_is_drawn(play, body, message):
    sim = play(f"\n{body}\n" + objects(tile_object(2, 48, 64)))
    (warning,) = sim.game.warnings
    assert (warning.place.line, colors(sim, (60, 60))) == (4, [BLUE])
    assert message in warning.message


@pytest.mark.parametrize(("gids", "count"), [((1, 3), 1), ((3, 1), 0), ((1, 0, 3), 0)])
def test_a_plain_tile_that_should_cover_an_entity_of_its_layer_warns(load, gids, count):
    shifted = tileset("", '<tileoffset x="-8"/>').replace(layer(3), layer(*gids))
    warnings = load(shifted, tiles='<tile id="0" type="brick"/>').warnings
    assert ["put them in two layers" in each.message for each in warnings] == [True] * count


def test_what_only_the_editor_uses_is_passed_over(load):
    tiles = """<grid orientation="orthogonal" width="1" height="1"/><transformations hflip="1"/>
        <wangsets><wangset name="w"><wangtile tileid="0"/></wangset></wangsets>
        <terraintypes><terrain name="a"/></terraintypes>
        <tile id="0" probability="2" terrain=",,,0"/>"""
    body = '<editorsettings><export target="."/></editorsettings>' + layer(
        1, attributes='locked="1"'
    )
    body += objects(attributes='color="#ff0000"')
    assert load(body, tiles, 'nextobjectid="4" xmlns:xsi="x" compressionlevel="-1"').warnings == []


def play_json(load, write, *layers):
    data = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    written = json.dumps(data | {"layers": layers}, indent=1)
    sim = ecsarcade.Simulation(load(""), level=write(written, "mine.tmj"))
    return sim, [written.split("\n")[w.place.line - 1].strip() for w in sim.first_level.warnings]


def test_json_warns_on_the_line_of_the_key(load, write):
    item = {"id": 1, "text": {"text": "a", "glow": 3, "italic": True}}
    layers = {"type": "objectgroup", "mode": "screen", "objects": [item]}, {"type": "sound"}
    _, lines = play_json(load, write, *layers)
    assert lines == ['"mode": "screen",', '"glow": 3,', '"italic": true', "{"]


def test_each_layer_gets_its_own_warning_up_to_a_limit(load):
    assert [w.place.line for w in load('<group a="1"/>\n' * 99).warnings] == [*range(3, 13)]
    many = load("".join(f'<group a{n}="1"/>\n' for n in range(999))).warnings
    assert (len(many), many[-1].message) == (
        201,
        "stopped looking after 200 warnings about this map",
    )


EXPECTED = {"stops": [1, "a", [True], 1], "way": [0, 2.5], "stats_hp": 7}


def test_lists_and_classes_in_tmx(play):
    items = '<item type="int" value="1"/><item value="a"/>'
    items += (
        '<item type="list"><item type="bool" value="true"/></item><item type="object" value="4"/>'
    )
    inside = f"""<properties><property name="stops" type="list">{items}</property>
        <property name="way" type="class">{properties(("y", "float", 2.5))}</property>
        <property name="stats" type="class">{properties(("hp", "int", 7))}</property>
        </properties>"""
    sim = play(objects(thing('id="4"', inside)))
    assert ({name: one(sim, "thing")["vars"][name] for name in EXPECTED}) == EXPECTED
    assert (sim.world.entities[0].vars["stops"][3].type, sim.game.warnings) == ("thing", [])


def test_lists_and_classes_in_json(load, write):
    inner = [{"type": "bool", "value": True}]
    typed = ("int", 1), ("string", "a"), ("list", inner), ("object", 4)
    given = [
        {"name": "stops", "type": "list", "value": [{"type": t, "value": v} for t, v in typed]},
        {"name": "way", "type": "class", "propertytype": "Vector", "value": {"y": 2.5}},
        {"name": "stats", "type": "class", "value": {"hp": 7}},
    ]
    item = {"id": 4, "type": "thing", "properties": given}
    sim, lines = play_json(load, write, {"type": "objectgroup", "objects": [item]})
    assert ({name: one(sim, "thing")["vars"][name] for name in EXPECTED}, lines) == (EXPECTED, [])


def test_a_property_that_does_not_fit_leaves_the_default(play):
    sim = play(objects(thing("", properties(("on", "int", 1), ("n", "int", 4)))))
    assert [one(sim, "thing")["vars"][name] for name in ("on", "n")] == [False, 4]


@pytest.mark.parametrize(
    ("figure", "forms"),
    [
        ('<polyline points="0,0 20,0 20,0 40,8"/>', ["line", "line"]),
        ('<polyline points="3,3 3,3"/>', ["box"]),
        ('<polygon points="0,0 8,0 8,0 8,8 0,0"/>', ["polygon"]),
        ('<polygon points="0,0 8,8 0,0"/>', ["line"]),
        ('<polygon points="0,0"/>', ["box"]),
    ],
)
def test_repeated_points_do_no_harm_on_an_object_or_a_tile(play, figure, forms):
    on_object = play(objects(f'<object class="ground">{figure}</object>'))
    tile = f'<tile id="0" type="ground">{objects(f"<object>{figure}</object>")}</tile>'
    for sim in (on_object, play(layer(1), tiles=tile)):
        assert ([form for _, (form, _) in shapes(sim)], sim.game.warnings) == (forms, [])


def test_ground_of_many_corners_keeps_every_side(play):
    assert len(of_type(play(polygon("ground", RING)), "ground")) == 100


def test_a_text_that_is_no_placeholder_keeps_its_braces(play):
    sim = play(text(words="{hello"))
    assert sim.world.entities[0].parts["look"]["text"].render(None) == "{hello"
