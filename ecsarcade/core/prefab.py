"""An entity type as loading leaves it, and how its entities use their columns."""

from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from ecsarcade.core.columns import NO_TIMER, OwnColumns
from ecsarcade.core.parts import Parts
from ecsarcade.core.rule import Rule, RuleBook
from ecsarcade.schema.errors import Place
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.statements import waits_in
from ecsarcade.schema.types import BOOLEAN, NUMBER, Type
from ecsarcade.schema.values import Value

#: Components laid over an entity's own, by a state or a spawn. None switches one off.
Overlay = dict[str, Value | None]

# Every entity of a game pays for the columns of its largest type, so their number is bounded.
_MOST_VARIABLES, _MOST_WHENS, _MOST_TIMERS = 32, 8, 8


class State:
    """A type in one of its states, or in none: the rules that apply there."""

    def __init__(self, prefab: "Prefab", number: float) -> None:
        self.number = number
        self.name = name = list(prefab.states)[int(number) - 1] if number else None
        self.overlay: Overlay = {} if name is None else prefab.states[name]
        rules = [rule for rule in prefab.rules.all if rule.state in (None, name)]
        self.by_trigger: dict[str, list[Rule]] = {}
        for rule in rules:
            self.by_trigger.setdefault(rule.trigger, []).append(rule)
        self.ticking = self.by_trigger.get("tick", [])
        self.whens = self.by_trigger.get("when", [])
        self.controlled = [rule for rule in rules if rule.trigger in ("press", "hold", "release")]
        self.timed = [rule for rule in rules if rule.trigger in ("tick", "every", "after")]
        #: The rules whose timers start on entry.
        self.timers = [r for r in self.timed if r.trigger != "tick" and r.state == name]
        #: Whether a timer or a `when` of its own is kept in a record.
        self.has_records = any(r.state and r.column is None for r in self.timers + self.whens)
        #: The columns to reset on exit, with their values.
        self.resets = [
            (rule.column, 0.0 if rule.trigger == "when" else NO_TIMER)
            for rule in rules
            if rule.state is not None and rule.column is not None
        ]


class States(dict[float, State]):
    """By the value of the `STATE` column."""

    def __init__(self, prefab: "Prefab") -> None:
        self._prefab = prefab

    def __missing__(self, number: float) -> State:
        state = self[number] = State(self._prefab, number)
        return state


@dataclass(eq=False)
class Prefab:
    """A concrete entity type."""

    name: str
    index: int  # from 1
    place: Place
    bag: Map  # as merged, each value with its place
    kinds: tuple[str, ...]  # its name, its ancestors nearest first, then its tags
    vars: dict[str, Value]
    var_types: dict[str, Type]
    components: dict[str, Value]
    states: dict[str, Overlay]
    rules: RuleBook
    watched: set[str]
    cost: int
    #: What other entities can call, by section and name. Each is a `rules.remote_calls.Callee`.
    callees: dict[tuple[str, str], Any]
    # `lay_out` fills in the rest.
    own_columns: OwnColumns = field(init=False)
    #: The columns of its variables that are numbers, and of those that are true or false.
    number_columns: dict[str, int] = field(init=False)
    flag_columns: dict[str, int] = field(init=False)
    fixed_parts: Parts = field(init=False)
    fixed_variables: dict[str, Any] = field(init=False)
    state_numbers: dict[str, float] = field(init=False)
    in_state: States = field(init=False)
    #: Its rules and expressions as compiled for a crowd, each when it is first needed.
    for_crowds: dict[Hashable, Callable[..., Any]] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"<Prefab {self.name}>"


def lay_out(prefabs: list[Prefab], bits: dict[str, int]) -> None:
    """Give the variables, timers and `when` rules of a game's types their columns."""
    plans = [(prefab, *_slots(prefab)) for prefab in prefabs]
    own = OwnColumns(
        max((slot + 1 for *_, timers in plans for slot in timers.values()), default=0),
        max((len(names) + len(whens) for _, names, whens, _ in plans), default=0),
    )
    for prefab, names, whens, timers in plans:
        columns = {name: own.variable(slot) for slot, name in enumerate(names)}
        prefab.number_columns = {n: columns[n] for n in names if prefab.var_types[n] == NUMBER}
        prefab.flag_columns = {n: columns[n] for n in names if prefab.var_types[n] == BOOLEAN}
        for slot, rule in enumerate(whens, len(names)):
            rule.column = own.variable(slot)
        for rule, slot in timers.items():
            rule.column = own.due(slot)
        for rule in prefab.rules.all:
            rule.prefab = prefab
        fixed = {name: value.fixed for name, value in prefab.components.items() if value.constant}
        prefab.own_columns, prefab.fixed_parts = own, Parts.of(fixed, prefab.index, bits)
        prefab.fixed_variables = {n: v.fixed for n, v in prefab.vars.items() if v.constant}
        prefab.state_numbers = {name: float(n) for n, name in enumerate(prefab.states, 1)}
        prefab.in_state = States(prefab)


def _slots(prefab: Prefab) -> tuple[list[str], tuple[Rule, ...], dict[Rule, int]]:
    """The variables and `when` rules that get a column, and each timer's slot."""
    names = [name for name in prefab.vars if prefab.var_types[name] in (NUMBER, BOOLEAN)]
    timers, taken = {}, Counter[str | None]()
    for rule in prefab.rules.on("every", "after"):
        # States share slots. A rule that waits needs a record, to keep its turn among its waits.
        slot = taken[None] + (taken[rule.state] if rule.state else 0)
        if slot < _MOST_TIMERS and not any(waits_in(rule.body)):
            timers[rule] = slot
            taken[rule.state] += 1
    return names[:_MOST_VARIABLES], prefab.rules.on("when")[:_MOST_WHENS], timers
