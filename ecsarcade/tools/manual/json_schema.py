"""A JSON Schema of content, for completion and hints in editors. `check` remains the judge."""

from ecsarcade.core.feature import Action
from ecsarcade.core.registry import Registry
from ecsarcade.schema.fields import Field, JsonSchema, MapOf, Record, nullable
from ecsarcade.tools.manual import outline
from ecsarcade.tools.scenarios import SCENARIO_FILE


def game_schema(registry: Registry) -> JsonSchema:
    sections = {
        name: MapOf(outline.section_entry(section, registry), section.field.doc)
        for name, section in registry.sections.items()
    }
    fields: dict[str, Field] = {**outline.GAME, **registry.settings, **registry.game_keys}
    return _document("An ecsarcade game or mod", Record(fields | sections), registry)


def scenario_schema(registry: Registry) -> JsonSchema:
    return _document("Scenarios for an ecsarcade game", SCENARIO_FILE, registry)


def _document(title: str, root: Field, registry: Registry) -> JsonSchema:
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": title,
        **root.json_schema(),
        "$defs": _definitions(registry),
    }


def _definitions(registry: Registry) -> dict[str, JsonSchema]:
    components = {name: component.field for name, component in registry.components.items()}
    own = {name: {"$ref": f"#/$defs/component.{name}"} for name in components}
    switchable = {
        name: {"description": field.doc, "anyOf": [own[name], {"const": False}]}
        for name, field in components.items()
    }
    in_states = {n: s for n, s in switchable.items() if registry.components[n].in_states}
    action = {"$ref": "#/$defs/action"}
    rule: JsonSchema = Record(outline.RULE).json_schema() | {"required": ["on", "do"]}
    rule["properties"]["on"] = _trigger(registry)
    return {
        **{f"component.{n}": nullable(f.described_schema()) for n, f in components.items()},
        "entity": _object(_properties(outline.TYPE) | own),
        "state": _object(_properties({"rules": outline.TYPE["rules"]}) | in_states),
        "components": _object(switchable),
        "level": Record(outline.LEVEL | registry.settings).json_schema(),
        "rule": rule,
        "action": {"anyOf": [*map(_action, registry.actions.values()), *_others(registry)]},
        "actions": {"anyOf": [{"type": "array", "items": action}, action]},
    }


def _properties(fields: dict[str, Field]) -> dict[str, JsonSchema]:
    return {name: nullable(field.described_schema()) for name, field in fields.items()}


def _object(properties: dict[str, JsonSchema]) -> JsonSchema:
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _action(action: Action) -> JsonSchema:
    fields = {action.name: action.field, **action.beside}
    return _object(_properties(fields)) | {"required": [action.name]}


def _others(registry: Registry) -> list[JsonSchema]:
    """`break` is a bare word, and any one other key may be an action of the game's own.

    A schema cannot know those, but a built-in's name with two letters swapped is surely a slip.
    """
    slips = [
        name[:at] + name[at + 1] + name[at] + name[at + 2 :]
        for name in registry.actions
        for at in range(len(name) - 1)
        if len(name) > 4
    ]
    keys = {"not": {"enum": list(dict.fromkeys([*registry.actions, *slips]))}}
    own = {"type": "object", "minProperties": 1, "maxProperties": 1, "propertyNames": keys}
    return [{"const": "break"}, own]


def _trigger(registry: Registry) -> JsonSchema:
    triggers = registry.triggers
    return {
        "description": "\n".join(f"{name}: {each.doc}" for name, each in triggers.items()),
        "type": "string",
        "pattern": f"^({'|'.join(triggers)})( |$)",
        "examples": list(triggers),
    }
