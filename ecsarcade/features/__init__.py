"""The built-in features: each declares its content fields and runs its systems."""

from ecsarcade.features import (
    body,
    bot,
    bounce,
    camera,
    collision,
    edges,
    effects,
    lifetime,
    look,
    move,
    movement,
    scenery,
    shape,
    sound,
    spawner,
    sprites,
    time_scale,
)

# A section is checked after those before it, so it may look into them.
FEATURES = [
    shape.FEATURE,
    movement.FEATURE,
    bounce.FEATURE,
    body.FEATURE,
    edges.FEATURE,
    collision.FEATURE,
    lifetime.FEATURE,
    move.FEATURE,
    spawner.FEATURE,
    time_scale.FEATURE,
    bot.FEATURE,
    sprites.FEATURE,
    look.FEATURE,
    scenery.FEATURE,
    camera.FEATURE,
    effects.FEATURE,
    sound.FEATURE,
]
