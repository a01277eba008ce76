"""The keys that the loader reads by itself, described as fields like all the others."""

from ecsarcade.core.feature import Section
from ecsarcade.core.registry import Registry
from ecsarcade.loading.document import GAME_KEYS
from ecsarcade.loading.entity_types import TYPE_KEYS
from ecsarcade.loading.level_files import LEVEL_FILE
from ecsarcade.loading.levels import LEVEL_KEYS, SPAWN
from ecsarcade.loading.loader import SIZE
from ecsarcade.loading.maps import MAP
from ecsarcade.rules.blocks import Actions
from ecsarcade.rules.reading import RULE_KEYS
from ecsarcade.schema.fields import (
    Boolean,
    Expression,
    Field,
    JsonSchema,
    ListOf,
    MapOf,
    Number,
    Record,
    Text,
)
from ecsarcade.schema.types import ANY, CONDITION


class Defined(Field):
    """Stands for one of the schema's `$defs`."""

    def __init__(self, name: str, summary: str) -> None:
        super().__init__()
        self.name, self._summary = name, summary

    def summary(self) -> str:
        return self._summary

    def json_schema(self) -> JsonSchema:
        return {"$ref": f"#/$defs/{self.name}"}


def _documented(docs: dict[str, str], fields: dict[str, Field]) -> dict[str, Field]:
    return {name: fields[name].optional(doc) for name, doc in docs.items()}


_NAMES = ListOf(Text(), single=True)
_SHARED: dict[str, Field] = {
    "extends": _NAMES,
    "abstract": Boolean(),
    "vars": MapOf(Expression(ANY)),
    "functions": MapOf(Expression(ANY)),
    "actions": MapOf(Actions()),
    "rules": ListOf(Defined("rule", "a rule"), single=True),
}
RULE = _documented(
    RULE_KEYS, {"on": Text(), "if": Expression(CONDITION), "do": Actions(), "name": Text()}
)
TYPE = _documented(
    TYPE_KEYS, _SHARED | {"tags": _NAMES, "states": MapOf(Defined("state", "a state"))}
)
LEVEL = _documented(LEVEL_KEYS, _SHARED | {"place": ListOf(SPAWN), "map": MAP, "file": LEVEL_FILE})
GAME = _documented(
    GAME_KEYS,
    _SHARED
    | {
        "format": Number(),
        "title": Text(),
        "size": SIZE,
        "saved": _SHARED["vars"],
        "names": _NAMES,
        "entities": MapOf(Defined("entity", "an entity type")),
        "levels": MapOf(Defined("level", "a level")),
    },
)


def section_entry(section: Section, registry: Registry) -> Field:
    if not isinstance(section.field, Record):
        return section.field
    if section.like_levels:
        return Record(LEVEL | registry.settings | section.field.fields, section.field.doc)
    if section.inherits:
        family = {name: TYPE[name] for name in ("extends", "abstract")}
        return Record(
            family | section.field.fields, section.field.doc, shorthand=section.field.shorthand
        )
    return section.field
