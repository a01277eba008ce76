"""Copies, as arrays, of the owners and of the variables that have no column.

To fetch each entity's own costs more than all the rest of a short rule, so the copies are kept,
and only the rows that have changed are fetched again.
"""

from collections.abc import Callable
from math import nan
from typing import Any, TypeVar

import numpy as np

from ecsarcade.core.columns import Columns, Floats, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.schema.operations import is_vector

#: It stands where a variable's name would. No variable can have it.
OWNER = "owner"
_NOBODY = -1  # no row has this id


class _Mirror:
    def __init__(self, size: int) -> None:
        #: By row: the id of the entity whose value has been copied there.
        self.holders = np.full(size, _NOBODY, np.int64)

    def copy(self, rows: Rows, values: list[Any]) -> None:
        raise NotImplementedError


class _OfEntities(_Mirror):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.rows, self.ids = np.zeros(size, np.intp), np.zeros(size, np.int64)

    def copy(self, rows: Rows, values: list[Any]) -> None:
        found, ids = self.rows.data, self.ids.data
        for row, held in zip(rows.tolist(), values, strict=True):
            lives = type(held) is Entity and held.alive
            found[row], ids[row] = (held.row, held.id) if lives else (0, _NOBODY)


class _OfVectors(_Mirror):
    """Any other list is copied as NaN."""

    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.xs, self.ys = np.zeros((2, size))

    def copy(self, rows: Rows, values: list[Any]) -> None:
        pairs = [held if is_vector(held) else (nan, nan) for held in values]
        self.xs[rows], self.ys[rows] = zip(*pairs, strict=True)


class _OfNames(_Mirror):
    def __init__(self, size: int) -> None:
        super().__init__(size)
        self.names = np.empty(size, object)

    def copy(self, rows: Rows, values: list[Any]) -> None:
        self.names[rows] = np.fromiter(values, object, len(values))


M = TypeVar("M", bound=_Mirror)


@keeps()
class Mirrors:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._columns: Columns = world.columns
        self.learn_content()

    def learn_content(self) -> None:
        #: By name, and then by class, since two types may use one name for different things.
        self._by_name: dict[str, dict[Any, Any]] = {}

    def entities(self, name: str, rows: Rows) -> tuple[Rows, Mask | None]:
        """The row that each refers to, and for which of them a living entity is there.

        The second is None if that holds for all.
        """
        mirror = self._up_to_date(_OfEntities, name, rows)
        found, wanted = mirror.rows.take(rows), mirror.ids.take(rows)
        present = self._columns.ids.take(found)
        return found, None if present.tobytes() == wanted.tobytes() else present == wanted

    def vectors(self, name: str, rows: Rows) -> tuple[Floats, Floats] | None:
        """None unless each holds one."""
        mirror = self._up_to_date(_OfVectors, name, rows)
        xs = mirror.xs.take(rows)
        return None if 1 in np.isnan(xs).tobytes() else (xs, mirror.ys.take(rows))

    def names(self, name: str, rows: Rows) -> Any:
        return self._up_to_date(_OfNames, name, rows).names.take(rows)

    def note_change(self, name: str, rows: Rows, vector: Any = None) -> None:
        """A batch has set a variable. If it is to a `vector`, that need not be fetched again."""
        for mirror in self._by_name.get(name, {}).values():
            if len(mirror.holders) != len(self._columns.ids):
                continue  # it will be made anew
            if vector is not None and type(mirror) is _OfVectors:
                mirror.xs[rows], mirror.ys[rows] = vector
            else:
                mirror.holders[rows] = _NOBODY

    def _up_to_date(self, kind: Callable[[int], M], name: str, rows: Rows) -> M:
        columns, of_name = self._columns, self._by_name.setdefault(name, {})
        if columns.rewritten:
            self._forget(list(columns.rewritten))
            columns.rewritten.clear()
        if kind not in of_name or len(of_name[kind].holders) != len(columns.ids):
            of_name[kind] = kind(len(columns.ids))
        mirror: M = of_name[kind]
        ids, known = columns.ids.take(rows), mirror.holders.take(rows)
        if ids.tobytes() != known.tobytes():
            is_stale = ids != known
            rows, ids, stored = rows[is_stale], ids[is_stale], columns.stored
            if name == OWNER:
                mirror.copy(rows, [columns.owners[row] for row in rows.tolist()])
            else:
                mirror.copy(rows, [stored[row].get(name) for row in rows.tolist()])
            mirror.holders[rows] = ids - (ids == 0)  # the dead and the unborn have no id to keep
        return mirror

    def _forget(self, rows: list[int]) -> None:
        for of_name in self._by_name.values():
            for mirror in of_name.values():
                mirror.holders.put(rows, _NOBODY, mode="clip")
