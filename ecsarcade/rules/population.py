"""Actions that make and destroy entities."""

from dataclasses import replace

from ecsarcade.core.destroying import entities_in
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.spawning import carry_out
from ecsarcade.rules.blocks import check_local_name
from ecsarcade.rules.overlays import read_overlay
from ecsarcade.schema import statements
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import (
    Expression,
    Field,
    JsonSchema,
    MapOf,
    Name,
    Number,
    Record,
    Text,
    Vector,
)
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar
from ecsarcade.schema.scope import Outline, Scope
from ecsarcade.schema.tree import Invoke
from ecsarcade.schema.types import ANY, ENTITY, LIST, NAME, either, entity_of
from ecsarcade.schema.values import INVALID, Value, constant, record_of


class _Components(Field):
    def summary(self) -> str:
        return "a map of components"

    def json_schema(self) -> JsonSchema:
        return {"$ref": "#/$defs/components"}


class Spawn(Record):
    """A spawn, as an action, an item of `place` or an entry of a map's legend."""

    def __init__(self, doc: str = "") -> None:
        fields: dict[str, Field] = {
            "type": Name("type", "What to spawn."),
            "at": Vector("Where. By default, `self.position`.", None),
            "velocity": Vector("Instead of its type's.", None),
            "speed": Number("Instead of its type's.", None),
            "heading": Number("Instead of its type's.", None),
            "vars": MapOf(Expression(ANY), "Instead of their defaults.", {}),
            "with": _Components(
                "Components laid over its type's. Here `self` is the new entity.", None
            ),
        }
        super().__init__(fields, doc, shorthand="type")

    def parts(self, node: Node, scope: Scope) -> dict[str, Value]:
        node = self.expand(node)
        if not isinstance(node, Map):
            raise self.wrong(node)
        plain = node.without("vars", "with")
        for key in list(plain.keys.values()):
            if key.text not in self.fields and (advice := _misplaced(key.text, scope)):
                scope.error(key.place, f"a spawn has no '{key.text}'; {advice}")
        parts = super().parts(plain, scope)
        outline = scope.vocabulary.outlines.get(parts["type"].fixed) if "type" in parts else None
        if "vars" in node.values:
            parts["vars"] = _variables(node.values["vars"], scope, outline)
        if "with" in node.values and parts.get("type") is not INVALID:
            parts["with"] = _overlay(node.values["with"], scope, outline)
        _note_given(node, outline, scope)
        return parts


def _note_given(spawn: Map, outline: Outline | None, scope: Scope) -> None:
    """For `check`: a circle of defaults is sound where the spawn gives one of them."""
    variables = spawn.values.get("vars")
    given = [f"self.{name}" for name in variables.values] if isinstance(variables, Map) else []
    words = [outline.name if outline else "", *given, *spawn.only("velocity").values]
    scope.vocabulary.note_use("spawn", " ".join(words), spawn.place)


def _misplaced(key: str, scope: Scope) -> str:
    if key in ("position", "pos", "x", "y"):
        return "did you mean at: [x, y]?"
    if scope.vocabulary.var_type(None, key):
        return f"did you mean vars: {{{key}: …}}?"
    return f"did you mean with: {{{key}: …}}?" * (key in scope.vocabulary.registry.components)


def _variables(node: Node, scope: Scope, outline: Outline | None) -> Value:
    if not isinstance(node, Map):
        return MapOf(Expression(ANY)).parse(node, scope)
    values = {}
    for key, written in node.entries():
        type_ = outline.vars.get(key.text) if outline else scope.vocabulary.var_type(None, key.text)
        if type_ is None:
            outlines = [outline] if outline else scope.vocabulary.by_kind[None]
            hint = suggest(key.text, (name for each in outlines for name in each.vars))
            owner = f"{outline.name} has no" if outline else "no type has the"
            scope.error(
                key.place, f"{owner} variable '{key.text}'{hint or '; declare it in its vars'}"
            )
        values[key.text] = expression(written, scope, type_ or ANY)
    return record_of(values)


def _overlay(node: Node, scope: Scope, outline: Outline | None) -> Value:
    if isinstance(node, Broken):
        return INVALID
    if not isinstance(node, Map) or outline is None:
        raise Fault("'with' takes a map of components, and needs a type that is named outright")
    for key in node.keys.values():
        scope.vocabulary.note_use(f"given {key.text}", outline.name, key.place)
    why = "cannot be read in 'with', where self is the new entity; pass it in the spawn's 'vars'"
    inner = replace(scope, me=outline, locals={}, outlived=dict.fromkeys(scope.locals, why))
    return constant(read_overlay(node, inner, outline.components, in_state=False))


def _spawn(node: Map, scope: Scope) -> statements.Block:
    written, name = node.values["spawn"], _name_of_new(node)
    if name is None or not isinstance(written, Map):
        return [statements.Spawn(node.place, _SPAWN.parse(written, scope).tree)]
    order, inner = _SPAWN.parse(written.without("as"), scope).tree, _with_new(node, scope)
    key, type_ = inner.locals[name.text]
    made = Invoke(type_, carry_out, [order], "a spawn with 'as' is made for one entity at a time")
    return [statements.Let(node.place, key, made)]


def _name_of_new(node: Map) -> Scalar | None:
    written = node.values["spawn"]
    name = written.values.get("as") if isinstance(written, Map) else None
    if name is not None and not isinstance(name, Scalar):
        raise ContentError.at(name.place, "'as' takes one name")
    return name


def _with_new(node: Map, scope: Scope) -> Scope:
    written, name = node.values["spawn"], _name_of_new(node)
    if name is None or not isinstance(written, Map):
        return scope
    check_local_name(name, scope)
    word = getattr(written.values.get("type"), "text", "")
    is_named = word in scope.vocabulary.outlines and word not in scope.locals
    return scope.with_local(name.text, entity_of(word if is_named else None))[0]


def _destroy(node: Map, scope: Scope) -> statements.Block:
    return [statements.Destroy(node.place, _DOOMED.parse(node.values["destroy"], scope).tree)]


class _Doomed(Expression):
    def read(self, node: Node, scope: Scope) -> Value:
        value = super().read(node, scope)
        if value.constant:
            entities_in(value.fixed)
        elif value.type.item and value.type.item.base in ("number", NAME.base):
            raise Fault(f"only entities can be destroyed, and this lists {value.type.item}")
        return value


_SPAWN = Spawn("Makes an entity, whose `owner` is self. It takes its first step in the next tick.")
_SPAWN.fields["as"] = Text("In a rule: a bare name for it, for the rest of the list.", None)
_SPAWN.defaults["as"] = None
_DOOMED = _Doomed(either(ENTITY, LIST), "An entity or a list of them. Twice is harmless.")

FEATURE = Feature(
    "population",
    actions=[
        Action("spawn", _SPAWN, compile=_spawn, declare=_with_new),
        Action("destroy", _DOOMED, compile=_destroy),
    ],
)
