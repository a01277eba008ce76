"""A phone's controls for a game, made from those that the game has."""

from typing import NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.gameplay.controls import Control, controls_of, follows_pointer, is_used, may_be_on

_DIRECTIONS = ("left", "right", "up", "down")


class TouchControls(NamedTuple):
    #: The pad's arrows in play, by direction. Menus have all four.
    pad: dict[str, Control]
    #: The first is the largest, and also accepts in menus.
    buttons: list[Control]
    #: Something follows the pointer, so a finger that drags beside the picture steers it too.
    is_dragged: bool


def needed_controls(game: Game) -> list[Control]:
    """Those that it lists or reads. One that is missing here cannot be pressed on a phone."""
    # A game that names its directions has said which of them matter.
    names_ways = any(name in game.sections["controls"] for name in _DIRECTIONS)
    steering = _steering(game) - set(_DIRECTIONS if names_ways else ())
    return [
        control
        for control in controls_of(game)
        if control.is_listed or is_used(game, control.name) or control.name in steering
    ]


def touch_controls(game: Game) -> TouchControls:
    needed = needed_controls(game)
    pad = {control.name: control for control in needed if control.name in _DIRECTIONS}
    buttons = [control for control in needed if control.name not in _DIRECTIONS]
    buttons.sort(key=lambda control: control.name == "start")
    if set(pad) == {"left", "right"} and not game.components & {"move", "walker"}:
        buttons.append(pad["right"])  # they may be held together, as flippers are
    return TouchControls(pad, buttons, follows_pointer(game))


def _steering(game: Game) -> set[str]:
    """What walkers and grid movers read with no rule that names it."""
    names: set[str] = set()
    if may_be_on(game, "walker", "controls") or may_be_on(game, "grid_mover", "controls"):
        names.update(_DIRECTIONS)
    if may_be_on(game, "walker", "jump"):
        names.add("fire")
    return names
