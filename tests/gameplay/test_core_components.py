import math

import pytest

from tests.support import of_type, one, step, var


def lone(components, at="[400, 300]", rules="[]"):
    return f"""
        vars: {{log: []}}
        entities:
          thing: {{{components}, rules: {rules}}}
          shot: {{}}
        levels:
          one: {{place: [{{type: thing, at: {at}}}]}}
    """


def test_a_fall_is_exact(start):
    thing = one(step(start(lone("gravity: 600", "[0, 0]")), 60), "thing")
    assert thing["position"] == pytest.approx([0, 300])
    assert thing["velocity"] == pytest.approx([0, 600])


def test_shots_go_as_far_left_as_right(start):
    left, right = (one(step(start(lone(f"velocity: [{v}, 0]")), 77), "thing") for v in (-133, 133))
    assert 400 - left["position"][0] == pytest.approx(right["position"][0] - 400)


@pytest.mark.parametrize(("seconds", "ticks"), [(2, 120), (0, 1), (0.025, 2), (0.024, 1)])
def test_lifetime_rounds_to_the_nearest_tick(start, seconds, ticks):
    sim = start(lone(f"lifetime: {seconds}"))
    assert of_type(step(sim, ticks - 1), "thing")
    assert not of_type(step(sim), "thing")


EDGE_LOG = "[{on: edge, do: {append: {game.log: self.x}}}]"


@pytest.mark.parametrize(
    ("mode", "x", "arrivals"),
    [("stop", 790, [790]), ("bounce", 763, [788]), ("wrap", -3, [-10]), ("ignore", 817, [810])],
)
def test_edges_act_once_per_arrival(start, mode, x, arrivals):
    text = lone(
        f"shape: {{box: [20, 20]}}, velocity: [420, 0], edges: {mode}", "[747, 300]", EDGE_LOG
    )
    sim = step(start(text), 10)
    assert one(sim, "thing")["position"][0] == pytest.approx(x)
    assert var(sim, "log") == pytest.approx(arrivals if mode != "bounce" else [784])


def test_leaning_on_an_edge_is_one_arrival(start):
    text = lone("shape: {box: [20, 20]}, move: {axis: x, speed: 600}, edges: stop", rules=EDGE_LOG)
    sim = step(start(text), 100, {"left"})
    step(step(sim, 5), 5, {"left"})
    assert var(sim, "log") == [10]
    assert var(step(step(sim, 2, {"right"}), 5, {"left"}), "log") == [10, 10]


def test_edges_act_only_on_what_heads_outward(start):
    sim = start(lone("shape: {circle: 5}, velocity: [0, 60], edges: destroy", "[400, -50]"))
    assert one(step(sim, 654), "thing")["position"][1] == pytest.approx(604)
    assert not of_type(step(sim, 2), "thing")


def test_move_follows_keys_and_else_the_pointer(start):
    sim = start(lone("move: {axis: x, speed: 600, pointer: true}"))
    assert one(step(sim, 3, pointer=(500, 0)), "thing")["position"] == pytest.approx([430, 300])
    assert one(step(sim, 20, pointer=(503, 0)), "thing")["position"] == pytest.approx([503, 300])
    assert one(step(sim, 1, {"left"}, (503, 0)), "thing")["position"] == pytest.approx([493, 300])
    assert one(step(sim), "thing")["velocity"] == [0, 0]


def test_a_seat_reads_its_own_controls(start):
    rules = "[{on: press fire, do: {append: {game.log: held(up)}}}]"
    sim = start(lone("seat: 2, move: {axis: both, speed: 60}", rules=rules))
    assert one(step(sim, 2, {"left", "fire"}), "thing")["velocity"] == [0, 0]
    moving = one(step(sim, 2, {"p2_left", "p2_up", "p2_fire"}), "thing")
    assert math.hypot(*moving["velocity"]) == pytest.approx(60)
    assert var(sim, "log") == [True]


def test_a_spawner_fans_and_spins_its_volleys(start):
    sim = start(
        lone(
            "spawner: {type: shot, every: 0.1, count: 3, speed: 60, angle: 90, spread: 90, spin: 7}"
        )
    )
    assert not of_type(step(sim, 5), "shot")
    assert [shot["position"] for shot in of_type(step(sim), "shot")] == [[400, 300]] * 3
    shots = of_type(step(sim, 6), "shot")
    angles = [math.degrees(math.atan2(*shot["velocity"][::-1])) for shot in shots]
    assert angles == pytest.approx([60, 90, 120, 67, 97, 127])
    assert shots[1]["position"] == pytest.approx([400, 306])
    assert shots[4]["position"] == [400, 300]


@pytest.mark.parametrize("speed", ["speed: 60,", ""])
def test_spawners_that_fire_together_give_what_they_would_in_turn(start, speed):
    def shots(rules):
        sim = start(f"""
            vars: {{log: []}}
            entities:
              gun:
                spawner: {{type: shot, every: 0.05, count: 3, {speed} spread: 50, spin: 7,
                           radius: 4, offset: [1, 2]}}
              mine: {{spawner: {{type: shot, every: 0.05}}}}
              shot:
                velocity: [30, 0]
                lifetime: 0.1
                rules:
                  - {{on: destroy, do: {{append: {{game.log: self.owner.x}}}}}}
                  {rules}
            levels:
              one:
                place:
                  - {{type: gun, at: [10, 10]}}
                  - {{type: gun, at: [20, 50]}}
                  - {{type: mine, at: [30, 70]}}
                  - {{type: gun, at: [40, 90]}}
                  - {{type: gun, at: [50, 30]}}
        """)
        return of_type(step(sim, 13), "shot"), var(sim, "log")

    together, in_turn = shots(""), shots("- {on: spawn, do: []}")
    assert together == in_turn
    assert together[1][:13] == [10] * 3 + [20] * 3 + [30] + [40] * 3 + [50] * 3


def test_a_frozen_kind_keeps_its_place_timers_and_lifetime(start):
    sim = start("""
        vars: {log: []}
        entities:
          ball:
            velocity: [60, 0]
            lifetime: 1
            rules: [{on: after 0.5, do: {append: {game.log: round(time() * 60)}}}]
        rules:
          - {on: start, do: {spawn: {type: ball, at: [0, 0]}}}
          - on: press fire
            do:
              - time_scale: {ball: 0}
              - spawn: {type: ball, at: [0, 0]}
              - wait: 1
              - time_scale: {ball: 1}
    """)
    step(step(sim, 10), 50, {"fire"})
    assert [ball["position"][0] for ball in of_type(sim, "ball")] == pytest.approx([10, 0])
    assert var(step(sim, 55), "log") == [90, 101]
    assert len(of_type(sim, "ball")) == 2
