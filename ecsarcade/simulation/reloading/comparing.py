"""Works out definitions without disturbing a run, and tells what an edit changed."""

import random
import re
from collections.abc import Collection, Mapping, MutableMapping
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Overlay
from ecsarcade.core.world import World
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.templates import Template
from ecsarcade.schema.types import RecordValue, type_of
from ecsarcade.schema.values import FAILURES, Frame, Value

#: A definition that cannot be worked out now, say because its entity's owner is gone.
UNKNOWN: Any = object()
Worked = dict[str, Any]


class Appraiser:
    """Works out values in a world, but with dice of its own."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._dice = random.Random()

    def value(self, value: Value, me: Entity | None = None) -> Any:
        if value.constant:
            return value.fixed
        world, own_dice = self.world, self.world.random
        self._dice.seed(0 if me is None else me.id)
        world.random, world.work_left = self._dice, limits.TICK_WORK
        try:
            return value.get(Frame(world, me))
        except (ContentError, LookupError, *FAILURES):
            return UNKNOWN
        finally:
            world.random = own_dice

    def values(self, values: Overlay | dict[str, Value], me: Entity | None = None) -> Worked:
        return {name: value and self.value(value, me) for name, value in values.items()}

    def carry_variables(
        self,
        live: MutableMapping[str, Any],
        old: Worked,
        defaults: dict[str, Value],
        lost: "LostNames",
        me: Entity | None = None,
    ) -> None:
        """Bring `live` up to date in place."""
        for name, default in defaults.items():
            new, before = self.value(default, me), old.get(name, UNKNOWN)
            if name not in live:
                live[name] = default.get(Frame(self.world, me)) if new is UNKNOWN else new
            elif new is not UNKNOWN and (
                live[name] == before or lost.are_in(live[name]) or _changes_type(before, new)
            ):
                live[name] = new
        for name in live.keys() - defaults.keys():
            del live[name]


def _changes_type(old: Any, new: Any) -> bool:
    if any(value is None or value is UNKNOWN or type(value) is Entity for value in (old, new)):
        return False
    if type(old) is type(new) is RecordValue:
        return old.keys() != new.keys() or any(_changes_type(old[n], new[n]) for n in old)
    return type_of(old).base != type_of(new).base


class LostNames:
    """The names that an edit took away. Play may have left them in variables and components."""

    def __init__(self, old: Game, new: Game) -> None:
        before, after = old.vocabulary.names, new.vocabulary.names
        self._names = {name for kind in before for name in {*before[kind]} - {*after.get(kind, ())}}
        self._variables = _variables_of(old) - _variables_of(new)

    def are_in(self, value: Any) -> bool:
        if isinstance(value, Template):
            return not self._variables.isdisjoint(re.findall(r"\.(\w+)", value))
        if type(value) is tuple and self._names:
            return any(map(self.are_in, value))
        if type(value) is RecordValue:
            return any(map(self.are_in, value.values()))
        return type(value) is str and value in self._names


def _variables_of(game: Game) -> set[str]:
    homes: list[Collection[str]] = [game.vars, game.saved, game.vocabulary.level_vars]
    return set().union(*homes, *(prefab.vars for prefab in game.prefabs.values()))


def patched(live: Any, old: Any, new: Any, lost: LostNames, by_field: bool = True) -> Any:
    """`live`, with what differs between `old` and `new` taken from `new`. None means absent."""
    if new is UNKNOWN:
        return live
    if by_field and all(isinstance(value, Mapping) for value in (live, old, new)):
        return live | {
            key: patched(live.get(key), old.get(key), value, lost, by_field=False)
            for key, value in new.items()
        }
    return new if old != new or lost.are_in(live) else live
