"""Rules become Python functions. Python's own limits and syntax must never show."""

import builtins
import json
import math
import random

import pytest

import ecsarcade
from ecsarcade import ContentError
from ecsarcade.compiler import functions, source
from ecsarcade.compiler.ahead import compile_in_steps
from ecsarcade.crowds import turns
from tests.support import step, var

DEEPEST = 55  # of the 64 lists and maps within each other, the rule itself takes the rest


@pytest.fixture(autouse=True, params=[1, math.inf], ids=["on columns", "one by one"])
def _either_way(request, monkeypatch):
    monkeypatch.setattr(turns, "SMALLEST", request.param)


def game(actions):
    entity = {"vars": {"n": 0}, "rules": [{"on": "after 0", "do": actions}]}
    levels = {"one": {"place": ["a", "a"]}}
    return json.dumps({"vars": {"n": 0}, "entities": {"a": entity}, "levels": levels})


@pytest.mark.parametrize("waits", [False, True])
@pytest.mark.parametrize("kinds", ["each", "if", "else", "each if else"])
def test_blocks_nest_as_deep_as_a_file_allows(start, kinds, waits):
    kinds, total = kinds.split(), "1"
    names = [f"v{depth}" for depth in range(DEEPEST) if kinds[depth % len(kinds)] == "each"]
    total += "".join(f" + {name}" for name in names[::9])
    action = [*[{"wait": 0}] * waits, {"add": {"game.n": total}}]
    for depth in reversed(range(DEEPEST)):
        items = "[1, 1]" if depth in (0, 21, 42) else "[1]"
        action = {
            "each": {"each": items, "as": f"v{depth}", "do": action},
            "if": {"if": "self.n == 0", "then": action},
            "else": {"if": "self.n", "then": {"destroy": "self"}, "else": action},
        }[kinds[depth % len(kinds)]]
    sim = step(start(game(action)), 2)
    sim.restore(sim.snapshot())
    assert var(step(sim, 9), "n") == 2 * (8 if names else 1) * (1 + len(names[::9]))


ASKING = """
vars: {log: []}
entities:
  a:
    velocity: "vector(200, random(0, 360))"
    rules:
      - {on: when held(fire), do: {append: {game.log: self.id}}}
      - on: every 0.1
        do:
          - append: {game.log: "[held(left), held(p2_left), nearest(a).id, not nearest(b)]"}
          - append: {game.log: "[choice([1, 2, 3]), len(all(b)), nearest(all(a)) == nearest(a)]"}
          - add: {self.x: 70}
          - append: {game.log: pointer()}
          - append: {game.log: nearest(a).id}
          - wait: 0
          - append: {game.log: "[held(left), nearest(a).id]"}
  b: {extends: a, seat: 2, lifetime: 0.3}
levels:
  one:
    place: [a, b, a, b, a]
    rules: [{on: tick, do: {append: {game.log: held(fire)}}}]
"""


def test_functions_in_line_give_what_their_calls_do(start, monkeypatch):
    def log():
        sim, dice = start(ASKING), random.Random(0)
        for _ in range(40):
            held = dice.sample(["left", "fire", "p2_left", "p2_fire"], dice.randrange(4))
            sim.step(held, dice.choice([None, (30, dice.randrange(99))]))
        return var(sim, "log")

    in_line = log()
    for name in ("held", "pointer", "nearest", "choice", "all"):
        monkeypatch.delitem(functions.INLINE, name)
    assert log() == in_line


_LOOPS = " ".join(f"for v{n} in [self.n + 1]" for n in range(12))


def nested(form, depth, core="self.n + 1"):
    for n in range(depth):
        core = form.replace("#", str(n)).replace("X", core)
    return core


@pytest.mark.parametrize("blocks", [0, 17, DEEPEST])
@pytest.mark.parametrize(
    "expression",
    [
        f"sum([v0 * v11 {_LOOPS}])",
        nested("sum([X for v# in [1]])", 18),
        nested("sum([v# for v# in [X]])", 11),
        nested("sum([X for a# in [1] for b# in [1] if a# for c# in [1] for d# in [1] if b#])", 18),
        nested("(X if self.n == 0 else 5)", 36),
        nested("(5 if self.n else X)", 36),
        nested("(self.n or X)", 36),
        " or ".join(["self.n"] * 190 + ["1"]),
        "1 if " + " <= ".join(["self.n"] * 190) + " else 5",
    ],
    ids=lambda text: text[:30],
)
def test_expressions_nest_as_deep_as_their_limits_allow(start, expression, blocks):
    action = [{"wait": 0}, {"add": {"game.n": expression}}]
    for depth in range(blocks):
        action = {"each": "[1]", "as": f"outer{depth}", "do": action}
    assert var(step(start(game(action)), 2), "n") == 2


@pytest.mark.parametrize(
    ("actions", "culprit", "message"),
    [
        ("[set: {self.n: 1}, set: {game.n: 1 / game.n}]", "1 / game.n", "by zero"),
        ("[wait: 0, {each: [1, 0], do: [wait: 0, let: {x: 3 % it}]}]", "3 % it", "by zero"),
        ("{if: self.n, then: [], else: {add: {self.x: self.pal.x}}}", "self.pal.x", "none"),
        ("{if: sqrt(self.n - 1), then: []}", "sqrt(", "negative|below|root"),
        ("[let: {x: 1e308}, wait: x * (self.n + 9)]", "x * (", "finite|large"),
        ("{spawn: {type: a, speed: 1, heading: 5 // self.n}}", "5 //", "by zero"),
    ],
)
def test_a_mistake_keeps_its_line_and_column(start, actions, culprit, message):
    line = f"    rules: [{{on: after 0, do: {actions}}}]"
    lines = ["vars: {n: 0}", "entities:", "  a:", "    vars: {n: 0, pal: none}", line]
    with pytest.raises(ContentError, match=message) as caught:
        step(start("\n".join([*lines, "levels: {one: {place: [a, a]}}"])), 5)
    (problem,) = caught.value.problems
    assert (problem.place.line, problem.place.column) == (5, line.index(culprit) + 1)


def test_no_text_of_the_content_is_compiled(start, monkeypatch):
    texts = []

    def spy(text, *arguments):
        texts.append(text)
        return builtins.compile(text, *arguments)

    source._code.cache_clear()
    monkeypatch.setattr(source, "compile", spy, raising=False)
    sim = start("""
        vars: {zq_total: 0, zq_word: zq_name, zq_list: []}
        entities:
          zq_type:
            vars: {zq_own: len(game.zq_word), zq_pal: none}
            look: {text: "zq_shown {self.zq_own}"}
            states: {zq_state: {}}
            rules:
              - on: signal zq_signal
                name: zq_rule
                do:
                  - let: {zq_local: "[zq_item for zq_item in all(zq_type)]"}
                  - each: zq_local
                    as: zq_each
                    do: [{wait: 0}, {add: {game.zq_total: zq_each.zq_own}}]
                  - set: {game.zq_word: "game.zq_word + ' zq_\\"text\\\\n'", self.zq_pal: self}
                  - append: {game.zq_list: self.state == zq_state}
                  - state: zq_state
        levels: {zq_level: {place: [zq_type], rules: [{on: start, do: {signal: zq_signal}}]}}
    """)
    assert var(step(sim, 2), "zq_total") == 7
    assert texts and not any("zq" in text for text in texts)


def test_a_field_that_was_just_set_outlasts_a_change_of_shape(start):
    sim = start("""
        entities:
          a:
            look: red
            shape: {box: [9, 9]}
            rotation: 0
            states: {calm: {shape: {circle: 3}}}
            rules:
              - {on: tick, do: [{set: {self.look.angle: 6}}, {state: calm}]}
              - {on: touch a, do: {add: {self.rotation: 1}}}
        levels: {one: {place: [a]}}
    """)
    assert step(sim).world.entities[0].parts["look"]["angle"] == 6


def test_compiling_ahead_leaves_play_nothing_to_compile_and_changes_no_run(monkeypatch):
    lazy, ready = ecsarcade.load("pang"), ecsarcade.load("pang")
    list(compile_in_steps(ready))
    expected = step(ecsarcade.Simulation(lazy), 200, ["fire"]).hash()
    sim = ecsarcade.Simulation(ready)
    compiler = ready.prefabs["player"].rules.all[0].compiler
    for method in ("rule", "loop"):
        monkeypatch.setattr(type(compiler), method, None)
    assert step(sim, 200, ["fire"]).hash() == expected


def test_a_field_that_is_set_in_every_tick_follows_each_change(start):
    sim = start("""
        entities:
          a:
            move: {speed: 60}
            rules: [{on: tick, do: {set: {self.move.speed: 120 if 0.04 < time() < 0.09 else 60}}}]
        levels: {one: {place: [a]}}
    """)
    speeds = [step(sim).world.entities[0].parts["move"]["speed"] for _ in range(7)]
    assert speeds == [60, 60, 120, 120, 120, 60, 60]


def test_a_field_cannot_be_set_to_its_old_value_once_its_component_is_gone(start):
    sim = start("""
        entities:
          a:
            move: {speed: 60}
            states: {free: {rules: [{on: after 0.05, do: {state: held}}]}, held: {move: null}}
            rules: [{on: tick, do: {set: {self.move.speed: 60}}}]
        levels: {one: {place: [a]}}
    """)
    step(sim, 3)
    with pytest.raises(ecsarcade.ContentError, match="a has no move now"):
        step(sim)
