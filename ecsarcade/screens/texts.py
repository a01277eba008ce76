"""The entities that a screen's texts, menus and tables are made of."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.spawning import Launch, spawn
from ecsarcade.core.world import World
from ecsarcade.presentation.look import LOOK_FIELD
from ecsarcade.schema.fields import Expression, Field, ListOf, Record, Vector
from ecsarcade.schema.templates import Template
from ecsarcade.schema.types import CONDITION, Point
from ecsarcade.schema.values import Frame
from ecsarcade.screens.key_names import with_key_names

Look = dict[str, Any]
TEXT_TYPE = "screen_text"
SELECTED: Look = {"color": "gold", "pulse": 1.0, "pulse_alpha": 0.35}


def look_field(doc: str, default: Look | None = None) -> Field:
    """Some fields of a look, to lay over another."""
    field = LOOK_FIELD.partial()
    field.doc, field.default = doc, default
    return field


def restyle(world: World, entity: Entity, look: Look) -> Look:
    """Lay fields over an entity's look. Returns those that they replaced."""
    old = entity.parts.get("look", LOOK_FIELD.defaults)
    if any(old[key] != value for key, value in look.items()):
        world.put(entity, "look", old | look)
    return {key: old[key] for key in look}


def put_up(
    world: World, at: Point, look: Look, type_: str = TEXT_TYPE, launch: Launch | None = None
) -> Entity:
    entity = spawn(world, world.game.prefabs[type_], at, None, launch or Launch())
    restyle(world, entity, look)
    return entity


def text_of(world: World, entity: Entity) -> str:
    text = entity.parts.get("look", {}).get("text") or ""
    shown = text.render(Frame(world, entity)) if isinstance(text, Template) else text
    return with_key_names(world, shown)


def texts_in(world: World) -> list[tuple[str, Point]]:
    """Each text that is not hidden, and its entity's place."""
    shown = (entity for entity in world.entities if entity.parts.get("look", {}).get("visible"))
    return [(text, entity.position) for entity in shown if (text := text_of(world, entity))]


def middle(world: World) -> Point:
    return world.game.size[0] / 2, world.game.size[1] / 2


def put_up_texts(world: World) -> None:
    for text in world.settings.get("texts", ()):
        if text.get("if", True):
            look = {key: value for key, value in text.items() if key in LOOK_FIELD.fields}
            put_up(world, text.get("at") or middle(world), look)


def play_sound(world: World, name: str) -> None:
    world.emit("sound", {"name": name, "volume": 1.0, "pitch": 1.0})


TEXTS = ListOf(
    Record(
        {
            "at": Vector("Where. By default, the middle.", None),
            "if": Expression(CONDITION, "It is left out when this is false at the start.", True),
            **LOOK_FIELD.fields,
        },
        shorthand="text",
    ).partial(),
    "Texts and sprites: each is the fields of a look, with `at`.",
    (),
)
