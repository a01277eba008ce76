"""Entities that each differ in one thing, such as their size, change another alike."""

import math

import pytest

from ecsarcade.core import changes
from ecsarcade.crowds import turns
from tests.support import step

GAME = """
entities:
  rock:
    shape: {circle: RADIUS}
    look: {color: gray, alpha: 0.9}
    states: {whole: {}, hurt: {look: HURT}}
    rules:
      - {on: tick, if: "round(time() * 60) == 1", do: {set: {FIRST}}}
      - {on: tick, if: "round(time() * 60) in [2, 4]", do: {state: hurt}}
      - {on: tick, if: "round(time() * 60) in [3, 5]", do: {state: whole}}
      - {on: tick, if: "round(time() * 60) > 5", do: {set: {self.look.color: "LATER"}}}
levels:
  one: {rules: [{on: start, do: {each: range(60), do: {spawn: rock}}}]}
"""
SPIN = "self.look.angle: self.id, self.look.alpha: self.id / 100"
USUAL = {"RADIUS": "self.id", "HURT": "{color: red}", "FIRST": SPIN, "LATER": "gray"}


@pytest.fixture(params=[2, math.inf], ids=["together", "alone"])
def rocks(request, start, monkeypatch):
    monkeypatch.setattr(turns, "SMALLEST", request.param)

    def rocks_(**words):
        game = GAME
        for word, text in (USUAL | words).items():
            game = game.replace(word, text)
        return start(game)

    return rocks_


def shown(sim, *fields):
    looks = [each.parts.get("look") for each in sim.world.entities]
    return [look and tuple(look[field] for field in fields) for look in looks]


def for_each(make):
    return [make(id_) for id_ in range(1, 61)]


@pytest.mark.parametrize("remembered", [2048, 3])
@pytest.mark.parametrize(
    ("hurt", "expected"),
    [
        ("{color: red}", lambda n: ("red", n, n / 100)),
        ("{color: red, alpha: 0.25}", lambda n: ("red", n, 0.25)),
        ("{alpha: self.id % 2}", lambda n: ("gray", n, n % 2)),
        ("{alpha: null, angle: self.id % 2}", lambda n: ("gray", n % 2, 1)),
        ("null", lambda n: None),
    ],
)
def test_a_state_puts_back_each_ones_own_look(rocks, monkeypatch, remembered, hurt, expected):
    monkeypatch.setattr(changes, "_REMEMBERED", remembered)
    monkeypatch.setattr(changes, "_MOST_KNOWN", remembered)
    fields = "color", "angle", "alpha"
    assert shown(step(rocks(HURT=hurt), 4), *fields) == for_each(expected)
    sim = step(rocks(HURT=hurt), 5)
    assert shown(sim, *fields) == for_each(lambda n: ("gray", n, n / 100))
    assert [each.parts["shape"]["circle"] for each in sim.world.entities] == for_each(float)


def test_some_take_a_new_colour_and_the_rest_keep_theirs(rocks):
    sim = step(rocks(LATER="red if self.id < time() * 60 else gray"), 20)
    assert shown(sim, "color") == for_each(lambda n: ("red" if n < 20 else "gray",))


def test_a_change_of_look_is_planned_once_for_all_sizes(rocks, monkeypatch):
    sim, plans, put = rocks(LATER="red if self.id % 2 else blue"), [], changes.Changes.put
    monkeypatch.setattr(changes.Changes, "put", lambda *args: plans.append(None) or put(*args))
    step(sim, 10)
    assert 0 < len(plans) < 10


def test_a_crowd_that_spins_and_changes_state_still_shares_its_parts(rocks):
    sim = step(rocks(RADIUS="5"), 4)
    assert len(set(sim.world.columns.parts[: sim.world.count])) == 1


def test_those_that_fade_share_their_parts_again_after_a_state_with_an_alpha(rocks):
    sim = step(rocks(RADIUS="5", HURT="{alpha: 0.25}"), 4)
    saved, after = sim.snapshot(), step(sim).hash()
    assert len(set(sim.world.columns.parts[: sim.world.count])) == 1
    sim.restore(saved)
    assert step(sim).hash() == after
    assert shown(sim, "alpha") == for_each(lambda n: (n / 100,))


def test_setting_a_field_to_what_it_is_still_starts_each_ones_duration_again(start, rocks):
    sim = start("""
        entities:
          dart:
            shape: {circle: self.id}
            velocity: [100, 0]
            steering: {accelerate: 60, duration: 0.1}
            rules: [{on: tick, if: time() < 0.52, do: {set: {self.steering.weave_period: 1}}}]
        levels: {one: {rules: [{on: start, do: {each: range(60), do: {spawn: dart}}}]}}
    """)
    darts = step(sim, 60).world.entities
    assert [each.velocity[0] for each in darts] == pytest.approx([136] * 60)
    assert [each.parts["shape"]["circle"] for each in darts] == for_each(float)
