"""Applies an edit of a type's variables, components and states to one live entity."""

import math
from typing import Any

from ecsarcade.core import motion
from ecsarcade.core.columns import STATE, TICKS_LEFT, TIME_SCALE
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component
from ecsarcade.core.parts import SavedFields
from ecsarcade.core.spawning import SpawnOverrides
from ecsarcade.core.states import enter
from ecsarcade.core.templates import time_scale_of
from ecsarcade.core.time_scales import set_time_scale
from ecsarcade.gameplay.lifetime import ticks_of_life
from ecsarcade.maths import hypot
from ecsarcade.schema.fields import Record
from ecsarcade.schema.types import Point, type_of
from ecsarcade.schema.values import Frame
from ecsarcade.simulation.reloading.comparing import (
    UNKNOWN,
    Appraiser,
    LostNames,
    Worked,
    patched,
)


class EntityChange:
    """Made while the world has the old content, and applied once it has the new."""

    def __init__(self, appraiser: Appraiser, entity: Entity, lost: LostNames) -> None:
        self._appraiser, self.entity, self._lost = appraiser, entity, lost
        self._world = world = appraiser.world
        self._components = world.game.registry.components
        given = world.record(entity, SpawnOverrides)
        self._given = appraiser.values(given.overlay, entity) if given else {}
        self._vars = appraiser.values(entity.prefab.vars, entity)
        self._own, self._in_state = self._definitions()
        self._live, self._state = dict(entity.vars), entity.state

    def _definitions(self) -> tuple[Worked, Worked]:
        """Its components as its type and its spawn give them, and those of its state."""
        entity, values = self.entity, self._appraiser.values
        own = values(entity.prefab.components, entity)
        for name, value in self._given.items():
            own[name] = self._laid_over(name, own.get(name), value)
        return own, values(entity.prefab.states.get(entity.state or "", {}), entity)

    def put_back(self) -> None:
        """Give it its state and variables again, in the columns that they have now."""
        entity, prefab = self.entity, self.entity.prefab
        entity.cells[STATE][entity.row] = prefab.state_numbers.get(self._state or "", 0.0)
        for name, index in (prefab.number_columns | prefab.flag_columns).items():
            entity.cells[index][entity.row] = math.nan
            if name in self._live and type_of(self._live[name]) != prefab.var_types[name]:
                del self._live[name]
        entity.vars.update({name: self._live[name] for name in prefab.vars if name in self._live})

    def carry_variables(self) -> None:
        entity, defaults = self.entity, self.entity.prefab.vars
        self._appraiser.carry_variables(entity.vars, self._vars, defaults, self._lost, entity)

    def carry_components(self) -> None:
        entity, (own, in_state) = self.entity, self._definitions()
        self._carry_velocity(self._own.pop("velocity", (0.0, 0.0)), own.pop("velocity", (0.0, 0.0)))
        saved = entity.parts.saved
        now_saved = {}
        for name in {**own, **in_state, **self._own, **self._in_state}:
            value = under = self._under_state(name, saved, own.get(name))
            if name in in_state:
                over = self._carried_overlay(name, in_state[name])
                value = self._laid_over(name, under, over)
                is_partial = under is not None and over is not None and self._merges(name)
                now_saved[name] = SavedFields({k: under[k] for k in over}) if is_partial else under
            self._put(name, value)
        parts = entity.parts_column[entity.row] = entity.parts.twin()
        parts.saved = now_saved
        self._carry_time_scale()
        if entity.state is None and entity.prefab.states:
            enter(self._world, entity, entity.prefab.in_state[1.0])

    def _under_state(self, name: str, saved: Worked, new: Any) -> Any:
        """What the component would be if its state ended now."""
        entity = self.entity
        live = saved.get(name, entity.parts.get(name))
        if isinstance(live, SavedFields):
            live = {**entity.parts[name], **live}
        if live is None and new is UNKNOWN and name in entity.prefab.components:
            return entity.prefab.components[name].get(Frame(self._world, entity))  # tell why
        old = self._own.get(name) if live is not None else None
        return patched(live, old, new, self._lost, self._merges(name))

    def _carried_overlay(self, name: str, new: Any) -> Any:
        """What the state lays over a component, with what play has made of that since."""
        live, old = self.entity.parts.get(name), self._in_state.get(name, UNKNOWN)
        new = old if new is UNKNOWN else new
        if new is UNKNOWN or (old == new and not (new and live and self._merges(name))):
            return live
        if not all(isinstance(value, dict) for value in (live, old, new)) or not self._merges(name):
            return new
        assert live is not None
        return {
            key: patched(live[key], old.get(key, UNKNOWN), value, self._lost, by_field=False)
            for key, value in new.items()
        }

    def _merges(self, name: str) -> bool:
        component: Component = self._components[name]
        return isinstance(component.field, Record) and not component.replaces

    def _laid_over(self, name: str, under: Any, over: Any) -> Any:
        field = self._components[name].field
        if UNKNOWN in (under, over):
            return UNKNOWN
        if over is None or not (isinstance(field, Record) and self._merges(name)):
            return over
        kept = {key: value for key, value in over.items() if not self._lost.are_in(value)}
        whole = {**(field.defaults if under is None else under), **kept}
        return field.check(whole) if whole.keys() >= field.fields.keys() else None

    def _put(self, name: str, value: Any) -> None:
        entity, live = self.entity, self.entity.parts.get(name)
        if value == live:
            return
        left = entity.cells[TICKS_LEFT][entity.row]
        self._world.put(entity, name, value)
        if name == "lifetime" and live is not None:
            entity.cells[TICKS_LEFT][entity.row] -= ticks_of_life(live) - left  # it keeps its age

    def _carry_velocity(self, old: Point, new: Point) -> None:
        if old != new and UNKNOWN not in (old, new):
            motion.set_velocity(self.entity, *_carried_velocity(self.entity.velocity, old, new))

    def _carry_time_scale(self) -> None:
        """Its kinds may have changed."""
        world, entity = self._world, self.entity
        scale = time_scale_of(world, entity.prefab)
        if entity.cells[TIME_SCALE][entity.row] != scale:
            set_time_scale(world, entity, scale)


def _carried_velocity(live: Point, old: Point, new: Point) -> Point:
    """Bounces and turns are kept. A speed that play has changed is left alone."""
    as_written = [math.isclose(abs(now), abs(was)) for now, was in zip(live, old, strict=True)]
    speed = hypot(*live)
    if not all(as_written) and math.isclose(speed, hypot(*old)):
        scale = hypot(*new) / speed
        return live[0] * scale, live[1] * scale
    x, y = (
        (-wanted if now * was < 0 else wanted) if is_as_written else now
        for now, was, wanted, is_as_written in zip(live, old, new, as_written, strict=True)
    )
    return x + 0.0, y + 0.0
