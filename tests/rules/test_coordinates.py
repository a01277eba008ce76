"""Setting the x or the y of a built-in vector."""

import math

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from tests.support import step

GAME = """
entities:
  ant:
    vars: {seen: [0, 0]}
    shape: {box: [4, 6]}
    look: {offset: [4, 6]}
    steering: {force: [4, 6]}
    rules: [{on: tick, do: [ACTIONS]}]
levels:
  one:
    rules:
      - {on: start, do: {each: range(3), do: {spawn: {type: ant, at: [4, 6], velocity: [4, 6]}}}}
"""


@pytest.fixture(params=[2, math.inf], ids=["together", "alone"])
def play(request, start, monkeypatch):
    monkeypatch.setattr(turns, "SMALLEST", request.param)
    return lambda actions: step(start(GAME.replace("ACTIONS", actions)))


@pytest.mark.parametrize(
    "name", ["position", "velocity", "shape.box", "look.offset", "steering.force"]
)
@pytest.mark.parametrize(
    ("verb", "part", "seen"),
    [
        ("set", ".x", [9, 6]),
        ("set", "[1]", [4, 9]),
        ("add", "[0]", [13, 6]),
        ("add", ".y", [4, 15]),
    ],
)
def test_the_other_coordinate_stays(play, name, verb, part, seen):
    sim = play(f"{{{verb}: {{'self.{name}{part}': 9}}}}, {{set: {{self.seen: self.{name}}}}}")
    assert [each["vars"]["seen"] for each in sim.state()["entities"]] == [seen] * 3
    assert not sim.world.resource(Pauses)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("{add: {self.shape.box.y: -7}}", r":7:36: error: a box's width and height lie between"),
        ("{set: {self.attach.offset.x: 1}}", r":7:41: error: .*needs the attach component"),
        (
            "{set: {self.vx: 1e308}}, {add: {self.velocity.x: 1e308}}",
            r":7:61: error: .*not a finite number",
        ),
        ("{set: {'self.velocity[2]': 1}}", r":7:36: error: index 2 is outside a list of 2"),
    ],
)
def test_a_mistake_is_reported_at_the_target(play, actions, message):
    with pytest.raises(ContentError, match=message):
        play(actions)
