"""Actions that steer a list of actions, an entity's state, or the game."""

from dataclasses import replace

from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.states import no_such_state
from ecsarcade.rules.blocks import BREAK, LET, Actions, block, check_local_name, cost_of, leave_loop
from ecsarcade.rules.cases import CASES
from ecsarcade.rules.signals import SIGNAL
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Boolean, Choice, Expression, Field, MapOf, Name, Seconds, Text
from ecsarcade.schema.nodes import Map, Scalar, outline_of
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Each, EnterState, If, Wait, While
from ecsarcade.schema.types import ANY, CONDITION, LIST
from ecsarcade.schema.values import Frame

_SECONDS = Seconds(
    "The rest of this list goes on so many seconds later, unless self is destroyed or the level "
    "ends first."
)


def _if(node: Map, scope: Scope) -> Block:
    test = expression(node.values["if"], scope, CONDITION)
    if not node.values.keys() & {"then", "else"}:
        raise Fault("an 'if' action needs 'then:' beside it, lined up with the 'if'")
    then, otherwise = block(node.values.get("then"), scope), block(node.values.get("else"), scope)
    return [If(node.place, test.tree, then, otherwise)]


def _each(node: Map, scope: Scope) -> Block:
    items, name = expression(node.values["each"], scope, LIST), node.values.get("as")
    if "do" not in node.values:
        raise Fault("an 'each' action needs 'do:' beside it, lined up with the 'each'")
    if name is not None and not isinstance(name, Scalar):
        raise ContentError.at(name.place, "'as' takes one name")
    if name is not None:
        check_local_name(name, scope)
    inner, key = scope.with_local(name.text if name else "it", items.type.item or ANY)
    before = scope.vocabulary.called.steps
    body = block(node.values["do"], replace(inner, is_in_loop=True))
    cost = cost_of(node.values["do"]) + scope.vocabulary.called.steps - before
    return [Each(node.place, key, items.tree, body, cost)]


def _while(node: Map, scope: Scope) -> Block:
    before = scope.vocabulary.called.steps
    test = expression(node.values["while"], scope, CONDITION)
    if "do" not in node.values:
        raise Fault("a 'while' action needs 'do:' beside it, lined up with the 'while'")
    body = block(node.values["do"], replace(scope, is_in_loop=True))
    cost = cost_of(node) + scope.vocabulary.called.steps - before
    return [While(node.place, test.tree, body, cost)]


def _break(node: Map, scope: Scope) -> Block:
    if outline_of(node.values[BREAK]) not in ("", "true", {}):
        raise Fault("'break' takes no value; write {if: CONDITION, then: break}")
    return leave_loop(node, scope)


class _Break(Field):
    def summary(self) -> str:
        return "nothing: write the bare word"


def _wait(node: Map, scope: Scope) -> Block:
    if scope.trigger == "destroy":
        raise Fault(
            "a destroy rule cannot wait, since its entity is gone; "
            "send a signal, and wait in a game or level rule"
        )
    seconds = _SECONDS.parse(node.values["wait"], scope)
    return [Wait(node.place, seconds.tree)]


def _state(node: Map, scope: Scope) -> Block:
    assert scope.me is not None
    written, states = node.values["state"], scope.me.states
    word = written.text if isinstance(written, Scalar) and written.text.isidentifier() else None
    if word and word not in (*scope.locals, *states) and not scope.me.abstract:
        raise ContentError.at(written.place, str(no_such_state(word, states, scope.me.name)))
    return [EnterState(node.place, Name("state").parse(written, scope).tree)]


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
        Action(
            "while",
            Expression(CONDITION, "Runs actions again and again, for as long as this is true."),
            compile=_while,
            beside={"do": Actions("The actions.")},
        ),
        Action(BREAK, _Break("Leaves the innermost `while` or `each`."), compile=_break),
        CASES,
        Action("wait", _SECONDS, compile=_wait),
        Action(
            "state",
            Name("state", "Changes self's state. Entering the current one restarts it."),
            compile=_state,
            needs_self=True,
        ),
        SIGNAL,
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
    settings={
        "aside": Boolean(
            "`level: next` passes over it: an endless mode, or a secret level.", False
        ).fixed()
    },
)
