"""The functions and actions of one game: finds them, checks each, and writes a call out in line.

A call becomes a copy of the body, typed by its arguments. So it costs what pasting would, and the
compilers, waits and snapshots know nothing of it. Only another entity's is called in play.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ecsarcade.core.rule import Rule
from ecsarcade.rules import remote_calls
from ecsarcade.rules.blocks import assigned_paths, block, cost_of, give_name
from ecsarcade.rules.compiling import COMPILER
from ecsarcade.rules.remote_calls import TOO_DEEP, Callee, given_key
from ecsarcade.rules.signatures import ACTIONS, FUNCTIONS, Routine, read_parameters
from ecsarcade.schema import limits
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import ContentError, Place, Problem, Report
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Map, Scalar, Seq
from ecsarcade.schema.scope import Outline, Scope, Vocabulary
from ecsarcade.schema.statements import Block, all_in
from ecsarcade.schema.types import ANY, BOOLEAN
from ecsarcade.schema.values import compiled

Arguments = dict[str, t.Tree]
_AS_CALLED = " as called here, at "


@dataclass
class _Checked:
    """A routine as read alone, for arguments of any type."""

    result: Any = None  # a function's tree, or an action's block
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    size: int = 0  # in steps of work, with all that it calls


class Routines:
    def __init__(self, vocabulary: Vocabulary, library: Path) -> None:
        self._vocabulary, self._library = vocabulary, library
        #: By the name of the type, or None for the game, and by section.
        self._homes: dict[tuple[str | None, str], dict[str, Routine]] = {}
        self._checked: dict[Routine, _Checked] = {}
        self._being_checked: list[Routine] = []
        self._total = 0
        self._place_of_excess: Place | None = None
        self.is_loaded = False
        #: Of the scenario or the level file that is being read. Each has the limit to itself.
        self._reading: Report | None = None

    def declare(self, bag: Map, owner: Outline | None) -> None:
        """`bag` is as `loading.routines` leaves it."""
        for section in (FUNCTIONS, ACTIONS):
            written = bag.values.get(section)
            for name, entry in written.values.items() if isinstance(written, Map) else ():
                if isinstance(entry, Seq) and isinstance(heading := entry.items[0], Scalar):
                    routine = Routine(section, name, heading, entry.items[1], owner)
                    home = owner.name if owner else None, section
                    self._homes.setdefault(home, {})[name] = routine
                    try:
                        routine.params = read_parameters(heading)
                    except ContentError as error:
                        self._vocabulary.report.include(error)
                        routine.is_broken = True

    def of(self, owner: Outline | None, section: str) -> dict[str, Routine]:
        return self._homes.get((owner.name if owner else None, section), {})

    def visible(self, scope: Scope, section: str) -> dict[str, Routine]:
        """Those that a bare name can call."""
        return self.of(None, section) | self.of(scope.me, section)

    def find(self, scope: Scope, section: str, name: str, place: Place) -> Routine | None:
        """A game's own hides a built-in, except from the library."""
        found = self.of(scope.me, section).get(name) or self.of(None, section).get(name)
        is_built_in = found and name in getattr(self._vocabulary.registry, section)
        return None if is_built_in and Path(place.file).parent == self._library else found

    def on_kind(self, kind: str | None, section: str) -> list[Routine]:
        by_kind = self._vocabulary.by_kind
        return [
            r for each in by_kind[kind] or by_kind[None] for r in self.of(each, section).values()
        ]

    def forget(self) -> None:
        """What was read before the variables had their types no longer holds."""
        self._checked, self._total, self._place_of_excess = {}, 0, None

    def check_all(self, owner: Outline | None) -> None:
        report = self._vocabulary.report
        for section in (FUNCTIONS, ACTIONS):
            for routine in self.of(owner, section).values():
                checked = self._check(routine, Scope(self._vocabulary), routine.heading.place)
                report.include(ContentError(checked.errors))
                for warning in checked.warnings:
                    report.warn(warning.place, warning.message)

    def callees(self, owner: Outline, rules: list[Rule]) -> dict[tuple[str, str], Callee]:
        """What others can call of a type. Each action joins its `rules`, so that it can wait."""
        self.check_all(owner)
        found = {}
        for name, routine in self.of(owner, FUNCTIONS).items():
            checked = self._checked[routine]
            if checked.result:
                value = compiled(checked.result, self._vocabulary.compiler)
                found[FUNCTIONS, name] = Callee(routine, value, checked.size)
        for name, routine in self.of(owner, ACTIONS).items():
            body, size = self._checked[routine].result or [], self._checked[routine].size
            rule = Rule(COMPILER, routine.heading.place, f"action {name}", "action", body, size)
            rule.index = len(rules)
            rules.append(rule)
            self._vocabulary.catalogue.append(rule)
            found[ACTIONS, name] = Callee(routine, rule, 0)
        return found

    def write_out(self, routine: Routine, args: Arguments, scope: Scope, place: Place) -> Any:
        """A function's tree or an action's block, for one call. Raises `ContentError`."""
        checked, vocabulary = self._check(routine, scope, place), scope.vocabulary
        if checked.errors or routine.is_broken:
            raise ContentError(checked.errors)
        if scope.prefix.count(":") >= limits.CALL_DEPTH:  # each call adds one
            raise ContentError.at(place, TOO_DEEP)
        if self.is_loaded and not scope.prefix and vocabulary.report is not self._reading:
            self._reading, self._total, self._place_of_excess = vocabulary.report, 0, None
        if self._total + checked.size > limits.CALLED_IN_ALL:
            self._place_of_excess = self._place_of_excess or place
            raise ContentError.at(
                self._place_of_excess,
                f"written out at each call, the game's functions and actions pass the limit of "
                f"{limits.CALLED_IN_ALL:,} steps",
            )
        self._total += (cost := cost_of(routine.body) + 1)
        vocabulary.called.steps += cost
        result, report = self._read(routine, scope, lambda name, inner: args.get(name))
        for error in report.errors[:1]:
            _, is_inner, cause = error.message.partition(_AS_CALLED)
            cause = cause if is_inner else f"{error.place}: {error.message}"
            raise ContentError.at(place, f"in '{routine.name}'{_AS_CALLED}{cause}")
        return result

    def draws_numbers(self, routine: Routine, scope: Scope, seen: set[Routine]) -> bool:
        """Whether a function may use chance, itself or through another entity's."""
        seen.add(routine)
        result = self._check(routine, scope, routine.heading.place).result
        for tree in t.walk(result) if result else ():
            if type(tree) is t.Call and tree.function.random:
                return True
            if type(tree) is t.Invoke and tree.run is remote_calls.call:
                what = tree.args[1]
                assert type(what) is t.Constant
                for other in self.on_kind(None, FUNCTIONS):
                    is_new = other.name == what.value[1] and other not in seen
                    if is_new and self.draws_numbers(other, scope, seen):
                        return True
        return False

    def _check(self, routine: Routine, caller: Scope, place: Place) -> _Checked:
        if routine in self._checked:
            return self._checked[routine]
        if routine in self._being_checked:
            ring = [each.name for each in self._being_checked[self._being_checked.index(routine) :]]
            advice = "write a 'while'" + " in an action, or use connected()" * (
                routine.section == FUNCTIONS
            )
            raise ContentError.at(
                place,
                f"recursion is not allowed: {' -> '.join([*ring, routine.name])}; {advice}",
            )
        if len(self._being_checked) >= limits.CALL_DEPTH:
            raise ContentError.at(place, TOO_DEEP)
        called, checked = self._vocabulary.called, _Checked()
        before = called.steps
        self._being_checked.append(routine)
        try:
            if not routine.is_broken:
                # It lies as deep as its first caller, which keeps Python's own stack bounded.
                alone = Scope(
                    self._vocabulary, depth=caller.depth, formula_depth=caller.formula_depth
                )
                checked.result, report = self._read(routine, alone, _from_a_caller(routine))
                checked.errors, checked.warnings = report.errors, report.warnings
        finally:
            self._being_checked.pop()
            steps, called.steps = called.steps - before, before
        if steps > limits.CALLED_BY_ONE and not checked.errors:
            message = (
                f"with all that it calls written out, '{routine.name}' passes the limit of "
                f"{limits.CALLED_BY_ONE:,} steps; put the calls that repeat in a loop"
            )
            checked.errors.append(Problem(routine.heading.place, message))
        checked.size = cost_of(routine.body) + 1 + steps
        self._checked[routine] = checked
        return checked

    def _read(
        self, routine: Routine, caller: Scope, argument: Callable[[str, Scope], t.Tree | None]
    ) -> tuple[Any, Report]:
        report, is_action = Report(), routine.section == ACTIONS
        scope = Scope(
            replace(caller.vocabulary, report=report),
            routine.owner,
            trigger=caller.trigger,
            allows_random=caller.allows_random,
            depth=caller.depth + is_action,
            formula_depth=caller.formula_depth,
            prefix=f"{caller.prefix}{routine.name} {caller.formula_depth}:",
        )
        assigned, lets = assigned_paths(routine.body) if is_action else {}, []
        for name, default in routine.params.items():
            value = argument(name, scope)
            if value is None:
                assert default is not None
                value = expression(default, scope).tree
            scope, let = give_name(name, value, scope, routine.heading.place, assigned)
            if (same := _standing_for(value)) and not let.is_settable:
                scope = replace(scope, meanings=scope.meanings | {let.key: same})
            if type(same) is not t.Me or let.is_settable:
                lets.append(let)
        if is_action:
            return _marked([*lets, *block(routine.body, scope)], routine), report
        body = expression(routine.body, scope).tree
        called = t.With(body.type, {let.key: let.value for let in lets}, body) if lets else body
        return t.Located(body.type, called, routine.heading.place), report


def _from_a_caller(routine: Routine) -> Callable[[str, Scope], t.Tree]:
    def argument(name: str, scope: Scope) -> t.Tree:
        given, default = t.Local(ANY, given_key(name)), routine.params[name]
        if default is None:
            return given
        is_absent = t.Invoke(BOOLEAN, remote_calls.is_absent, [given])
        return t.Conditional(ANY, is_absent, expression(default, scope).tree, given)

    return argument


def _standing_for(argument: t.Tree) -> t.Tree | None:
    """`self` and a declared word go into the body as they are, since much is quicker for them."""
    tree = t.bare(argument)
    is_word = type(tree) is t.Constant and type(tree.value) is str and tree.value.isidentifier()
    return tree if is_word or type(tree) is t.Me else None


def _marked(body: Block, routine: Routine) -> Block:
    for statement in all_in(body):
        statement.within = statement.within or routine.name
    return body
