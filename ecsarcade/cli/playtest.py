"""`ecsarcade playtest`."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_outputs
from ecsarcade.simulation.arguments import checked_variables
from ecsarcade.simulation.replay import MOST_TICKS
from ecsarcade.storage import StorageError, replays_folder

Ticks = Annotated[int, typer.Option(min=1, help="In all, shared out among levels and bots.")]
RunTicks = Annotated[
    int, typer.Option(min=1, max=MOST_TICKS, help="The longest that one run may last.")
]
Jobs = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, max=61, help="Processes; one a core if unset.")
]
Out = Annotated[
    Path | None,
    typer.Option(metavar="DIR", file_okay=False, help="For replays; in the data folder if unset."),
]


def playtest(
    game: options.GameName,
    ticks: Ticks = 100_000,
    run_ticks: RunTicks = 18_000,
    seed: options.Seed = 0,
    level: options.LevelName = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    jobs: Jobs = None,
    out: Out = None,
    as_json: options.AsJson = False,
) -> None:
    """Set bots on every level, and save a replay of each fault that they find.

    Finds errors, escaped and stuck entities, runaway counts and rules that never fired.
    Exits with 1 for any but the last. Ctrl-C stops it and reports what was found so far.

    Example: `ecsarcade playtest pang --ticks 1000000 --out findings`
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ecsarcade.tools.playtest.crew import Crew
    from ecsarcade.tools.playtest.plan import Plan
    from ecsarcade.tools.playtest.report import lines_of, report_of, save_replays

    loaded = options.open_game(game, mods)
    start = options.open_level(loaded, level)
    for link in filter(Path.is_symlink, out.glob("*.replay") if out else ()):
        check_outputs({"--out": link}, loaded, start)
    values = options.variables(loaded, settings)
    checked_variables(loaded, values)
    plan = Plan(options.locate_game(game), tuple(mods or ()), ticks, run_ticks, seed, level, values)
    began = time.perf_counter()
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        disable=not sys.stderr.isatty(),
    ) as bar:
        task = bar.add_task("Playing", total=ticks)
        crew = Crew(plan, loaded, lambda played: bar.update(task, completed=played))
        crew.play(jobs or _cores())
    try:
        save_replays(crew.tally, out or replays_folder() / "playtests" / loaded.name)
    except StorageError as error:
        print(f"error: {error}", file=sys.stderr)  # the findings are still worth having
    report = report_of(loaded, crew.tally, time.perf_counter() - began, crew.is_interrupted)
    print(json.dumps(report) if as_json else "\n".join(lines_of(report)))
    raise typer.Exit(130 if crew.is_interrupted else 0 if report["ok"] else 1)


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(len(allowed(0)) if allowed else os.cpu_count() or 1, 61)  # Windows allows no more
