"""A rule as loading leaves it, and the rules of one owner."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol

from ecsarcade.schema.errors import Place
from ecsarcade.schema.statements import Block
from ecsarcade.schema.values import Value

#: The bare names that a trigger gives, such as `other`.
Names = dict[str, Any] | None
#: `run(world, me, names)` tells whether the rule's `if` let it run. To go on after a `wait`,
#: `names` are the bare names that it had, and a fourth argument is the wait's number.
Compiled = Callable[..., bool]
#: `loop(world, entities, state, apart, other)` runs a `tick` rule, or tests a `when` rule, for each
#: of some entities that lives, is of its type, is in that state, and whose row is not `apart`. It
#: passes the rest to `other`. That saves a call for each.
Loop = Callable[..., None]


class RuleCompiler(Protocol):
    def rule(self, rule: "Rule", is_general: bool) -> Compiled: ...
    def loop(self, rule: "Rule") -> Loop | None: ...
    def measure(self, rule: "Rule") -> Callable[[Any, Any], Any]: ...


@dataclass(eq=False)
class Rule:
    """It is compiled when it first runs, which keeps loading quick."""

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
    def loop(self) -> Loop | None:
        """None for a `tick` rule that can wait, and for a `when` rule with no column."""
        return self.compiler.loop(self)

    @property
    def test_cost(self) -> int:
        """The work of testing a `when`."""
        return 1 + len(self.on) // 24

    def __repr__(self) -> str:
        return f"<Rule '{self.on}' at {self.place}>"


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
