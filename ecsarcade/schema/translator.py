"""Checks an expression's tree against the short list of node kinds, and makes it a `Tree`."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any, cast

from ecsarcade.revisions import in_force
from ecsarcade.schema import boards, habits, limits, list_syntax, records
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.members import entity_member, shared_variable
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.operators import binary, comparison, logic, unary
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, attribute_of, keyword_of, source_of
from ecsarcade.schema.tree import (
    Call,
    Comprehension,
    Conditional,
    Conformed,
    Constant,
    Invoke,
    Item,
    Items,
    Local,
    Loop,
    Me,
    Member,
    Metered,
    Shared,
    Tree,
    Truth,
)
from ecsarcade.schema.types import (
    ANY,
    BOOLEAN,
    CONDITION,
    ENTITY,
    LIST,
    NAME,
    NUMBER,
    VECTOR,
    Type,
    always_fits,
    common,
    either,
    entity_of,
    is_list,
    list_of,
    list_type,
    may_fit,
)
from ecsarcade.schema.words import BOOLEAN_WORDS, declared_name, means_name

_MISTAKEN = Constant(ANY, None)


class Translator:
    """Translates one expression. Unless it `uses_frame`, the result can be worked out at load."""

    def __init__(self, scalar: Scalar, scope: Scope) -> None:
        self.scalar = scalar
        self.text = scalar.text.strip()
        self.scope = scope
        self.uses_frame = False
        self._loop_names: dict[str, Tree] = {}
        self.depth = scope.formula_depth
        #: When this is a list, mistakes are gathered in it and the translation goes on.
        self.mistakes: list[Mistake] | None = None

    def expect(self, node: ast.expr, expected: Type) -> Tree:
        """Translate a node, and see to it that the result has the expected type."""
        return self.fitted(self.visit(node, expected), node, expected)

    def fitted(self, code: Tree, node: ast.expr, expected: Type) -> Tree:
        if always_fits(code.type, expected) or code is _MISTAKEN:
            return code
        if expected == BOOLEAN and isinstance(node, ast.BoolOp):
            return Truth(BOOLEAN, code)
        if not may_fit(code.type, expected):
            written = source_of(node, self.text)[:60]
            raise Mistake(node.col_offset, f"expected {expected}, but '{written}' is {code.type}")
        code = code if code.type == NAME else self.metered(code, expected)
        type_ = ANY if expected.options else expected
        return Conformed(type_, code, expected, self.scope.vocabulary.conform)

    def visit(self, node: ast.expr, hint: Type = ANY) -> Tree:
        """Translate a node. `hint` tells bare words which names to look among."""
        translate = _ALLOWED.get(type(node))
        if translate is None:
            written = source_of(node, self.text)[:60]
            advice = _IN_PLACE_OF.get(type(node), "")
            raise Mistake(node.col_offset, f"'{written}' is not allowed in an expression{advice}")
        self.depth += 1
        if self.depth > limits.EXPRESSION_DEPTH:
            callers = ", with the expressions that call it" * bool(self.scope.formula_depth)
            limit = limits.EXPRESSION_DEPTH
            raise Mistake(0, f"past the expression nesting limit of {limit}{callers}")
        try:
            code = translate(self, node, hint)
        except Mistake as mistake:
            if self.mistakes is None:
                raise
            self.mistakes.append(mistake)
            code = _MISTAKEN
        finally:
            self.depth -= 1
        return code

    def is_local(self, word: str) -> bool:
        return word in self.scope.locals or word in self._loop_names

    def shared_owner(self, node: ast.Attribute) -> str | None:
        """'game', 'level' or 'saved', when that is what stands before the dot."""
        word = source_of(node.value, self.text)
        return word if word in ("game", "level", "saved") and not self.is_local(word) else None

    def split_member(self, node: ast.Attribute) -> tuple[ast.expr, str, int]:
        """The owner, name and offset of `owner.name`, where the name may be like `look.color`."""
        name, offset = attribute_of(node, self.text)
        inner, vocabulary = node.value, self.scope.vocabulary
        if not isinstance(inner, ast.Attribute) or self.shared_owner(inner):
            return inner, name, offset
        head, start = attribute_of(inner, self.text)
        if head not in vocabulary.registry.components or head in vocabulary.properties:
            return inner, name, offset
        variable = vocabulary.var_type(None, head)
        if variable is None or (
            f"{head}.{name}" in vocabulary.properties
            and not self._hides_component(inner.value, head, variable)
        ):
            return inner.value, f"{head}.{name}", start
        return inner, name, offset

    def is_kind(self, node: ast.expr) -> bool:
        word = source_of(node, self.text)
        return not self.is_local(word) and self.scope.vocabulary.is_declared(word, "kind")

    def board_named(self, node: ast.expr) -> str | None:
        """A bare name hides a board."""
        word = source_of(node, self.text)
        is_board = word in self.scope.vocabulary.names["board"]
        return word if is_board and not self.is_local(word) else None

    def _hides_component(self, owner: ast.expr, name: str, variable: Type) -> bool:
        """Whether `owner.name.field` goes through a variable that is named like a component."""
        me, outlines = self.scope.me, self.scope.vocabulary.by_kind[None]
        variable_is_record = me and me.vars.get(name, ANY).base == "record"
        if variable_is_record and source_of(owner, self.text) == "self":
            return True
        if me and not me.abstract and source_of(owner, self.text) == "self":
            return name in me.vars and may_fit(me.vars[name], ENTITY)
        return may_fit(variable, ENTITY) and not any(name in o.components for o in outlines)

    def in_play(self, tree: Tree) -> Tree:
        """Note that a tree reads the world, or spends its work."""
        self.uses_frame = True
        return tree

    def metered(self, code: Tree, expected: Type = LIST) -> Tree:
        if code.type.base not in ("any", "list", "record") or expected in (NUMBER, VECTOR, ENTITY):
            return code
        return self.in_play(Metered(code.type, code))

    def _constant(self, node: ast.Constant, hint: Type) -> Tree:
        if isinstance(node.value, str):
            return Constant(NAME, source_of(node, self.text)[1:-1])
        if type(node.value) not in (int, float):
            raise Mistake(node.col_offset, f"'{source_of(node, self.text)}' is not a value")
        assert isinstance(node.value, int | float)
        if node.value > 1e308 or not math.isfinite(node.value):
            raise Mistake(node.col_offset, "this is not a finite number")
        return Constant(NUMBER, float(node.value))

    def _name(self, node: ast.Name, hint: Type) -> Tree:
        word, scope = source_of(node, self.text), self.scope
        if word in self._loop_names:
            if not means_name(scope, word, self._loop_names[word].type, hint):
                return self._loop_names[word]
        elif word in scope.locals:
            key, type_ = scope.locals[word]
            if not means_name(scope, word, type_, hint):
                return self.in_play(self._local(key, type_, hint))
        if word == "self" and scope.me:
            return self.in_play(Me(entity_of(scope.me.name)))
        if word in BOOLEAN_WORDS:
            return Constant(BOOLEAN, BOOLEAN_WORDS[word])
        if word == "none" and not (hint.of and scope.vocabulary.is_declared(word, hint.of)):
            return Constant(ENTITY, None)
        place = self.scalar.at(node.col_offset)
        return Constant(declared_name(scope, word, hint, place, node.col_offset), word, True)

    def _local(self, key: str, type_: Type, hint: Type) -> Tree:
        meant = self.scope.meanings.get(key) or Local(type_, key)
        if type(meant) is not Constant:
            return meant
        # A word that the place does not take may be for another branch, so it is left to play.
        wanted = next((o for o in hint.options or (hint,) if o.base == "name" and o.of), None)
        if wanted and wanted.of and self.scope.vocabulary.is_declared(meant.value, wanted.of):
            return Constant(wanted, meant.value, is_word=True)
        return Local(type_, key)

    def _attribute(self, node: ast.Attribute, hint: Type) -> Tree:
        if shared := self.shared_owner(node):
            name, offset = attribute_of(node, self.text)
            type_ = shared_variable(self.scope, shared, name, offset)
            return self.in_play(Shared(type_, shared, name))
        owner_node, name, offset = self.split_member(node)
        expected = either(ENTITY, LIST) if name in ("x", "y") else ENTITY
        owner = self.visit(owner_node, expected)
        if owner.type.base == "record":
            return records.read_field(owner, name, offset, self.scope)
        if owner is not _MISTAKEN and records.may_be_field(owner.type, name, self.scope):
            if built_in := self.scope.vocabulary.properties.get(name):
                self._note_property(name)
            return Member(ANY, owner, name, built_in)
        if is_list(owner.type) and name in ("length", "size", "len", "count"):
            raise Mistake(offset, f"a list has no '{name}'; write len(list)")
        owner = self.fitted(owner, owner_node, expected)
        if owner is _MISTAKEN:
            return owner
        if is_list(owner.type):
            return Member(owner.type.item or ANY, owner, name)
        member = entity_member(self.scope, owner.type, type(owner) is Me, name, offset)
        if member.property:
            self._note_property(name)
        type_ = ANY if owner.type == ANY else member.type
        return Member(type_, owner, name, member.property, member.may_be_variable)

    def _note_property(self, name: str) -> None:
        # Only a text or a bot is denied chance, and neither decides play.
        use = "read property" if self.scope.allows_random else "shown property"
        self.scope.vocabulary.note_use(use, name, self.scalar.place)

    def _record(self, node: ast.Dict, hint: Type) -> Tree:
        names = records.field_names(node, lambda key: source_of(key, self.text))
        try:
            wanted = zip(records.wanted_fields(names, hint).items(), node.values, strict=True)
            fields = {name: self.expect(value, type_) for (name, type_), value in wanted}
            tree = records.record_tree(fields, self.scope, self.scalar.at(node.col_offset))
        except Fault as fault:
            raise Mistake(node.col_offset, str(fault)) from None
        return tree if type(tree) is Constant else self.in_play(tree)

    def _subscript(self, node: ast.Subscript, hint: Type) -> Tree:
        if board := self.board_named(node.value):
            if isinstance(node.slice, ast.Tuple | ast.Slice):
                raise Mistake(node.col_offset, f"a cell is a list: write {board}[[column, row]]")
            read = boards.ReadCell(board, self.scope.vocabulary.sections)
            cell = self.expect(node.slice, VECTOR)
            return self.in_play(Invoke(ANY, read, [cell], "it reads a board"))
        items = self.visit(node.value, hint if isinstance(node.slice, ast.Slice) else list_of(hint))
        if not may_fit(items.type, either(LIST, NAME)):
            advice = "; read a field as record.field" * (items.type.base == "record")
            message = f"only a list has items, and this is {items.type}{advice}"
            raise Mistake(node.col_offset, message)
        if isinstance(node.slice, ast.Slice):
            return list_syntax.slice_of(self, items, node.slice)
        return Item(items.type.item or ANY, items, self.expect(node.slice, NUMBER))

    def _list(self, node: ast.List, hint: Type) -> Tree:
        if hint == VECTOR and len(node.elts) != 2:
            raise Mistake(node.col_offset, f"a vector has two numbers, not {len(node.elts)}")
        items = [self.visit(item, hint.item or ANY) for item in node.elts]
        type_ = list_type([item.type for item in items])
        values = [item.value for item in items if type(item) is Constant]
        return Constant(type_, tuple(values)) if len(values) == len(items) else Items(type_, items)

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp, hint: Type) -> Tree:
        outer = self._loop_names
        clauses: list[Tree] = []
        called = self.scope.vocabulary.called
        before = called.steps
        cost = 1 + len(source_of(node, self.text)) // 30
        for loop in node.generators:
            if not isinstance(loop.target, ast.Name):
                raise Mistake(loop.target.col_offset, f"'for' takes one name; {habits.PAIRS}")
            items = self.expect(loop.iter, LIST)
            variable = Local(items.type.item or ANY, f"item {self.depth} {len(clauses)}")
            self._loop_names = {**self._loop_names, source_of(loop.target, self.text): variable}
            clauses.append(Loop(variable.type, variable.key, items, cost))
            clauses += [self.visit(test, CONDITION) for test in loop.ifs]
            if len(clauses) > 12:
                raise Mistake(node.col_offset, "past the nesting limit of 12 'for' and 'if' parts")
        element = self.visit(node.elt, hint.item or ANY)
        self._loop_names = outer
        for clause in clauses:
            if type(clause) is Loop:
                clause.cost += called.steps - before
        type_ = list_of(element.type)
        return self.in_play(Metered(type_, Comprehension(type_, clauses, element)))

    def _ifexp(self, node: ast.IfExp, hint: Type) -> Tree:
        test = self.visit(node.test, CONDITION)
        yes, no = self.visit(node.body, hint), self.visit(node.orelse, hint)
        return Conditional(common([yes.type, no.type]), test, yes, no)

    def _call(self, node: ast.Call, hint: Type) -> Tree:
        routines = self.scope.vocabulary.routines
        if own := routines.function(self, node):
            return cast(Tree, own)
        function = self._function(node)
        if function.form == "keyed":
            return list_syntax.keyed(self, node, function)
        if function.form == "search":
            return cast(Tree, routines.search(self, node))
        params = list(function.params.values())
        params += params[-1:] * (len(node.args) - len(params))
        if function.name == "choice" and hint.base == "name":
            params = [list_of(hint)]
        if function.form == "board" and (board := self.board_named(node.args[0])):
            params = boards.parameters_for(board, params, node.args)
        args = [self.expect(arg, param) for arg, param in zip(node.args, params, strict=False)]
        words = [arg.value if type(arg) is Constant and arg.is_word else None for arg in args]
        note_use = self.scope.vocabulary.note_use
        if self.scope.me or not function.watches:
            note_use("function", function.name, self.scalar.place)
        if function.watches and self.scope.me:
            kinds = [words[0]] if words[0] else self.scope.vocabulary.names["kind"]
            self.scope.me.watched.update(kinds)
            note_use(f"watched by {self.scope.me.name}", words[0] or "", self.scalar.place)
        if function.name == "types" and words[0]:
            note_use("listed kind", words[0], self.scalar.place)
        returns = function.returns
        if callable(returns):
            # A kind's own name says which entities come back.
            named = zip(words, args, strict=True)
            returns = returns([list_of(entity_of(word)) if word else a.type for word, a in named])
        self.uses_frame |= function.needs_frame
        return Call(returns, function, args, in_force.get())

    def _function(self, node: ast.Call) -> Function:
        name, functions = source_of(node.func, self.text), self.scope.vocabulary.functions
        if name not in functions:
            hint = habits.function_advice(name, functions)
            raise Mistake(node.col_offset, f"unknown function '{name[:60]}'{hint}")
        function = functions[name]
        most = math.inf if function.repeats else len(function.params)
        if node.keywords or not len(function.params) - function.optional <= len(node.args) <= most:
            keywords = [keyword_of(each, self.text) for each in node.keywords]
            advice = habits.argument_advice(function, keywords)
            raise Mistake(node.col_offset, f"wrong arguments; {advice}")
        if name == "all" and isinstance(node.args[0], ast.ListComp | ast.GeneratorExp):
            advice = "to test every item of a list, write all_true(…)"
            raise Mistake(node.col_offset, f"all() gives the entities of a kind; {advice}")
        if function.random and not self.scope.allows_random:
            raise Mistake(
                node.col_offset,
                f"{name}() cannot be used here: a text or a bot must leave the game's random "
                "numbers alone; put the result in a variable in a rule, and use that",
            )
        if function.needs_self and self.scope.me is None:
            raise Mistake(node.col_offset, f"{name}() needs a self, and there is none here")
        return function


#: The short list: nothing else in Python's syntax is let through.
_ALLOWED: dict[type, Callable[[Translator, Any, Type], Tree]] = {
    ast.Constant: Translator._constant,
    ast.Name: Translator._name,
    ast.Attribute: Translator._attribute,
    ast.Subscript: Translator._subscript,
    ast.List: Translator._list,
    ast.ListComp: Translator._listcomp,
    ast.GeneratorExp: Translator._listcomp,
    ast.Dict: Translator._record,
    ast.IfExp: Translator._ifexp,
    ast.Call: Translator._call,
    ast.BoolOp: logic,
    ast.UnaryOp: unary,
    ast.BinOp: binary,
    ast.Compare: comparison,
}
_IN_PLACE_OF: dict[type, str] = {
    ast.Tuple: "; a list takes brackets: [1, 2]",
    ast.JoinedStr: "; join texts with +, as in 'SCORE ' + text(game.score)",
}


def without_random(scope: Scope) -> Scope:
    """The scope of what is worked out while drawing, long after its rule's names are gone."""
    why = "is gone by the time this is drawn; keep it in a variable, and show that"
    outlived = scope.outlived | dict.fromkeys(scope.locals, why)
    return replace(scope, allows_random=False, locals={}, outlived=outlived)
