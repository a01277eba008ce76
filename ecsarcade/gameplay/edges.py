"""What the edges of the field do to an entity."""

from typing import Any

from ecsarcade.core.feature import Component, Feature, Trigger
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import SIDES, World
from ecsarcade.gameplay.bounce import announce_change
from ecsarcade.gameplay.crossings import Crossings
from ecsarcade.physics.columns import EXITS, WALLED
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Choice, ListOf, Number, Record
from ecsarcade.schema.nodes import Map, Node, Scalar, is_null
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value

_MODES = "ignore stop bounce destroy wrap"


class Edges(Record):
    def expand(self, node: Node) -> Node:
        if not isinstance(node, Scalar) or is_null(node):
            return node
        keys = {side: Scalar(node.place, side) for side in SIDES}
        return Map(node.place, dict.fromkeys(SIDES, node), keys)

    def json_schema(self) -> dict[str, Any]:
        return {"anyOf": [super().json_schema(), self.fields["top"].json_schema()]}


class _Wraps(Choice):
    def read(self, node: Node, scope: Scope) -> Value:
        scope.vocabulary.note_use("setting", "field_wraps", node.place)
        return super().read(node, scope)


@keeps()
class EdgeSystem(System):
    name = "edges"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        is_heard = any(p.rules.on("edge") for p in game.prefabs.values())
        return is_heard or "edges" in game.components or game.uses("setting", "field_wraps")

    def start_level(self) -> None:
        self._crossings: Crossings | None = None

    def process(self) -> None:
        if self._crossings is None:
            self._crossings = self.world.resource(Crossings)
        self._crossings.step()

    def workload(self) -> int:
        return self.world.having("edges").count


def _columns(world: World, edges: dict[str, str] | None) -> dict[int, float]:
    def bits(*modes: str) -> int:
        return sum(1 << n for n, side in enumerate(SIDES) if edges and edges[side] in modes)

    return {
        WALLED: float(bits("stop", "bounce") | bits("bounce") << len(SIDES)),
        EXITS: float(bits("wrap", "destroy") | bits("destroy") << len(SIDES)),
    }


def _field_bounds(numbers: tuple[float, ...]) -> tuple[float, ...]:
    if len(numbers) != 4 or min(numbers[2:]) <= 0:
        raise Fault("a field is [left, top, width, height], with a width and height above 0")
    if max(map(abs, numbers)) > limits.FIELD_SIDE:
        raise Fault(f"past the field size limit of {limits.FIELD_SIDE:,} pixels")
    return numbers


EDGES = Edges(
    {
        side: Choice(_MODES, f"What the {side} edge does.", "ignore", settable=True)
        for side in SIDES
    },
    "One word for all four edges, or a word for each. They act only while it heads outward. "
    "`stop` and `bounce` act when its shape meets the edge; `destroy` and `wrap`, once it is "
    "wholly outside.",
)

FEATURE = Feature(
    "edges",
    components=[
        Component("edges", EDGES, columns=_columns, changed=announce_change, hooks_may_wait=True)
    ],
    triggers=[
        Trigger(
            "edge",
            "An edge acts on it, once per arrival; an ignored edge, once it has wholly left.",
            Choice(" ".join(SIDES), "One side only.", None),
        )
    ],
    settings={
        "field": ListOf(
            Number(),
            "Where the edges are: [left, top, width, height]. The window by default.",
            None,
        ).then(_field_bounds),
        "field_wraps": _Wraps(
            "none x y both",
            "Makes the field a ring along that axis: things are seen, touched and sought across "
            "the seam, and its two edges do nothing.",
            "none",
        ),
    },
)
