import numpy as np
import pytest

from tests.support import problems

RED, GREEN, BLUE, WHITE = 0xFF0000, 0x00FF00, 0x0000FF, 0xFFFFFF
THINGS = """
entities:
  ship: {shape: {box: [10, 6]}, look: red}
  alien: {shape: {box: [20, 20]}, look: lime}
  hud: {shape: {box: [100, 2]}, look: {color: white, fixed: true}}
"""


def level(*placed, more=""):
    place = ", ".join(f"{{type: {each}}}" for each in placed)
    return f"{THINGS}levels: {{one: {{place: [{place}], {more}}}}}\nfield: [0, 0, 1000, 400]\n"


def test_zoom_scales_the_level_and_leaves_fixed_looks_alone(stage):
    placed = "ship, at: [500, 200]", "alien, at: [520, 200]", "hud, at: [50, 1]"
    shown = stage(level(*placed) + "camera: {follow: ship, zoom: 2}")
    assert shown.box(RED) == (40, 34, 20, 12)
    assert shown.box(GREEN) == (70, 20, 30, 40)
    assert shown.box(WHITE) == (0, 0, 100, 2)
    assert shown.renderer.to_world((70, 20)) == (510, 190)
    assert shown.renderer.to_screen((510, 190)) == (70, 20)


def test_zoom_follows_a_variable(stage):
    more = "vars: {zoom: 1}, rules: [{on: tick, do: {add: {level.zoom: 1}}}]"
    more += ", camera: {follow: ship, zoom: level.zoom}"
    shown = stage(level("ship, at: [500, 200]", more=more))
    assert [shown.step().box()[2] for _ in range(3)] == [20, 30, 40]


def test_a_split_screen_follows_each_seat_and_maps_the_mouse_through_its_half(stage):
    placed = (
        "ship, at: [200, 100]",
        "ship, at: [700, 300], with: {seat: 2}",
        "alien, at: [225, 100]",
    )
    shown = stage(
        level(*placed, "hud, at: [50, 1]")
        + """cameras:
  - {follow: ship, seat: 1, view: [0, 0, 50, 80]}
  - {follow: ship, seat: 2, view: [50, 0, 50, 80]}"""
    )
    assert shown.box(RED) == (20, 37, 60, 6)
    assert shown.box(GREEN) == (40, 30, 10, 20)  # cut at the edge of its view
    assert shown.box(WHITE) == (0, 0, 100, 2)
    assert [shown.renderer.to_world((x, 40)) for x in (25, 75)] == [(200, 100), (700, 300)]


def test_a_radar_shows_only_its_kinds_on_its_own_colour(stage):
    shown = stage(
        level("ship, at: [500, 200]", "alien, at: [900, 100]")
        + """cameras:
  - ship
  - {zoom: 0.1, view: [0, 0, 100, 30], at: [500, 150], shows: alien, background: blue}"""
    )
    assert shown.box(BLUE) == (0, 0, 100, 30)
    assert shown.box(GREEN) == (89, 9, 2, 2)
    assert shown.box(RED) == (45, 37, 10, 6)
    assert shown.renderer.to_world((90, 10)) == pytest.approx((900, 100))


def test_cameras_may_share_a_view(stage):
    text = level("ship, at: [500, 200]") + "background: [{gradient: [blue, blue]}]\n"
    shown = stage(text + "cameras: [ship, {follow: ship, zoom: 2}]")
    assert [shown.step().box(RED) for _ in range(3)] == [(40, 34, 20, 12)] * 3


def test_a_levels_camera_replaces_the_games_cameras(stage):
    text = level("ship, at: [500, 200]", more="camera: {follow: ship, zoom: 3}")
    assert stage(text + "cameras: [ship, ship]").box() == (35, 31, 30, 18)


def test_check_warns_of_a_camera_beside_cameras(write, cli):
    path = write(f"format: 1\ncamera: ship\ncameras: [alien]\n{level('ship', 'alien', 'hud')}")
    assert ":2:1: warning: 'camera' is short for 'cameras' with one" in cli("check", path)[1]


def test_a_ring_is_seen_across_its_seam(stage):
    placed = "ship, at: [990, 200], velocity: [300, 0]", "alien, at: [20, 180]"
    shown = stage(level(*placed) + "field_wraps: x\ncamera: ship")
    assert shown.box(GREEN) == (70, 10, 20, 20)
    assert shown.renderer.to_world((80, 20)) == (20, 180)
    for tick in range(1, 5):
        shown.step()
        for blend in (0.2, 1):
            assert shown.box(RED, blend) == (45, 37, 10, 6)
            assert shown.box(GREEN, blend)[0] == 70 - 5 * (tick - 1 + blend)


def test_a_thing_on_the_seam_of_a_small_ring_shows_on_both_sides(lone):
    shown = lone("shape: {box: [10, 4]}, look: red", "field_wraps: x", at="[98, 40]")
    assert np.flatnonzero(shown.pixels()[40]).tolist() == [0, 1, 2, *range(93, 100)]


@pytest.mark.parametrize("width", [15, 16])
@pytest.mark.parametrize("speed", [100, -37, 250])
@pytest.mark.parametrize("camera", ["", "lag: 0.2", "dead_zone: [21, 9]", "zoom: 1.5, lag: 0.1"])
def test_what_is_followed_never_shivers(lone, width, speed, camera):
    thing = f"shape: {{box: [{width}, {width}]}}, look: red, velocity: [{speed}, 0]"
    more = f"field: [0, 0, 9000, 80]\ncamera: {{follow: thing, {camera}}}"
    shown = lone(thing, more, at="[4000, 40]").step(200)
    lefts = {shown.step().box(blend=blend)[0] for blend in (1, 0.3, 0.5, 0.8) * 8}
    assert len(lefts) == 1


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("camera: {view: [0, 0, 50]}", "a view is [left, top, width, height], and this has 3"),
        ("camera: {view: [0, 0, 0, 50]}", "at least 1 pixel wide"),
        ("camera: {zoom: 0}", "0.001"),
        ("camera: {seat: 2}", "add 'follow'"),
        ("camera: {shows: [shp]}", "did you mean 'ship'"),
        ("cameras: [" + "ship, " * 9 + "]", "past the limit of 8 cameras"),
    ],
)
def test_mistakes(write, text, told):
    ((_, _, message),) = problems(write(f"format: 1\n{THINGS}levels: {{one: {{}}}}\n{text}"))
    assert told in message
