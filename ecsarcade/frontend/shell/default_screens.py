"""The screens that stand in for those that a game leaves out: a small game of their own."""

import textwrap
from collections.abc import Mapping
from functools import cache
from typing import Any

from ecsarcade.core.controls import seated
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.loading.loader import load
from ecsarcade.loading.sources import LIBRARY
from ecsarcade.screens.facts import Facts
from ecsarcade.simulation.screen import Screen

_CONTROLS_SHOWN = 7


@cache
def default_game() -> Game:
    return load(LIBRARY / "screens" / "defaults.yaml")


def open_screen(
    game: Game,
    name: str,
    variables: Mapping[str, Any],
    facts: Facts,
    about: Mapping[str, Any],
    seed: int = 0,
) -> Screen:
    """The game's screen of a name, or else the default one, which is told `about`."""
    own = game.sections["screens"]
    if name == "won" and name not in own:
        name = "game_over"
    if name in own or name not in default_game().sections["screens"]:
        return Screen(game, name, variables, facts, seed)
    scores = {key: v for key in ("score", "score2") if type(v := variables.get(key)) is float}
    return Screen(default_game(), name, {"title": game.title[:40], **scores, **about}, facts)


def control_lines(bindings: Bindings, seats: int, *, for_pad: bool = False) -> dict[str, Any]:
    """The two columns of the pause screen: what the controls do, and their keys."""
    listed = [control for control in bindings.controls if control.is_listed][:_CONTROLS_SHOWN]
    keys = [[bindings.keys(c.name, seat)[:1] for seat in (1, 2)] for c in listed]
    if for_pad:
        buttons = bindings.first_keys(for_pad=True)
        keys = [[[buttons[seated(c.name)]], []] for c in listed]
    joint = " or " if seats == 1 else " | "
    return {
        "control_count": len(listed),
        "control_labels": "\n".join(_fitted(control.label, 22) for control in listed),
        "control_keys": "\n".join(_fitted(joint.join(a + b), 24) for a, b in keys),
    }


def _fitted(text: str, width: int) -> str:
    """Cut between words where there are any."""
    return text if len(text) <= width else "".join(textwrap.wrap(text, width - 1)[:1]) + "…"
