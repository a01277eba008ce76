"""PyYAML may be built without libyaml. Its own parser must then read content alike."""

import subprocess
import sys

import pytest

import ecsarcade
from ecsarcade.loading import yaml_reader
from ecsarcade.loading.yaml_parser import PythonParser
from tests.loading.test_mistakes import GAME, MISTAKES
from tests.support import problems

_LOAD = """
import sys
sys.modules["yaml._yaml"] = None
import ecsarcade, yaml
print(yaml.__with_libyaml__, *(ecsarcade.load(name).name for name in ("pang", "snake")))
"""


def test_bundled_games_load():
    done = subprocess.run([sys.executable, "-c", _LOAD], capture_output=True, text=True)
    assert done.stdout.split() == ["False", "pang", "snake"], done.stderr


@pytest.fixture
def without_libyaml(monkeypatch):
    monkeypatch.setattr(yaml_reader, "Parser", PythonParser)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("{title: Ready? Go?, format: 1}", "Ready? Go?"),
        ("title:\tPang\t# a comment", "Pang"),
        ("{title: Pang,\n\tformat:\t1}", "Pang"),
        ("title: 'a\tb'", "a\tb"),
    ],
)
def test_question_marks_and_tabs(write, without_libyaml, text, title):
    assert ecsarcade.load(write(text)).title == title


@pytest.mark.long
def test_the_hints_are_the_same(write, monkeypatch):
    paths = [write(GAME.replace(right, wrong, 1)) for right, wrong, _ in MISTAKES]
    usual = [problems(path) for path in paths]
    monkeypatch.setattr(yaml_reader, "Parser", PythonParser)
    assert [problems(path) for path in paths] == usual
