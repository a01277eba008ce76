"""Everything that an expression or a field may name, at one spot in the content."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ecsarcade.schema.colors import is_color
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.errors import Fault, Place, Report, nearest_word, suggest
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.operations import is_vector, mention
from ecsarcade.schema.tree import Tree
from ecsarcade.schema.types import ANY, Type, common, type_of
from ecsarcade.schema.values import Compiler, Value


@dataclass
class Outline:
    """What is known of an entity type before its components and rules are checked."""

    name: str
    kinds: tuple[str, ...]
    states: tuple[str, ...]
    components: frozenset[str]  # those of its states too
    vars: dict[str, Type] = field(default_factory=dict)
    abstract: bool = False
    is_incomplete: bool = False  # a mistake, already reported, hides part of it
    watched: set[str] = field(default_factory=set)  # kinds whose contacts it needs


@dataclass
class Called:
    """Counts the work of the calls that are written out in line, for their rule to be charged."""

    steps: int = 0


@dataclass
class Vocabulary:
    """The declarations of one game."""

    report: Report
    registry: Any  # the features' declarations; a `core.feature.Registry`
    roots: list[Path]  # the folders whose files content may name
    functions: dict[str, Function]
    properties: dict[str, Property]
    compiler: Compiler
    names: dict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    #: The library's names by category, for suggestions. Only those in use are declared.
    spare_names: dict[str, list[str]] = field(default_factory=dict)
    #: Categories of which a mistake, already reported, hides some names. Any name passes in them.
    incomplete: set[str] = field(default_factory=set)
    game_vars: dict[str, Type] = field(default_factory=dict)
    level_vars: dict[str, Type] = field(default_factory=dict)  # of all levels together
    saved_vars: dict[str, Type] = field(default_factory=dict)
    outlines: dict[str, Outline] = field(default_factory=dict)
    by_kind: dict[str | None, list[Outline]] = field(default_factory=lambda: defaultdict(list))
    #: Each section's entries, in the order of the registry, as far as they are checked by now.
    sections: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Where each (category, name) is used, for the warnings of `check`.
    uses: dict[tuple[str, str], Place] = field(default_factory=dict)
    #: By the `id` of the node, which is kept so that the id stays its own.
    constant_defaults: dict[int, tuple[Node, Value]] = field(default_factory=dict)
    assets: set[Path] = field(default_factory=set)
    #: The rules and texts that a run can hold on to, in order of reading. A snapshot numbers them.
    catalogue: list[Any] = field(default_factory=list)
    routines: Any = None  # the game's own functions and actions; a `rules.calls.Calls`
    called: Called = field(default_factory=Called)
    record_fields: set[str] = field(default_factory=set)

    def declare(self, category: str, names: Iterable[str]) -> None:
        self.names[category].update(dict.fromkeys(names))

    def note_use(self, category: str, name: str, place: Place) -> None:
        self.uses.setdefault((category, name), place)

    def is_declared(self, name: str, category: str) -> bool:
        if category == "colour":
            return is_color(name)
        return name in self.names[category] or category in self.incomplete

    def unknown(self, name: str, category: str) -> str:
        """The message for a name that is not declared."""
        if category == "type" and name in self.names["kind"]:
            what = "abstract" if name in self.outlines else "a tag"
            known = [o.name for o in self.by_kind[name] if not o.abstract]
            options = f"; name one of {', '.join(known[:8])}" if known else ""
            return f"'{name}' is {what}, so it cannot be spawned{options}"
        if category == "type" and name in self.spare_names.get("abstract", ()):
            advice = f"extend it in 'entities', as in mine: {{extends: {name}}}"
            return f"the library's '{name}' is abstract, so it cannot be spawned; {advice}"
        if category == "colour" and name.startswith("#"):
            return f"'{name}' is not a colour; write six hex digits, as in \"#c80000\""
        known = [n for n in self.names[category] if category != "control" or n[2:3] != "_"]
        hint = suggest(name, known if name[2:3] != "_" else self.names[category])
        if "did you mean" not in hint and nearest_word(name, self.spare_names.get(category, ())):
            hint = suggest(name, self.spare_names[category])
        return f"unknown {'entity type' if category == 'type' else category} '{name}'{hint}"

    def var_type(self, kind: str | None, name: str) -> Type | None:
        """The type of a variable on entities of a kind, or of any kind; None if none has it."""
        types = [o.vars[name] for o in self.by_kind[kind] if name in o.vars]
        return common(types) if types else None

    def types_of(self, kind: str) -> tuple[str, ...]:
        """Those that can be spawned."""
        return tuple(each.name for each in self.by_kind.get(kind, ()) if not each.abstract)

    def conform(self, value: Any, expected: Type) -> Any:
        """Check at run time what could not be checked at load."""
        for option in expected.options or (expected,):
            if option.base == "vector":
                if is_vector(value):
                    return value
            elif option.base == type_of(value).base:
                if option.base == "name" and option.of and not self.is_declared(value, option.of):
                    raise Fault(self.unknown(value, option.of))
                if option.item and option.item != ANY:
                    for item in value:
                        self.conform(item, option.item)
                return value
        raise Fault(f"expected {expected}, not {mention(value)}")


@dataclass(frozen=True)
class Scope:
    vocabulary: Vocabulary
    me: Outline | None = None
    level_vars: dict[str, Type] | None = None  # when the level is known
    #: Bare names: each one's key in `Frame.names`, and its type.
    locals: dict[str, tuple[str, Type]] = field(default_factory=dict)
    #: The bare names of an enclosing rule that cannot be read here, each with why not.
    outlived: dict[str, str] = field(default_factory=dict)
    trigger: str | None = None
    allows_random: bool = True
    #: By key: the tree of a bare name that can be set, or of what a parameter stands for.
    meanings: dict[str, Tree] = field(default_factory=dict)
    prefix: str = ""  # keeps the keys of a called function or action apart from its caller's
    depth: int = 0  # of lists of actions within each other
    formula_depth: int = 0  # of the expression that calls this function
    is_in_loop: bool = False

    def error(self, place: Place, message: str) -> None:
        self.vocabulary.report.error(place, message)

    def with_local(self, name: str, type_: Type) -> tuple["Scope", str]:
        """A scope with one more bare name, and its key. An inner name leaves the outer intact."""
        key = self.locals[name][0] + "'" if name in self.locals else self.prefix + name
        meanings = {other: tree for other, tree in self.meanings.items() if other != key}
        return replace(self, locals={**self.locals, name: (key, type_)}, meanings=meanings), key
