"""The `signal` action, and what a listener is given."""

from typing import Any

from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.feature import Action
from ecsarcade.crowds.signals import send_signal, send_signal_to
from ecsarcade.schema.errors import ContentError, Fault, nearest_word
from ecsarcade.schema.fields import Expression, Record, Text
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.operations import mention, metered
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Run
from ecsarcade.schema.tree import Constant
from ecsarcade.schema.types import ANY, ENTITY, LIST, either
from ecsarcade.schema.values import INVALID, Frame, Value, constant

GIVEN = {"value": ANY, "other": ENTITY}


class SignalName(Text):
    """Signals need no declaration: sending or awaiting one names it."""

    def __init__(self, use: str, doc: str = "") -> None:
        super().__init__(doc)
        self.use = use

    def read(self, node: Node, scope: Scope) -> Value:
        name = super().read(node, scope).fixed
        if not name.isidentifier():
            raise Fault(f"a signal's name is one word, such as level_done, not '{name}'")
        scope.vocabulary.note_use(self.use, name, node.place)
        return constant(name)

    def summary(self) -> str:
        return "a signal's name"


_FIELDS = Record(
    {
        "name": SignalName("sent signal", "Which."),
        "to": Expression(
            either(ENTITY, LIST), "Only this entity hears it, or those of this list.", None
        ),
        "value": Expression(ANY, "The listener's `value`. By default, `none`.", None),
    },
    "Sets off every rule that listens for it, once the current rule ends or waits.",
    shorthand="name",
)


def _is_own_word(key: str) -> bool:
    """Neither a field nor a slip for one."""
    return key.isidentifier() and nearest_word(key, _FIELDS.fields) is None


def _compile(node: Map, scope: Scope) -> Block:
    written = node.values["signal"]
    if not isinstance(written, Map):
        parts = {"name": _FIELDS.fields["name"].parse(written, scope)}
    elif stray := next((key for key in written.keys.values() if _is_own_word(key.text)), None):
        advice = f"a signal carries one value, as in value: {{{stray.text[:60]}: 1}}"
        raise ContentError.at(stray.place, f"unknown key '{stray.text[:60]}'; {advice}")
    elif "name" not in (parts := _FIELDS.parts(written, scope)):
        return []
    if INVALID in parts.values():
        return []
    value = parts["value"].tree if "value" in parts else Constant(ANY, None)
    hearers = [parts["to"].tree] if "to" in parts else []
    run = _send_to if hearers else _send
    return [Run(node.place, "signal", run, [parts["name"].tree, value, *hearers])]


def _send(frame: Frame, name: str, value: Any) -> None:
    send_signal(frame.world, name, {"value": metered(frame.world, value), "other": frame.me})


def _send_to(frame: Frame, name: str, value: Any, to: Any) -> None:
    hearers = [each for each in (to if type(to) is tuple else [to]) if each is not None]
    for each in hearers:
        if type(each) is not Entity:
            raise Fault(f"a signal goes to entities, not to {mention(each)}")
    names = {"value": metered(frame.world, value), "other": frame.me}
    send_signal_to(frame.world, name, names, sorted(set(hearers), key=by_id))


SIGNAL = Action("signal", _FIELDS, compile=_compile)
