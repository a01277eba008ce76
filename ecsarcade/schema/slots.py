"""Reads and writes one variable, property or item of a list, when its name is only known in play.

Everything here may raise `Fault`.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any, NamedTuple, cast

from ecsarcade.schema import operations
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.lists import (
    ITEMS_SHIFTED_A_STEP,
    ListBuffer,
    contains,
    frozen,
    item,
    note_edit,
    position_in,
    weight_of,
)
from ecsarcade.schema.operations import field_of, mention
from ecsarcade.schema.records import with_field
from ecsarcade.schema.types import NUMBER, RecordValue, Referent
from ecsarcade.schema.values import Frame
from ecsarcade.schema.variables import HOMES, assignable, missing

_ABSENT: Any = object()


def read_member(value: Any, name: str, built_in: Callable[[Any], Any] | None) -> Any:
    """`value.name`, for an entity or a vector. A list may come as a `ListBuffer`."""
    if type(value) is tuple and name in ("x", "y") and len(value) == 2:
        return value[name == "y"]
    if type(value) is RecordValue:
        return reduce(field_of, name.split("."), value)
    owner: Any = operations.entity(value, name)
    found = owner.variable(name, _ABSENT)
    if found is not _ABSENT:
        return found
    if built_in is None:
        raise Fault(f"{owner.type} has no variable '{name}'{suggest(name, owner.vars)}")
    return built_in(owner)


class Slot(NamedTuple):
    """Plain data, so that a tween can keep one."""

    owner: Any  # an entity, or a key of `HOMES`
    name: str
    indices: tuple[float | str, ...] = ()  # a text is a record's field

    def read(self, world: Any) -> Any:
        value = self._whole(world)
        for index in self.indices:
            value = field_of(value, index) if type(index) is str else item(value, index)
        return frozen(value, world)

    def write(self, world: Any, value: Any) -> None:
        if not self.indices:
            self._write_whole(world, value)
            return
        if self._in_record(world, "write", value):
            return
        path = self._open(world, self.indices[:-1], "only a list has items, and this is {}")
        at = position_in(path[-1], self.indices[-1])
        added = weight_of(value, len(path))
        note_edit(world, path, added - weight_of(path[-1][at], len(path)), added)
        path[-1][at] = value
        self._close(world, path)

    def add(self, world: Any, amount: Any) -> None:
        self.write(world, operations.arithmetic(world, "+", self.read(world), amount))

    def append(self, world: Any, value: Any) -> None:
        if self.indices and self._in_record(world, "append", value):
            return
        path = self._open(world, self.indices)
        added = 1 + weight_of(value, len(path))
        note_edit(world, path, added, added)
        path[-1].append(value)
        self._close(world, path)

    def remove(self, world: Any, value: Any) -> None:
        if self.indices and self._in_record(world, "remove", value):
            return
        items = self._open(world, self.indices)[-1]
        if contains(world, items, value):
            index = (items.freeze(world) if items.has_buffers else items).index(value)
            self.remove_at(world, float(index))

    def remove_at(self, world: Any, index: float) -> None:
        if self.indices and self._in_record(world, "remove_at", index):
            return
        path = self._open(world, self.indices)
        at = position_in(path[-1], index)
        note_edit(world, path, -1 - weight_of(path[-1][at], len(path)), 0)
        world.spend((len(path[-1]) - at % len(path[-1])) // ITEMS_SHIFTED_A_STEP)
        del path[-1][at]
        self._close(world, path)

    def _in_record(self, world: Any, verb: str, value: Any) -> bool:
        """If it lies in a record, make the change in a copy of that, and put the copy in place."""
        if str not in map(type, self.indices):
            return False
        at = list(map(type, self.indices)).index(str)
        holder, name = self._replace(indices=self.indices[:at]), str(self.indices[at])
        record = holder.read(world)
        field = {name: field_of(record, name)}
        getattr(Held(field, name, self.indices[at + 1 :]), verb)(world, value)
        changed = with_field(record, name, frozen(field[name], world))
        holder.write(world, operations.metered(world, changed))
        return True

    def _stored(self, world: Any) -> dict[str, Any]:
        """Where it is kept, unless it is a property or in a column."""
        owner = self.owner
        holder = getattr(world, HOMES[owner]) if type(owner) is str else owner
        stored: dict[str, Any] = holder.stored
        return stored

    def _whole(self, world: Any) -> Any:
        owner, name, _ = self
        if type(owner) is str:
            stored = self._stored(world)
            return stored[name] if name in stored else missing(owner, name, stored)
        found = owner.variable(name, _ABSENT)
        return self._property(world).get(owner) if found is _ABSENT else found

    def _property(self, world: Any) -> Any:
        found = world.game.registry.properties.get(self.name)
        return found or missing(self.owner.type, self.name, self.owner.vars)

    def _write_whole(self, world: Any, value: Any) -> None:
        owner, name, _ = self
        if type(owner) is str:
            self._stored(world)[name] = assignable(world, name, self._whole(world), value)
        elif (old := owner.variable(name, _ABSENT)) is not _ABSENT:
            if world.observer:
                world.observer.changed(owner, name, frozen(old), value)
            owner.set_variable(name, assignable(world, name, old, value))
        elif (built_in := self._property(world)).set is None:
            raise Fault(f"'{name}' can be read but not set")
        else:
            if type(value) is not float or built_in.type is not NUMBER:
                world.game.vocabulary.conform(value, built_in.type)
            built_in.set(world, owner, value)

    def _open(
        self, world: Any, indices: tuple[Any, ...], complaint: str = "expected a list, not {}"
    ) -> list[ListBuffer]:
        """The lists from the variable down to the one that `indices` name, each fit to edit."""
        path = [_thawed(world, self._whole(world), complaint)]
        if not self._is_edited_in_place(world):
            path = [ListBuffer(path[0].freeze())]
        elif isinstance(self.owner, Referent):
            self.owner.set_variable(self.name, path[0])
        else:
            self._stored(world)[self.name] = path[0]
        for index in indices:
            outer = path[-1]
            at = position_in(outer, index)
            outer[at], outer.has_buffers = _thawed(world, outer[at], complaint), True
            path.append(outer[at])
        return path

    def _is_edited_in_place(self, world: Any) -> bool:
        """A property must be set as a whole, and so must a variable whose old value is traced."""
        is_traced = world.observer and world.observer.is_tracing and type(self.owner) is not str
        return self.name in self._stored(world) and not is_traced

    def _close(self, world: Any, path: list[ListBuffer]) -> None:
        if not self._is_edited_in_place(world):
            self._write_whole(world, path[0].freeze())


class Held(Slot):
    """One whose `owner` is a plain dict: a bare name, or a record's field while it is changed."""

    __slots__ = ()

    def _stored(self, world: Any) -> dict[str, Any]:
        return cast(dict[str, Any], self.owner)

    def _whole(self, world: Any) -> Any:
        return self.owner[self.name]

    def _write_whole(self, world: Any, value: Any) -> None:
        self.owner[self.name] = assignable(world, self.name, self.owner[self.name], value)

    def _is_edited_in_place(self, world: Any) -> bool:
        return True


def _thawed(world: Any, value: Any, complaint: str) -> ListBuffer:
    if type(value) is ListBuffer:
        return value
    if type(value) is not tuple:
        raise Fault(complaint.format(mention(value)))
    return ListBuffer(operations.metered(world, value))


def member_slot(frame: Frame, owner: Any, name: str) -> Slot:
    return Slot(operations.entity(owner, name), name)


def item_slot(frame: Frame, whole: Slot, index: float | str) -> Slot:
    return type(whole)(whole.owner, whole.name, (*whole.indices, index))


def coordinate_slot(frame: Frame, holder: Slot, name: str) -> Slot:
    """A member of what may be a vector, a record or an entity."""
    held = holder.read(frame.world)
    if type(held) is RecordValue:
        return item_slot(frame, holder, name)
    if type(held) is tuple and name in ("x", "y"):
        return item_slot(frame, holder, float(name == "y"))
    return member_slot(frame, held, name)
