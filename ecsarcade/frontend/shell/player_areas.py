"""Finds what the players steer in the window, so that the window's texts can keep clear of it."""

from collections.abc import Iterator, Sequence

import numpy as np
import pygame

from ecsarcade.core.world import World
from ecsarcade.drawlist.view import View
from ecsarcade.frontend.shell.viewport import Viewport
from ecsarcade.physics.pieces import box_of

_MOST_PLAYERS = 8  # more are a crowd, which would leave no room anyway


def player_areas(world: World, views: Sequence[View], viewport: Viewport) -> Iterator[pygame.Rect]:
    """Of what has `move`, and of the kind that `mouse_steers` names."""
    steering = world.game.about["mouse_steers"]
    steered = world.of_kind(steering["kind"]).entities if steering else ()
    for entity in [*steered[:_MOST_PLAYERS], *world.having("move").entities[:_MOST_PLAYERS]]:
        for view in views:
            corner, far = view.project(np.array(box_of(entity), float).reshape(2, 2).T).T
            if view.contains(tuple((corner + far) / 2)) and (abs(far - corner) < 1e6).all():
                size = tuple((far - corner) * viewport.scale)
                yield pygame.Rect(viewport.to_window(tuple(corner)), size)
