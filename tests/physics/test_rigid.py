"""Rigid bodies among solids, case by case."""

import pymunk
import pytest

from ecsarcade.revisions import under
from tests.physics.rigid_scenes import DEEPEST, entity, rotation_of, scene, solid
from tests.support import one, step, var

DEAD = {"elasticity": 0}
THIN_FLOOR = solid([320, 440], line=[[-300, 0], [300, 0]])


def ball(at, radius=5, **more):
    return {"at": at, "shape": {"circle": radius}, "body": DEAD, **more}


def on(trigger, action):
    return {"rules": [{"on": trigger, "do": action}]}


def test_a_box_slides_over_a_floor_of_tiles(start):
    sim = start("""
        size: [640, 480]
        entities:
          thing:
            shape: {box: [20, 20]}
            gravity: 900
            velocity: [200, 0]
            body: {elasticity: 0, friction: 0, turns: false}
          floor: {shape: {box: [32, 32]}, solid: true}
        levels:
          one:
            place: [{type: thing, at: [20, 290]}]
            map: {origin: [0, 300], cell: [32, 32], legend: {x: floor}, rows: xxxxxxxxxxxxxxxxxxxx}
    """)
    thing = one(step(sim, 120), "thing")
    assert thing["position"] == pytest.approx([420, 290], abs=0.15)
    assert thing["velocity"] == pytest.approx([200, 0], abs=1e-6)


@pytest.mark.parametrize("x", [0, 0.05, -0.05])
@pytest.mark.parametrize("speed", [-40, 40])
def test_a_crate_that_rests_at_a_seam_can_be_pushed_over_it(start, x, speed):
    crate = {"shape": {"box": [32, 32]}, "gravity": 900, "body": DEAD | {"friction": 0}}
    pusher = crate | {"at": [-speed, -16]} | on("after 1", {"set": {"self.vx": speed}})
    tiles = [solid([n * 32, 16], box=[32, 32]) for n in range(-4, 5)]
    sim = scene(start, [crate | {"at": [x, -16]}, pusher, *tiles])
    pushed, pushing = entity(step(sim, 120)).velocity[0], entity(sim, 1).velocity[0]
    assert pushed / speed > 0.49 and pushed + pushing == pytest.approx(speed, rel=0.05)


def test_a_real_step_stops_a_box(start):
    box = {"at": [0, -10], "shape": {"box": [20, 20]}, "gravity": 900, "velocity": [300, 0]}
    box["body"] = DEAD | {"friction": 0, "turns": False}
    sim = scene(start, [box, solid([0, 16], box=[100, 32]), solid([100, 15], box=[100, 32])])
    assert entity(step(sim, 40)).position == pytest.approx((40, -10), abs=0.2)


def test_a_falling_ball_comes_to_rest_on_a_thin_line(start):
    sim = scene(start, [ball([320, 20], gravity=900), THIN_FLOOR])
    assert entity(step(sim, 90)).position == pytest.approx((320, 434), abs=0.15)
    assert entity(sim).velocity == pytest.approx((0, 0), abs=1e-6)


@pytest.mark.parametrize("speed", [100, 450, 1234, 6000])
@pytest.mark.parametrize("elasticity", [0, 0.5, 1])
def test_a_rebound_keeps_its_share_of_the_speed(start, speed, elasticity):
    thrown = ball([320, 401], velocity=[0, speed], body={"elasticity": elasticity})
    sim = scene(start, [thrown, THIN_FLOOR])
    assert entity(step(sim, 30)).velocity == pytest.approx((0, -speed * elasticity), abs=1e-6)


@pytest.mark.parametrize(
    "flip",
    [
        {"tween": {"self.rotation": -45, "time": 0.05}},
        {"tween": {"self.rotation": -45, "time": 0.2}},
        {"set": {"self.steering.spin": -900}},
    ],
)
def test_a_flipper_throws_a_body(start, flip):
    flipper = solid([100, 400], polygon=[[0, -7], [70, -7], [70, 7], [0, 7]])
    flipper |= {"steering": {"spin": 0}} | on("after 0.35", flip)
    sim = scene(start, [ball([150, 385], 8, gravity=700, body={"elasticity": 0.4}), flipper])
    thrown = entity(step(sim, 26))
    assert thrown.velocity[1] < -100 and thrown.position[1] < 385


def test_a_roller_drags_what_lies_on_it(start):
    plank = {"at": [0, -23], "shape": {"box": [300, 6]}, "gravity": 900, "body": {"friction": 1}}
    rollers = [solid([x, 0], circle=20) | {"steering": {"spin": 90}} for x in (-60, 60)]
    sim = scene(start, [plank, *rollers])
    assert entity(step(sim, 30)).velocity[0] == pytest.approx(31.4, abs=0.5)


@pytest.mark.parametrize("shape", [{"box": [200, 160]}, {"circle": 80}])
def test_a_solid_that_a_state_enlarges_shoves_a_body_aside(start, shape):
    """The nearest way out is through the top, but the solid came from the left."""
    states = {"small": on("after 0.1", {"state": "big"}), "big": {"shape": shape}}
    block = solid([0, 0], box=[20, 160]) | {"states": states}
    sim = scene(start, [ball([20, -60 if "box" in shape else 0]), block])
    assert entity(step(sim, 20)).position[0] == pytest.approx(105 if "box" in shape else 85, abs=1)
    assert entity(sim).velocity == pytest.approx((0, 0), abs=1e-6)


@pytest.mark.parametrize(
    ("shape", "action"),
    [
        ({"circle": 3}, {"set": {"self.shape.circle": 40}}),
        ({"circle": 3}, {"tween": {"self.shape.circle": 40, "time": 0.1}}),
        ({"box": [6, 6]}, {"set": {"self.shape.box": [80, 80]}}),
        ({"box": [6, 6]}, {"tween": {"self.shape.box": [80, 80], "time": 0.1}}),
        ({"box": [80, 4]}, {"tween": {"self.rotation": 90, "time": 0.05}}),
    ],
)
def test_a_body_that_grows_or_is_turned_stays_on_its_floor(start, shape, action):
    body = {"at": [320, 436], "shape": shape, "gravity": 900, "body": DEAD | {"turns": False}}
    sim = scene(start, [body | on("after 0.2", action), THIN_FLOOR])
    assert entity(step(sim, 40)).position == pytest.approx((320, 399), abs=DEEPEST)
    assert rotation_of(sim) == pytest.approx(action.get("tween", {}).get("self.rotation", 0))


@pytest.mark.parametrize("speed", [60, 900, 6000])
def test_a_press_pushes_nothing_through_the_floor(start, speed):
    press = solid([320, 380], box=[100, 40]) | {"velocity": [0, speed]}
    sim = scene(start, [ball([320, 434], gravity=900), press, THIN_FLOOR])
    for _ in range(100):
        assert entity(step(sim)).position[1] < 434 + DEEPEST


def test_a_fast_body_hits_another(start):
    sim = scene(start, [ball([0, 0], velocity=[6000, 0]), ball([130, 0])])
    assert entity(step(sim, 3), 1).velocity == pytest.approx((3000, 0))


REBOUNDING = """
    size: [400, 400]
    vars: {met: []}
    entities:
      thing: {tags: [named]}
      wall: {extends: thing, shape: {box: [2, 400]}, solid: true}
      on_the_way: {extends: thing, shape: {circle: 2}}
      on_the_short_cut: {extends: on_the_way}
      shot:
        shape: {circle: 3}
        velocity: [4200, 4200]
        body: {elasticity: 1, friction: 0}
        edges: bounce
        rules:
          - {on: touch named, do: {append: {game.met: other.type}}}
          - {on: edge right, do: {append: {game.met: self.type}}}
    levels:
      a:
        place:
          - {type: wall, at: [WALL, 200]}
          - {type: shot, at: [362, 100]}
          - {type: on_the_way, at: [382, 120]}
          - {type: on_the_short_cut, at: [362, 135]}
"""


def test_a_fast_body_touches_what_lies_along_its_real_way_in_order(start):
    sim = start(REBOUNDING.replace("WALL", "398"))
    assert var(step(sim), "met") == ["on_the_way", "wall"]


def test_an_edge_rule_runs_for_a_rebound_within_a_tick(start):
    sim = start(REBOUNDING.replace("WALL", "10"))
    assert sorted(var(step(sim), "met")) == ["on_the_way", "shot"]


def test_a_spinning_body_touches_what_it_sweeps(start):
    bar = {"at": [0, 0], "shape": {"box": [100, 2]}, "body": {}}
    bar |= on("spawn", {"set": {"self.body.spin": 3600}})
    mote = {"at": [35, 20], "shape": {"circle": 2}} | on("touch t0", {"add": {"game.hits": 1}})
    assert var(step(scene(start, [bar, mote], vars={"hits": 0})), "hits") == 1


@pytest.fixture
def solver_steps(monkeypatch):
    steps, real = [], pymunk.Space.step
    monkeypatch.setattr(pymunk.Space, "step", lambda *given: steps.append(real(*given)))
    return steps


def test_only_what_is_fast_and_near_something_costs_more_steps(start, solver_steps):
    pile = [ball([320 + n % 2, 430 - 11 * n], gravity=900) for n in range(2)]
    lost = [ball([x, 900], gravity=900, velocity=[0, 5000]) for x in (0, 10)]
    far_fan = solid([3000, 0], box=[100, 4]) | {"steering": {"spin": 3000}}
    step(scene(start, [*pile, *lost, far_fan, THIN_FLOOR]), 30)
    assert len(solver_steps) == 30


def test_a_body_far_past_the_promised_speed_costs_a_bounded_number_of_steps(start, solver_steps):
    step(scene(start, [ball([320, 20], velocity=[0, 1e8]), THIN_FLOOR]))
    assert 100 < len(solver_steps) < 510


@pytest.mark.parametrize("revision", [1, 2])
def test_an_old_revision_takes_one_step_a_tick(start, solver_steps, revision):
    with under(revision):
        sim = scene(start, [ball([320, 20], velocity=[0, 3000]), THIN_FLOOR])
    assert entity(step(sim, 20)).position == pytest.approx((320, 1020))
    assert len(solver_steps) == 20


def test_a_body_with_no_area_moves_freely(start):
    flat = {"shape": {"polygon": [[0, 0], [10, 10], [20, 20]]}, "body": {}, "velocity": [60, 0]}
    sim = scene(start, [flat | {"at": [0, 0]}])
    assert entity(step(sim, 10)).position == pytest.approx((10, 0))
