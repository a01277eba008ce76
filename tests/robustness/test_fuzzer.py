"""A few seeded rounds of scripts/fuzz.py, and proof that it notices what it looks for."""

import importlib
from pathlib import Path

import numpy as np
import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"


@pytest.fixture
def fuzz(monkeypatch):
    monkeypatch.syspath_prepend(SCRIPTS)
    return importlib.import_module("fuzz")


@pytest.mark.long
@pytest.mark.parametrize(
    ("reader", "rounds", "success"),
    [
        ("content", 12, "load refused"),
        ("features", 2, "play ok"),
        ("extremes", 1, "play ok"),
        ("sections", 6, "show ok"),
        ("expressions", 2, "play ok"),
        ("stages", 15, "play ok"),
        ("replays", 2, "replay refused"),
    ],
)
def test_only_content_errors_come_out(fuzz, tmp_path, reader, rounds, success):
    trial = fuzz.fuzz(reader, 0, rounds, float("inf"), tmp_path)
    assert not trial.findings
    assert trial.outcomes[success]


def _spin():
    while True:
        pass


@pytest.mark.parametrize(
    ("act", "name"),
    [({}.popitem, "KeyError"), (lambda: np.ones(1) / 0, "RuntimeWarning"), (_spin, "Hang")],
)
def test_a_finding_is_noted_and_its_input_kept(fuzz, tmp_path, monkeypatch, act, name):
    if act is _spin:
        monkeypatch.setattr("fuzzing.trial.MOST_SECONDS", 0)
    trial = fuzz.Trial("any", tmp_path)
    trial.begin(7)
    trial.write("game.yaml", "title: Bad")
    trial.attempt(act, "load")
    assert [spot.split()[0] for spot in trial.findings] == [name]
    assert (tmp_path / "7-0" / "game.yaml").read_text() == "title: Bad"
