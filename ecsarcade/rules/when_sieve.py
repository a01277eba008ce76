"""Tests a crowd's `when` rules on columns, ahead of the turns, to find the few that will run one.

That is sound only if no rule that runs can change the result of another entity's test.
"""

from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.crowds.batch import Batch, Context, Origin
from ecsarcade.crowds.expressions import evaluate
from ecsarcade.crowds.footprints import Verdict
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import lanes_of
from ecsarcade.crowds.rule_footprints import footprint_of, footprint_of_tests
from ecsarcade.crowds.states import Turn
from ecsarcade.crowds.turns import is_crowd, run_batch
from ecsarcade.crowds.values import Lanes, OneByOne, any_of

#: What a turn in which a rule runs costs one by one, in short rules.
DUE_WEIGHT = 3.0
_MOST_TYPES = 8  # since each is compared with each


class WhenSieve:
    """It serves until the level or the content changes."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._verdicts: dict[tuple[Prefab, Prefab], Verdict] = {}

    def sift(self, rows: Rows) -> Rows:
        """Of some rows in order of id, at least those that need a turn. The rest have had it."""
        world = self._world
        all_lanes, due = lanes_of(world, WhenSieve, rows), list[Rows]()
        prefabs = [lanes.prefab for lanes in all_lanes]

        def work(batch: Batch) -> None:
            due[:] = [_due_among(batch, lanes) for lanes in all_lanes]

        clashes = (self._clash(acting, tested) for acting in prefabs for tested in prefabs)
        may = len(prefabs) <= _MOST_TYPES and not any(clashes)
        is_done = may and run_batch(world, work, is_reported=False) is None
        if is_done:
            rows = due[0] if len(due) == 1 else world.by_id(np.concatenate(due))
        # A crowd that is due is tested again in its own batch.
        is_in_vain = not is_done or is_crowd(world, DUE_WEIGHT * len(rows))
        world.resource(Pauses).note(WhenSieve, is_in_vain)
        return rows

    def _clash(self, acting: Prefab, tested: Prefab) -> bool:
        """Whether the turn of an entity of one type may change the tests of another entity."""
        world, known = self._world, self._verdicts.get((acting, tested))
        if not (known and known.still_holds(world)):
            turn = footprint_of(world, acting.rules.whens)
            tests = footprint_of_tests(world, tested.rules.whens)
            known = self._verdicts[acting, tested] = Verdict.on(turn, tests)
        return known.do_clash


def _due_among(batch: Batch, lanes: Lanes) -> Rows:
    """The rows in which a test has turned true. The others' false results are noted."""
    turn, is_due, lapsed = Turn(batch, lanes), None, []
    for rule in lanes.prefab.rules.whens:
        if (some := turn.applying(rule)) is None:
            continue
        is_true = test_on_columns(rule, Context(batch, some))
        assert rule.column is not None
        batch.runs.append([rule, 0, 0])
        if any_of(differs := batch.read(rule.column, some) != is_true):
            is_due = np.zeros(batch.columns.count, bool) if is_due is None else is_due
            is_due[some.rows[differs & is_true]] = True
            lapsed.append((rule.column, some.rows[differs]))
    if is_due is None:
        return NO_ROWS
    for column, rows in lapsed:
        batch.write(column, rows[~is_due[rows]], 0.0)
    return lanes.rows.compress(is_due.take(lanes.rows))


def test_on_columns(rule: Rule, context: Context) -> Any:
    assert rule.measure is not None
    batch = context.batch
    batch.origin = Origin(rule, rule.place)
    if rule.column is None:
        raise OneByOne("its type has too many 'when' rules")
    batch.world.spend(rule.test_cost * context.size)
    work = partial(evaluate, rule.measure.tree, context, rule)
    return batch.world.observer.work_on(rule, None, work) if batch.world.observer else work()
