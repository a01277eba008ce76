"""The actions that ask the window for something. A simulation by itself ignores them."""

from typing import Any, NamedTuple

from ecsarcade.core.feature import Action
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields import Choice, Expression, Field, MapOf, Name, Record, Text
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY
from ecsarcade.schema.values import Value

EVENT = "request"


class Request(NamedTuple):
    verb: str  # screen, play or go
    what: Any


def ask(world: World, verb: str, what: Any) -> None:
    world.emit(EVENT, Request(verb, what))


def request_in(world: World) -> Request | None:
    """The first request of the latest step."""
    return next((event.data for event in world.events if event.name == EVENT), None)


class GameVariable(Text):
    def read(self, node: Node, scope: Scope) -> Value:
        name, known = super().read(node, scope), scope.vocabulary.game_vars
        if name.fixed not in known:
            raise Fault(f"the game has no variable '{name.fixed}'{suggest(name.fixed, known)}")
        return name


def _real_level(name: str) -> str:
    if name in ("next", "restart"):
        raise Fault("'play' takes a level's name; write play: {} for the first, or go: restart")
    return name


_PLAY = Record(
    {
        "level": Name("level", "Where it starts. By default, the first.", None).then(_real_level),
        "vars": MapOf(Expression(ANY), "Game variables, for this run.", {}, key=GameVariable()),
    },
    "Starts a run, with the game variables that screens have changed.",
    shorthand="level",
)
_GO = Choice(
    "next back resume restart quit leave",
    "`next` or `back` a screen; `resume` or `restart` the run; `quit` it; `leave` the game.",
)


def _action(verb: str, field: Field) -> Action:
    return Action(verb, field, lambda frame, what: ask(frame.world, verb, what))


ACTIONS = [
    _action("screen", Name("screen", "Shows a screen. From a level, play waits beneath it.")),
    _action("play", _PLAY),
    _action("go", _GO),
]
