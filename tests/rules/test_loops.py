"""A type's `tick` and `when` rules in one compiled loop, against the same run for each in turn."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.rules import loops
from tests.support import step, var

GAME = """
vars: {hero: none, n: 1, xs: [1, 2]}
entities:
  dot: {rules: [{on: spawn, do: {add: {game.n: 1}}}]}
  ant:
    vars: {seen: 0}
    rules: [RULES]
    states:
      calm: {rules: [{on: tick, if: self.id % 3 == 0, do: {state: wild}}]}
      wild:
        rules: [{on: tick, do: {add: {self.seen: game.n}}}, {on: after 0.05, do: {state: calm}}]
levels:
  one:
    rules:
      - on: start
        do:
          - {each: range(12), do: {spawn: {type: ant, at: [10 * it, 5]}}}
          - set: {game.hero: "all(ant)[4]"}
"""
LOOK = '{add: {self.seen: "game.hero.x + game.n * 2 + game.xs[0] + count(dot)"}}'


def nested(depth, core):
    return core if not depth else f"{{each: [1], as: v{depth}, do: {nested(depth - 1, core)}}}"


@pytest.fixture
def both_ways(start, monkeypatch):
    """Gives how six ticks end, and whether there was a loop."""

    def play(rules):
        monkeypatch.setattr(turns, "SMALLEST", math.inf)
        endings = []
        for fewest in (math.inf, 1):
            monkeypatch.setattr(loops, "FEWEST", fewest)
            sim = start(GAME.replace("RULES", rules))
            try:
                endings.append(step(sim, 6).state())
            except ContentError as error:
                endings.append([(p.place.line, p.place.column, p.message) for p in error.problems])
        assert endings[0] == endings[1]
        return endings[0], sim.game.prefabs["ant"].rules.tick_loop is not None

    return play


@pytest.mark.parametrize(
    "change",
    [
        "{add: {self.x: 1}}",
        "{add: {game.hero.x: 1}}",
        "{set: {game.hero: self}}",
        "{add: {game.n: 1}}",
        '{add: {"game.xs[0]": 1}}',
        "{each: range(40), do: {spawn: dot}}",
        "{destroy: game.hero}",
        "{destroy: self}",
        "{state: wild}",
    ],
)
@pytest.mark.parametrize(
    "rules",
    [
        "{on: tick, do: [LOOK, SOMETIMES, LOOK]}",
        "{on: tick, do: [{let: {was: game.n}}, SOMETIMES, {add: {self.seen: was * 3}}]}",
        "{on: tick, do: SOMETIMES}, {on: tick, if: self.id % 2, do: LOOK}",
        "{on: tick, do: {each: [1, 2], do: [LOOK, SOMETIMES]}}",
        "{on: tick, do: {each: [1, 0], do: [{let: {was: game.n}}, {if: it, then: SOMETIMES},"
        " {add: {self.seen: was * 3}}]}}",
        "{on: tick, do: LOOK}, {on: every 0.02 + self.id % 3 / 60, do: SOMETIMES}",
        "{on: when (game.hero.x + game.n + len(game.xs) + self.seen) % 2 < 1, do: SOMETIMES}",
    ],
)
def test_a_turn_sees_what_an_earlier_one_changed(both_ways, rules, change):
    sometimes = f"{{if: self.id % 4 == 1, then: {change}}}"
    ending, had_loop = both_ways(rules.replace("LOOK", LOOK).replace("SOMETIMES", sometimes))
    assert had_loop
    assert ending["tick"] == 6


@pytest.mark.parametrize(
    "aside", ["{on: every 0.02, do: []}", "{on: spawn, do: {time_scale: {ant: 0}}}"]
)
def test_a_loop_counts_the_work_of_those_that_take_a_turn_in_it(start, monkeypatch, aside):
    left = []
    for fewest in (math.inf, 1):
        monkeypatch.setattr(loops, "FEWEST", fewest)
        sim = start(GAME.replace("RULES", f"{{on: tick, do: {LOOK}}}, {aside}"))
        left.append([step(sim).world.work_left for _ in range(6)])
    assert left[0] == left[1]


@pytest.mark.parametrize("aside", ["", ", {on: every 0.02 + self.id % 3 / 60, do: []}"])
def test_a_freeze_in_the_middle_of_a_loop_stops_the_same_turns(both_ways, aside):
    freeze = "{if: self.id == 5 and time() > 0.04, then: {time_scale: {ant: 0}}}"
    ending, had_loop = both_ways(f"{{on: tick, do: [{{add: {{game.n: 1}}}}, {freeze}]}}{aside}")
    assert had_loop
    assert ending["vars"]["n"] == 1 + 2 * 12 + (12 if aside else 5)


def test_a_mistake_in_a_kept_value_is_found_in_the_turn_that_meets_it(both_ways):
    lose = "{if: self.id == 7, then: {set: {game.hero: none}}}"
    ((line, _, message),), had_loop = both_ways(f"{{on: tick, do: [{LOOK}, {lose}]}}")
    assert had_loop
    assert line == 6
    assert "none" in message


@pytest.mark.parametrize(("depth", "fits"), [(5, True), (6, False), (9, False)])
def test_loops_within_loops(both_ways, depth, fits):
    ending, had_loop = both_ways(f"{{on: tick, do: {nested(depth, '{add: {game.n: 1}}')}}}")
    assert (ending["vars"]["n"], had_loop) == (1 + 6 * 12, fits)


WATCHED = """
vars: {fired: 0, limit: 0}
entities:
  ant:
    vars: {hp: 1}
    states:
      calm:
        rules:
          - on: when TEST
            do: [{add: {game.fired: 1}}, THEN]
levels:
  one:
    rules:
      - {on: start, do: {each: range(COUNT), do: {spawn: {type: ant, at: [it, 5]}}}}
      - {on: after 0.1, do: CAUSE}
"""


@pytest.mark.parametrize("count", [3, 200])
@pytest.mark.parametrize(
    ("test", "cause", "then", "fired"),
    [
        ("self.hp <= 0", "{each: all(ant), do: {set: {it.hp: 0}}}", "{set: {self.x: 1}}", 1),
        ("self.y > 5", "{each: all(ant), do: {set: {it.vy: 1}}}", "{set: {self.x: 1}}", 1),
        ("self.hp <= game.limit", "{set: {game.limit: 1}}", "{set: {self.x: 1}}", 1),
        # To enter the state again makes the test new, though all that it reads is as it was.
        ("self.hp <= 0", "{each: all(ant), do: {set: {it.hp: 0}}}", "{state: calm}", 5),
    ],
)
def test_a_when_that_has_lain_idle_fires_in_the_tick_of_a_change(
    start, count, test, cause, then, fired
):
    text = WATCHED
    for word, given in {"TEST": test, "CAUSE": cause, "THEN": then, "COUNT": count}.items():
        text = text.replace(word, str(given))
    sim = start(text)
    assert var(step(sim, 5), "fired") == 0
    assert var(step(sim), "fired") == count
    assert var(step(sim, 4), "fired") == count * fired
