"""Shares out a crowd's turns between batches and the compiled rules.

Which way a turn goes never changes its result, so all that is decided here is speed.
"""

from collections.abc import Callable, Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import VISIT, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import State
from ecsarcade.core.roles import keeps
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.crowds import commit, statements
from ecsarcade.crowds.batch import Batch, Task
from ecsarcade.crowds.values import Lanes, OneByOne
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.values import FAILURES

#: Fewer entities than this are quicker one by one. Tests and benchmarks set it to force a way.
SMALLEST: float = 48
_MOST_TRIES = 3
_LONGEST_PAUSE = 120  # ticks

Together = Callable[[Batch, int, int], None]
Alone = Callable[[int, int], None]


def is_crowd(world: World, count: int) -> bool:
    """Under revision 1 a column's arithmetic is not a number's, so no rule runs on columns."""
    if count < SMALLEST or world.game.revision == 1:
        return False
    return world.observer is None or not world.observer.is_tracing


@keeps()
class _Setbacks:
    """A resource of the world: the types for which a batch has lately been in vain."""

    def __init__(self, _world: World) -> None:
        #: By purpose and `Prefab.index`: the tick of the next try, and the pause before it.
        self.pauses: dict[tuple[Hashable, int], tuple[int, int]] = {}

    def learn_content(self) -> None:
        self.pauses.clear()


def share_out(
    world: World,
    purpose: Hashable,
    types: Rows,
    together: Together,
    alone: Alone,
    weight: int = 1,
) -> None:
    """Run ranks 0 and up, whose `types` are given. Each function takes a range of them.

    One by one, a rank costs about as much as `weight` short rules.
    """
    smallest = SMALLEST / weight
    counts, pauses = np.bincount(types), world.resource(_Setbacks).pauses
    present = counts.nonzero()[0].tolist()
    shunned = [
        index
        for index in present
        if counts[index] < smallest / 4 or pauses.get((purpose, index), (0, 0))[0] > world.tick
    ]
    if len(shunned) == len(present):
        alone(0, len(types))
        return
    apart = []
    if shunned:
        is_shunned = np.zeros(len(counts), bool)
        is_shunned[shunned] = True
        apart = is_shunned[types].nonzero()[0].tolist()
    sharing = _Sharing(world, purpose, types, together, alone, smallest)
    sharing.around(apart, 0, len(types), _MOST_TRIES)


class _Sharing(NamedTuple):
    world: World
    purpose: Hashable
    types: Rows
    together: Together
    alone: Alone
    smallest: float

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
        world, batch = self.world, Batch(self.world)
        pauses, world.columns.is_held = world.resource(_Setbacks).pauses, True
        try:
            with np.errstate(all="ignore"):
                self.together(batch, start, end)
                totals = commit.check(batch)
        except (OneByOne, ContentError, *FAILURES) as error:
            setback = error if isinstance(error, OneByOne) else OneByOne("it fails")
            batch.undo()
        else:
            commit.carry_out(batch, totals)
            if batch.queue:
                queue_wave(world, _wave_of(batch))
            commit.bury(batch)
            if pauses:
                pauses.pop((self.purpose, int(self.types[start])), None)
            return
        finally:
            world.columns.is_held = False
        if world.observer and batch.origin.rule:
            world.observer.left_columns(batch.origin.rule, batch.origin.place, setback.reason)
        apart = [] if setback.ranks is None else np.unique(setback.ranks).tolist()
        if apart and len(apart) * self.smallest <= end - start:
            self.around(apart, start, end, tries - 1)
            return
        for index in set(self.types[apart or slice(start, end)].tolist()):
            pause = min(2 * pauses.get((self.purpose, index), (0, 1))[1], _LONGEST_PAUSE)
            pauses[self.purpose, index] = world.tick + pause, pause
        self.alone(start, end)


def take_turns(
    world: World,
    rows: Rows,
    purpose: Hashable,
    turn: Callable[[Batch, Lanes], None],
    one_by_one: Callable[[Iterable[Entity]], None],
    weight: int = 1,
) -> None:
    """Give each of some entities, in order of id, a turn that ends when its queue is empty."""
    columns = world.columns
    if not is_crowd(world, weight * len(rows)):
        one_by_one(world.by_row.many(rows))
        return
    ids, types, version = columns.ids[rows], columns.types[rows], world.version

    def still_here(start: int, end: int) -> Rows:
        """The ranks of those that no earlier turn has destroyed."""
        if world.version == version:
            return np.arange(start, end)
        return np.flatnonzero(columns.ids[rows[start:end]] == ids[start:end]) + start

    def together(batch: Batch, start: int, end: int) -> None:
        for lanes in by_type(world, rows, types, still_here(start, end)):
            turn(batch, lanes)
            statements.drain(batch)

    def alone(start: int, end: int) -> None:
        one_by_one(world.by_row.many(rows[still_here(start, end)]))

    share_out(world, purpose, types, together, alone, weight)


def by_type(world: World, rows: Rows, types: Rows, ranks: Rows) -> list[Lanes]:
    own, prefabs = types[ranks], world.by_row.prefabs
    present = np.bincount(own).nonzero()[0].tolist()
    shares = [ranks] if len(present) == 1 else [ranks[own == index] for index in present]
    return [Lanes(prefabs[i], rows[some], some) for i, some in zip(present, shares, strict=True)]


class Queued(NamedTuple):
    """A `Task` that waits in the dispatcher's queue, where rows may change."""

    what: Rule | State
    entities: list[Entity]
    ranks: Rows
    visits: Floats | None


def _wave_of(batch: Batch) -> list[Queued]:
    many = batch.world.by_row.many
    return [
        Queued(what, many(lanes.rows), lanes.ranks, visits) for what, lanes, visits in batch.queue
    ]


def queue_wave(world: World, wave: list[Queued]) -> None:
    """Queue many tasks as one. They run by rank, and for one rank in the order given."""
    world.rules.queue.append((_run_wave, world, wave))


def _run_wave(world: World, wave: list[Queued]) -> None:
    ranks = np.unique(np.concatenate([task.ranks for task in wave]))
    wave = [task._replace(ranks=ranks.searchsorted(task.ranks)) for task in wave]
    types = np.zeros(len(ranks), np.intp)
    for task in wave:
        types[task.ranks] = task.entities[0].prefab.index

    def between(task: Queued, start: int, end: int) -> slice:
        return slice(*task.ranks.searchsorted([start, end]).tolist())

    def together(batch: Batch, start: int, end: int) -> None:
        tasks = [_task_of(batch, task, between(task, start, end)) for task in wave]
        for task in filter(None, tasks):
            statements.carry_out(batch, task)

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
            _carry_out(world, what, entity, visit)

    if is_crowd(world, len(ranks)):
        share_out(world, wave[0].what, types, together, alone)
    else:
        alone(0, len(ranks))


def _task_of(batch: Batch, task: Queued, part: slice) -> Task | None:
    entities, ranks = task.entities[part], task.ranks[part]
    if not entities:
        return None
    rows = np.array([entity.row for entity in entities], np.intp)
    if not all(entities):
        is_swept = np.array([entity.cells is not batch.columns.cells for entity in entities])
        if is_swept.any():
            raise OneByOne("its entity is gone", ranks[is_swept])
        batch.mark_dead(rows[[not entity for entity in entities]])
    visits = None if task.visits is None else task.visits[part]
    return Task(task.what, Lanes(entities[0].prefab, rows, ranks), visits)


def _carry_out(world: World, what: Any, entity: Entity, visit: float | None) -> None:
    if isinstance(what, State):
        world.rules.start_timers(entity, visit)
    elif what.trigger == "signal":
        hear(world, (what, entity, visit))
    else:
        world.rules.execute(what, entity)


def hear(world: World, heard: tuple[Rule, Entity, float | None]) -> None:
    """Run a listener's rule, unless it has died or left the state in which it heard the signal."""
    rule, entity, visit = heard
    if entity.alive and visit in (None, entity.cells[VISIT][entity.row]):
        world.rules.execute(rule, entity)
