"""Invents games with so few and short rules that the order of two turns often cannot matter.

Each rule reads one thing and writes one, and the two rules of a game are drawn from one list. So
over many seeds, every way in which a turn can be seen by another comes up alone.
"""

from random import Random
from typing import Any

from fuzzing.crowd_games import as_yaml

# fmt: off
_READS = [
    *["1", "self.a"] * 4, "self.b", "self.x", "self.heading", "self.look.alpha", "self.width",
    "game.total", "game.share", "level.total", "len(game.log)", "random(0, 9)", "time()",
    "self.pal.a", "self.pal.b", "self.pal.y", "self.pal.speed", "self.pal.look.alpha",
    "self.pal.width", "self.pal.rotation", "len(self.pal.xs)", "self.pal.kit.n",
    "(3 if self.pal else 5)", "(self.pal.state == 'wild')", "distance(self, self.pal)",
    "game.mark.a", "game.mark.x", "(3 if game.mark else 5)", "direction(self, game.mark)",
    "first(post).b", "count(ant)", "count(dot)", "nearest(ant, [9, 9]).id", "any([self.pal])",
    "sum([each.a for each in all(ant)])", "len(touching(ant))", "ray_end(self, [0, 0], thing).x",
    "held(fire)",
]
#: In these, N stands for one of the reads.
_WRITES = [
    *[{"add": {"self.a": "N % 7"}}, {"set": {"self.b": "N % 7"}}] * 4,
    {"add": {"self.x": "N % 9"}}, {"add": {"self.position": [0, "N % 9"]}},
    {"set": {"self.speed": "N % 50"}}, {"add": {"self.rotation": "N % 40"}},
    {"set": {"self.look.alpha": "N % 1"}}, {"set": {"self.shape.box": ["9 + N % 30", 9]}},
    {"add": {"game.total": 1}}, {"add": {"game.share": 3}}, {"add": {"game.share": "N % 1"}},
    {"set": {"level.total": "N % 9"}}, {"set": {"game.mark": "self.pal"}},
    {"append": {"self.xs": "N % 9"}}, {"add": {"self.kit.n": "N % 9"}},
    {"append": {"game.log": "self.id"}}, {"tween": {"self.b": "N % 9", "time": 0.1}},
    {"tween": {"self.pal.b": "N % 9", "time": 0.1}}, {"add": {"self.pal.a": "N % 3"}},
    {"set": {"self.pal.b": "N % 9"}}, {"add": {"game.mark.x": "N % 9"}},
    {"set": {"game.mark.a": "N % 9"}}, {"set": {"first(post).b": "N % 9"}},
    {"set": {"self.pal.seat": "1 + self.id % 2"}}, {"state": "wild"}, {"state": "calm"},
    {"if": "self.id % 5 == 0", "then": {"destroy": "self"}},
    {"if": "self.id % 7 == 0", "then": {"destroy": "self.pal"}},
    {"spawn": {"type": "dot", "vars": {"a": "N % 9"}}}, {"volley": {"type": "dot", "aim": "ant"}},
    {"signal": {"name": "poke", "to": "self.pal", "value": "N % 9"}},
    {"signal": {"name": "poke", "to": "game.mark", "value": "N % 9"}},
    {"signal": {"name": "call", "value": "N % 9"}},
    {"sound": {"name": "blip", "volume": "self.id / 99"}},
    {"if": True, "then": [{"wait": 0.03}, {"add": {"self.a": "N % 3"}}]},
    {"while": "self.b < 3", "do": {"add": {"self.b": "1 + N % 2"}}},
]
#: A component that a game's crowd may have, with the reads and the writes that it allows.
_GAITS: list[tuple[dict[str, Any], list[str], list[Any]]] = [
    *[({}, [], [])] * 3,
    (
        {"grid_mover": 0.05},
        ["self.pal.grid_mover.next_step", "len(self.pal.grid_mover.turns)", "cell_of(self.pal).x"],
        [{"turn": "N * 90"}, {"set": {"self.grid_mover.every": "0.02 + N % 0.1"}}],
    ),
    (
        {"walker": {"controls": False}, "gravity": 900},
        ["self.pal.vy", "(3 if self.pal.walker.grounded else 5)"],
        [{"jump": "N % 9"}],
    ),
    (
        {"route": {"along": [[0, 0], [300, 200]], "speed": 60}},
        ["self.pal.route.speed"],
        [{"set": {"self.route.speed": "N % 90"}}],
    ),
]
# fmt: on
#: What a rule that was set off leaves out.
_QUEUED = "state", "signal", "spawn", "volley", "wait", "jump"


def invent_turns(seed: int) -> str:
    dice = Random(seed)
    gait, more_reads, more_writes = dice.choice(_GAITS)
    reads, writes = _READS + more_reads * 5, _WRITES + more_writes * 15

    def action(is_queued: bool = False) -> Any:
        wanted = [w for w in writes if not (is_queued and any(q in str(w) for q in _QUEUED))]
        return _filled(dice.choice(wanted), dice.choice(reads))

    def sometimes(on: str, odds: float = 0.3) -> list[Any]:
        return [{"on": on, "do": action(is_queued=True)}] * (dice.random() < odds)

    def turn(on: str) -> Any:
        is_rare = on == "tick" and dice.random() < 0.5
        condition = {"if": "(self.id + round(time() * 60)) % 5 == 0"} if is_rare else {}
        return {"on": on, **condition, "do": action()}

    def when() -> Any:
        return turn(_filled("when (N + time() * 20) % 3 < 1", dice.choice(reads)))

    timer = "every 0.04 + self.id % 4 / 60"
    rules = [turn("tick"), turn(dice.choice([timer, timer, "tick"]))]
    if dice.random() < 0.4:
        rules = [rules[0], when(), when()][: dice.choice([2, 3])]
    dice.shuffle(rules)
    own = [turn(dice.choice(["tick", "after 0.05"]))] * (dice.random() < 0.3)
    jumps = sometimes("jump") if "walker" in gait else []
    wild = [*own, *sometimes("enter"), *sometimes("exit")]
    # fmt: off
    thing = {
        "abstract": True, "look": "red", "shape": {"box": [30, 9]}, "solid": False, "seat": 1,
        "vars": {"a": 1, "b": 2, "xs": [], "kit": {"n": 1}, "pal": "none"},
        "states": {"calm": {}, "wild": {"look": {"alpha": 0.5}}}, **gait,
    }
    ant = {"extends": "thing", "states": {"wild": {"rules": wild}}, "velocity": [9, 3]}
    ant["rules"] = [*rules, *sometimes("signal poke", 0.8), *sometimes("destroy"), *jumps]
    post = {"extends": "thing", "rules": [*sometimes("signal poke", 0.8), *sometimes("tick")]}
    dot = {"extends": "thing", "lifetime": 0.05, "vars": {"pal": "self.owner"}}
    dot["rules"] = sometimes("spawn")
    order = ["ant"] * 12
    order.insert(dice.choice([0, 6, 12]), "post")
    start = [
        {"each": order, "do": {"spawn": {"type": "it", "at": "[random(0, 99), random(0, 40)]"}}},
        {"each": "all(thing)", "do": {"set": {"it.pal": "choice(all(ant))"}}},
        {"set": {"game.mark": dice.choice(["first(post)", "first(post)", "all(ant)[5]"])}},
    ]
    call = {"on": "signal call", "do": {"set": {"level.total": "level.total / 2 + value"}}}
    return as_yaml({
        "format": 1, "size": [320, 240], "grid": 8, "sounds": {"blip": {"pitch": "C5"}},
        "vars": {"total": 0, "share": 0.1, "log": [], "mark": "none"},
        "entities": {"thing": thing, "ant": ant, "post": post, "dot": dot},
        "levels": {"one": {"vars": {"total": 0}, "rules": [{"on": "start", "do": start}, call]}},
    })
    # fmt: on


def _filled(data: Any, read: str) -> Any:
    if isinstance(data, dict):
        return {key: _filled(value, read) for key, value in data.items()}
    if isinstance(data, list):
        return [_filled(item, read) for item in data]
    return data.replace("N", f"({read} + self.id * 0.37)") if isinstance(data, str) else data
