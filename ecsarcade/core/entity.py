"""An entity: a view of its row in the columns, with the data that is not hot."""

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ecsarcade.core.columns import START_X, START_Y, VX, VY, Cells, Columns, X, Y
from ecsarcade.core.game import Prefab
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import is_vector, mention
from ecsarcade.schema.types import Referent

if TYPE_CHECKING:
    from ecsarcade.core.timers import Timer

NO_VARS: dict[str, Any] = {}  # shared: content can set a variable but never add one
_OWNERS_KEPT = 16
by_id = attrgetter("id")


class Memory:
    """What only entities with states, timers, records or `when` rules need to keep."""

    __slots__ = ("has_records", "saved", "timers", "true_whens")

    def __init__(self) -> None:
        self.has_records = False
        self.saved: dict[str, Any] = {}
        self.timers: dict[Timer, None] = {}
        self.true_whens: set[int] = set()


class Entity(Referent):
    """`cells[COLUMN][row]` reads and writes its hot numbers, also after it is destroyed.

    `parts` holds each component's value. Both it and the values are shared between entities, so
    change them only through `World.put`.
    """

    __slots__ = (
        "alive",
        "born",
        "cells",
        "columns",
        "id",
        "memory",
        "owner",
        "parts",
        "prefab",
        "row",
        "state",
        "vars",
        "visit",
    )

    def __init__(
        self,
        prefab: Prefab,
        columns: Columns,
        row: int,
        born: int,
        owner: "Entity | None",
        id_: int = 0,
    ) -> None:
        self.id = id_
        self.prefab = prefab
        self.columns = columns
        self.cells: Cells = columns.cells
        self.row = row
        self.born = born
        self.owner = owner
        self.alive = True
        self.parts: dict[str, Any] = prefab.fixed_parts
        self.vars = NO_VARS
        self.state: str | None = None
        self.visit = 0  # counts state entries, so a rule can tell that its state was left
        self.memory: Memory | None = None

    def __bool__(self) -> bool:
        return self.alive

    def __repr__(self) -> str:
        return f"<{self.type} #{self.id}>"

    @property
    def type(self) -> str:
        return self.prefab.name

    @property
    def seat(self) -> int:
        return int(self.parts.get("seat", 1))

    @property
    def position(self) -> tuple[float, float]:
        return self.cells[X][self.row], self.cells[Y][self.row]

    @property
    def velocity(self) -> tuple[float, float]:
        return self.cells[VX][self.row], self.cells[VY][self.row]

    def stays_in(self, state: str | None, visit: int) -> bool:
        """Whether it is in a state, and has been since that visit. None is any state."""
        return state is None or (state == self.state and visit == self.visit)

    def jump(self, x: float, y: float) -> None:
        """Move there, touching nothing on the way and with no smear in the drawing."""
        cells, row = self.cells, self.row
        cells[X][row] = cells[START_X][row] = x
        cells[Y][row] = cells[START_Y][row] = y
        self.columns.jumps += 1

    def forget_dead_ancestors(self) -> None:
        """Without this, a thing that spawns its own successor would keep every one alive."""
        ancestor = self.owner
        for _ in range(_OWNERS_KEPT):
            if ancestor is None or ancestor.owner is None:
                return
            ancestor = ancestor.owner
        if ancestor is not None and not ancestor.alive:
            ancestor.owner = None

    def remember(self) -> Memory:
        if self.memory is None:
            self.memory = Memory()
        return self.memory


def point_of(value: Any) -> tuple[float, float]:
    if type(value) is Entity:
        return value.position
    if not is_vector(value):
        raise Fault(f"expected an entity or a vector, not {mention(value)}")
    return value[0], value[1]
