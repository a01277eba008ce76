"""A game's `progress`: its medals, what a continue keeps, its ghost and its daily challenge."""

from typing import NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import ListOf, Name, Record
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import NUMBER
from ecsarcade.schema.values import Value
from ecsarcade.screens.requests import GameVariable
from ecsarcade.screens.score_settings import SCORE_VARIABLES


class _NumberVariable(GameVariable):
    def read(self, node: Node, scope: Scope) -> Value:
        name = super().read(node, scope)
        if scope.vocabulary.game_vars[name.fixed] != NUMBER:
            raise Fault(f"'{name.fixed}' does not hold a number, so it cannot count lives")
        return name


def _not_a_score(name: str) -> str:
    if name in SCORE_VARIABLES:
        raise Fault(f"a continued run scores from 0, so it cannot keep '{name}'")
    return name


def _a_level(name: str) -> str:
    if name in ("next", "restart"):
        raise Fault("'daily' takes a level's name")
    return name


PROGRESS = Record(
    {
        "lives": ListOf(
            _NumberVariable(),
            "The game variables that count lives, for a level's medal. Without them, each restart "
            "of the level counts as a life lost.",
            (),
            single=True,
        ),
        "keep": ListOf(
            GameVariable().then(_not_a_score),
            "The game variables that a continued run takes from the one that was lost.",
            (),
            single=True,
        ),
        "ghost": Name(
            "kind", "What is shown, faintly, of the player's fastest run of a level.", None
        ).fixed(),
        "daily": Name("level", "Where the daily challenge starts. By default, the first.", None)
        .then(_a_level)
        .fixed(),
    },
    "Medals, continuing, ghosts and the daily challenge.",
    None,
)


class ProgressSettings(NamedTuple):
    lives: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()
    ghost: str | None = None
    daily: str | None = None


def progress_of(game: Game) -> ProgressSettings:
    return ProgressSettings(**game.about["progress"] or {})
