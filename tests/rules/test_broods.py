"""A loop's spawns made as one, against the same made in turn."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.core import broods
from ecsarcade.core.population import Population
from ecsarcade.schema import limits
from tests.support import step

GAME = """
entities:
  dot: {vars: {a: 1, b: 2, word: red, xs: [1]}, velocity: [3, 4], lifetime: 0.05}
  ball: {vars: {size: 1, a: 0}, shape: {circle: 2 * self.size}}
  spark:
    vars: {size: "randint(1, 3) + self.a", a: "random(0, 1)", word: red}
    shape: {circle: self.size}
    look: {color: "choice([self.word, blue])", alpha: self.a}
    velocity: vector(random(9, 99), random(0, 360))
    steering: {turn: 90 / self.a}
    lifetime: random(0, 0.1)
  nosy: {vars: {a: count(nosy)}}
  placed: {gravity: self.x}
  turned: {rotation: "random(0, 90)", shape: {box: [4, 9]}}
  loud: {rules: [{on: spawn, do: {set: {self.x: self.owner.x + count(loud)}}}]}
  gun:
    velocity: [60, 0]
    rules:
      - on: tick
        do:
          - each: range(9)
            do: BODY
          - {if: first(dot), then: {add: {self.y: first(dot).heading + first(dot).owner.x}}}
levels: {one: {place: [gun, {type: gun, at: [9, 9]}]}}
"""


@pytest.fixture
def both_ways(start, monkeypatch):
    """Gives how five ticks end, and whether any were spawned as one."""

    def play(body):
        endings, admitted, admit = [], [], Population.admit
        monkeypatch.setattr(Population, "admit", lambda *args: admitted.append(admit(*args)))
        for fewest in (math.inf, 1):
            monkeypatch.setattr(broods, "FEWEST", fewest)
            try:
                endings.append(step(start(GAME.replace("BODY", body)), 5).state())
            except ContentError as error:
                endings.append([(p.place.line, p.place.column, p.message) for p in error.problems])
        assert endings[0] == endings[1]
        return endings[0], bool(admitted)

    return play


@pytest.mark.parametrize(
    ("body", "is_one"),
    [
        ("{spawn: dot}", True),
        ("{spawn: {type: dot, at: [it, 'random(0, 9)'], vars: {b: it, a: -it}}}", True),
        ("[{let: {way: 'vector(it, 40 * it)'}}, {spawn: {type: dot, velocity: way}}]", True),
        ("{spawn: {type: dot, heading: 40 * it + 7}}", True),
        ("{spawn: {type: dot, heading: 33, speed: it}}", True),
        ("{spawn: {type: ball, vars: {a: it}}}", True),
        ("{spawn: spark}", True),
        ("{spawn: {type: spark, velocity: [it, 'random(0, 9)'], vars: {a: it + 1}}}", True),
        ("{spawn: {type: spark, heading: 40 * it}}", False),
        ("{spawn: nosy}", False),
        ("{spawn: placed}", False),
        ("{spawn: turned}", False),
        ("{spawn: {type: ball, vars: {size: 1 + it % 2}}}", False),
        ("{spawn: {type: dot, speed: it}}", False),
        ("{spawn: {type: dot, vars: {word: blue, a: it}}}", False),
        ("{spawn: {type: dot, with: {gravity: 9}}}", False),
        ("{spawn: {type: dot, vars: {a: count(dot)}}}", False),
        ("[{let: {n: len(all(dot))}}, {spawn: {type: dot, vars: {a: n}}}]", False),
        ("{spawn: {type: dot if it % 2 else ball}}", False),
        ("{spawn: loud}", False),
    ],
)
def test_as_one_as_in_turn(both_ways, body, is_one):
    ending, was_one = both_ways(body)
    assert (ending["tick"], was_one) == (5, is_one)


def test_a_default_that_fails_is_reported_at_the_same_place(both_ways):
    problems, _ = both_ways("{spawn: {type: spark, vars: {a: 4 - it}}}")
    assert [message for *_, message in problems] == ["division by zero"]


@pytest.mark.parametrize(
    ("limit", "value", "word"), [("ENTITIES", 40, "live entities"), ("TICK_WORK", 200, "work")]
)
def test_a_limit_is_met_at_the_same_place(both_ways, monkeypatch, limit, value, word):
    monkeypatch.setattr(limits, limit, value)
    ((*_, message),), _ = both_ways("{spawn: dot}")
    assert word in message
