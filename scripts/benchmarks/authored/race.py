"""Times a scene as content and by hand, in turns, and prints the times as JSON.

From scripts/: python -m benchmarks.authored.race [SCENE ...] [--no-columns] [--gpu cpu|whole]
"""

import argparse
import gc
import json
import math
import sys
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import ecsarcade
from ecsarcade.crowds import turns
from ecsarcade.drawlist.composer import Composer

from ..scenes import WARM_UP_TICKS
from . import crowds_by_hand as crowds
from . import games_by_hand as games
from . import layout
from . import linked_by_hand as linked
from . import seeking_by_hand as seeking
from . import varied_by_hand as varied
from .factory_by_hand import Factory
from .towers_by_hand import Towers

_TURNS, _FRAMES_IN_A_TURN = 24, 5


class Scene(NamedTuple):
    by_hand: type[crowds.Plain]
    counted: tuple[str, ...]
    tolerance: float = 0.01  # how far the two sides' counts may differ


SCENES = {
    "bunnies": Scene(crowds.Bunnies, ("bunny",)),
    "spinners": Scene(crowds.Spinners, ("bullet",)),
    "chasers": Scene(crowds.Chasers, ("enemy",)),
    "splitters": Scene(crowds.Splitters, ("ball",)),
    "walkers": Scene(crowds.Walkers, ("walker",)),
    "skirmish": Scene(games.Skirmish, ("ship",)),
    "formation": Scene(games.Formation, ("alien", "shot")),
    "sensors": Scene(games.Sensors, ("scout",)),
    "gliders": Scene(games.Gliders, ("glider",)),
    "armies": Scene(linked.Armies, ("redcoat", "bluecoat"), 0.05),  # a tie may break either way
    "leaves": Scene(linked.Leaves, ("leaf",)),
    "turrets": Scene(linked.Turrets, ("shot",), 0.05),  # by hand, a shot that grazes may miss
    "flock": Scene(seeking.Flock, ("bird",)),
    "sentries": Scene(seeking.Sentries, ("sentry",), 0.05),  # by hand, lines are of whole pixels
    "jellies": Scene(varied.Jellies, ("jelly",)),
    "rubble": Scene(varied.Rubble, ("rock",)),
    "wolves": Scene(linked.Wolves, ("wolf",)),
    "towers": Scene(Towers, ("creep", "brute"), 0.15),  # the kills are few, and splashes differ
    "factory": Scene(Factory, ("ore", "plate", "gear"), 0.1),  # by hand, items step in turn
    # In these, each side draws its own random numbers.
    "maze": Scene(seeking.Maze, ("mouse",), 0.05),
    "embers": Scene(varied.Embers, ("ember",), 0.05),
    "fountain": Scene(games.Fountain, ("spark",), 0.05),
    "fireflies": Scene(varied.Fireflies, ("firefly",), 0.2),  # four queens do all the nudging
    "foragers": Scene(games.Foragers, ("forager",), 0.05),
}


class Content:
    def __init__(self, name: str) -> None:
        game = ecsarcade.load(layout.HERE / f"{name}.yaml")
        self.sim, self.renderer = ecsarcade.Simulation(game, seed=0), ecsarcade.Renderer(game)
        self.counted = SCENES[name].counted
        self.count = int(self.sim.state()["vars"].get("count", 0))  # a map may decide instead

    def tick(self) -> None:
        self.sim.step()

    def draw(self) -> None:
        self.renderer.draw(self.sim)

    def counts(self) -> layout.Counts:
        state = self.sim.state()
        places = [e["position"] for e in state["entities"] if e["type"] in self.counted]
        return dict(state["vars"]) | layout.summary(places)


class OnGpu(Content):
    """With `is_whole`, a frame counts until the GPU is done; if not, up to its draw calls."""

    def __init__(self, name: str, is_whole: bool) -> None:
        from ecsarcade.frontend.gpu.windows import Windowless

        super().__init__(name)
        self.gpu, self._is_whole = Windowless(self.sim.game.size), is_whole
        self._composer = Composer(self.sim.game)

    def draw(self) -> None:
        canvas, frame = self.gpu.canvas, self._composer.compose(self.sim.world)
        if self._is_whole:
            self.gpu.begin()
            canvas.show([frame], canvas.rect)
            canvas.context.finish()
        else:
            canvas.painter.prepare([frame])


def difference(name: str, ours: Content, theirs: crowds.Plain) -> str | None:
    """What shows that the two did not do the same work."""
    wanted, counts = theirs.counts(), ours.counts()
    if all(abs(counts[key] - n) <= SCENES[name].tolerance * n for key, n in wanted.items()):
        return None
    return f"{name}: not the same work: {counts} against {wanted}"


def _mean_times(
    sides: Sequence[Content | crowds.Plain], clock: Callable[[], float]
) -> list[tuple[float, float]]:
    """Each side's tick and frame, in milliseconds. Means, so that a slow tick counts."""
    for side in sides:
        for tick in range(WARM_UP_TICKS):
            side.tick()
            if tick >= WARM_UP_TICKS - 10:
                side.draw()
    gc.collect()
    gc.disable()  # for every contestant, as in the other scenes
    ticks, frames = [0.0] * len(sides), [0.0] * len(sides)
    for _ in range(_TURNS):
        for index, side in enumerate(sides):
            for _ in range(_FRAMES_IN_A_TURN):
                start = clock()
                side.tick()
                ticks[index] += clock() - start
                side.draw()
                frames[index] += clock() - start
    gc.enable()
    scale = 1000 / (_TURNS * _FRAMES_IN_A_TURN)
    return [(tick * scale, frame * scale) for tick, frame in zip(ticks, frames, strict=True)]


def race(name: str, gpu: str | None = None) -> dict[str, float | str]:
    ours = OnGpu(name, gpu == "whole") if gpu else Content(name)
    theirs = SCENES[name].by_hand(ours.count)
    clock = time.perf_counter if gpu == "whole" else time.process_time  # a GPU takes no CPU time
    plain, content = _mean_times([theirs, ours], clock)
    if fault := difference(name, ours, theirs):
        sys.exit(fault)
    result: dict[str, float] = {}
    for part, plain_ms, ms in zip(("tick", "frame"), plain, content, strict=True):
        result |= {part: plain_ms / ms, f"{part}_ms": ms, f"plain_{part}_ms": plain_ms}
    named: dict[str, float | str] = {"gpu": ours.gpu.name} if isinstance(ours, OnGpu) else {}
    return named | {key: round(value, 4) for key, value in result.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--no-columns", action="store_true", help="run every rule one by one")
    parser.add_argument("--gpu", choices=["cpu", "whole"], help="how much of that back end to time")
    args = parser.parse_args()
    if unknown := [name for name in args.scenes if name not in SCENES]:
        parser.error(f"there is no scene '{unknown[0]}'; choose from {', '.join(SCENES)}")
    if args.no_columns:
        turns.SMALLEST = math.inf
    for name in args.scenes or SCENES:
        print(json.dumps({"scene": name, **race(name, args.gpu)}), flush=True)


if __name__ == "__main__":
    main()
