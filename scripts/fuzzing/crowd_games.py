"""Invents games that use much of the rule language on crowds, and that mostly play on for ever.

Only the YAML text comes out, so any release can be asked to play it.
"""

import json
from random import Random
from typing import Any

import yaml

from fuzzing.formulas import FUNCTIONS, Formulas

CROWDS, BITS, STATES = ["ant", "bee", "cat"], ["bit", "dot"], ["calm", "wild", "dazed"]
# In these, a text is a form for `Formulas.fill`.
# fmt: off
_SECONDS = [0.01, 0.03, 0.05, 0.1, 0.2, "N % 3 / 20", "0.02 + self.id % 4 / 30"]
_VALUES = {
    "a": "N % 100", "b": "clamp(N, -50, 50)", "c": "N % 10", "flag": "B", "lit": "B", "word": "W",
    "way": "[N % 50, N % 50]", "xs": "[i % 99 for i in L]", "pal": "M",
    "kit": {"n": "N % 9", "v": "[N % 9, 1]"},
}
_SET = {f"self.{name}": form for name, form in _VALUES.items()} | {
    "self.x": "N % 320", "self.y": "N % 240", "self.position": "[N % 320, N % 240]",
    "self.vx": "N % 90", "self.vy": "N % -90", "self.velocity": "vector(N % 80, N)",
    "self.speed": "N % 99", "self.heading": "N", "self.rotation": "N % 720",
    "self.look.alpha": "N % 1", "self.look.scale": "N % 2 + 1", "self.look.color": "W",
    "self.look.tint": "mix(red, rgb(N % 255, 9, 9), N % 1)", "self.look.visible": "B",
    "self.look.flip_x": "B", "self.look.angle": "N % 360", "self.look.layer": "floor(N) % 3",
    "self.steering.turn": "N % 90", "self.steering.drag": "N % 2", "self.gravity": "N % 40",
    "self.steering.force": "[N % 9, 1]", "self.way.x": "N % 9",
    "self.look.offset": "[N % 9, N % 2]",
}
_ADD = {
    "self.a": "N % 5", "self.b": "-1", "self.c": "0.1", "self.x": "N % 3", "self.vy": "N % 3 - 1",
    "self.position": "[N % 2, 0.5]", "self.velocity": "vector(2, N)", "self.way": "[1, N % 2]",
    "self.heading": "N % 30", "self.speed": "1", "self.rotation": "N % 9", "self.look.angle": "7",
    "self.steering.turn": "N % 2", "game.total": "floor(N % 5)", "game.share": "N % 1",
    "level.total": "1", "level.share": "0.1", "game.drift": "[N % 1, 0.3]",
    "self.look.offset": "[N % 2, 1]",
}
_LAUNCH = {
    "at": "[N % 320, N % 240]", "velocity": "vector(N % 70, N)", "speed": "N % 60", "heading": "N",
}
_OVERLAYS = {
    "look": [{"color": "gold"}, {"alpha": "N % 1"}, {"color": "W", "scale": 2}, {"alpha": 0.5},
             {"offset": ["N % 5", 2]}],
    "shape": [{"circle": 3}, {"box": [5, 3]}, {"circle": "1 + N % 3"}, {"box": ["2 + N % 4", 2]}],
    "steering": [{"turn": 45}, {"accelerate": "N % 9", "max_speed": 90}, {"spin": 100},
                 {"home": "post", "duration": 0.1}, {"weave": 20, "weave_period": 0.2}],
    "spawner": [{"type": "dot", "every": 0.1, "speed": 50, "spin": 9},
                {"type": "dot", "every": 0.15, "count": "1 + floor(N) % 2", "aim": "post"}],
    "gravity": [30, "N % 50"], "rotation": [30, "N % 90"], "edges": ["bounce", "stop"],
}
_SHOWS = [
    {"sound": "blip"}, {"sound": {"name": "blip", "volume": "N % 1"}}, {"particles": "sparks"},
    {"particles": {"type": "sparks", "at": "V", "color": "W"}}, {"shake": "N % 5"},
    {"flash": "white"},
]
_SHARING = [
    {"set": {"game.flag": "B"}}, {"set": {"game.share": "N % 9"}}, {"set": {"game.word": "W"}},
    {"set": {"game.mark": "self"}}, {"set": {"level.total": "N % 9"}},
]
_ONE_BY_ONE = [
    {"add": {"game.mark.a": "N % 3"}}, {"set": {"first(post).x": "N % 320"}},
    {"if": "self.pal", "then": {"set": {"self.pal.b": "N % 9", "self.pal.flag": "B"}}},
    {"if": "self.owner", "then": {"add": {"self.owner.position": [1, 1]}}},
    {"if": "self.pal and B and not is_a(self.pal, post)", "then": {"destroy": "self.pal"}},
    {"if": "len(self.xs) < 5", "then": {"append": {"self.xs": "N % 9"}},
     "else": {"remove_at": {"self.xs": 0}}},
    {"set": {"self.xs[0]": "N % 9"}}, {"add": {"game.table[floor(N) % 4]": 0.5}},
    {"if": "len(game.log) < 40", "then": {"append": {"game.log": "self.id"}},
     "else": {"remove": {"game.log": "game.log[3]"}}},
    {"add": {"self.kit.n": 1}}, {"set": {"self.kit.v.x": "N % 9"}},
    {"if": "self.pal", "then": {"self.pal.nudge": "N % 9"}},
    {"signal": {"name": "poke", "to": "M", "value": "N % 9"}},
    {"time_scale": {"ant": "N % 2"}}, {"time_scale": {"bee": 0.5, "bit": 0}},
    {"time_scale": {"ant": 1, "bee": 1, "bit": 1}},
    {"tween": {"self.a": "N % 9", "time": 0.1}},
    {"tween": {"self.position": [99, 99], "time": 0.2, "ease": "out"}},
    {"tween": {"self.look.alpha": "N % 1", "time": 0.05, "repeat": "yoyo"}},
    {"tween": {"self.look.offset": "[N % 9, 0]", "time": 0.1}},
]
_CLASHES = [
    {"destroy": "other"}, {"destroy": "self"}, {"destroy": "[other, self]"},
    {"if": "self.a <= other.a and other", "then": {"destroy": "self"}},
    {"add": {"game.total": 1}}, {"add": {"game.total": "floor(N % 5)"}}, {"add": {"self.a": -1}},
    {"add": {"other.a": "N % 3"}}, {"set": {"other.velocity": "self.velocity", "other.flag": "B"}},
    {"set": {"other.look.alpha": "N % 1", "other.word": "W"}}, {"set": {"other.pal": "self"}},
    {"add": {"other.position": [3, 1], "other.way": "[1, N % 2]"}}, {"set": {"other.heading": "N"}},
    {"set": {"other.look.color": "W", "self.pal": "other"}}, {"state": "wild"}, {"state": "calm"},
]
_TRIGGERS = [
    "tick", "tick", "tick", "every", "every", "after", "when", "when", "signal ping", "signal pong",
    "press fire", "hold left", "release fire", "spawn", "destroy", "touch post", "touch bee",
]
# fmt: on


def invent(seed: int) -> str:
    return as_yaml(Writer(seed).game())


def invent_clashes(seed: int) -> str:
    """Crowds that run into each other, with rules that change and destroy both parties."""
    writer = Writer(seed)
    game, dice = writer.game(), writer.dice
    is_plain = seed % 2  # then nothing need depend on the order of the contacts
    sizes = (3, 5) if is_plain else (5, 12)
    shapes = [shape for size in sizes for shape in ({"box": [2 * size, 9]}, {"circle": size})]
    for name in CROWDS:
        writer.type, writer.has_states, writer.actions = name, True, []
        writer.formulas.names = []
        made = {"extends": "thing", "shape": dice.choice(shapes), "edges": "ignore"}
        rules = [writer.contact_rule(is_plain) for _ in range(dice.randint(0, 3))]
        states = {state: {"rules": [writer.contact_rule(is_plain)]} for state in STATES}
        for state in states.values():
            state["rules"] = state["rules"][: dice.randint(0, 1)]
            if not is_plain:
                state["rules"].append(writer.rule(dice.choice(["enter", "exit", "destroy"]), 1))
        if dice.random() < 0.1:
            rules.append(writer.rule("untouch bee", 0))
        if dice.random() < 0.2:
            ball = {"bounce": {}, "shape": {"circle": 5}}
            made |= dice.choice([{"edges": "wrap"}, ball, {"steering": {"spin": 200}}])
        game["entities"][name] = made | {"rules": rules, "states": states}
    game["entities"] |= {name: {"extends": "thing", "lifetime": 0.1} for name in BITS}
    game["entities"]["post"]["solid"] = True
    launch: dict[str, Any] = {"type": f"choice([{', '.join(CROWDS[: dice.randint(1, 3)])}])"}
    launch |= {"at": "[random(0, 320), random(0, 240)]", "heading": "random(0, 360)"}
    launch |= {"speed": "randint(0, 3) * 200", "vars": {"a": "randint(0, 9)"}}
    crowd = {"each": f"range({dice.choice([4, 8, 20])})", "do": {"spawn": launch}}
    game["levels"]["one"]["rules"] = [
        {"on": "start", "do": {"set": {"game.mark": "first(post)"}}},
        {"on": "every 0.03", "if": "count(thing) < 120", "do": crowd},
    ]
    return as_yaml(game)


def invent_gamblers(seed: int) -> str:
    """A crowd of one type with a rule that draws many random numbers, some behind a `chance()`."""
    writer = Writer(seed)
    game, dice, formulas = writer.game(), writer.dice, writer.formulas
    formulas.shared = formulas.one_by_one = formulas.mistaken = 0.0
    formulas.chancy, formulas.names, writer.type = 0.3, [], "bit"
    choices = [{"set": writer.some(_SET, 1, 3)}, {"add": writer.some(_ADD, 1, 2)}, *_SHOWS[1::2]]
    actions = [*writer.fill(dice.sample(choices, 2)), writer.birth()]
    dice.shuffle(actions)
    if seed % 4 > 1:
        gamble = {"if": "chance(0.4)", "then": actions[:2], "else": actions[2:][: seed % 3]}
        actions = [gamble, *actions[2:]]
    dot = {"vars": writer.fill(writer.some({"b": "random(0, 9)", "flag": "chance(0.5)"}, 0, 2))}
    dot |= writer.some(
        {"lifetime": "random(0.02, 0.1)", "velocity": "vector(9, random(0, 9))"}, 0, 2
    )
    dot["rules"] = [{"on": "spawn", "do": {"set": {"self.c": "randint(0, 9)"}}}][: seed % 2]
    game["entities"]["dot"] = {"extends": "thing", "lifetime": 0.05} | dot
    game["entities"]["ant"] = {"extends": "thing", "rules": [{"on": "tick", "do": actions}]}
    start = [{"set": {"game.mark": "first(post)"}}, {"each": "range(6)", "do": {"spawn": "ant"}}]
    game["levels"]["one"]["rules"] = [{"on": "start", "do": start}]
    return as_yaml(game)


def as_yaml(game: dict[str, Any]) -> str:
    return yaml.safe_dump(json.loads(json.dumps(game)), sort_keys=False)


def flattened(actions: list[Any]) -> list[Any]:
    """Each is an action, or a list of them."""
    return [action for each in actions for action in (each if isinstance(each, list) else [each])]


def controls(tick: int) -> list[str]:
    """What to hold in a tick."""
    return [name for name, period in (("fire", 3), ("left", 5)) if tick // period % 2]


class Writer:
    def __init__(self, seed: int) -> None:
        self.dice = dice = Random(seed)
        self.formulas = Formulas(dice)
        self.wildness = dice.choice([0, 0, 0.1, 0.3])  # the share of rules that mix with others
        self.formulas.mistaken = dice.choice([0, 0, 0, 0.03])
        self.type, self.trigger, self.has_states = "", "", False
        #: The bare names that can be set, as (letter, name); and the actions of the type so far.
        self.settable: list[tuple[str, str]] = []
        self.actions: list[str] = []
        self.is_in_loop = False

    def fill(self, data: Any) -> Any:
        if isinstance(data, dict):
            return {self.fill(key): self.fill(value) for key, value in data.items()}
        if isinstance(data, list):
            return [self.fill(item) for item in data]
        return self.formulas.fill(data) if isinstance(data, str) else data

    def some(self, options: dict[str, Any], least: int, most: int) -> dict[str, Any]:
        chosen = self.dice.sample(list(options), self.dice.randint(least, most))
        return {key: options[key] for key in chosen}

    def game(self) -> dict[str, Any]:
        dice = self.dice
        # fmt: off
        thing = {
            "abstract": True, "look": "red", "shape": {"circle": 2}, "edges": "wrap", "gravity": 0,
            "steering": {"max_speed": 200},
            "vars": {"a": 1, "b": 2, "c": 0, "flag": False, "lit": True, "word": "red",
                     "way": [1, 2], "xs": [4, 5, 6], "pal": "none", "kit": {"n": 1, "v": [2, 3]}},
            "functions": {"worth(n=1)": "self.a * n"},
            "actions": {"nudge(by)": [{"add": {"self.x": "by"}}, {"wait": 0.03},
                                      {"set": {"self.c": "by"}}]},
            "rules": [{"on": "signal poke", "do": {"set": {"self.b": "value + other.id % 3"}}}],
        }
        # fmt: on
        types = {"thing": thing, "post": {"extends": "thing", "shape": {"box": [60, 60]}}}
        types |= {name: self.entity_type(name) for name in [*CROWDS, *BITS]}
        order = [dice.choice(CROWDS[: dice.randint(1, 3)]) for _ in range(dice.randint(8, 24))]
        launch = {"type": "it", "at": "[random(0, 320), random(0, 240)]"}
        launch |= {"speed": "randint(0, 2) * 30", "heading": "random(0, 360)"}
        pal = {"pal": f"first({dice.choice([*CROWDS, 'post'])})", "a": "randint(0, 9)"}
        crowd = {"each": order, "do": {"spawn": launch | {"vars": pal}}}
        rules = [
            {"on": "start", "do": [{"set": {"game.mark": "first(post)"}}, crowd]},
            {"on": "every 0.15", "if": "count(ant) < 8 and count(thing) < 60", "do": crowd},
            {"on": "every 0.07", "do": {"signal": {"name": "ping", "value": "time()"}}},
            {"on": "press left", "do": {"signal": "pong"}},
            {"on": f"after {dice.choice([0.3, 9, 9])}", "do": {"level": "restart"}},
        ]
        # fmt: off
        return {
            "format": 1, "size": [320, 240], "grid": 16, "entities": types,
            "functions": FUNCTIONS,
            "actions": {"tally(n, times=2)": {"add": {"game.total": "floor(n % 3) * times"}}},
            "vars": {"total": 0, "share": 0.1, "steady": 7, "flag": False, "word": "gold",
                     "table": [3, 1, 4, 1.5], "log": [], "drift": [0, 0], "mark": "none",
                     "kit": {"n": 4, "v": [0, 1]}},
            "particles": {"sparks": {"count": 2}}, "sounds": {"blip": {"pitch": "C5"}},
            "levels": {"one": {
                "vars": {"total": 0, "share": 0}, "rules": rules,
                "place": [{"type": "post", "at": [80, 80]}, {"type": "post", "at": [220, 150]}],
            }},
        }
        # fmt: on

    def entity_type(self, name: str) -> dict[str, Any]:
        dice, is_bit = self.dice, name in BITS
        self.type, self.has_states = name, dice.random() < (0.3 if is_bit else 0.6)
        computed: dict[str, Any] = {
            "b": "self.x % 9",
            "c": "self.id % 4",
            "flag": "self.id % 3 == 0",
        }
        computed |= {"way": ["self.y % 7", 1], "xs": "range(self.id % 3 + 1)"}
        made: dict[str, Any] = {"extends": "thing", "vars": self.some(computed, 0, 3)}
        spawned = {"look": {"alpha": "self.id % 5 / 4"}, "shape": {"circle": "1 + self.a % 3"}}
        made |= self.some(spawned | {"velocity": ["self.a % 9", 20], "rotation": 15}, 0, 2)
        if is_bit:
            made["lifetime"] = dice.choice([0.04, 0.1, "0.03 + self.id % 3 / 50"])
        self.formulas.names = []
        if not is_bit and dice.random() < 0.1:
            made["vars"] |= {f"v{n}": n if n % 3 else n % 2 == 0 for n in range(40)}
            self.formulas.names = [("N", "self.v38"), ("N", "self.v1"), ("B", "self.v39")]
        made |= self.routines()
        made["rules"] = [self.rule() for _ in range(dice.randint(0 if is_bit else 1, 3))]
        if not is_bit and dice.random() < 0.15:
            trigger = dice.choice(["every", "when"])
            made["rules"] += [self.rule(trigger, depth=0) for _ in range(10)]
        if self.has_states:
            made["states"] = {state: self.state() for state in STATES}
        return made

    def routines(self) -> dict[str, Any]:
        """`plain` fits any trigger, since it neither waits nor sets a rule off."""
        outer, self.actions, actions = self.formulas.names, [], {}
        self.formulas.shared = self.formulas.one_by_one = 0.0
        self.formulas.names = [*outer, ("N", "n")]
        functions = {"worth(n=self.b)": self.fill("N % 99")}
        self.formulas.names = [*outer, ("N", "worth()"), ("N", "(self.worth(2))")]
        for name, self.trigger in (("plain", "destroy"), ("slow", "enter")):
            has_states, self.has_states = self.has_states, False
            self.settable = [("N", "p")]
            actions[f"{name}(p, q=self.a > p)"] = self.block(
                name == "slow", [("N", "p"), ("B", "q")]
            )
            self.settable, self.has_states = [], has_states
            self.actions.append(name)
        return {"functions": functions, "actions": actions}

    def overlay(self, most: int) -> dict[str, Any]:
        chosen = self.some(_OVERLAYS, 0, most)
        if self.type in BITS or self.dice.random() < 0.6:
            chosen.pop("spawner", None)
        return {name: self.fill(self.dice.choice(options)) for name, options in chosen.items()}

    def state(self) -> dict[str, Any]:
        dice, formulas = self.dice, self.formulas
        formulas.shared = formulas.one_by_one = 0.0
        made = self.overlay(3)
        if self.type in CROWDS and dice.random() < 0.1:
            made["walker"] = {"controls": False, "direction": self.fill("sign(N)"), "speed": 30}
        leave = self.fill({"on": f"after {dice.choice(_SECONDS)}"})
        rules = [self.rule(dice.choice(["enter", "exit", None])) for _ in range(dice.randint(0, 2))]
        return made | {"rules": [*rules, leave | {"do": {"state": dice.choice(STATES)}}]}

    def rule(self, trigger: str | None = None, depth: int = 2) -> dict[str, Any]:
        dice, formulas = self.dice, self.formulas
        self.trigger = on = trigger or dice.choice(_TRIGGERS)
        formulas.shared = 0.25 * (dice.random() < self.wildness + 0.05)
        formulas.one_by_one = 0.25 * (dice.random() < self.wildness)
        formulas.chancy = 0.5 * (dice.random() < self.wildness + 0.2)
        if on in ("every", "after", "when"):
            on += " " + self.fill("B" if on == "when" else str(dice.choice(_SECONDS)))
        condition = {"if": self.fill("B")} if dice.random() < 0.3 else {}
        names = [("E", "other"), ("V", "normal")] if on.startswith("touch") else []
        names += [("N", "value")] * (on == "signal ping")
        return {"on": on, **condition, "do": self.block(depth, names)}

    def contact_rule(self, is_plain: int) -> dict[str, Any]:
        dice = self.dice
        on = f"{dice.choices(['touch', 'touching'], [5, 1])[0]} {dice.choice([*CROWDS, 'post'])}"
        rule = {"on": on, "do": []} if is_plain else self.rule(on, depth=1)
        self.formulas.shared = self.formulas.one_by_one = self.formulas.chancy = 0.0
        self.formulas.names = [("E", "other"), ("N", "other.a"), ("N", "other.vx")]
        own = self.fill(dice.sample(_CLASHES, dice.randint(1, 3)))
        self.formulas.names = []
        if on.endswith("post"):  # which formulas take to live for ever
            own = [action for action in own if "other" not in str(action.get("destroy"))]
        actions = own if is_plain else dice.choice([own + rule["do"], rule["do"] + own])
        return rule | {"do": actions or [{"destroy": "self"}]}

    def block(self, depth: int, names: list[tuple[str, str]]) -> list[Any]:
        outer, settable = self.formulas.names, self.settable
        self.formulas.names = outer + names
        block = [self.action(depth) for _ in range(self.dice.randint(1, depth + 2))]
        self.formulas.names, self.settable = outer, settable
        return block

    def loop(self, depth: int, names: list[tuple[str, str]]) -> list[Any]:
        outer, self.is_in_loop = self.is_in_loop, True
        body, self.is_in_loop = self.block(depth - 1, names), outer
        return body

    def action(self, depth: int) -> Any:
        dice, formulas, trigger = self.dice, self.formulas, self.trigger
        if dice.random() < formulas.one_by_one:
            return self.fill(dice.choice(_ONE_BY_ONE))
        if dice.random() < formulas.shared:
            return self.fill(dice.choice(_SHARING))
        # So that no rule sets itself off for ever, and the crowd stays small:
        is_queued = trigger.split()[0] in ("signal", "enter", "exit", "spawn", "destroy")
        weights = {"set": 8, "add": 6, "let": 2, "show": 1.5, "if": 2 * depth, "each": depth * 0.7}
        weights["wait"] = 1.5 * (trigger != "destroy")
        weights["destroy"] = 0.7
        weights["spawn"] = 1.5 * (self.type != "dot" and depth > 0)
        weights["state"] = 1.5 * (self.has_states and trigger not in ("enter", "exit"))
        weights["signal"] = 0.4 * (not is_queued and self.wildness > 0 and self.type in CROWDS)
        weights |= {"let": 4, "assign": 9 * bool(self.settable), "call": 2, "cases": depth * 0.7}
        weights |= {"while": depth * 0.2, "break": 0.5 * self.is_in_loop}
        name = f"n{len(formulas.names)}"
        match dice.choices(list(weights), list(weights.values()))[0]:
            case "set":
                extra = {text: f"{of} % 9" if of == "N" else of for of, text in formulas.names}
                wide = {text: form for text, form in extra.items() if text.startswith("self.")}
                return {"set": self.fill(self.some(_SET | wide, 1, 3))}
            case "add":
                return {"add": self.fill(self.some(_ADD, 1, 2))}
            case "let":
                letter = dice.choice("NNNBVLWEMR")
                value = formulas.make(letter)
                formulas.names = [*formulas.names, (letter, name)]
                self.settable = [*self.settable, (letter, name)]
                return {"let": {name: value}}
            case "assign":
                letter, name = dice.choice(self.settable)
                verb = "add" if letter in "NV" and dice.random() < 0.4 else "set"
                change = {verb: {name: self.fill("N % 99" if letter == "N" else letter)}}
                if letter == "L" and dice.random() < 0.2:
                    change = {"append": {name: self.fill("N")}}
                return dice.choice([change, {"if": self.fill("B"), "then": change}])
            case "call":
                name = dice.choice(["tally", *self.actions[: 1 if is_queued else 2]])
                named = {"n": "N", "times": 1} if name == "tally" else {"q": "B", "p": "N"}
                return {name: self.fill(dice.choice(["N", named]))}
            case "cases":
                count = dice.choice([1, 2, 3, 9])
                inner = depth - 1 if count < 9 else 0
                cases = [
                    {"if": self.fill("B"), "then": self.block(inner, [])} for _ in range(count)
                ]
                return {"cases": cases + [{"else": self.block(0, [])}] * dice.randint(0, 1)}
            case "while":
                body = [{"add": {"turn": 1}}, *self.loop(depth, [])]
                loop = {"while": self.fill("turn < N % 3"), "do": body}
                return {"if": True, "then": [{"let": {"turn": 0}}, loop]}
            case "break":
                return {"if": self.fill("B"), "then": "break"}
            case "show":
                return self.fill(dice.choice(_SHOWS))
            case "if":
                parts = ["then", "else"][: dice.randint(1, 2)]
                return {"if": self.fill("B")} | {p: self.block(depth - 1, []) for p in parts}
            case "each":
                items = self.fill(dice.choice(["[-1, 1]", "[N, N]", "L"]))
                return {"each": items, "as": name, "do": self.loop(depth, [("N", name)])}
            case "wait":
                return {"wait": self.fill(dice.choice(_SECONDS))}
            case "destroy":
                return {"if": self.fill("B and floor(N) % 3 == 0"), "then": {"destroy": "self"}}
            case "state":
                return {"state": self.fill(dice.choice([*STATES, "calm if B else wild"]))}
            case "signal":
                return {"if": "self.id % 9 == 0", "then": {"signal": "pong"}}
        return {"if": "(self.id + round(time() * 60)) % 3 == 0", "then": self.birth()}

    def birth(self) -> dict[str, Any]:
        dice = self.dice
        kind = "dot" if self.type == "bit" else dice.choice([*BITS, "bit if B else dot"])
        if dice.random() < 0.2:
            fields = {"count": "1 + floor(N) % 2", "angle": "N", "spread": 40, "aim": "post"}
            return {"volley": self.fill({"type": kind, "speed": 40} | self.some(fields, 0, 3))}
        order = self.some(_LAUNCH, 0, 2) | {"type": kind, "vars": self.some(_VALUES, 0, 3)}
        if "velocity" in order:
            order = {key: value for key, value in order.items() if key not in ("speed", "heading")}
        order = self.fill(order)
        if kind in BITS and dice.random() < 0.4:
            names, self.formulas.names = self.formulas.names, []
            order["with"] = {k: v for k, v in self.overlay(2).items() if k != "spawner"}
            self.formulas.names = names
        if dice.random() < self.formulas.one_by_one * 2:
            pace = {} if self.trigger == "destroy" else {"every": 0.03}
            return {"wave": order | pace | {"count": 2, "mirror": dice.random() < 0.5}}
        return {"spawn": order}
