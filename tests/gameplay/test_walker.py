import random
from pathlib import Path

import pytest

from ecsarcade.physics.narrow_phase import overlaps
from tests.support import one, problems, step, var

GAME = """
format: 1
size: [800, 400]
vars: {log: [], grounded: false, climbing: false, on_block: 0}
entities:
  hero:
    shape: {box: [20, 40]}
    gravity: 1200
    edges: stop
    walker: {speed: 120, jump: 96, acceleration: 100000}
    rules:
      - {on: land, do: {append: {game.log: "'land'"}}}
      - {on: jump, do: {append: {game.log: "'jump'"}}}
      - {on: bump, do: {append: {game.log: "'bump'"}}}
      - {on: crush, do: {append: {game.log: "'crush'"}}}
      - {on: edge right, do: {append: {game.log: "'edge'"}}}
      - {on: touch block, do: {add: {game.on_block: 1}}}
      - {on: press start, do: {jump: 30}}
      - on: tick
        do: {set: {game.grounded: self.walker.grounded, game.climbing: self.walker.climbing}}
  block: {shape: {box: [100, 20]}, solid: true}
  ice: {extends: block, surface: {grip: 0.001}}
  shelf: {shape: {box: [100, 10]}, surface: {one_way: true}}
  ladder: {shape: {box: [30, 100]}, surface: {climbable: true}}
  ramp: {shape: {polygon: [[0, 0], [100, -60], [200, 0]]}, solid: true}
  cliff: {shape: {polygon: [[0, 0], [40, -160], [80, 0]]}, solid: true}
  lift:
    extends: shelf
    rules: [{on: spawn, do: {tween: {self.y: 100, time: 1, repeat: yoyo}}}]
levels: {first: {place: [%s]}}
"""


@pytest.fixture
def scene(start):
    def make(x, feet, *things, walker="{}"):
        hero = f"{{type: hero, at: [{x}, {feet - 20}], with: {{walker: {walker}}}}}"
        return step(start(GAME % ", ".join([hero, *(f"{{type: {t}}}" for t in things)])), 2)

    return make


def spot(sim):
    """Its centre's x, and its feet's y."""
    x, y = one(sim, "hero")["position"]
    return round(x, 2), round(y + 20, 2)


def highest(sim, ticks, held=()):
    return min(spot(step(sim, 1, held))[1] for _ in range(ticks))


def test_it_falls_lands_once_and_touches_its_ground_once(scene):
    sim = step(scene(100, 100, "block, at: [100, 310]"), 90)
    assert spot(sim) == (100, 300) and var(sim, "grounded")
    assert (var(sim, "log"), var(sim, "on_block")) == (["land"], 1)


def test_it_crosses_seams_and_stops_at_walls_and_edges(scene):
    sim = scene(100, 300, "block, at: [100, 310]", "block, at: [200, 310]", "block, at: [270, 290]")
    assert spot(step(sim, 90, {"right"})) == (210, 300) and var(sim, "log") == ["bump"]
    sim = step(scene(760, 400), 60, {"right"})
    assert spot(sim) == (790, 400) and var(sim, "log") == ["bump", "edge"]


def test_a_held_jump_reaches_its_height_and_a_tap_less(scene):
    assert highest(scene(100, 400), 60, {"fire"}) == pytest.approx(304, abs=0.2)
    assert 340 < highest(step(scene(100, 400), 2, {"fire"}), 60) < 380
    assert highest(step(scene(100, 400), 1, {"start"}), 60) == pytest.approx(370, abs=0.2)


@pytest.mark.parametrize(("late", "jumps"), [(4, 1), (10, 0)])
def test_grace_time_after_a_ledge(scene, late, jumps):
    sim = step(scene(150, 200, "block, at: [100, 210]"), 5 + late, {"right"})
    assert var(step(sim, 2, {"fire"}), "log").count("jump") == jumps


@pytest.mark.parametrize(("early", "jumps"), [(4, 1), (12, 0)])
def test_an_early_press_is_buffered(scene, early, jumps):
    sim = step(scene(100, 250), 28 - early)
    assert var(step(sim, 20, {"fire"}), "log").count("jump") == jumps


def test_it_jumps_up_through_a_one_way_platform_and_drops_back(scene):
    sim = step(scene(100, 400, "shelf, at: [100, 335]"), 70, {"fire"})
    assert spot(step(sim)) == (100, 330)
    assert spot(step(sim, 40, {"down", "fire"})) == (100, 400)


def test_a_ceiling_ends_a_jump(scene):
    sim = scene(100, 400, "block, at: [100, 320]")
    assert highest(sim, 40, {"fire"}) == 370 and var(sim, "log") == ["jump", "bump", "land"]


def test_it_steps_up_low_ledges_only(scene):
    assert spot(step(scene(30, 400, "block, at: [100, 405]"), 30, {"right"})) == (90, 395)
    assert spot(step(scene(30, 400, "block, at: [100, 402]"), 30, {"right"})) == (40, 400)


def test_it_keeps_to_a_slope_up_and_down(scene):
    sim = scene(80, 400, "ramp, at: [100, 400]")
    assert spot(step(sim, 30, {"right"})) == (140, 370)
    assert spot(step(sim, 20)) == (140, 370)
    assert spot(step(sim, 100, {"right"})) == (340, 400) and var(sim, "log") == []


def test_a_steep_slope_bars_it_and_sheds_it(scene):
    assert spot(step(scene(80, 400, "cliff, at: [100, 400]"), 60, {"right"})) == (90, 400)
    x, feet = spot(step(scene(160, 200, "cliff, at: [100, 400]"), 90))
    assert x >= 190 and feet == 400


def test_it_can_jump_out_from_between_two_steep_slopes(scene):
    sim = step(scene(175, 200, "cliff, at: [100, 400]", "cliff, at: [180, 400]"), 90)
    assert spot(sim) == (180, 360) and highest(sim, 40, {"fire"}) < 270


def test_ice_keeps_its_momentum(scene):
    sim = step(scene(60, 300, "ice, at: [100, 310]"), 30, {"right"})
    before = spot(sim)[0]
    assert before < 80 and spot(step(sim, 30))[0] > before + 8


def test_it_climbs_a_ladder_stands_on_top_and_climbs_down(scene):
    sim = scene(92, 400, "ladder, at: [100, 350]")
    assert spot(step(step(sim, 24, {"up"}), 30)) == (100, 356) and var(sim, "climbing")
    assert spot(step(step(sim, 60, {"up"}), 30)) == (100, 300) and var(sim, "grounded")
    assert spot(step(sim, 70, {"down"})) == (100, 400) and not var(sim, "climbing")


def test_a_ladder_leads_through_a_floor_and_is_left_sideways(scene):
    sim = scene(100, 400, "ladder, at: [100, 350]", "block, at: [100, 310]")
    assert spot(step(sim, 70, {"up"})) == (100, 300)
    assert spot(step(step(sim, 40, {"down"}), 30, {"left"}))[1] == 400


def test_it_climbs_down_a_hatch_from_its_rim(scene):
    sim = scene(112, 300, "ladder, at: [100, 350]", "block, at: [165, 310]")
    assert spot(step(sim, 70, {"down"})) == (100, 400)


def test_moving_platforms_carry_it(scene):
    sim = scene(100, 300, "block, at: [100, 310], velocity: [60, 30]")
    before = spot(step(sim, 10))
    assert spot(step(sim, 60)) == pytest.approx((before[0] + 60, before[1] + 30))
    sim = scene(100, 290, "lift, at: [100, 305]")
    assert spot(step(sim, 58)) == (100, 95) and spot(step(sim, 60)) == (100, 300)
    assert var(sim, "log") == ["land"]


def test_a_moving_solid_pushes_and_crushes_it(scene):
    sim = step(scene(100, 400, "block, at: [200, 380], velocity: [-120, 0]"), 38)
    assert spot(sim) == (60, 400)
    assert "crush" in var(step(sim, 30), "log")


def test_a_belt_carries_it(scene):
    sim = scene(100, 300, "block, at: [100, 310], with: {surface: {belt: 60}}")
    assert spot(step(sim, 20))[0] == pytest.approx(121)


def test_a_patrol_turns_at_ledges(scene):
    patrol = "{controls: false, direction: 1, turn: ledges}"
    sim = scene(100, 300, "block, at: [100, 310]", walker=patrol)
    xs, ys = zip(*(spot(step(sim)) for _ in range(200)), strict=True)
    assert set(ys) == {300} and 56 < min(xs) < 62 and 138 < max(xs) < 144


def test_one_placed_in_the_ground_comes_up(scene):
    assert spot(scene(100, 305, "block, at: [100, 310]")) == (100, 300)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_never_ends_inside_a_solid(scene, seed):
    dice = random.Random(seed)
    kinds = ["block", "ramp", "cliff", "shelf", "block, with: {shape: {circle: 30}}"]
    kinds += [f"block, with: {{rotation: {dice.uniform(0, 180)}}}"]
    things = [f"{k}, at: [{dice.uniform(0, 800)}, {dice.uniform(300, 420)}]" for k in kinds * 3]
    sim = scene(400, 60, *things, walker="{speed: 400}")
    (hero,), solids = sim.world.of_kind("hero").entities, sim.world.having("solid").entities
    for _ in range(40):
        held = {control for control in ("left", "right", "fire") if dice.random() < 0.5}
        step(sim, 15, held)
        assert 10 - 1e-3 <= spot(sim)[0] <= 790 + 1e-3 and spot(sim)[1] <= 400
        assert not any(overlaps(hero, solid) for solid in solids)


def test_the_manuals_platformer_plays(start):
    manual = (Path(__file__).parents[2] / "docs" / "motion.md").read_text("utf-8")
    sim = step(start(manual.split("```")[1].removeprefix("yaml")), 66, {"right"})
    assert one(sim, "hero")["position"][1] == pytest.approx(264)  # atop the hill
    assert one(step(sim, 600), "beetle")["position"][1] == pytest.approx(312)


def test_it_needs_gravity(write):
    found = problems(write(GAME.replace("    gravity: 1200\n", "") % ""))
    assert "gravity" in found[0][2]


@pytest.mark.parametrize(("top", "feet"), [(396, 396), (394, 394), (392, 400)])
def test_it_steps_onto_a_one_way_ledge_no_higher_than_its_step(scene, top, feet):
    sim = scene(100, 400, f"shelf, at: [200, {top + 5}]")
    assert spot(step(sim, 50, {"right"})) == (200, feet) and var(sim, "log") == []
    assert spot(step(sim, 50, {"right"})) == (300, 400)


@pytest.mark.parametrize("trigger", ["bump", "crush"])
def test_a_rule_that_destroys_it_does_not_drop_the_others_of_that_trigger(start, trigger):
    text = GAME.replace(
        "    rules:\n", f"    rules:\n      - {{on: {trigger}, do: {{destroy: self}}}}\n", 1
    )
    places = "{type: hero, at: [10, 380]}, {type: block, at: [80, 380], velocity: [-120, 0]}"
    log = var(step(start(text % places), 30), "log")
    assert log == {"bump": ["bump"], "crush": ["bump", "crush"]}[trigger]
