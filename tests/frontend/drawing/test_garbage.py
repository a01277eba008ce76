"""A frame frees what it made at once. What waits for the collector costs memory, and time too."""

import gc

import pytest

from ecsarcade import Renderer

GAME = """
format: 1
vars: {{total: 0}}
entities:
  gun: {{spawner: {{type: dot, every: 1 / 60, count: 60, speed: 90, spread: 360}}}}
  dot: {{shape: {{box: [4, 4]}}, look: {look}, lifetime: 0.1, rules: {rules}}}
levels:
  one: {{place: [{{type: gun, at: [100, 100]}}]}}
"""


@pytest.mark.parametrize(
    ("look", "rules"),
    [
        ("red", "[]"),
        ("{color: red, alpha: 0.5, turn: heading}", "[]"),
        ("red", "[{on: tick, do: {set: {game.total: game.total + 1}}}]"),  # a batch in vain
        ("red", "[{on: tick, do: {each: 'range(randint(0, 2))', do: {add: {self.x: 1}}}}]"),
    ],
)
def test_a_changing_crowd_leaves_no_cycles(start, look, rules):
    sim = start(GAME.format(look=look, rules=rules))
    renderer = Renderer(sim.game)

    def play():
        for _ in range(12):
            sim.step()
            renderer.draw(sim)

    play()
    gc.collect()
    gc.disable()
    try:
        play()
        assert gc.collect() == 0
    finally:
        gc.enable()
