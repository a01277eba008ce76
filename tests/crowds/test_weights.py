"""How many entities it takes for their rules to run on columns."""

import pytest

from ecsarcade.core.observer import Observer
from tests.support import step

GAME = """
grid: {cell: 16}
entities:
  wall: {shape: {box: [9, 9]}}
  ant: {vars: {n: 0}, look: red, shape: {circle: 3}, rules: [RULE]}
  bee: {extends: ant}
levels:
  one:
    place: [wall]
    rules:
      - on: start
        do: {each: range(COUNT), do: {spawn: {type: TYPE, at: [it * 7, it * 3]}}}
"""
SEES = "ray(self, [0, 0], wall)"


class Batches(Observer):
    count = 0

    def ran_on_columns(self, rule, fired, held_back):
        self.count += 1

    def left_columns(self, rule, place, reason):
        self.count += 1


@pytest.fixture
def tries_columns(start):
    def tries(rule, count, type_="ant"):
        sim = start(GAME.replace("RULE", rule).replace("COUNT", str(count)).replace("TYPE", type_))
        sim.world.observer = batches = Batches()
        step(sim, 2)
        return batches.count > 0

    return tries


def tick(actions):
    return f"{{on: tick, do: [{actions}]}}"


@pytest.mark.parametrize(
    ("rule", "fewest"),
    [
        (tick("add: {self.n: 1}"), 95),
        ("{on: when self.n > 1, do: {destroy: self}}", 95),
        (tick(f"{{if: '{SEES}', then: {{add: {{self.n: 1}}}}}}"), 14),
        (f"{{on: 'when {SEES}', do: {{add: {{self.n: 1}}}}}}", 14),
        (tick("add: {self.n: count(touching(wall))}"), 16),
        (tick("set: {self.shape.circle: 4 + sin(self.x)}"), 16),
        (tick("set: {self.n: 'len([a for a in all(ant) if distance(self, a) < 9])'}"), 19),
    ],
)
def test_a_dearer_rule_needs_a_smaller_crowd(tries_columns, rule, fewest):
    assert tries_columns(rule, fewest)
    assert not tries_columns(rule, fewest - 1)


@pytest.mark.parametrize(
    "actions",
    [
        f"{{if: self.n > 1, then: {{let: {{met: '{SEES}'}}}}}}",
        f"let: {{met: 'self.n > 1 and {SEES}'}}",
        f"{{let: {{met: '{SEES}'}}}}, {{while: self.n < 1, do: {{add: {{self.n: 1}}}}}}",
        "set: {self.shape.circle: 4 if self.n + 1 else 5}",
    ],
)
def test_what_may_not_run_or_could_not_gain_does_not_count(tries_columns, actions):
    assert not tries_columns(tick(actions), 60)


def test_each_type_must_be_a_crowd_of_its_own(tries_columns):
    assert not tries_columns(tick("add: {self.n: 1}"), 140, "ant if it % 2 else bee")
    assert tries_columns(tick("add: {self.n: 1}"), 200, "ant if it % 2 else bee")
