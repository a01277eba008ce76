"""What covers what, between a map's layers, its entities and all other entities."""

import pygame
import pytest

import ecsarcade
from ecsarcade.simulation.reloading import reload
from tests.loading.tiled.pieces import (
    BLACK,
    BLUE,
    RED,
    colors,
    layer,
    objects,
    properties,
    tile_object,
)
from tests.support import step

WHITE, SPOT = (255, 255, 255), (4, 12)
ELSEWHERE = objects('<object class="thing" x="40" y="24"><point/></object>')


def point(kind):
    return objects(f'<object class="{kind}" x="8" y="8"><point/></object>')


def spawner(look):
    """A type for the tests' game that puts a white square over the first cell."""
    rule = "{on: spawn, do: {spawn: {type: late, at: [8, 8]}}}"
    late = f"{{shape: {{box: [16, 16]}}, look: {{color: white, {look}}}}}"
    return f"  maker: {{rules: [{rule}]}}\n  late: {late}"


@pytest.mark.parametrize(
    "under",
    [objects(tile_object(1)), point("plain"), point("hero"), layer(1, attributes='class="brick"')],
    ids=["decoration", "entity", "entity with a layer", "tile entity"],
)
@pytest.mark.parametrize("kind", ["", "ground"])
def test_a_tile_layer_covers_what_is_under_it_in_tiled(play, under, kind):
    sim = play(under + layer(2, attributes=f'class="{kind}"') + ELSEWHERE)
    assert colors(sim, SPOT) == [BLUE]


def test_what_is_over_a_raised_layer_is_raised_too(play):
    sim = play(point("hero") + layer(2, 2) + objects(tile_object(1)))
    assert colors(sim, SPOT, (20, 12)) == [RED, BLUE]
    assert [e.parts["look"]["layer"] for e in sim.world.entities] == [5, 0]


@pytest.mark.parametrize(("order", "seen"), [("", BLUE), ("topdown", BLUE), ("index", RED)])
def test_objects_are_drawn_in_their_layers_order_and_spawn_in_the_files(play, order, seen):
    attributes = f'draworder="{order}"' if order else ""
    sim = play(objects(tile_object(2, y=20), tile_object(1), attributes=attributes))
    assert colors(sim, SPOT) == [seen]
    assert [(e.id, e.position) for e in sim.world.entities] == [(1, (8, 12)), (2, (8, 8))]


def test_a_types_own_layer_decides_among_entities(play):
    assert colors(play(point("hero") + objects(tile_object(2))), SPOT) == [WHITE]


@pytest.mark.parametrize(("look", "seen"), [("layer: 0", WHITE), ("layer: -1", BLUE)])
def test_later_spawns_cover_the_maps_entities_of_their_layer(play, look, seen):
    sim = play(point("maker") + objects(tile_object(2)), more=spawner(look))
    assert colors(sim, SPOT) == [seen]


def test_ground_over_a_backdrop_of_decorations_stays_behind_all_entities(play):
    sim = play(objects(tile_object(1)) + layer(2) + point("maker"), more=spawner("layer: -99"))
    assert colors(sim, SPOT) == [WHITE]


def test_a_rule_can_take_an_entity_out_of_the_maps_order(play):
    more = "  riser: {extends: plain, rules: [{on: after 0.1, do: {set: {self.look.layer: 1}}}]}"
    sim = play(point("riser") + layer(2) + ELSEWHERE, more=more)
    assert [colors(step(sim, ticks), SPOT)[0] for ticks in (1, 9)] == [BLUE, WHITE]


def test_the_layer_property_overrules_tileds_order(play):
    raised = objects(properties(("layer", "int", 60)), '<object class="plain" x="8" y="8"/>')
    assert colors(play(raised + layer(2)), SPOT) == [WHITE]


def test_a_snapshot_keeps_the_order(play):
    sim = play(objects(tile_object(2, y=20), tile_object(1)))
    other = ecsarcade.Simulation(sim.game)
    other.restore(step(sim).snapshot())
    assert colors(other, SPOT) == [BLUE]


def test_a_reload_takes_a_new_order_and_keeps_the_entities(play, load):
    items = tile_object(2, y=20), tile_object(1)
    sim = step(play(objects(*items)))
    reload(sim, load(objects(*items, attributes='draworder="index"')))
    assert colors(sim, SPOT) == [RED]
    reload(sim, load(objects(tile_object(1, y=18), *items)))
    assert colors(sim, SPOT) == [BLUE]
    assert [e.id for e in sim.world.entities] == [1, 2, 3]


def scrolled(load, write, body, zoom=1, attributes=""):
    """The camera's middle is at (132, 32)."""
    load(body, attributes=attributes)
    level = f"{{file: maps/m.tmx, field: [0, 0, 999, 64], camera: {{at: [132, 32], zoom: {zoom}}}}}"
    game = write(f"size: [64, 64]\nentities: {{}}\nlevels: {{one: {level}}}", "g/game.yaml")
    sim = step(ecsarcade.Simulation(ecsarcade.load(game)))
    return ecsarcade.Renderer(sim.game).draw(sim)


@pytest.mark.parametrize(
    ("parallax", "origin", "left"), [(0, 0, 32), (0.25, 0, 7), (0.25, 20, 16), (0, 60, 4)]
)
@pytest.mark.parametrize("is_object", [False, True])
def test_parallax_and_its_origin(load, write, parallax, origin, left, is_object):
    """With an origin, Tiled moves a layer by (1 - parallax) * (the view's middle - the origin)."""
    own = f'parallaxx="{parallax}"'
    body = (
        objects(tile_object(2, 32), attributes=own) if is_object else layer(0, 0, 2, attributes=own)
    )
    picture = scrolled(load, write, body, attributes=f'parallaxoriginx="{origin}"')
    row = [picture.get_at((x, 8))[:3] for x in range(64)]
    assert row == [BLUE if left <= x < left + 16 else BLACK for x in range(64)]


@pytest.mark.parametrize("own", ['parallaxx="0.1" parallaxy="0.5"', 'parallaxx="0" parallaxy="0"'])
def test_under_zoom_an_object_stays_with_the_tiles_of_its_parallax(load, write, own):
    bodies = objects(tile_object(1, 16, 32), attributes=own), layer(*[0] * 5, 1, attributes=own)
    first, second = (scrolled(load, write, body, zoom=2) for body in bodies)
    assert first.get_at((30, 30))[:3] != BLACK
    assert pygame.image.tobytes(first, "RGB") == pygame.image.tobytes(second, "RGB")


@pytest.mark.parametrize("count", [1, 60])
def test_what_is_spawned_in_place_of_the_maps_entities_does_not_take_their_turns(play, count):
    more = """
  brief: {extends: plain, lifetime: 0.05}
  maker: {rules: [{on: after 0.2, do: {spawn: {type: plain, at: [8, 8]}}}]}"""
    sim = play(point("brief") * count + layer(2) + point("maker") * count, more=more)
    assert [colors(step(sim, ticks), SPOT)[0] for ticks in (1, 20)] == [BLUE, WHITE]
