"""One input of one device."""

from typing import NamedTuple


class Button(NamedTuple):
    name: str  # one of `gameplay.inputs.INPUTS`, or a control that is touched
    pad: int = 0  # its gamepad's seat
