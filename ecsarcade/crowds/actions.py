"""What a crowd's compiled rule calls for `wait`, `state`, `destroy` and the late actions."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Rule
from ecsarcade.core.timers import Rest, Timer
from ecsarcade.core.world import World
from ecsarcade.crowds import states
from ecsarcade.crowds.batch import ALIVE, Batch, Context
from ecsarcade.crowds.values import Array, Lanes, Spread, SpreadRecord, numbers, subset
from ecsarcade.schema.statements import Run
from ecsarcade.schema.values import Frame


def wait(context: Context, rule: Rule, number: int, seconds: Any, names: dict[str, Any]) -> None:
    def begin(world: World, entity: Entity, given: tuple[float, dict[str, Any]]) -> None:
        world.timers.add(Timer(rule, entity, Rest(rule, number, given[1])), given[0], world.tick)

    batch, lanes = context.batch, context.lanes
    given = Spread([states.ticks(numbers(seconds)), SpreadRecord(names) if names else {}])
    if len(index := batch.alive(lanes).nonzero()[0]):
        batch.later(begin, lanes.subset(index), subset(given, index))


def are_going_on(context: Context, waiting: list[Rows]) -> Any:
    """Whether each lane has yet to come to a wait."""
    return ~np.isin(context.lanes.ranks, np.concatenate(waiting)) if waiting else True


def enter_state(context: Context, names: Any) -> None:
    batch, lanes = context.batch, context.lanes
    if type(names) is not Array:
        states.change_state(batch, lanes, names)
        return
    for name in dict.fromkeys(names.tolist()):
        states.change_state(batch, lanes.subset((names == name).nonzero()[0]), name)


def destroy(batch: Batch, lanes: Lanes) -> None:
    if (living := batch.living(lanes)) is not None:
        batch.dead.append(living.rows)
        batch.deaths.append((living, batch.origin))
        batch.writes.append((ALIVE, living.rows))
        states.post(batch, living, "destroy")


def destroy_party(context: Context, party: Any) -> None:
    """Self, or a contact's `other`, which after a `wait` is no longer lanes."""
    if type(party) is not Lanes:
        context.refuse("it destroys another entity")
    destroy(context.batch, party)


def do_later(context: Context, action: Run, value: Any) -> None:
    batch, run = context.batch, action.run
    batch.shows_positions |= action.name == "particles"
    batch.later(lambda world, me, each: run(Frame(world, me), each), context.lanes, value)
