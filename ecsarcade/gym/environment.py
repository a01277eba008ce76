"""The environment: a simulation for each episode."""

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from numbers import Real
from typing import Any, Literal

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.gym import checks
from ecsarcade.gym.actions import Actions, Buttons, Choices, chosen_controls
from ecsarcade.gym.features import Features, number_in
from ecsarcade.gym.screen import Screen
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation import Simulation

PathLike = str | os.PathLike[str]
Observation = NDArray[Any]
Info = dict[str, Any]
_HALF_AN_HOUR = 30 * 60 * TICKS_PER_SECOND


class GameEnv(gymnasium.Env[Observation, Any]):
    """An episode runs from the start of `level` until the game is won or lost, or `max_ticks`.

    `entities` and `variables` shape "features"; `size` and `grayscale` shape "pixels".
    `reward` weighs the change in some game variables; by default it is that of `score`.
    """

    metadata: dict[str, Any] = {  # noqa: RUF012 (Gymnasium declares it so)
        "render_modes": ["rgb_array"],
        "render_fps": TICKS_PER_SECOND,
    }

    def __init__(
        self,
        game: PathLike | Game,
        *,
        level: PathLike | None = None,
        vars: Mapping[str, object] | None = None,
        mods: Sequence[PathLike] = (),
        observation: Literal["features", "pixels"] = "features",
        entities: Mapping[str, int] | None = None,
        variables: Iterable[str] = (),
        size: tuple[int, int] | None = None,
        grayscale: bool = False,
        actions: Literal["choices", "buttons"] = "choices",
        controls: Iterable[str] | None = None,
        reward: Mapping[str, float] | None = None,
        frame_skip: int = 4,
        max_ticks: int | None = _HALF_AN_HOUR,
        render_mode: str | None = None,
    ) -> None:
        given = {name: value for name, value in locals().items() if name != "self"}
        checks.one_of("observation", observation, ("features", "pixels"))
        checks.one_of("actions", actions, ("choices", "buttons"))
        checks.one_of("render_mode", render_mode, (None, "rgb_array"))
        _refuse_unused(observation, given)
        if isinstance(game, Game) and mods:
            raise ArgumentError("this game is loaded already; give mods to ecsarcade.load")
        self.game = game if isinstance(game, Game) else load(game, mods)
        #: What makes another like it, in any process.
        self.arguments: dict[str, Any] = given
        if isinstance(game, Game):
            self.arguments |= {"game": game.path, "mods": game.mods}
        self.render_mode = render_mode
        self._frame_skip = checks.whole_number("frame_skip", frame_skip)
        self._max_ticks = None if max_ticks is None else checks.whole_number("max_ticks", max_ticks)
        self.metadata = self.metadata | {"render_fps": TICKS_PER_SECOND / self._frame_skip}
        self._level, self._vars = level, dict(vars or {})
        self._weights = _checked_weights(self.game, reward)
        self._screen = Screen(self.game, size, grayscale)
        kind = Choices if actions == "choices" else Buttons
        self._actions: Actions = kind(chosen_controls(self.game, controls))
        self.action_space, self.action_names = self._actions.space, self._actions.names
        with Simulation(self.game, 0, level, vars) as sample:
            wants_features = observation == "features"
            self._features = Features(sample.world, entities, variables) if wants_features else None
        pixels = partial(gymnasium.spaces.Box, 0, 255, self._screen.shape, np.uint8)
        self.observation_space = self._features.space if self._features else pixels()
        self.feature_names = self._features.names if self._features else []
        self._sim: Simulation | None = None

    @property
    def sim(self) -> Simulation:
        """The present episode."""
        if self._sim is None:
            raise gymnasium.error.ResetNeeded("there is no episode yet; call reset() first")
        return self._sim

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options` may give this episode another `level` and further `vars`."""
        super().reset(seed=seed)
        options = options or {}
        for key in options:
            checks.one_of("a key of options", key, ("level", "vars"))
        seed = int(self.np_random.integers(2**31)) if seed is None else seed
        variables = self._vars | dict(options.get("vars", {}))
        sim = Simulation(self.game, seed, options.get("level", self._level), variables)
        self.close()
        self._sim = sim
        return self._observe(), self._info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, Info]:
        sim, input_ = self.sim, self._actions.input_of(action)
        world, before = sim.world, self._worth()
        for _ in range(self._frame_skip):
            if world.status != "playing" or world.tick == self._max_ticks:
                break
            sim.advance(input_)
        terminated = world.status != "playing"
        truncated = not terminated and world.tick == self._max_ticks
        return self._observe(), self._worth() - before, terminated, truncated, self._info()

    def render(self) -> Any:
        return self._screen.whole(self.sim) if self.render_mode else None

    def close(self) -> None:
        if self._sim is not None:
            self._sim.close()
            self._sim = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy has the same options and no episode, as with Gymnasium's own `EzPickle`."""
        return partial(type(self), **self.arguments), (), {"spec": self.spec}

    def _observe(self) -> Observation:
        sim = self.sim
        return self._features.observe(sim.world) if self._features else self._screen.observe(sim)

    def _worth(self) -> float:
        world = self.sim.world
        return sum((weight * number_in(world, name) for name, weight in self._weights.items()), 0.0)

    def _info(self) -> Info:
        world = self.sim.world
        return {
            "score": number_in(world, "score"),
            "tick": world.tick,
            "level": world.level.name,
            "status": world.status,
        }


def _refuse_unused(observation: str, given: Mapping[str, Any]) -> None:
    uses = {"features": ("entities", "variables"), "pixels": ("size", "grayscale")}
    for other, options in uses.items():
        for option in options:
            if other != observation and given[option]:
                raise ArgumentError(f"{option} goes with observation='{other}'")


def _checked_weights(game: Game, reward: Mapping[str, float] | None) -> dict[str, float]:
    if reward is None:
        return {"score": 1.0}
    if not isinstance(reward, Mapping) or not all(isinstance(w, Real) for w in reward.values()):
        raise ArgumentError(
            f"reward takes a weight for each variable, as in {{'score': 1}}, not {reward!r}"
        )
    return {name: float(reward[name]) for name in checks.number_variables(game, reward)}
