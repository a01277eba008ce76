"""Actions that steer a list of actions, an entity's state, or the game."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.game import Rule, Step
from ecsarcade.core.states import change_state
from ecsarcade.core.world import World
from ecsarcade.rules.blocks import LET, Actions, block, check_local_name, cost_of
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Choice, Expression, MapOf, Name, Seconds, Text
from ecsarcade.schema.nodes import Map, Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, CONDITION, LIST
from ecsarcade.schema.values import Frame, Value, constant

_SECONDS = Seconds(
    "The rest of this list goes on so many seconds later, unless self is destroyed or the level "
    "ends first."
)


def _if(node: Map, scope: Scope) -> Step:
    test = expression(node.values["if"], scope, CONDITION)
    if not node.values.keys() & {"then", "else"}:
        raise Fault("an 'if' action needs 'then:' beside it, lined up with the 'if'")
    then, otherwise = block(node.values.get("then"), scope), block(node.values.get("else"), scope)
    return lambda frame: then(frame) if test.get(frame) else otherwise(frame)


def _each(node: Map, scope: Scope) -> Step:
    items, name = expression(node.values["each"], scope, LIST), node.values.get("as")
    if "do" not in node.values:
        raise Fault("an 'each' action needs 'do:' beside it, lined up with the 'each'")
    if name is not None and not isinstance(name, Scalar):
        raise ContentError.at(name.place, "'as' takes one name")
    if name is not None:
        check_local_name(name, scope)
    inner, key = scope.with_local(name.text if name else "it", items.type.item or ANY)
    body, cost = block(node.values["do"], inner), cost_of(node.values["do"])

    def advance(frame: Frame, remaining: Iterator[Any]) -> Iterator[float] | None:
        """Run items until one waits."""
        for item in remaining:
            frame.world.spend(cost)
            frame.names[key] = item
            if (waits := body(frame)) is not None:
                return waits
        return None

    def finish(
        frame: Frame, remaining: Iterator[Any], waits: Iterator[float] | None
    ) -> Iterator[float]:
        while waits is not None:
            yield from waits
            waits = advance(frame, remaining)

    def run(frame: Frame) -> Iterator[float] | None:
        remaining = iter(items.get(frame))
        waits = advance(frame, remaining)
        return waits and finish(frame, remaining, waits)

    return run


def _wait(node: Map, scope: Scope) -> Step:
    if scope.trigger == "destroy":
        raise Fault(
            "a destroy rule cannot wait, since its entity is gone; "
            "send a signal, and wait in a game or level rule"
        )
    seconds = _SECONDS.parse(node.values["wait"], scope)
    return lambda frame: iter((seconds.get(frame),))


def _state(node: Map, scope: Scope) -> Step:
    assert scope.me is not None
    written, states = node.values["state"], scope.me.states
    is_word = isinstance(written, Scalar) and written.text.isidentifier()
    if (
        isinstance(written, Scalar)
        and is_word
        and written.text not in scope.locals
        and not scope.me.abstract
    ):
        try:
            _check_state(written.text, states, scope.me.name)
        except Fault as fault:
            raise ContentError.at(written.place, str(fault)) from None
    state = Name("state").parse(written, scope)

    def run(frame: Frame) -> None:
        name = state.get(frame)
        _check_state(name, states, frame.me.type)
        frame.world.spend(frame.me.prefab.cost)
        change_state(frame.world, frame.me, name)

    return run


def _check_state(name: str, states: tuple[str, ...], owner: str) -> None:
    if name not in states:
        raise Fault(
            f"{owner} has no state '{name}'{suggest(name, states) or '; add it to its states'}"
        )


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


def send_signal(world: World, name: str) -> None:
    """Queue every rule that listens."""
    rules = world.rules
    for rule in world.level.rules.on("signal"):
        if rule.subject == name:
            rules.later(partial(rules.execute, rule, Frame(world)))
    listeners = world.of_types(
        ("signal", name), lambda prefab: any(r.subject == name for r in prefab.rules.on("signal"))
    )
    world.spend(1 + 2 * listeners.count)
    for entity in listeners.entities:
        for rule in entity.prefab.rules.on("signal"):
            if rule.subject == name and rule.state in (None, entity.state):
                rules.later(partial(_hear, world, rule, entity, entity.visit))


def _hear(world: World, rule: Rule, entity: Entity, visit: int) -> None:
    if entity.alive and entity.stays_in(rule.state, visit):
        world.rules.execute(rule, Frame(world, entity))


def _change_level(frame: Frame, level: str) -> None:
    frame.world.next_level = frame.world.next_level or level


def _end(frame: Frame, ending: str) -> None:
    frame.world.ending = frame.world.ending or ending


FEATURE = Feature(
    "flow",
    actions=[
        Action(
            LET, MapOf(Expression(ANY), "Gives a bare name to a value, for the rest of this list.")
        ),
        Action(
            "if",
            Expression(CONDITION, "Chooses between two lists of actions."),
            compile=_if,
            beside={
                "then": Actions("When it is true.", None),
                "else": Actions("When it is not.", None),
            },
        ),
        Action(
            "each",
            Expression(LIST, "Runs actions for each item of a list."),
            compile=_each,
            beside={"do": Actions("The actions."), "as": Text("The item's name.", "it")},
        ),
        Action("wait", _SECONDS, compile=_wait),
        Action(
            "state",
            Name("state", "Changes self's state. Entering the current one restarts it."),
            compile=_state,
            needs_self=True,
        ),
        Action(
            "signal",
            SignalName("sent signal", "Sets off every rule that listens for it."),
            lambda frame, name: send_signal(frame.world, name),
        ),
        Action(
            "level",
            Name(
                "level",
                "`next`, `restart` or a level, at the tick's end. `next` after the last wins.",
            ),
            _change_level,
        ),
        Action(
            "end", Choice("won lost", "Ends the game at the tick's end. It beats `level`."), _end
        ),
    ],
)
