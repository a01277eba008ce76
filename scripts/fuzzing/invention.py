"""Invents content for arena.yaml from the engine's own declarations, so no field is left out.

Most of it has the right type and an extreme value, since a wrong type stops at the loader.
"""

from random import Random
from typing import Any

from ecsarcade.loading.registry import installed
from ecsarcade.rules.blocks import Actions
from ecsarcade.schema import fields, types
from ecsarcade.schema.fields.points import PointList
from ecsarcade.schema.types import Type
from fuzzing.mutation import ODD_DATA, ODD_WORDS

# fmt: off
TYPES = [
    "speck", "ball", "wall", "ramp", "ladder", "hero", "crate", "worm", "link", "missile", "rider",
    "rope", "gunner", "label", "spark", "hills", "diver", "zombie",
]
_USUAL = [0, 0, 1, 1, 2, 3, -1, 0.05, 0.5, 8, 45, 90, -90, 100]
_EXTREME = [1e-320, 1e-30, 1e-9, 999, 6e3, 1e5, 1e6, -1e6, 1e9, -1e9, 3e9, 1e19, 1e39, 1e155, 1e308,
            -1e308]
_NAMES = {
    "kind": TYPES, "type": TYPES, "colour": ["red", "navy"], "control": ["left", "fire", "p2_up"],
    "sprite": ["tile"], "animation": ["walk", "idle"], "sound": ["blip"], "tune": ["tune"],
    "level": ["restart", "next"], "state": ["one", "two"], "screen": ["about"],
    "background": ["sky"], "palette": ["inks"], "route": ["swoop"], "board": ["cave"],
    "board value": ["air", "soil", "stone"],
}
_LEAVES = {
    "number": ["game.n", "self.n", "self.x", "self.speed", "level.n", "time()"],
    "boolean": ["true", "false", "game.flag"],
    "entity": ["self", "self", "self.owner", "none", "game.dead", "game.nobody", "first(ball)",
               "first(worm)", "first(crate)", "first(hero)", "first(link)", "self.pal"],
    "list": ["[]", "game.xs", "game.bag", "all(thing)", "[none]", "[game.dead, self]", "[[]]"],
    "vector": ["self.position", "self.velocity", "game.dead.position"],
    "name": ["game.word", "self.type", "''", "'한 글'", "'#12'"],
}
_FORMS = {
    "number": ["(N + N)", "(N - N)", "(N * N)", "(N / N)", "(N // N)", "(N % N)", "-N", "V.x"],
    "boolean": ["(A == A)", "(A < A)", "(A in L)", "(not A)", "(A and A)", "(A or A)"],
    "vector": ["(V + V)", "(V - V)", "(V * N)", "(V / N)", "-V"],
    "list": ["[A, A]", "(L + L)", "[A for i in L if A]", "[i for i in L]"],
    "name": ["(S + S)"],
    "any": ["L[N]", "[A][0]", "[A][0]", "(A if A else A)", "(A + A)", "(A * A)", "[A][0].x",
            "cave[V]"],
}
_HOLES = {"N": types.NUMBER, "V": types.VECTOR, "L": types.LIST, "S": types.NAME, "A": types.ANY}
_TEXTS = ["", "A", "한글 {game.n:03.2}", "{game.dead} {game.xs}", "a\n\nb", "W" * 900, "ping",
          "C4 - E9 .", "(C0+G9:64)*9", "k h s", "#o\n.#", "1 2h\n. 2d", "game.n", "space"]
_TRIGGERS = ["spawn", "spawn", "destroy", "tick", "after 0.05", "after 0.25", "every 0.1", "edge",
             "touch thing", "touching thing", "untouch thing", "signal ping", "hold left",
             "arrive", "ladder_end", "touch cave", "untouch cave"]
_VARIABLES = {"game.n": types.NUMBER, "game.score": types.NUMBER, "self.pal": types.ENTITY,
              "game.bag": types.LIST, "game.xs[game.n]": types.ANY, "game.word": types.NAME,
              "cave[[game.n, 3]]": types.name_of("board value"),
              "cave[cell_at(cave, self)]": types.name_of("board value")}
# fmt: on


class Inventor:
    """Without `has_self`, it writes for levels and screens."""

    def __init__(self, dice: Random, has_self: bool = True) -> None:
        self.dice, self.registry, self.has_self = dice, installed(), has_self
        self.components: list[str] = []  # those of the type that is being written

    def number(self) -> float:
        return self.dice.choice(_EXTREME if self.dice.random() < 0.35 else _USUAL)

    def expression(self, wanted: Type, depth: int) -> str:
        dice = self.dice
        if wanted.options:
            wanted = dice.choice(wanted.options)
        base = wanted.base if wanted.base in _LEAVES else dice.choice(list(_LEAVES))
        if depth <= 0:
            return self._leaf(base, wanted.of)
        roll = dice.random()
        functions = self.registry.functions.values()
        calls = [f for f in functions if not isinstance(f.returns, Type) or f.returns.base == base]
        members = [p.name for p in self.registry.properties.values() if p.type.base == base]
        if roll < 0.5 and calls:
            call = dice.choice(calls)
            params = list(call.params.values())[: len(call.params) - dice.randint(0, call.optional)]
            arguments = (self.expression(p, dice.randrange(depth)) for p in params)
            return f"{call.name}({', '.join(arguments)})"
        if roll < 0.6 and members:
            return f"{self.expression(types.ENTITY, 0)}.{dice.choice(members)}"
        form = dice.choice(_FORMS[base if base in _FORMS and roll < 0.85 else "any"])
        return "".join(
            self.expression(_HOLES[c], dice.randrange(depth)) if c in _HOLES else c for c in form
        )

    def _leaf(self, base: str, category: str | None) -> str:
        dice = self.dice
        if base == "name" and category and dice.random() < 0.9:
            return dice.choice(_NAMES.get(category, ["sparks"]))
        if base == "number" and dice.random() < 0.85:
            return str(self.number())
        if base == "vector" and dice.random() < 0.85:
            return str([self.number(), self.number()])
        leaf = dice.choice(_LEAVES[base])
        return leaf if self.has_self else leaf.replace("self", "first(hero)")

    def value(self, field: fields.Field) -> Any:
        dice = self.dice
        if dice.random() < 0.02:
            return dice.choice([*ODD_WORDS[:45], *ODD_DATA])
        if isinstance(field, Actions):
            return [self.action() for _ in range(dice.randint(1, 2))]
        if isinstance(field, fields.Record):
            chosen = dice.sample(list(field.fields), min(len(field.fields), dice.randint(1, 3)))
            needed = [name for name in field.fields if name not in field.defaults]
            return {name: self.value(field.fields[name]) for name in [*needed, *chosen]}
        if isinstance(field, PointList) and dice.random() < 0.4:
            point = self.expression(types.VECTOR, 1)
            return f"[{point} + [i * 9, i * i] for i in range({dice.choice([0, 2, 5, 300])})]"
        if isinstance(field, fields.ListOf):
            return [self.value(field.item) for _ in range(dice.choice([0, 1, 2, 2, 3, 4]))]
        if isinstance(field, fields.MapOf):
            return {dice.choice(["n", "o", "1", "thing", "walk"]): self.value(field.value)}
        if isinstance(field, fields.Choice):
            return dice.choice(field.words)
        if isinstance(field, fields.Number) and dice.random() < 0.8:
            options = [field.least, field.most, *(self.number() for _ in range(4))]
            allowed = [n for n in options if field.least <= n <= field.most and abs(n) <= 1e308]
            return dice.choice(allowed or [1])
        if isinstance(field, fields.Expression):
            return self.expression(field.type, int(dice.random() < 0.15))
        return dice.choice(_TEXTS)

    def change(self) -> dict[str, Any]:
        """A target and a value for it."""
        dice = self.dice
        settable = [p for p in self.registry.properties.values() if p.set]
        own = [p for p in settable if p.name.partition(".")[0] in self.components]
        if dice.random() < 0.15:
            target, wanted = dice.choice(list(_VARIABLES.items()))
            return {target: self.expression(wanted, dice.randint(0, 1))}
        common = [p for p in settable if "." not in p.name]
        member = dice.choice(own if own and dice.random() < 0.7 else common)
        owner = "self" if dice.random() < 0.8 else self.expression(types.ENTITY, 0)
        value = self.value(member.field or fields.Expression(member.type))
        return {f"{owner}.{member.name}": value}

    def action(self) -> dict[str, Any]:
        action = self.dice.choice(list(self.registry.actions.values()))
        name = self.dice.choice([action.name] * 4 + ["set", "set", "tween", "destroy"])
        if name in ("set", "add"):
            return {name: self.change()}
        if name == "tween":
            timing = self.value(self.registry.actions[name].field)
            return {name: timing | self.change() if isinstance(timing, dict) else timing}
        if name in ("append", "remove", "remove_at"):
            return {name: {"game.xs": self.expression(types.ANY, 0)}}
        if name == "destroy":
            return {name: self.expression(types.ENTITY, 0)}
        return {name: self.value(action.field)} | {
            key: self.value(field) for key, field in action.beside.items() if key != "as"
        }

    def rule(self) -> dict[str, Any]:
        return {"on": self.dice.choice(_TRIGGERS), "do": self.value(Actions())}
