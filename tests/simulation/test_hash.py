"""The hash covers all that decides play, and nothing that is only seen or heard."""

import pytest

from tests.support import step

GAME = """
    format: 1
    vars: {{n: 0}}
    sounds: {{blip: {{pitch: C5}}}}
    entities:
      shot: {{}}
      gun:
        shape: {{circle: 3}}
        look: red
        spawner: {{type: shot, every: 9}}
        steering: {{}}
        vars: {{xs: [1], pal: none}}
        states: {{calm: {{}}, wild: {{}}}}
        rules: [{{on: press fire, do: {actions}}}, {more}]
    levels: {{one: {{place: [gun, shot]}}}}
"""


def runs(start, actions, more=""):
    """Two runs in which `held(left)` differed while the actions ran, and then no longer."""
    text = GAME.format(actions=actions.replace("N", "(1 if held(left) else 2)"), more=more)
    states = [step(step(start(text), 1, held), 2).state() for held in (["fire"], ["fire", "left"])]
    return [state.pop("hash") for state in states], states


@pytest.mark.parametrize(
    ("actions", "more"),
    [
        ("{set: {self.spawner.count: N}}", ""),
        ("{set: {self.steering.max_speed: N}}", ""),
        ("{set: {self.shape.circle: N}}", ""),
        ("{set: {self.heading: N}}", ""),
        ("{time_scale: {shot: N}}", ""),
        ("{if: N == 1, then: {let: {x: 'random(0, 1)'}}}", ""),
        ("{wait: N}", ""),
        ("[{let: {x: N}}, {wait: 1}, {set: {game.n: x}}]", ""),
        ("{each: [0, N], do: [{wait: 1}, {set: {game.n: it}}]}", ""),
        ("{if: N == 1, then: [wait: 1, set: {game.n: 1}], else: [wait: 1, set: {game.n: 2}]}", ""),
        ("{tween: {game.n: 0, time: N}}", ""),
        ("{tween: {self.x: self.x, time: N}}", ""),
        ("{set: {self.look.alpha: N / 2}}", "{on: after 1, do: {set: {game.n: self.look.alpha}}}"),
        ("{set: {self.look.layer: N}}", "{on: after 1, do: {set: {game.n: self.look.layer}}}"),
        ("{tween: {self.look.alpha: 1, time: N}}", "{on: when self.look.alpha < 1, do: []}"),
        ("[{set: {self.pal: first(shot)}}, {set: {self.pal.x: N}}, {destroy: self.pal}]", ""),
    ],
)
def test_it_sees_what_the_state_does_not_show(start, actions, more):
    hashes, states = runs(start, actions, more)
    assert states[0] == states[1]
    assert hashes[0] != hashes[1]


@pytest.mark.parametrize("others", [0, 12])
def test_it_sees_what_a_when_rule_remembers(start, others):
    rules = "{on: when game.n > 9, do: []}, " * others + "{on: when game.n == 1, do: []}"
    sims = [start(GAME.format(actions="[]", more=rules), vars={"n": n}) for n in (0, 1)]
    for sim in sims:
        step(sim).world.game_vars["n"] = 1.0
    assert sims[0].hash() != sims[1].hash()
    assert step(sims[0]).hash() == step(sims[1]).hash()


@pytest.mark.parametrize(
    "actions",
    [
        "[]",
        "{set: {self.look.alpha: N / 2, self.look.layer: N}}",
        "{set: {self.look.color: gold if N == 1 else blue}}",
        "{tween: {self.look.alpha: 0, time: N}}",
        "{if: N == 1, then: [sound: blip, flash: white, shake: 3, background: navy]}",
        "{particles: {count: N}}",
    ],
)
def test_it_does_not_see_what_is_only_shown(start, actions):
    hashes, _ = runs(start, actions)
    assert hashes[0] == hashes[1]


def test_a_read_offset_gives_the_hash_that_recorded_replays_hold(start):
    sim = start("""
        entities:
          coin:
            look: {offset: [1, 2]}
            rules: [{on: tick, do: {set: {self.look.offset: "self.look.offset + [self.id, 0.5]"}}}]
        levels: {one: {place: [coin, coin]}}
    """)
    assert step(sim, 3).hash() == "d2e267aa9d122d08"
