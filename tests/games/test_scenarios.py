"""Runs the scenarios of every bundled game and example, one test each."""

from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.loading.sources import bundled_games, example_games
from ecsarcade.tools.scenarios import read_scenarios

LONG_PLAYS = {"racer", "pinball"}


def every_scenario():
    for name, path in (bundled_games() | example_games()).items():
        try:
            scenarios = read_scenarios(ecsarcade.load(path))
        except ecsarcade.ContentError as error:
            yield pytest.param(str(error), id=name)
            continue
        if not scenarios:
            yield pytest.param(f"{name} has no scenarios", id=name)
        for scenario in scenarios:
            label = f"{name}/{Path(scenario.place.file).stem}/{scenario.name}"
            yield pytest.param(scenario, id=label, marks=[pytest.mark.long] * (name in LONG_PLAYS))


@pytest.mark.parametrize("scenario", list(every_scenario()))
def test_scenario(scenario):
    problems = [scenario] if isinstance(scenario, str) else scenario.run().problems
    if problems:
        pytest.fail("\n".join(map(str, problems)), pytrace=False)
