"""Scenarios: a game's own tests, in its tests/*.yaml."""

from ecsarcade.tools.scenarios.fields import SCENARIO_FILE
from ecsarcade.tools.scenarios.reading import read_scenarios, scenario_files
from ecsarcade.tools.scenarios.scenario import Outcome, Scenario

__all__ = ["SCENARIO_FILE", "Outcome", "Scenario", "read_scenarios", "scenario_files"]
