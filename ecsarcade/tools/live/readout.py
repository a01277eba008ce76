"""What the inspector says about a world and an entity, as lines of text."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ecsarcade.core import motion
from ecsarcade.core.columns import ROTATION
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.frontend.overlay import Line
from ecsarcade.physics.contacts import Contacts
from ecsarcade.schema.fields import Record
from ecsarcade.schema.operations import show

HEADING, FAINT = "gold", "#98a1b3"
_MOST_ITEMS = 4
_LIVE = ("velocity", "rotation", "lifetime")  # their components only say how they began


def brief(value: Any) -> str:
    if isinstance(value, float | int) and not isinstance(value, bool):
        return show(round(float(value), 2) + 0.0)
    if isinstance(value, tuple | list):
        more = [f"… {len(value)} in all"] * (len(value) > _MOST_ITEMS)
        return f"[{', '.join([*map(brief, value[:_MOST_ITEMS]), *more])}]"
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{key}: {brief(item)}' for key, item in value.items())}}}"
    if isinstance(value, str):
        return " ".join(value[:200].split()) or "''"
    is_plain = value is None or isinstance(value, bool | Entity)
    return show(value) if is_plain else f"({type(value).__name__.lower()})"


def _listed(heading: str, values: Mapping[str, Any]) -> list[Line]:
    lines = [Line(f" {name}: {brief(value)}") for name, value in values.items()]
    return [Line(heading, HEADING), *lines] if lines else []


def world_lines(world: World) -> list[Line]:
    return [
        Line(f"{world.level.name}, tick {world.tick}", HEADING),
        Line(f" entities: {world.count:,}"),
        *_listed("level variables", world.level_vars),
        *_listed("game variables", world.game_vars),
        *_listed("saved variables", world.saved_vars),
    ]


def entity_lines(world: World, entity: Entity) -> list[Line]:
    place, kinds = entity.prefab.place, entity.prefab.kinds[1:]
    facts = {
        "state": entity.state,
        "position": entity.position,
        "velocity": entity.velocity,
        "speed": motion.speed_of(entity) or None,
        "rotation": entity.cells[ROTATION][entity.row] or None,
        "owner": entity.owner,
        "touches": _partners(world, entity) or None,
        "kinds": kinds or None,
    }
    if "lifetime" in entity.parts:
        facts["lifetime"] = world.game.registry.properties["lifetime"].get(entity)
    parts = {
        name: _unusual(world, name, value)
        for name, value in entity.parts.items()
        if name not in _LIVE
    }
    return [
        Line(show(entity) + ("" if entity.alive else " (destroyed)"), HEADING),
        Line(f" {Path(place.file).name}:{place.line}", FAINT),
        *(Line(f" {name}: {brief(value)}") for name, value in facts.items() if value is not None),
        *_listed("variables", entity.vars),
        *_listed("components", parts),
    ]


def _partners(world: World, entity: Entity) -> tuple[Entity, ...]:
    contacts = world.resource(Contacts).current.values()
    pairs = ((contact.first, contact.second) for contact in contacts)
    return tuple(b if a is entity else a for a, b in pairs if entity in (a, b))


def _unusual(world: World, name: str, value: Any) -> Any:
    """A component without the fields that are at their defaults."""
    field = world.game.registry.components[name].field
    if not (isinstance(field, Record) and isinstance(value, dict)):
        return value
    defaults = field.defaults
    return {k: v for k, v in value.items() if k in field.fields and v != defaults.get(k)}
