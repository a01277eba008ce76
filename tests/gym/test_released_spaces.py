"""Agents that were trained on the first release still run.

The sample holds what that release gave. A type has 4 slots in a level, unless `slots` says more.
"""

import json
from pathlib import Path

import pytest

import ecsarcade
import ecsarcade.gym

RELEASED = json.loads((Path(__file__).parents[1] / "samples" / "spaces-1.json").read_text("utf-8"))
NUMBERS = ("present", "x", "y", "vx", "vy", "width", "height")
GAME = """
size: [200, 100]
agent: {sees: [rock, ship, gem]}
entities:
  ship: {shape: {box: [20, 10]}}
  rock: {shape: {circle: 2}}
  gem: {extends: rock}
levels:
  one: {place: [ship, {type: rock, at: [0, 0]}]}
"""


@pytest.mark.parametrize("name", RELEASED)
def test_each_level_keeps_its_observation_and_actions(name):
    game, released = ecsarcade.load(name), RELEASED[name]
    for level, slots in released["slots"].items():
        env = ecsarcade.gym.make(game, level=None if level == "default" else level)
        names = [
            f"{type_}[{slot}].{number}"
            for type_ in released["types"].split()
            for slot in range(slots.get(type_, 4))
            for number in NUMBERS
        ]
        assert env.feature_names == names, level
        assert env.observation_space.shape == (len(names),)
        assert env.action_names == released["actions"].split(), level


def present(env):
    values = zip(env.feature_names, env.reset(seed=0)[0], strict=True)
    return [name.split(".")[0] for name, value in values if name.endswith("present") and value]


def test_new_types_leave_the_shape_alone_and_heirs_fill_the_nearest_slots(write):
    mod = write("""
        entities:
          ufo: {shape: {circle: 5}}
          boulder: {extends: rock}
          ruby: {extends: gem}
          dust: {extends: rock, shape: null}
        rules: [{on: start, do: {each: [ufo, boulder, dust, ruby, ruby, ruby, ruby, ruby], do: {spawn: it}}}]
    """)  # noqa: E501
    plain, modded = (ecsarcade.gym.make(write(GAME), mods=mods) for mods in ([], [mod]))
    assert modded.feature_names == plain.feature_names
    assert present(plain) == ["rock[0]", "ship[0]"]
    assert present(modded) == ["rock[0]", "rock[1]", "ship[0]", *(f"gem[{n}]" for n in range(4))]
    assert present(ecsarcade.gym.make(write(GAME), mods=[mod], entities={"ufo": 1})) == ["ufo[0]"]


def test_slots_can_be_fixed_for_a_level(write):
    text = GAME.replace("gem]}", "gem], slots: {one: {rock: 6}}}") + "  two: {}"
    shapes = [
        ecsarcade.gym.make(write(text), level=n).observation_space.shape for n in ("one", "two")
    ]
    assert shapes == [(7 * 14,), (7 * 12,)]


def test_a_type_that_is_gone_keeps_its_slots_and_is_warned_of(write):
    game = ecsarcade.load(write(GAME), [write("entities: {gem: null}")])
    assert ecsarcade.gym.make(game).feature_names == ecsarcade.gym.make(write(GAME)).feature_names
    (warning,) = game.warnings
    assert warning.place.line == 2
    assert "empty slots for the unknown entity type 'gem'" in warning.message
