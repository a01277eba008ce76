"""What `tmxrasterizer` 1.8 does not draw, and so cannot be compared with it."""

import json
from pathlib import Path

import pygame
import pytest

import ecsarcade
from ecsarcade import revisions
from ecsarcade.simulation.reloading import reload
from tests.loading.tiled.pieces import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    D,
    colors,
    layer,
    objects,
    shapes,
    thing,
    tile_object,
)
from tests.support import of_type, one, step

FAULTS = Path(__file__).parents[4] / "shared/faults/tiled"


def drawn_box(sim):
    """The left, top, width and height of all that is not black."""
    picture = ecsarcade.Renderer(sim.game).draw(sim).copy()
    picture.set_colorkey(BLACK)
    return tuple(picture.get_bounding_rect())


def wide_tiles(settings, inside=""):
    """Its tile 3 is both of the usual ones, 32 by 16."""
    head = f'<tileset firstgid="3" tilewidth="32" tileheight="16" {settings}>'
    return f'{head}{inside}<image source="../t.png"/></tileset>'


GRID, FIT = 'tilerendersize="grid"', 'fillmode="preserve-aspect-fit"'


@pytest.mark.parametrize("kind", ["", "ground", "brick"])
@pytest.mark.parametrize(
    ("tileset", "gid", "box"),
    [
        (wide_tiles(""), 3, (16, 16, 32, 16)),
        (wide_tiles(GRID), 3, (16, 16, 16, 16)),
        (wide_tiles(f"{GRID} {FIT}"), 3, (16, 20, 16, 8)),
        (wide_tiles(f"{GRID} {FIT}"), 3 | D, (20, 16, 8, 16)),
        (wide_tiles(GRID, '<tileoffset x="8" y="4"/>'), 3, (20, 20, 16, 16)),
        (wide_tiles(f"{GRID} {FIT}", '<tileoffset x="8" y="4"/>'), 3, (20, 22, 16, 8)),
    ],
    ids=["own size", "grid", "fit", "fit and turned", "offset", "fit and offset"],
)
def test_render_size_and_fill_mode_size_the_picture_and_the_shape(play, kind, tileset, gid, box):
    sim = play(tileset + layer(*[0] * 5, gid, attributes=f'class="{kind}"'))
    left, top, width, height = box
    assert drawn_box(sim) == box
    assert shapes(sim) == [((left + width / 2, top + height / 2), ("box", box[2:]))] * bool(kind)


@pytest.mark.parametrize(
    ("settings", "gid", "box"),
    [("", 3, (0, 8, 16, 32)), (FIT, 3, (0, 20, 16, 8)), ("", 3 | D, (0, 24, 32, 16))],
)
def test_a_tile_object_is_fitted_to_its_box(play, settings, gid, box):
    item = tile_object(gid, y=40, attributes='width="16" height="32"')
    assert drawn_box(play(wide_tiles(settings) + objects(item))) == box


def test_a_tile_can_be_part_of_a_picture(play):
    tile = '<tile id="0" x="12" y="4" width="8" height="8"><image source="../t.png"/></tile>'
    sim = play(f'<tileset firstgid="3">{tile}</tileset>' + layer(3))
    assert drawn_box(sim) == (0, 8, 8, 8)
    assert colors(sim, (1, 9), (1, 14), (6, 9)) == [GREEN, RED, BLUE]


@pytest.mark.parametrize(
    "over",
    [
        layer(2, attributes='mode="add"'),
        layer(2, attributes='mode="add" class="brick"'),
        objects(tile_object(2), attributes='mode="add"'),
    ],
    ids=["tiles", "tile entities", "objects"],
)
def test_the_blend_mode_add(play, over):
    sim = play(layer(1) + over)
    assert (colors(sim, (4, 12)), sim.game.warnings) == ([(255, 0, 255)], [])


def test_an_objects_opacity_multiplies_its_layers(play):
    sim = play(objects(tile_object(2, attributes='opacity="0.5"'), attributes='opacity="0.4"'))
    assert colors(sim, (4, 4))[0] == pytest.approx((0, 0, 51), abs=1)


def test_a_layer_tints_a_tile_whose_type_draws_itself(play):
    sim = play(layer(2, attributes='class="plain" tintcolor="#00ff00"'))
    assert colors(sim, (4, 4)) == [GREEN]


@pytest.mark.parametrize(("alpha", "blue"), [("ff", 255), ("80", 128), ("00", 0)])
def test_a_translucent_background_lies_over_the_games(play, alpha, blue):
    sim = play("", attributes=f'backgroundcolor="#{alpha}0000ff"', more="background: red")
    assert colors(sim, (4, 4))[0] == pytest.approx((255 - blue, 0, blue), abs=1)


def test_a_texts_colour_has_alpha(play):
    sim = play(objects('<object width="60" height="20"><text color="#800000ff">H</text></object>'))
    seen = set(colors(sim, *((x, y) for x in range(8) for y in range(12))))
    assert max(seen) == pytest.approx((0, 0, 128), abs=1)


def test_a_text_is_in_the_games_font_of_its_familys_name(play):
    text = '<text fontfamily="Arcade" pixelsize="20">H</text>'
    sim = play(objects(f'<object width="60" height="20">{text}</object>'))
    look = sim.world.entities[0].parts["look"]
    assert (look["font"], look["size"], sim.game.warnings) == ("arcade", 20, [])


def test_the_x_and_y_of_old_layers(play):
    assert drawn_box(play(layer(2, attributes='x="1" y="2"'))) == (16, 32, 16, 16)
    picture = '<imagelayer x="3" y="5"><image source="../t.png"/></imagelayer>'
    assert drawn_box(play(picture)) == (3, 5, 32, 16)


def test_an_animation_of_several_pictures_follows_a_saved_picture(play, load, tmp_path):
    def save(color, name):
        surface = pygame.Surface((16, 16))
        surface.fill(color)
        pygame.image.save(surface, tmp_path / "g" / name)

    save(RED, "0.png"), save(GREEN, "1.png")
    frames = '<animation><frame tileid="0" duration="50"/><frame tileid="1"/></animation>'
    tiles = (
        f'<tile id="{n}"><image source="../{n}.png"/>{frames * (n == 0)}</tile>' for n in (0, 1)
    )
    body = f'<tileset firstgid="3">{"".join(tiles)}</tileset>' + objects(tile_object(3))
    sim = play(body)
    assert [colors(step(sim, ticks), (4, 4))[0] for ticks in (1, 6, 60)] == [RED, GREEN, GREEN]
    save(BLUE, "1.png")
    reload(sim, load(body))
    assert colors(step(sim, 9), (4, 4)) == [BLUE]


def test_an_objects_own_form_and_class_replace_its_templates(play, write):
    base = '<object class="ground"><polygon points="0,0 8,0 0,8"/></object>'
    write(f"<template>{base}</template>", "g/a.tx")
    sim = play(
        objects('<object template="../a.tx" type="thing"><polyline points="0,0 4,0"/></object>')
    )
    assert (one(sim, "thing")["id"], shapes(sim)) == (1, [((2, 0), ("line", ((-2, 0), (2, 0))))])


def test_tile_properties_as_early_json_has_them(load, write):
    tileset = {"firstgid": 1, "image": "t.png", "tilewidth": 16, "tileheight": 16}
    tileset |= {"tiles": {"1": {"type": "thing"}}, "tileproperties": {"1": {"n": 7}}}
    size = {"width": 1, "height": 1}
    layers = [{"type": "tilelayer", "data": [2], **size}]
    text = json.dumps(
        {**size, "tilewidth": 16, "tileheight": 16, "tilesets": [tileset], "layers": layers}
    )
    sim = ecsarcade.Simulation(load(""), level=write(text, "g/old.json"))
    assert (one(sim, "thing")["vars"]["n"], sim.first_level.warnings) == (7, [])


def test_for_a_replay_of_the_first_release_entities_keep_their_old_places(play):
    body = wide_tiles(f"{GRID} {FIT}") + layer(3, attributes='class="ground" x="1"')
    with revisions.under(1):
        sim = play(body + objects(thing('gid="3" y="40" width="16" height="32"')))
    assert shapes(sim) == [((16, 8), ("box", (32, 16))), ((8, 24), ("box", (16, 32)))]


@pytest.mark.skipif(not FAULTS.is_dir(), reason="the tests above and beside have the same cases")
@pytest.mark.parametrize(
    ("name", "x", "color", "grounds", "stops"),
    [
        ("backdrop_hides_tiles", 8, BLUE, 0, [[]]),
        ("topdown", 8, BLUE, 0, []),
        ("object_parallax", 8, BLUE, 0, [[]]),
        ("render_size", 24, BLACK, 1, []),
        ("layer_property", 8, BLUE, 0, []),
        ("list_property", 8, BLACK, 0, [[1, 2]]),
        ("repeated_point", 8, BLACK, 2, []),
    ],
)
def test_the_reported_maps(name, x, color, grounds, stops):
    game = ecsarcade.load(FAULTS / "tiled.yaml")
    sim = step(ecsarcade.Simulation(game, level=FAULTS / f"{name}.tmx"))
    assert colors(sim, (x, 8)) == [color]
    assert len(of_type(sim, "ground")) == grounds
    assert [hero["vars"]["stops"] for hero in of_type(sim, "hero")] == stops
