"""Every mistake comes in one run, at its own line and column."""

import pytest

from tests.support import problems


def spots(path):
    """The first three characters at the place of each mistake."""
    lines = path.read_text(encoding="utf-8").split("\n")
    return [lines[line - 1][column - 1 : column + 2] for line, column, _ in problems(path)]


@pytest.mark.parametrize(
    ("opening", "closing"), [("", ""), ('"', '"'), (">-\n      ", ""), ("|\n      ", "")]
)
def test_each_mistake_of_an_expression_over_several_lines(write, opening, closing):
    path = write(
        f"vars: {{score: 0}}\nrules:\n  - on: tick\n    if: {opening}game.aaa > 1 and\n"
        f"      game.score > 1 and\n      bbb.score > ccc(2){closing}\n    do: []\n"
    )
    assert spots(path) == ["aaa", "bbb", "ccc"]


def test_a_wrong_trigger_hides_no_other_mistake(write):
    path = write("""
        entities:
          ball:
            rules:
              - on: tuch ball
                if: other.x > game.aaa
                do: {destory: other}
        """)
    assert spots(path) == ["tuc", "aaa", "des"]
