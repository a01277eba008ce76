"""Shapes of rule that a batch has a short way for, against the same run one by one."""

import math

import pytest

from ecsarcade.crowds import turns
from tests.support import step

GAME = """
field_wraps: both
vars: {total: 0.1, whole: 0}
entities:
  dot:
    vars: {size: 1, mark: 0}
    shape: {circle: 2 * self.size}
    velocity: [3, 4]
    lifetime: 0.02 + self.size / 30
  bit: {vars: {by: self.owner.id}}
  ant:
    vars: {a: self.id % 5, b: self.id % 3}
    velocity: [self.a - 2, self.b]
    states:
      calm: {rules: [{on: tick, do: ACTIONS}]}
      wild:
        look: {color: red}
        rules:
          - {on: enter, do: [{add: {game.total: self.id / 7}}, {spawn: dot}]}
          - {on: after 0.03, do: {state: calm}}
levels:
  one:
    rules: [{on: start, do: {each: range(30), do: {spawn: {type: ant, at: [10 * it, 5]}}}}]
"""


@pytest.mark.parametrize(
    "actions",
    [
        "{each: [-30, 0, 30], do: {spawn: {type: dot, speed: 9, heading: self.heading + it}}}",
        "[{spawn: {type: dot, heading: self.id}}, {spawn: {type: dot, heading: 0, at: [1, 2]}}]",
        "[{spawn: {type: dot, vars: {mark: self.a}}}, {spawn: {type: dot, velocity: [self.a, 1]}}]",
        "[{spawn: dot}, {spawn: dot}, {if: self.a > 1, then: {spawn: dot}}, {spawn: bit}]",
        "[{spawn: {type: dot, vars: {size: 2}}}, {spawn: {type: dot, vars: {size: 1 + self.b}}}]",
        "[{spawn: bit}, {spawn: dot}, {spawn: dot}, {if: self.b, then: {destroy: self}}]",
        "{if: self.a > 3, then: {state: wild}, else: {if: self.b == 1, then: {state: wild}}}",
        "{if: self.a, then: {if: self.b, then: {state: wild}}, else: {state: wild}}",
        "{if: self.a > 1 and self.b < 2 or self.x > 250, then: {add: {game.whole: 2}}}",
        "[{add: {game.total: 0.1 * self.a, game.whole: self.b}}, {add: {game.total: 1}}]",
        "{set: {self.a: self.speed + self.width, self.b: self.heading // 7}}",
        "{set: {self.a: 'distance(self, [-9, -9])', self.b: 'direction([-9, -9], self)'}}",
    ],
)
def test_on_columns_as_one_by_one(start, monkeypatch, actions):
    endings = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = step(start(GAME.replace("ACTIONS", actions)), 9)
        endings.append(sim.state())
    assert endings[0] == endings[1]
    assert sim.game.prefabs["ant"].for_crowds
    assert not sim.world.resource(turns._Memory).pauses, "a batch was in vain"
