"""A game's controls as an action space."""

import itertools
from collections.abc import Iterable
from typing import Any, Protocol

from gymnasium import Space, spaces

from ecsarcade.core.controls import DEFAULT_CONTROLS, Input, seated
from ecsarcade.core.game import Game
from ecsarcade.gameplay.controls import controls_of
from ecsarcade.gym import checks
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation.arguments import checked_input

_AXES = (("left", "right"), ("up", "down"))
_MOST_CHOICES = 4096


class Actions(Protocol):
    space: Space[Any]
    names: list[str]

    def input_of(self, action: Any) -> Input: ...


def chosen_controls(game: Game, given: str | Iterable[str] | None) -> list[str]:
    """By default, those that players are told of."""
    if given is None:
        return [c.name for c in controls_of(game) if c.is_listed] or list(DEFAULT_CONTROLS)
    controls = checks.names(given)
    if not checked_input(game, controls, None).held:
        raise ArgumentError("controls takes at least one control, as in ['left', 'right']")
    return controls


class Choices:
    """A number for each set of controls that makes sense: never left with right. 0 is none."""

    def __init__(self, controls: list[str]) -> None:
        rivals: dict[object, list[str]] = {}
        for control in controls:
            seat, _, name = seated(control).partition("_")
            axis = next((axis for axis in _AXES if name in axis), name)
            rivals.setdefault((seat, axis), [""]).append(control)
        every = itertools.islice(itertools.product(*rivals.values()), _MOST_CHOICES + 1)
        sets = [[control for control in controls if control in chosen] for chosen in every]
        if len(sets) > _MOST_CHOICES:
            raise ArgumentError(
                f"these controls make over {_MOST_CHOICES:,} actions; "
                "name fewer with controls=[...], or use actions='buttons'"
            )
        sets.sort(key=lambda held: (len(held), [controls.index(control) for control in held]))
        self.names = ["+".join(held) or "none" for held in sets]
        self.space: Space[Any] = spaces.Discrete(len(sets))
        self._inputs = {n: Input(frozenset(map(seated, held))) for n, held in enumerate(sets)}

    def input_of(self, action: Any) -> Input:
        try:
            return self._inputs[action.item() if hasattr(action, "item") else action]
        except (KeyError, TypeError, ValueError):
            last = len(self.names) - 1
            raise ArgumentError(f"an action is a number from 0 to {last}, not {action!r}") from None


class Buttons:
    """A 0 or 1 for each control."""

    def __init__(self, controls: list[str]) -> None:
        self.names = controls
        self.space: Space[Any] = spaces.MultiBinary(len(controls))

    def input_of(self, action: Any) -> Input:
        if not self.space.contains(action):
            raise ArgumentError(
                f"an action is a 0 or 1 for each of {', '.join(self.names)}, not {action!r}"
            )
        return Input(frozenset(map(seated, itertools.compress(self.names, action))))
