"""A phone's controls for a game, made from those that the game has."""

from typing import NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.gameplay.controls import Control, controls_of, is_used

_DIRECTIONS = ("left", "right", "up", "down")


class TouchControls(NamedTuple):
    #: The pad's arrows in play, by direction. Menus have all four.
    pad: dict[str, Control]
    #: The first is the largest, and also accepts in menus.
    buttons: list[Control]
    #: Something follows the pointer, so a finger that drags beside the picture steers it too.
    is_dragged: bool


def touch_controls(game: Game) -> TouchControls:
    needed = [c for c in controls_of(game) if c.is_listed or is_used(game, c.name)]
    pad = {control.name: control for control in needed if control.name in _DIRECTIONS}
    buttons = [control for control in needed if control.name not in _DIRECTIONS]
    buttons.sort(key=lambda control: control.name == "start")
    if set(pad) == {"left", "right"} and not game.components & {"move", "walker"}:
        buttons.append(pad["right"])  # they may be held together, as flippers are
    return TouchControls(pad, buttons, _follows_pointer(game))


def _follows_pointer(game: Game) -> bool:
    moves = [prefab.components.get("move") for prefab in game.prefabs.values()]
    is_steered = any(move.constant and move.fixed["pointer"] for move in moves if move)
    return is_steered or game.uses("function", "pointer")
