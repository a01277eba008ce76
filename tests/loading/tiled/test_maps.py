import base64
import gzip
import json
import re
import struct
import zlib
from pathlib import Path

import pygame
import pytest

import ecsarcade
from tests.loading.tiled.pieces import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    D,
    H,
    V,
    colors,
    layer,
    objects,
    properties,
    shapes,
    thing,
)
from tests.support import of_type, one, step

ROOT = Path(__file__).parents[3]
SAVED_BY_TILED = sorted((ROOT.parent / "shared/tiled").glob("*/*/map.*"))


def packed(compression, data):
    text = base64.b64encode(data).decode()
    return f'<data encoding="base64" compression="{compression}">{text}</data>'


CELLS = struct.pack("<16I", 0, 2, *[0] * 14)
ZSTD_CELLS = b"\x28\xb5\x2f\xfd\x20\x40\x01\x02\x00" + CELLS  # one frame with a raw block


@pytest.mark.parametrize(
    "data",
    [
        None,
        '<data><tile/><tile gid="2"/>' + "<tile/>" * 14 + "</data>",
        packed("", CELLS),
        packed("zlib", zlib.compress(CELLS)),
        packed("gzip", gzip.compress(CELLS, mtime=0)),
        packed("zstd", ZSTD_CELLS),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding(play, data):
    assert colors(play(layer(0, 2, data=data)), (8, 8), (24, 8), (40, 8)) == [BLACK, BLUE, BLACK]


@pytest.mark.parametrize("kind", ["", "ground", "brick"])
@pytest.mark.parametrize(
    ("flips", "green"),
    [(0, 1), (H, 0), (V, 3), (H | V, 2), (D, 2), (D | H, 3), (D | V, 0), (D | H | V, 1)],
)
def test_flips_are_the_same_in_a_layer_and_on_an_entity(play, kind, flips, green):
    sim = play(layer(1 | flips, attributes=f'class="{kind}"'))
    quarters = colors(sim, (4, 4), (12, 4), (4, 12), (12, 12))
    assert quarters == [GREEN if index == green else RED for index in range(4)]


def test_plain_ground_is_merged_and_holds_a_ball(play):
    ball = objects('<object class="ball" x="16" y="5"><point/></object>')
    sim = play(layer(*[0] * 8, 1, 2, 1, 1, 2, 2, 2, 1, attributes='class="ground"') + ball)
    assert shapes(sim)[0] == ((32, 48), ("box", (64, 32)))
    assert len(sim.world.entities) == 2
    assert max(one(step(sim), "ball")["position"][1] for _ in range(90)) <= 30


def test_one_way_ledges_merge_along_rows_only(play):
    sim = play(layer(*[1] * 8, attributes='class="ledge"'))
    assert [e["position"] for e in of_type(sim, "ledge")] == [[32, 8], [32, 24]]


def test_tiles_that_a_rule_destroys_stay_apart_and_vanish(play):
    shot = objects('<object class="shot" x="8" y="8"/>')
    sim = play(layer(2, 2, 2) + shot, tiles='<tile id="1" type="brick"/>')
    assert colors(sim, (4, 4), (20, 4)) == [BLUE, BLUE]
    assert len(of_type(step(sim, 2), "brick")) == 2
    assert colors(sim, (4, 4), (20, 4)) == [BLACK, BLUE]


def test_the_merge_property_overrules(play):
    tile = f'<tile id="1" class="ground">{properties(("merge", "bool", "false"))}</tile>'
    assert len(of_type(play(layer(2, 2, 2), tiles=tile), "ground")) == 3


def test_a_tiles_collision_shape_flips_with_it(play):
    slope = objects('<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>')
    sim = play(layer(1 | H), tiles=f'<tile id="0" class="ground">{slope}</tile>')
    assert shapes(sim) == [((8, 8), ("polygon", ((8, 8), (-8, -8), (-8, 8))))]


def test_objects_have_their_shapes(play):
    sim = play(
        objects(
            thing('x="10" y="20" width="8" height="4" rotation="90"'),
            thing('x="10" y="20" width="8" height="8"', "<ellipse/>"),
            thing('x="10" y="20"', '<polygon points="0,0 8,0 0,4"/>'),
            thing('x="10" y="20"', '<polyline points="0,0 8,0 8,4"/>'),
            thing('x="10" y="40" gid="2" width="32" height="8"'),
            thing('x="0" y="0" width="20" height="8"', "<ellipse/>"),
        )
    )
    assert shapes(sim)[:-1] == [
        ((8, 24), ("box", (8, 4))),
        ((14, 24), ("circle", 4)),
        ((14, 22), ("polygon", ((-4, -2), (4, -2), (-4, 2)))),
        ((14, 20), ("line", ((-4, 0), (4, 0)))),
        ((18, 22), ("line", ((0, -2), (0, 2)))),
        ((26, 36), ("box", (32, 8))),
    ]
    assert sim.world.entities[0].parts["rotation"] == 90
    corners = sim.world.entities[-1].parts["shape"]["polygon"]
    assert [(x / 10) ** 2 + (y / 4) ** 2 for x, y in corners] == pytest.approx([1] * 24)
    assert colors(sim, (11, 33), (40, 39), (26, 30)) == [BLUE, BLUE, BLACK]


def test_properties_are_variables(play):
    given = properties(
        ("n", "int", 3),
        ("on", "bool", "true"),
        ("friend", "object", 9),
        ("way", "string", "[1, 2]"),
    )
    lift = '<object id="9" class="lift" x="1" y="2"><polyline points="0,0 5,5"/></object>'
    sim = play(properties(("time", "float", 2.5)) + objects(thing('name="철수"', given), lift))
    expected = {"n": 3, "on": True, "name": "철수", "friend": 2, "way": [1, 2]}
    assert one(sim, "thing")["vars"] == expected | {"stops": [], "stats_hp": 1}
    assert one(sim, "lift")["vars"] == {"path": [[1, 2], [6, 7]]}
    assert sim.state()["level_vars"] == {"time": 2.5}
    assert sim.game.warnings == []


def test_templates_and_groups(play, write):
    base = thing('gid="8"', properties(("n", "int", 1), ("on", "bool", "true")))
    write(f'<template><tileset firstgid="7" source="t.tsx"/>{base}</template>', "g/a.tx")
    item = f'<object template="../a.tx" x="0" y="16">{properties(("n", "int", 2))}</object>'
    sim = play(f'<group offsetx="10"><group offsety="20">{objects(item)}</group></group>')
    entity = one(sim, "thing")
    assert (entity["position"], entity["vars"]["n"], entity["vars"]["on"]) == ([18, 28], 2, True)
    assert colors(sim, (18, 28)) == [BLUE]


def test_objects_with_no_class_are_drawn_and_a_later_layer_covers_them(play):
    text = '<object x="0" y="32" width="64" height="20"><text color="#00ff00">HHHH</text></object>'
    sim = play(objects('<object gid="2" x="0" y="16" width="32" height="16"/>', text) + layer(1))
    assert colors(sim, (4, 12), (20, 12)) == [RED, BLUE]
    assert GREEN in colors(sim, *((x, y) for x in range(8) for y in range(32, 44)))


def test_a_hidden_layer_spawns_but_is_not_drawn(play):
    hidden = layer(2, attributes='class="ground" visible="0"')
    sim = play(hidden, attributes='backgroundcolor="#ff00ff00"')
    assert (len(of_type(sim, "ground")), colors(sim, (4, 4))) == (1, [GREEN])


@pytest.mark.parametrize("kind", ["", "brick"])
def test_animated_tiles(play, kind):
    frames = '<frame tileid="0" duration="100"/><frame tileid="1" duration="300"/>'
    tile = f'<tile id="0" class="{kind}"><animation>{frames}</animation></tile>'
    sim = play(layer(1), tiles=tile)
    seen = [colors(step(sim, ticks), (4, 12))[0] for ticks in (3, 6, 12, 6)]
    assert seen == [RED, BLUE, BLUE, RED]


def test_the_field_is_the_map(play):
    assert play("").world.field == (0, 0, 64, 64)
    chunk = '<chunk x="{}" y="-2" width="2" height="2">0,0,0,1</chunk>'.format
    sim = play(
        layer(data=f'<data encoding="csv">{chunk(-4)}{chunk(8)}</data>'), attributes='infinite="1"'
    )
    assert sim.world.field == (-48, -16, 160, 0)


def test_unknown_classes_and_properties_warn_with_their_lines(load):
    game = load(objects('\n<object class="thingy"/>\n', thing("", properties(("nme", "int", 1)))))
    assert [(w.place.line, w.message.split("; ")[1]) for w in game.warnings] == [
        (4, "did you mean 'thing'?"),
        (5, "did you mean 'name'?"),
    ]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (layer(3), "tileset 't' has no tile 2"),
        (layer("x"), "'x' is not a tile's number"),
        (layer(data='<data encoding="csv">1,2</data>'), "need 16 tiles; found 2"),
        (layer(data=packed("zlib", zlib.compress(bytes(10**6)))), "found more"),
        (layer(data=packed("gzip", b"nonsense")), "gzip data is damaged"),
        (layer(data=packed("zstd", b"nonsense")), "zstd data is damaged"),
        (layer().replace('"4"', '"9999"'), "map size limit"),
        (objects(thing('x="nan"')), "'x' must be within"),
        (objects(thing('x="1,5"')), "'x' must be a number, not '1,5'"),
        (objects('<object template="../../a.tx"/>'), "outside the game's folder"),
        ('<tileset firstgid="9" source="../../t.tsx"/>', "outside the game's folder"),
        ('<tileset firstgid="9" source="../T.tsx"/>', "did you mean 't.tsx'?"),
        ('<imagelayer><image source="../../t.png"/></imagelayer>', "outside the game's folder"),
        ("<group>" * 70, "nesting limit"),
        ("<layer>", "not valid XML"),
    ],
    ids=lambda value: value[-25:],
)
def test_mistakes_name_their_line(load, body, message):
    with pytest.raises(ecsarcade.ContentError) as caught:
        load(body)
    (problem,) = caught.value.problems
    assert (Path(problem.place.file).name, problem.place.line) == ("m.tmx", 3)
    assert message in problem.message


def test_xml_entities_are_refused(load):
    with pytest.raises(ecsarcade.ContentError, match="declarations are not allowed"):
        load("", prolog='<!DOCTYPE map [<!ENTITY a "aaaa">]>')


def test_json_knows_its_lines(load, write):
    items = [{"name": 'a "}" {', "type": "thing", "x": 3}, {"type": "thng"}]
    data = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 4)
    text = json.dumps(data | {"layers": [{"type": "objectgroup", "objects": items}]}, indent=1)
    sim = ecsarcade.Simulation(load(""), level=write(text, "mine.tmj"))
    assert one(sim, "thing")["position"] == [3, 0]
    assert '"thng"' in text.split("\n")[sim.first_level.warnings[0].place.line]


def test_a_map_of_the_users_reaches_two_folders_up_and_no_further(load, write):
    game = load("")
    text = '<map width="1" height="1" tilewidth="1" tileheight="1">'
    text += '<tileset firstgid="1" source="{}"/></map>'
    write('<tileset tilewidth="1" tileheight="1"/>', "a.tsx")
    assert game.read_level(write(text.format("../../a.tsx"), "p/q/m.tmx")).name == "m"
    with pytest.raises(ecsarcade.ContentError, match="outside"):
        game.read_level(write(text.format("../../../a.tsx"), "p/q/r/m.tmx"))


def test_the_example_in_the_manual(load, write):
    page = (ROOT / "docs/tiled.md").read_text(encoding="utf-8")
    example = re.search(r"```yaml\n(.*?)```", page, re.S)[1]
    items = objects('<object class="hero" x="8" y="8"/><object class="coin" gid="1" x="0" y="48"/>')
    load(layer(*[0] * 12, 2, 2, attributes='class="ground"') + items)
    game = ecsarcade.load(write(example.replace("caves.tmx", "m.tmx"), "g/game.yaml"))
    sim = step(ecsarcade.Simulation(game), 60)
    assert one(sim, "hero")["position"] == pytest.approx([8, 40], abs=0.1)
    assert of_type(sim, "coin") == []


@pytest.mark.skipif(not SAVED_BY_TILED, reason="needs the maps that Tiled saved")
@pytest.mark.parametrize("folder", sorted({p.parent for p in SAVED_BY_TILED}), ids=lambda p: p.name)
def test_maps_saved_by_tiled_look_the_same_in_both_formats(write, folder):
    game = ecsarcade.load(write("size: [256, 192]\nentities: {decoration: {}}"))
    pictures = set()
    for file in folder.glob("map.*"):
        if folder.name == "hexagonal":
            with pytest.raises(ecsarcade.ContentError, match="this map is hexagonal"):
                game.read_level(file)
            continue
        with ecsarcade.Simulation(game, level=file) as sim:
            pictures.add(pygame.image.tobytes(ecsarcade.Renderer(game).draw(sim), "RGB"))
    assert len(pictures) == (folder.name != "hexagonal")
