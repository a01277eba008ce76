"""Joins the files of one mod. Any of them may patch any entry, but a key takes one value."""

from collections.abc import Callable

from ecsarcade.core.registry import Registry
from ecsarcade.loading.copies import already_at, are_copies
from ecsarcade.loading.merging import rule_name
from ecsarcade.schema.errors import Report
from ecsarcade.schema.fields import Field, Record
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, is_null, listed, outline_of

#: The keys that lead to a value, from the top of the file.
Keys = tuple[str, ...]
Join = Callable[[Keys, Node, Node], Node | None]


class ModFiles:
    """Each way to join two values gives None if they cannot both stand."""

    def __init__(self, registry: Registry, bag_sections: list[str], report: Report) -> None:
        self._registry, self._bag_sections, self._report = registry, bag_sections, report

    def add(self, mod: Map, file: Map) -> None:
        self._by_key((), mod, file, self._section, into=mod)

    def _by_key(
        self, keys: Keys, first: Node, second: Node, join: Join, into: Map | None = None
    ) -> Node | None:
        if not isinstance(first, Map) or not isinstance(second, Map):
            return _agreed(first, second)
        joined = into or Map(first.place, dict(first.values), dict(first.keys))
        for key, value in second.entries():
            if key.text not in first.values:
                joined.put(key, value)
                continue
            earlier, path = first.keys[key.text], (*keys, key.text)
            is_copied_entry = len(keys) == 1 and are_copies(earlier.place.file, key.place.file)
            both = None if is_copied_entry else join(path, first.values[key.text], value)
            if both is None:
                self._refuse(f"'{'.'.join(path)}'", earlier, key)
            else:
                joined.values[key.text] = both
        return joined

    def _refuse(self, what: str, first: Node, second: Node) -> None:
        where = already_at(first.place, second.place)
        self._report.error(second.place, f"this mod gives {what} two values; one is {where}")

    def _section(self, keys: Keys, first: Node, second: Node) -> Node | None:
        name, registry = keys[-1], self._registry
        if name == "format":
            return first
        if name in ("rules", "names"):
            return Seq(second.place, [*listed(first), *listed(second)])
        if name in self._bag_sections:
            return self._by_key(keys, first, second, self._bag)
        if name in registry.sections:
            return self._by_key(keys, first, second, self._like(registry.sections[name].field))
        field = registry.settings.get(name) or registry.game_keys.get(name)
        return self._like(field)(keys, first, second)

    def _bag(self, keys: Keys, first: Node, second: Node) -> Node | None:
        """An entity type, a state or a level."""
        return self._by_key(keys, first, second, self._part)

    def _part(self, keys: Keys, first: Node, second: Node) -> Node | None:
        name, component = keys[-1], self._registry.components.get(keys[-1])
        if is_null(first) or is_null(second) or (component and component.replaces):
            return _agreed(first, second)
        if name == "states":
            return self._by_key(keys, first, second, self._bag)
        if name == "rules":
            self._check_rule_names(keys[:-1], listed(first), listed(second))
        if name in ("rules", "tags"):
            return Seq(second.place, [*listed(first), *listed(second)])
        return self._like(component.field if component else None)(keys, first, second)

    def _check_rule_names(self, keys: Keys, first: list[Node], second: list[Node]) -> None:
        named = {name: rule for rule in first if (name := rule_name(rule))}
        for rule in second:
            if (name := rule_name(rule)) in named:
                self._refuse(f"the rule '{name}' of '{'.'.join(keys)}'", named[name], rule)

    def _like(self, field: Field | None) -> Join:
        """Maps join by key, and so does a shorthand of this field."""

        def join(keys: Keys, first: Node, second: Node) -> Node | None:
            if isinstance(field, Record) and Map in (type(first), type(second)):
                first, second = field.expand(first), field.expand(second)
            return self._by_key(keys, first, second, self._like(None))

        return join


def _agreed(first: Node, second: Node) -> Node | None:
    """Files that say the same give one value."""
    if Broken in (type(first), type(second)):
        return first
    if isinstance(first, Scalar) and (is_null(first) or is_null(second)):
        return first if is_null(first) and is_null(second) else None
    return first if outline_of(first) == outline_of(second) else None
