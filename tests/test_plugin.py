"""The example plugin, found through its entry point as if pip had installed it."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parent.parent / "docs" / "example_plugin"
GAME = """
    format: 1
    vars: {felt: 0}
    entities:
      leaf: {sail: {catch: 0.5}}
    levels:
      one:
        place: [leaf]
        rules: [{on: start, do: [{blow: 100}, {set: {game.felt: wind()}}]}]
"""


@pytest.fixture
def command(write):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    ((group, entries),) = project["entry-points"].items()

    def run(*words, target=entries["wind"]):
        write("Name: ecsarcade-wind\nVersion: 1.0\n", "site/ecsarcade_wind-1.0.dist-info/METADATA")
        listing = write(
            f"[{group}]\nwind = {target}\n", "site/ecsarcade_wind-1.0.dist-info/entry_points.txt"
        )
        env = os.environ | {
            "PYTHONPATH": os.pathsep.join([str(listing.parent.parent), str(EXAMPLE)])
        }
        program = [sys.executable, "-B", "-m", "ecsarcade", *map(str, words)]
        return subprocess.run(program, env=env, capture_output=True, text=True)

    return run


def test_its_component_system_action_and_function_run(command, write):
    state = json.loads(command("run", write(GAME), "--ticks", 60, "--json").stdout)
    assert state["vars"] == {"felt": 100}
    assert state["entities"][0]["velocity"] == pytest.approx([50, 0])


def test_it_gets_checking_schema_and_profiling(command, write):
    assert "did you mean 'catch'?" in command("check", write(GAME.replace("catch", "cach"))).stdout
    assert "How much of the wind it takes." in command("schema").stdout
    profile = json.loads(command("profile", write(GAME), "--ticks", 5, "--json").stdout)
    assert "wind" in profile["systems"]


def test_a_game_that_needs_it_is_not_exported_to_the_web(command, write, tmp_path):
    result = command("export", write(GAME), "--web", tmp_path / "web", "--runtime", tmp_path)
    assert result.returncode == 1
    assert "needs a plugin, and a web page has none" in result.stderr


def test_a_broken_plugin_is_named(command, write):
    result = command("run", write(GAME), target="no_such_module:FEATURE")
    assert result.returncode == 1
    assert "plugin wind" in result.stderr and "Traceback" not in result.stderr
