"""The examples, as docs/examples.md promises them. test_scenarios.py runs their scenarios."""

from pathlib import Path

import pytest
import yaml

from ecsarcade.loading.sources import example_games

EXAMPLES = example_games()
PAGE = (Path(__file__).parents[2] / "docs/examples.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_new_game_starts_from_it(name, cli, tmp_path):
    assert f"`{name}`" in PAGE
    assert cli("new", tmp_path / "mine", "--from", name)[0] == 0
    assert cli("check", tmp_path / "mine") == (0, f"{tmp_path / 'mine'}: ok\n")
    assert cli("run", tmp_path / "mine", "--ticks", 30, "--screenshot", tmp_path / "s.png")[0] == 0


@pytest.mark.parametrize("name", EXAMPLES)
def test_all_its_rules_are_in_150_lines_of_100_columns(name):
    lines = (EXAMPLES[name] / "game.yaml").read_text(encoding="utf-8").splitlines()
    assert len(lines) <= 150
    assert max(map(len, lines)) <= 100
    for file in set(EXAMPLES[name].glob("*.yaml")) - {EXAMPLES[name] / "game.yaml"}:
        words = {getattr(token, "value", None) for token in yaml.scan(file.read_bytes())}
        assert not words & {"rules", "actions", "functions"}, file


def test_an_unknown_model_is_answered_with_the_examples(cli, tmp_path):
    code, printed = cli("new", tmp_path / "mine", "--from", "pinbal")
    assert code != 0
    assert f"The examples are {', '.join(EXAMPLES)}." in printed
    assert "pinball" in EXAMPLES
    assert not (tmp_path / "mine").exists()
