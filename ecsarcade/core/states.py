"""States, and the laying of components over an entity's own."""

from functools import partial
from typing import TYPE_CHECKING, Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Overlay
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Record
from ecsarcade.schema.values import Frame

if TYPE_CHECKING:
    from ecsarcade.core.world import World


class SavedFields(dict[str, Any]):
    """The earlier values of just those fields that an overlay named."""


def lay_over(world: "World", entity: Entity, overlay: Overlay) -> dict[str, Any]:
    """Work out an overlay and apply it. Returns what `_restore` needs to undo it."""
    saved, frame = {}, Frame(world, entity)
    for name, value in overlay.items():
        component = world.game.registry.components[name]
        old = saved[name] = entity.parts.get(name)
        new = None if value is None else value.get(frame)
        if new is not None and isinstance(component.field, Record) and not component.replaces:
            if old is not None:
                saved[name] = SavedFields({key: old[key] for key in new})
            new = {**(component.field.defaults if old is None else old), **new}
            if missing := component.field.fields.keys() - new.keys():
                raise Fault(f"{name} needs '{min(missing)}', which {entity.type} does not give")
            new = component.field.check(new)
        world.put(entity, name, new)
    return saved


def _restore(world: "World", entity: Entity, saved: dict[str, Any]) -> None:
    for name, old in saved.items():
        world.put(
            entity, name, {**entity.parts[name], **old} if isinstance(old, SavedFields) else old
        )


def change_state(world: "World", entity: Entity, state: str) -> None:
    """The fields change at once; the `exit` and `enter` rules queue."""
    if not entity.alive:
        return
    rules, memory = world.rules, entity.remember()
    if entity.state is not None:
        rules.post(entity, "exit")
        _restore(world, entity, memory.saved)
        for timer in [t for t in memory.timers if t.rule.state and t.rest is None]:
            rules.timers.cancel(timer)
        memory.true_whens -= {rule.index for rule in entity.prefab.rules.on("when") if rule.state}
    entity.state = state
    entity.visit += 1
    memory.saved = lay_over(world, entity, entity.prefab.states[state])
    rules.post(entity, "enter")
    rules.later(partial(rules.start_timers, entity, state, entity.visit))
