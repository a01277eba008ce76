"""Lists every declared field at each of its extremes, one at a time, for arena.yaml."""

from collections.abc import Iterator
from typing import Any

from ecsarcade.loading.registry import installed
from ecsarcade.schema import fields

_LARGE, _TINY = 1e308, 1e-320
#: The arena's type that shows a component at work. `ball` serves for the rest.
_HOSTS = {
    "body": "crate",
    "grid_mover": "worm",
    "ribbon": "worm",
    "grid_follower": "link",
    "walker": "hero",
    "jump": "hero",
    "turn": "worm",
    "surface": "wall",
    "steering": "missile",
    "trail": "missile",
    "attach": "rider",
    "grow": "rope",
    "spawner": "gunner",
    "move": "gunner",
}
_ANY_SHAPE = ["hero", "crate", "worm", "wall", "rider", "missile", "label"]
_COMMON_HOSTS = [*_ANY_SHAPE, "ball", "rope"]
_PLAIN: dict[str, Any] = {"number": 1, "vector": [8, 8], "name": "spark"}
_ENTRIES: dict[str, Any] = {
    "sprites": {"extends": "tile"},
    "boards": {"size": [9, 9], "cell": 4, "values": {"stone": {"look": "gray", "solid": True}}},
    "sounds": {"pitch": "C5", "length": 0.05},
    "music": {"voices": [{"notes": "C4 E4"}]},
    "screens": {
        "texts": [{"text": "A", "at": [9, 9]}],
        "menu": {"at": [40, 40], "items": [{"text": "B", "do": {"go": "leave"}}]},
        "score_table": {"at": [80, 20]},
    },
}

Case = tuple[str, dict[str, Any], dict[str, Any]]  # a parent type, its own keys, a level's keys


def cases() -> Iterator[Case]:
    registry = installed()
    for name, component in registry.components.items():
        for value in _extremes(component.field):
            hosts = ["ramp", "hero", "label"] if name == "look" else [_HOSTS.get(name, "ball")]
            for host in _ANY_SHAPE if name == "shape" else hosts:
                yield host, {name: value}, {}
    for name, action in registry.actions.items():
        for value in _paintings() if name == "paint" else _extremes(action.field):
            yield _HOSTS.get(name, "ball"), _rule({name: value}), {}
    for formula in _formulas():
        yield "ball", _rule({"let": {"result": formula}}), {}
    for name, member in registry.properties.items():
        home = name.partition(".")[0]
        if member.set and home != "look":
            for value in _extremes(member.field or fields.Expression(member.type)):
                for host in [_HOSTS.get(home, "ball")] if "." in name else _COMMON_HOSTS:
                    yield host, _rule({"set": {f"self.{name}": value}}), {}
    for name, field in registry.settings.items():
        layers = registry.sections["backgrounds"].field
        for value in _extremes(layers if name == "background" else field):
            yield "hero", {}, {name: value}


def _paintings() -> Iterator[dict[str, Any]]:
    for area in _extremes(installed().actions["paint"].field):
        size = {} if area.keys() & {"box", "circle", "cells"} else {"circle": 9}
        yield area | size | {"board": "cave", "value": "stone"}


def _formulas() -> Iterator[str]:
    """Slices, records, boards and the list functions."""
    for n in (0, _TINY, 9e8, _LARGE, -_LARGE):
        cell = f"[{n}, {n}]"
        yield from (f"cave[{cell}]", f"flood(cave, {cell}, air)")
        yield from (f"cell_at(cave, {cell})", f"point_at(cave, {cell})")
        yield from (f"repeated({n}, {n})", f"[1, 2][{n}:{n}:{n}]", f"{{a: [{n}, self]}}.a.x * {n}")
    for items in ("[]", "[none, game.dead, 1, [2], {a: 1}]", "repeated([], 9999)"):
        for name in ("sorted", "reversed", "shuffled", "all_true"):
            yield f"{name}({items})"
        yield from (f"{name}(e for e in {items})" for name in ("sorted_by", "least", "most"))
        yield from (f"concat({items}, {items})", f"index({items}, self)")


def entries() -> Iterator[tuple[str, Any]]:
    """A section and an entry for it, which is sound but for one extreme value."""
    sections = installed().sections
    for name, plain in _ENTRIES.items():
        merged = (_merged(plain, value) for value in _extremes(sections[name].field))
        yield from ((name, entry) for entry in {repr(each): each for each in merged}.values())


def _merged(plain: Any, value: Any) -> Any:
    if isinstance(plain, list) and isinstance(value, list):
        return [_merged(plain[0], value[0])]
    if isinstance(plain, dict) and isinstance(value, dict):
        given = {key: item for key, item in value.items() if item not in ("spark", None, {})}
        return plain | {key: _merged(plain.get(key), item) for key, item in given.items()}
    return value


def _rule(action: dict[str, Any]) -> dict[str, Any]:
    return {"rules": [{"on": "every 0.05", "do": action}]}


def _extremes(field: fields.Field) -> list[Any]:
    if isinstance(field, fields.Record):
        needed = {n: _plain(f) for n, f in field.fields.items() if n not in field.defaults}
        return [needed | {n: value} for n, f in field.fields.items() for value in _extremes(f)]
    if isinstance(field, fields.ListOf):
        plain = _plain(field.item)
        return [[value, *[plain] * n] for value in _extremes(field.item) for n in range(4)]
    if isinstance(field, fields.Number):
        options = [0, _TINY, 1e9, max(field.least, -_LARGE), min(field.most, _LARGE)]
        return [n for n in dict.fromkeys(options) if field.least <= n <= field.most]
    by_type: dict[str, list[Any]] = {
        "number": [0, _TINY, 9e8, _LARGE, -_LARGE],
        "vector": [[0, 0], [_TINY, _TINY], [1e6, 1e6], [_LARGE, -_LARGE], [0, _LARGE]],
        "entity": ["none", "self", "game.dead", "first(ball)"],
    }
    accepted = (field.type.options or (field.type,)) if field.type else ()
    return [value for option in accepted for value in by_type.get(option.base, [])]


def _plain(field: fields.Field) -> Any:
    return _PLAIN.get(field.type.base) if field.type else {}
