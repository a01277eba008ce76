"""A default may read any other part of its own entity, in whatever order they are written."""

import itertools
import math

import pytest

import ecsarcade
from ecsarcade.crowds import turns
from ecsarcade.revisions import under
from tests.support import of_type, one, step

PLACED = "levels: {a: {place: [{type: ball, at: [100, 100]}]}}"


def ball(*keys, rest=PLACED):
    return "format: 1\nentities:\n  ball:\n" + "".join(f"    {key}\n" for key in keys) + rest


def test_a_velocity_reads_the_shape(start):
    keys = "vars: {size: 3}", "shape: {circle: 8 * self.size}", "velocity: [self.shape.circle, 0]"
    assert one(start(ball(*keys)), "ball")["velocity"] == [24, 0]


CHAIN = [
    "vars: {size: 3, seen: self.look.scale + self.rotation}",
    "shape: {circle: 8 * self.size}",
    "velocity: [self.width, 0]",
    "lifetime: self.speed / 24",
    "look: {scale: self.lifetime}",
]


def test_the_written_order_does_not_count(start):
    for keys in itertools.permutations(CHAIN):
        made = one(start(ball(*keys, "rotation: 40")), "ball")
        assert (made["velocity"], made["vars"]["seen"]) == ([48, 0], 42), keys


@pytest.mark.parametrize(
    ("read", "component", "value"),
    [
        ("self.vx", "velocity: [self.size, 4]", 3),
        ("self.heading", "velocity: [0, self.size]", 90),
        ("self.height", "shape: {box: [1, self.size]}", 3),
        ("self.rotation", "rotation: 30", 30),
        ("self.rotation", "rotation: self.size", 3),
        ("self.gravity", "gravity: self.size", 3),
        ("self.seat", "seat: self.size", 3),
        ("self.move.speed", "move: {speed: self.size}", 3),
    ],
)
def test_a_variable_reads_a_component(start, read, component, value):
    sim = start(ball(f"vars: {{seen: {read}, size: 3}}", component))
    assert one(sim, "ball")["vars"]["seen"] == value


def test_a_crowd_is_spawned_as_one_by_one(start, monkeypatch):
    rest = """\
  nest: {rules: {on: tick, do: {spawn: {type: ball, vars: {size: self.id}}}}}
rules: [{on: start, do: {each: range(60), do: {spawn: nest}}}]
"""
    endings = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = step(start(ball(*CHAIN[::-1], "rotation: 40", rest=rest)), 2)
        endings.append(sim.state())
    assert endings[0] == endings[1]
    assert sim.game.prefabs["ball"].for_crowds
    assert of_type(sim, "ball")[4]["velocity"] == [80, 0]


@pytest.mark.parametrize(
    ("given", "values"), [("a", [10, 12, 11]), ("b", [11, 10, 12]), ("c", [12, 11, 10])]
)
def test_a_circle_begins_at_what_the_spawn_gives(start, given, values):
    rest = f"levels: {{a: {{place: [{{type: ball, vars: {{{given}: 10}}}}]}}}}"
    sim = start(ball("vars: {a: self.b + 1, b: self.c + 1, c: self.a + 1}", rest=rest))
    assert [one(sim, "ball")["vars"][name] for name in "abc"] == values


def test_a_circle_through_a_branch_that_is_not_taken(start):
    circle = "{a: 1 if OWNER.easy else OWNER.b, b: OWNER.a + 1, easy: true}"
    rest = f"vars: {circle.replace('OWNER', 'game')}\n{PLACED}"
    sim = start(ball(f"vars: {circle.replace('OWNER', 'self')}", rest=rest))
    assert one(sim, "ball")["vars"]["b"] == sim.state()["vars"]["b"] == 2


def test_an_old_replay_keeps_its_zero(write):
    with under(1):
        game = ecsarcade.load(write(ball("vars: {seen: self.rotation}", "rotation: 30")))
    with ecsarcade.Simulation(game) as sim:
        assert one(sim, "ball")["vars"]["seen"] == 0
