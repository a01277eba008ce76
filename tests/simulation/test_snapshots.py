"""A snapshot holds all of a run, wherever and whenever it is restored."""

from tests.support import step, var


def test_a_destroyed_entity_keeps_an_owner_that_nothing_else_refers_to(start):
    sim = start("""
        format: 1
        vars: {shot: none, x: 0}
        entities:
          gun: {rules: [{on: spawn, do: {spawn: shot}}]}
          shot: {rules: [{on: spawn, do: [{set: {game.shot: self}}, {destroy: self}]}]}
        rules: [{on: tick, do: {set: {game.x: game.shot.owner.x}}}]
        levels: {one: {place: [{type: gun, at: [7, 0]}]}}
    """)
    sim.restore(sim.snapshot())
    assert var(step(sim), "x") == 7
