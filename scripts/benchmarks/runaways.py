"""Content that would never stop, each with a word of the limit that must refuse it."""


def _type(body: str) -> str:
    return f"entities: {{a: {{{body}}}}}\nlevels: {{one: {{place: [a]}}}}"


def _each_tick(default: str, actions: str, more: str = "") -> str:
    return f"vars: {{n: {default}}}\nrules: [{{on: tick, do: {actions}}}, {more}]"


def _set(default: str, expression: str) -> str:
    return _each_tick(default, f'{{set: {{game.n: "{expression}"}}}}')


def _crowd(body: str, count: int = 100) -> str:
    """Enough of them for their rules to run on columns."""
    start = f"{{on: start, do: {{each: range({count}), do: {{spawn: a}}}}}}"
    return f"entities: {{a: {{vars: {{n: 0, xs: []}}, {body}}}}}\nrules: [{start}]"


def _crowd_tick(actions: str, count: int = 100) -> str:
    return _crowd(f"rules: [{{on: tick, do: {actions}}}]", count)


def _long_rule(action: str, count: int) -> str:
    """A rule that is slow to compile, and sets itself off."""
    actions = ", ".join(action.replace("#", str(n)) for n in range(count))
    loop = f"{{on: signal s, do: [{{signal: s}}, {actions}]}}"
    return _crowd(f"rules: [{{on: tick, do: {{signal: s}}}}, {loop}]")


def _edits(default: str, action: str) -> str:
    return _each_tick(default, f"{{each: range(9999), do: {{each: range(9999), do: {action}}}}}")


_BREEDS = "spawner: {type: a, every: 0}"
_LOOPS = " ".join(f"for {name} in range(9999)" for name in "abc")
_ALIASES = [f"k{i + 1}: &k{i + 1} [{', '.join([f'*k{i}'] * 9)}]" for i in range(12)]
_DOUBLING = [f"  f{i + 1}(x): f{i}(x) + f{i}(x + 1)" for i in range(60)]
_DOUBLING_ACTIONS = [f"  a{i + 1}: [a{i}: {{}}, a{i}: {{}}]" for i in range(30)]
_MANY_CALLS = ", ".join(["a8: {}"] * 500)
_HEIRS = [f"  t{i}: {{extends: base}}" for i in range(2000)]

_BOARD = "boards: {{b: {{size: [{0}, {0}], cell: 1, values: {{air: {{solid: true}}}}}}}}\n"

RUNAWAYS = {
    "a huge board": (_BOARD.format(100_000), "board size limit"),
    "endless floods": (
        _BOARD.format(250) + _edits("0", '{let: {x: "flood(b, [0, 0], air)"}}'),
        "work limit",
    ),
    "endless painting": (
        _BOARD.format(1000)
        + _edits("0", "{paint: {board: b, value: air, circle: 2000, at: [0, 0]}}"),
        "work limit",
    ),
    "endless scans": (
        _BOARD.format(1000) + _edits("0", '{each: "cells(b, air)", do: break}'),
        "work limit",
    ),
    "a spawner of spawners": (_type("spawner: {type: a, every: 0, count: 3}"), "limit"),
    "spawners that double": (_type(_BREEDS), "limit"),
    "spawners worked out anew": (_type("spawner: {type: self.type, every: 0}"), "work limit"),
    "volleys that fire volleys": (_type("rules: [{on: tick, do: {volley: {type: a}}}]"), "work"),
    "a tick rule that spawns": (_type("rules: [{on: tick, do: {spawn: a}}]"), "limit"),
    "a spawn rule that spawns": (_type("rules: [{on: spawn, do: [spawn: a, spawn: a]}]"), "limit"),
    "a signal loop": (_each_tick("0", "{signal: s}", "{on: signal s, do: {signal: s}}"), "work"),
    "a state loop": (_type("states: {s: {rules: [{on: enter, do: {state: s}}]}}"), "work limit"),
    "range(1e12)": (_set("0", "len(range(1e12))"), "list length limit"),
    "nested comprehensions": (_set("0", f"len([1 {_LOOPS} if false])"), "work limit"),
    "a list that doubles": (_set("[1]", "[x for x in game.n for y in [1, 2]]"), "limit"),
    "a list that holds itself twice": (_set("[1]", "[game.n, game.n]"), "list limit"),
    "a text that doubles": (_set("a", "game.n + game.n"), "text length limit"),
    "lists that are hoarded": (
        _each_tick("0", "[let: {x: range(20000)}, wait: 999]"),
        "list items in all",
    ),
    "waits that pile up": (
        _each_tick("0", "{each: range(9999), do: {signal: s}}", "{on: signal s, do: {wait: 99}}"),
        "waits and timers",
    ),
    "a crowd that loops": (
        _crowd_tick("{each: range(9999), do: {each: range(9999), do: {add: {self.n: 1}}}}"),
        "work limit",
    ),
    "a crowd that loops in a list": (
        _crowd_tick(f"{{set: {{self.n: 'len([self.x {_LOOPS}])'}}}}"),
        "limit",
    ),
    "a large crowd that makes long lists": (
        _crowd_tick("{set: {self.xs: '[self.x + i for i in range(9999)]'}}", 5000),
        "limit",
    ),
    "a crowd that spawns in a loop": (_crowd_tick("{each: range(9999), do: {spawn: a}}"), "limit"),
    "a crowd that replaces itself": (
        _crowd(
            "rules: [{on: destroy, do: {spawn: {type: a, vars: {n: 1}}}}, "
            "{on: tick, do: {destroy: self}}, {on: spawn, if: self.n, do: {destroy: self}}]"
        ),
        "work limit",
    ),
    "a crowd in a state loop": (
        _crowd(
            "rules: [{on: tick, do: {state: s}}], "
            "states: {r: {}, s: {rules: [{on: enter, do: {state: s}}]}}"
        ),
        "work limit",
    ),
    "a crowd that makes noise": (
        _crowd_tick("{each: range(9999), do: {each: range(9999), do: {shake: 1}}}"),
        "work limit",
    ),
    "a crowd whose waits pile up": (_crowd_tick("{wait: 999}", 5000), "waits and timers"),
    "a rule of very many sums": (_long_rule("{add: {self.n: self.x * #}}", 4000), "work limit"),
    "a rule of very many branches": (
        _long_rule("{if: self.x * # < 0, then: {add: {self.n: 1}}}", 4000),
        "work limit",
    ),
    "a rule of very many waits": (_long_rule("{let: {v#: 1}}, {wait: 0}", 3000), "limit"),
    "endless appends": (_edits("[]", "{append: {game.n: it}}"), "limit"),
    "endless edits of a list": (_edits("range(9999)", "{set: {'game.n[it]': 1}}"), "work limit"),
    "a long queue that turns": (
        _edits("range(99999)", "[{remove_at: {game.n: 0}}, {append: {game.n: it}}]"),
        "work limit",
    ),
    "a long list, edited and copied": (
        _edits("range(99999)", "[{set: {'game.n[0]': it}}, {let: {copy: game.n}}]"),
        "work limit",
    ),
    "a list appended to itself": (_edits("[1]", "{append: {game.n: game.n}}"), "limit"),
    "an endless while": (_each_tick("0", "{while: true, do: []}"), "work limit"),
    "a crowd in an endless while": (_crowd_tick("{while: true, do: {add: {self.n: 1}}}"), "work"),
    "a while that lengthens a list": (
        _each_tick("0", "[{let: {xs: []}}, {while: true, do: {append: {xs: 1}}}]"),
        "limit",
    ),
    "a while that compares long records": (
        _each_tick(
            "{a: {xs: range(9999)}, b: {xs: range(9999)}}", "{while: game.n.a == game.n.b, do: []}"
        ),
        "work limit",
    ),
    "a while that sorts": (
        _each_tick("shuffled(range(9999))", "{while: sorted(game.n), do: []}"),
        "work limit",
    ),
    "a record that holds itself twice": (
        _each_tick("[0]", "{set: {game.n: [{a: game.n, b: game.n}]}}"),
        "list limit",
    ),
    "records that are hoarded": (
        _each_tick("0", "[let: {x: {xs: range(20000)}}, wait: 999]"),
        "list items in all",
    ),
    "an endless search": (
        "functions:\n  on(n): '[n + 1]'\n" + _set("[]", "connected([0], on)"),
        "limit",
    ),
    "a function that calls itself": ("functions:\n  f(n): f(n + 1)", "recursion"),
    "an action that calls itself": ("actions: {a: {b: {}}, b: {a: {}}}", "recursion"),
    "entities whose functions call each other": (
        _crowd("functions: {f: first(a).f()}, rules: [{on: tick, do: {set: {self.n: f()}}}]"),
        "depth limit",
    ),
    "entities whose actions call each other": (
        _crowd(
            "actions: {go(n): {if: n < 30, then: {each: all(a), do: {it.go: n + 1}}}}, "
            "rules: [{on: tick, do: {go: 0}}]"
        ),
        "work limit",
    ),
    "functions that double": ("\n".join(["functions:", "  f0(x): x", *_DOUBLING]), "limit"),
    "actions that double": (
        "\n".join(["actions:", "  a0: {shake: 1}", *_DOUBLING_ACTIONS]),
        "written out",
    ),
    "very many calls of a long action": (
        "\n".join(["actions:", "  a0: {shake: 1}", *_DOUBLING_ACTIONS[:8], ""])
        + _each_tick("0", f"[{_MANY_CALLS}]"),
        "written out",
    ),
    "shapes in one spot": (
        _type(f"shape: {{circle: 3}}, {_BREEDS}, rules: [{{on: touch a, do: []}}]"),
        "near pairs",
    ),
    "solid bouncers in one spot": (
        _type(f"shape: {{circle: 3}}, solid: true, bounce: {{}}, velocity: [9, 9], {_BREEDS}"),
        "limit",
    ),
    "bodies in one spot": (_type(f"shape: {{circle: 3}}, body: {{}}, {_BREEDS}"), "rigid bodies"),
    "an endless fall": (_type("gravity: 1e300"), "speed limit"),
    "aliases that explode": ("\n".join(["k0: &k0 1", *_ALIASES]), "aliases expand"),
    "deep nesting": ("title: " + "[" * 100_000, "nesting limit"),
    "inheritance that explodes": (
        "\n".join(["entities:", f"  base: {{vars: {{xs: {[1] * 2000}}}}}", *_HEIRS]),
        "all that they inherit",
    ),
}
