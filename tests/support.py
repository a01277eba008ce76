"""Small helpers that many tests share."""

import os

import pytest

import ecsarcade


def sampled(cases, every):
    """Parameters, of which only the first and one in `every` run by default."""
    return [
        pytest.param(case, marks=[pytest.mark.long] if index % every else [])
        for index, case in enumerate(cases)
    ]


def step(sim, ticks=1, held=(), pointer=None):
    for _ in range(ticks):
        sim.step(held, pointer)
    return sim


def of_type(sim, name):
    return [entity for entity in sim.state()["entities"] if entity["type"] == name]


def one(sim, name):
    (entity,) = of_type(sim, name)
    return entity


def var(sim, name):
    return sim.state()["vars"][name]


def problems(path):
    """The mistakes of a game as (line, column, message)."""
    with pytest.raises(ecsarcade.ContentError) as caught:
        ecsarcade.load(path)
    return [(p.place.line, p.place.column, p.message) for p in caught.value.problems]


def painted(frame):
    """A draw list as a surface."""
    from ecsarcade.frontend.drawing.picture import blank_surface
    from ecsarcade.frontend.drawing.software import SoftwarePainter

    surface = blank_surface(frame.size)
    SoftwarePainter().paint([frame], surface)
    return surface


def lacks(what):
    """Skips a test that needs more than Python. `.ci/run` sets all that up, and allows no skip."""
    give_up = pytest.fail if os.environ.get("ECSARCADE_NO_SKIPS") else pytest.skip
    give_up(f"needs {what}")
