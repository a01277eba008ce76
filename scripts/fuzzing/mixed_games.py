"""Invents games whose types mix the components at random, and whose rules keep changing them."""

from random import Random
from typing import Any

from fuzzing.crowd_games import as_yaml, flattened

_CROWDS = "ant", "bee", "cat"
# fmt: off
_SHAPES: list[Any] = [{"circle": 5}, {"box": [10, 14]}, {"polygon": [[-6, -4], [7, 0], [-3, 5]]}]
#: For each component: its values, and rules' actions that change it or use it.
_COMPONENTS: dict[str, tuple[list[Any], list[Any]]] = {
    "gravity": ([400, "self.id % 3 * 200"],
                [{"set": {"self.gravity": "self.a % 3 * 300"}},
                 {"add": {"self.gravity": "self.x / 9"}}]),
    "edges": (["bounce", "wrap", "stop", {"left": "wrap", "right": "wrap", "bottom": "stop"}],
              [{"set": {"self.edges.top": "bounce"}}]),
    "steering": (
        [{"spin": 200}, {"turn": 90, "drag": 0.5}, {"home": "post", "max_speed": 150},
         {"weave": 30, "thrust": 50, "duration": 0.2},
         {"separate": {"from": "thing", "distance": 14}}],
        [{"set": {"self.steering.spin": "self.a * 70"}},
         {"set": {"self.steering.force": [9, 40]}}, {"add": {"self.steering.turn": "self.x - 99"}},
         {"set": {"self.steering.force": "[0, self.a % 2 * 90]", "self.steering.drag": 1}},
         {"set": {"self.steering.max_speed": "40 + self.id", "self.steering.weave": "self.a % 2"}},
         {"set": {"self.steering.accelerate": "self.a % 3 * 9", "self.b": "self.steering.turn"}}]),
    "look": (["blue", {"tint": "gray", "alpha": 0.5}, {"color": "rgb(self.id, 9, 9)", "glow": 2}],
             [{"set": {"self.look.color": "rgb(self.x, self.id * 9, 40)"}},
              {"set": {"self.look.tint": "mix(red, white, self.y / 240)"}},
              {"set": {"self.look.color": "mix(self.look.color, green, 0.5)"}},
              {"tween": {"self.look.color": "gold", "time": 0.1, "repeat": "loop"}},
              {"set": {"self.look.stretch": "[self.a % 3, self.look.stretch.x + 1]"}},
              {"tween": {"self.look.stretch": [1, 2], "time": 0.1, "ease": "back"}},
              {"set": {"self.look.hollow": "self.a % 2 == 0", "self.look.angle": "self.x"}}]),
    "route": ([{"along": "lap", "loop": True, "speed": 500}, {"along": "lap", "speed": 1500}],
              [{"set": {"self.route.speed": "300 + self.a * 50"}}]),
    "attach": (
        [{"to": "first(thing)"}, {"to": "all(thing)[self.id % count(thing)]", "turn": True},
         {"to": "nearest(post)", "turn": True, "dies": False, "offset": [12, 3]}],
        [{"set": {"self.attach.offset": "[self.a, 9]"}},
         {"set": {"self.attach.to": "nearest(thing)"}}]),
    "grow": ([{"speed": 40}, {"speed": 90, "toward": "left", "length": 30}],
             [{"set": {"self.grow.speed": "self.a % 3 * 30 - 20"}}]),
    "bounce": ([{}, {"elasticity": 0.5}, {"keep_speed": True}], []),
    "walker": ([{"speed": 70, "controls": False, "direction": 1, "turn": "ledges"},
                {"speed": 90, "acceleration": 300}],
               [{"jump": "9 + self.a"}, {"set": {"self.walker.direction": "self.a % 3 - 1"}}]),
    "grid_mover": ([{"every": 0.05, "blocked_by": ["post"]}], [{"turn": "self.a * 90"}]),
    "spawner": ([{"type": "bit", "every": 0.15, "count": 2, "speed": 200, "aim": "post"}],
                [{"set": {"self.spawner.every": "0.05 + self.a % 3 / 20"}}]),
    "surface": ([{"one_way": True}, {"belt": 60}], []),
    "solid": ([True], [{"set": {"self.solid": "self.a % 2 == 0"}}]),
    "lifetime": (["0.15 + self.id % 9 / 30"], []),
    "rotation": ([30, "self.id * 20"], []),
}
_RESIZES: dict[str, list[Any]] = {
    "circle": [{"set": {"self.shape.circle": "3 + self.a % 5"}},
               {"set": {"self.shape.circle": "self.shape.circle / 2 + self.id % 7"}},
               {"tween": {"self.shape.circle": 9, "time": 0.1}}],
    "box": [{"set": {"self.shape.box": "[8 + self.a % 5, 12]"}},
            {"set": {"self.shape.box": "self.shape.box / 2 + [self.id % 7, self.x / 99 % 9]"}},
            {"set": {"self.shape.box": "[self.id % 9, self.a]", "self.rotation": "self.a * 90"}}],
}
_NEEDS = {"grow": _SHAPES[1], "bounce": _SHAPES[0], "walker": _SHAPES[1]}
#: Of these, a type has one at most.
_RIVALS = "bounce", "walker", "grid_mover", "route", "grow"
_ACTIONS: list[Any] = [
    {"add": {"self.a": 1}}, {"add": {"self.position": [7, -9]}}, {"add": {"self.rotation": 20}},
    {"set": {"self.velocity": "vector(90, self.id * 50 + self.a * 30)"}},
    {"tween": {"self.x": "self.id * 37 % 300", "time": 0.1}},
    {"tween": {"self.rotation": "self.a * 40", "self.look.alpha": 0.5, "time": 0.15}},
    {"tween": {"self.a": 9, "time": 0.1, "repeat": "yoyo", "ease": "in"}},
    {"state": "wild if self.state == calm else calm"},
    {"if": "self.id % 6 == 0", "then": {"destroy": "self"}},
    {"set": {"self.b": "count(touching(thing)) + (1 if ray(self, [160, 0], thing) else 0)"}},
    {"set": {"self.b": "distance(self, nearest(thing))"}},
    {"if": "self.id % 9 == 0", "then": {"signal": "call"}}, {"spawn": "bit"},
    [{"wait": "self.id % 3 / 30"}, {"add": {"self.vy": -40}}],
    {"if": "self.id % 5 == 0", "then": {"spawn": {"type": "bit", "with": {"attach": {}}}}},
    {"volley": {"type": "bit", "aim": "post", "speed": "90 + self.a", "radius": "self.a % 2 * 5"}},
    {"volley": {"type": "bit", "count": 2, "spread": 40, "angle": "self.x", "speed": 200}},
    {"add": {"self.velocity.y": "self.a * 9"}}, {"set": {"self.position.x": "self.id * 37 % 300"}},
    {"set": {"game.log": "(game.log * 31 + self.x + self.id) % 1000003"}},
]
_TRIGGERS = ["every 0.05 + self.id % 5 / 30", "every 0.1", "after 0.2", "when self.x > 160", "edge",
             "touch thing", "touch post", "untouch thing", "touching floor", "tick",
             "signal call", "spawn", "destroy"]
# fmt: on


def invent_mixed(seed: int) -> str:
    dice = Random(seed)

    def rule(on: str, actions: list[Any]) -> dict[str, Any]:
        unfit = {"signal call": "call", "destroy": "wait"}.get(on)
        chosen = dice.sample([each for each in actions if not unfit or unfit not in str(each)], 2)
        return {"on": on, "do": flattened(chosen[: dice.randint(1, 2)])}

    def crowd() -> dict[str, Any]:
        names = dice.sample([name for name in _COMPONENTS if name not in _RIVALS], 3)
        names += dice.sample(_RIVALS, dice.randrange(2))
        names += ["gravity"] * ("walker" in names)
        values = {name: dice.choice(_COMPONENTS[name][0]) for name in names}
        shape = next((_NEEDS[name] for name in names if name in _NEEDS), dice.choice(_SHAPES))
        actions = _ACTIONS + [action for name in names for action in _COMPONENTS[name][1]] * 2
        actions += _RESIZES.get(next(iter(shape)), []) * 3
        rules = [rule(dice.choice(_TRIGGERS), actions) for _ in range(dice.randrange(4))]
        changed = dice.sample([name for name in names if name != "lifetime"], 2)
        wild = {name: dice.choice(_COMPONENTS[name][0]) for name in changed}
        wild |= dice.choice([{}, {}, {"shape": shape}])
        states = {"calm": {}, "wild": wild}
        return {"extends": "thing", "shape": shape, **values, "rules": rules, "states": states}

    types = {
        "thing": {"abstract": True, "look": "red", "vars": {"a": "self.id % 4", "b": 0}},
        "floor": {"shape": {"box": [260, 12]}, "solid": True},
        "post": {"extends": "thing", "shape": {"circle": 12}, "steering": {"spin": 300}},
        "bit": {"shape": {"circle": 2}, "lifetime": 0.2, "edges": "destroy"},
    } | {name: crowd() for name in _CROWDS}
    launch = {"type": "it", "at": "[random(0, 320), random(0, 200)]"}
    launch |= {"speed": "randint(0, 3) * 90", "heading": "random(0, 360)"}
    places = [("post", [80, 80]), ("post", [220, 150]), ("floor", [160, 215])]
    rules = [
        {"on": "start", "do": {"each": list(_CROWDS) * 8, "do": {"spawn": launch}}},
        {"on": "every 0.13", "do": {"each": [dice.choice(_CROWDS)], "do": {"spawn": launch}}},
        {"on": "after 0.25", "do": {"time_scale": {"bee": dice.choice([0, 0.5, 2])}}},
    ]
    level = {"place": [{"type": name, "at": at} for name, at in places], "rules": rules}
    game = {"format": 1, "size": [320, 240], "grid": 16, "vars": {"log": 0}, "entities": types}
    game["field_wraps"] = dice.choice(["none"] * 4 + ["x", "both"])
    routes = {"lap": [[9, 9], [200, 30], [90, 200]]}
    return as_yaml(game | {"routes": routes, "levels": {"one": level}})
