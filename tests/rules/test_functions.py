"""A game's and a type's own functions and actions."""

import json
import pickle

import pytest

import ecsarcade
from ecsarcade.simulation.reloading import reload
from tests.support import of_type, one, problems, step, var

ZOO = """
vars: {got: [], log: []}
functions:
  double(n): 2 * n
  far(a, b, reach=40): distance(a, b) > reach
  area(width, height=width): width * height
  corners(size): [[0, 0], [size, size]]
  how_many(kind): count(kind)
actions:
  note(what, times=1): {each: range(times), do: {append: {game.log: what}}}
entities:
  beast:
    vars: {hp: 10, worn: base()}
    functions:
      base: 1
      worth(times=1): base() * times
    actions:
      hurt(by=1): {add: {self.hp: -by}}
      blink(seconds):
        - note: self.id
        - wait: seconds
        - note: -self.id
  dragon:
    extends: beast
    functions:
      base(): 100
    actions:
      hurt(by=1, armour=2): {add: {self.hp: -by / armour}}
  hero: {rules: [{on: after 0, do: ACTIONS}]}
levels:
  one: {place: [{type: beast, at: [0, 0]}, {type: dragon, at: [30, 40]}, hero]}
"""


def zoo(actions):
    return ZOO.replace("ACTIONS", json.dumps(actions))


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("double(double(3)) + double(1)", 14),
        ("double([1, 2])", [2, 4]),
        ("far(first(beast), first(dragon))", True),
        ("far(first(beast), first(dragon), 60)", False),
        ("far(reach=60, b=[0, 70], a=[0, 0])", True),
        ("[area(3), area(3, 2)]", [9, 6]),
        ("corners(2)[1]", [2, 2]),
        ("[how_many(beast), how_many(dragon)]", [2, 1]),
        ("[double(n) for n in [1, 2]]", [2, 4]),
        ("[b.worth(2) for b in all(beast)]", [2, 200]),
        ("[first(dragon).worth(), first(dragon).worth(times=3)]", [100, 300]),
        ("[b.worn for b in all(beast)]", [1, 100]),
    ],
)
def test_a_function_gives(start, formula, expected):
    assert var(step(start(zoo({"set": {"game.got": [formula]}}))), "got") == [expected]


def test_an_action_runs_at_once_with_its_arguments(start):
    actions = [{"each": [1, 2, 3], "do": {"note": "it"}}, {"note": {"what": 9, "times": 2}}]
    actions += [{"note": [4, 5]}, {"note": {"what": {"a": 1}}}]
    assert var(step(start(zoo(actions))), "log") == [1, 2, 3, 9, 9, [4, 5], {"a": 1}]


def test_another_entitys_action_is_that_of_its_type(start):
    actions = [{"each": "all(beast)", "do": [{"it.hurt": 4}, {"it.hurt": {}}]}]
    sim = step(start(zoo([*actions, {"first(dragon).hurt": {"armour": 1}}])))
    assert [one(sim, name)["vars"]["hp"] for name in ("beast", "dragon")] == [5, 6.5]


def test_another_entitys_action_waits_in_its_own_time(start):
    actions = [{"each": "all(beast)", "do": {"it.blink": 0.05}}, {"note": 0}, {"destroy": "self"}]
    sim = step(start(zoo(actions)), 3)
    assert var(sim, "log") == [1, 2, 0]
    saved = sim.snapshot()
    assert var(step(sim), "log") == [1, 2, 0, -1, -2]
    sim.restore(saved)
    assert var(step(sim), "log") == [1, 2, 0, -1, -2]


def test_a_mod_replaces_one_by_name(write):
    mod = write("""
        functions:
          double(x): 3 * x
        entities:
          beast:
            actions:
              hurt(amount): {set: {self.hp: double(amount)}}
    """)
    game = ecsarcade.load(write(zoo({"first(beast).hurt": 2})), mods=[mod])
    with ecsarcade.Simulation(game) as sim:
        assert one(step(sim), "beast")["vars"]["hp"] == 6


WAITING = """
vars: {log: []}
actions:
  pause(n):
    - let: {seen: [n]}
    - wait: 0.03
    - append: {seen: -n}
    - append: {game.log: seen}
rules:
  - on: start
    do:
      - let: {n: 0}
      - while: true
        do:
          - add: {n: 1}
          - pause: n
          - {if: n == 3, then: break}
      - append: {game.log: n}
"""


@pytest.mark.parametrize("ticks", range(7))
def test_a_wait_in_an_action_in_a_while_is_restored(start, ticks):
    sim, other = step(start(WAITING), ticks), start(WAITING)
    other.restore(pickle.loads(pickle.dumps(sim.snapshot())))
    assert other.hash() == sim.hash()
    for each in (sim, other):
        assert var(step(each, 6), "log") == [[1, -1], [2, -2], [3, -3], 3]


def test_a_waiting_name_is_part_of_the_hash(start):
    assert start(WAITING).hash() != start(WAITING.replace("[n]", "[n + 1]")).hash()


def test_an_edit_of_a_function_shows_at_a_reload(start, write):
    text = "vars: {n: 0}\nfunctions: {by: 1}\nrules: [{on: tick, do: {add: {game.n: by()}}}]"
    sim = step(start(text), 2)
    reload(sim, ecsarcade.load(write(text.replace("by: 1", "by: 10"))))
    assert var(step(sim), "n") == 12


def test_a_games_own_names_hide_the_languages(start):
    sim = start("""
        vars: {got: [], mode: value, index: 2}
        functions:
          sorted(a, b): a + b
        actions:
          cases(n): {append: {game.got: n}}
        entities:
          least: {states: {break: {}, while: {}}, rules: [{on: spawn, do: {state: while}}]}
        rules:
          - on: start
            do: [{cases: "sorted(game.index, count(least))"}, {signal: {name: break, value: 1}}]
          - {on: signal break, do: {cases: value}}
        levels: {one: {place: [least]}}
    """)
    assert var(sim, "got") == [3, "value"]
    assert one(sim, "least")["state"] == "while"


def test_a_games_action_spawns_for_its_caller(start):
    sim = start("""
        actions: {drop(kind): {spawn: kind}}
        entities: {egg: {}, hen: {rules: [{on: spawn, do: {drop: egg}}]}}
        levels: {one: {place: [{type: hen, at: [5, 6]}]}}
    """)
    assert [egg["position"] for egg in of_type(sim, "egg")] == [[5, 6]]


def test_a_default_comes_after_what_its_function_reads(start):
    sim = start("""
        functions: {f: game.b + 1}
        vars: {a: f(), b: "random(1, 1)"}
        entities: {e: {functions: {g: self.d + 1}, vars: {c: g(), d: self.id}}}
        levels: {one: {place: [e]}}
    """)
    assert (var(sim, "a"), one(sim, "e")["vars"]["c"]) == (2, 2)


def test_a_scenario_calls_the_action_of_the_entitys_own_type(write, cli):
    write(zoo([]), "zoo/game.yaml")
    scenario = write(
        """
        scenarios:
          armour:
            steps:
              - {self: "all(beast)[1]", do: {hurt: double(2)}}
              - expect: first(dragon).hp == 8 and first(dragon).worth() == 100
        """,
        "zoo/tests/hurt.yaml",
    )
    code, printed = cli("test", scenario.parents[1])
    assert (code, "1 passed" in printed) == (0, True), printed


def test_a_reload_lets_a_waiting_action_end(start, write):
    text = zoo({"first(beast).blink": 0.05})
    sim = step(start(text), 2)
    reload(sim, ecsarcade.load(write(text.replace("{hp: 10,", "{first: 1, hp: 10,"))))
    assert var(step(sim, 2), "log") == [1, -1]


def test_a_function_of_constants_serves_where_a_constant_is_needed(write):
    game = ecsarcade.load(write("functions: {wide(n): 32 * n}\nsize: [wide(10), wide(5)]"))
    assert game.size == (320, 160)


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"note": "doubel(1)"}, "unknown function 'doubel'; did you mean 'double'?"),
        ({"note": "double()"}, "double(n) needs a value for 'n'"),
        ({"note": "double(1, 2)"}, "too many arguments for double(n)"),
        ({"note": "area(1, width=2)"}, "'width' is given twice"),
        ({"note": "double(self)"}, "in 'double' as called here, at "),
        ({"note": "double"}, "'double' is a function; call it"),
        ({"note": "note(1)"}, "'note' is an action, which gives no value"),
        ({"note": "worth(1)"}, "'worth' is beast's; put an entity in front"),
        ({"note": "self.worth(1)"}, "hero has no function 'worth'"),
        ({"note": "first(beast).wroth()"}, "beast has no function 'wroth'; did you mean 'worth'?"),
        ({"noet": 1}, "unknown action 'noet'; did you mean 'note'?"),
        ({"note": {"waht": 1}}, "no parameter 'waht'; did you mean 'what'?"),
        ({"note": {"x": 1}}, "a map is named arguments"),
        ({"note": 1, "times": 2}, "its arguments go inside"),
        ({"double": 1}, "'double' is a function"),
        ("note(1)", "an action takes a colon"),
        ({"first(beast).hurt": {"much": 1}}, "has no parameter 'much'"),
        ({"first(hero).hurt": 1}, "hero has no action 'hurt'"),
    ],
)
def test_a_wrong_call_is_explained_at_its_place(write, actions, message):
    ((line, _, found),) = problems(write(zoo(actions)))
    assert message in found
    assert (
        line == ZOO.strip().splitlines().index("  hero: {rules: [{on: after 0, do: ACTIONS}]}") + 1
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("functions:\n  f(a): a + b", "the word 'b'"),
        ("functions:\n  f(a): self.x", "no 'self' in this function or action"),
        ("functions:\n  f(a=1, b): a", "with the parameters that have a default last"),
        ("functions:\n  f(a, a): a", "duplicate parameter 'a'"),
        ("entities: {a: {functions: {f(a b): 1, g: f(1)}}}", "cannot read 'f(a b)'"),
        ("functions:\n  f(1): 2", "'1' cannot be a parameter"),
        ("functions:\n  f(a):", "'f' is empty"),
        ("functions:\n  - f(a): a", "write each with no dash"),
        ("functions:\n  f(a): a\n  f(b): b", "duplicate name 'f'"),
        ("functions:\n  f(a): g(a)\n  g(a): f(a)", "recursion is not allowed: f -> g -> f"),
        ("functions:\n  f(a): return a", "with no 'return'"),
        ("functions:\n  f(a): [let: {b: 1}, b]", "a function is one expression"),
        ("functions: {f: 1}\nvars: {n: game.f()}", "take no 'game.'; write f"),
        ("entities: {a: {states: {s: {actions: {}}}}}", "belongs to the whole type"),
        (
            "entities: {a: {functions: {f: 1}}, b: {extends: a, functions: {f: null, g: f()}}}",
            "a's",
        ),
        (
            "functions:\n  f0: 1" + "".join(f"\n  f{n + 1}: f{n}()" for n in range(40)),
            "depth limit of 32 calls",
        ),
        ("actions:\n  set(a): []", "'set' is a word of the language"),
        ("actions:\n  a: break", "'break' belongs inside a 'while' or an 'each' of the same"),
        (
            "actions: {nap: {wait: 1}}\nentities: {a: {rules: [{on: destroy, do: {nap: {}}}]}}",
            "a destroy rule cannot wait",
        ),
        (
            "functions: {f: 'random(0, 1)'}\nentities: {a: {look: {text: '{f()}'}}}",
            "random() cannot be used here",
        ),
        (
            "entities: {a: {functions: {f: chance(1)}, look: {text: '{first(a).f()}'}}}",
            "f() cannot be used here",
        ),
    ],
)
def test_a_wrong_definition_is_explained_once(write, text, message):
    ((_, _, found),) = problems(write(text))
    assert message in found


@pytest.mark.parametrize(
    ("actions", "message", "line"),
    [
        ({"note": "area(1e200)"}, "not a finite number", 5),
        ([{"let": {"e": "[none][0]"}}, {"e.hurt": 1}], "none has no 'hurt'", 28),
        ({"note": "(self if true else none).worth()"}, "hero has no function 'worth'", 28),
    ],
)
def test_a_mistake_in_play_has_its_place(start, actions, message, line):
    with pytest.raises(ecsarcade.ContentError, match=rf":{line}:\d+: error: .*{message}"):
        step(start(zoo(actions)))


def test_the_trace_names_the_action(write, cli):
    text = zoo({"first(beast).hurt": 2}).replace(
        "    functions:\n      base: 1",
        "    rules: [{on: after 0, do: {hurt: 1}}]\n    functions:\n      base: 1",
    )
    _, printed = cli("run", write(text), "--ticks", 1, "--trace", "beast")
    own, _, called = [line for line in printed.splitlines() if "changed hp" in line]
    assert "from 10 to 9, by the rule 'after 0'" in own
    assert own.endswith("in the action 'hurt'")
    assert "from 9 to 7, by the rule 'action hurt' of beast #1" in called


def test_the_profiler_names_the_line_of_an_action_that_leaves_the_columns(write, cli):
    game = write("""
        functions:
          half(n): n / 2
        entities:
          ant:
            vars: {n: 0}
            actions:
              grow(by): {add: {self.n: half(by)}}
            rules: [{on: tick, do: {grow: self.id}}]
          bee:
            actions:
              idle:
                - {while: false, do: []}
            rules: [{on: every 0.1, do: {idle: {}}}]
        rules: [{on: start, do: {each: range(99), do: [spawn: ant, spawn: bee]}}]
    """)
    _, printed = cli("profile", game, "--ticks", 20, "--json")
    rules = {r["line"]: r for r in json.loads(printed)["rules"]}
    assert rules[8]["on_columns"] > 0.8
    assert rules[13]["obstacle"]["line"] == 12
    assert "'while'" in rules[13]["obstacle"]["reason"]
