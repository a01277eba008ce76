"""A crowd's volleys, against the same fired by each in turn."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from tests.support import step

GAME = """
entities:
  post: {velocity: [30, 70]}
  ghost: {}
  shot: {velocity: [3, 40], rules: [{on: touch post, do: {destroy: self}}]}
  fizz: {velocity: ["random(1, 9)", 0]}
  gun:
    vars: {a: self.id % 5}
    velocity: [self.id, 3]
    rules: [{on: tick, do: [ACTIONS]}]
levels:
  one:
    place: [{type: post, at: [50, 9]}, {type: post, at: [200, 90]}]
    rules:
      - on: start
        do: {each: range(12), do: {spawn: {type: gun, at: [it * 23, it * 37 % 100]}}}
"""


@pytest.fixture
def play(start, monkeypatch):
    def play_(smallest, actions):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        return step(start(GAME.replace("ACTIONS", actions)), 3)

    return play_


def volley(fields):
    return f"{{volley: {{type: shot, {fields}}}}}"


@pytest.mark.parametrize(
    "actions",
    [
        volley("count: 1"),
        volley("count: 0"),
        volley("angle: self.a + 1"),
        volley("count: 3, spread: 50"),
        volley("count: 4, spread: 360, angle: self.x, speed: 90 + self.a, radius: self.a"),
        volley("offset: [self.a, -8], speed: 'random(9, 99)'"),
        volley("at: [self.y, 5], aim: post, count: 2, spread: 10, angle: 3"),
        volley("at: [7, 5], aim: post"),
        volley("aim: gun, offset: [9, 9], speed: 5"),
        volley("aim: ghost"),
        f"{{spawn: ghost}}, {volley('count: 2, spread: 9')}, {{spawn: shot}}, {{destroy: self}}",
        f"{{if: self.a > 1, then: {volley('count: 2, spread: 9')}, else: {volley('speed: 1')}}}",
    ],
)
def test_a_crowd_fires_on_columns(play, actions):
    sim = play(2, actions)
    assert sim.game.prefabs["gun"].for_crowds
    assert not sim.world.resource(Pauses)
    alone = play(math.inf, actions)
    assert sim.state() == alone.state()
    assert sim.world.work_left == alone.world.work_left or "aim" in actions


@pytest.mark.parametrize(
    "actions",
    [
        volley("angle: self.a"),
        volley("count: self.a, spread: 30"),
        volley("count: 30, spread: 30"),
        volley("aim: shot, speed: 50"),
        "{volley: {type: fizz, angle: 30}}",
        "{volley: {type: fizz if self.a else shot}}",
        f"{volley('aim: gun, offset: [-30, 0]')}, {{add: {{self.x: 20}}}}",
    ],
)
def test_other_volleys_come_out_the_same(play, actions):
    assert play(2, actions).state() == play(math.inf, actions).state()


def test_a_crowd_meets_the_limit_of_entities(play, monkeypatch):
    monkeypatch.setattr("ecsarcade.schema.limits.ENTITIES", 60)
    with pytest.raises(ContentError, match="more of 'shot' would pass the limit of 60"):
        play(2, volley("count: 3"))
