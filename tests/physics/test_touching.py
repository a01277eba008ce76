"""`touching(kind)` sees the world as it is now, and a crowd can afford to ask."""

import math

import pytest

from ecsarcade.physics import shape_index
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.narrow_phase import overlaps
from tests.support import sampled, step, var

ANYWHERE = '["random(0, 400)", "random(0, 300)"]'
CHANGES = {
    "nothing": "{set: {game.seen: game.seen}}",
    "a jump": f"{{set: {{first(food).position: {ANYWHERE}}}}}",
    "a turn": '{set: {first(plank).rotation: "random(0, 180)"}}',
    "a new shape": '{set: {first(food).shape.circle: "random(1, 200)"}}',
    "a spawn": f"{{spawn: {{type: food, at: {ANYWHERE}}}}}",
    "a destruction": "{destroy: first(food)}",
}


def eaters(trigger, change, count=150):
    return f"""
        size: [400, 300]
        vars: {{seen: 0}}
        entities:
          food: {{tags: [thing], shape: {{circle: 5}}, edges: bounce}}
          plank: {{tags: [thing], shape: {{box: [300, 4]}}}}
          eater:
            shape: {{box: [14, 14]}}
            edges: bounce
            rules:
              - on: {trigger}
                do: {{add: {{game.seen: len(touching(thing))}}}}
              - {{on: {trigger}, if: "random(0, 50) < 1", do: {change}}}
        levels:
          one:
            place: [{{type: plank, at: [200, 150]}}]
            rules:
              - on: start
                do:
                  - each: range({count})
                    do:
                      - spawn: {{type: food, at: {ANYWHERE}, speed: 900, heading: it * 7}}
                      - spawn: {{type: eater, at: {ANYWHERE}, speed: 2900, heading: it * 5}}
    """


@pytest.mark.parametrize("trigger", ["tick", "edge", "touch food"])
@pytest.mark.parametrize("change", sampled(CHANGES, 3))
def test_it_never_misses_what_overlaps_now(start, monkeypatch, trigger, change):
    touching, counts = Contacts.touching, []

    def checked(contacts, entity, kind):
        found = touching(contacts, entity, kind)
        wanted = {e for e in contacts.world.of_kind(kind).entities if overlaps(entity, e)}
        assert wanted <= set(found)
        counts.append(len(wanted))
        return found

    monkeypatch.setattr(Contacts, "touching", checked)
    monkeypatch.setattr(shape_index, "_SCANS", 1)
    seen = var(step(start(eaters(trigger, CHANGES[change])), 3), "seen")
    assert sum(counts) > 10
    monkeypatch.setattr(Contacts, "touching", touching)
    monkeypatch.setattr(shape_index, "_FEW", math.inf)
    assert var(step(start(eaters(trigger, CHANGES[change])), 3), "seen") == seen


def test_an_index_is_not_kept_while_systems_move_things(start):
    sim = step(start(eaters("tick", CHANGES["nothing"])))
    world, index = sim.world, sim.world.resource(shape_index.ShapeIndex)
    eater, food = world.of_kind("eater").entities[0], world.of_kind("food")
    index.begin_moves()
    for far in food.entities[:40]:
        for column, value in enumerate(eater.position):
            far.cells[column][far.row] = value
        assert far.row in index.near(eater, food)


def test_a_crowd_that_asks_scans_only_a_few_times(start, monkeypatch):
    scan, scans = shape_index._scan, []
    monkeypatch.setattr(shape_index, "_scan", lambda *given: scans.append(1) or scan(*given))
    text = eaters("tick", CHANGES["nothing"], 2000).replace("400", "4000").replace("300)", "3000)")
    assert var(step(start(text), 2), "seen") > 0
    assert len(scans) == 2 * shape_index._SCANS
