"""A rule as loading leaves it, and the rules of one owner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from ecsarcade.core.clock import ticks
from ecsarcade.schema.errors import Place
from ecsarcade.schema.statements import Block
from ecsarcade.schema.tree import Tree
from ecsarcade.schema.values import Value

#: The bare names that a trigger gives, such as `other`.
Names = dict[str, Any] | None
#: `run(world, me, names)` tells whether the rule's `if` let it run. To go on after a `wait`,
#: `names` are the bare names that it had, and a fourth argument is the wait's number.
Compiled = Callable[..., bool]
#: `loop(world, entities, other, apart, rates)` runs a type's `tick` rules, or tests its `when`
#: rules, for each of some entities of it that lives, which saves several calls for each. For `tick`
#: rules, one whose row is `apart` is passed to `other` instead, and one that is frozen is skipped:
#: by `rates`, or if that is None, by its rate now.
Loop = Callable[..., None]


class ColumnLoop(Protocol):
    """An `each` or a comprehension of a rule, which may run on the columns of its items."""

    #: What it needs from around it: self, and bare names.
    inputs: list[Tree]

    def is_worth(self, world: Any) -> bool: ...

    def run(self, world: Any, *inputs: Any) -> tuple[Any, ...] | None:
        """A comprehension's items. None if it has done nothing, and the plain loop must run."""


class RuleCompiler(Protocol):
    column_loop: Callable[["Rule", Any], ColumnLoop | None]

    def rule(self, rule: "Rule", is_general: bool) -> Compiled: ...
    def loop(self, rules: list["Rule"]) -> Loop | None: ...
    def measure(self, rule: "Rule") -> Callable[[Any, Any], Any]: ...


@dataclass(eq=False)
class Rule:
    """It is compiled when it first runs, or by `compiler.ahead`, which keeps loading quick."""

    compiler: RuleCompiler
    place: Place
    on: str  # as written
    trigger: str
    body: Block
    cost: int
    given: tuple[str, ...] = ()  # the keys of the bare names that it starts with
    subject: str | None = None  # the kind, control, side or signal that the trigger names
    measure: Value | None = None  # the seconds of `every` and `after`, or the test of `when`
    condition: Value | None = None
    index: int = 0  # its turn among its owner's rules
    state: str | None = None
    name: str | None = None
    reads_normal: bool = False
    measure_cost: int = 0  # of the functions that `measure` calls
    #: The `Prefab` whose rule it is, if any. The compiled rule relies on its columns.
    prefab: Any = None
    #: The column of its timer, or of whether its `when` was true. Past the few that a type has,
    #: None: a record then holds that.
    column: int | None = None
    #: An edit has replaced it, and only its waits still run.
    is_outdated: bool = False
    run: Compiled = field(init=False)
    #: Like `run`, but for an entity of any type, and it tells the observer of each change.
    run_general: Compiled = field(init=False)
    #: `take_measure(world, me)` works out `measure`.
    take_measure: Callable[[Any, Any], Any] = field(init=False)

    def __post_init__(self) -> None:
        self.run, self.run_general = self._first_run, self._first_general_run
        self.take_measure = self._first_measure

    def compile_ahead(self) -> None:
        if self.run == self._first_run:
            self.run = self.compiler.rule(self, is_general=False)
        if self.measure and not self.measure.constant and self.take_measure == self._first_measure:
            self.take_measure = self.compiler.measure(self)

    def _first_run(self, *arguments: Any) -> bool:
        self.run = self.compiler.rule(self, is_general=False)
        return self.run(*arguments)

    def _first_general_run(self, *arguments: Any) -> bool:
        self.run_general = self.compiler.rule(self, is_general=True)
        return self.run_general(*arguments)

    def _first_measure(self, world: Any, me: Any) -> Any:
        self.take_measure = self.compiler.measure(self)
        return self.take_measure(world, me)

    @cached_property
    def fixed_ticks(self) -> int | None:
        """The wait of `every` or `after`, if it is a constant."""
        return ticks(self.measure.fixed) if self.measure and self.measure.constant else None

    @property
    def test_cost(self) -> int:
        """The work of testing a `when`."""
        return 1 + len(self.on) // 24 + self.measure_cost

    def __repr__(self) -> str:
        return f"<Rule '{self.on}' at {self.place}>"


class RuleBook:
    """One owner's rules, in order."""

    def __init__(self, rules: list[Rule]) -> None:
        self.all = rules
        self._selections: dict[tuple[str, ...], tuple[Rule, ...]] = {}
        # These are asked for in every tick.
        self.ticking, self.whens = self.on("tick"), self.on("when")
        self.controlled = self.on("press", "hold", "release")

    @cached_property
    def tick_loop(self) -> Loop | None:
        """None if there is no `tick` rule, or they do not fit in a loop."""
        return self.ticking[0].compiler.loop([*self.ticking]) if self.ticking else None

    @cached_property
    def when_loop(self) -> Loop | None:
        return self.whens[0].compiler.loop([*self.whens]) if self.whens else None

    def on(self, *triggers: str) -> tuple[Rule, ...]:
        found = self._selections.get(triggers)
        if found is None:
            found = tuple(rule for rule in self.all if rule.trigger in triggers)
            self._selections[triggers] = found
        return found
