"""Spares a crowd's `when` rules their tests for as long as nothing that they read has changed."""

from functools import partial

from ecsarcade.core.built_ins import PROPERTY_COLUMNS
from ecsarcade.core.column_watch import ColumnWatch
from ecsarcade.core.columns import STATE, VISIT, Rows
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.world import World
from ecsarcade.schema import tree as t

_PLAIN = t.Constant, t.Located, t.Arithmetic, t.Comparison, t.Logic, t.Truth


def watch_tests(world: World, rows: Rows) -> ColumnWatch | None:
    """While it sees no change, to test the entities in these rows again would set off no rule.

    None if a test reads anything but its own entity's columns.
    """
    watched: set[int] = set()
    for index in set(world.columns.types.take(rows).tolist()):
        prefab = world.by_row.prefabs[index]
        if (own := world.game.derive((_columns_of, prefab), partial(_columns_of, prefab))) is None:
            return None
        watched |= own
    return ColumnWatch(world.columns, *watched, rows=slice(int(rows.min()), int(rows.max()) + 1))


def _columns_of(prefab: Prefab, _game: Game) -> set[int] | None:
    """Those that its tests read, and those that decide what a true test does."""
    found = {STATE, VISIT} if prefab.states else set()
    for rule in prefab.rules.whens:
        read = None if rule.measure is None else _read_by(rule.measure.tree, prefab)
        if read is None or rule.column is None:
            return None
        found |= {rule.column, *read}
    return found


def _read_by(tree: t.Tree, prefab: Prefab) -> list[int] | None:
    if type(tree) is t.Member and t.is_me(tree.owner):
        if tree.name in prefab.vars:
            index = prefab.number_columns.get(tree.name) or prefab.flag_columns.get(tree.name)
            return [index] if index else None
        is_column = tree.name in PROPERTY_COLUMNS and tree.property and tree.property.is_built_in
        return [*PROPERTY_COLUMNS[tree.name]] if is_column else None
    read = [_read_by(branch, prefab) for branch in tree.branches()]
    if type(tree) not in _PLAIN or None in read:
        return None
    return [index for each in read for index in each or ()]
