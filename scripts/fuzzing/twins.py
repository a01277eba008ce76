"""Plays an invented game in two ways that must agree.

PYTHONPATH=scripts python -m fuzzing.twins 0 500     # try these seeds
PYTHONPATH=scripts python -m fuzzing.twins 17        # try one, and keep its file
"""

import argparse
import math
import pickle
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import ecsarcade
from ecsarcade import ContentError, Simulation
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.observer import Observer
from ecsarcade.core.rule import Names, Rule
from ecsarcade.gameplay.grid import lines
from ecsarcade.presentation.effects import effects_of
from fuzzing.crowd_games import controls, invent, invent_clashes
from fuzzing.edge_games import invent_at_edges
from fuzzing.grid_games import invent_grid
from fuzzing.linked_games import invent_linked
from fuzzing.mixed_games import invent_mixed
from fuzzing.paths import always_reordered, crowds_from
from fuzzing.turn_games import invent_turns

TICKS = 24
_GLIDES = lines.GLIDE_X, lines.GLIDE_Y, lines.GLIDE_LEFT, lines.GLIDE_PACE


class Tally(Observer):
    """Counts the times that an entity's rule ran on columns, and alone."""

    def __init__(self) -> None:
        self.runs: Counter[str] = Counter()

    def run_rule(
        self, rule: Rule, me: Entity | None, names: Names, work: Callable[[], bool]
    ) -> bool:
        self.runs["alone"] += me is not None
        return work()

    def ran_on_columns(self, rule: Rule, fired: int, held_back: int) -> None:
        self.runs["on columns"] += fired + held_back


def seen(sim: Simulation) -> dict[str, Any]:
    """All that a tick leaves behind. One that fails is half done, so only its error counts."""
    if sim.error:
        return {"tick": sim.world.tick, "error": str(sim.error)}
    world, effects = sim.world, effects_of(sim.world)
    state = sim.state()
    return state | {
        "parts": {entity.id: _by_ids(entity.parts) for entity in world.entities},
        "glides": [[e.cells[index][e.row] for index in _GLIDES] for e in world.entities],
        "events": list(world.events),
        "bursts": {kind: list(bursts) for kind, bursts in effects.bursts.items()},
        "jolts": [*effects.flashes, *effects.shakes],
    }


def _by_ids(values: dict[str, Any]) -> dict[str, Any]:
    """Entities of two runs are never equal."""
    return {
        name: _by_ids(each) if isinstance(each, dict) else getattr(each, "id", each)
        for name, each in values.items()
    }


def play(sim: Simulation, ticks: int) -> list[dict[str, Any]]:
    history = [seen(sim)]
    while len(history) <= ticks and not sim.error:
        try:
            sim.step(controls(sim.world.tick), (sim.world.tick, 50))
        except ContentError:
            assert sim.error
        history.append(seen(sim))
    return history


def differences(a: Any, b: Any, path: str = "") -> Iterator[str]:
    if a == b:
        return
    if isinstance(a, list) and isinstance(b, list):
        a, b = dict(enumerate(a)), dict(enumerate(b))
    if isinstance(a, dict) and isinstance(b, dict):
        for key in sorted(a | b, key=lambda key: (key != "error") + (key == "hash")):
            yield from differences(a.get(key), b.get(key), f"{path}/{key}")
    else:
        yield f"{path}: {a!r:.300} against {b!r:.300}"


def agree(what: str, expected: Any, found: Any) -> None:
    if difference := next(differences(expected, found), None):
        raise AssertionError(f"{what}: {difference}")


def _run(
    game: Game, smallest: float, looped: float, tally: Tally | None = None
) -> list[dict[str, Any]]:
    with crowds_from(smallest, looped):
        try:
            sim = Simulation(game)
        except ContentError as error:
            return [{"error": str(error)}]
        with sim:
            sim.world.observer = tally
            return play(sim, TICKS)


def _end_of_run(game: Game) -> dict[str, Any]:
    """To look at a run brings its entities' parts up to date, which could hide a fault."""
    with crowds_from(1, 1), Simulation(game) as sim:
        for tick in range(TICKS):
            sim.step(controls(tick), (tick, 50))
        return seen(sim)


def compare_columns(file: Path, tally: Tally) -> dict[str, Any]:
    """Rules on columns and in loops against rules one by one. Gives how the run ended."""
    game = ecsarcade.load(file)
    expected = _run(game, math.inf, math.inf)
    agree("loops", expected, _run(game, math.inf, 1))
    agree("crowds of 1", expected, _run(game, 1, 1, tally))
    agree("crowds of 3", expected, _run(game, 3, 2))
    with always_reordered():
        agree("reordered", expected, _run(game, 1, 1))
    if "error" not in expected[-1]:
        agree("unwatched", expected[-1], _end_of_run(game))
    return expected[-1]


def compare_restored(file: Path, seed: int) -> None:
    """A run against what follows from a snapshot of it."""
    game, ticks = ecsarcade.load(file), TICKS // 2
    with crowds_from([1, 3, math.inf][seed % 3]):
        try:
            sim = Simulation(game)
        except ContentError:
            return
        with sim, Simulation(ecsarcade.load(file)) as other:
            play(sim, seed % ticks)
            if not sim.error:
                with suppress(ContentError):
                    sim.step()  # after which nothing has looked at it
            saved = sim.snapshot()
            expected = play(sim, ticks)
            sim.restore(saved)
            agree("restored", expected, play(sim, ticks))
            other.restore(pickle.loads(pickle.dumps(saved)))
            agree("restored elsewhere", expected, play(other, ticks))
            other.restore(saved)
            sim.restore(other.snapshot())
            agree("restored twice", expected, play(sim, ticks))


def main() -> int:
    parser = argparse.ArgumentParser(description="Plays invented games in ways that must agree.")
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("end", type=int, nargs="?", help="the seed after the last")
    parser.add_argument("--only", choices=["columns", "snapshots"])
    for flag, inventor, what in (
        ("--clashes", invent_clashes, "games that are mostly contacts"),
        ("--linked", invent_linked, "crowds that refer to each other"),
        ("--grid", invent_grid, "grid movers"),
        ("--edges", invent_at_edges, "crowds at the edges of the field"),
        ("--turns", invent_turns, "short rules and timers, whose order seldom matters"),
        ("--mixed", invent_mixed, "any mix of components"),
    ):
        parser.add_argument(flag, dest="inventor", action="store_const", const=inventor, help=what)
    options, tally, failed, stopped = parser.parse_args(), Tally(), 0, 0
    folder = Path(tempfile.mkdtemp(prefix="twins-"))
    inventor = options.inventor or invent
    for seed in range(options.first, options.end or options.first + 1):
        file = folder / f"game_{seed}.yaml"
        file.write_text(inventor(seed), encoding="utf-8")
        try:
            if options.only != "snapshots":
                stopped += "error" in compare_columns(file, tally)
            if options.only != "columns":
                compare_restored(file, seed)
        except Exception as error:
            if options.end is None:
                raise
            failed += 1
            print(f"{file}: {type(error).__name__}: {error}", flush=True)
        else:
            if options.end:
                file.unlink()
    print(
        f"{failed} differ, {stopped} end in a mistake; rules ran {dict(tally.runs)}; see {folder}"
    )
    return int(failed > 0)


if __name__ == "__main__":
    sys.exit(main())
