"""What a learning agent sees of a game, unless it asks for something else."""

from ecsarcade.core.feature import Feature
from ecsarcade.schema.fields import ListOf, MapOf, Number, Record, Text
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value

FEWEST_SLOTS, MOST_SLOTS = 4, 64


class _SeenType(Text):
    """An unknown one is no error, since a mod may remove a type and the shape must still hold."""

    def read(self, node: Node, scope: Scope) -> Value:
        name, vocabulary = super().read(node, scope), scope.vocabulary
        if name.fixed not in vocabulary.outlines:
            unknown = vocabulary.unknown(name.fixed, "type")
            vocabulary.report.warn(node.place, f"agents get empty slots for the {unknown}")
        return name

    def summary(self) -> str:
        return "an entity type"


AGENT = Record(
    {
        "sees": ListOf(
            _SeenType(),
            "In order. An heir that is not listed fills the slots of its nearest listed ancestor.",
        ),
        "slots": MapOf(
            MapOf(Number(least=1, most=MOST_SLOTS, whole=True), key=_SeenType()),
            "By level: a type's slots, where they are not to follow how many it starts with.",
            {},
        ),
    },
    "Fixes the default Gymnasium observation, so that new types leave its shape alone.",
    None,
)

FEATURE = Feature("agent", game_keys={"agent": AGENT})
