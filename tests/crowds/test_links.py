"""Crowds that read and change other entities, and loops over a crowd, against the same in turn."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from tests.support import step, var

GAME = """
vars: {total: 0.1, boss: none, seen: [], flow: [5, 7, 11], fallen: []}
entities:
  thing:
    abstract: true
    vars: {a: self.id % 7, hp: 0.1, pal: none, home: [self.id, 2], mood: red}
    look: {color: white}
    velocity: [self.id, 3]
    rules: [{on: destroy, do: {append: {game.fallen: self.id}}}]
  post: {extends: thing}
  bee: {extends: thing}
  ant: {extends: thing, rules: [{on: tick, do: OWN}]}
levels:
  one:
    rules:
      - on: start
        do:
          - each: range(24)
            do: {spawn: {type: bee if it % 3 == 0 else post, at: [it * 13, it * 37 % 100]}}
          - each: range(24)
            do: {spawn: {type: ant, at: [it * 11, 40], vars: {pal: "all(post)[it % 5]"}}}
          - set: {game.boss: first(bee)}
      - {on: tick, do: LEVEL}
"""
NOTHING = "{let: {unused: 0}}"
ON_THE_THIRD = "round(time() * 60) == 3"


@pytest.fixture
def play(start, monkeypatch):
    def play_(smallest, own=NOTHING, level=NOTHING):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        return step(start(GAME.replace("OWN", own).replace("LEVEL", level)), 6)

    return play_


def ran_on_columns(sim, name):
    return bool(sim.game.prefabs[name].for_crowds) and not sim.world.resource(Pauses)


@pytest.mark.parametrize(
    "own",
    [
        "{add: {self.pal.hp: self.a / 3, game.boss.hp: 0.7}}",
        "[{add: {self.pal.hp: 0.3}}, {if: self.a > 2, then: {add: {self.pal.hp: self.x / 7}}}]",
        "{set: {self.pal: nearest(bee), self.a: self.pal.a + self.pal.x}}",
        "{if: self.pal == first(post) or self.pal == none, then: {add: {self.a: 1}}}",
        "{add: {self.home: [0.5, self.a], self.velocity: self.home / 9}}",
        "{set: {self.mood: blue if self.mood == red and self.a > 2 else red}}",
        "{set: {self.a: 'game.flow[self.a % 3] + game.flow[-1 - self.id % 2]'}}",
        "{add: {self.look.offset: [1, self.a]}}",
        "{set: {self.look.tint: 'mix(red, navy, self.x / 200 - 0.1)', self.mood: self.look.tint}}",
    ],
)
def test_a_rule_on_columns(play, own):
    sim = play(2, own)
    assert ran_on_columns(sim, "ant")
    assert sim.state() == play(math.inf, own).state()


@pytest.mark.parametrize(
    "change",
    [
        "{set: {first(ant).pal: game.boss}}",
        "{set: {first(ant).home: [9, 9], first(ant).mood: blue}}",
        "{set: {first(ant).home.x: 99}}",
        "{destroy: first(post)}",
        "[{destroy: first(ant)}, {wait: 0.01}, {spawn: {type: ant, vars: {pal: game.boss}}}]",
    ],
)
def test_a_crowd_sees_what_another_rule_has_set(play, change):
    own = "{add: {game.total: self.home.x + (self.mood == red) + (self.pal.x if self.pal else 7)}}"
    level = f"{{if: {ON_THE_THIRD}, then: {change}}}"
    assert play(2, own, level).state() == play(math.inf, own, level).state()
    assert var(play(2, own, level), "total") != var(play(2, own), "total")


WALKERS = """
entities:
  guard:
    vars: {seen: 0}
    shape: {box: [8, 8]}
    edges: stop
    gravity: 900
    walker: {speed: 900 + self.id * 50, controls: false, direction: 1, turn: walls}
    states: {up: {}, quick: {walker: {speed: 2000}}, down: {walker: false}}
    rules:
      - {on: tick, do: {add: {self.seen: self.walker.direction * self.walker.speed}}}
      - {on: after self.id / 30, do: {state: quick}}
      - {on: after 1, if: self.id == 3, do: {state: down}}
levels: {one: {rules: [{on: start, do: {each: range(9), do: {spawn: guard}}}]}}
"""


def test_a_crowd_reads_the_fields_of_its_walkers_for_as_long_as_it_has_them(start, monkeypatch):
    states = []
    for smallest in (2, math.inf):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        states.append((sim := step(start(WALKERS), 59)).state())
        with pytest.raises(ContentError, match="guard has no walker now"):
            step(sim, 3)
    assert states[0] == states[1]


def test_a_crowd_reads_the_last_values_of_the_few_that_are_gone(play):
    own = "{add: {self.home: self.pal.position, self.hp: self.pal.a + self.pal.vx}}"
    level = f"{{if: {ON_THE_THIRD}, then: {{destroy: first(post)}}}}"
    sim = play(2, own, level)
    assert ran_on_columns(sim, "ant")
    assert sim.state() == play(math.inf, own, level).state()


@pytest.mark.parametrize(
    "own",
    [
        "{add: {first(ant).hp: 1, self.a: self.hp}}",
        "{add: {self.pal.hp: 1, self.a: self.pal.hp}}",
        "[{add: {first(ant).hp: 1}}, {set: {self.hp: 3}}]",
    ],
)
def test_an_addition_that_the_crowd_can_see_is_made_in_turn(play, own):
    assert play(2, own).state() == play(math.inf, own).state()


@pytest.mark.parametrize(
    "level",
    [
        "[{let: {n: time()}}, {each: all(post), do: {set: {it.vx: it.vx * 0.9 + n / it.hp}}}]",
        "{each: all(thing), do: {add: {game.total: it.x / 7}}}",
        "{each: all(thing), do: {if: it.a < time() * 60 and it != game.boss, then: {destroy: it}}}",
        "{each: all(post), do: {if: chance(0.5), then: {set: {it.a: 'random(0, 9)'}}}}",
        "{set: {game.seen: '[[e, e.x * e.a] for e in all(thing) if e.a > 1 if e != game.boss]'}}",
        "{each: all(post), do: {set: {it.pal: 'nearest(bee, it)'}}}",
        "{set: {game.boss: 'most(e.y - e.a for e in all(post) if e.x > 20)'}}",
    ],
)
def test_a_loop_over_a_kind_runs_on_columns(play, level):
    sim = play(1, level=level)
    assert ran_on_columns(sim, "post")
    assert sim.state() == play(math.inf, level=level).state()


@pytest.mark.parametrize(
    "loops",
    [
        {"level": "{each: all(post), do: {set: {it.a: game.total, game.total: it.x}}}"},
        {"level": "{each: all(post), do: {add: {it.x: first(post).x}}}"},
        {"level": "{each: all(post), do: {if: count(post) > 9, then: {destroy: it}}}"},
        {"own": "{each: all(bee), do: {set: {it.pal: nearest(post)}}}"},
        {"own": "{each: all(bee), do: {set: {it.pal: 'nearest(post, self.owner)'}}}"},
        {"own": "{each: all(ant), do: {add: {it.a: self.a % 3}}}"},
        {"own": "{each: all(bee), do: {add: {self.hp: it.x / 9}}}"},
    ],
)
def test_a_loop_whose_order_or_whose_self_matters(play, loops):
    assert play(1, **loops).state() == play(math.inf, **loops).state()


@pytest.mark.parametrize("smallest", [1, math.inf])
def test_a_mistake_in_a_loop_keeps_its_place(play, smallest):
    with pytest.raises(ContentError, match=r":22:\d+: error: .*zero"):
        play(smallest, level="{each: all(post), do: {set: {it.x: 1 / it.a}}}")
