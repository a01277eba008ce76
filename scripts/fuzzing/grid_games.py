"""Invents games of grid movers that bar, push, follow and meet each other on a small grid."""

from random import Random
from typing import Any

from fuzzing.crowd_games import as_yaml, flattened

_MOVERS = "ant", "bee", "cat"
_KINDS = *_MOVERS, "link", "wall", "crate", "slab", "thing"
_ANY_WAY = "(self.id * 7 + self.a + round(time() * 60)) % 4 * 90"
# fmt: off
_ACTIONS: list[Any] = [
    {"turn": "self.heading + 90"}, {"turn": _ANY_WAY}, {"turn": "choice([0, 90, 180, 270])"},
    [{"turn": _ANY_WAY}, {"turn": "self.a * 90"}], {"add": {"game.total": "self.x / 7"}},
    {"if": "not can_step(self.heading)", "then": {"turn": "self.heading - 90"}},
    {"turn": "choice([h for h in [0, 90, 180, 270] if can_step(h) or h == self.heading])"},
    {"turn": "way_to(first(crate))"}, {"turn": "way_to([40, 40])"},
    {"set": {"self.a": "room(self.heading) % 5"}},
    {"add": {"self.a": "len(self.grid_mover.turns)"}},
    {"set": {"self.grid_mover.every": "0.01 + (self.id + self.a) % 5 / 60"}},
    {"set": {"self.grid_mover.active": "(self.id + round(time() * 60)) % 9 > 0"}},
    {"set": {"self.heading": _ANY_WAY}}, {"add": {"self.position": "[self.a % 3 * 4, 0]"}},
    {"if": "(self.id + self.a) % 7 == 0", "then": {"spawn": "link"}}, {"add": {"self.a": 1}},
    {"if": "(self.id + round(time() * 60)) % 13 == 0", "then": {"destroy": "self"}},
    {"state": "wild if (self.id + self.a) % 2 else calm"},
    {"set": {"first(wall).x": "(first(wall).x + 16) % 160"}},
    {"set": {"ground[[self.id % 5, self.a % 4]]": "rock if self.id % 2 else air"}},
]
_BY_TRIGGER: dict[str, list[Any]] = {
    "step": [{"add": {"self.a": "turned / 90 + previous.x // 16"}},
             {"set": {"self.b": "previous.y"}}],
    "blocked": [{"set": {"self.b": "other.id if other else -1"}},
                {"if": "other", "then": {"add": {"other.b": 1}}}],
    "meet": [{"set": {"game.total": "(game.total * 31 + other.id + self.id) % 1009"}},
             {"if": "is_a(other, link)", "then": {"destroy": "other"}}],
    "touch ground": [{"add": {"self.b": "cell.x + normal.y"}}],
    "every 0.05": [],
    "tick": [],
}
# fmt: on


def invent_grid(seed: int) -> str:
    dice = Random(seed)

    def manners() -> dict[str, Any]:
        odds = {"controls": 0.3, "cruise": 0.8, "reverse": 0.5, "patient": 0.3, "glide": 0.8}
        return {name: dice.random() < odd for name, odd in odds.items()} | {
            "every": dice.choice([0.007, 1 / 60, 0.04, "0.02 + self.id % 3 / 60"]),
            "queue": dice.choice([1, 3, 8]),
            "blocked_by": dice.sample(_KINDS, dice.randrange(4)),
            "pushes": ["crate"] * (dice.random() < 0.15),
        }

    def rule() -> dict[str, Any]:
        on = dice.choice([*_BY_TRIGGER, "step", "blocked"])
        actions = dice.sample(_ACTIONS + _BY_TRIGGER[on] * 4, dice.randint(1, 2))
        if on == "meet" or (on == "blocked" and dice.random() < 0.5):
            on += " " + dice.choice(_KINDS)
        return {"on": on, "do": flattened(actions)}

    types: dict[str, Any] = {
        "thing": {"abstract": True, "vars": {"a": 0, "b": 0}},
        "wall": {"extends": "thing"},
        "crate": {"extends": "thing", "shape": {"box": [16, 16]}},
        "slab": {"extends": "thing", "shape": {"box": [40, 17]}},
        "link": {"extends": "thing", "grid_follower": {}, "lifetime": "random(0.1, 0.5)"},
    }
    for name in _MOVERS:
        states = {"calm": {"rules": [rule()]}, "wild": {"grid_mover": manners()}}
        types[name] = {"extends": "thing", "grid_mover": manners(), "states": states}
        types[name]["rules"] = [rule() for _ in range(dice.randrange(3))]
        types[name] |= {"shape": {"box": [34, 9]}} if dice.random() < 0.1 else {}
    tail = {"on": "spawn", "do": {"each": "range(self.id % 4)", "do": {"spawn": "link"}}}
    types["bee"]["rules"] += [tail] * (seed % 2)
    spot = {"at": "[8 * randint(-1, 20), 8 * randint(0, 15)]", "heading": "90 * randint(0, 3)"}
    counts = {"wall": 8, "crate": 3, "slab": 1} | {name: dice.choice([2, 12]) for name in _MOVERS}
    start: list[Any] = [
        {"each": f"range({count})", "do": {"spawn": {"type": name} | spot}}
        for name, count in counts.items()
    ]
    start.append({"each": "range(4)", "do": {"set": {"ground[[it, it * 3 % 4]]": "rock"}}})
    values = {"air": {}, "rock": {"solid": True}}
    return as_yaml(
        {
            "format": 1,
            "size": [160, 128],
            "grid": {"cell": 16, "wrap": dice.random() < 0.5},
            "vars": {"total": 0},
            "boards": {"ground": {"size": [5, 4], "cell": 24, "values": values}},
            "entities": types,
            "levels": {
                "one": {
                    "rules": [
                        {"on": "start", "do": start},
                        {"on": "every 0.1", "do": {"spawn": {"type": "cat"} | spot}},
                        {
                            "on": "after 0.2",
                            "do": {"time_scale": {"bee": dice.choice([0, 0.5, 1])}},
                        },
                    ]
                }
            },
        }
    )
