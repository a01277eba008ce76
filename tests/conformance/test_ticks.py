"""Corners of the tick: waits, turns and volleys."""

import pytest

from tests.support import of_type, one, problems, step, var


def test_a_wait_that_counts_down_past_zero_lasts_one_tick(start, write):
    game = """
        vars: {n: 0}
        rules: [{on: every SECONDS, do: {add: {game.n: 1}}}]
        """
    assert var(step(start(game.replace("SECONDS", "0.05 - game.n")), 10), "n") == 8
    assert "from 0" in problems(write(game.replace("SECONDS", "-1")))[0][2]


@pytest.mark.parametrize("seconds", [0, 9])
def test_an_unrelated_timer_changes_no_tick_rule(start, seconds):
    sim = start(f"""
        vars: {{n: 0}}
        rules: [{{on: tick, do: {{signal: go}}}}, {{on: after {seconds}, do: []}}]
        entities:
          lamp:
            states:
              dark: {{rules: [{{on: signal go, do: {{state: lit}}}}]}}
              lit: {{rules: [{{on: tick, do: {{add: {{game.n: 1}}}}}}]}}
        levels: {{one: {{place: [lamp]}}}}
        """)
    assert var(step(sim), "n") == 1


def test_a_shot_keeps_a_speed_that_its_type_works_out(start):
    sim = start("""
        entities:
          shot: {vars: {pace: 50}, velocity: [2 * self.pace, 0]}
          gun: {spawner: {type: shot, every: 0.1, angle: 90}}
        levels: {one: {place: [gun]}}
        """)
    assert one(step(sim, 6), "shot")["velocity"] == [0, 100]


def test_a_skipped_contact_has_no_parting(start):
    sim = start("""
        entities:
          shot:
            vars: {touches: 0, partings: 0}
            shape: {circle: 5}
            rules:
              - {on: touch block, do: [{add: {self.touches: 1}}, {destroy: other}]}
              - {on: untouch block, do: {add: {self.partings: 1}}}
          block: {shape: {box: [9, 9]}}
        levels: {one: {place: [shot, shot, block]}}
        """)
    counts = [list(shot["vars"].values()) for shot in of_type(step(sim, 3), "shot")]
    assert counts == [[1, 1], [0, 0]]


def test_a_type_s_expressions_see_its_launch_and_its_first_state(start):
    sim = start("""
        entities:
          shot:
            vars: {way: sign(self.vx), began: self.state}
            velocity: [5, 0]
            states: {flying: {}}
        levels: {one: {place: [{type: shot, velocity: [-9, 0]}, {type: shot, heading: 180}]}}
        """)
    assert [shot["vars"] for shot in of_type(sim, "shot")] == [{"way": -1, "began": "flying"}] * 2


def test_null_in_a_state_removes_a_field_until_the_exit(start):
    sim = start("""
        entities:
          ball:
            shape: {circle: 5}
            velocity: [0, 60]
            edges: {bottom: stop}
            states:
              falling: {edges: {bottom: null}, rules: [{on: after 1, do: {state: held}}]}
              held: {}
        levels: {one: {place: [{type: ball, at: [9, 590]}]}}
        """)
    assert one(step(sim, 30), "ball")["position"] == [9, 620]
    assert one(step(sim, 30), "ball")["position"] == [9, 595]
