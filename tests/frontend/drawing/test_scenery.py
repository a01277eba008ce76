import numpy as np
import pytest

RED, BLUE = 0xFF0000, 0x0000FF
QUAD = """
    sprites:
      quad:
        palette: {r: red, g: lime, b: blue, w: white}
        rows: |
          rg
          bw
      dot: {rows: ["#", "."]}
"""
SCROLLING = """
    entities:
      hero: {shape: {box: [2, 2]}, look: red, velocity: [60, 0]}
      badge: {shape: {box: [2, 2]}, look: {color: blue, fixed: true}}
    levels:
      one:
        field: [0, 0, 300, 80]
        camera: {follow: hero, dead_zone: [20, 20]}
        place: [{type: hero, at: [100, 40]}, {type: badge, at: [5, 5]}]
"""


def test_a_background_by_name_expression_and_action(lone):
    stage = lone(
        "rules: [{on: after 0.05, do: {background: blue}}]",
        """
        vars: {late: true}
        background: dusk if game.late else white
        backgrounds: {dusk: {gradient: [red, blue]}}
        """,
    )
    assert stage.pixels()[[0, -1], 7].tolist() == [RED, BLUE]
    assert (stage.step(3).pixels() == BLUE).all()


def test_a_picture_covers_the_screen_or_repeats_and_scrolls(lone):
    covered = lone("", QUAD + "    background: {sprite: quad}").pixels()
    assert (covered[:40, :50] == RED).all()
    assert (covered[40:, :50] == BLUE).all()
    moving = lone("", QUAD + "    background: {sprite: quad, scroll: [0, 60]}")
    assert (moving.pixels()[::2, ::2] == RED).all()
    assert (moving.step().pixels()[::2, ::2] == BLUE).all()


def test_stars_drift_and_wrap(lone):
    stage = lone("", "background: {stars: 40, scroll: [0, 600], twinkle: 0}")
    before, after = stage.pixels(), stage.step(50).pixels()
    assert not np.array_equal(before, after)
    assert 35 < np.count_nonzero(after) < 160


@pytest.mark.parametrize(
    ("rows", "shown"),
    [
        ("1 . 1h", "rg..gr bw..wb"),
        ("1v 1d 1dh", "bwrbbr rggwwg"),
        ("1dv 1dhv 2", "gwwg.. rbbrw."),
    ],
)
def test_tiles_and_their_flips(lone, rows, shown):
    stage = lone("", QUAD + f"    background: {{tiles: {{sheets: [quad, dot], rows: {rows}}}}}")
    assert stage.letters().replace(".", "") == shown.replace(".", "")


def test_a_layer_can_lie_between_entities(stage):
    scene = stage("""
        background: [{color: blue, layer: 1}]
        entities:
          under: {shape: {box: [20, 20]}, look: white}
          over: {shape: {box: [4, 4]}, look: {color: red, layer: 1}}
        levels: {one: {place: [{type: over, at: [9, 9]}, {type: under, at: [9, 9]}]}}
    """)
    assert set(scene.pixels().ravel()) == {RED, BLUE}


def test_the_camera_follows_past_its_dead_zone_and_stays_in_the_field(stage):
    scene = stage(SCROLLING)
    assert [scene.step(ticks).box(RED)[0] for ticks in (0, 5, 50, 135)] == [49, 54, 59, 89]
    assert scene.box(BLUE) == (4, 4, 2, 2)
    assert scene.renderer.to_world((10, 10)) == (210, 10)
    assert scene.renderer.to_screen((210, 10)) == (10, 10)


def test_parallax(stage):
    layer = "{sprite: {rows: '##'}, offset: [60, 70], parallax: 0.5}"
    assert stage(f"{SCROLLING}    background: {layer}").box(0xFFFFFF) == (35, 70, 2, 1)
