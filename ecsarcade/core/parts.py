"""The values of an entity's components."""

import math
from typing import Any, NamedTuple

from ecsarcade.core.columns import Cells, column
from ecsarcade.core.leading import LED, led_values
from ecsarcade.schema.types import BOOLEAN, VECTOR, Type

TYPE_BITS = 16
TYPE_MASK = (1 << TYPE_BITS) - 1

#: It is `FIELD_LAG` while an entity's `Parts` lag behind the fields that live in columns.
LAG = column("parts_lag", hashed=False)
FIELD_LAG = 1.0


class FieldColumn(NamedTuple):
    column: int  # it holds NaN for an entity without the component
    is_flag: bool
    is_vector: bool = False  # then its y is in the next column

    @property
    def columns(self) -> tuple[int, ...]:
        return (self.column, self.column + 1) if self.is_vector else (self.column,)

    def read(self, cells: Cells, row: int) -> Any:
        """None for an entity without the component."""
        number = cells[self.column][row]
        if number != number:
            return None
        if self.is_vector:
            return number, cells[self.column + 1][row]
        return bool(number) if self.is_flag else number

    def writes(self, value: Any) -> list[tuple[int, float]]:
        """Its columns and their numbers for a value, or for None."""
        if self.is_vector:
            return list(zip(self.columns, value or (math.nan, math.nan), strict=True))
        return [(self.column, math.nan if value is None else float(value))]


#: By component, then by field.
FIELD_COLUMNS: dict[str, dict[str, FieldColumn]] = {}


def field_column(component: str, field: str, type_: Type | None) -> None:
    """Keep a field in a column, so that each of a crowd can cheaply have a value of its own."""
    first, *_ = (
        column(f"{component}.{field}{part}", math.nan, hashed=False, only_with=component)
        for part in ((".x", ".y") if type_ == VECTOR else ("",))
    )
    held = FieldColumn(first, type_ == BOOLEAN, type_ == VECTOR)
    FIELD_COLUMNS.setdefault(component, {})[field] = held


class SavedFields(dict[str, Any]):
    """The earlier values of just those fields of a component that a state names."""


class OwnSavedFields(SavedFields):
    """Those of one entity, some of which were in its columns. Alike entities share the plan."""

    shared: SavedFields
    in_columns: dict[str, Any]


class Parts(dict[str, Any]):
    """Each component's value, by name. Alike entities share one, so it never changes."""

    __slots__ = ("membership", "saved")

    #: Its type's index and a bit for each component, as one number: what decides its groups.
    membership: int
    #: What the present state has replaced, by component, to be put back on exit.
    saved: dict[str, Any]

    __hash__ = object.__hash__  # type: ignore[assignment]

    @staticmethod
    def of(values: dict[str, Any], type_index: int, bits: dict[str, int]) -> "Parts":
        parts = Parts(values)
        flags = sum(bits[name] for name in values)
        parts.membership, parts.saved = flags << TYPE_BITS | type_index, {}
        return parts

    @staticmethod
    def type_and_flags(membership: int) -> tuple[int, int]:
        return membership & TYPE_MASK, membership >> TYPE_BITS

    def twin(self) -> "Parts":
        """A copy, which may be changed until an entity has it."""
        twin = Parts(self)
        twin.membership, twin.saved = self.membership, self.saved
        return twin

    def with_value(self, name: str, value: Any, bit: int) -> "Parts":
        """A copy with a component's value, or without the component if that is None."""
        twin = self.twin()
        if (name in self) != (value is not None):
            twin.membership ^= bit << TYPE_BITS
        twin[name] = value
        if value is None:
            del twin[name]
        return twin

    def caught_up(self, cells: Cells, row: int) -> "Parts":
        """With the fields that live in columns, and those that lead there, as they are now."""
        parts = self
        if cells[LED][row] and (ahead := led_values(self, cells, row)):
            parts = self.twin()
            parts.update(ahead)
        for name, fields in FIELD_COLUMNS.items():
            parts = parts.with_fields_read(cells, row, name, fields)
        return parts

    def with_fields_read(
        self, cells: Cells, row: int, name: str, fields: dict[str, FieldColumn]
    ) -> "Parts":
        """With some fields of one component as their columns have them now."""
        if not (changed := self.fields_ahead(cells, row, name, fields)):
            return self
        parts = self.twin()
        parts[name] = self[name] | changed
        return parts

    def fields_ahead(
        self, cells: Cells, row: int, name: str, fields: dict[str, FieldColumn]
    ) -> dict[str, Any]:
        """Those of some fields for which the columns have another value, with that value."""
        value, changed = self.get(name, {}), {}
        for field, (index, is_flag, is_vector) in fields.items():
            now = (cells[index][row], cells[index + 1][row]) if is_vector else cells[index][row]
            if field in value and now != value[field]:
                changed[field] = bool(now) if is_flag else now
        return changed

    def saving(self, name: str, in_columns: dict[str, Any]) -> "Parts":
        """Once a state is entered: with what `fields_ahead` gave before, to be put back on exit."""
        parts, own = self.twin(), OwnSavedFields(self.saved[name] | in_columns)
        own.shared, own.in_columns = self.saved[name], in_columns
        parts.saved = self.saved | {name: own}
        return parts
