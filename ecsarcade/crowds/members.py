"""Reads variables and properties for a crowd: its own, and those of other entities."""

from collections.abc import Callable, Hashable
from typing import Any

import numpy as np

from ecsarcade.core.built_ins import COPIED_FIELDS, PROPERTY_COLUMNS, READ_COLUMNS, field_column_of
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    HALF_HEIGHT,
    HALF_WIDTH,
    RESTING_HEADING,
    STATE,
    TICKS_LEFT,
    VX,
    VY,
    Rows,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.registry import field_in
from ecsarcade.crowds import leading
from ecsarcade.crowds.batch import ALIVE, ANYTHING, PARTS, Batch, Context
from ecsarcade.crowds.merging import interleaved
from ecsarcade.crowds.mirrors import OWNER, Mirrors
from ecsarcade.crowds.plans import Types
from ecsarcade.crowds.values import (
    VARYING,
    ZERO,
    Array,
    Lanes,
    OneByOne,
    Others,
    Spread,
    any_of,
    finite,
    list_of,
    packed,
    repacked,
)
from ecsarcade.maths import columns as maths
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.lists import ListBuffer, frozen
from ecsarcade.schema.slots import read_member

#: They never change, so it does not matter who else is running.
_FIXED = frozenset({"id", "type", "owner"})


def member(context: Context, owner: Any, name: str, built_in: Property | None) -> Any:
    batch = context.batch
    if type(owner) is Lanes:
        return own_member(batch, owner, name, built_in)
    owner = repacked(owner)
    if type(owner) is Spread and name in ("x", "y") and len(owner) == 2:
        return owner[name == "y"]
    if built_in and not (built_in.is_built_in or built_in.source):
        context.refuse(f"'{name}' comes from a plugin")
    if type(owner) is Others:
        rows, are_all_here = owner.rows, True
    else:
        rows = _rows_or_none(batch, owner.tolist() if type(owner) is Array else [owner])
        here = (rows >= 0).nonzero()[0]
        if len(rows) > len(here) > len(rows) // 2 and (name in _UNHIDABLE or built_in is None):
            return _with_some_gone(context, owner, rows, name, built_in)
        rows, are_all_here = rows.take(here), len(here) == len(rows)
    indices = PROPERTY_COLUMNS.get(name, ()) if built_in and built_in.is_built_in else ()
    varies = type(owner) in VARYING
    if indices and name in _UNHIDABLE and are_all_here:
        for index in indices:
            batch.note_foreign(index, rows)
        cells, arrays = batch.columns.cells, batch.arrays
        read = [arrays[i][rows] if varies else cells[i][rows[0]] for i in indices]
        return read[0] if len(read) == 1 else list_of(read)
    for what in _sources_of(name, built_in, indices):
        batch.note_foreign(what, rows)
    if varies and are_all_here and (column := number_column(batch, rows, name)):
        return finite(batch.arrays[column][rows])
    getter = built_in.get if built_in else None
    return context.each_lane(lambda each: frozen(read_member(each, name, getter)), owner)


def _with_some_gone(
    context: Context, owners: Any, rows: Rows, name: str, built_in: Property | None
) -> Any:
    """A few destroyed entities, which have no rows, do not keep the rest off columns."""
    batch, lanes = context.batch, context.lanes
    here, gone = (rows >= 0).nonzero()[0], (rows < 0).nonzero()[0]
    rows = rows.take(here)
    most = Others(rows) if batch.columns.ids.take(rows).all() else owners.take(here)
    values = [
        member(Context(batch, lanes.subset(index)), each, name, built_in)
        for index, each in ((here, most), (gone, owners.take(gone)))
    ]
    return interleaved(context, (here, gone), *values)


def number_column(batch: Batch, rows: Rows, name: str) -> int | None:
    """The column of a variable, if the entities in some rows all live and keep it in the same."""
    present, prefabs = Types(batch.columns.types[rows]).counts, batch.world.by_row.prefabs
    found = {prefabs[index].number_columns.get(name) if index else None for index in present}
    return found.pop() if len(found) == 1 else None


def rows_of_living(context: Context, value: Any) -> Rows | None:
    """The row of each lane's entity. None if some lane's is no entity that lives."""
    if type(value) is Others:
        return value.rows
    entities = context.batch.per_lane(value, context.size if type(value) in VARYING else 1)
    if not all(type(each) is Entity and each.alive for each in entities):
        return None
    return rows_in_table(context.batch, entities).repeat(context.size // len(entities))


def refers_to_living(context: Context, name: str) -> Any:
    """Whether self's owner, or a variable of its own that holds an entity, is true."""
    batch, lanes = context.batch, context.lanes
    if name == OWNER and lanes.owners is not None:
        return batch.alive(lanes.owners)
    rows, lives = batch.world.resource(Mirrors).entities(name, lanes.rows)
    batch.note_foreign(ALIVE, rows if lives is None else rows[lives])
    return True if lives is None else lives


def _mirrored(batch: Batch, lanes: Lanes, name: str, type_name: str) -> Any:
    """None unless each holds a name, each a vector, or each an entity that lives."""
    mirrors = batch.world.resource(Mirrors)
    if lanes.is_new:
        return None
    if type_name == "entity":
        rows, lives = mirrors.entities(name, lanes.rows)
        return Others(rows) if lives is None else None
    if type_name == "list":
        vectors = mirrors.vectors(name, lanes.rows)
        return None if vectors is None else Spread(vectors)
    return repacked(mirrors.names(name, lanes.rows)) if type_name == "name" else None


_UNHIDABLE = frozenset({"x", "y", "position", "vx", "vy", "velocity"})


def _sources_of(name: str, built_in: Property | None, indices: tuple[int, ...]) -> list[Hashable]:
    if built_in is None or name in _FIXED:
        return [name]
    return [name, *indices] if indices else [name, PARTS] if built_in.source else [ANYTHING]


def rows_in_table(batch: Batch, values: list[Any]) -> Rows:
    """The rows of those of some values that are entities and have not been swept away."""
    rows = _rows_or_none(batch, values)
    return rows.compress(rows >= 0)


def _rows_or_none(batch: Batch, values: list[Any]) -> Rows:
    """`rows_in_table`, with -1 for each of the rest."""
    cells = batch.columns.cells
    rows = [e.row if type(e) is Entity and e.cells is cells else -1 for e in values]
    return np.array(rows, np.intp)


def entities_in(batch: Batch, rows: Rows) -> Any:
    """A living entity for each lane, or `none` where the row is -1."""
    if rows.item(rows.argmin()) >= 0:
        return Others(rows)
    return batch.world.by_row.or_none(rows) if rows.item(rows.argmax()) >= 0 else None


def note_lives(batch: Batch, values: list[Any]) -> None:
    """It has been asked whether these values are true, which for an entity is whether it lives."""
    if Entity in set(map(type, values)):
        batch.note_foreign(ALIVE, rows_in_table(batch, values))


def own_member(batch: Batch, lanes: Lanes, name: str, built_in: Property | None) -> Any:
    prefab = lanes.prefab
    if name in prefab.vars:
        return _own_variable(batch, lanes, name)
    if built_in is None:
        raise OneByOne("it fails")
    if built_in.is_built_in and name in PROPERTY_COLUMNS:
        read = [batch.read(index, lanes) for index in PROPERTY_COLUMNS[name]]
        return read[0] if len(read) == 1 else Spread(read)
    if built_in.is_built_in and name in _PROPERTIES:
        return _PROPERTIES[name](batch, lanes)
    if held := field_column_of(built_in) or (built_in.is_built_in and READ_COLUMNS.get(name)):
        values = finite(batch.read(held.column, lanes))
        if held.is_vector:
            return Spread([values, batch.read(held.column + 1, lanes)])
        return values != 0.0 if held.is_flag else values
    if built_in.source:
        if name in COPIED_FIELDS and _all_have(batch, lanes, built_in.source[0].name):
            return batch.read(COPIED_FIELDS[name], lanes)
        field = leading.leading_field_of(built_in)
        if field and (values := leading.read(batch, lanes, field)) is not None:
            return values
        if field:
            leading.catch_up(batch, lanes, built_in.source[0].name)
        parts = list(map(batch.columns.parts.__getitem__, lanes.rows.tolist()))
        component, key = built_in.source
        fields = {each: field_in(each, component, key, prefab.name) for each in set(parts)}
        return fields[parts[0]] if len(fields) == 1 else packed([fields[each] for each in parts])
    if not built_in.is_built_in:
        raise OneByOne(f"'{name}' comes from a plugin", lanes.ranks)
    return packed(list(map(built_in.get, batch.per_lane(lanes, len(lanes)))))


def _all_have(batch: Batch, lanes: Lanes, component: str) -> bool:
    if batch.toggles or lanes.is_new:  # their flags are yet to be written
        return False
    bit = batch.world.game.registry.bits[component]
    return not any_of(batch.columns.flags.take(lanes.rows) & bit == 0)


def _own_variable(batch: Batch, lanes: Lanes, name: str) -> Any:
    prefab = lanes.prefab
    index = prefab.number_columns.get(name) or prefab.flag_columns.get(name)
    if index is None:
        stored = batch.columns.stored
        if name not in stored[lanes.rows.item(0)]:
            raise OneByOne("it fails")
        if (values := _mirrored(batch, lanes, name, prefab.var_types[name].base)) is not None:
            return values
        found = [stored[row][name] for row in lanes.rows.tolist()]
        return packed(list(map(frozen, found)) if ListBuffer in set(map(type, found)) else found)
    values = batch.read(index, lanes)
    batch.own_reads.append(((index,), lanes.rows))
    if values[0] != values[0]:  # its default is not worked out yet
        raise OneByOne("it fails")
    return values if name in prefab.number_columns else values != 0.0


def speed(batch: Batch, lanes: Lanes) -> Any:
    return maths.hypot(batch.read(VX, lanes), batch.read(VY, lanes))


def heading(batch: Batch, lanes: Lanes) -> Any:
    vx, vy = batch.arrays[VX][lanes.rows], batch.arrays[VY][lanes.rows]
    headings = maths.atan2(vy, vx)
    if not any_of(vx == ZERO):
        return headings
    return np.where(np.logical_or(vx, vy), headings, batch.read(RESTING_HEADING, lanes))


def _lifetime(batch: Batch, lanes: Lanes) -> Any:
    seconds = finite(batch.read(TICKS_LEFT, lanes)) * DT
    return np.where(seconds > 0.0, seconds, 0.0)


def _state(batch: Batch, lanes: Lanes) -> Any:
    names = np.array([None, *lanes.prefab.states], object)
    return names[batch.read(STATE, lanes).astype(np.intp)]


def _owner(batch: Batch, lanes: Lanes) -> Any:
    if lanes.owners is not None:
        return lanes.owners
    if others := _mirrored(batch, lanes, OWNER, "entity"):
        return others
    return packed(list(map(batch.columns.owners.__getitem__, lanes.rows.tolist())))


def _id(batch: Batch, lanes: Lanes) -> Any:
    ids = batch.columns.ids[lanes.rows]
    if ids.all():
        return ids.astype(np.float64)
    return packed([float(entity.id) for entity in batch.per_lane(lanes, len(lanes))])


#: Each gives an array of numbers, and cannot fail.
OWN_NUMBERS: dict[str, Callable[[Batch, Lanes], Any]] = {
    "speed": speed,
    "heading": heading,
    "width": lambda batch, lanes: 2 * batch.read(HALF_WIDTH, lanes),
    "height": lambda batch, lanes: 2 * batch.read(HALF_HEIGHT, lanes),
}
_PROPERTIES: dict[str, Callable[[Batch, Lanes], Any]] = {
    **OWN_NUMBERS,
    "lifetime": _lifetime,
    "state": _state,
    "owner": _owner,
    "id": _id,
    "type": lambda batch, lanes: lanes.prefab.name,
}
