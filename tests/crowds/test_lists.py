"""Lists of another length for each of a crowd, against the same worked out in turn."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import neighbours, ragged, turns
from ecsarcade.crowds.pauses import Pauses
from tests.support import step

GAME = """
vars: {total: 0.1, reach: 45}
entities:
  thing:
    abstract: true
    vars: {a: self.id % 7, b: 0, pal: none, spot: [0, 0], kept: [], path: range(self.id % 4)}
    shape: {circle: 15}
    velocity: [self.id * 9, 30]
  post: {extends: thing}
  ant:
    extends: thing
    rules:
      - on: tick
        do:
          - let: {near: "NEAR"}
          - ACTION
levels:
  one:
    rules:
      - on: start
        do:
          each: range(48)
          do: {spawn: {type: ant if it % 3 else post, at: [it * 53 % 300, it * 37 % 200]}}
      - {on: after 0.05, do: {destroy: first(post)}}
"""
IN_REACH = "[e for e in all(thing) if e != self and distance(self, e) < game.reach + self.a]"


@pytest.fixture
def play(start, monkeypatch):
    def play_(smallest, action, near=IN_REACH):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        return step(start(GAME.replace("NEAR", near).replace("ACTION", action)), 6)

    return play_


def agrees_on_columns(play, *rule):
    sim = play(2, *rule)
    assert sim.state() == play(math.inf, *rule).state()
    return bool(sim.game.prefabs["ant"].for_crowds) and not sim.world.resource(Pauses)


@pytest.mark.parametrize(
    "action",
    [
        "set: {self.b: count(near) + len(near) / 9 + any(near) + all_true(e.a for e in near)}",
        "set: {self.b: sum(e.x / 7 for e in near) + sum(e.a > 2 for e in near)}",
        "{if: near, then: {set: {self.spot: sum(e.position / 3 for e in near)}}}",
        "{if: near, then: {set: {self.b: min(e.y for e in near) - max(e.a for e in near)}}}",
        "set: {self.pal: least(e.a % 3 for e in near)}",
        "set: {self.pal: most(e.a % 3 for e in near)}",
        "set: {self.pal: first(near)}",
        "{if: near, then: {set: {self.pal: 'near[-1 - self.id % len(near)]'}}}",
        "set: {self.pal: 'choice([e for e in all(post) if e.id < self.id or e.id == 4])'}",
        "set: {self.kept: '[[e, f.a] for e in near for f in near if e.id < f.id]'}",
        "set: {self.kept: '[len([f for f in near if f.x < e.x]) for e in near]'}",
        "set: {self.kept: 'sorted([n * self.a for n in self.path])'}",
        "{each: self.path, do: {add: {self.b: it / 7, game.total: self.x / 9}}}",
        "{each: touching(post), do: {add: {it.b: self.x / 7, self.b: 1}}}",
        "{each: all(post), do: {if: 'distance(it, self) <= 50', then: {add: {self.b: it.y / 7}}}}",
    ],
)
@pytest.mark.parametrize("most_flat", [7, 16_384])
def test_on_columns(play, monkeypatch, action, most_flat):
    monkeypatch.setattr(ragged, "_MOST_FLAT", most_flat)
    assert agrees_on_columns(play, action)


def test_items_that_draw_get_their_numbers_in_order(play):
    near = "[random(0, e.id) + random(0, 1) for e in all(post) if e.id < self.id]"
    assert agrees_on_columns(play, "set: {self.kept: near}", near)


@pytest.mark.parametrize(
    "then",
    [
        "{add: {self.x: 30}}",
        "{add: {self.a: 9}}",
        "{add: {far: 25}}",
        "{add: {game.reach: 1}}",
    ],
)
def test_a_loop_that_changes_its_reach_finds_what_comes_into_it(play, then):
    test = "'distance(self, it) < far + self.a + game.reach'"
    loop = f"{{each: all(post), do: {{if: {test}, then: [{then}, {{add: {{self.b: 1}}}}]}}}}"
    agrees_on_columns(play, f"{{if: true, then: [{{let: {{far: 0}}}}, {loop}]}}", "0")


def test_only_those_near_enough_are_measured(play, monkeypatch):
    within, counts = neighbours.within, []

    def counted(*arguments):
        counts.append((found := within(*arguments)).counts.sum())
        return found

    monkeypatch.setattr(neighbours, "within", counted)
    play(2, "set: {self.b: len(near)}")
    assert 0 < max(counts) < 32 * 48 / 4


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("set: {self.pal: 'near[5]'}", "is outside a list of"),
        ("set: {self.b: min(e.x for e in near if e.a == 1)}", "an empty list has no min"),
        ("set: {self.b: sum(1 / e.a for e in near)}", "zero"),
        ("set: {self.b: 'len([1 for e in near for n in range(99999 + e.a)])'}", "length limit"),
    ],
)
def test_a_mistake_is_the_same_on_columns(play, action, message):
    errors = []
    for smallest in (2, math.inf):
        with pytest.raises(ContentError, match=message) as caught:
            play(smallest, action)
        errors.append(str(caught.value).partition(".yaml")[2])
    assert errors[0] == errors[1]
