"""What authors bring from other languages is answered with what to write here."""

import json

import pytest

import ecsarcade
from tests.support import problems, var

HEAD = "vars: {a: 1, xs: [3, 1, 2], gun: {shots: 1}, got: []}\nrules:\n"


def rule(actions):
    return f"{HEAD}  - {{on: start, do: {actions}}}"


def appending(formula):
    return rule(f"{{append: {{game.got: {json.dumps(formula)}}}}}")


@pytest.mark.parametrize(
    ("tried", "advice", "advised", "result"),
    [
        ("game.xs.index(2)", "write index(list, item)", "index(game.xs, 2)", 2),
        ("game.xs.length", "write len(list)", "len(game.xs)", 3),
        ("game.xs.sort()", "write sorted(list)", "sorted(game.xs)", [1, 2, 3]),
        (
            "game.xs.count(1)",
            "len([x for x in game.xs if x == item])",
            "len([x for x in game.xs if x == 1])",
            1,
        ),
        ("min(game.xs, key=abs)", "least(…)", "least(abs(x) for x in game.xs)", 1),
        ("max(game.xs, key=lambda x: -x)", "most(…)", "most(-x for x in game.xs)", 1),
        (
            "sorted(game.xs, reverse=true)",
            "reversed(sorted(list))",
            "reversed(sorted(game.xs))",
            [3, 2, 1],
        ),
        ("all([x > 0 for x in game.xs])", "all_true(…)", "all_true(x > 0 for x in game.xs)", True),
        ("[x for x, y in [[1, 2]]]", "p[0] and p[1]", "[p[0] for p in [[1, 2]]]", [1]),
        ("math.sqrt(4)", "nothing in front: write sqrt(x)", "sqrt(4)", 2),
        ("random.choice([5])", "nothing in front: write choice(list)", "choice([5])", 5),
        ("int(1.5)", "floor(x)", "floor(1.5)", 1),
        ("f'{game.a}'", "'SCORE ' + text(game.score)", "'A' + text(game.a)", "A1"),
        ("game.gun['shots']", "record.field", "game.gun.shots", 1),
        ("(1, 2)", "square brackets", "[1, 2]", [1, 2]),
        ("game.a => game.gun.shots", "write <= or >=", "game.a >= game.gun.shots", True),
    ],
)
def test_a_formula_is_told_what_to_write_and_that_works(write, tried, advice, advised, result):
    ((line, _, message),) = problems(write(appending(tried)))
    assert (line, advice in message) == (3, True), message
    sim = ecsarcade.Simulation(ecsarcade.load(write(appending(advised))))
    assert var(sim, "got") == [result]


@pytest.mark.parametrize(
    ("tried", "advice"),
    [
        ("{if: game.a == 1, then: {end: won}, elif: game.a == 2}", "with cases:"),
        ("{switch: game.a}", "with cases:"),
        ("{for: game.xs, do: break}", "each: LIST"),
        ("{repeat: 3, do: {end: won}}", "each: range(3)"),
        ("{sleep: 1}", "wait: SECONDS"),
        ("{pop: game.xs}", "remove_at: {LIST: -1}"),
        ("{signal: {name: go, x: 1}}", "value: {x: 1}"),
        ("{signal: {name: go, valeu: 1}}", "did you mean 'value'?"),
    ],
)
def test_an_action_is_told_what_to_write(write, tried, advice):
    ((line, _, message),) = problems(write(rule(tried)))
    assert (line, advice in message) == (3, True), message


def test_a_bare_name_in_with_is_told_to_go_through_vars(write):
    spawn = "{each: [1], as: n, do: {spawn: {type: dot, with: {rotation: n}}}}"
    ((_, _, message),) = problems(write("entities: {dot: {}}\n" + rule(spawn)))
    assert "'n' cannot be read in 'with'" in message and "'vars'" in message


def test_a_game_s_own_words_are_not_taken_for_habits(write):
    own = "functions: {int(n): n + 1}\nactions: {sleep(n): {append: {game.got: int(n)}}}\n"
    assert var(ecsarcade.Simulation(ecsarcade.load(write(own + rule("{sleep: 1}")))), "got") == [2]


@pytest.mark.parametrize(("heir", "is_told"), [("look: red", True), ("vars: {n: 1}", False)])
def test_a_parent_that_needs_its_heir_s_component_is_told_of_abstract(write, heir, is_told):
    game = f"""
        entities:
          twin: {{rules: [{{on: tick, do: {{set: {{self.look.scale: 2}}}}}}]}}
          heir: {{extends: twin, shape: {{circle: 4}}, {heir}}}
    """
    assert ("abstract: true" in problems(write(game))[0][2]) == is_told


def test_placing_an_abstract_type_of_the_library_is_told_to_extend_it(write):
    ((_, _, message),) = problems(write("levels: {one: {place: [hud_label]}}"))
    assert "as in mine: {extends: hud_label}" in message
