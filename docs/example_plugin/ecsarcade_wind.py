"""An example plugin: a component, its system, an action and a function."""

from ecsarcade import plugin

CATCH = plugin.column("wind.catch")


class Wind:
    """Made afresh for each level, by `world.resource`."""

    def __init__(self, world: plugin.World) -> None:
        self.force = 0.0


class WindSystem(plugin.System):
    name, phase, components = "wind", plugin.Phase.FORCES, ("sail",)

    def process(self) -> None:
        force = self.world.resource(Wind).force
        if force:
            data = self.world.columns.used
            data[plugin.VX] += data[CATCH] * data[plugin.RATE] * (force * plugin.DT)


def blow(frame: plugin.Frame, force: float) -> None:
    frame.world.resource(Wind).force = force


SAIL = plugin.Record(
    {"catch": plugin.Number("How much of the wind it takes.", 1, least=0, settable=True)},
    "The wind pushes it sideways.",
)

FEATURE = plugin.Feature(
    "wind",
    components=[
        plugin.Component(
            "sail", SAIL, columns=lambda world, sail: {CATCH: sail["catch"] if sail else 0.0}
        )
    ],
    systems=[WindSystem],
    actions=[plugin.Action("blow", plugin.Number("Sets the wind's push to the right."), blow)],
    functions=[
        plugin.Function(
            "wind",
            {},
            plugin.NUMBER,
            lambda frame: frame.world.resource(Wind).force,
            "The wind's push now.",
            needs_frame=True,
        )
    ],
)
