"""Shapes of rule that a batch has a short way for, against the same run one by one."""

import math

import pytest

from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.physics import turned_extents
from tests.support import step

GAME = """
field_wraps: both
vars: {total: 0.1, whole: 0, kit: {n: 2}}
functions:
  far(a, b, reach=40): distance(a, b) > reach
actions:
  push(who, by=1): {add: {who.vx: by}}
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
    functions:
      worth(times): self.a * times
    actions:
      shift(by): [{add: {by: 1}}, {wait: 0.03}, {set: {self.b: by % 3}}]
    rules: [{on: signal go, do: {add: {self.a: value}}}]
    states:
      calm: {rules: [{on: tick, do: ACTIONS}]}
      wild:
        look: {color: red}
        rules:
          - {on: enter, do: [{add: {game.total: self.id / 7}}, {spawn: dot}]}
          - {on: after 0.03, do: {state: calm}}
levels:
  one:
    rules:
      - {on: start, do: {each: range(30), do: {spawn: {type: ant, at: [10 * it, 5]}}}}
      - {on: after 0.1, do: {signal: {name: go, value: 0.5}}}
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
        "{if: 'far(self, [99, 0])', then: {push: {who: self, by: worth(game.kit.n)}}}",
        "{if: time() < 0.02, then: {shift: self.a}}",
        "{cases: [{if: self.a < 1, then: {push: self}}, {if: self.b, then: {state: wild}}, "
        "{else: {spawn: dot}}]}",
        "[{let: {n: self.a, v: [1, 2]}}, {each: range(5), do: {if: self.b < it, then: "
        "{if: n < 4, then: {add: {n: it, v: [n, 1]}}}}}, {set: {self.a: n, self.velocity: v}}]",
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
    assert not sim.world.resource(Pauses), "a batch was in vain"


@pytest.mark.parametrize(
    "shape", ["{box: [12, 5]}", "{polygon: [[0, -9], [7, 4], [-3, 8]]}", "{line: [[0, 0], [9, 4]]}"]
)
@pytest.mark.parametrize(
    "turning",
    [
        "steering: {spin: 900 * self.id}",
        "rules: [{on: tick, do: {add: {self.rotation: 15 * self.id}}}]",
    ],
)
def test_a_turning_crowd_has_the_extents_that_each_would_have_alone(
    start, monkeypatch, shape, turning
):
    game = f"""
        entities:
          rock: {{shape: {shape}, {turning}}}
        levels:
          one: {{rules: [{{on: start, do: {{each: range(100), do: {{spawn: rock}}}}}}]}}
    """
    together = step(start(game), 6)
    monkeypatch.setattr(turned_extents, "FEW", math.inf)
    assert together.hash() == step(start(game), 6).hash()


def test_each_signal_finds_those_of_a_crowd_that_are_in_its_state_now(start):
    sim = start("""
        vars: {heard: 0}
        entities:
          ant:
            states:
              asleep: {rules: [{on: after 0.05 + self.id % 2, do: {state: awake}}]}
              awake: {rules: [{on: signal call, do: {add: {game.heard: 1}}}]}
        levels:
          one:
            rules:
              - {on: start, do: [{each: range(200), do: {spawn: ant}}, {signal: call}]}
              - {on: after 0.2, do: {signal: call}}
    """)
    assert step(sim, 15).state()["vars"]["heard"] == 100
