"""Flash and shake, each worked out from how long ago it began."""

import math
from collections.abc import Sequence

import numpy as np

from ecsarcade.drawlist.draw_list import Fill
from ecsarcade.drawlist.noise import noise
from ecsarcade.presentation.effects import Jolt
from ecsarcade.schema.colors import rgb


def _strength(jolt: Jolt, ticks: float) -> float:
    return jolt.strength * max(0.0, 1 - max(0.0, ticks - jolt.began) / jolt.ticks)


def _strongest(jolts: Sequence[Jolt], ticks: float) -> Jolt | None:
    lasting = [jolt for jolt in jolts if jolt.began + jolt.ticks > ticks]
    return max(lasting, key=lambda jolt: _strength(jolt, ticks)) if lasting else None


def shake_offset(shakes: Sequence[Jolt], tick: int) -> tuple[int, int]:
    shake = _strongest(shakes, tick)
    if shake is None:
        return 0, 0
    # Each tick throws it roughly the other way, so that no two frames in a row look alike.
    angle = math.pi * tick + 2.4 * float(noise(np.array([tick]), 1)[0, 0])
    strength = _strength(shake, tick)
    return round(strength * math.cos(angle)), round(strength * math.sin(angle))


def flash_fill(flashes: Sequence[Jolt], ticks: float) -> Fill | None:
    flash = _strongest(flashes, ticks)
    return Fill(rgb(flash.color), _strength(flash, ticks)) if flash and flash.color else None
