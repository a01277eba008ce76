"""A crowd's tweens, advanced together, do exactly what they do one by one."""

import json
import math
from random import Random

import pytest

import ecsarcade
from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.gameplay.tween.easing import EASINGS
from ecsarcade.gameplay.tween.records import Tween
from ecsarcade.simulation.reloading import reload
from tests.support import sampled, step

GAME = """
vars: {pace: 0, touches: 0}
entities:
  dot:
    vars: {n: 1, pair: [1, 2]}
    shape: {circle: 4}
    look: red
    gravity: 0
    steering: {}
    states: {shown: {}, bare: {look: null}, ball: {bounce: {}, solid: true}}
    rules: %s
levels:
  one:
    rules:
      - {on: start, do: {each: range(12), do: {spawn: dot}}}
      - {on: every 0.1, do: {spawn: {type: dot, at: [game.pace, 5]}}}
      - {on: every 0.25, do: {time_scale: {dot: "choice([1, 1, 0.3, 0, 2.5])"}}}
      - {on: start, do: {tween: {game.pace: 50, time: 0.4, repeat: yoyo}}}
"""
NUMBER, PAIR = "random(-99, 99)", ["random(0, 300)", 7]
PLAIN = {
    **dict.fromkeys(["x", "y", "vx", "n", "look.alpha", "look.angle", "rotation"], NUMBER),
    **dict.fromkeys(["position", "velocity", "look.stretch"], PAIR),
    "look.scale": "choice([1000, 0.5])",
}
LEADING = {
    **dict.fromkeys(["look.color", "look.tint"], "choice([blue, '#ffcc01'])"),
    **dict.fromkeys(["gravity", "steering.turn", "steering.thrust"], NUMBER),
    "shape.circle": "choice([0, 1, 60])",
}
OTHERS = {"pair": PAIR, "pair[0]": 5, "speed": 40, "look.glow": 3, "steering.force": PAIR}


def invent(seed):
    dice, rules = Random(seed), []
    others = dict(dice.sample(list(OTHERS.items()), seed % 3))
    goals = (PLAIN if seed % 4 else {}) | LEADING | others
    for on in ["spawn", *(f"every random(0.05, {dice.uniform(0.1, 1)})" for _ in range(3))]:
        tween = {f"self.{name}": goals[name] for name in dice.sample(list(goals), 2)}
        tween["time"] = dice.choice([0, 0.1, "random(0.1, 0.6)"])
        tween["ease"] = dice.choice(list(EASINGS))
        tween["repeat"] = dice.choice(["once", "once", "loop", "yoyo"])
        rules.append({"on": on, "if": "chance(0.7)", "do": {"tween": tween}})
    rules.append({"on": "after random(0.3, 2)", "do": {"destroy": "self"}})
    rules.append({"on": "touch dot", "do": {"add": {"game.touches": "self.id + normal.x"}}})
    rules.append({"on": "after random(0.5, 9)", "do": {"state": "ball"}})
    return GAME % json.dumps(rules)


def history(sim, ticks):
    return [
        (step(sim).state(), [dict(each.parts) for each in sim.world.entities]) for _ in range(ticks)
    ]


@pytest.fixture
def steps_alone(monkeypatch):
    """A list that gets an item whenever one tween is advanced by itself."""
    steps, advance = [], Tween.advance
    monkeypatch.setattr(Tween, "advance", lambda *args: steps.append(None) or advance(*args))
    return steps


@pytest.mark.parametrize("seed", sampled(range(24), 4))
def test_invented_tweens_agree_together_alone_and_restored(start, monkeypatch, steps_alone, seed):
    monkeypatch.setattr(turns, "SMALLEST", math.inf)
    expected, all_steps = history(start(invent(seed)), 70), len(steps_alone)
    steps_alone.clear()
    monkeypatch.setattr(turns, "SMALLEST", 2)
    sim = start(invent(seed))
    assert history(sim, 30) == expected[:30]
    saved = sim.snapshot()
    assert history(sim, 40) == expected[30:]
    assert len(steps_alone) < all_steps or "shape.circle" in invent(seed)
    sim.restore(saved)
    assert history(sim, 40) == expected[30:]


def restored(sim, _write):
    sim.restore(sim.snapshot())


def edited(sim, write):
    reload(sim, ecsarcade.load(write(invent(1) + "title: Edited")))


def thinned(sim, _write):
    sim.world.destroy(sim.world.entities[1:])


@pytest.mark.parametrize("event", [lambda *_: None, restored, edited, thinned])
def test_tweens_keep_their_time_while_nothing_looks(start, write, monkeypatch, event):
    """A hash brings their records up to date, so one in each tick could hide a fault."""
    hashes = []
    for smallest in (math.inf, 8):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        event(sim := step(start(invent(1)), 25), write)
        step(sim, 25).close()
        hashes.append(sim.hash())
    assert hashes[0] == hashes[1]


@pytest.mark.parametrize("smallest", [2, math.inf])
def test_one_begun_by_a_press_takes_its_first_step_a_tick_later(start, monkeypatch, smallest):
    monkeypatch.setattr(turns, "SMALLEST", smallest)
    sim = start(GAME % "[{on: press fire, do: {tween: {self.n: 61, time: 1}}}]")
    for _ in range(2):  # the second finds a table that is already there
        before = sim.world.entities[0].vars["n"]
        assert step(sim, held=["fire"]).world.entities[0].vars["n"] == before
        assert step(sim).world.entities[0].vars["n"] == pytest.approx(before + (61 - before) / 60)


@pytest.mark.parametrize("repeat", ["once", "loop", "yoyo"])
@pytest.mark.parametrize(
    ("shape", "goal"),
    [
        ("circle: self.id % 2 * 40", "shape.circle: 41 - self.shape.circle"),
        ("box: [99, 3]", "rotation: 190"),
    ],
)
def test_a_crowd_that_grows_or_turns_touches_what_each_would(
    start, monkeypatch, steps_alone, shape, goal, repeat
):
    rules = f"""
      - on: spawn
        do:
          - set: {{self.position: [self.id * 31, self.id % 4 * 30], self.vy: self.id % 3 * 900}}
          - set: {{self.shape.{shape}}}
          - tween: {{self.{goal}, self.look.color: blue, time: 0.06, repeat: {repeat}}}
      - {{on: touching dot, do: {{add: {{game.touches: self.id + normal.x}}}}}}"""
    monkeypatch.setattr(turns, "SMALLEST", math.inf)
    expected, all_steps = history(start(GAME % rules), 14), len(steps_alone)
    steps_alone.clear()
    monkeypatch.setattr(turns, "SMALLEST", 2)
    assert history(start(GAME % rules), 14) == expected
    assert len(steps_alone) < all_steps / 2


@pytest.mark.parametrize("target", ["alpha: 0", "color: blue"])
@pytest.mark.parametrize("smallest", [2, math.inf])
def test_a_tween_of_a_look_that_is_gone_fails_at_its_line(start, monkeypatch, smallest, target):
    monkeypatch.setattr(turns, "SMALLEST", smallest)
    rules = f"""
      - {{on: spawn, do: {{tween: {{self.look.{target}, time: 1}}}}}}
      - {{on: after 0.1, if: self.id == 7, do: {{state: bare}}}}"""
    sim = start(GAME % rules)
    with pytest.raises(ContentError, match=r":11:\d+: .*dot has no look now"):
        step(sim, 9)
    assert sim.world.tick == 7
