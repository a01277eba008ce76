"""Any game as a Gymnasium environment. docs/gym.md has the options."""

import os
from dataclasses import replace
from typing import Any

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "ecsarcade.gym needs Gymnasium. Install ecsarcade with its `gym` extra; "
        'in a checkout, run: python -m pip install ".[gym]"',
        name="gymnasium",
    ) from None

from ecsarcade.core.game import Game
from ecsarcade.gym.environment import GameEnv

__all__ = ["ENV_ID", "GameEnv", "make"]

#: For `gymnasium.make(ENV_ID, game=...)` and `gymnasium.make_vec`.
ENV_ID = "ecsarcade/Game-v0"
gymnasium.register(ENV_ID, entry_point="ecsarcade.gym:GameEnv")


def make(game: str | os.PathLike[str] | Game, **options: Any) -> GameEnv:
    """`game` is a bundled game's name, a path or a loaded game. `GameEnv` lists the options."""
    env = GameEnv(game, **options)
    env.spec = replace(gymnasium.spec(ENV_ID), kwargs=env.arguments)
    return env
