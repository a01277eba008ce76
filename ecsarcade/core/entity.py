"""An entity: a view of one row of the columns."""

from collections.abc import Iterator, MutableMapping
from operator import attrgetter
from typing import Any

from ecsarcade.core.columns import (
    BORN,
    START_X,
    START_Y,
    STATE,
    VISIT,
    VX,
    VY,
    Columns,
    LastValues,
    X,
    Y,
)
from ecsarcade.core.leading import LED, LED_BITS
from ecsarcade.core.parts import FIELD_LAG, LAG, Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.lists import frozen
from ecsarcade.schema.operations import is_vector, mention, number
from ecsarcade.schema.types import Referent

_ABSENT = object()
by_id = attrgetter("id")


class Entity(Referent):
    """`cells[COLUMN][row]` reads and writes its numbers. Once destroyed, it keeps its last values.

    `id`, `prefab`, `owner` and `stored` repeat what its row holds, and do not change in play.
    """

    __slots__ = (
        "alive", "cells", "columns", "id", "owner", "parts_column", "prefab", "row", "stored",
    )  # fmt: skip

    def __init__(self, columns: Columns, row: int, prefab: Prefab) -> None:
        self.columns = columns
        self.cells = columns.cells
        self.parts_column = columns.parts
        self.row = row
        self.id = columns.id_of[row]
        self.prefab = prefab
        self.owner: Entity | None = columns.owners[row]
        self.stored = columns.stored[row]
        self.alive = True

    def init_destroyed(
        self,
        columns: Columns,
        cells: LastValues,
        parts: list[Parts],
        row: int,
        prefab: Prefab,
        owner: "Entity | None",
        stored: dict[str, Any],
    ) -> None:
        """In place of `__init__`, for one that has only its `id`. `row` is its place in `cells`."""
        self.columns, self.cells, self.parts_column, self.row = columns, cells, parts, row
        self.prefab, self.owner, self.stored, self.alive = prefab, owner, stored, False

    def __bool__(self) -> bool:
        return self.alive

    def __repr__(self) -> str:
        return f"<{self.type} #{self.id}>"

    @property
    def type(self) -> str:
        return self.prefab.name

    @property
    def parts(self) -> Parts:
        """Each component's value. Entities share these, so change them only through `World.put`."""
        row = self.row
        if self.cells[LAG][row] == FIELD_LAG:
            self.parts_column[row] = self.parts_column[row].caught_up(self.cells, row)
            self.cells[LAG][row] = 0.0
        parts: Parts = self.parts_column[row]
        return parts

    def parts_for(self, component: str) -> Parts:
        """Its parts, to plan a change of one component from. Fields of others may be out of date.

        Bringing them up to date gives it parts of its own, and alike entities then no longer share
        one plan. So that is done only if a crowd may have set a leading field of this component.
        """
        if (bits := self.cells[LED][self.row]) and int(bits) & LED_BITS.get(component, 0):
            return self.parts
        parts: Parts = self.parts_column[self.row]
        return parts

    @property
    def vars(self) -> "EntityVariables":
        return EntityVariables(self)

    @property
    def state(self) -> str | None:
        return self.prefab.in_state[self.cells[STATE][self.row]].name

    @property
    def visit(self) -> float:
        """Changes whenever it enters a state."""
        visit: float = self.cells[VISIT][self.row]
        return visit

    @property
    def born(self) -> int:
        return int(self.cells[BORN][self.row])

    @property
    def seat(self) -> int:
        parts = self.parts_column[self.row]
        return int(parts["seat"]) if "seat" in parts else 1

    @property
    def position(self) -> tuple[float, float]:
        cells, row = self.cells, self.row
        return cells[X][row], cells[Y][row]

    @property
    def start(self) -> tuple[float, float]:
        """Where its way through this tick began."""
        cells, row = self.cells, self.row
        return cells[START_X][row], cells[START_Y][row]

    @property
    def velocity(self) -> tuple[float, float]:
        cells, row = self.cells, self.row
        return cells[VX][row], cells[VY][row]

    def stays_in(self, state: str | None, visit: float) -> bool:
        """Whether it is in a state, and has been since that visit. None is any state."""
        return state is None or (visit == self.cells[VISIT][self.row] and state == self.state)

    def jump(self, x: float, y: float) -> None:
        """Move there, touching nothing on the way and with no smear in the drawing."""
        cells, row = self.cells, self.row
        cells[X][row] = cells[START_X][row] = x
        cells[Y][row] = cells[START_Y][row] = y
        self.columns.jumps += 1

    def variable(self, name: str, default: Any) -> Any:
        """As it is kept, so a list may be a `ListBuffer`."""
        prefab = self.prefab
        if name in prefab.number_columns:
            value = self.cells[prefab.number_columns[name]][self.row]
            return value if value == value else default  # NaN until its default is worked out
        if name in prefab.flag_columns:
            value = self.cells[prefab.flag_columns[name]][self.row]
            return bool(value) if value == value else default
        return self.stored.get(name, default)

    def set_variable(self, name: str, value: Any) -> None:
        index = self.prefab.number_columns.get(name) or self.prefab.flag_columns.get(name)
        if index is not None:
            self.cells[index][self.row] = value if type(value) is float else number(value)
        elif name in self.prefab.vars:
            self.stored[name] = value
            self.columns.rewritten.add(self.row)
        else:
            raise Fault(f"{self.type} has no variable '{name}'")


class EntityVariables(MutableMapping[str, Any]):
    """An entity's variables as a mapping, wherever each is kept."""

    __slots__ = ("_entity",)

    def __init__(self, entity: Entity) -> None:
        self._entity = entity

    def __getitem__(self, name: str) -> Any:
        value = self._entity.variable(name, _ABSENT)
        if value is _ABSENT:
            raise KeyError(name)
        return frozen(value)

    def __setitem__(self, name: str, value: Any) -> None:
        self._entity.set_variable(name, float(value) if type(value) is int else value)

    def __delitem__(self, name: str) -> None:
        raise Fault("an entity cannot lose a variable")

    def __iter__(self) -> Iterator[str]:
        entity = self._entity
        return (n for n in entity.prefab.vars if entity.variable(n, _ABSENT) is not _ABSENT)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


def point_of(value: Any) -> tuple[float, float]:
    if type(value) is Entity:
        return value.position
    if not is_vector(value):
        raise Fault(f"expected an entity or a vector, not {mention(value)}")
    return value[0], value[1]
