"""Editing a list costs the same however long it is, and no other variable sees the edit."""

import pytest

from ecsarcade.schema import limits
from tests.support import one, step, var


@pytest.mark.parametrize("owner", ["game", "level", "self"])
@pytest.mark.parametrize(
    ("first", "edit", "expected"),
    [
        ("[]", "{append: {LIST: it}}", lambda n: list(range(n))),
        ("range(game.n)", "{set: {'LIST[it]': 7}}", lambda n: [7] * n),
        ("range(game.n)", "{add: {'LIST[it]': len(LIST)}}", lambda n: list(range(n, 2 * n))),
        ("[[1], range(game.n)]", "{set: {'LIST[1][it]': 7}}", lambda n: [[1], [7] * n]),
        ("[[0] for i in range(game.n)]", "{set: {'LIST[it][0]': 7}}", lambda n: [[7]] * n),
        ("range(game.n)", "{remove_at: {LIST: -1}}", lambda n: []),
    ],
    ids=["append", "set", "add", "a long inner list", "many inner lists", "remove the last"],
)  # fmt: skip
def test_work_grows_with_the_number_of_edits(start, owner, first, edit, expected):
    text = f"""
        vars: {{n: 0, xs: []}}
        entities:
          a:
            vars: {{xs: []}}
            rules:
              - {{on: spawn, do: {{set: {{LIST: "{first}"}}}}}}
              - {{on: tick, do: {{each: range(game.n), do: {edit}}}}}
        levels: {{one: {{vars: {{xs: []}}, place: [a]}}}}
    """
    work = []
    for n in (480, 4800):
        sim = step(start(text.replace("LIST", f"{owner}.xs"), vars={"n": n}))
        work.append(limits.TICK_WORK - sim.world.work_left)
        state = sim.state()
        kept = {"game": state["vars"], "level": state["level_vars"], "self": one(sim, "a")["vars"]}
        assert kept[owner]["xs"] == expected(n)
    assert work[1] < 11 * work[0]


def test_a_list_is_copied_on_assignment_even_between_edits(start):
    sim = start("""
        vars: {xs: [[1, 2, 3]], whole: [], inner: [], held: [], seen: [], late: []}
        entities: {a: {vars: {xs: []}}}
        rules:
          - on: start
            do:
              - set: {"game.xs[0][0]": 4}
              - set: {game.whole: game.xs, game.inner: "game.xs[0]"}
              - let: {mine: game.xs}
              - append: {game.held: game.xs}
              - spawn: {type: a, vars: {xs: game.xs}}
              - set: {"game.xs[0][1]": 5, "game.inner[2]": 6}
              - each: game.xs
                do: [{append: {game.xs: 7}}, {set: {"game.xs[0][0]": 8}}, {append: {game.seen: it}}]
              - wait: 0
              - set: {game.late: mine}
        levels: {one: {}}
    """)
    assert var(step(sim), "xs") == [[8, 5, 3], 7]
    assert var(sim, "whole") == var(sim, "late") == one(sim, "a")["vars"]["xs"] == [[4, 2, 3]]
    assert var(sim, "inner") == [4, 2, 6]
    assert var(sim, "held") == [[[4, 2, 3]]]
    assert var(sim, "seen") == [[4, 5, 3]]
