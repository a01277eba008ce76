"""Lets a level's texts name the keys as the player has bound them.

A run must not depend on bindings. So in a level `keys()` gives a mark that stands for the control,
and the mark becomes the key's name only when the text is shown.
"""

import re
from collections.abc import Callable
from functools import partial

from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.controls import controls_of
from ecsarcade.gameplay.inputs import us_caption

MARK = "\uf8f0"  # for private use, so no player can type it
_MARKED = re.compile(f"{MARK}(\\w+){MARK}")


@keeps()
class KeyNames:
    """From a control's full name to its key's. The default, until a window gives the player's."""

    def __init__(self, world: World) -> None:
        self.name_of: Callable[[str], str] = partial(_default_key, world.game)


def _default_key(game: Game, control: str) -> str:
    controls = game.derive(KeyNames, controls_of)
    return next((us_caption(i) for each in controls for i in each.inputs.get(control, ())), "")


def marked(control: str) -> str:
    return f"{MARK}{control}{MARK}"


def with_key_names(world: World, text: str) -> str:
    if MARK not in text:
        return text
    name_of = world.resource(KeyNames).name_of
    return _MARKED.sub(lambda mark: name_of(mark[1].lower()), text)
