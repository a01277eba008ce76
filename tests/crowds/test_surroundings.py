"""What a crowd finds around it on columns is what each would find in its own turn."""

import importlib
import math

import pytest

from ecsarcade.crowds import turns
from tests.crowds.test_invented_games import SCRIPTS
from tests.support import sampled, step

GAME = """
size: [200, 160]
grid: {cell: 16, origin: [-3, 5]}
entities:
  food: {tags: [thing], shape: {circle: 5}, edges: bounce}
  plank: {tags: [thing], shape: {box: [120, 4]}, steering: {spin: 200}}
  tile: {tags: [thing], shape: {box: [16, 16]}}
  mark: {tags: [thing]}
  eater:
    tags: [thing]
    vars: {found: []}
    shape: {box: [16, 16]}
    edges: bounce
    rules: [{on: tick, do: [FIRST, {set: {self.found: "QUESTION"}}, LAST]}]
levels:
  one:
    place: [{type: plank, at: [100, 80]}]
    rules:
      - on: start
        do:
          - each: range(20)
            do:
              - spawn: {type: food, at: [it * 9, it * 7], speed: 900, heading: it * 47}
              - spawn: {type: tile, at: "cell_centre([it % 7, it // 3])"}
              - spawn: {type: mark, at: [it * 16 - 3, 21]}
              - spawn:
                  type: eater
                  at: cell_centre([it % 9, it // 4])
                  velocity: vector(it % 3 * 1400, it * 45)
      - {on: every 0.05, do: [{destroy: first(food)}, {set: {first(tile).x: "random(0, 99)"}}]}
"""
NOTHING = "{let: {unused: 0}}"
QUESTIONS = [
    *(f"touching({kind})" for kind in ("food", "plank", "tile", "mark", "thing")),
    *(f"on_cell(self, {kind})" for kind in ("food", "plank", "mark", "thing")),
    "on_cell(self.position + [16, -16], tile)",
    "on_cell([40, 21], mark)",
    "[count(touching(food)), first(touching(thing)), any(on_cell(self, tile))]",
    "[count(touching(thing)), len(touching(plank)), any(touching(tile))]",
    "[1 if touching(food) else 2, not on_cell(self, thing), count(on_cell([40, 21], mark))]",
    "[cell_of(self), cell_of([-self.x, 5]), cell_centre([-self.x / 9, self.y / 7])]",
]


@pytest.fixture
def play(start, monkeypatch):
    """Gives the state after each tick, and how many turns ran on columns."""
    monkeypatch.syspath_prepend(SCRIPTS)
    twins = importlib.import_module("fuzzing.twins")

    def play_(smallest, question, first=NOTHING, last=NOTHING):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(
            GAME.replace("QUESTION", question).replace("FIRST", first).replace("LAST", last)
        )
        sim.world.observer = tally = twins.Tally()
        return [step(sim).state() for _ in range(12)], tally.runs["on columns"]

    return play_


@pytest.mark.parametrize("question", QUESTIONS)
def test_it_runs_on_columns(play, question):
    assert play(4, question) == (play(math.inf, question)[0], 12 * 20)


@pytest.mark.parametrize("question", sampled(QUESTIONS, 3))
@pytest.mark.parametrize("when", ["first", "last"])
@pytest.mark.parametrize(
    "change",
    [
        "{add: {self.x: 7}}",
        "{add: {self.rotation: 20}}",
        "{set: {self.shape.box: '[self.id % 30, 9]'}}",
        "{if: self.id % 8 == 1 and time() > 0.1, then: {destroy: self}}",
        "{if: self.id % 8 == 1, then: {spawn: food}}",
    ],
)
def test_it_sees_what_the_crowd_has_changed_so_far(play, question, when, change):
    assert play(4, question, **{when: change})[0] == play(math.inf, question, **{when: change})[0]
