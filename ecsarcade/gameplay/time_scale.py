"""Freezing, slowing or hurrying one kind."""

from ecsarcade.core.columns import TIME_SCALE
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.time_scales import scale_time
from ecsarcade.gameplay.movement import cell_reader
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.fields import MapOf, Name, Number
from ecsarcade.schema.types import NUMBER
from ecsarcade.schema.values import Frame


def _scale(frame: Frame, scales: dict[str, float]) -> None:
    for kind, scale in scales.items():
        scale_time(frame.world, kind, scale)


FEATURE = Feature(
    "time_scale",
    actions=[
        Action(
            "time_scale",
            MapOf(
                Number(least=0, most=100),
                "`{ball: 0}` freezes a kind and `{ball: 0.5}` slows it: motion, lifetimes, "
                "spawners and timers, for later spawns too, until it is set again or the level "
                "ends. Frozen things still touch.",
                key=Name("kind"),
            ),
            _scale,
        )
    ],
    properties=[
        Property(
            "time_scale", NUMBER, cell_reader(TIME_SCALE), "How fast its time runs; 0 is frozen."
        )
    ],
)
