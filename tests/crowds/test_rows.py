"""Blocks of rows, and a large group's order, while entities come and go."""

import numpy as np
import pytest

from ecsarcade.core.observer import Observer
from ecsarcade.core.rows import FreeRows, rows_in, spans_of
from tests.support import step

GAME = """
entities:
  gun: {spawner: {type: shot, every: 1 / 60, count: 70, speed: 9, spread: 90, spin: 7}}
  shot: {lifetime: "random(0.05, 0.3)"}
  dot: {lifetime: 0.1}
levels:
  one:
    place: [gun]
    rules: [{on: tick, do: {each: "range(randint(0, 30))", do: {spawn: dot}}}]
"""


@pytest.mark.parametrize(
    ("rows", "blocks"),
    [([], 0), ([9], 1), ([2, 0, 1], 1), ([9, 0, 8, 4], 3), ([0, 2, 4, 6], 4), ([8, 6, 4, 2, 0], 0)],
)
def test_spans_hold_just_the_rows(rows, blocks):
    spans = spans_of(np.array(rows, np.intp), 10)
    assert sorted(row for span in spans for row in rows_in(span).tolist()) == sorted(rows)
    assert sum(isinstance(span, slice) for span in spans) == blocks


def test_the_lowest_block_that_fits_is_taken_and_failing_that_the_lowest_rows():
    free = FreeRows()
    free.add_new(12)
    assert free.take_block(12) == slice(0, 12)
    for rows in (1, slice(3, 5), np.array([7, 8, 9, 11])):
        free.give_back(rows)
    assert free.take_block(3) == slice(7, 10)
    assert free.take_block(3) is None
    assert free.take_scattered(3).tolist() == [1, 3, 4]
    assert (free.take_one(), free.count) == (11, 0)


def test_a_large_group_stays_in_order_of_id_as_rows_are_reused(start):
    world = (sim := start(GAME)).world
    for _ in range(40):
        step(sim)
        shots = [entity.id for entity in world.entities if entity.type == "shot"]
        assert world.columns.ids[world.of_kind("shot").ordered_rows].tolist() == shots
    assert 600 < len(shots) < world.columns.count < world.last_id / 2


def test_a_traced_run_takes_no_short_cuts_and_ends_the_same(start):
    plain, traced = start(GAME), start(GAME)
    traced.world.observer = Observer()
    traced.world.observer.is_tracing = True
    assert step(plain, 20).state() == step(traced, 20).state()
