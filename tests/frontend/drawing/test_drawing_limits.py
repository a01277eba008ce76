"""A stranger's game cannot eat the memory or hang a frame, and a crowd shares its pictures."""

import tracemalloc
from contextlib import contextmanager

import numpy as np
import pytest

import ecsarcade
from ecsarcade.drawlist.meter import METER, PICTURES, Meter

OWN_COLOR = 'color: "rgb(self.id % 256, self.id // 256, 200)"'


def crowd(start, components, count, on="start"):
    sim = start(f"""
        format: 1
        entities:
          thing: {{{components}}}
        levels:
          one:
            rules: [{{on: {on}, do: {{wave: {{type: thing, count: {count}, at: [400, 300]}}}}}}]
    """)
    return sim, ecsarcade.Renderer(sim.game)


@contextmanager
def counting():
    token = METER.set(meter := Meter(float))
    yield meter.counts
    METER.reset(token)


@pytest.mark.parametrize(
    ("components", "count", "told"),
    [
        (f"shape: {{box: [1300, 1300]}}, look: {{{OWN_COLOR}}}", 30, "24,000,000 pixels of pict"),
        ("shape: {box: [800, 600]}, look: {color: red, alpha: 0.5}", 1000, "250,000,000 pixels dr"),
        ("shape: {circle: 2 + self.id / 16}, look: {glow: 64}", 500, "40,000,000 pixels of new"),
        ('look: {text: "{self.id}", size: 256, outline: red}', 2000, "pixels of"),
        ('look: {text: "{1 + 1}", size: 8}', 10_001, "10,000 texts with placeholders"),
    ],
)
def test_too_much_is_refused_at_the_type_that_asks_for_it(start, components, count, told):
    sim, renderer = crowd(start, components, count)
    with pytest.raises(ecsarcade.ContentError, match=told) as caught:
        renderer.draw(sim)
    assert caught.value.problems[0].place.line == 3


def test_a_tiny_ring_cannot_multiply_a_crowd_without_end(start):
    sim = start("""
        format: 1
        field: [0, 0, 10, 10]
        field_wraps: both
        entities: {dot: {shape: {box: [1, 1]}, look: red}}
        levels: {one: {rules: [{on: start, do: {wave: {type: dot, count: 20000, at: [5, 5]}}}]}}
    """)
    with pytest.raises(ecsarcade.ContentError, match=r":5:.*1,000,000 things drawn"):
        ecsarcade.Renderer(sim.game).draw(sim)


def test_a_glow_is_worked_out_once_for_all_colours(start):
    """Afresh for each, these would pass the limit on new pictures."""
    sim, renderer = crowd(start, f"shape: {{circle: 2}}, look: {{glow: 64, {OWN_COLOR}}}", 500)
    assert renderer.draw(sim).get_at((430, 300)).b > 0


@pytest.mark.parametrize(
    ("look", "most"),
    [
        ("alpha: self.id / 5000", 33),
        ("angle: self.id * 1.37", 72),
        ("scale: 1 + self.id / 5000", 33),
        ("alpha: self.id / 5000, angle: self.id * 1.37", 17 * 72),
    ],
)
def test_a_crowd_that_fades_or_turns_shares_its_pictures(start, look, most):
    sim, renderer = crowd(start, f"shape: {{box: [12, 6]}}, look: {{{look}}}", 5000)
    with counting() as counts:
        renderer.draw(sim)
    assert 10 < counts[PICTURES] <= most


def test_pictures_that_are_done_with_are_let_go(start):
    shape = "shape: {box: [500 + self.id, 500]}"
    sim, renderer = crowd(start, f"{shape}, look: {{{OWN_COLOR}}}, lifetime: 0.02", 1, on="tick")
    tracemalloc.start()
    try:
        for _ in range(100):
            sim.step()
            renderer.draw(sim)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 30e6  # the plain images of all hundred take 110 MB


@pytest.mark.parametrize("count", [2, 5000])
def test_what_is_far_away_draws_nothing(start, count):
    offset = "offset: [4294967296 * (self.id % 3 + 1), 1e300 * (self.id % 2)]"
    sim, renderer = crowd(start, f"shape: {{box: [4, 4]}}, look: {{{offset}}}", count)
    assert not np.asarray(renderer.draw(sim).get_view("3")).any()
