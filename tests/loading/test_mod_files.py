"""A mod with one file for each type."""

import pytest

import ecsarcade
from tests.support import of_type, one, var

GAME = """
vars: {log: [], drop: hero}
controls: {fire: Shoot}
entities:
  hero:
    vars: {speed_up: 1, spare: 0}
    shape: {circle: 4}
    states: {idle: {}}
    rules: [{name: greet, on: spawn, do: {append: {game.log: 0}}}]
levels:
  one: {vars: {time: 60}, place: [hero]}
"""


@pytest.fixture
def modded(write, tmp_path):
    def load(**files):
        for name, text in files.items():
            write(text, f"mod/{name}.yaml")
        return ecsarcade.load(write(GAME, "game.yaml"), [tmp_path / "mod"])

    return load


def test_many_files_patch_one_type_level_and_section(modded):
    game = modded(
        laser="""
            format: 1
            vars: {lasers: 1}
            scores: {table: MODDED}
            controls: {fire: Blast}
            entities:
              laser: {}
              hero:
                tags: armed
                edges: wrap
                vars: {laser: 2, speed_up: 5}
                look: {color: red}
                states: {idle: {rules: [{on: enter, do: {append: {game.log: 3}}}]}}
                rules: [{name: greet, on: spawn, do: {append: {game.log: 1}}}]
            levels: {one: {vars: {time: 5}, rules: [{on: start, do: {spawn: laser}}]}}
        """,
        mine="""
            format: 1
            vars: {mines: 3}
            scores: {detail: MINED}
            controls: {fire: {keys: z}}
            entities:
              mine: {}
              hero:
                tags: [miner]
                edges: {top: wrap}
                vars: {mine: 4, spare: null, speed_up: 5}
                look: {glow: 3}
                states: {idle: {rules: [{on: enter, do: {append: {game.log: 4}}}]}, hurt: {}}
                rules: {on: spawn, do: {append: {game.log: 2}}}
            levels: {one: {vars: {fog: true}, rules: [{on: start, do: {spawn: mine}}]}}
        """,
    )
    sim = ecsarcade.Simulation(game)
    hero, parts = one(sim, "hero"), sim.world.entities[0].parts
    assert hero["vars"] == {"speed_up": 5, "laser": 2, "mine": 4}
    assert {"armed", "miner"} <= set(hero["kinds"])
    assert (parts["look"]["color"], parts["look"]["glow"]) == ("red", 3)
    assert sorted(var(sim, "log")) == [1, 2, 3, 4]
    assert (var(sim, "lasers"), var(sim, "mines")) == (1, 3)
    assert sim.state()["level_vars"] == {"time": 5, "fog": True}
    assert len(of_type(sim, "laser")) == len(of_type(sim, "mine")) == 1
    fire = game.sections["controls"]["fire"].fixed
    assert (fire["label"], fire["keys"]) == ("Blast", ("z",))
    assert set(game.about["scores"]) == {"table", "detail"}


def test_one_file_may_patch_a_type_that_another_adds(modded):
    game = modded(
        a="entities: {ghost: {vars: {a: 1}}}\nrules: [{on: start, do: {spawn: ghost}}]",
        b="entities: {ghost: {vars: {b: 2}}}",
        c="entities: {ghost: }",
    )
    assert one(ecsarcade.Simulation(game), "ghost")["vars"] == {"a": 1, "b": 2}


def test_one_file_calls_the_functions_and_actions_of_another(modded):
    game = modded(
        a="functions:\n  twice(n): 2 * n\n" + hero("actions: {note(n): {append: {game.log: n}}}"),
        b=hero("rules: [{on: spawn, do: {note: twice(4)}}]"),
    )
    assert var(ecsarcade.Simulation(game), "log") == [0, 8]


def hero(keys):
    return f"entities:\n  hero:\n    {keys}"


@pytest.mark.parametrize(
    ("first", "second", "line", "what"),
    [
        (hero("vars: {spare: 1}"), hero("vars: {spare: 2}"), 3, "'entities.hero.vars.spare'"),
        (hero("shape: {circle: 1}"), hero("shape: {box: [1, 1]}"), 3, "'entities.hero.shape'"),
        (hero("look: null"), hero("look: {glow: 1}"), 3, "'entities.hero.look'"),
        (hero("rules: null"), hero("rules: []"), 3, "'entities.hero.rules'"),
        (hero("edges: wrap"), hero("edges: bounce"), 3, "'entities.hero.edges'"),
        (
            hero("rules: [{name: greet, on: spawn, do: []}]"),
            hero("rules: [{name: greet, on: tick, do: []}]"),
            3,
            "the rule 'greet' of 'entities.hero'",
        ),
        ("levels: {one: {place: []}}", "levels: {one: {place: [hero]}}", 1, "'levels.one.place'"),
        ("vars: {drop: a}", "vars: {drop: b}", 1, "'vars.drop'"),
        ("functions: {f(n): n}", "functions: {f(m): m}", 1, "'functions.f'"),
        (hero("actions: {go: []}"), hero("actions: {go(n): []}"), 3, "'entities.hero.actions.go'"),
        ("title: A", "title: B", 1, "'title'"),
    ],
)
def test_two_values_for_one_key_are_an_error_with_both_places(modded, first, second, line, what):
    with pytest.raises(ecsarcade.ContentError) as caught:
        modded(first=first, second=second)
    (problem,) = caught.value.problems
    assert problem.place.file.endswith("second.yaml")
    assert problem.place.line == line
    assert f"gives {what} two values" in problem.message
    assert f"first.yaml:{line}:" in problem.message


def test_a_stray_copy_of_a_file_does_not_double_its_rules(modded):
    text = hero("rules: [{on: tick, do: {append: {game.log: 1}}}]")
    with pytest.raises(ecsarcade.ContentError, match=r"laser - Copy\.yaml' is a stray copy"):
        modded(**{"laser": text, "laser - Copy": text})


def test_the_later_of_two_mods_still_wins(write):
    mods = [write(hero(f"vars: {{spare: {n}}}")) for n in (1, 2)]
    sim = ecsarcade.Simulation(ecsarcade.load(write(GAME), mods))
    assert one(sim, "hero")["vars"]["spare"] == 2
