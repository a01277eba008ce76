"""Forces the way that the engine takes where it has one for a few entities and one for crowds."""

import math
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from ecsarcade.core import broods
from ecsarcade.crowds import leading, turns
from ecsarcade.gameplay import lifetime, riders
from ecsarcade.gameplay.grid import lines
from ecsarcade.gameplay.steering import system as steering
from ecsarcade.gameplay.walker import fitting, walking
from ecsarcade.gameplay.walker import steering as walker_steering
from ecsarcade.physics import (
    candidates,
    edge_screen,
    flyers,
    nearest,
    pair_list,
    shape_index,
    sifting,
    turned_extents,
    wall_bounce,
)
from ecsarcade.rules import loops, when_sieve
from ecsarcade.rules.timer_system import TimerSystem

#: Each is how many a system takes one by one.
# fmt: off
_FEW_OF_SYSTEMS = [
    (lifetime, "_FEW"), (riders, "FEW"), (lines, "FEW"), (steering, "FEW"), (fitting, "_FEW"),
    (walking, "FEW"), (walker_steering, "FEW"), (candidates, "_FEW_PAIRS"), (nearest, "FEW"),
    (edge_screen, "FEW_AT_EDGES"), (edge_screen, "_FEW_MEMBERS"), (flyers, "_FEW_CROSSINGS"),
    (pair_list, "FEW_PAIRS"), (shape_index, "_FEW"), (sifting, "_FEW"), (turned_extents, "FEW"),
    (wall_bounce, "MOST_PLAIN"),
]
# fmt: on


@contextmanager
def crowds_from(smallest: float, looped: float = loops.FEWEST) -> Iterator[None]:
    """So many run on columns. So many of the rest share a compiled loop, or are spawned as one.

    With 1 or infinity as the smallest, the systems too take everything in bulk, or nothing.
    """
    settings = [
        (turns, "SMALLEST", smallest),
        (loops, "FEWEST", looped),
        (broods, "FEWEST", looped),
        (leading, "FEW_VALUES", min(smallest - 1, leading.FEW_VALUES)),
    ]
    if smallest in (1, math.inf):
        settings += [
            (module, name, 0 if smallest == 1 else 10**9) for module, name in _FEW_OF_SYSTEMS
        ]
    with ExitStack() as patches:
        for setting in settings:
            patches.enter_context(patch.object(*setting))
        yield


@contextmanager
def always_reordered() -> Iterator[None]:
    """A crowd's turns leave their order wherever they may, and not only where that has paid."""
    with (
        patch.object(TimerSystem, "_crowd_turns", TimerSystem._reordered),
        patch.object(when_sieve, "DUE_WEIGHT", 0),
    ):
        yield
