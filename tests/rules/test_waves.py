from pytest import approx

from tests.support import of_type, problems, step, var


def level(actions):
    return f"""
format: 1
title: T
size: [400, 400]
vars: {{done: false}}
entities:
  ant: {{}}
  bee: {{velocity: [30, 60], steering: {{turn: 40, weave: 20, force: [9, 0]}}}}
levels: {{only: {{rules: [{{on: start, do: [{actions}]}}]}}}}
"""


def places(sim, name):
    return [entity["position"] for entity in of_type(sim, name)]


def test_members_come_in_turn_and_the_list_goes_on_after_the_last(start):
    wave = "{wave: {type: ant, at: [10, 0], count: 3, every: 0.5, step: [20, 5]}}"
    sim = start(level(wave + ", {set: {game.done: true}}"))
    assert places(step(sim, 59), "ant") == [[10, 0], [30, 5]]
    assert not var(sim, "done")
    assert places(step(sim), "ant")[2:] == [[50, 10]]
    assert var(sim, "done")


def test_fields_are_worked_out_for_each_member(start):
    sim = start(level('{wave: {type: ant, at: ["random(0, 400)", 0], count: 5}}'))
    assert len({x for x, _ in places(sim, "ant")}) == 5


def test_a_twin_flies_the_mirrored_path(start):
    sim = start(level("{wave: {type: bee, at: [50, 0], mirror: true}}"))
    (x, y), twin = places(step(sim, 100), "bee")
    assert twin == approx([400 - x, y])


def test_a_destroy_rule_cannot_spread_a_wave_over_time(write):
    rule = "rules: [{on: destroy, do: {wave: {type: ant, count: 2, every: 1}}}]"
    ((_, _, message),) = problems(write(level("").replace("ant: {}", f"ant: {{{rule}}}")))
    assert "remove 'every'" in message
