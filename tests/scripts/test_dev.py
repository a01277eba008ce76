import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "dev.py"


class Checkout:
    """A copy of the script, whose programs are noted instead of started."""

    def __init__(self, root):
        self.root = root
        self.failures = {}

    def dev(self, *words):
        self.steps, self.commands = [], []
        return runpy.run_path(str(self.root / "scripts" / "dev.py"))["main"](list(words))

    def run(self, command, **_):
        step = "venv" if command[2] == "venv" else command[-1]
        if step == "venv":
            shutil.rmtree(self.root / ".venv", ignore_errors=True)
            for programs in ("bin", "Scripts"):
                (self.root / ".venv" / programs).mkdir(parents=True)
                (self.root / ".venv" / programs / "python").touch()
        if step != "--version":
            self.steps.append(step)
        return subprocess.CompletedProcess(command, step in self.failures, self.failures.get(step))

    def call(self, command, **_):
        self.commands.append(" ".join([Path(command[0]).name, *command[1:]]))
        return int(self.commands[-1] in self.failures)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    made = Checkout(tmp_path / "checkout")
    (made.root / "scripts").mkdir(parents=True)
    (made.root / "content" / "demo").mkdir(parents=True)
    (made.root / "content" / "demo" / "game.yaml").touch()
    (made.root / "pyproject.toml").write_bytes(b"first")
    shutil.copy(SCRIPT, made.root / "scripts")
    monkeypatch.setattr(subprocess, "run", made.run)
    monkeypatch.setattr(subprocess, "call", made.call)
    return made


@pytest.mark.parametrize(
    ("words", "command"),
    [
        ("play", "ecsarcade"),
        ("play demo --seed 3", "ecsarcade play demo --seed 3"),
        ("check demo", "ecsarcade check demo"),
        ("test demo", "ecsarcade test demo"),
        ("test", "pytest -n auto"),
        ("test -k demo", "pytest -n auto -k demo"),
    ],
)
def test_words_choose_the_program(checkout, words, command):
    assert checkout.dev(*words.split()) == 0
    assert checkout.commands == [command]


def test_it_installs_only_what_is_missing(checkout):
    def steps_of(word):
        checkout.dev(word)
        return checkout.steps

    assert steps_of("play") == ["venv", "."]
    assert steps_of("play") == []
    assert steps_of("test") == [".[dev]"]
    assert steps_of("play") == steps_of("lint") == []
    (checkout.root / "pyproject.toml").write_bytes(b"second")
    assert steps_of("play") == [".[dev]"]
    checkout.root = checkout.root.rename(checkout.root.with_name("moved"))
    assert steps_of("play") == ["venv", "."]


def test_lint_runs_every_check_and_names_the_one_that_failed(checkout, capsys):
    checkout.failures["ruff check"] = ""
    assert checkout.dev("lint") == 1
    assert checkout.commands == ["ruff check", "ruff format --check", "mypy", "lint-imports"]
    assert "Failed: ruff check\n" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("step", "output", "advice"),
    [
        ("venv", "ensurepip is not available", "apt install python3-venv"),
        (".", "connection broken by 'NewConnectionError(...)'", "Check your network"),
    ],
)
def test_a_failure_is_explained_and_tried_again(checkout, capsys, step, output, advice):
    checkout.failures[step] = output
    assert (checkout.dev("play"), checkout.commands) == (1, [])
    assert advice in capsys.readouterr().err
    checkout.failures.clear()
    assert (checkout.dev("play"), checkout.steps[-1]) == (0, ".")


def test_an_old_python_is_told_so(checkout, capsys, monkeypatch):
    with monkeypatch.context() as old:
        old.setattr(sys, "version_info", (3, 9, 6))
        assert checkout.dev("play") == 1
    assert "needs Python 3.11 or later, and this is 3.9" in capsys.readouterr().err
