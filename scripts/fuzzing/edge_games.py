"""Invents games in which fast crowds keep meeting the edges of a small field."""

from random import Random
from typing import Any

from fuzzing.crowd_games import as_yaml, flattened

_CROWDS = "ant", "bee", "cat"
_SIDES = "left", "top", "right", "bottom"
_MODES = "ignore", "stop", "bounce", "destroy", "wrap"
# fmt: off
_SHAPES: list[Any] = [{"circle": 3}, {"box": [6, 10]}]
_EXTRAS: list[Any] = [{}, {}, {}, {"gravity": 3000}, {"bounce": {}}, {"steering": {"spin": 400}}]
_ACTIONS: list[Any] = [
    {"add": {"self.a": 1}}, {"add": {"game.total": "self.a + 0.1"}}, {"destroy": "self"},
    {"set": {"self.position": "[random(0, 100), random(0, 80)]"}},
    {"set": {"self.velocity": "self.velocity * -1"}}, {"add": {"self.rotation": 20}},
    {"state": "wild if self.state == calm else calm"}, {"spawn": "bit"},
    {"set": {"self.edges.bottom": "wrap"}}, {"set": {"self.a": "count(thing)"}},
    {"if": "self.id % 7 == 0", "then": {"destroy": "nearest(thing)"}},
    {"if": "self.id % 5 == 0 and first(thing)", "then": {"set": {"first(thing).x": 50}}},
    {"set": {"game.log": "(game.log * 31 + self.id) % 1000003"}},
    [{"wait": 0.05}, {"set": {"self.position": [50, 40]}}],
]
_TRIGGERS = ["edge", "edge", *(f"edge {side}" for side in _SIDES), "destroy", "touch post"]
# fmt: on


def invent_at_edges(seed: int) -> str:
    dice = Random(seed)

    def rules(most: int) -> list[Any]:
        triggers = dice.choices(_TRIGGERS, k=dice.randint(0, most))
        return [{"on": on, "do": actions(on)} for on in triggers]

    def actions(on: str) -> Any:
        fitting = _ACTIONS[:-1] if on == "destroy" else _ACTIONS
        return flattened(dice.sample(fitting, dice.randint(1, 2)))

    def edges() -> dict[str, str]:
        modes = dice.choice([_MODES, ("ignore", "destroy"), ("stop", "bounce")])
        return {side: dice.choice(modes) for side in _SIDES}

    def crowd() -> dict[str, Any]:
        states = {"calm": {"rules": rules(1)}, "wild": {"rules": rules(1), "edges": edges()}}
        extras = dice.choice(_EXTRAS)
        shape = _SHAPES[0] if "bounce" in extras else dice.choice(_SHAPES)
        own = {"edges": edges(), "rules": rules(3), "states": states}
        return {"extends": "thing", "shape": shape, **own, **extras}

    types = {
        "thing": {"abstract": True, "look": "red", "vars": {"a": "self.id % 4"}},
        "post": {"shape": {"box": [8, 60]}},
        "bit": {"lifetime": 0.1},
    } | {name: crowd() for name in _CROWDS}
    launch = {"type": "it", "at": "[random(0, 100), random(0, 80)]", "speed": "randint(1, 4) * 200"}
    launch["heading"] = dice.choice(["random(0, 360)", "randint(0, 3) * 90"])
    births = {"each": list(_CROWDS[: dice.randint(1, 3)]) * 12, "do": {"spawn": launch}}
    slowing = {"time_scale": {"bee": dice.choice([0, 0.5, 1])}}
    own = [{"on": "every 0.08", "do": births}, {"on": "after 0.25", "do": slowing}]
    level = {"place": [{"type": "post", "at": [96, 40]}], "rules": own}
    game = {"format": 1, "size": [160, 120], "field": [0, 0, 100, 80], "entities": types}
    game["field_wraps"] = dice.choice(["none"] * 5 + ["x"])
    return as_yaml(game | {"vars": {"log": 0, "total": 0}, "levels": {"one": level}})
