"""A game's own automatic player, for demos, profiles and playtests."""

from dataclasses import dataclass, replace

from ecsarcade.core.controls import Input, seated
from ecsarcade.core.feature import Feature
from ecsarcade.core.world import World
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Expression, MapOf, Name, Record
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, CONDITION, VECTOR
from ecsarcade.schema.values import Frame, Value, constant


@dataclass(frozen=True)
class Strategy:
    level: str | None
    type: str | None
    names: dict[str, Value]
    hold: Value
    pointer: Value | None

    def decide(self, world: World) -> Input:
        """Reads the world and changes nothing in it."""
        me = next(iter(world.of_kind(self.type).entities), None) if self.type else None
        if self.type and me is None:
            return Input()
        frame = Frame(world, me)
        for key, value in self.names.items():
            frame.names[key] = value.get(frame)
        seat = 1 if me is None else me.seat
        held = frozenset(seated(name, seat) for name, down in self.hold.get(frame).items() if down)
        return Input(held, self.pointer.get(frame) if self.pointer else None)


class _Bot(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        head = self.parts(node.without("let", "hold", "pointer"), scope)
        level, type_ = (head[key].fixed if key in head else None for key in ("level", "self"))
        # Chance would take numbers from the game's stream, and a replay would then drift.
        scope = replace(scope, me=scope.vocabulary.outlines.get(type_ or ""), allows_random=False)
        names, written = {}, node.values.get("let", Map(node.place))
        if not isinstance(written, Map):
            raise self.fields["let"].wrong(written)
        for name, formula in written.values.items():
            value = expression(formula, scope)
            scope, key = scope.with_local(name, value.type)
            names[key] = value
        tail = self.parts(node.only("hold", "pointer"), scope)
        return constant(
            Strategy(level, type_, names, tail.get("hold", constant({})), tail.get("pointer"))
        )


BOT = _Bot(
    {
        "level": Name("level", "Where its demo starts. By default, the first level.", None).fixed(),
        "self": Name(
            "type", "`self` is the first of this type. With none, it rests.", None
        ).fixed(),
        "let": MapOf(Expression(ANY), "Bare names, worked out in order each tick.", {}),
        "hold": MapOf(
            Expression(CONDITION), "When it holds each control.", {}, key=Name("control")
        ),
        "pointer": Expression(VECTOR, "Where it points the mouse.", None),
    },
    "Plays the game by itself: in the launcher's demo, and for the profiler and playtests.",
    None,
)

FEATURE = Feature("bot", game_keys={"bot": BOT})
