"""Contacts in a world of some hundreds, of which only a few move at a time."""

import pytest

from ecsarcade.physics import standing_pairs
from tests.support import sampled, step, var

# All the things watch each other, which makes too many pairs to list.
GAME = """
vars: {log: 0, touches: 0}
entities:
  thing:
    shape: {box: [6, 6]}
    rules:
      - on: touch thing
        do:
          - add: {game.touches: 1}
          - set: {game.log: (game.log * 31 + self.id * other.id + time()) % 1000003}
  brick: {extends: thing}
  shot: {extends: thing}
  smoke: {shape: {box: [6, 6]}}
  ghost: {shape: {box: [6, 6]}, lifetime: 0.1, rules: [{on: touch shot, do: []}]}
levels:
  one:
    rules:
      - on: start
        do:
          - each: range(150)
            do: {spawn: {type: brick, at: [100 + it % 15 * 14, 100 + it // 15 * 14]}}
      RULES
"""
ANYWHERE = '["random(90, 310)", "random(90, 240)"]'
UPHEAVALS = f"""
      - on: tick
        do:
          - let: {{one: choice(all(thing)), shift: "random(-30, 30)"}}
          - if: chance(0.2) and count(shot) < 6
            then:
              spawn: {{type: shot, at: {ANYWHERE}, speed: 120, heading: "random(0, 360)"}}
          - {{if: chance(0.1), then: {{spawn: {{type: smoke, at: {ANYWHERE}}}}}}}
          - {{if: chance(0.1), then: {{spawn: {{type: brick, at: {ANYWHERE}}}}}}}
          - {{if: chance(0.1), then: {{set: {{one.position: {ANYWHERE}}}}}}}
          - {{if: chance(0.1), then: {{set: {{one.shape.box: [20, 9]}}}}}}
          - {{if: chance(0.1), then: {{destroy: [one, first(smoke)]}}}}
          - {{if: chance(0.1), then: {{each: all(brick), do: {{add: {{it.x: shift}}}}}}}}
          - each: all(shot)
            do:
              - {{if: chance(0.05), then: {{set: {{it.velocity: [0, 0]}}}}}}
              - {{if: chance(0.05), then: {{set: {{it.velocity: "vector(200, random(0, 360))"}}}}}}
              - {{if: chance(0.02), then: {{destroy: it}}}}
"""


@pytest.fixture
def searches(monkeypatch):
    """Grows by one whenever the surroundings of a mover are searched."""
    calls, within = [], standing_pairs.within
    monkeypatch.setattr(standing_pairs, "within", lambda *args: calls.append(1) or within(*args))
    return calls


def game_with(rules):
    return GAME.replace("      RULES", rules.strip("\n").rstrip())


@pytest.mark.parametrize("seed", sampled(range(12), 3))
@pytest.mark.parametrize("few", [3, standing_pairs.FEW])
def test_it_finds_what_a_fresh_search_in_each_tick_does(start, monkeypatch, searches, seed, few):
    monkeypatch.setattr(standing_pairs, "FEW", few)
    kept = step(start(game_with(UPHEAVALS), seed=seed), 400)
    assert len(searches) > 10
    assert var(kept, "touches") > 100
    monkeypatch.setattr(standing_pairs, "MOST_CHANGES", -1)
    assert step(start(game_with(UPHEAVALS), seed=seed), 400).state() == kept.state()


def test_a_shot_meets_what_came_to_rest_in_its_way(start, searches):
    rules = """
      - {on: start, do: {spawn: {type: shot, at: [400, 400], velocity: [600, 0]}}}
      - {on: after 0.05, do: {set: {first(brick).position: [520, 400]}}}
    """
    sim = step(start(game_with(rules)), 11)
    assert var(sim, "touches") == 0
    assert var(step(sim, 1), "touches") == 2
    assert len(searches) == 1  # however far the shot has flown


@pytest.mark.parametrize("speed", [0, 6])
def test_one_that_takes_the_row_and_place_of_another_type_meets_its_own_kind(start, speed):
    rules = f"""
      - {{on: start, do: {{spawn: {{type: ghost, at: [102, 100], velocity: [{speed}, 0]}}}}}}
      - on: tick
        if: count(ghost) == 0 and count(brick) == 150
        do: {{spawn: {{type: brick, at: [102, 100]}}}}
    """
    assert var(step(start(game_with(rules)), 9), "touches") == 2
