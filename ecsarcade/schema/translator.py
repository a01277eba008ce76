"""Checks an expression's tree against the short list of node kinds, and writes it as Python."""

import ast
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ecsarcade.schema import limits
from ecsarcade.schema.errors import suggest
from ecsarcade.schema.members import entity_member, shared_variable
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.operators import Code, binary, comparison, logic, unary
from ecsarcade.schema.scope import Function, Scope
from ecsarcade.schema.syntax import Mistake, attribute_of, source_of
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
    may_fit,
)
from ecsarcade.schema.words import BOOLEAN_WORDS, declared_name, means_name

SELF = "f.me"


_MISTAKEN = Code("...", ANY)


class Translator:
    """Translates one expression. `bound` collects the Python objects that the result calls."""

    def __init__(self, scalar: Scalar, scope: Scope) -> None:
        self.scalar = scalar
        self.text = scalar.text.strip()
        self.scope = scope
        self.bound: dict[str, Any] = {}
        self.uses_frame = False
        self._loop_names: dict[str, Code] = {}
        self._depth = 0
        #: When this is a list, mistakes are gathered in it and the translation goes on.
        self.mistakes: list[Mistake] | None = None

    def expect(self, node: ast.expr, expected: Type) -> Code:
        """Translate a node, and see to it that the result has the expected type."""
        code = self.visit(node, expected)
        if always_fits(code.type, expected) or code is _MISTAKEN:
            return code
        if expected == BOOLEAN and isinstance(node, ast.BoolOp):
            return Code(f"bool({code.source})", BOOLEAN)
        if not may_fit(code.type, expected):
            written = source_of(node, self.text)[:60]
            raise Mistake(node.col_offset, f"expected {expected}, but '{written}' is {code.type}")
        conform, wanted = self._bind(self.scope.vocabulary.conform), self._bind(expected)
        source = code.source if code.type == NAME else self.metered(code, expected)
        return Code(f"{conform}({source}, {wanted})", ANY if expected.options else expected)

    def visit(self, node: ast.expr, hint: Type = ANY) -> Code:
        """Translate a node. `hint` tells bare words which names to look among."""
        translate = _ALLOWED.get(type(node))
        if translate is None:
            written = source_of(node, self.text)[:60]
            advice = "; a list takes brackets: [1, 2]" if isinstance(node, ast.Tuple) else ""
            raise Mistake(node.col_offset, f"'{written}' is not allowed in an expression{advice}")
        self._depth += 1
        if self._depth > limits.EXPRESSION_DEPTH:
            raise Mistake(0, f"past the expression nesting limit of {limits.EXPRESSION_DEPTH}")
        try:
            code = translate(self, node, hint)
        except Mistake as mistake:
            if self.mistakes is None:
                raise
            self.mistakes.append(mistake)
            code = _MISTAKEN
        finally:
            self._depth -= 1
        return code

    def shared_owner(self, node: ast.Attribute) -> str | None:
        """'game' or 'level', when that is what stands before the dot."""
        word = source_of(node.value, self.text)
        is_local = word in self.scope.locals or word in self._loop_names
        return word if word in ("game", "level") and not is_local else None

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
        is_local = word in self.scope.locals or word in self._loop_names
        return not is_local and self.scope.vocabulary.is_declared(word, "kind")

    def _hides_component(self, owner: ast.expr, name: str, variable: Type) -> bool:
        """Whether `owner.name.field` goes through a variable that is named like a component."""
        me, outlines = self.scope.me, self.scope.vocabulary.by_kind[None]
        if me and not me.abstract and source_of(owner, self.text) == "self":
            return name in me.vars and may_fit(me.vars[name], ENTITY)
        return may_fit(variable, ENTITY) and not any(name in o.components for o in outlines)

    def _bind(self, thing: object) -> str:
        name = f"b{len(self.bound)}"
        self.bound[name] = thing
        return name

    def frame(self, path: str) -> str:
        self.uses_frame = True
        return f"f{path}"

    def metered(self, code: Code, expected: Type = LIST) -> str:
        if code.type.base not in ("any", "list") or expected in (NUMBER, VECTOR, ENTITY):
            return code.source
        return f"ops.metered({self.frame('.world')}, {code.source})"

    def _constant(self, node: ast.Constant, hint: Type) -> Code:
        if isinstance(node.value, str):
            return Code(repr(source_of(node, self.text)[1:-1]), NAME)
        if type(node.value) not in (int, float):
            raise Mistake(node.col_offset, f"'{source_of(node, self.text)}' is not a value")
        assert isinstance(node.value, int | float)
        if node.value > 1e308 or not math.isfinite(node.value):
            raise Mistake(node.col_offset, "this is not a finite number")
        return Code(repr(float(node.value)), NUMBER)

    def _name(self, node: ast.Name, hint: Type) -> Code:
        word, scope = source_of(node, self.text), self.scope
        if word in self._loop_names:
            if not means_name(scope, word, self._loop_names[word].type, hint):
                return self._loop_names[word]
        elif word in scope.locals:
            key, type_ = scope.locals[word]
            if not means_name(scope, word, type_, hint):
                return Code(self.frame(f".names[{key!r}]"), type_)
        if word == "self" and scope.me:
            return Code(self.frame(".me"), entity_of(scope.me.name))
        if word in BOOLEAN_WORDS:
            return Code(str(BOOLEAN_WORDS[word]), BOOLEAN)
        if word == "none" and not (hint.of and scope.vocabulary.is_declared(word, hint.of)):
            return Code("None", ENTITY)
        place = self.scalar.at(node.col_offset)
        return Code(repr(word), declared_name(scope, word, hint, place, node.col_offset), word)

    def _attribute(self, node: ast.Attribute, hint: Type) -> Code:
        if shared := self.shared_owner(node):
            name, offset = attribute_of(node, self.text)
            type_ = shared_variable(self.scope, shared, name, offset)
            variables = self.frame(f".world.{shared}_vars")
            return Code(f"ops.variable({variables}, {name!r}, {shared!r})", type_)
        owner_node, name, offset = self.split_member(node)
        owner = self.expect(owner_node, either(ENTITY, LIST) if name in ("x", "y") else ENTITY)
        if owner is _MISTAKEN:
            return owner
        if is_list(owner.type):
            return Code(f"ops.member({owner.source}, {name!r}, None)", owner.type.item or ANY)
        is_self = owner.source == SELF
        member = entity_member(self.scope, owner.type, is_self, name, offset)
        getter = self._bind(member.property.get) if member.property else "None"
        if is_self and not member.may_be_variable:
            return Code(f"{getter}({SELF})", member.type)
        type_ = ANY if owner.type == ANY else member.type
        return Code(f"ops.member({owner.source}, {name!r}, {getter})", type_)

    def _subscript(self, node: ast.Subscript, hint: Type) -> Code:
        items = self.visit(node.value, list_of(hint))
        if not may_fit(items.type, either(LIST, NAME)):
            raise Mistake(node.col_offset, f"only a list has items, and this is {items.type}")
        index = self.expect(node.slice, NUMBER)
        return Code(f"ops.item({items.source}, {index.source})", items.type.item or ANY)

    def _list(self, node: ast.List, hint: Type) -> Code:
        if hint == VECTOR and len(node.elts) != 2:
            raise Mistake(node.col_offset, f"a vector has two numbers, not {len(node.elts)}")
        items = [self.visit(item, hint.item or ANY) for item in node.elts]
        source = "(" + "".join(f"{item.source}, " for item in items) + ")"
        return Code(source, list_type([item.type for item in items]))

    def _listcomp(self, node: ast.ListComp, hint: Type) -> Code:
        outer = self._loop_names
        clauses: list[str] = []
        cost = 1 + len(source_of(node, self.text)) // 30
        for loop in node.generators:
            if not isinstance(loop.target, ast.Name):
                raise Mistake(loop.target.col_offset, "'for' takes one name")
            items = self.expect(loop.iter, LIST)
            variable = Code(f"v{self._depth}_{len(clauses)}", items.type.item or ANY)
            self._loop_names = {**self._loop_names, source_of(loop.target, self.text): variable}
            world = self.frame(".world")
            clauses.append(f"for {variable.source} in ops.looped({world}, {items.source}, {cost})")
            clauses += [f"if {self.visit(test, CONDITION).source}" for test in loop.ifs]
            if len(clauses) > 12:
                raise Mistake(node.col_offset, "past the nesting limit of 12 'for' and 'if' parts")
        element = self.visit(node.elt, hint.item or ANY)
        self._loop_names = outer
        source = f"tuple([{element.source} {' '.join(clauses)}])"
        return Code(self.metered(Code(source, LIST)), list_of(element.type))

    def _ifexp(self, node: ast.IfExp, hint: Type) -> Code:
        test = self.visit(node.test, CONDITION)
        yes, no = self.visit(node.body, hint), self.visit(node.orelse, hint)
        source = f"({yes.source} if {test.source} else {no.source})"
        return Code(source, common([yes.type, no.type]))

    def _call(self, node: ast.Call, hint: Type) -> Code:
        function = self._function(node)
        params = list(function.params.values())
        params += params[-1:] * (len(node.args) - len(params))
        if function.name == "choice" and hint.base == "name":
            params = [list_of(hint)]
        args = [self.expect(arg, param) for arg, param in zip(node.args, params, strict=False)]
        if function.watches and self.scope.me:
            kinds = [args[0].word] if args[0].word else self.scope.vocabulary.names["kind"]
            self.scope.me.watched.update(kinds)
            watch = f"watched by {self.scope.me.name}", args[0].word or ""
            for use in (("function", function.name), watch):
                self.scope.vocabulary.note_use(*use, self.scalar.place)
        returns = function.returns
        if callable(returns):
            # A kind's own name says which entities come back.
            returns = returns([list_of(entity_of(a.word)) if a.word else a.type for a in args])
        sources = [self.frame("")] * function.needs_frame + [arg.source for arg in args]
        return Code(f"{self._bind(function.run)}({', '.join(sources)})", returns)

    def _function(self, node: ast.Call) -> Function:
        name, functions = source_of(node.func, self.text), self.scope.vocabulary.functions
        if name not in functions:
            hint = suggest(name.rpartition(".")[2], functions)
            raise Mistake(node.col_offset, f"unknown function '{name[:60]}'{hint}")
        function = functions[name]
        most = math.inf if function.repeats else len(function.params)
        if node.keywords or not len(function.params) - function.optional <= len(node.args) <= most:
            usage = f"{name}({', '.join(function.params)})"
            raise Mistake(node.col_offset, f"wrong arguments; write {usage}")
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
_ALLOWED: dict[type, Callable[[Translator, Any, Type], Code]] = {
    ast.Constant: Translator._constant,
    ast.Name: Translator._name,
    ast.Attribute: Translator._attribute,
    ast.Subscript: Translator._subscript,
    ast.List: Translator._list,
    ast.ListComp: Translator._listcomp,
    ast.IfExp: Translator._ifexp,
    ast.Call: Translator._call,
    ast.BoolOp: logic,
    ast.UnaryOp: unary,
    ast.BinOp: binary,
    ast.Compare: comparison,
}


def list_type(items: list[Type]) -> Type:
    return VECTOR if items == [NUMBER, NUMBER] else list_of(common(items))


def without_random(scope: Scope) -> Scope:
    """The scope of what is worked out while drawing, long after its rule's names are gone."""
    return replace(scope, allows_random=False, locals={}, outlived=frozenset(scope.locals))
