"""Lets a level's texts name the keys as the player has bound them.

A run must not depend on bindings. So in a level `keys()` gives a mark that stands for the control,
and the mark becomes the key's name only when the text is shown.
"""

import re
from collections.abc import Mapping

from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.controls import controls_of
from ecsarcade.gameplay.inputs import us_caption

MARK = "\uf8f0"  # for private use, so no player can type it
_MARKED = re.compile(f"{MARK}(\\w+){MARK}")


@keeps()
class KeyNames:
    """By a control's full name. The defaults, until a window gives the player's own."""

    def __init__(self, world: World) -> None:
        self.names: Mapping[str, str] = {
            name: us_caption(inputs[0])
            for control in controls_of(world.game)
            for name, inputs in control.inputs.items()
            if inputs
        }


def marked(control: str) -> str:
    return f"{MARK}{control}{MARK}"


def with_key_names(world: World, text: str) -> str:
    if MARK not in text:
        return text
    names = world.resource(KeyNames).names
    return _MARKED.sub(lambda mark: names.get(mark[1].lower(), ""), text)
