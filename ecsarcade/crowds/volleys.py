"""Spawns many entities of one type at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ecsarcade.core.columns import START_X, START_Y, VELOCITY, VX, VY, Floats, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.rows import Span, rows_in
from ecsarcade.core.spawning import Launch, finish
from ecsarcade.core.templates import SpawnTemplate
from ecsarcade.core.world import World
from ecsarcade.crowds import births
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.plans import Types
from ecsarcade.crowds.turns import is_crowd, share_out
from ecsarcade.crowds.values import Lanes, Spread


def spawn_volley(
    world: World,
    template: SpawnTemplate,
    count: int,
    at: tuple[Any, Any],
    velocities: Floats | None,
    owners: Sequence[Entity | None],
) -> Span:
    """`at` is an x and a y, for all or for each. `velocities` has a row for x and a row for y.

    The owners have equal shares. The new entities' `spawn` rules are queued.
    """
    template, prefab = template.variant({}), template.prefab
    span, of_each = world.reserve(template, count), []
    for owner in owners:
        of_each += [owner] * (count // len(owners))
    world.admit(template.parts, span, of_each)
    if world.observer and world.observer.is_tracing:
        for entity in world.by_row.many(rows_in(span)):
            world.observer.spawned(entity)
    world.spend(volley_work(template, count))
    arrays = world.columns.arrays
    arrays[X][span], arrays[Y][span] = arrays[START_X][span], arrays[START_Y][span] = at
    if velocities is not None:
        world.columns.data[VELOCITY, span] = velocities
    if not template.is_complete:
        lanes = Lanes(prefab, rows_in(span), np.arange(count))
        _finish_all(world, lanes, template, velocities is not None)
    return span


def volley_work(template: SpawnTemplate, count: int) -> int:
    is_bare = template.is_complete and (
        count == 1 or not (template.prefab.vars or template.decided)
    )
    return count * (1 if is_bare else template.prefab.cost)


def _finish_all(world: World, lanes: Lanes, template: SpawnTemplate, is_moving: bool) -> None:
    def together(batch: Batch, start: int, end: int) -> None:
        some = lanes.subset(np.arange(start, end))
        velocity = Spread([batch.read(VX, some), batch.read(VY, some)]) if is_moving else None
        births.finish(batch, some, template, births.NO_LAUNCH | {"velocity": velocity})

    def alone(start: int, end: int) -> None:
        for entity in world.by_row.many(lanes.rows[start:end]):
            finish(world, entity, template, Launch(entity.velocity if is_moving else None))

    if is_crowd(world, 3 * len(lanes)):  # finishing one costs about as much as three rules
        share_out(
            world,
            "volley",
            Types(np.full(len(lanes), lanes.prefab.index)),
            together,
            alone,
            weight=3,
        )
    else:
        alone(0, len(lanes))
