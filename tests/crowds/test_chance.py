"""Random numbers on columns are those that each entity would get in its own turn."""

import importlib
import math
import re

import pytest

from ecsarcade.crowds import turns
from tests.crowds.test_invented_games import SCRIPTS
from tests.support import sampled, step

GAME = """
grid: 16
vars: {table: [3, 1, 4, 1.5]}
functions: FUNCTIONS
entities:
  post: {}
  ant:
    vars: {a: self.id, b: 2, kit: {n: 1, v: [2, 3]}, pal: none, seen: "''"}
    rules: [{on: tick, do: ACTIONS}]
levels:
  one:
    place: [post]
    rules: [{on: start, do: {each: range(9), do: {spawn: ant}}}]
"""
_NUMBER = "random(0, 9)"
_PAIR = f"[{_NUMBER}, {_NUMBER}]"
_DRAWING = {
    "N": _NUMBER, "B": "chance(0.5)", "V": _PAIR, "P": _PAIR, "W": "choice(['red', 'blue'])",
    "L": f"[{_NUMBER}, {_NUMBER}, {_NUMBER}]", "R": f"{{n: {_NUMBER}, v: {_PAIR}}}",
    "E": "self", "M": "self.pal", "K": "ant",
}  # fmt: skip


@pytest.fixture
def play(start, monkeypatch):
    """Gives the last state, and how many turns ran on columns."""
    monkeypatch.syspath_prepend(SCRIPTS)
    formulas, twins = (importlib.import_module(f"fuzzing.{each}") for each in ("formulas", "twins"))

    def play_(actions, smallest, ticks=6):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(GAME.replace("FUNCTIONS", str(formulas.FUNCTIONS)).replace("ACTIONS", actions))
        sim.world.observer = tally = twins.Tally()
        step(sim, ticks)
        return sim.state(), tally.runs["on columns"]

    play_.forms = [form for forms in formulas._FORMS.values() for form in forms]
    return play_


@pytest.mark.parametrize("share", sampled(range(8), 1))
def test_every_kind_of_expression_draws_in_the_same_order(play, share):
    on_columns = 0
    for form in play.forms[share::8]:
        formula = re.sub("[A-Z]", lambda letter: _DRAWING[letter[0]], form)
        actions = f'{{set: {{self.seen: "text({formula})"}}}}'
        state, turns_on_columns = play(actions, 4)
        assert state == play(actions, math.inf)[0], form
        on_columns += turns_on_columns > 0
    assert on_columns > len(play.forms[share::8]) / 2


@pytest.mark.parametrize(
    ("actions", "on_columns"),
    [
        ("{add: {self.heading: 'random(-9, 9)'}}", 54),
        ("{if: chance(0.5), then: {add: {self.a: 1}}}", 54),
        ("{if: self.id % 2, then: {set: {self.a: 'randint(-3, self.id)'}}}", 54),
        ("{set: {self.x: 'random(0, 9)', self.y: 'choice([1, self.a])'}}", 54),
        ("{if: chance(0.5), then: {set: {self.a: 'random(0, 9)'}}}", 54),
        ("{if: chance(self.id / 12), then: [], else: {set: {self.a: 'randint(0, 9)'}}}", 54),
        ("{if: 'chance(0.5) and random(0, 9) < 4', then: {add: {self.a: 1}}}", 54),
        ("{if: 'random(0, 9) < 4', then: {set: {self.a: 'random(0, 9)'}}}", 0),
        ("{if: 'chance(0.9) and chance(0.5)', then: {set: {self.a: 'random(0, 9)'}}}", 0),
    ],
)
def test_a_rule_runs_on_columns_if_the_count_of_draws_can_be_foreseen(play, actions, on_columns):
    assert play(actions, 4) == (play(actions, math.inf)[0], on_columns)


@pytest.mark.parametrize("odds", ["0.1", "0.8", "self.id / 10"])
@pytest.mark.parametrize(("lucky", "unlucky"), [(1, 0), (3, 0), (0, 2), (1, 2), (3, 1)])
def test_each_branch_of_a_chance_may_draw_its_own_count(play, odds, lucky, unlucky):
    then, otherwise = ("[" + "{add: {self.a: 'random(0, 9)'}}," * n + "]" for n in (lucky, unlucky))
    actions = f"{{if: chance({odds}), then: {then}, else: {otherwise}}}"
    state, on_columns = play(actions, 4, 30)
    assert state == play(actions, math.inf, 30)[0]
    assert on_columns > 9 * 30 / 2


@pytest.mark.parametrize(
    "actions",
    [
        "{if: self.id % 3, then: {add: {self.a: 'random(0, 9)'}}, else: {set: {self.x: DRAWS}}}",
        "[{add: {self.a: DRAWS}}, {if: chance(0.3), then: {add: {self.b: DRAWS}}}]",
        "{if: self.id % 2 and chance(0.5) or self.id == 4, then: {add: {self.a: DRAWS}}}",
        "[{add: {self.b: DRAWS}}, {if: time() * self.id > 2, then: {set: {self.a: DRAWS}}}]",
    ],
)
def test_a_large_crowd_may_draw_unlike_counts(play, actions):
    actions = actions.replace("DRAWS", "'random(0, 9) + randint(0, 9)'")
    assert play(actions, 0.5, 30) == (play(actions, math.inf, 30)[0], 9 * 30)
