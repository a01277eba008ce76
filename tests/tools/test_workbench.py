import json
from pathlib import Path

import jsonschema
import pytest
import yaml

import ecsarcade
from ecsarcade.core.registry import Registry
from ecsarcade.loading.registry import BUILT_IN, installed
from ecsarcade.loading.sources import CONTENT, bundled_games
from ecsarcade.tools.manual.json_schema import game_schema, scenario_schema
from ecsarcade.tools.manual.reference import reference_pages

ROOT = Path(__file__).parent.parent.parent


def test_a_new_game_checks_passes_its_scenarios_and_is_never_overwritten(cli, tmp_path):
    folder = tmp_path / "별 잡기"
    assert cli("new", folder)[0] == 0
    assert cli("check", folder) == (0, f"{folder}: ok\n")
    assert "2 passed" in cli("test", folder)[1]
    assert ecsarcade.load(folder).title == "별 잡기"
    for file in folder.rglob("*.yaml"):
        schema = file.read_text(encoding="utf-8").splitlines()[0].partition("$schema=")[2]
        assert (file.parent / schema).is_file()
    (folder / "game.yaml").write_text("mine", encoding="utf-8")
    assert cli("new", folder)[0] == 2
    assert (folder / "game.yaml").read_text(encoding="utf-8") == "mine"


def test_a_copy_plays_like_its_model(cli, tmp_path):
    cli("new", tmp_path / "mine", "--from", "pang")
    assert cli("run", tmp_path / "mine", "--json") == cli("run", "pang", "--json")


def test_show_gives_each_value_s_origin(cli, write):
    game = write(
        "entities:\n  base:\n    abstract: true\n    look: {color: red}\n  ball: {extends: base}",
        "game.yaml",
    )
    mod = write("entities:\n  ball:\n    look: {layer: 2}", "mod.yaml")
    output = cli("show", game, "ball", "--mod", mod)[1]
    assert yaml.safe_load(output) == {"ball": {"look": {"color": "red", "layer": 2}}}
    origins = {line.split()[0]: line.rpartition("/")[2] for line in output.splitlines()}
    assert (origins["color:"], origins["layer:"]) == ("game.yaml:4", "mod.yaml:3")
    assert "did you mean 'ball'" in cli("show", game, "bal")[1]


def test_trace_tells_which_rule_did_what(cli, write):
    path = write("""
        entities:
          ball:
            vars: {size: 2}
            lifetime: 0.1
            rules:
              - on: after 0.05
                do: {set: {self.size: 1, self.vx: 60, self.gravity: 5}}
              - on: destroy
                if: self.size > 1
                do: {spawn: ball}
        rules:
          - on: start
            do: {spawn: {type: ball, at: [1, 2]}}
    """)
    changer = f"by the rule 'after 0.05' of ball #1 at {path}:6"
    output = cli("run", path, "--ticks", 9, "--trace", "ball")[1]
    assert output.splitlines()[:6] == [
        f"tick 0: ball #1 spawned at [1, 2], size 2, by the rule 'start' at {path}:12",
        f"tick 3: ball #1 changed size from 2 to 1, {changer}",
        f"tick 3: ball #1 changed gravity from none to 5, {changer}",
        f"tick 3: ball #1 changed velocity from [0, 0] to [60, 0], {changer}",
        "tick 6: ball #1 destroyed, by the lifetime system",
        f"tick 6: the rule 'destroy' of ball #1 at {path}:8 was held back by its if",
    ]
    assert output.endswith(cli("run", path, "--ticks", 9)[1])


def test_check_warns_of_what_cannot_be_meant(cli, write):
    path = write("""
        format: 1
        entities:
          spare: {}
          ghost: {}
          block:
            shape: {box: [9, 9]}
            rules:
              - {on: touch ghost, do: {signal: boom}}
              - {on: signal bom, do: {destroy: self}}
            states:
              whole: {}
              cracked: {}
        levels:
          one:
            place: [ghost]
            map:
              cell: [9, 9]
              legend: {"#": block}
              rows:
                ####
    """)
    code, output = cli("check", path, "--json")
    found = [(p["line"], p["message"].partition(";")[0]) for p in json.loads(output)["problems"]]
    assert code == 0
    assert found == [
        (3, "type 'spare' is never used"),
        (8, "'touch ghost' never happens, since ghost has no shape"),
        (8, "signal 'boom' is never heard"),
        (9, "signal 'bom' is never sent"),
        (12, "state 'cracked' is never entered"),
        (20, "YAML took this map row for a comment"),
    ]


@pytest.mark.parametrize("name", bundled_games())
def test_bundled_games_draw_no_warning(cli, name):
    assert cli("check", name) == (0, f"{name}: ok\n")


class EditorLoader(yaml.CSafeLoader):
    """Editors read YAML 1.2, in which `on` and `off` are words."""


EditorLoader.add_constructor(
    "tag:yaml.org,2002:bool",
    lambda loader, node: {"true": True, "false": False}.get(node.value, node.value),
)


def test_the_schema_accepts_every_bundled_file_and_refuses_a_slip():
    games, scenarios = (
        jsonschema.Draft7Validator(make(installed())) for make in (game_schema, scenario_schema)
    )
    games.check_schema(games.schema)
    for file in [*CONTENT.rglob("*.yaml"), *(ROOT / "tests" / "examples").iterdir()]:
        validator = scenarios if file.parent.name == "tests" else games
        document = yaml.load(file.read_text(encoding="utf-8"), EditorLoader)
        error = jsonschema.exceptions.best_match(validator.iter_errors(document))
        assert error is None, f"{file}: {list(error.absolute_path)}: {error.message[:200]}"
    assert not games.is_valid({"entities": {"ball": {"gravty": 1}}})
    actions = [{"let": {"gun": {"shots": 1}}}, {"while": True, "do": ["break", {"other.hurt": 3}]}]
    assert games.is_valid({"functions": {"f(a)": "a"}, "actions": {"g(a=1)": actions}})
    assert not games.is_valid({"rules": [{"on": "tick", "do": {"destory": "self"}}]})


def test_the_reference_is_fresh():
    folder = ROOT / "docs" / "reference"
    written = {page.name: page.read_text(encoding="utf-8") for page in folder.iterdir()}
    assert written == reference_pages(Registry(BUILT_IN)), "run scripts/write_reference.py"
