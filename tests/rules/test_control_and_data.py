"""`while`, `cases`, names that are set, signals with values, records and list functions."""

import json
import pickle

import pytest

import ecsarcade
from ecsarcade.compiler import changes
from ecsarcade.tools.lint import problems_of
from tests.support import of_type, problems, step, var

GAME = """
vars:
  got: []
  gun: {shots: 3, label: "'SPREAD'", aim: [1, 2], ammo: {left: 5}}
  guns: [{shots: 1, speed: 2}, {shots: 4, speed: 1}]
functions:
  beside(n): "[m for m in [n - 1, n + 1] if 0 <= m < 9 and m != 4]"
  pals(e): "[o for o in all(dot) if distance(e, o) < 15]"
entities:
  dot:
    vars: {kit: {size: 1}}
    rules:
      - {on: signal ping, do: {append: {game.got: [self.id, value, other]}}}
  boss: {rules: [{on: after 0, do: ACTIONS}]}
levels:
  one:
    place: [{type: dot, at: [0, 30]}, {type: dot, at: [0, 10]}, {type: dot, at: [0, 20]}, boss]
"""


def game(actions):
    return GAME.replace("ACTIONS", actions if isinstance(actions, str) else json.dumps(actions))


@pytest.fixture
def got(start):
    return lambda actions, ticks=1: var(step(start(game(actions)), ticks), "got")


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("sorted([3, 1, 2])", [1, 2, 3]),
        ("sorted(['b', 'a'])", ["a", "b"]),
        ("sorted([[2, 1], [1, 9]])", [[1, 9], [2, 1]]),
        ("reversed([1, 2, 3])", [3, 2, 1]),
        ("sorted(shuffled(range(30))) == range(30) != shuffled(range(30))", True),
        ("sorted_by(e.y for e in all(dot))", [2, 3, 1]),
        ("sorted_by(n % 2 for n in range(5) if n)", [2, 4, 1, 3]),
        ("least(distance(e, [0, 19]) for e in all(dot)).y", 20),
        ("[least(0 for n in [5, 6]), most(0 for n in [5, 6]), most(n for n in [])]", [5, 5, None]),
        ("most(a - b for a in [1, 2] for b in [3, 4])", [2, 3]),
        ("most(g.shots for g in game.guns).speed", 1),
        ("concat([1], [], [2, 3])", [1, 2, 3]),
        ("[repeated(0, 3), repeated([1], 2), repeated(dot, 0)]", [[0, 0, 0], [[1], [1]], []]),
        (
            "[range(5)[1:], range(5)[:-3], range(5)[::2], [1][9:]]",
            [[1, 2, 3, 4], [0, 1], [0, 2, 4], []],
        ),
        ("game.gun.label[:3]", "SPR"),
        ("[index([5, 6, 6], 6), index([], 1)]", [1, -1]),
        ("[all_true(n > 0 for n in [1, 2]), all_true([1, 0]), all_true([])]", [True, False, True]),
        ("sum(n for n in range(4))", 6),
        ("connected([2, 2], beside)", [2, 1, 3, 0]),
        ("connected([first(dot)], pals)", [1, 3, 2]),
        ("[game.gun.shots, game.gun.aim.y, game.gun.ammo.left, first(dot).kit.size]", [3, 2, 5, 1]),
        ("[{n: n, twice: 2 * n} for n in [4]]", [{"n": 4, "twice": 8}]),
        ("[{a: 1, b: 2} == {b: 2, a: 1}, {speed: 1, shots: 4} in game.guns]", [True, True]),
        ("text(game.gun.ammo)", "{left: 5}"),
    ],
)
def test_an_expression_gives(got, formula, expected):
    assert got({"append": {"game.got": formula}}) == [expected]


@pytest.mark.parametrize("pause", ["", "{wait: 0},"])
@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        ("{let: {n: 0}}, {while: n < 3, do: [~ {set: {n: n + 1}}]}, {say: n}", [3]),
        ("{let: {n: 0}}, {each: range(4), do: [~ {add: {n: it}}]}, {say: n}", [6]),
        ("{let: {n: 1}}, {let: {was: n}}, ~ {set: {n: 2}}, {say: [was, n]}", [[1, 2]]),
        ("{let: {n: 1}}, {if: n, then: [{let: {n: 5}}, ~ {add: {n: 1}}]}, {say: n}", [1]),
        ("{each: range(9), do: [~ {if: it == 2, then: break}, {say: it}]}, {say: 9}", [0, 1, 9]),
        ("{each: [1, 2], do: [{while: true, do: [~ break, {say: 0}]}, {say: it}]}", [1, 2]),
        ("{while: false, do: [~ {say: 0}]}, ~ {say: 1}", [1]),
        (
            "{let: {xs: [1, 2]}}, {append: {xs: 3}}, {let: {copy: xs}}, ~ {set: {'xs[0]': 7}}, "
            "{remove: {xs: 2}}, {say: [xs, copy]}",
            [[[7, 3], [1, 2, 3]]],
        ),
        ("{let: {p: [1, 2]}}, {add: {p: [1, 1]}}, ~ {set: {p.y: 0}}, {say: p}", [[2, 0]]),
        ("{let: {e: none}}, {set: {e: first(dot)}}, ~ {set: {e.x: 4}}, {say: first(dot).x}", [4]),
        (
            "{let: {g: game.gun}}, {add: {g.ammo.left: 1}}, ~ {say: [g.ammo, game.gun.ammo]}",
            [[{"left": 6}, {"left": 5}]],
        ),
        (
            "{set: {game.gun.aim.x: 9, 'game.guns[1].speed': 7}}, {append: {game.gun.aim: 3}}, ~ "
            "{set: {first(dot).kit: {size: self.id}}}, "
            "{say: [game.gun.aim, 'game.guns[1].speed', first(dot).kit]}",
            [[[9, 2, 3], 7, {"size": 4}]],
        ),
        (
            "{each: [1, 4, 7], do: {cases: [{if: it < 3, then: [~ {say: 1}]}, "
            "{if: it < 6, then: {say: 2}}, {else: [~ {say: 3}]}]}}",
            [1, 2, 3],
        ),
        ("{spawn: {type: dot, as: new}}, ~ {set: {new.x: 3}}, {say: [new, new.x]}", [[5, 3]]),
        ("{spawn: {type: dot, as: new}}, ~ {signal: {name: ping, to: new, value: 3}}", [[5, 3, 4]]),
        ("~ {signal: {name: ping, to: 'all(dot)[1:]'}}", [[2, None, 4], [3, None, 4]]),
        ("~ {signal: {name: ping, to: none}}, {signal: {name: ping, to: self}}", []),
        ("~ {signal: {name: ping, value: [7]}}", [[n, [7], 4] for n in (1, 2, 3)]),
    ],
)
def test_actions_give_the_same_with_and_without_waits(start, actions, expected, pause):
    say = "actions: {say(what): {append: {game.got: what}}}"
    sim = start(say + game(f"[{actions.replace('~', pause)}]"))
    for _ in range(6):
        sim.restore(pickle.loads(pickle.dumps(step(sim).snapshot())))
    assert var(sim, "got") == expected


def test_very_many_cases(got):
    cases = [{"if": f"it <= {n}", "then": {"append": {"game.got": n}}} for n in range(200)]
    cases.append({"else": {"append": {"game.got": -1}}})
    assert got({"each": [0, 7, 8, 199, 200], "do": {"cases": cases}}) == [0, 7, 8, 199, -1]


def test_whiles_within_each_other(got):
    loop = [{"add": {"n": 1}}]
    for _ in range(18):
        loop = [{"while": True, "do": [*loop, "break"]}]
    assert got([{"let": {"n": 0}}, *loop, {"append": {"game.got": "n"}}]) == [1]


def test_appending_to_a_name_takes_no_longer_as_it_grows(got):
    fill = "{each: range(50000), do: {append: {xs: it}}}"
    assert got(f"[{{let: {{xs: []}}}}, {fill}, {{append: {{game.got: len(xs)}}}}]") == [50000]


@pytest.mark.parametrize(
    "change",
    [
        "{add: {game.gun.shots: 2}}",
        "{set: {game.gun.label: 'red', game.gun.shots: 0}}",
        "{set: {game.gun.aim: [3, 4, 5], game.gun.ammo: {left: 1}}}",
        "{each: all(dot), do: {add: {it.kit.size: it.id}}}",
        "{let: {g: game.gun}}, {add: {g.shots: 1}}, {append: {game.got: g}}",
        "{set: {game.gun.shots: 1e308}}, {add: {game.gun.shots: 1e308}}",
        "{set: {game.got: [red]}}, {set: {game.gun.shots: 'game.got[0]'}}",
    ],
)
def test_the_short_cut_for_a_record_s_field_gives_what_the_long_way_does(
    start, monkeypatch, change
):
    def outcome():
        try:
            sim = step(start(game(f"[{{append: {{game.got: game.gun}}}}, {change}]")), 2)
        except ecsarcade.ContentError as error:
            return [(p.place.line, p.place.column, p.message) for p in error.problems]
        return sim.state(), sim.world.work_left

    short = outcome()
    monkeypatch.setattr(changes, "edit_plain_field", lambda *_: False)
    assert outcome() == short


def test_an_heir_changes_one_field_of_a_record(start):
    sim = start("""
        entities:
          ship: {vars: {gun: {shots: 1, mode: single}}}
          ace: {extends: ship, vars: {gun: {shots: self.id + 1}}}
        levels: {one: {place: [ace]}}
    """)
    assert of_type(sim, "ace")[0]["vars"] == {"gun": {"shots": 2, "mode": "single"}}


def test_a_record_can_be_given_from_outside_and_replayed(write, cli, tmp_path):
    path, replay = write("vars: {gun: {shots: 1}}"), tmp_path / "run.replay"
    _, printed = cli("run", path, "--set", 'gun={"shots": 2}', "--json", "--record", replay)
    assert '"gun":{"shots":2}' in "".join(printed.split())
    assert cli("replay", replay, "--verify")[0] == 0


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ("break", "'break' belongs inside a 'while' or an 'each'"),
        ("{while: true}", "needs 'do:' beside it"),
        ("{cases: {if: true, then: []}}", "'cases' takes a list"),
        ("{cases: [{else: []}, {if: true, then: []}]}", "'else' must be the last case"),
        ("{cases: [{if: true, do: []}]}", "unknown key 'do'; each case is"),
        ("{cases: [{if: true}]}", "each case is"),
        ("[{let: {n: 0}}, {set: {n: self}}]", "expected a number"),
        ("{each: [1], do: {set: {it: 2}}}", "cannot set 'it'"),
        ("[{let: {p: [0, 0]}}, {set: {p.x: 1}}, {tween: {p.x: 2, time: 1}}]", "cannot set 'p'"),
        ("[{if: true, then: {spawn: {type: dot, as: new}}}, {destroy: new}]", "'new'"),
        ("{spawn: dot, as: new}", "'as' goes inside 'spawn'"),
        ("{signal: {to: self}}", "'name' is missing"),
        ("{signal: {name: ping, to: dot}}", "'dot' is a kind"),
        ("{shake: game.gun.shot}", "no field 'shot'; did you mean 'shots'?"),
        ("{shake: game.gun.label}", "expected a number"),
        ("{set: {first(dot).kit: {size: 1, age: 2}}}", "should have no field 'age'"),
        ("{set: {game.gun: {shots: 1}}}", "this record lacks"),
        ("{shake: 'least([1, 2])'}", "for plain numbers, use min()"),
        ("{destroy: 'most(e for e in all(dot))'}", "'e' is an entity, which has no order"),
        ("{each: 'connected([1], besides)', do: []}", "did you mean 'beside'?"),
    ],
)
def test_a_mistake_is_explained(write, actions, message):
    ((_, _, found),) = problems(write(game(actions)))
    assert message in found


@pytest.mark.parametrize(
    ("formula", "message"),
    [
        ("sorted(all(dot))", "these have no order"),
        ("sorted([1, 'a'])", "these have no order"),
        ("repeated(0, -1)", "a whole number from 0"),
        ("repeated(range(999), 999)", "list length limit"),
        ("range(3)[0.5:]", "an index is a whole number"),
        ("range(3)[::0]", "step cannot be 0"),
        ("game.guns[0].label", "this record has no field 'label'"),
    ],
)
def test_a_mistake_in_play_is_explained(got, formula, message):
    with pytest.raises(ecsarcade.ContentError, match=rf":13:\d+: error: .*{message}"):
        got({"append": {"game.got": formula}})


@pytest.mark.parametrize(
    ("actions", "advice"),
    [
        ({"set": {"game.got": "[0] * 10"}}, "repeated(item, n)"),
        ({"set": {"game.got": "self.id * [none]"}}, "repeated(item, n)"),
        ({"set": {"game.got": "[0, 0] * 10"}}, "repeated(item, n)"),
        ({"set": {"game.got": "[1, 2] + [3, 4]"}}, "concat(a, b)"),
        ({"set": {"game.got": "game.got + [self.x]"}}, "concat(a, b)"),
        ("[{let: {k: 0}}, {each: range(3), do: {let: {k: k + 1}}}]", "write set: {k: …}"),
        ({"set": {"self.x": "self.y", "self.y": "self.x"}}, "to swap two"),
        ({"set": {"self.position": "[1, 2] + [3, 4]"}}, None),
        ({"set": {"game.got": "[1, 2] * 10 + self.position"}}, None),
        ("[{let: {k: 0}}, {let: {k: k + 1}}, {shake: k}]", None),
    ],
)
def test_what_only_looks_like_python_is_warned_of(write, actions, advice):
    warnings = [problem.message for problem in ecsarcade.load(write(game(actions))).warnings]
    assert [advice in message for message in warnings] == [True] * bool(advice)


def test_types_lists_what_can_be_spawned_of_a_kind_with_a_mod_s(write):
    game = """
        format: 1
        vars: {found: types(prize), none_yet: types(rare)}
        entities:
          prize: {abstract: true}
          rare: {abstract: true}
          gem: {extends: prize}
          rock: {}
          coin: {tags: prize}
        levels: {one: {place: [rock]}}
    """
    loaded = ecsarcade.load(write(game), [write("entities: {crown: {extends: gem}}")])
    sim = ecsarcade.Simulation(loaded)
    assert (var(sim, "found"), var(sim, "none_yet")) == (["gem", "coin", "crown"], [])
    assert problems_of(loaded) == []
