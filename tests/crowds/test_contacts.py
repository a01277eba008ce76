"""A crowd's contacts on columns, against the same run one by one."""

import math
import pickle

import pytest

from ecsarcade import ContentError
from ecsarcade.crowds import turns
from ecsarcade.crowds.contacts import CrowdContacts
from tests.support import step, var

GAME = """
format: 1
vars: {score: 0, share: 0, last: none}
sounds: {blip: {pitch: C5}}
entities:
  gun: {spawner: {type: shot, every: 1 / 60, count: COUNT, speed: 600, spread: 360, spin: 7}}
  spark: {vars: {of: 0}}
  shot:
    vars: {power: 2}
    shape: SHAPE
    lifetime: 0.3
    states: {fresh: {rules: [{on: touch wall, do: SHOT}]}, spent: {}}
  wall:
    vars: {hp: 30}
    shape: {box: [14, 14]}
    rules: [{on: touch shot, do: WALL}]
levels:
  one:
    place: [{type: gun, at: [160, 120]}]
    rules:
      - on: start
        do: {each: range(12), do: {spawn: {type: wall, at: "vector(80, 30 * it) + [160, 120]"}}}
"""
NOTHING = "{let: {nothing: 0}}"
HITS, IN_ORDER = "run_hits", "run_in_order"


def game(shot, wall=NOTHING, shape="{box: [4, 4]}", count=24):
    text = GAME.replace("SHOT", shot).replace("WALL", wall).replace("SHAPE", shape)
    return text.replace("COUNT", str(count))


@pytest.fixture
def ways(monkeypatch):
    """The ways in which contacts have run on columns."""
    taken = set()

    def watched(name, run):
        def watch(*args):
            if (result := run(*args)) not in (None, False):
                taken.add(name)
            return result

        return watch

    for name in (HITS, IN_ORDER):
        monkeypatch.setattr(CrowdContacts, name, watched(name, getattr(CrowdContacts, name)))
    return taken


@pytest.mark.parametrize("shape", ["{box: [4, 4]}", "{circle: 2}"])
@pytest.mark.parametrize(
    ("shot", "wall", "are_hits"),
    [
        (NOTHING, "[{destroy: other}, {add: {game.score: other.power}}]", True),
        ("[{destroy: self}, {add: {game.score: 1}}]", NOTHING, True),
        ("{if: self.id % 2, then: {destroy: self}, else: {state: spent}}", NOTHING, True),
        ("{set: {self.velocity: other.position - self.position}}", NOTHING, True),
        ("{state: spent}", "{set: {other.power: self.id, other.heading: 0}}", True),
        ("[{destroy: self}, {add: {game.share: self.id / 7}}]", NOTHING, False),
        ("[{destroy: self}, {set: {game.last: self}}]", NOTHING, False),
        ("[{destroy: self}, {spawn: {type: spark, vars: {of: other.id}}}]", NOTHING, False),
        ("{sound: {name: blip, volume: self.id % 4 / 4}}", NOTHING, False),
        ("{set: {self.power: 'random(0, 9)'}}", NOTHING, False),
        ("[{wait: 0.03}, {set: {self.velocity: normal * 9}}, {destroy: other}]", NOTHING, False),
    ],
)
def test_on_columns_as_one_by_one(start, monkeypatch, ways, shape, shot, wall, are_hits):
    endings = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(game(shot, wall, shape))
        events = [list(step(sim).world.events) for _ in range(14)]
        endings.append((sim.state(), events))
    assert endings[0] == endings[1]
    assert IN_ORDER in ways
    assert (HITS in ways) == are_hits


def test_a_wall_takes_its_shots_in_turn_and_stops_none_once_it_has_fallen(start, monkeypatch, ways):
    shot = "[{destroy: self}, {add: {other.hp: -self.power, game.score: 1}}]"
    wall = "{if: self.hp <= 0, then: {destroy: self}}"
    endings = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = step(start(game(shot, wall, count=120)), 20)
        endings.append(sim.state())
    assert endings[0] == endings[1]
    assert ways == {IN_ORDER}
    # The wall is the older, so its rule comes first: the 16th shot finds no hit points left.
    assert var(sim, "score") == 12 * 16


def test_a_name_that_hides_other_is_not_taken_for_it(start, monkeypatch):
    wall = "[{let: {other: self}}, {add: {other.hp: -1}}]"
    endings = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        endings.append(step(start(game(NOTHING, wall, count=120)), 12).state())
    assert endings[0] == endings[1]


def test_one_with_a_part_in_several_contacts_finds_the_same_in_each(start, monkeypatch):
    wall = "{add: {game.score: count(touching(shot))}}"
    scores = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(game(NOTHING, wall, count=120).replace("speed: 600", "speed: 3000"))
        scores.append(var(step(sim, 6), "score"))
    assert scores[0] == scores[1] > 0


def test_a_snapshot_holds_the_hits_of_its_last_tick(start, ways):
    sim = step(start(game("[{destroy: self}, {add: {game.score: 1}}]", count=120)), 12)
    assert HITS in ways
    saved, before = pickle.dumps(sim.snapshot()), sim.hash()
    later = step(sim, 3).hash()
    sim.restore(pickle.loads(saved))
    assert sim.hash() == before
    assert step(sim, 3).hash() == later


def test_a_mistake_in_a_crowd_of_contacts_keeps_its_place(start, monkeypatch):
    messages = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        with pytest.raises(ContentError, match="division by zero") as caught:
            step(start(game("{set: {other.hp: 1 / (self.id < 70)}}")), 20)
        messages.append(str(caught.value).partition(".yaml")[2])
    assert messages[0] == messages[1]
