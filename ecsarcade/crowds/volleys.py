"""Spawns many entities of one type at once."""

import numpy as np

from ecsarcade.core.columns import POSITION, START, VELOCITY, VX, VY, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.spawning import Launch, finish
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.core.world import World
from ecsarcade.crowds import births
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.turns import Types, is_crowd, share_out
from ecsarcade.crowds.values import Lanes, Spread


def spawn_volley(
    world: World, prefab: Prefab, at: Floats, velocities: Floats | None, *owners: Entity | None
) -> Rows:
    """`at` and `velocities` have a row for x, a row for y and a column for each entity.

    The owners have equal shares. The new entities' `spawn` rules are queued.
    """
    template, count, columns = template_of(world, prefab).variant({}), at.shape[1], world.columns
    rows = world.reserve(template, count)
    world.admit(
        prefab,
        template.parts,
        rows,
        np.arange(world.last_id + 1, world.last_id + 1 + count, dtype=np.int64),
    )
    taken, share, all_owners = rows.tolist(), count // len(owners), columns.owners
    for index, owner in enumerate(owners):
        for row in taken[index * share : (index + 1) * share]:
            all_owners[row] = owner
    if world.observer and world.observer.is_tracing:
        for entity in world.by_row.many(rows):
            world.observer.spawned(entity)
    world.spend(
        count
        * (1 if template.is_complete and not (prefab.vars or template.decided) else prefab.cost)
    )
    columns.data[POSITION, rows] = columns.data[START, rows] = at
    if velocities is not None:
        columns.data[VELOCITY, rows] = velocities
    if not template.is_complete:
        _finish_all(world, Lanes(prefab, rows, np.arange(count)), template, velocities is not None)
    return rows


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
