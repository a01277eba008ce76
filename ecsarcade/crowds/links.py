"""Finds the rows of the entities that a crowd's variables and owners refer to.

To look each one up costs more than all the rest of a short rule, so the rows are kept.
"""

import numpy as np

from ecsarcade.core.columns import Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World

#: It stands where a variable's name would. No variable can have it.
OWNER = "owner"
_NOBODY = -1  # no row has this id


class _Targets:
    """By row: whose variable was read there, and the row and the id of what it held."""

    def __init__(self, size: int) -> None:
        self.holders, self.ids = np.full((2, size), _NOBODY, np.int64)
        self.rows: Rows = np.zeros(size, np.intp)


@keeps()
class Links:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._columns = world.columns
        self.learn_content()

    def learn_content(self) -> None:
        self._by_name: dict[str, _Targets] = {}

    def follow(self, name: str, rows: Rows) -> tuple[Rows, Mask | None]:
        """The row that each refers to, and for which of them a living entity is there.

        The second is None if that holds for all.
        """
        ids, targets = self._columns.ids, self._targets(name)
        holders, known = ids.take(rows), targets.holders.take(rows)
        if holders.tobytes() != known.tobytes():
            self._look_up(name, targets, rows[holders != known].tolist())
        found, wanted = targets.rows.take(rows), targets.ids.take(rows)
        present = ids.take(found)
        return found, None if present.tobytes() == wanted.tobytes() else present == wanted

    def _targets(self, name: str) -> _Targets:
        columns = self._columns
        if columns.rewritten:
            for each in self._by_name.values():
                each.holders.put(list(columns.rewritten), _NOBODY, mode="clip")
            columns.rewritten.clear()
        if name not in self._by_name or len(self._by_name[name].rows) != len(columns.ids):
            self._by_name[name] = _Targets(len(columns.ids))
        return self._by_name[name]

    def _look_up(self, name: str, targets: _Targets, rows: list[int]) -> None:
        columns = self._columns
        holders, found, ids = targets.holders.data, targets.rows.data, targets.ids.data
        for row in rows:
            held = columns.owners[row] if name == OWNER else columns.stored[row].get(name)
            holders[row] = columns.id_of[row] or _NOBODY  # the dead and the unborn have no id
            if type(held) is Entity and held.alive:
                found[row], ids[row] = held.row, held.id
            else:
                ids[row] = _NOBODY
