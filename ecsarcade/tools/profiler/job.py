"""One use of the profiler: the runs, then the text and the files that were asked for."""

import json
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from ecsarcade.storage import write_atomically
from ecsarcade.tools.profiler import page, runner, spreadsheet, tables
from ecsarcade.tools.profiler.compare import compare, comparison_table
from ecsarcade.tools.profiler.players import Player
from ecsarcade.tools.profiler.report import Report
from ecsarcade.tools.profiler.sweep import summarise_sweep, sweep_text
from ecsarcade.tools.profiler.trace import MOST_SPANS, Trace


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    top: int
    csv: Path | None
    trace: Path | None
    html: Path | None


def profile_one(
    player: Player, plan: runner.Plan, outputs: Outputs, old: Report | None
) -> list[Report]:
    trace = Trace()
    with _progress_bar("Profiling", plan) as progress:
        spans = trace.add if outputs.trace else None
        profile = runner.run(player, plan, spans=spans, progress=progress)
    report = profile.report
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    text = tables.report_text(report, outputs.top, width)
    if old is not None:
        report["comparison"] = compare(old, report)
        text += "\n\n" + comparison_table(report["comparison"]).text()
    _deliver(
        json.dumps(report) if outputs.as_json else text,
        (outputs.csv, lambda: spreadsheet.report_csv(report)),
        (outputs.html, lambda: page.report_page(profile)),
        (outputs.trace, lambda: trace.text(profile)),
    )
    if trace.is_cut_short:
        print(f"warning: the trace ends after its first {MOST_SPANS:,} spans", file=sys.stderr)
    return [report]


def profile_sweep(
    name: str, players: Sequence[tuple[float, Player]], plan: runner.Plan, outputs: Outputs
) -> list[Report]:
    runs = []
    for value, player in players:
        with _progress_bar(f"Profiling at {value}", plan) as progress:
            runs.append(runner.run(player, plan, progress=progress).report)
    sweep = summarise_sweep(name, [value for value, _ in players], runs)
    _deliver(
        json.dumps(sweep) if outputs.as_json else sweep_text(sweep),
        (outputs.csv, lambda: spreadsheet.sweep_csv(sweep)),
        (outputs.html, lambda: page.sweep_page(sweep)),
    )
    return runs


def _deliver(printed: str, *files: tuple[Path | None, Callable[[], str]]) -> None:
    """A full disk does not cost the printed figures, nor a closed pipe the files."""
    try:
        print(printed, flush=True)
    finally:
        for path, text in files:
            if path is not None:
                write_atomically(path, text().encode())


@contextmanager
def _progress_bar(label: str, plan: runner.Plan) -> Iterator[Callable[[int], None]]:
    """Drawn only between frames: a thread that refreshed it would be timed with the game."""
    if not sys.stderr.isatty():
        yield lambda ticks_done: None
        return
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, auto_refresh=False, transient=True) as bar:
        task = bar.add_task(label, total=plan.warm_up + plan.ticks)
        yield lambda ticks_done: bar.update(task, completed=ticks_done, refresh=True)
