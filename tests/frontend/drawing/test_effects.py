import numpy as np
import pytest

RED = 0xFF0000
BUSY = (
    "shape: {box: [4, 4]}, look: red, trail: {color: blue}, rules: [{on: every 0.05, do: ["
    '{particles: {count: 30}}, {shake: 5}, {flash: white}, {set: {self.vx: "random(-9, 9)"}}]}]'
)


def at_spawn(action):
    return f"rules: [{{on: spawn, do: {{{action}}}}}]"


def test_particles_fly_out_and_end(lone):
    stage = lone(
        at_spawn("particles: {type: spark, angle: 90, spread: 0}"),
        "particles: {spark: {color: red, speed: 60, vary: 0, life: 0.5, size: 2}}",
    )
    assert stage.step(10).box(RED) == (49, 49, 2, 2)
    assert stage.step(21).box() is None


def test_a_trail_lies_behind_and_under_its_entity(lone):
    stage = lone(
        "shape: {box: [6, 6]}, look: red, velocity: [60, 0], trail: {color: blue, speed: 0}"
    ).step(20)
    assert np.count_nonzero(stage.pixels() == RED) == 36
    assert stage.box()[0] < 60


def test_a_frame_does_not_depend_on_earlier_drawing_and_changes_no_hash(lone):
    watched, unwatched = lone(BUSY), lone(BUSY)
    for _ in range(20):
        watched.step().pixels(0.5)
    assert watched.sim.state() == unwatched.step(20).sim.state()
    assert np.array_equal(watched.pixels(), unwatched.pixels())


def test_flash_fades_and_can_be_turned_off(lone):
    stage = lone(at_spawn("flash: {color: red, alpha: 1, time: 0.1}"))
    assert (stage.pixels() == RED).all()
    assert 0 < stage.step(3).pixels()[0, 0] < RED
    stage.renderer.flash_and_shake = False
    assert stage.box() is None
    stage.renderer.flash_and_shake = True
    assert stage.step(3).box() is None


def test_shake_settles_and_can_be_turned_off(lone):
    stage = lone("shape: {box: [4, 4]}, look: red, " + at_spawn("shake: 10"))
    assert stage.step().box() != (48, 38, 4, 4)
    stage.renderer.flash_and_shake = False
    assert stage.box() == (48, 38, 4, 4)
    stage.renderer.flash_and_shake = True
    assert stage.step(18).box() == (48, 38, 4, 4)


def test_the_oldest_particles_give_way_to_a_flood(lone):
    flood = "{particles: {count: 5000, life: 30, at: [-900, 0]}}"
    stage = lone(
        "rules: [{on: spawn, do: {particles: {life: 30, speed: 0}}}, "
        f"{{on: tick, do: {flood}}}]"
    )
    assert stage.step(3).box() is not None
    assert stage.step(2).box() is None


def test_a_trail_never_shows_ahead_of_its_entity_between_ticks(lone):
    trail = "trail: {color: blue, speed: 0, size: 4, every: 0.016}"
    stage = lone(f"shape: {{box: [6, 6]}}, look: red, velocity: [600, 0], {trail}").step(3)
    for blend in (0, 0.3, 1):
        (left, _, width, _), whole = stage.box(RED, blend), stage.box(None, blend)
        assert whole[0] < left and whole[0] + whole[2] == left + width


@pytest.mark.parametrize("size", [250, 400, 999])
def test_a_ring_of_any_size_is_an_even_line_between_its_layers(lone, size):
    ring = f"shape: ring, count: 1, speed: 0, size: {size}, color: red, life: 1, vary: 0, layer: 1"
    spark = "count: 1, speed: 0, size: 6, color: blue, fade: false, at: [50, 10]"
    actions = [f"{{particles: {{{each}}}}}" for each in (ring, f"{spark}, layer: 2")]
    stage = lone(f"rules: [{{on: spawn, do: [{', '.join(actions)}]}}]", at=f"[50, {10 + size / 2}]")
    assert stage.step(2).box(0x0000FF) == (47, 7, 6, 6)
    pixels = stage.step(43).pixels()  # it has half faded
    ys, xs = pixels.nonzero()
    assert len(np.unique(pixels)) == 2
    assert set(xs) == set(range(100))
    assert np.abs(np.hypot(xs - 49.5, ys - 9.5 - size / 2) - (size / 2 - 1)).max() < 2
