"""Invents games whose crowds refer to each other, list and loop over others, and draw unevenly."""

from typing import Any

from fuzzing.crowd_games import Writer, as_yaml

# A text is a form for `Formulas.fill`.
# fmt: off
_ON_AN_ITEM = [
    {"set": {"o.vx": "o.a % 9 + n", "o.word": "game.word"}}, {"add": {"o.b": "o.x % 3 - n"}},
    {"add": {"o.position": [1, 0.5], "game.share": "o.a / 7"}}, {"set": {"o.way": "o.velocity"}},
    {"if": "(o.id + n) % 11 == 0 and not is_a(o, post)", "then": {"destroy": "o"}},
    {"if": "o.pal", "then": {"add": {"o.pal.c": "o.y / 9"}}}, {"set": {"game.mark.c": "o.a"}},
    {"set": {"o.pal": "nearest(K, o)", "o.look.color": "'gold' if o.a > n else 'blue'"}},
    {"if": "chance(0.3)", "then": {"set": {"o.a": "randint(0, 9)"}}}, {"add": {"n": "o.a"}},
    {"set": {"game.steady": "o.id", "o.b": "count([e for e in all(K) if e.x < o.x])"}},
]
_ON_AN_ITEM_OF_SELF = [
    {"if": "o != self and distance(self, o) < 90", "then": {"add": {"o.c": "self.a"}}},
    {"add": {"self.c": "o.a / 3"}}, {"set": {"o.pal": "self"}}, {"set": {"o.b": "N % 9"}},
]
_ACTIONS = [
    {"if": "self.pal", "then": {"add": {"self.pal.c": "N % 3"}}},
    {"if": "self.pal and B", "then": {"add": {"self.pal.b": 0.1, "self.pal.c": "self.a"}}},
    {"if": "self.owner", "then": {"add": {"self.owner.c": 0.3}}}, {"add": {"game.mark.c": "N % 1"}},
    {"if": "not self.pal or self.id % 7 == round(time() * 60) % 7",
     "then": {"set": {"self.pal": "nearest(K)"}}},
    {"add": {"game.share": 0.1}}, {"set": {"self.position": "[N % 320, N % 240]"}},
    {"set": {"self.pal": "M"}}, {"set": {"self.way": "[N % 50, N % 50]", "self.word": "W"}},
    {"if": "B", "then": {"add": {"self.way": "[1, N % 2]"}}}, {"set": {"self.way.x": "N % 9"}},
    {"if": "self.pal", "then": {"set": {"self.velocity": "self.pal.position - self.way"}}},
    {"if": "self.word == red or self.pal == game.mark", "then": {"set": {"self.a": "N % 9"}}},
    {"set": {"self.a": "sum(e.c + self.a for e in all(K) if e != self and e.b > 1) % 9"}},
    {"set": {"self.b": "len([e for e in all(K) if chance(0.5)])"}},
    {"set": {"self.pal": "least(distance(e, self) for e in all(K) if e != self)"}},
    {"if": "B", "then": {"add": {"self.vx": "random(0, 9)"}},
     "else": {"set": {"self.way": "[random(0, 9), randint(0, 9)]"}}},
    {"if": "B and chance(0.3)", "then": {"set": {"self.b": "random(0, 9) + random(0, 9)"}}},
    {"if": "chance(0.2)", "then": {"state": "wild"}, "else": {"set": {"self.a": "randint(0, 9)"}}},
    {"each": "all(K)", "as": "o", "do": {"if": "o != self and distance(o, self) <= 60 + self.a",
                                         "then": {"add": {"self.b": "o.x / 7"}}}},
    {"each": "touching(K)", "as": "o", "do": {"add": {"o.c": 1}}},
    {"if": "(self.id + round(time() * 60)) % 23 == 0",
     "then": [{"spawn": "ant"}, {"destroy": "self"}]},
    {"if": "self.id % 5 == 0",
     "then": {"spawn": {"type": "dot", "heading": "N", "vars": {"a": "N"}}}},
    {"set": {"self.route.speed": "100 + N % 900"}},
]
_LISTS = [
    "[e for e in all(K) if distance(self, e) < 70]", "touching(K)", "all(K)", "[self, game.mark]",
    "[e for e in touching(K) if e.id > self.id]", "[e.pal for e in all(ant) if e.id > self.id]",
    "[f for e in all(post) if e.x > self.x for f in all(bee) if f.id % 3 == self.id % 3]",
    "[e for e in all(bee) if e.id < self.id and chance(0.5)]",
]
_ON_A_LIST = [
    {"set": {"self.b": "count(near) + len(near) / 2 + any(near) + all_true(near)"}},
    {"set": {"self.b": "sum(e.x / 7 for e in near if e) + sum(e == self for e in near)"}},
    {"if": "near", "then": {"set": {"self.pal": "choice(near)"}}},
    {"if": "near", "then": {"set": {"self.pal": "near[-1 - self.id % len(near)]"}}},
    {"if": "count(near)", "then": {"set": {"self.way": "sum(e.position for e in near if e)"}}},
    {"if": "count(near)", "then": {"set": {"self.b": "max(e.id % 3 for e in near if e)"}}},
    {"set": {"self.pal": "first(near)"}}, {"set": {"self.b": "min([e.y for e in near if e])"}},
    {"set": {"self.pal": "most(e.id % 4 for e in [f for f in near if f])"}},
    {"set": {"self.b": "len([[e, f] for e in near for f in near if e != f])"}},
    {"each": "near", "as": "e", "do": {"if": "e", "then": {"add": {"self.b": "e.y / 9"}}}},
    {"each": "near", "as": "e", "do": {"if": "e", "then": {"add": {"e.c": "random(0, 1)"}}}},
    {"each": "near", "as": "e", "do": {"set": {"game.steady": "self.id + len(near)"}}},
    {"set": {"self.b": "len(sorted([e.id for e in near if e])) + (self in near)"}},
]
_TESTS = [
    "(self.c + self.id + time() * 60) % 23 < 2", "self.pal and (self.pal.x + self.id) % 17 < 1",
    "(game.share * 9 + self.id) % 19 < 1", "distance(self, game.mark) % 40 < 2",
]
_ROUTES = [
    {"along": "lap", "loop": True, "speed": 2000, "mirror": "self.id % 2 == 0"},
    {"along": "lap", "speed": "1500 + self.id * 20", "relative": "self.id % 3 > 0"},
    {"along": "drawn", "speed": 900},
]
# fmt: on


def invent_linked(seed: int) -> str:
    writer = Writer(seed)
    game, dice, formulas = writer.game(), writer.dice, writer.formulas
    formulas.shared = formulas.one_by_one = formulas.mistaken = formulas.chancy = 0.0
    formulas.names, has_routes = [], seed % 3 == 0

    def loop(choices: list[Any]) -> list[Any]:
        body = {"each": "all(K)", "as": "o", "do": dice.sample(choices, dice.randint(1, 2))}
        return [{"let": {"n": "round(time() * 60) % 5"}}, body]

    def rule(on: str) -> Any:
        actions = dice.sample(_ACTIONS[: None if has_routes else -1], dice.randint(1, 3))
        if on == "enter":
            actions = [action for action in actions if "state" not in str(action)]
        if seed % 4 > 1:
            actions[:1] = [{"let": {"near": dice.choice(_LISTS)}}, *dice.sample(_ON_A_LIST, 2)]
        if dice.random() < 0.15:
            actions += loop(_ON_AN_ITEM + _ON_AN_ITEM_OF_SELF)
        return writer.fill({"on": on, "do": actions or {"add": {"self.a": 1}}})

    types = game["entities"]
    types |= {name: {"extends": "thing", "lifetime": 0.05} for name in ("bit", "dot", "cat")}
    types["dot"]["rules"] = writer.fill([{"on": "destroy", "do": dice.choice(_ACTIONS[:4])}])[
        : seed % 2
    ]
    for name in ("ant", "bee"):
        calm = [
            rule(
                dice.choice(
                    [
                        "tick",
                        "when B",
                        "when " + dice.choice(_TESTS),
                        "when B",
                        "every 0.05",
                        "touch bee",
                    ]
                )
            )
        ]
        wild = [rule("enter"), {"on": "after 0.05", "do": {"state": "calm"}}]
        states = {"calm": {"rules": calm}, "wild": {"rules": wild}}
        types[name] = {"extends": "thing", "states": states, "shape": {"circle": 9}}
        types[name] |= {"route": dice.choice(_ROUTES)} if has_routes else {}
    game["routes"] = {
        "lap": [[9, 9], [200, 30], [90, 200]],
        "drawn": "[[0, 0], [random(9, 99), 9]]",
    }
    launch = {"type": "ant if it % 4 else bee", "at": "[random(0, 320), random(0, 240)]"}
    given = {"vars": {"pal": "first(thing if it % 2 else ant)", "a": "it % 9", "c": "it / 7"}}
    start = [
        {"set": {"game.mark": "first(post)"}},
        {"each": "range(20)", "do": {"spawn": launch | given}},
    ]
    game["levels"]["one"]["rules"] = [
        {"on": "start", "do": start},
        writer.fill({"on": "every 0.03", "do": loop(_ON_AN_ITEM)}),
        {"on": "after 0.2", "do": {"time_scale": {"bee": dice.choice([0, 0.5, 1])}}},
    ]
    return as_yaml(game)
