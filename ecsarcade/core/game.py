"""A game as loading leaves it: checked, compiled and never changed by play."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from ecsarcade.revisions import in_force
from ecsarcade.schema.errors import Place, Problem
from ecsarcade.schema.nodes import Map, Scalar
from ecsarcade.schema.scope import Vocabulary
from ecsarcade.schema.values import Frame, Value

if TYPE_CHECKING:
    from ecsarcade.core.feature import Registry

T = TypeVar("T")
#: Runs some actions. If they can wait, it returns an iterator of the seconds to wait.
Step = Callable[[Frame], Iterator[float] | None]
#: Components laid over an entity's own, by a state or a spawn. None switches one off.
Overlay = dict[str, Value | None]


@dataclass(frozen=True, eq=False)
class Rule:
    place: Place
    on: str  # as written
    trigger: str
    subject: str | None  # the kind, control, side or signal that the trigger names
    measure: Value | None  # the seconds of `every` and `after`, or the test of `when`
    condition: Value | None
    body: Step
    cost: int
    index: int  # its turn among its owner's rules
    state: str | None = None
    name: str | None = None
    reads_normal: bool = False


class RuleBook:
    """One owner's rules, in order."""

    def __init__(self, rules: list[Rule]) -> None:
        self.all = rules
        self._selections: dict[tuple[str, ...], tuple[Rule, ...]] = {}

    def on(self, *triggers: str) -> tuple[Rule, ...]:
        found = self._selections.get(triggers)
        if found is None:
            found = tuple(rule for rule in self.all if rule.trigger in triggers)
            self._selections[triggers] = found
        return found


@dataclass(eq=False)
class Prefab:
    """A concrete entity type."""

    name: str
    index: int  # from 1
    place: Place
    bag: Map  # as merged, each value with its place
    kinds: tuple[str, ...]  # its name, its ancestors nearest first, then its tags
    vars: dict[str, Value]
    components: dict[str, Value]
    states: dict[str, Overlay]
    rules: RuleBook
    watched: set[str]
    cost: int

    @cached_property
    def fixed_parts(self) -> dict[str, Any]:
        return {name: value.fixed for name, value in self.components.items() if value.constant}


@dataclass(eq=False)
class Level:
    """A level, or an entry of a section that is written like one."""

    name: str
    place: Place
    bag: Map
    vars: dict[str, Value]
    settings: dict[str, Value]  # the game's, under its own
    placements: list[Step]
    rules: RuleBook  # the game's rules, then its own
    warnings: list[Problem] = field(default_factory=list)
    file: Path | None = None  # set when it came from outside the game
    assets: set[Path] = field(default_factory=set)  # the files that such a level names


@dataclass(eq=False)
class Game:
    """What `ecsarcade.load` returns."""

    name: str
    title: str
    size: tuple[int, int]
    path: Path
    mods: tuple[Path, ...]
    files: list[Path]  # the YAML files that were read
    document: Map  # all of them, merged
    library: Map
    registry: "Registry"
    vocabulary: Vocabulary
    about: dict[str, Any]  # the values of the features' game keys
    vars: dict[str, Value]
    prefabs: dict[str, Prefab]
    levels: dict[str, Level]
    #: By section, then by name: a `Value`, or a `Level` in a section that is written like levels.
    sections: dict[str, dict[str, Any]]
    #: Builds a level from a file outside the game.
    read_level: Callable[[Path], Level]
    #: Builds a further level from its name and its keys, which may extend the game's levels.
    make_level: Callable[[Scalar, Map], Level]
    warnings: list[Problem]
    #: The revision of the simulation that it was loaded under, and so plays by.
    revision: int = field(default_factory=in_force.get)
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _uses_seen: int = field(default=0, init=False)

    def derive(self, key: Hashable, work_out: Callable[["Game"], T]) -> T:
        """A fact about the content, worked out once for all levels and runs. Do not change it."""
        if self._uses_seen != len(self.vocabulary.uses):  # an outside level has added to it
            self._uses_seen, self._derived = len(self.vocabulary.uses), {}
        if key not in self._derived:
            self._derived[key] = work_out(self)
        found: T = self._derived[key]
        return found

    @property
    def components(self) -> frozenset[str]:
        """Those that some type, state, spawn or `set` gives to an entity."""
        return self.derive(_components, _components)

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _components(game: Game) -> frozenset[str]:
    uses, outlines = game.vocabulary.uses, game.vocabulary.outlines.values()
    given = frozenset(name for category, name in uses if category == "component")
    return given.union(*(outline.components for outline in outlines))
