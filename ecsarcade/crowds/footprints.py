"""What a turn may read and write. Two whose footprints do not clash may change places."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, NamedTuple

from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.world import World
from ecsarcade.schema.variables import HOMES

_MOST_COUNTED = 1e9  # as many of these as a tick has work for add up exactly


class Who(Enum):
    SELF = auto()  # the entity whose turn it is
    NEW = auto()  # one that the turn has spawned, and that no other turn can have met
    WORLD = auto()  # no entity


class Sort(Enum):
    """Of data, beside variables."""

    # An entity's. `LIFE` is whether it lives and its state; `BODY`, what no other sort covers.
    # `LINE` is its glide behind a grid mover.
    ALL, LIFE, PLACE, MOTION, LOOK, BODY, WAITS, LINE = range(8)
    # The world's: the random numbers, and the order of spawns, of deaths and of what is shown.
    DICE, IDS, DEATHS, EVENTS = range(8, 12)


#: Whose data it is. A set stands for any entity of those types.
Holder = Who | frozenset[Prefab]
#: A holder and a `Sort` or a variable. For the world also a `Prefab`: who there is of that type.
Access = tuple[Holder, Hashable]
#: One of the game or the level, with its owner in front.
Variable = tuple[str, str]


@dataclass
class Footprint:
    """Of a turn of an entity of one type. It errs on the large side."""

    prefab: Prefab
    reads: set[Access] = field(default_factory=set)
    writes: set[Access] = field(default_factory=set)
    #: The variables that hold a whole number and get one added, which any order does alike.
    counts: set[Variable] = field(default_factory=set)
    #: The type of the entity that each of some variables holds. It relies on that to last.
    assumed: dict[Variable, Prefab | None] = field(default_factory=dict)
    #: If not, it clashes with any other.
    is_known: bool = True

    def still_holds(self, world: World) -> bool:
        is_counted = all(is_whole(value_of(world, each)) for each in self.counts)
        return is_counted and all(type_in(world, each) is t for each, t in self.assumed.items())

    @property
    def may_change_own_state(self) -> bool:
        return (Who.SELF, Sort.ALL) in self.writes

    def clashes_with(self, other: "Footprint") -> bool:
        """Whether the order of a turn of each might matter. They are two different entities."""
        if not (self.is_known and other.is_known):
            return True
        assumed = {(Who.WORLD, each) for each in (*self.assumed, *other.assumed)}
        if not assumed.isdisjoint(self.writes | other.writes):
            return True
        return self._disturbs(other) or other._disturbs(self)

    def _disturbs(self, other: "Footprint") -> bool:
        touched = other.reads | other.writes
        if any((Who.WORLD, each) in touched for each in self.counts):
            return True
        return any(
            (mine == theirs or Sort.ALL in (mine, theirs)) and self._may_be(writer, other, holder)
            for writer, mine in self.writes
            for holder, theirs in touched
        )

    def _may_be(self, mine: Holder, other: "Footprint", theirs: Holder) -> bool:
        if Who.WORLD in (mine, theirs) or mine is theirs is Who.SELF:
            return mine is theirs is Who.WORLD
        return not self.types_of(mine).isdisjoint(other.types_of(theirs))

    def types_of(self, holder: Holder) -> frozenset[Prefab]:
        if isinstance(holder, Who):
            return frozenset([self.prefab] if holder is Who.SELF else [])
        return holder


class Verdict(NamedTuple):
    """Whether two footprints clash."""

    first: Footprint
    second: Footprint
    do_clash: bool

    @classmethod
    def on(cls, first: Footprint, second: Footprint) -> "Verdict":
        return cls(first, second, first.clashes_with(second))

    def still_holds(self, world: World) -> bool:
        return self.first.still_holds(world) and self.second.still_holds(world)


def value_of(world: World, variable: Variable) -> Any:
    return getattr(world, HOMES[variable[0]]).stored.get(variable[1])


def type_in(world: World, variable: Variable) -> Prefab | None:
    return held.prefab if type(held := value_of(world, variable)) is Entity else None


def is_whole(value: Any) -> bool:
    return type(value) is float and value.is_integer() and abs(value) < _MOST_COUNTED
