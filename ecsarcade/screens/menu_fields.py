"""Reads a screen's `menu`."""

from dataclasses import dataclass, replace

from ecsarcade.rules.blocks import Actions, check_local_name
from ecsarcade.rules.reading import lone_rule
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import (
    Expression,
    ListOf,
    MapOf,
    Name,
    Number,
    Record,
    TemplateText,
    Text,
    Vector,
)
from ecsarcade.schema.nodes import Map, Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.targets import target
from ecsarcade.schema.templates import template
from ecsarcade.schema.tree import Located
from ecsarcade.schema.types import ANY, CONDITION, LIST
from ecsarcade.schema.values import INVALID, Value, compiled, constant, record_of
from ecsarcade.screens.texts import TEXT_TYPE, look_field


class Script(Actions):
    """Actions that a player's choice sets off, as a rule with no trigger of its own."""

    def __init__(self, doc: str) -> None:
        super().__init__(doc, None)

    def read(self, node: Node, scope: Scope) -> Value:
        return constant(lone_rule(node, scope, "choice"))


class _Caption(TemplateText):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Scalar):
            return super().read(node, scope)
        return constant(template(node, scope, keeps_names=True))


class _Variable(Text):
    def read(self, node: Node, scope: Scope) -> Value:
        super().read(node, scope)
        assert isinstance(node, Scalar)
        found = target(node, scope)
        if found is None:
            return INVALID
        return constant(compiled(Located(ANY, found.slot, node.place), scope.vocabulary.compiler))


@dataclass(frozen=True, eq=False)
class Item:
    """As written: it stands for one entry, or for one for each of a list."""

    parts: dict[str, Value]
    key: str  # of the list's item in `Frame.names`


class _ItemRecord(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        outside, key = replace(scope, me=None), ""
        parts = self.parts(node.only("each"), outside)
        if "each" in parts:
            name = node.values.get("as", Scalar(node.place, "it"))
            if not isinstance(name, Scalar):
                raise Fault("'as' takes one name")
            if "as" in node.values:
                check_local_name(name, scope)
            outside, key = outside.with_local(name.text, parts["each"].type.item or ANY)
        parts |= self.parts(node.without("each", "do", "focus"), outside)
        parts |= self.parts(node.only("do", "focus"), replace(outside, me=scope.me))
        if ("option" in parts) != ("values" in parts):
            raise Fault("'option' and 'values' go together: option: game.seats, values: [1, 2]")
        return constant(Item(parts, key))


def _some(values: tuple[object, ...]) -> tuple[object, ...]:
    if not values:
        raise Fault("an option needs at least one value")
    return values


ITEM = _ItemRecord(
    {
        "text": _Caption("What it says.", None),
        "do": Script("When it is chosen. `self` is its entity."),
        "focus": Script("When the selection comes to it."),
        "if": Expression(CONDITION, "It is left out while this is false.", True),
        "enabled": Expression(CONDITION, "While false, it is shown but passed over.", True),
        "option": _Variable("A variable that left, right and accept step through `values`.", None),
        "values": Expression(LIST, "See `option`.", None).then(_some),
        "each": Expression(LIST, "Makes one entry for each item of this list.", None),
        "as": Text("The name of the list's item.", "it"),
        "at": Vector("A place of its own, instead of the next one in the menu.", None),
        "vars": MapOf(Expression(ANY), "Variables of its entity.", {}),
        "look": look_field("Laid over the menu's `look`."),
        "selected": look_field("Laid over the menu's `selected`."),
    }
)


class _MenuRecord(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        parts = self.parts(node.without("items"), scope)
        type_ = parts["type"].fixed if "type" in parts else TEXT_TYPE
        if type_ is not None:
            inside = replace(scope, me=scope.vocabulary.outlines.get(type_))
            parts |= self.parts(node.only("items"), inside)
        return record_of({name: constant(v) for name, v in self.defaults.items()} | parts)


MENU = _MenuRecord(
    {
        "items": ListOf(ITEM, "The entries, in order.", ()),
        "at": Vector("Where the first entry is. By default, the middle.", None),
        "step": Vector("From one column to the next, and from one row to the next.", (160, 40)),
        "columns": Number("More than 1 makes a grid.", 1, least=1, whole=True),
        "start": Number("The entry that is selected at first, from 0.", 0, least=0, whole=True),
        "type": Name(
            "type", "Each entry's entity. It enters its state `selected`, if it has one.", TEXT_TYPE
        ).fixed(),
        "look": look_field("Laid over each entry's look."),
        "selected": look_field("Laid over the selected entry's. By default, a gold pulse."),
        "disabled": look_field("Laid over an entry that is not `enabled`.", {"alpha": 0.35}),
        "cursor": Name("type", "An entity that glides to the selected entry.", None),
        "move_sound": Name("sound", "When the selection moves.", "menu_move"),
        "select_sound": Name("sound", "When an entry is chosen.", "menu_select"),
    },
    "A list or a grid to choose from, by keys, mouse or gamepad.",
    None,
)
