import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsarcade.physics.broad_phase import overlapping
from tests.support import of_type, one, step, var

SHAPES = ["{box: [2, 5]}", "{circle: 1}", "{polygon: [[-2, -2], [2, 0], [-2, 2]]}"]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("target_x", [400, 799])
def test_no_bullet_misses_a_thin_target_even_at_the_edge(start, shape, target_x):
    sim = start(f"""
        vars: {{hits: 0}}
        entities:
          bullet: {{shape: {shape}, edges: destroy}}
          target:
            shape: {{box: [1, 600]}}
            rules: [{{on: touch bullet, do: {{add: {{game.hits: 1}}}}}}]
        levels:
          one:
            place: [{{type: target, at: [{target_x}, 300]}}]
            rules:
              - on: start
                do:
                  - each: range(1000)
                    do:
                      spawn:
                        type: bullet
                        at: ["random(200, 390)", "random(10, 590)"]
                        velocity: ["random(600, 6000)", 0]
    """)
    assert var(step(sim, 65), "hits") == 1000
    assert not of_type(sim, "bullet")


def pair(a, b, at, rule="touch b", motion=""):
    return f"""
        vars: {{log: []}}
        entities:
          a:
            shape: {a}
            {motion}
            rules: [{{on: {rule}, do: {{append: {{game.log: normal}}}}}}]
          b: {{shape: {b}}}
        levels:
          one: {{place: [{{type: a, at: {at}}}, {{type: b, at: [100, 100]}}]}}
    """


@pytest.mark.parametrize(
    ("a", "at", "touches"),
    [
        ("{box: [20, 20]}", [120, 100], False),
        ("{box: [20, 20]}", [119.9, 100], True),
        ("{circle: 10}", [120, 100], False),
        ("{circle: 10}", [118, 118], False),
        ("{circle: 10}", [116, 116], True),
        ("{polygon: [[0, 10], [10, 0], [10, 10]]}", [106, 106], False),
        ("{polygon: [[0, 10], [10, 0], [10, 10]]}", [104, 104], True),
        ("{polygon: [[0, 0], [10, 0], [10, 10]]}", [110, 100], False),
    ],
)
def test_contacts_use_the_exact_shape(start, a, at, touches):
    assert len(var(step(start(pair(a, "{box: [20, 20]}", at)), 3), "log")) == touches


def test_normal_points_from_other_to_self(start):
    text = pair("{circle: 5}", "{box: [20, 20]}", [100, 20], motion="velocity: [0, 6000]")
    assert var(step(start(text), 2), "log") == [[0, -1]]


@pytest.mark.parametrize(("rule", "times"), [("touch b", 1), ("touching b", 29), ("untouch b", 1)])
def test_touch_touching_and_untouch(start, rule, times):
    text = pair("{box: [10, 10]}", "{box: [20, 20]}", [80, 100], rule, "velocity: [60, 0]")
    assert len(var(step(start(text), 60), "log")) == times


def test_two_bullets_on_one_block_score_once_and_both_sides_run(start):
    sim = start("""
        vars: {score: 0}
        entities:
          bullet:
            shape: {box: [4, 4]}
            rules: [{on: touch block, do: {destroy: self}}]
          block:
            shape: {box: [20, 20]}
            rules: [{on: touch bullet, do: [{add: {game.score: 1}}, {destroy: self}]}]
        levels:
          one:
            place:
              - {type: bullet, at: [50, 50]}
              - {type: bullet, at: [52, 50]}
              - {type: block, at: [50, 50]}
    """)
    assert var(step(sim), "score") == 1
    assert [entity["id"] for entity in sim.state()["entities"]] == [2]


def test_a_set_position_touches_nothing_on_the_way(start):
    sim = start("""
        vars: {hits: 0, near: []}
        entities:
          wall: {shape: {box: [20, 600]}}
          jumper:
            shape: {circle: 5}
            rules:
              - {on: after 0.05, do: {set: {self.x: 700}}}
              - on: after 0.1
                do: [{set: {self.x: 400}}, {set: {game.near: touching(wall)}}, {set: {self.x: 0}}]
              - {on: touch wall, do: {add: {game.hits: 1}}}
        levels:
          one: {place: [{type: wall, at: [400, 300]}, {type: jumper, at: [100, 300]}]}
    """)
    assert step(sim, 10).state()["vars"] == {"hits": 0, "near": [1]}


def test_rigid_bodies_pile_up_inside_their_edges_and_touch(start):
    sim = start("""
        size: [100, 300]
        vars: {hits: 0, landings: 0}
        entities:
          shelf: {shape: {box: [30, 6]}, solid: true}
          ball:
            shape: {circle: 10}
            body: {elasticity: 0.2}
            gravity: 600
            edges: bounce
            rules:
              - {on: touch ball, do: {add: {game.hits: 1}}}
              - {on: touch shelf, if: normal.y < 0, do: {add: {game.landings: 1}}}
        levels:
          one:
            place: [{type: shelf, at: [50, 150]}]
            rules:
              - on: start
                do:
                  - each: range(16)
                    do: {spawn: {type: ball, at: [15 + it % 4 * 22 + it / 9, 15 + it // 4 * 22]}}
    """)
    for _ in range(50):
        positions = np.array([ball["position"] for ball in of_type(step(sim, 10), "ball")])
        assert (positions > 10 - 1e-3).all() and (positions < [90.001, 290.001]).all()
    gaps = np.linalg.norm(positions[:, None] - positions, axis=2) + 99 * np.eye(16)
    assert gaps.min() > 19
    assert max(abs(ball["velocity"][1]) for ball in of_type(sim, "ball")) < 5
    assert var(sim, "hits") > 16 and var(sim, "landings") > 0


def test_rules_can_move_a_rigid_body(start):
    sim = start("""
        entities:
          crate:
            shape: {box: [20, 20]}
            body: {}
            rules: [{on: after 0.5, do: {set: {self.position: [10, 20], self.velocity: [60, 0]}}}]
        levels:
          one: {place: [{type: crate, at: [400, 300]}]}
    """)
    assert one(step(sim, 59), "crate")["position"] == pytest.approx([40, 20])


@settings(max_examples=30)
@given(st.integers(0, 10_000), st.sampled_from([50, 2000, 1e7]), st.integers(1, 400))
def test_the_grid_finds_what_comparing_all_finds(seed, spread, count):
    dice = np.random.default_rng(seed)

    def boxes(n):
        corner = dice.uniform(-spread, spread, (2, n)).round()
        return np.vstack([corner, corner + (dice.pareto(1.2, (2, n)) * 8).round()])

    a, b = boxes(count), boxes(500)
    near = ((a[:2, :, None] <= b[2:, None]) & (a[2:, :, None] >= b[:2, None])).all(axis=0)
    assert sorted(zip(*overlapping(a, b), strict=True)) == sorted(zip(*near.nonzero(), strict=True))


@pytest.mark.parametrize("way", [(1, 0), (0, 1), (1, 1), (1, -1)])
def test_the_grid_takes_a_line_of_boxes_far_longer_than_its_table(way):
    corners = np.outer(way, np.arange(-60_000, 60_000) * 3.0)
    boxes = np.vstack([corners, corners + 4])
    first, second = overlapping(boxes, boxes)
    assert np.bincount(first - second + 1).tolist() == [119_999, 120_000, 119_999]


def test_a_box_with_no_size_touches_a_polygon(start):
    sim = start("""
        vars: {hits: 0}
        entities:
          wedge: {shape: {polygon: [[0, -9], [9, 9], [-9, 9]]}}
          mote:
            shape: {box: [0, 0]}
            velocity: [600, 0]
            rules: [{on: touch wedge, do: {add: {game.hits: 1}}}]
        levels: {a: {place: [{type: wedge, at: [50, 50]}, {type: mote, at: [20, 50]}]}}
    """)
    assert var(step(sim, 6), "hits") == 1
