import math
import re
from pathlib import Path

import pytest
from pytest import approx

from tests.support import of_type, one, problems, step

HEAD = "format: 1\ntitle: T\nsize: [400, 400]\n"


def flight(steering, launch="velocity: [100, 0]", more="", place="", rules=""):
    return f"""{HEAD}
entities:
  dart: {{steering: {{{steering}}}, {more}}}
  prey: {{}}
levels:
  only:
    place: [{{type: dart, at: [0, 0], {launch}}}, {place}]
    rules: [{rules}]
"""


@pytest.mark.parametrize(
    ("steering", "velocity"),
    [
        ("accelerate: 50", [150, 0]),
        ("accelerate: 500, max_speed: 120", [120, 0]),
        ("accelerate: -500", [0, 0]),
        ("accelerate: -500, min_speed: 30", [30, 0]),
        ("drag: 2", [100 / math.e**2, 0]),
        ("force: [-10, 40]", [90, 40]),
        ("turn: 90", [0, 100]),
        ("turn: -180, duration: 0.5", [0, -100]),
        ("home: prey", [100, 0]),
        ("home: dart", [100, 0]),
    ],
)
def test_velocity_after_a_second(start, steering, velocity):
    assert one(step(start(flight(steering)), 60), "dart")["velocity"] == approx(velocity, abs=1e-6)


def test_it_sets_off_along_the_heading_that_it_stopped_with(start):
    again = '{on: after 1, do: {set: {"first(dart).steering.accelerate": 60}}}'
    sim = start(flight("accelerate: -900", "velocity: [0, -100]", rules=again))
    assert one(step(sim, 119), "dart")["velocity"] == approx([0, -60], abs=1e-6)


def test_homing_takes_the_nearest_at_its_rate(start):
    prey = "{type: prey, at: [0, 900]}, {type: prey, at: [0, -300]}"
    sim = start(flight("home: prey, home_rate: 90", place=prey))
    assert one(step(sim, 30), "dart")["velocity"] == approx([70.71, -70.71], abs=0.01)
    assert min(math.dist(one(step(sim), "dart")["position"], (0, -300)) for _ in range(240)) < 2


def test_a_weave_is_centred_on_its_course(start):
    sim = start(flight("weave: 45"))
    ys = [one(step(sim), "dart")["position"][1] for _ in range(600)]
    assert max(ys) > 10
    assert min(ys) == approx(-max(ys), abs=0.01)


def test_a_frozen_entity_does_not_steer(start):
    freeze = "{on: start, do: {time_scale: {dart: 0}}}"
    sim = start(flight("turn: 90, max_speed: 5", rules=freeze))
    assert one(step(sim, 30), "dart")["velocity"] == [100, 0]


def test_a_spinning_bar_sweeps_what_it_did_not_touch(start):
    sim = start(f"""{HEAD}
entities:
  bar: {{shape: {{box: [100, 4]}}, steering: {{spin: 90}}}}
  fly: {{shape: {{circle: 2}}, rules: [{{on: touch bar, do: {{destroy: self}}}}]}}
levels: {{only: {{place: [bar, {{type: fly, at: [200, 240]}}]}}}}
""")
    assert of_type(step(sim, 50), "fly")
    assert not of_type(step(sim, 10), "fly")


def test_the_ship_in_the_docs_turns_and_thrusts(start):
    doc = (Path(__file__).parents[2] / "docs" / "steering.md").read_text(encoding="utf-8")
    sim = step(start(re.search(r"```yaml\n(.*?)```", doc, re.S)[1]), 45, {"right"})
    vx, vy = one(step(sim, 120, {"up"}), "ship")["velocity"]
    assert (vx, vy) == approx((0, 320), abs=1e-6)


def test_a_volley_of_ten_thousand_all_come_home(start):
    sim = start(f"""{HEAD}
entities:
  dart: {{steering: {{home: prey, home_rate: 100000}}}}
  prey: {{}}
levels:
  only:
    place: [{{type: prey, at: [0, 0]}}]
    rules:
      - on: start
        do: {{volley: {{type: dart, at: [0, 0], count: 10000, spread: 360, radius: 90, speed: 60}}}}
""")
    darts = of_type(step(sim, 30), "dart")
    assert [math.hypot(*dart["position"]) for dart in darts] == approx([60] * 10000)


def test_an_unknown_kind_is_found_at_load(tmp_path):
    (tmp_path / "game.yaml").write_text(flight("home: pray"), encoding="utf-8")
    ((line, _, message),) = problems(tmp_path)
    assert line == 6
    assert "did you mean 'prey'" in message


@pytest.mark.parametrize(("duration", "speed"), [("", 160), (", duration: 0.1", 136)])
def test_setting_a_field_to_what_it_is_starts_only_a_duration_again(start, duration, speed):
    rules = "{on: tick, if: time() < 0.52, do: {set: {first(dart).steering.accelerate: 60}}}"
    sim = step(start(flight(f"accelerate: 60{duration}", rules=rules)), 60)
    assert one(sim, "dart")["velocity"] == approx([speed, 0])
