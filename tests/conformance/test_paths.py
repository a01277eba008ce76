"""The ways that bouncers take, and what they touch on them."""

import pytest

from tests.support import of_type, one, step, var


@pytest.mark.parametrize(
    ("edges", "action"), [("bounce", "{set: {self.x: 780}}"), ("{top: bounce, left: wrap}", "[]")]
)
def test_a_jump_after_a_bounce_touches_nothing_on_the_way(start, edges, action):
    sim = start(f"""
        vars: {{touches: 0}}
        entities:
          ball:
            shape: {{circle: 5}}
            velocity: [-1200, -600]
            edges: {edges}
            rules:
              - {{on: edge left, do: {action}}}
              - {{on: touch post, do: {{add: {{game.touches: 1}}}}}}
          post: {{shape: {{box: [4, 600]}}}}
        levels: {{one: {{place: [{{type: ball, at: [10, 8]}}, post]}}}}
        """)
    assert one(step(sim), "ball")["position"][0] > 700
    assert var(sim, "touches") == 0


@pytest.mark.parametrize(("play", "vx"), [(0, 100), (0.01, 300), (1, 5900)])
def test_a_ball_travels_along_a_tight_corridor_and_back(start, play, vx):
    sim = start(f"""
        entities:
          ball: {{shape: {{circle: 10}}, velocity: [{vx}, 300], bounce: {{}}, edges: bounce}}
          wall: {{shape: {{box: [10, 2000]}}, solid: true}}
        levels:
          one:
            place: [ball, {{type: wall, at: [385, 0]}}, {{type: wall, at: [{415 + play}, 0]}}]
        """)
    assert one(step(sim, 30), "ball")["position"] == pytest.approx([400, 450], abs=play + 1e-6)
    ball = one(step(sim, 60), "ball")
    assert ball["position"][1] == pytest.approx(430, abs=5.1)
    assert (abs(ball["velocity"][0]), ball["velocity"][1]) == pytest.approx((vx, -300))


def test_passing_through_again_in_the_next_tick_is_a_new_touch(start):
    sim = start("""
        vars: {touches: 0}
        entities:
          ball: {shape: {circle: 2}, velocity: [-6000, 0], edges: bounce}
          post: {shape: {box: [2, 99]}, rules: [{on: touch ball, do: {add: {game.touches: 1}}}]}
        levels: {one: {place: [{type: ball, at: [120, 300]}, {type: post, at: [50, 300]}]}}
        """)
    assert [var(step(sim), "touches") for _ in range(3)] == [1, 2, 2]


@pytest.mark.parametrize("count", [1, 12])
def test_a_ball_placed_on_the_floor_arrives_once_among_few_or_many(start, count):
    sim = start(f"""
        vars: {{arrivals: 0}}
        entities:
          ball:
            shape: {{circle: 10}}
            gravity: 600
            bounce: {{}}
            edges: bounce
            rules: [{{on: edge bottom, do: {{add: {{game.arrivals: 1}}}}}}]
        levels: {{one: {{place: [{"{type: ball, at: [99, 590]}, " * count}]}}}}
        """)
    assert var(step(sim, 9), "arrivals") == count


@pytest.mark.parametrize("others", [0, 12])
def test_two_solid_bouncers_both_turn(start, others):
    sim = start(f"""
        entities:
          ball: {{shape: {{circle: 10}}, solid: true, bounce: {{keep_speed: true}}}}
          speck: {{shape: {{circle: 1}}, bounce: {{}}}}
        levels:
          one:
            place: [{{type: ball, at: [301, 9], speed: 100}}, {"speck, " * others}
                    {{type: ball, at: [400, 9], velocity: [-100, 0]}}]
        """)
    assert [ball["velocity"] for ball in of_type(step(sim, 60), "ball")] == [[-100, 0], [100, 0]]
