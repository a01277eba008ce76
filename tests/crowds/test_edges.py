"""A crowd's rules at the edges of the field, against the same for each in turn."""

import math

import pytest

from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.physics import edge_screen
from tests.support import step, var

GAME = """
size: [320, 240]
vars: {total: 0}
entities:
  splash: {lifetime: 1}
  hail: {velocity: [0, 600], edges: destroy}
  drop:
    shape: {box: [2, 2]}
    velocity: [0, 600]
    gravity: 100
    edges: {bottom: MODE}
    rules: [RULE]
levels:
  one:
    rules:
      - on: start
        do:
          each: range(60)
          do: {spawn: {type: TYPE, at: [10 + it * 5, 225]}}
"""
COUNT = "{on: edge bottom, do: {add: {game.total: 1}}}"


@pytest.fixture
def play(start, monkeypatch):
    def play_(is_crowd, mode, rule, type_="drop"):
        monkeypatch.setattr(turns, "SMALLEST", 2 if is_crowd else math.inf)
        monkeypatch.setattr(edge_screen, "FEW_AT_EDGES", 0 if is_crowd else 999)
        game = GAME.replace("MODE", mode).replace("RULE", rule).replace("TYPE", type_)
        return step(start(game), 12)

    return play_


@pytest.mark.parametrize("mode", ["ignore", "stop", "bounce", "destroy"])
@pytest.mark.parametrize(
    ("rule", "total"),
    [
        (COUNT, 60),
        ("{on: edge top, do: {add: {game.total: 1}}}", 0),
        ("{on: edge, do: [{spawn: splash}, {destroy: self}, {add: {game.total: 1}}]}", 60),
    ],
)
def test_each_hears_of_an_edge_once_and_on_columns(play, mode, rule, total):
    sim = play(True, mode, rule)
    assert var(sim, "total") == total
    assert bool(sim.game.prefabs["drop"].for_crowds) == bool(total)
    assert not sim.world.resource(Pauses)
    assert sim.state() == play(False, mode, rule).state()


@pytest.mark.parametrize("mode", ["ignore", "stop", "bounce"])
def test_those_that_come_back_hear_of_it_again(play, mode):
    rule = "{on: edge, do: [{set: {self.y: 215, self.vy: 600}}, {add: {game.total: 1}}]}"
    sim = play(True, mode, rule)
    assert var(sim, "total") >= 240
    assert sim.state() == play(False, mode, rule).state()


def test_the_destroy_rules_of_those_that_leave_run_on_columns(play):
    sim = play(True, "destroy", "{on: destroy, do: {add: {game.total: self.id}}}")
    assert (var(sim, "total"), sim.world.count) == (sum(range(61)), 0)
    assert sim.game.prefabs["drop"].for_crowds


def test_one_that_wraps_is_back_before_its_rule_runs(play):
    sim = play(True, "wrap", "{on: edge, do: {add: {game.total: 1 if self.y < 20 else 0}}}")
    assert var(sim, "total") == 60


def test_rules_count_the_same_among_leavers_that_have_none(play):
    game = (
        "destroy",
        "{on: edge, do: {add: {game.total: count(hail)}}}",
        "drop if it % 20 else hail",
    )
    assert play(True, *game).state() == play(False, *game).state()
