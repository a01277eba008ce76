"""Editing a list costs the same however long it is, and no other variable sees the edit."""

import pytest

from ecsarcade import ContentError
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


EDITED = """
vars: {xs: [1, 2, [3, 4], 1e308], pal: none, seen: []}
entities: {a: {vars: {n: 1e308, word: red}}, b: {vars: {n: red}}, c: {}}
levels:
  one:
    place: [a, b, c]
    rules:
      - on: start
        do:
          - set: {"game.xs[0]": 1, "game.xs[2][0]": 3, game.seen: game.xs}
          - ACTION
"""


@pytest.mark.parametrize(
    ("action", "expected"),
    [
        ("{set: {'game.xs[-3]': 9}}", [1, 9, [3, 4], 1e308]),
        ("{add: {'game.xs[2][1]': 1}}", [1, 2, [3, 5], 1e308]),
        ("{set: {'game.xs[2]': 9}}", [1, 2, 9, 1e308]),
        ("{set: {'game.xs[1]': [8, 9]}}", [1, [8, 9], [3, 4], 1e308]),
        ("{add: {'game.xs[2]': [1, 1]}}", [1, 2, [4, 5], 1e308]),
        ("{append: {game.xs: [5]}}", [1, 2, [3, 4], 1e308, [5]]),
    ],
)
def test_a_further_edit_shows_in_the_whole_list(start, action, expected):
    sim = start(EDITED.replace("ACTION", f"{action}\n          - set: {{game.seen: game.xs}}"))
    assert var(sim, "xs") == var(sim, "seen") == expected


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("{set: {'game.xs[4]': 9}}", "index 4 is outside a list of 4"),
        ("{set: {'game.xs[0.5]': 9}}", "an index is a whole number, not 0.5"),
        ("{set: {'game.xs[0][0]': 9}}", "only a list has items"),
        ("{add: {'game.xs[3]': 1e308}}", "not a finite number"),
        ("{add: {first(a).n: 1e308}}", "not a finite number"),
        (
            "{each: [first(a), first(b)], do: {set: {it.n: 1}}}",
            "'n' holds a name, so it cannot become",
        ),
        ("{each: [first(a), first(c)], do: {set: {it.n: 1}}}", "c has no variable 'n'"),
        ("{add: {game.pal.n: 1}}", "none has no 'n'"),
    ],
)
def test_a_mistake_in_a_further_edit_or_on_another_entity_is_named(start, action, message):
    with pytest.raises(ContentError, match=f":10:\\d+: error: .*{message}"):
        start(EDITED.replace("ACTION", action))


def test_a_queue_of_points_weighs_only_what_it_holds(start, monkeypatch):
    sim = start("""
        vars: {path: [[0, 0], [0, 0]]}
        rules:
          - on: tick
            do:
              - append: {game.path: [len(game.path), "game.path[-1].y + 1"]}
              - set: {"game.path[1]": [7, 7]}
              - remove_at: {game.path: 0}
          - {on: press fire, do: {append: {game.path: [1, 1]}}}
        levels: {one: {}}
    """)
    monkeypatch.setattr(limits, "LIST_LENGTH", 9)
    assert var(step(sim, 50), "path") == [[7, 7], [2, 50]]
    with pytest.raises(ContentError, match="list length limit of 9"):
        sim.step(["fire"])
