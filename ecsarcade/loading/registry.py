"""The features that content can use: the built-in ones, and those of installed plugins."""

from functools import cache
from importlib.metadata import entry_points

from ecsarcade.core.feature import Feature
from ecsarcade.core.registry import Registry
from ecsarcade.gameplay import (
    agent,
    attach,
    boards,
    body,
    bot,
    bounce,
    clearance,
    collision,
    controls,
    edges,
    grid,
    grow,
    lifetime,
    move,
    movement,
    route,
    shape,
    spawner,
    steering,
    time_scale,
    tween,
    walker,
)
from ecsarcade.loading import level_files
from ecsarcade.presentation import (
    board_fields,
    cabinet,
    camera_fields,
    effects,
    fonts,
    look,
    scenery,
    sound,
    sprites,
)
from ecsarcade.rules import (
    arithmetic,
    changes,
    flow,
    list_functions,
    population,
    queries,
    rays,
    triggers,
    waves,
)
from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.screens import FEATURE as SCREENS
from ecsarcade.systems import SYSTEMS

ENTRY_POINT_GROUP = "ecsarcade.features"
# A section is checked after those before it, so it may look into them.
BUILT_IN = [
    triggers.FEATURE,
    changes.FEATURE,
    population.FEATURE,
    waves.FEATURE,
    flow.FEATURE,
    arithmetic.FEATURE,
    list_functions.FEATURE,
    queries.FEATURE,
    rays.FEATURE,
    level_files.FEATURE,
    shape.FEATURE,
    movement.FEATURE,
    bounce.FEATURE,
    body.FEATURE,
    edges.FEATURE,
    collision.FEATURE,
    lifetime.FEATURE,
    move.FEATURE,
    grid.FEATURE,
    boards.FEATURE,
    spawner.FEATURE,
    steering.FEATURE,
    route.FEATURE,
    time_scale.FEATURE,
    tween.FEATURE,
    attach.FEATURE,
    grow.FEATURE,
    walker.FEATURE,
    controls.FEATURE,
    clearance.FEATURE,
    bot.FEATURE,
    agent.FEATURE,
    cabinet.FEATURE,
    sprites.FEATURE,
    fonts.FEATURE,
    look.FEATURE,
    board_fields.FEATURE,
    scenery.FEATURE,
    camera_fields.FEATURE,
    effects.FEATURE,
    sound.FEATURE,
    SCREENS,
]


def plugins() -> list[Feature]:
    """Only installing a package adds one: content never loads code."""
    found = []
    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        place = Place(f"plugin {entry.name} ({entry.value})")
        try:
            feature = entry.load()
        except Exception as error:
            message = f"it failed to load ({type(error).__name__}: {error}); mend or uninstall it"
            raise ContentError.at(place, message) from error
        if not isinstance(feature, Feature):
            raise ContentError.at(place, "its entry point must name an ecsarcade.plugin.Feature")
        found.append(feature)
    return found


def without_plugins() -> Registry:
    return Registry(BUILT_IN, SYSTEMS)


@cache
def installed() -> Registry:
    return Registry(BUILT_IN, SYSTEMS, plugins())
