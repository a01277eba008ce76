import pytest

import ecsarcade
from ecsarcade.core.controls import Input
from ecsarcade.gameplay.controls import controls_of
from ecsarcade.simulation.reloading import reload
from ecsarcade.storage.replays import open_replay, recording
from tests.support import of_type, problems, step, var

GAME = """
vars: {tick: 1, lefts: [], seconds: [], fires: 0, releases: 0}
controls:
  left: {repeat: REPEAT}
rules:
  - {on: press left, do: {append: {game.lefts: game.tick}}}
  - {on: press p2_left, do: {append: {game.seconds: game.tick}}}
  - {on: press fire, do: {add: {game.fires: 1}}}
  - {on: release left, do: {add: {game.releases: 1}}}
  - {on: tick, do: {add: {game.tick: 1}}}
"""
BLOCKS = GAME.replace("REPEAT", "{after: 0.17, every: 0.033}")


@pytest.mark.parametrize(
    ("repeat", "ticks"),
    [
        ("{after: 0.17, every: 0.033}", [1, 11, 13, 15]),
        ("0.1", [1, 7, 13]),
        ("{after: 0, every: 0.1}", [1, 2, 8, 14]),
        ("{after: 0.2, every: 0}", [1, 13, 14, 15]),
        ("null", [1]),
    ],
)
def test_a_held_control_is_pressed_again(start, repeat, ticks):
    sim = step(start(GAME.replace("REPEAT", repeat)), 15, {"left", "fire"})
    assert (var(sim, "lefts"), var(sim, "fires"), var(sim, "releases")) == (ticks, 1, 0)


def test_each_press_and_each_seat_counts_for_itself(start):
    sim = step(start(BLOCKS), 4, {"left"})
    step(step(sim, 1, {"p2_left"}), 12, {"left", "p2_left"})
    assert (var(sim, "lefts"), var(sim, "seconds")) == ([1, 6, 16], [5, 15, 17])


def test_a_crowd_hears_the_repeats(start):
    sim = start("""
        controls: {left: {repeat: 0.05}}
        entities:
          dot: {vars: {n: 0}, rules: [{on: press left, do: {add: {self.n: 1}}}]}
        rules: [{on: start, do: {each: range(100), do: {spawn: dot}}}]
    """)
    assert {dot["vars"]["n"] for dot in of_type(step(sim, 10, {"left"}), "dot")} == {4}


def test_the_count_is_in_snapshots_hashes_and_replays(start, tmp_path):
    sim = step(start(BLOCKS), 6, {"left"})
    other = ecsarcade.Simulation(sim.game)
    other.restore(sim.snapshot())
    assert var(step(other, 8, {"left"}), "lefts") == [1, 11, 13]
    assert other.hash() == step(sim, 8, {"left"}).hash()

    silent = "controls: {left: {repeat: 1}}\nrules: [{on: press left, do: []}]"
    early, late = step(start(silent), 4, {"left"}), step(step(start(silent)), 3, {"left"})
    assert early.hash() != late.hash()

    with recording(start(BLOCKS), tmp_path / "run.replay") as advance:
        for _ in range(14):
            advance(Input(frozenset({"p1_left"})))
    playback, _ = open_replay(tmp_path / "run.replay")
    assert playback.verify()
    assert var(playback.sim, "lefts") == [1, 11, 13]


def test_an_edit_changes_the_pace_of_a_control_that_is_held(start, write):
    sim = step(start(BLOCKS), 2, {"left"})
    reload(sim, ecsarcade.load(write(GAME.replace("REPEAT", "0.05"))))
    assert var(step(sim, 6, {"left"}), "lefts") == [1, 4, 7]


def test_repeat_alone_hides_no_control_from_players(start):
    assert [c.name for c in controls_of(start(BLOCKS).game) if c.is_listed] == ["left", "fire"]


@pytest.mark.parametrize(
    ("repeat", "words"),
    [("{after: 0.2}", "every"), ("-1", "a number from 0"), ("game.tick", "")],
)
def test_a_wrong_repeat_is_refused_at_its_place(write, repeat, words):
    ((line, _, message),) = problems(write(GAME.replace("REPEAT", repeat)))
    assert line == 3
    assert words in message
