"""The order in which to work out defaults that read one another, and their circles."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from ecsarcade.core.prefab import Prefab
from ecsarcade.core.registry import Registry
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import ContentError, Place, Problem
from ecsarcade.schema.values import Value

#: The component behind each property that is not named after it.
_BEHIND = dict.fromkeys(["vx", "vy", "speed", "heading"], "velocity")
_BEHIND |= dict.fromkeys(["width", "height"], "shape")
_LONGEST_CIRCLE_SHOWN = 12


class Read(NamedTuple):
    place: Place
    #: It always happens, and fails if it comes too early. Any other is in a branch, or gives 0.
    is_strict: bool


#: What each default reads. A variable is `self.size` or `game.score`, and a component `shape`.
Reads = dict[str, dict[str, Read]]


class Defaults:
    def __init__(self, reads: Reads, wishes: Collection[tuple[str, str]] = ()) -> None:
        #: In the order that holds where no read asks for another.
        self.reads = reads
        #: Pairs of which the first should come after the second, if the reads allow.
        self._wishes = wishes
        self.has_circle = any(reads.values()) and bool(self.circle(only_strict=False))

    def circle(self, given: Collection[str] = (), *, only_strict: bool) -> list[str]:
        """Each reads the next, and the last is the first again. Empty if there is none."""
        try:
            TopologicalSorter(self._needs(given, only_strict)).prepare()
        except CycleError as error:
            ring: list[str] = error.args[1][:0:-1]
            places = [self.reads[reader][read].place for reader, read in pairwise(ring + ring[:1])]
            first = places.index(min(places))
            return ring[first:] + ring[: first + 1]
        return []

    def problem(self, given: Collection[str] = ()) -> Problem | None:
        """An error for a circle that cannot be worked out, or else a warning for one that may."""
        if not self.has_circle:
            return None
        is_certain = bool(self.circle(given, only_strict=True))
        circle = self.circle(given, only_strict=is_certain)
        if not circle:
            return None
        place = self.reads[circle[0]][circle[1]].place
        if len(circle) > _LONGEST_CIRCLE_SHOWN:
            circle[_LONGEST_CIRCLE_SHOWN - 2 : -1] = ["…"]
        message = f"these defaults read each other in a circle: {' -> '.join(circle)}; "
        if is_certain:
            return Problem(
                place, message + "give one of them a value that reads none of the others"
            )
        return Problem(place, message + "one may be read before it has its value", "warning")

    def order(self, given: Collection[str] = ()) -> list[str]:
        """Each after those that it reads. A circle is cut at a read that is not strict."""
        needs, pairs = self._needs(given, only_strict=False), []
        if self.has_circle and self.circle(given, only_strict=False):
            turns = {name: turn for turn, name in enumerate(needs)}
            pairs = [(reader, read) for reader in needs for read in needs[reader]]
            pairs.sort(key=lambda pair: turns[pair[1]] > turns[pair[0]])
            needs = self._needs(given, only_strict=True)
        for later, earlier in [*pairs, *self._wishes]:
            is_open = earlier in needs and earlier not in needs[later]
            if is_open and later not in after_their_needs([earlier], needs):
                needs[later].append(earlier)
        return after_their_needs(list(needs), needs)

    def _needs(self, given: Collection[str], only_strict: bool) -> dict[str, list[str]]:
        return {
            reader: [
                name
                for name, read in reads.items()
                if name in self.reads and name not in given and read.is_strict >= only_strict
            ]
            for reader, reads in self.reads.items()
            if reader not in given
        }


def after_their_needs(names: list[str], needs: dict[str, list[str]]) -> list[str]:
    """Otherwise as given, since the order decides who draws which random number."""
    ordered: dict[str, None] = {}
    stack, opened = names[::-1], set()
    while stack:
        if (name := stack[-1]) in opened:
            ordered.setdefault(stack.pop())
        else:
            opened.add(name)
            stack += [need for need in needs[name][::-1] if need not in opened]
    return list(ordered)


def shared_defaults(owner: str, variables: Mapping[str, Value]) -> Defaults:
    """Those of the game's variables, or of a level's."""
    reads: Reads = {}
    for name, default in variables.items():
        own = reads.setdefault(f"{owner}.{name}", {})
        for tree, read in _walk(default.tree, Read(Place(""), True)):
            if type(tree) is t.Shared:
                _note(own, f"{tree.owner}.{tree.name}", read)
    return Defaults(reads)


@contextmanager
def naming_circles(
    owner: str, variables: Mapping[str, Value], given: Collection[str] = ()
) -> Iterator[None]:
    """If working out these variables fails and they have a circle, tell that as the cause."""
    try:
        yield
    except ContentError:
        problem = shared_defaults(owner, variables).problem([f"{owner}.{name}" for name in given])
        if problem and problem.severity == "error":
            raise ContentError([problem]) from None
        raise


def entity_defaults(prefab: Prefab, registry: Registry) -> Defaults:
    """All that is not in a type's template: variables, velocity, computed components, hooks."""
    components = prefab.components
    values = {f"self.{name}": value for name, value in prefab.vars.items() if not value.constant}
    computed = [name for name, value in components.items() if not value.constant]
    hooked = [name for name in components if registry.components[name].apply]
    for name in sorted(computed, key=lambda name: name != "velocity") + hooked:
        values[name] = components[name]
    reads: Reads = {}
    for name, value in values.items():
        own: dict[str, Read] = {}
        for tree, read in _walk(value.tree, Read(prefab.place, True)):
            if type(tree) is t.Member and type(tree.owner) is t.Me:
                needed, may_fail = _needed_by(tree, prefab, registry)
                _note(own, needed, Read(read.place, read.is_strict and may_fail))
        reads[name] = own
    # A hook that some read brings forward may still look at the velocity and the shape.
    turns = list(values)
    before = {name: turns[: turns.index(name)] for name in hooked}
    return Defaults(
        reads, [(h, n) for h in hooked for n in ("velocity", "shape") if n in before[h]]
    )


def _needed_by(member: t.Member, prefab: Prefab, registry: Registry) -> tuple[str, bool]:
    """What `self.NAME` needs, and whether it fails without it."""
    name, built_in = member.name, registry.properties.get(member.name)
    if name in prefab.vars or built_in is None:
        return f"self.{name}", built_in is None
    component = _BEHIND.get(name, name.partition(".")[0])
    if built_in.source is None:
        return component, name == "lifetime"
    is_in_template = component in prefab.fixed_parts  # its fields can be read before its hook
    has_default = built_in.source[0].implicit and component != "shape"
    return "" if is_in_template else component, not has_default


def _note(reads: dict[str, Read], name: str, read: Read) -> None:
    if name not in reads or read.is_strict > reads[name].is_strict:
        reads[name] = read


def _walk(tree: t.Tree, read: Read) -> Iterator[tuple[t.Tree, Read]]:
    if type(tree) is t.Located:
        read = read._replace(place=tree.place)
    yield tree, read
    is_choice = type(tree) in (t.Conditional, t.Logic, t.Comprehension)
    always = 1 if is_choice else 2 if type(tree) is t.Comparison else None
    for number, branch in enumerate(tree.branches()):
        is_sure = always is None or number < always
        yield from _walk(branch, read if is_sure else read._replace(is_strict=False))
