"""Shares out a crowd's turns between batches and the compiled rules.

Which way a turn goes never changes its result, so all that is decided here is speed.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import VISIT, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import State
from ecsarcade.core.rule import Names, Rule
from ecsarcade.core.world import World
from ecsarcade.crowds import commit, statements
from ecsarcade.crowds.batch import Batch, Task
from ecsarcade.crowds.dice import RunAgain
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import Types, by_type, places_still_here, plan_for, still_here
from ecsarcade.crowds.values import Lanes, OneByOne
from ecsarcade.maths.distinct import distinct
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.values import FAILURES

#: Fewer entities than this are quicker one by one. Tests and benchmarks set it to force a way.
SMALLEST: float = 48
MOST_TRIES = 3
#: Of one batch, to foresee its random numbers: a wrong guess, a rehearsal, a lesson, the real one.
_MOST_RUNS = 4
_REHEARSAL_COST = 10  # a crowd that needs one in each tick must be so many times the smallest
_SEARCHER_WEIGHT = 2.5  # one by one, a rule with a search costs so many times more

Together = Callable[[Batch, int, int], None]
Alone = Callable[[int, int], None]


def is_crowd(world: World, count: float) -> bool:
    """Under revision 1 a column's arithmetic is not a number's, so no rule runs on columns."""
    if count < SMALLEST or world.game.revision == 1:
        return False
    return world.observer is None or not world.observer.is_tracing


def run_batch(
    world: World, work: Callable[[Batch], None], is_reported: bool = True
) -> OneByOne | None:
    """Do some work as a batch and commit it, or undo it and tell why. `work` may be repeated."""
    forecast = None
    for _ in range(_MOST_RUNS):
        batch = Batch(world, forecast)
        if not isinstance(setback := _run_once(batch, work), RunAgain):
            break
        forecast, size = setback.forecast, max((run[1] for run in batch.runs), default=0)
        weight = _SEARCHER_WEIGHT if batch.has_searches else 1
        if forecast and not is_crowd(world, weight * size / _REHEARSAL_COST):
            setback.reason = "some draw more random numbers than others, in too small a crowd"
            break
    if setback and world.observer and batch.origin.rule and is_reported:
        world.observer.left_columns(batch.origin.rule, batch.origin.place, setback.reason)
    return setback


def _run_once(batch: Batch, work: Callable[[Batch], None]) -> OneByOne | None:
    world = batch.world
    world.columns.is_held = True
    try:
        work(batch)
        totals = commit.check(batch)
    except (OneByOne, ContentError, *FAILURES) as error:
        error.__traceback__ = None  # or a cycle would hold the whole batch for the collector
        batch.undo()
        return error if isinstance(error, OneByOne) else OneByOne("it fails")
    else:
        commit.carry_out(batch, totals)
        if batch.queue:
            queue_wave(world, [queued(world, *task) for task in batch.queue])
        if batch.deaths:
            commit.bury(batch)
        return None
    finally:
        world.columns.is_held = False


def share_out(
    world: World,
    purpose: Hashable,
    types: Types,
    together: Together,
    alone: Alone,
    weight: float = 1,
) -> None:
    """Run ranks 0 and up, whose `types` are given. Each function takes a range of them.

    One by one, a rank costs about as much as `weight` short rules.
    """
    pauses, smallest, shunned = world.resource(Pauses), SMALLEST / weight, []
    for index, count in types.counts.items():
        if count < smallest / 4 or (pauses and pauses.holds((purpose, index))):
            shunned.append(index)
    if len(shunned) == len(types.counts):
        alone(0, len(types.of_rank))
        return
    sharing = _Sharing(world, purpose, types, together, alone, smallest, pauses)
    apart = types.ranks_of(tuple(shunned)) if shunned else []
    if world.is_in_tick:
        sharing.around(apart, 0, len(types.of_rank), MOST_TRIES)
    else:
        with np.errstate(all="ignore"):  # as it is all through a tick
            sharing.around(apart, 0, len(types.of_rank), MOST_TRIES)


@dataclass(slots=True)
class _Sharing:
    world: World
    purpose: Hashable
    types: Types
    together: Together
    alone: Alone
    smallest: float
    pauses: Pauses

    def around(self, apart: list[int], start: int, end: int, tries: int) -> None:
        """Batch each long enough stretch between the ranks that go apart."""
        done = start
        for stop in [*apart, end]:
            if stop - start >= self.smallest and stop > start and tries:
                if done < start:
                    self.alone(done, start)
                self._batch(start, stop, tries)
                done = stop
            start = stop + 1
        if done < end:
            self.alone(done, end)

    def _batch(self, start: int, end: int, tries: int) -> None:
        setback = run_batch(self.world, lambda batch: self.together(batch, start, end))
        if setback is None:
            if self.pauses:
                self.pauses.note((self.purpose, self.types.of_rank.item(start)), is_in_vain=False)
            return
        apart = [] if setback.ranks is None else distinct(setback.ranks).tolist()
        if apart and len(apart) * self.smallest <= end - start:
            self.around(apart, start, end, tries - 1)
            return
        for index in set(self.types.of_rank[apart or slice(start, end)].tolist()):
            self.pauses.note((self.purpose, index), is_in_vain=True)
        self.alone(start, end)


def take_turns(
    world: World,
    rows: Rows,
    purpose: Hashable,
    turn: Callable[[Batch, Lanes], None],
    one_by_one: Callable[[Sequence[Entity]], None],
    weight: float = 1,
) -> None:
    """Give each of some entities, in order of id, a turn that ends when its queue is empty."""
    if not is_crowd(world, weight * len(rows)):
        one_by_one(world.by_row.many(rows))
        return
    plan, version, last_id = plan_for(world, purpose, rows), world.version, world.last_id

    def together(batch: Batch, start: int, end: int) -> None:
        if world.version != version:
            ranks = places_still_here(world, rows[start:end], last_id) + start
            all_lanes = by_type(world, rows[ranks], ranks, plan.types)
        else:
            all_lanes = plan.lanes_between(world, start, end)
        for lanes in all_lanes:
            turn(batch, lanes)
            statements.drain(batch)

    def alone(start: int, end: int) -> None:
        if world.version != version:
            entities = world.by_row.many(still_here(world, rows[start:end], last_id))
        else:
            entities = plan.entities_between(world, start, end)
        one_by_one(entities)

    share_out(world, purpose, plan.types, together, alone, weight)


class Queued(NamedTuple):
    """A `Task` that waits in the dispatcher's queue, where rows may change."""

    what: Rule | State
    entities: list[Entity]
    ranks: Rows
    visits: Floats | None
    #: Their rows and ids as it was queued.
    rows: Rows
    ids: Any


def queued(world: World, what: Rule | State, lanes: Lanes, visits: Floats | None) -> Queued:
    rows = lanes.rows
    return Queued(what, world.by_row.many(rows), lanes.ranks, visits, rows, world.columns.ids[rows])


def queue_wave(world: World, wave: list[Queued], names: Names = None) -> None:
    """Queue many tasks as one. They run by rank, and for one rank in the order given."""
    world.rules.queue.append((_run_wave, world, (wave, names)))


def _run_wave(world: World, wave_and_names: tuple[list[Queued], Names]) -> None:
    wave, names = wave_and_names
    ranks = wave[0].ranks if len(wave) == 1 else distinct(np.concatenate([t.ranks for t in wave]))
    if ranks[-1] >= len(ranks):
        wave = [task._replace(ranks=ranks.searchsorted(task.ranks)) for task in wave]
    types = np.zeros(len(ranks), np.intp)
    for task in wave:
        types[task.ranks] = task.entities[0].prefab.index

    def between(task: Queued, start: int, end: int) -> slice:
        return slice(*task.ranks.searchsorted([start, end]).tolist())

    def together(batch: Batch, start: int, end: int) -> None:
        tasks = [_task_of(batch, task, between(task, start, end)) for task in wave]
        for task in filter(None, tasks):
            statements.carry_out(batch, task, names)

    def alone(start: int, end: int) -> None:
        steps: list[tuple[int, Rule | State, Entity, float | None]] = []
        for task in wave:
            part = between(task, start, end)
            entities = task.entities[part]
            visits = [None] * len(entities) if task.visits is None else task.visits[part].tolist()
            steps += zip(
                task.ranks[part].tolist(),
                [task.what] * len(entities),
                entities,
                visits,
                strict=True,
            )
        for _, what, entity, visit in sorted(steps, key=lambda step: step[0]):
            _carry_out(world, what, entity, visit, names)

    if is_crowd(world, len(ranks)):
        share_out(world, wave[0].what, Types(types), together, alone)
    else:
        alone(0, len(ranks))


def _task_of(batch: Batch, task: Queued, part: slice) -> Task | None:
    entities, ranks = task.entities[part], task.ranks[part]
    if not entities:
        return None
    rows, ids = task.rows[part], task.ids[part]
    if not (ids.all() and np.array_equal(batch.columns.ids[rows], ids)):
        is_swept = np.array([entity.cells is not batch.columns.cells for entity in entities])
        if is_swept.any():
            raise OneByOne("its entity is gone", ranks[is_swept])
        batch.dead.append(rows[[not entity for entity in entities]])
    visits = None if task.visits is None else task.visits[part]
    return task.what, Lanes(entities[0].prefab, rows, ranks), visits


def _carry_out(world: World, what: Any, entity: Entity, visit: float | None, names: Names) -> None:
    if isinstance(what, State):
        world.rules.start_timers(entity, visit)
    elif what.trigger == "signal":
        hear(world, (what, entity, visit, names))
    else:
        world.rules.execute(what, entity)


def hear(world: World, heard: tuple[Rule, Entity | None, float | None, Names]) -> None:
    """Run a listener's rule, unless it has died or left the state in which it heard the signal."""
    rule, entity, visit, names = heard
    if entity is None or (entity.alive and visit in (None, entity.cells[VISIT][entity.row])):
        world.rules.execute(rule, entity, names)
