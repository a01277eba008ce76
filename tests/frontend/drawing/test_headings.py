import numpy as np
import pytest

from ecsarcade.drawlist.headings import headings_of

FLAGS = """
sprites:
  flag: {palette: {r: red, g: lime, b: blue, w: white}, rows: "rgb\\nw.."}
entities:
  flag: {look: {sprite: flag, turn: heading}}
levels:
  one:
    rules:
      - on: start
        do: {wave: {type: flag, count: %d, at: [50, 40], speed: %d, heading: -90}}
"""


@pytest.mark.parametrize("count", [50, 50_000])
def test_headings_are_finer_than_a_picture_needs(count):
    random = np.random.default_rng(count)
    angles, speeds = random.uniform(-np.pi, np.pi, count), 10 ** random.uniform(-9, 7, count)
    found = headings_of(np.array([np.cos(angles), np.sin(angles)]) * speeds)
    assert np.abs((found - np.degrees(angles) + 180) % 360 - 180).max() < 0.03


def test_a_crowds_eight_directions_are_exact():
    ways = np.array([(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]).T
    found = headings_of(np.tile(ways * 37.3, 100))
    assert (found[:8] % 360).tolist() == list(range(0, 360, 45))


@pytest.mark.parametrize("speed", [0, 60])
@pytest.mark.parametrize("count", [1, 700])
def test_a_crowd_points_as_one_does_moving_or_not(stage, count, speed):
    assert stage(FLAGS % (count, speed)).step(2).letters() == "b. g. rw"
