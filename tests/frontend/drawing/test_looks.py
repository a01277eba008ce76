import tracemalloc

import numpy as np
import pytest

import ecsarcade
from tests.support import step

RED, BLUE, WHITE = 0xFF0000, 0x0000FF, 0xFFFFFF
SQUARE = "shape: {box: [10, 10]}"


def test_a_box_is_exactly_its_size_and_colour(lone):
    stage = lone('shape: {box: [20, 6]}, look: {color: "#c81e03"}')
    assert stage.box() == (40, 37, 20, 6)
    assert np.count_nonzero(stage.pixels() == 0xC81E03) == 120


def test_a_circle_covers_the_pixels_whose_centres_are_inside(lone):
    ys, xs = np.mgrid[:80, :100] + 0.5
    inside = np.hypot(xs - 50, ys - 40) <= 13
    assert np.array_equal(lone("shape: {circle: 13}, look: red").pixels(), inside * RED)


@pytest.mark.parametrize(
    ("components", "box", "area"),
    [
        ("shape: {box: [30, 10]}, rotation: 90", (45, 25, 10, 30), 300),
        ("shape: {box: [30, 30]}, rotation: 45", (29, 19, 42, 42), 900),
        ("shape: {polygon: [[0, 0], [30, 0], [0, 20]]}", (50, 40, 30, 20), 300),
        ("shape: {line: [[-20, 5], [20, 5]], thickness: 2}", (30, 44, 40, 2), 80),
    ],
)
def test_other_shapes(lone, components, box, area):
    stage = lone(f"{components}, look: red")
    assert stage.box() == pytest.approx(box, abs=1)
    assert np.count_nonzero(stage.pixels()) == pytest.approx(area, rel=0.04)


@pytest.mark.parametrize(
    ("look", "box"),
    [
        ("scale: 2", (40, 30, 20, 20)),
        ("stretch: [3, 1], angle: 90", (45, 25, 10, 30)),
        ("offset: [-1, 7]", (44, 42, 10, 10)),
        ("glow: 6", (39, 29, 22, 22)),
        ("visible: false", None),
        ("scale: 0", None),
        ("alpha: -1", None),
    ],
)
def test_fields_that_move_or_size_it(lone, look, box):
    assert lone(f"{SQUARE}, look: {{{look}}}").box() == box


@pytest.mark.parametrize(
    "action", ["set: {self.look.offset: [-1, 7]}", "tween: {self.look.offset: [-1, 7], time: 0}"]
)
def test_a_rule_changes_the_offset(lone, action):
    stage = lone(f"{SQUARE}, look: red, rules: [{{on: tick, do: {{{action}}}}}]")
    assert stage.box() == (45, 35, 10, 10)
    step(stage.sim, 2)
    assert stage.box() == (44, 42, 10, 10)


@pytest.mark.parametrize(
    "action", ["set: {self.look.stretch: [1, 3]}", "tween: {self.look.stretch: [1, 3], time: 0}"]
)
@pytest.mark.parametrize(
    ("turned", "box"),
    [
        ("look: red", (45, 25, 10, 30)),
        ("look: {angle: 90}", (35, 35, 30, 10)),
        ("look: red, rotation: 90", (35, 35, 30, 10)),
        ("look: {turn: never}, rotation: 90", (45, 25, 10, 30)),
        ("look: {turn: heading}, velocity: [0, 0.001]", (35, 35, 30, 10)),
    ],
)
def test_a_circle_that_a_rule_stretches_turns_as_an_oval(lone, action, turned, box):
    stage = lone(f"shape: {{circle: 5}}, {turned}, rules: [{{on: tick, do: {{{action}}}}}]")
    assert stage.box() == (45, 35, 10, 10)
    step(stage.sim, 2)
    assert stage.box() == box


def test_a_circle_that_is_stretched_evenly_keeps_its_light_side_up(lone):
    circle = "shape: {circle: 5}, look: {shaded: true, stretch: [2, 2]}"
    assert (lone(f"{circle}, rotation: 90").pixels() == lone(circle).pixels()).all()


@pytest.mark.parametrize(
    ("look", "centre"),
    [
        ("color: red, alpha: 0.5", (128, 0, 127)),
        ("color: red, additive: true", (255, 0, 255)),
        ("color: red, additive: true, alpha: 0.5", (128, 0, 255)),
        ("color: red, glow: 4", (255, 0, 0)),
        ("color: yellow, tint: cyan", (0, 255, 0)),
        ("color: red, highlight: 1", (255, 255, 255)),
        ("color: red, hollow: true", (0, 0, 255)),
        ("color: red, gradient: black", (115, 0, 0)),
    ],
)
def test_fields_that_colour_it(lone, look, centre):
    pixel = int(lone(f"{SQUARE}, look: {{{look}}}", "background: blue").pixels()[40, 50])
    assert tuple(pixel.to_bytes(3)) == pytest.approx(centre, abs=2)


def test_styles_stay_inside_the_shape(lone):
    outlined = lone("shape: {box: [4, 3]}, look: {color: red, outline: blue}")
    assert outlined.letters() == "bbbb brrb bbbb"
    dressed = lone("shape: {box: [20, 20]}, look: {color: gray, bevel: 2, rounded: 6}")
    pixels = dressed.pixels()
    assert dressed.box() == (40, 30, 20, 20)
    assert pixels[30, 50] > pixels[40, 50] > pixels[49, 50] > pixels[30, 40] == 0


def test_order_is_by_layer_then_id_even_when_rows_are_reused(stage):
    scene = stage("""
        entities:
          brief: {lifetime: 0.02}
          top: {shape: {box: [2, 2]}, look: {color: white, layer: 1}}
          old: {shape: {box: [8, 2]}, look: red}
          new: {shape: {box: [4, 2]}, look: blue}
        levels:
          one:
            place: [{type: brief}, {type: top, at: [9, 9]}, {type: old, at: [9, 9]}]
            rules: [{on: after 0.1, do: {spawn: {type: new, at: [9, 9]}}}]
    """)
    assert scene.step(10).letters() == "rrbwwbrr rrbwwbrr"


def test_polygons_with_equal_extents_keep_their_own_shapes(stage):
    scene = stage("""
        entities:
          slope: {vars: {way: 9}, look: red, shape: {line: [[-9, -self.way], [9, self.way]]}}
        levels:
          one: {place: [{type: slope, at: [20, 20]}, {type: slope, at: [60, 20], vars: {way: -9}}]}
    """)
    assert scene.pixels()[14, 14] == scene.pixels()[14, 65] == RED


def test_text_is_white_centred_and_follows_its_variable(lone):
    stage = lone(
        'look: {text: "H{game.n}H"}, rules: [{on: tick, do: {add: {game.n: 5}}}]', "vars: {n: 0}"
    )
    assert stage.box(WHITE) == (27, 33, 46, 14)
    assert stage.step(2).box(WHITE) == (19, 33, 62, 14)


def test_text_alignment(lone):
    assert lone("look: {text: HH, align: left, valign: top}").box() == (50, 40, 30, 14)
    assert lone("look: {text: HH, align: right, valign: bottom}").box() == (20, 26, 30, 14)


def test_each_entity_fills_in_its_own_text(stage):
    scene = stage("""
        entities: {tag: {vars: {n: 0}, look: {text: "{self.n}", size: 8, align: left}}}
        levels: {one: {place: [{type: tag, at: [0, 9]}, {type: tag, at: [0, 30], vars: {n: 1000}}]}}
    """)
    assert not scene.pixels()[:20, 8:].any()
    assert scene.box()[2] > 24


def test_a_failing_placeholder_names_its_place(lone):
    stage = lone('look: {text: "{1 / game.n}"}', "vars: {n: 0}")
    with pytest.raises(ecsarcade.ContentError, match=r"game.yaml:4:\d+: error: division by zero"):
        stage.pixels()


def test_rules_and_states_change_a_look(lone):
    stage = lone(
        f"{SQUARE}, look: red, states: {{"
        "a: {rules: [{on: after 0.05, do: [{set: {self.look.scale: 2}}, {state: b}]}]}, "
        "b: {look: {color: blue}}}"
    )
    assert stage.box(RED) == (45, 35, 10, 10)
    assert stage.step(4).box(BLUE) == (40, 30, 20, 20)


DOUBLED = 40, 30, 20, 20


@pytest.mark.parametrize(
    "actions",
    [
        "{set: {self.look.scale: 2}}",
        "{add: {self.look.scale: 1}}",
        "{each: all(thing), do: {set: {it.look.scale: 2}}}",
        "{tween: {self.look.scale: 2, time: 0}}",
        "{state: large}",
        "{spawn: {type: other, with: {look: {scale: 2}}}}",
    ],
)
def test_each_way_to_change_a_field_shows_at_once_and_after_a_restore(stage, actions):
    text = f"""
        entities:
          other: {{{SQUARE}, look: red}}
          thing:
            extends: other
            states:
              small: {{rules: [{{on: after 0.05, do: {actions}}}]}}
              large: {{look: {{scale: 2}}}}
        levels: {{one: {{place: [{{type: thing, at: [50, 40]}}]}}}}
    """
    played, restored = stage(text), stage(text)
    assert played.box() == played.step().box() == restored.box() == (45, 35, 10, 10)
    assert played.step(4).box() == DOUBLED
    restored.sim.restore(played.sim.snapshot())
    assert restored.box() == DOUBLED


def test_a_field_that_only_python_sets_shows(lone):
    stage = lone(f"{SQUARE}, look: red")
    world = stage.sim.world
    assert stage.box() == stage.step().box() != DOUBLED
    world.set_field(world.entities[0], stage.game.registry.properties["look.scale"], 2.0)
    assert stage.box() == DOUBLED


def test_blink_and_pulse(lone):
    blinking = lone(f"{SQUARE}, look: {{blink: 0.2}}")
    assert [blinking.step(n).box() is None for n in (1, 6, 6)] == [False, True, False]
    pulsing = lone(f"{SQUARE}, look: {{pulse: 1, pulse_scale: 1}}")
    assert pulsing.pixels().max() < WHITE
    assert pulsing.step(30).box(WHITE) == (40, 30, 20, 20)


def test_blend_places_things_between_ticks(lone):
    stage = lone(f"{SQUARE}, look: red, velocity: [600, 0]").step()
    assert [stage.box(blend=blend)[0] for blend in (0, 0.5, 1)] == [45, 50, 55]


@pytest.mark.parametrize("style", ["", ", alpha: 0.999, bevel: 4, outline: blue, angle: 30"])
@pytest.mark.parametrize("shape", ["circle: 900000", "box: [900000, 900000]"])
def test_a_huge_shape_is_drawn_where_it_shows(lone, shape, style):
    assert (lone(f"shape: {{{shape}}}, look: {{color: red{style}}}").pixels() == RED).all()


def test_the_edge_of_a_huge_shape_is_in_place(lone):
    stage = lone("shape: {box: [100000, 100000]}, look: red", at="[50030, 50020]")
    assert stage.box() == (30, 20, 70, 60)


def test_a_look_that_always_changes_holds_no_more_memory(lone):
    stage = lone(
        f"{SQUARE}, look: red, rules: [{{on: tick, do: {{add: {{self.look.angle: 0.01}}}}}}]"
    )
    stage.step(1500).pixels()
    tracemalloc.start()
    for _ in range(300):
        stage.step(20).renderer.draw(stage.sim)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 1_000_000  # keeping all 6,000 looks would take over 2 MB


def test_an_earlier_frame_is_not_drawn_over(lone):
    stage = lone(f"{SQUARE}, look: red, velocity: [600, 0]")
    first = stage.renderer.draw(stage.sim)
    stage.step(3).pixels()
    assert first.get_at((50, 40)) == (255, 0, 0)


def test_drawing_onto_a_frame_keeps_what_is_there(lone):
    stage = lone(f"{SQUARE}, look: red, velocity: [600, 0]")
    frame = stage.renderer.draw(stage.sim)
    stage.renderer.draw(stage.step(3).sim, onto=frame)
    assert frame.get_at((50, 40)) == frame.get_at((80, 40)) == (255, 0, 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("subject", ["", ", text: '{self.x}'", ", sprite: {rows: '#'}, fit: tile"])
@pytest.mark.parametrize(
    "look",
    [
        "offset: [1e300, -1e300]",
        "scale: 10000, stretch: [10000, 0.001], angle: 1e300, glow: 64",
        "layer: -1e300, pulse: 1e-300, blink: 1e-300, wrap: 1e-9",
    ],
)
@pytest.mark.parametrize("at", ["[50, 40]", "[1e300, 0]"])
def test_extreme_numbers_draw_without_fault(lone, look, subject, at):
    stage = lone(f"shape: {{box: [1000000, 3]}}, look: {{{look}{subject}}}", at=at)
    assert stage.step().pixels(0.5).shape == (80, 100)


def many_large(stage, x):
    return stage(f"""
        entities: {{slab: {{vars: {{n: 0}}, shape: {{box: [400 + self.n / 8, 400]}}, look: red}}}}
        rules:
          - on: start
            do: {{each: range(20), do: {{spawn: {{type: slab, at: [{x}, 0], vars: {{n: it}}}}}}}}
        levels: {{one: {{}}}}
    """)


def test_too_many_large_pictures_are_refused_unless_off_screen(stage, monkeypatch):
    monkeypatch.setattr("ecsarcade.frontend.drawing.store.NEW_PIXELS", 2_000_000)
    assert many_large(stage, 5000).box() is None
    with pytest.raises(ecsarcade.ContentError, match="pixels of new pictures in one frame"):
        many_large(stage, 0).pixels()
