"""The contestants here are stand-ins that give made-up times."""

import importlib
import json
from pathlib import Path

import pytest

import ecsarcade
from tests.support import of_type, step, var

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def benchmark(monkeypatch, capsys):
    monkeypatch.syspath_prepend(SCRIPTS)
    script = importlib.import_module("benchmark")

    def run(words, **results):
        def stand_in(module, *arguments, **options):
            return dict(zip(("frame_ms", "tick_ms", "live"), results[module], strict=True))

        monkeypatch.setattr(script.speed, "run", stand_in)
        return script.main(words.split()), capsys.readouterr().out

    return run


def test_each_figure_is_against_the_fastest_baseline(benchmark):
    times = {"with_ecsarcade": (2, 1, 99), "plain_pygame": (10, 30, 99), "plain_esper": (20, 9, 99)}
    code, text = benchmark("bullets --json", **times)
    figures = json.loads(text)["parts"]["bullets"]["figures"]
    assert [(f["value"], f["target"], f["met"]) for f in figures] == [
        (5, ">= 4 x", True),
        (9, ">= 10 x", False),
    ]
    assert code == 1


def test_less_work_is_no_win(benchmark):
    code, text = benchmark("bounce", with_ecsarcade=(1, 1, 90), plain_esper=(9, 9, 100))
    assert code == 1
    assert "bounce: failed: not the same work" in text


def test_a_part_that_cannot_run_is_skipped_with_the_reason(benchmark):
    code, text = benchmark("arcade bounce", with_ecsarcade=(1, 1, 9), plain_esper=(3, 3, 9))
    assert code == 0
    assert "arcade: skipped: give --arcade-env" in text
    assert "Targets met: 1. Missed: 0." in text


def test_the_games_ticks_are_skipped_without_the_release(benchmark, monkeypatch):
    monkeypatch.setattr("benchmarks.release.RELEASE", "0" * 40)
    code, text = benchmark("ticks")
    assert code == 0
    assert "ticks: skipped: it needs" in text


@pytest.mark.parametrize("name", ["skirmish", "formation", "walkers", "turrets", "towers"])
def test_an_authored_scene_does_the_work_of_its_baseline(benchmark, name):
    race = importlib.import_module("benchmarks.authored.race")
    assert race.SCENES.keys() == importlib.import_module("benchmarks.engine").AUTHORED.keys()
    ours = race.Content(name)
    theirs = race.SCENES[name].by_hand(ours.count)
    for _ in range(300):
        ours.tick()
        theirs.tick()
    assert race.difference(name, ours, theirs) is None
    for _ in range(200):
        theirs.tick()
    assert "not the same work" in race.difference(name, ours, theirs)


@pytest.mark.parametrize(
    ("scene", "counted", "live"),
    [("bullets", "bullet", 40), ("bounce", "ball", 120), ("shots", "shot", 120)],
)
def test_the_scenes_run(scene, counted, live):
    game = ecsarcade.load(SCRIPTS / "benchmarks" / f"{scene}.yaml")
    with ecsarcade.Simulation(game, vars={"count": 120}) as sim:
        assert len(of_type(step(sim, 40), counted)) == live
        assert scene != "shots" or var(sim, "score") > 0
