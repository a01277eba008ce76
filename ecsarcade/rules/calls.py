"""Reads a call of a game's own function or action."""

import ast
from dataclasses import replace
from typing import Any

from ecsarcade.rules import remote_calls
from ecsarcade.rules.routines import Routines
from ecsarcade.rules.signatures import ACTIONS, FUNCTIONS, Routine
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import ContentError, Fault, Place, nearest_word, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.habits import MODULES
from ecsarcade.schema.nodes import Map, Scalar, is_blank
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Run
from ecsarcade.schema.syntax import Mistake, attribute_of, keyword_of, source_of
from ecsarcade.schema.translator import Translator
from ecsarcade.schema.types import ANY, BOOLEAN, ENTITY, LIST, NUMBER, entity_of, list_of, may_fit
from ecsarcade.schema.values import INVALID
from ecsarcade.schema.variables import HOMES

_NEED_NO_WORLD = {t.Constant, t.Local, t.Located, t.With, t.Conditional, t.Logic, t.Truth}
_NEED_NO_WORLD |= {t.Comparison, t.Items, t.Item, t.Conformed}


class Calls(Routines):
    """What the translator and the reader of actions ask of `Vocabulary.routines`."""

    def function(self, context: Translator, node: ast.Call) -> t.Tree | None:
        """None if it is no call of the game's own."""
        scope, place, offset = context.scope, context.scalar.at(node.col_offset), node.col_offset
        try:
            if isinstance(node.func, ast.Attribute) and not context.shared_owner(node.func):
                name, offset = attribute_of(node.func, context.text)
                if not self.on_kind(None, FUNCTIONS) and name in scope.vocabulary.functions:
                    return None
                word = source_of(node.func.value, context.text)
                if word in MODULES and not context.is_local(word):
                    return None
                owner = context.visit(node.func.value, ENTITY)
                if not may_fit(owner.type, ENTITY) and not context.is_kind(node.func.value):
                    return None  # a method, as other languages' lists and texts have
                owner = context.fitted(owner, node.func.value, ENTITY)
                routine = self._own(owner, scope, FUNCTIONS, name)
            else:
                name = source_of(node.func, context.text)
                if not (routine := self.find(scope, FUNCTIONS, name, place)):
                    self._refuse_misuse(name, scope, FUNCTIONS)
                    return None
                owner, routine = self._bare(routine, scope)
            named = [keyword_of(each, context.text) for each in node.keywords]
            args = [context.visit(arg) for arg in (*node.args, *(k.value for k in node.keywords))]
            if routine is None:
                trees = self._remote(owner, (FUNCTIONS, name), named, args, scope)
                reason = f"{name}() is another entity's function"
                return context.in_play(t.Invoke(ANY, remote_calls.call, trees, reason))
            inner = replace(scope, formula_depth=context.depth)
            tree: t.Tree = self._in_line(routine, named, args, inner, place)
        except Fault as fault:
            raise Mistake(offset, str(fault)) from None
        return tree if _needs_no_world(tree) else context.in_play(tree)

    def search(self, context: Translator, node: ast.Call) -> t.Tree:
        """`connected(starts, neighbours)`."""
        scope, written = replace(context.scope, formula_depth=context.depth), node.args[1]
        name, place = source_of(written, context.text), context.scalar.at(written.col_offset)
        starts, before = context.expect(node.args[0], LIST), scope.vocabulary.called.steps
        routine = self.find(scope, FUNCTIONS, name.removeprefix("self."), place)
        if routine is None:
            hint = suggest(name, self.visible(scope, FUNCTIONS))
            raise Mistake(
                written.col_offset,
                f"connected() takes the bare name of one of your 'functions', from an item to a "
                f"list, and '{name[:60]}' is none{hint}",
            )
        # The neighbours may be of other kinds than the starts.
        is_of_entities = (starts.type.item or ANY).base == "entity"
        item = t.Local(ENTITY if is_of_entities else ANY, f"reached {context.depth}")
        try:
            body: t.Tree = self._in_line(routine, [], [item], scope, place)
        except Fault as fault:
            raise Mistake(written.col_offset, str(fault)) from None
        if body.type != ANY and not body.type.item:
            raise Mistake(written.col_offset, f"{name}() must give a list, not {body.type}")
        wanted, cost = list_of(item.type), 1 + scope.vocabulary.called.steps - before
        body = t.Conformed(wanted, t.Metered(LIST, body), wanted, scope.vocabulary.conform)
        return context.in_play(t.Search(wanted, t.Metered(LIST, starts), item.key, body, cost))

    def action(self, node: Map, scope: Scope) -> Block | None:
        """None if it is no call of the game's own. Raises `Fault`."""
        key, written = next(node.entries())
        owner_text, dot, name = key.text.strip().rpartition(".")
        routine = None if dot else self.find(scope, ACTIONS, name, key.place)
        is_of_entity = bool(dot) and owner_text not in HOMES
        if not (routine or (is_of_entity and self.on_kind(None, ACTIONS))):
            if len(node.values) == 1:
                self._refuse_misuse(key.text, scope, ACTIONS)
            return None
        if len(node.values) > 1:
            if node.values.keys() & scope.vocabulary.registry.actions.keys():
                return None
            raise Fault(f"one action to an item; its arguments go inside, as {key.text}: {{a: 1}}")
        if routine:
            owner, routine = self._bare(routine, scope)
        elif (value := expression(Scalar(key.at(0), owner_text), scope, ENTITY)) is INVALID:
            return []
        else:
            owner = value.tree
            routine = self._own(owner, scope, ACTIONS, name)
        if is_blank(written):
            raise Fault(f"'{key.text}' has no value; write its argument, or {{}} for none")
        named = list(written.values) if isinstance(written, Map) else []
        nodes = written.values.values() if isinstance(written, Map) else [written]
        values = [expression(each, scope) for each in nodes]
        if INVALID in values:
            return []
        args = [each.tree for each in values]
        if routine is None:
            trees = self._remote(owner, (ACTIONS, name), named, args, scope)
            return [Run(node.place, key.text, remote_calls.call, trees, is_built_in=False)]
        body: Block = self._in_line(routine, named, args, scope, key.place)
        return body

    def _is_self_known(self, scope: Scope) -> bool:
        """In a type's own rules it is. A scenario's self may be any heir."""
        me = scope.me
        assert me is not None
        return not (self.is_loaded and len(scope.vocabulary.by_kind[me.name]) > 1)

    def _bare(self, routine: Routine, scope: Scope) -> tuple[t.Tree, Routine | None]:
        is_known = routine.owner is None or self._is_self_known(scope)
        return t.Me(entity_of(scope.me.name if scope.me else None)), routine if is_known else None

    def _own(self, owner: t.Tree, scope: Scope, section: str, name: str) -> Routine | None:
        """Self's routine, if that is what `owner.name` is."""
        if not t.is_me(owner) or scope.me is None or not self._is_self_known(scope):
            return None
        own = self.of(scope.me, section)
        if name not in own and not scope.me.abstract:
            is_games = name in self.of(None, section)
            hint = "; the game's takes no 'self.'" if is_games else suggest(name, own)
            raise Fault(f"{scope.me.name} has no {section[:-1]} '{name}'{hint}")
        return own.get(name)

    def _in_line(
        self, routine: Routine, named: list[str], args: list[t.Tree], scope: Scope, place: Place
    ) -> Any:
        if routine.is_broken:
            raise ContentError([])
        given = routine.bind(len(args) - len(named), named)
        return self.write_out(routine, dict(zip(given, args, strict=True)), scope, place)

    def _remote(
        self,
        owner: t.Tree,
        what: tuple[str, str],
        named: list[str],
        args: list[t.Tree],
        scope: Scope,
    ) -> list[t.Tree]:
        """The arguments of `remote_calls.call`."""
        (section, name), kind = what, None if t.is_me(owner) else owner.type.of
        known = self.on_kind(kind, section)
        routines = [each for each in known if each.name == name]
        if not routines:
            hint = suggest(name, (each.name for each in known))
            who = f"{kind} has no" if kind else "no type has the"
            advice = hint or f"; add it to the type's '{section}'"
            raise Fault(f"{who} {section[:-1]} '{name[:60]}'{advice}")
        faults = [_misfit(each, len(args) - len(named), named) for each in routines]
        if all(faults):
            raise Fault(faults[0])
        if not scope.allows_random and any(self.draws_numbers(r, scope, set()) for r in routines):
            raise Fault(
                f"{name}() cannot be used here: it draws random numbers, and a text or a bot must "
                "leave those alone; put the result in a variable in a rule, and use that"
            )
        metered = [t.metered_if_sized(arg) for arg in args]
        return [owner, t.Constant(ANY, what), t.Constant(ANY, tuple(named)), *metered]

    def _refuse_misuse(self, name: str, scope: Scope, section: str) -> None:
        """Say what an unknown name is, if it is near one of the game's own."""
        built_in = getattr(scope.vocabulary.registry, section)
        if not self._homes or name in built_in:
            return
        head, own = name.partition("(")[0].strip(), self.visible(scope, section)
        if name.removeprefix("game.") in own:
            raise Fault(f"the game's {section} take no 'game.'; write {name.removeprefix('game.')}")
        if section == ACTIONS and head in own:
            raise Fault(f"an action takes its arguments after a colon, as in '{head}: 5'")
        if section == FUNCTIONS and name in self.visible(scope, ACTIONS):
            raise Fault(
                f"'{name}' is an action, which gives no value; write '- {name}: …' in a rule"
            )
        if section == ACTIONS and head in self.visible(scope, FUNCTIONS):
            raise Fault(f"'{head}' is a function; use it in an expression, as {head}(…)")
        if holder := next((r.owner for r in self.on_kind(None, section) if r.name == name), None):
            raise Fault(f"'{name}' is {holder.name}'s; put an entity in front, as in other.{name}")
        if nearest_word(name, [*own, *built_in]) in own:
            raise Fault(f"unknown {section[:-1]} '{name[:60]}'{suggest(name, own)}")


def _misfit(routine: Routine, unnamed: int, named: list[str]) -> str:
    try:
        routine.bind(unnamed, named)
    except Fault as fault:
        return "" if routine.is_broken else str(fault)
    return ""


def _needs_no_world(tree: t.Tree) -> bool:
    """Then a call with constant arguments can be worked out at load."""
    for part in t.walk(tree):
        if type(part) is t.Call:
            if part.function.needs_frame:
                return False
        elif type(part) is t.Arithmetic:
            if not {part.left.type, part.right.type} <= {NUMBER, BOOLEAN}:
                return False
        elif type(part) not in _NEED_NO_WORLD:
            return False
    return True
