"""Inheritance, and the laying of mods over a game."""

from collections.abc import Callable

from ecsarcade.core.registry import Registry
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Report, suggest
from ecsarcade.schema.nodes import (
    Broken,
    Map,
    Node,
    Scalar,
    Seq,
    describe,
    is_null,
    listed,
    scalars,
)

Combine = Callable[[str, Node, Node], Node]


def merge_keys(base: Node, over: Node, combine: Combine, keep_nulls: bool = False) -> Node:
    """Maps merge by key, and `null` removes one. With `keep_nulls` it stays, to act again later."""
    if not isinstance(base, Map) or not isinstance(over, Map):
        return over
    result = Map(over.place, dict(base.values), dict(base.keys))
    for key, value in over.entries():
        if key.text not in base.values:
            result.put(key, value)
        elif not is_null(value):
            result.put(key, combine(key.text, base.values[key.text], value))
        elif keep_nulls:
            result.put(key, Scalar(value.place, "null"))
        else:
            del result.values[key.text], result.keys[key.text]
    return result


def merge_plain(base: Node, over: Node, keep_nulls: bool = False) -> Node:
    return merge_keys(base, over, lambda _, a, b: merge_plain(a, b, keep_nulls), keep_nulls)


def merge_rules(base: Node, over: Node) -> Node:
    """Rules add up, but one with an inherited rule's name takes that rule's turn."""
    rules = list(listed(base))
    turns = {name: index for index, rule in enumerate(rules) if (name := rule_name(rule))}
    for rule in listed(over):
        if (name := rule_name(rule)) in turns:
            rules[turns.pop(name)] = rule
        else:
            rules.append(rule)
    return Seq(over.place, rules)


def rule_name(rule: Node) -> str:
    name = rule.values.get("name") if isinstance(rule, Map) else None
    return name.text if isinstance(name, Scalar) else ""


def merge_bags(base: Node, over: Node, registry: Registry, keep_nulls: bool = False) -> Node:
    """Entity types, states or levels."""

    def combine(key: str, old: Node, new: Node) -> Node:
        if key == "rules":
            return merge_rules(old, new)
        if key == "tags":
            return Seq(new.place, [*listed(old), *listed(new)])
        if key == "states":
            return merge_keys(old, new, lambda _, a, b: merge_bags(a, b, registry))
        if key in registry.components and registry.components[key].replaces:
            return new
        return merge_plain(registry.expand(key, old), registry.expand(key, new), keep_nulls)

    return merge_keys(base, over, combine, keep_nulls)


class Family:
    """The entries of one section, which may extend each other and those of the library."""

    def __init__(
        self, what: str, entries: Map, library: Map, registry: Registry, report: Report
    ) -> None:
        self.what, self.entries, self.library = what, entries, library
        self.registry, self.report = registry, report
        self._lines: dict[int, list[tuple[str, Map]]] = {}
        self._sizes: dict[int, int] = {}
        self._size = 0
        #: The entries whose ancestry has a mistake, so that their merged bag is incomplete.
        self.orphans: set[int] = set()

    def resolve(self, name: str, bag: Map) -> tuple[Map, list[str]]:
        """The merged bag, with no `extends` or `abstract`; and the ancestors, nearest first."""
        line = self._line(name, bag, [])
        self._size += sum(self._size_of(own) for _, own in line)
        if self._size > limits.MERGED_VALUES:
            message = (
                f"with all that they inherit, the {self.what}s pass the limit of "
                f"{limits.MERGED_VALUES:,} values"
            )
            raise ContentError.at(bag.place, message)
        merged: Node = Map(bag.place)
        for _, own in line:
            merged = merge_bags(merged, own.without("extends", "abstract"), self.registry)
        assert isinstance(merged, Map)
        return merged, [ancestor for ancestor, _ in reversed(line[:-1])]

    def _size_of(self, bag: Map) -> int:
        if id(bag) not in self._sizes:
            self._sizes[id(bag)] = sum(1 + len(scalar.text) // 8 for scalar in scalars(bag))
        return self._sizes[id(bag)]

    def _line(self, name: str, bag: Map, heirs: list[tuple[str, Map]]) -> list[tuple[str, Map]]:
        """Ancestors before their heirs, each once, and then the entry itself."""
        if id(bag) in self._lines:
            return self._lines[id(bag)]
        line: dict[int, tuple[str, Map]] = {}
        path = [*heirs, (name, bag)]
        for written in listed(bag.values.get("extends")):
            parent = self._parent(written, path)
            if parent is not None:
                line |= {
                    id(own): (n, own) for n, own in self._line(*parent, path) if id(own) not in line
                }
            if parent is None or id(parent[1]) in self.orphans:
                self.orphans.add(id(bag))
        if len(line) > limits.ANCESTORS:
            self.report.error(bag.place, f"past the limit of {limits.ANCESTORS} ancestors")
            self.orphans.add(id(bag))
            line = {}
        self._lines[id(bag)] = [*line.values(), (name, bag)]
        return self._lines[id(bag)]

    def _parent(self, written: Node, path: list[tuple[str, Map]]) -> tuple[str, Map] | None:
        if not isinstance(written, Scalar):
            if not isinstance(written, Broken):
                self.report.error(
                    written.place,
                    f"'extends' takes a name or a list of names, not {describe(written)}",
                )
            return None
        (name, bag), wanted = path[-1], written.text
        # The library's own ancestry is never hidden, and a type may extend the one that it hides.
        prefers_library = self.library.values.get(name) is bag or wanted == name
        homes = (self.library, self.entries) if prefers_library else (self.entries, self.library)
        parent = next((home.values[wanted] for home in homes if wanted in home.values), None)
        bags = [id(own) for _, own in path]
        if parent is None:
            known = [
                other for other in (*self.entries.values, *self.library.values) if other != name
            ]
            hint = f"; write a list as [{wanted}]" if "," in wanted else suggest(wanted, known)
            self.report.error(written.place, f"unknown {self.what} '{wanted}'{hint}")
        elif id(parent) in bags:
            circle = " -> ".join([*(n for n, _ in path[bags.index(id(parent)) :]), wanted])
            self.report.error(written.place, f"inheritance cycle: {circle}; remove one 'extends'")
        elif len(path) > limits.ANCESTORS:
            self.report.error(written.place, f"past the limit of {limits.ANCESTORS} ancestors")
        elif isinstance(parent, Map):
            return wanted, parent
        return None
