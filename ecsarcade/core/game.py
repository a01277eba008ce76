"""A game as loading leaves it: checked, compiled and never changed by play."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from ecsarcade.core.columns import OwnColumns
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.registry import Registry
from ecsarcade.core.rule import RuleBook
from ecsarcade.revisions import in_force
from ecsarcade.schema.errors import Place, Problem
from ecsarcade.schema.nodes import Map, Scalar
from ecsarcade.schema.scope import Vocabulary
from ecsarcade.schema.values import Frame, Value

T = TypeVar("T")
#: Spawns a part of what a level starts with.
Placement = Callable[[Frame], None]


@dataclass(eq=False)
class Level:
    """A level, or an entry of a section that is written like one."""

    name: str
    place: Place
    bag: Map
    vars: dict[str, Value]
    settings: dict[str, Value]  # the game's, under its own
    placements: list[Placement]
    rules: RuleBook  # the game's rules, then its own
    warnings: list[Problem] = field(default_factory=list)
    file: Path | None = None  # set when it came from outside the game
    assets: set[Path] = field(default_factory=set)  # the files that such a level names
    catalogue: list[Any] = field(default_factory=list)  # and its `Vocabulary.catalogue`
    #: The next level in such a file.
    sequel: "Level | None" = field(default=None, repr=False)

    def in_turn(self) -> Iterator["Level"]:
        """This one, and those after it in its outside file."""
        level: Level | None = self
        while level:
            yield level
            level = level.sequel

    def onward_to(self, name: str) -> "Level":
        """The level of that name in `in_turn`, or else this one."""
        return next((level for level in self.in_turn() if level.name == name), self)


@dataclass(eq=False)
class Game:
    """What `ecsarcade.load` returns."""

    name: str
    title: str
    size: tuple[int, int]
    path: Path
    mods: tuple[Path, ...]
    #: The folder or file of the game and of each mod, with those that are packed in its zip.
    parts: tuple[Path, ...]
    files: list[Path]  # the YAML files that were read
    document: Map  # all of them, merged
    library: Map
    registry: Registry
    vocabulary: Vocabulary
    about: dict[str, Any]  # the values of the features' game keys
    vars: dict[str, Value]
    saved: dict[str, Value]  # the defaults of the saved variables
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
    #: How much of `vocabulary.catalogue` is from its own files. Tools may add more later.
    catalogue_size: int = field(init=False)
    _derived: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _uses_seen: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.catalogue_size = len(self.vocabulary.catalogue)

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

    def uses(self, category: str, *names: str) -> bool:
        """Whether any of its rules has one of these triggers or actions, say."""
        for name in names:  # noqa: SIM110 (systems ask in each tick, and `any` is slower)
            if (category, name) in self.vocabulary.uses:
                return True
        return False

    @property
    def reads_owners(self) -> bool:
        """Whether anything in it can ask for an entity's owner. If not, owners are no state."""
        return self.derive(_reads_owners, _reads_owners)

    @property
    def own_columns(self) -> OwnColumns:
        return next((prefab.own_columns for prefab in self.prefabs.values()), OwnColumns())

    def __repr__(self) -> str:
        return f"<Game {self.name}>"


def _reads_owners(game: Game) -> bool:
    components = game.registry.components
    is_read = game.uses("read property", "owner") or game.uses("shown property", "owner")
    return is_read or any(components[n].reads_owner for n in game.components & components.keys())


def _components(game: Game) -> frozenset[str]:
    uses, outlines = game.vocabulary.uses, game.vocabulary.outlines.values()
    given = frozenset(name for category, name in uses if category == "component")
    return given.union(*(outline.components for outline in outlines))
