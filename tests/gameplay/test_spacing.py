"""`steering.separate`."""

import numpy as np
import pytest

from ecsarcade.gameplay.steering import system
from tests.support import of_type, problems, step

GAME = """
format: 1
size: [800, 600]
{extra}
entities:
  player: {{}}
  wall: {{shape: {{box: [2, 600]}}, solid: true}}
  zombie:
    shape: {{circle: 4}}
    steering: {{home: player, separate: {{from: zombie, distance: 10}}}}
    {part}
levels:
  one:
    place: [{place}]
    rules: [{{on: start, do: {{wave: {{type: zombie, count: {count}, at: "{at}"}}}}}}]
"""


def game(count, at, part="", place="{type: player, at: [400, 300]}", extra=""):
    return GAME.format(count=count, at=at, part=part, place=place, extra=extra)


def horde(count):
    return game(count, "[random(200, 600), random(100, 500)]", "velocity: [60, 0]")


def places(sim):
    return np.array([each["position"] for each in of_type(sim, "zombie")])


def nearest_gaps(sim):
    at = places(sim)
    return np.sort(np.linalg.norm(at[:, None] - at, axis=2))[:, 1]


def test_a_horde_closes_in_and_keeps_its_distance_and_speed(start):
    sim = step(start(horde(400)), 400)
    assert nearest_gaps(sim).min() > 7
    assert np.linalg.norm(places(sim) - (400, 300), axis=1).max() < 135
    assert [np.hypot(*z["velocity"]) for z in of_type(sim, "zombie")] == pytest.approx([60] * 400)


def test_a_heap_on_one_spot_spreads_out(start):
    assert nearest_gaps(step(start(game(60, "[400, 300]")), 200)).min() > 9


def test_a_pair_parts_across_the_seam_of_a_ring(start):
    sim = start(game(1, "[798, 9]", place="{type: zombie, at: [2, 9]}", extra="field_wraps: x"))
    assert places(step(sim, 60))[:, 0] == pytest.approx([5, 795])


@pytest.mark.parametrize("part", ["bounce: {}", "gravity: 0\n    walker: {controls: false}"])
def test_none_is_pushed_through_a_wall(start, part):
    sim = start(
        game(40, "[random(380, 394), random(290, 310)]", part, "{type: wall, at: [400, 300]}")
    )
    for _ in range(90):
        assert places(step(sim))[:, 0].max() < 395.5
    assert np.median(nearest_gaps(sim)) > 9


def test_a_bouncing_horde_stays_behind_its_wall_at_its_own_speed(start):
    place = "{type: wall, at: [400, 300]}, {type: player, at: [500, 300]}"
    part = "bounce: {}\n    velocity: [60, 0]"
    sim = step(start(game(150, "[random(300, 390), random(200, 400)]", part, place)), 240)
    assert 380 < places(sim)[:, 0].max() < 395.5
    assert [np.hypot(*z["velocity"]) for z in of_type(sim, "zombie")] == pytest.approx([60] * 150)


def test_none_is_pushed_past_an_edge_that_stops_it(start):
    sim = step(start(game(40, "[random(785, 795), random(290, 310)]", "edges: stop")), 90)
    assert places(sim)[:, 0].max() <= 796


def test_steering_one_by_one_and_a_restore_give_the_same_bits(start, monkeypatch):
    sim = step(start(horde(80)), 60)
    saved, expected = sim.snapshot(), step(sim, 60).hash()
    sim.restore(saved)
    monkeypatch.setattr(system, "FEW", 1000)
    assert step(sim, 60).hash() == expected


def test_a_state_can_bring_it_and_it_ends_with_the_duration(start):
    sim = start("""
        format: 1
        entities:
          rock: {}
          zombie:
            states:
              shy: {steering: {separate: {from: rock, distance: 16}, duration: 0.05}}
        levels: {one: {place: [{type: rock, at: [0, 0]}, {type: zombie, at: [8, 0]}]}}
    """)
    assert places(step(sim, 30)).tolist() == [[8 + 2 + 1.5, 0]]


def test_a_playtest_does_not_take_those_that_wait_for_stuck(write, cli, tmp_path):
    path = write(
        game(1, "[400, 309]", "velocity: [0, -60]", "{type: wall, at: [400, 300]}")
        .replace("home: player, ", "")
        .replace("from: zombie", "from: wall")
    )
    code, printed = cli("playtest", path, "--ticks", 400, "--jobs", 1, "--out", tmp_path / "found")
    assert (code, "stuck:" in printed) == (0, False), printed


def test_mistakes_name_their_place(write):
    text = horde(1).replace("from: zombie, distance: 10", "from: zombi, distance: 0")
    (line, _, kind), (_, _, distance) = problems(write(text))
    assert line == 9
    assert "did you mean 'zombie'" in kind
    assert "a number from 0.01" in distance
