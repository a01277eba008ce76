"""Measures what content keeps in lists and texts, which no limit of one tick would bound."""

from typing import TYPE_CHECKING, Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import CHARACTERS_AN_ITEM

if TYPE_CHECKING:
    from ecsarcade.core.world import World


def check_memory_limit(world: "World") -> None:
    holders = [world.game_vars, world.level_vars, *(e.vars for e in world.by_row.made())]
    for timers in world.rules.timers.by_tick.values():
        holders += [timer.rest[1].names for timer in timers if timer.rest]
    waiting: list[Any] = [v for holder in holders for v in holder.values() if type(v) is not float]
    seen, total = set(), 0
    while waiting:
        value = waiting.pop()
        if type(value) not in (tuple, str) or id(value) in seen:
            continue
        seen.add(id(value))
        if type(value) is str:
            total += len(value) // CHARACTERS_AN_ITEM
            continue
        total += len(value)
        if not {tuple, str}.isdisjoint(map(type, value)):
            waiting += value
    if total > limits.STORED_ITEMS:
        raise Fault(
            f"variables hold more than the limit of {limits.STORED_ITEMS:,} list items in all"
        )
