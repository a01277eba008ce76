"""The order of contacts, and the search for a few targets among a crowd, against plain ways."""

import random
from itertools import combinations

import pytest

from ecsarcade.physics import candidates
from ecsarcade.physics.contact_order import in_order_met
from tests.support import step, var


def plainly_in_order(pairs, met):
    """Each time, the first by id of those whose parties have nothing earlier left."""
    left, order = list(met), []
    while left:
        free = [p for n, p in enumerate(left) if all(set(p).isdisjoint(q) for q in left[:n])]
        order.append(min(free))
        left.remove(order[-1])
    assert sorted(order) == pairs
    return order


def test_pairs_go_by_id_except_where_a_party_met_another_first():
    dice = random.Random(1)
    for _ in range(300):
        met = dice.sample(list(combinations(range(9), 2)), dice.randrange(1, 12))
        assert in_order_met(sorted(met), met) == plainly_in_order(sorted(met), met)


RANGE = """
    vars: {log: 0, hits: 0}
    entities:
      gun: {spawner: {type: shot, every: 1 / 60, count: 60, speed: 500, spread: 360, spin: 7}}
      shot: {shape: %(shape)s, lifetime: 0.6}
      target:
        shape: %(shape)s
        velocity: [%(drift)s, 0]
        rules:
          - on: touch shot
            do:
              - set: {game.log: (game.log * 31 + other.id + self.id) %% 1000003}
              - add: {game.hits: 1}
              - destroy: other
    levels:
      one:
        place: [{type: gun, at: [400, 300]}]
        rules:
          - on: start
            do:
              - each: range(12)
                do: {spawn: {type: target, at: "vector(200, %(apart)s * it) + [400, 300]"}}
"""


@pytest.mark.parametrize("shape", ["{box: [9, 9]}", "{circle: 5}"])
@pytest.mark.parametrize(("apart", "drift"), [(30, 0), (30, 40), (3, 0)])
def test_a_coarse_map_misses_no_contact(start, monkeypatch, shape, apart, drift):
    text = RANGE % {"shape": shape, "apart": apart, "drift": drift}
    mapped = step(start(text), 60)
    assert candidates.is_worth_thinning(12, mapped.world.count)
    monkeypatch.setattr(candidates, "is_worth_thinning", lambda few, many: False)
    searched = step(start(text), 60)
    assert mapped.state()["vars"] == searched.state()["vars"]
    assert var(mapped, "hits") > 100


def test_a_coarse_map_offers_no_free_row(start):
    """Free rows lie at [0, 0]."""
    text = RANGE % {"shape": "{box: [9, 9]}", "apart": 30, "drift": 0}
    sim = start(text.replace("[400, 300]}]", "[400, 300]}, {type: target, at: [0, 0]}]"))
    assert var(step(sim, 60), "hits") > 100
