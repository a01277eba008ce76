"""A simulation inside someone else's program."""

import sys
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest

import ecsarcade
from tests.support import step


def test_threads_get_the_runs_that_they_would_get_alone():
    game = ecsarcade.load("breakout")

    def run(seed):
        with ecsarcade.Simulation(game, seed) as sim:
            for tick in range(300):
                sim.step(["left"] if tick % 20 else ["fire"])
                if tick % 100 == 50:
                    sim.restore(sim.snapshot())
            return sim.state()

    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(3) as pool:
            together = list(pool.map(run, range(3)))
    finally:
        sys.setswitchinterval(usual)
    assert together == list(map(run, range(3)))


def test_a_program_that_uses_esper_keeps_its_own_world():
    esper.switch_world("host")
    try:
        entity = esper.create_entity("mine")
        with ecsarcade.Simulation(ecsarcade.load("breakout")) as sim:
            sim.restore(step(sim, 3).snapshot())
            sim.state()
            assert esper.current_world == "host"
        assert esper.current_world == "host"
        assert esper.get_component(str) == [(entity, "mine")]
    finally:
        esper.switch_world("default")
        esper.delete_world("host")


@pytest.mark.parametrize(
    "options",
    [{"seed": None}, {"seed": "one"}, {"level": 3}, {"vars": [1]}, {"vars": {1: 2}}],
    ids=str,
)
def test_an_argument_of_the_wrong_type_is_named(options):
    with pytest.raises(ecsarcade.ContentError, match=r"seed|level|var") as caught:
        ecsarcade.Simulation(ecsarcade.load("snake"), **options)
    assert isinstance(caught.value, ValueError)


@pytest.mark.parametrize("arguments", [(3,), ([3],), ([[]],), ((), 3), ((), ("a", "b"))], ids=str)
def test_a_step_with_the_wrong_types_is_refused(start, arguments):
    sim = start("levels: {one: {}}")
    with pytest.raises(ecsarcade.ContentError):
        sim.step(*arguments)
    assert step(sim).state()["tick"] == 1
