import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecsarcade
from tests.support import problems, var

GAME = """
vars: {{out: [], n: 3, 점수: 5, break: 2, mode: easy}}
entities:
  rock: {{tags: [hard], vars: {{size: 2}}}}
levels:
  one:
    place: [{{type: rock, at: [30, 40]}}, {{type: rock, at: [3, 4], vars: {{size: 5}}}}]
    rules:
      - on: start
        do:
          - append:
              game.out: {}
"""


def game(expression):
    return GAME.format(json.dumps(expression, ensure_ascii=False))


@pytest.mark.parametrize(
    ("expression", "result"),
    [
        ("7 / 2 + 7 // 2 - -7 % 3", 4.5),
        ("1 < game.n <= 3 and not false", True),
        ("[1, 2] + [3, 4] * 2 - [2, 2] / 2", [6, 9]),
        ("(-[1, 2]).y", -2),
        ("'yes' if [] else 'no'", "no"),
        ("[x * y for x in range(1, 4) if x != 2 for y in [1, 10]]", [1, 10, 3, 30]),
        ("[2 in [1, 2], rock not in [hard], game.mode == easy]", [True, True, True]),
        (
            "[abs(-2), min(3, 1), max([4, 9]), sum([1, 2]), any([0, 1]), clamp(9, 0, 5)]",
            [2, 1, 9, 3, True, 5],
        ),
        (
            "[floor(-1.5), round(2.5), round(1.26, 1), sqrt(9), sign(-4), len([1])]",
            [-2, 3, 1.3, 3, -1, 1],
        ),
        ("[sin(90), cos(180), atan2(1, 0), vector(2, 90)]", [1, -1, 90, [0, 2]]),
        ("[distance(first(rock), [0, 0]), direction([0, 0], [0, -1])]", [50, -90]),
        (
            "[count(hard), nearest(rock, [0, 0]).size, first([]), first(rock).type]",
            [2, 5, None, "rock"],
        ),
        ("sum([r.size for r in all(rock)])", 7),
        ("game.점수 + game.break", 7),
        ("'a' + text(2.0) + text([0.5, true])", "a2[0.5, true]"),
        (
            "[chance(1), chance(0), randint(4, 4), choice([6]), random(2, 2)]",
            [True, False, 4, 6, 2],
        ),
        ("1e3", 1000),
    ],
)
def test_results(start, expression, result):
    assert var(start(game(expression)), "out") == [result]


def test_randint_gives_both_ends(start):
    assert set(var(start(game("[randint(1, 3) for i in range(99)]")), "out")[0]) == {1, 2, 3}


@pytest.mark.parametrize(
    "expression",
    [
        "__import__('os')",
        "game.__class__",
        "first(rock).prefab",
        "first(rock).cells",
        "(1).real",
        "'a'.upper()",
        "(lambda: 1)()",
        "[x for x in [1]].__len__",
        "f'{1}'",
        "2 ** 999",
        "{1: 2}",
        "[1][0, 1]",
        "(y := 1)",
        "abs",
        "'\\'' + 1",
        "b'a'",
        "-" * 1500 + "1",
        "(" * 900 + "1" + ")" * 900,
    ],
)
def test_python_is_out_of_reach(write, expression):
    assert [line for line, _, _ in problems(write(game(expression)))] == [11]


numbers = st.recursive(
    st.sampled_from(["1.0", "2.5", "7.0", "game.n"]),
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "//", "%"]), inner).map(" ".join),
        inner.map("(-{})".format),
        st.tuples(inner, inner, inner).map(lambda t: "({} if {} < {} else 3.0)".format(*t)),
    ),
    max_leaves=8,
)


@settings(max_examples=80)
@given(numbers)
def test_arithmetic_agrees_with_python(start, expression):
    try:
        expected = eval(expression.replace("game.n", "3.0"))
    except ZeroDivisionError:
        with pytest.raises(ecsarcade.ContentError, match="division by zero"):
            start(game(expression))
    else:
        assert var(start(game(expression)), "out") == [expected]
