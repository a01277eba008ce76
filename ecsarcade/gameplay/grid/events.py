"""Sets off the rules of grid movers: `blocked`, `meet` and `step`."""

from collections.abc import Sequence

import numpy as np

from ecsarcade.core.columns import VISIT, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.crowds import statements
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.operations import pick
from ecsarcade.crowds.states import Turn
from ecsarcade.crowds.turns import take_turns
from ecsarcade.crowds.values import Lanes, Spread, subset
from ecsarcade.crowds.weights import extra_weight
from ecsarcade.gameplay.grid.cover import types_among
from ecsarcade.revisions import sweeps_all_motion

#: What it costs to tell one mover, in short rules.
_TURN_COST = 1.5


def tell_blocked(world: World, mover: Entity, obstacle: Entity | None) -> None:
    if mover.alive:
        _fire_about(world, mover, "blocked", obstacle, mover.visit)


def tell_meeting(world: World, first: Entity, second: Entity) -> None:
    if first.alive and second.alive:
        second_visit = second.visit
        _fire_about(world, first, "meet", second, first.visit)
        _fire_about(world, second, "meet", first, second_visit)


def _fire_about(world: World, me: Entity, trigger: str, other: Entity | None, visit: float) -> None:
    if not (rules := me.prefab.rules.on(trigger)):
        return
    kinds = () if other is None else other.prefab.kinds
    due = [rule for rule in rules if rule.subject is None or rule.subject in kinds]
    if sweeps_all_motion(world.game.revision):
        world.rules.run_all(due, me, {"other": other}, visit)
    else:
        world.rules.run_each(due, me, {"other": other})


def tell_all_blocked(world: World, rows: Rows, obstacles: Rows) -> None:
    """For living movers in order of id, each with its obstacle's row, or -1."""
    others = world.by_row.or_none(obstacles)
    types = np.where(obstacles >= 0, world.columns.types.take(obstacles), 0)
    obstacle_of = dict(zip(world.columns.ids.take(rows).tolist(), others.tolist(), strict=True))

    def together(batch: Batch, lanes: Lanes) -> None:
        visits, own_types = batch.read(VISIT, lanes), types.take(lanes.ranks)
        for rule in lanes.prefab.rules.on("blocked"):
            fits = rule.subject is None or types_among(world, (rule.subject,)).take(own_types)
            some, index = pick(lanes, fits, True)
            if some is not None:
                names = {"other": others.take(some.ranks)}
                statements.run_all(batch, [rule], some, names, subset(visits, index))

    def one_by_one(movers: Sequence[Entity]) -> None:
        for mover in movers:
            tell_blocked(world, mover, obstacle_of[mover.id])

    if sweeps_all_motion(world.game.revision):
        take_turns(world, rows, "blocked", together, one_by_one, _TURN_COST)
    else:
        one_by_one(world.by_row.many(rows))


def tell_steps(world: World, rows: Rows, previous: Floats, turned: Floats) -> None:
    """For living movers in order of id. Each is given its own of the other two."""

    def together(batch: Batch, lanes: Lanes) -> None:
        turn = Turn(batch, lanes)
        for rule in lanes.prefab.rules.on("step"):
            if (some := turn.applying(rule)) is not None:
                names = {"previous": Spread(previous.take(some.ranks, 1))}
                statements.execute(batch, rule, some, names=names | {"turned": turned[some.ranks]})
                statements.drain(batch)

    def one_by_one(movers: Sequence[Entity]) -> None:
        if not given:
            places = zip(*previous.tolist(), strict=True)
            given.update(zip(ids.tolist(), zip(places, turned.tolist(), strict=True), strict=True))
        for mover in movers:
            place, degrees = given[mover.id]
            world.rules.fire(mover, "step", names={"previous": place, "turned": degrees})

    ids = world.columns.ids.take(rows)
    given: dict[int, tuple[tuple[float, ...], float]] = {}
    first = world.by_row.prefabs[world.columns.type_of[rows.item(0)]]
    weight = _TURN_COST + extra_weight(world.game, first, "step")
    take_turns(world, rows, "step", together, one_by_one, weight)
