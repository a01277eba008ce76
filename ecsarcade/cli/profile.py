"""`ecsarcade profile`."""

import math
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_outputs
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation.arguments import checked_variables
from ecsarcade.simulation.replay import MOST_TICKS, Playback
from ecsarcade.storage.replays import open_replay

if TYPE_CHECKING:
    from ecsarcade.tools.profiler.report import Report

DEFAULT_TICKS = 600
_LARGEST_WINDOW = 8192


def _option(help_: str, metavar: str, *names: str, **limits: Any) -> Any:
    return typer.Option(*names, help=help_, metavar=metavar, **limits)


Ticks = Annotated[
    int | None,
    _option(
        f"Frames to measure: {DEFAULT_TICKS}, or the whole replay.", "N", min=1, max=MOST_TICKS
    ),
]
WarmUp = Annotated[int, _option("Ticks to play before measuring.", "N", min=0, max=MOST_TICKS)]
BotSeed = Annotated[int | None, _option("Seeds the game and its bot; 0 by default.", "N")]
Replay = Annotated[Path | None, _option("Play this recording in place of the bot.", "FILE")]
NoRender = Annotated[bool, typer.Option("--no-render", help="Only simulate.")]
ClockName = Annotated[
    Literal["wall", "cpu"], typer.Option(help="'cpu' leaves out the load of other programs.")
]
BackEnd = Annotated[
    Literal["software", "gpu"] | None, typer.Option(help="What draws; software by default.")
]
WindowSize = Annotated[str | None, _option("Scale each frame to a window of this size.", "WxH")]
Top = Annotated[int, _option("How many rules and types to print.", "N", min=1)]
CsvFile = Annotated[Path | None, _option("Save the tables for a spreadsheet.", "FILE")]
TraceFile = Annotated[Path | None, _option("Save a Chrome trace, for Perfetto.", "FILE")]
HtmlFile = Annotated[Path | None, _option("Save a page with a timeline.", "FILE")]
OldReport = Annotated[Path | None, _option("Show changes since this --json output.", "OLD.json")]
Budget = Annotated[float | None, _option("Exit with 1 if the p99 frame takes longer.", "MS")]
Sweep = Annotated[str | None, _option("Run once for each value, and plot growth.", "VAR=A,B,C")]


def profile(
    game: options.GameName,
    ticks: Ticks = None,
    warm_up: WarmUp = 0,
    level: options.LevelName = None,
    seed: BotSeed = None,
    settings: options.Settings = None,
    mods: options.Mods = None,
    replay: Replay = None,
    no_render: NoRender = False,
    clock: ClockName = "wall",
    top: Top = 10,
    as_json: options.AsJson = False,
    csv: CsvFile = None,
    trace: TraceFile = None,
    html: HtmlFile = None,
    compare: OldReport = None,
    budget: Budget = None,
    sweep: Sweep = None,
    renderer: BackEnd = None,
    window: WindowSize = None,
) -> None:
    """Show where the time of a frame goes: by system, by rule and by entity type.

    A bot or a replay plays, with no display. A game that ends is started again.

    Example: `ecsarcade profile breakout --ticks 1200 --html profile.html`
    """
    from ecsarcade.tools.profiler import job
    from ecsarcade.tools.profiler.compare import read_report
    from ecsarcade.tools.profiler.players import BotPlayer, Player, ReplayPlayer
    from ecsarcade.tools.profiler.runner import Plan
    from ecsarcade.tools.profiler.sweep import parse_sweep

    _refuse_beside("--replay", replay, level=level, seed=seed, set=settings, sweep=sweep)
    _refuse_beside("--sweep", sweep, trace=trace, compare=compare)
    _refuse_beside("--no-render", no_render or None, renderer=renderer, window=window)
    size = None if window is None else _window_size(window)
    if budget is not None and not 0 <= budget < math.inf:
        raise ArgumentError(f"--budget takes milliseconds, as in --budget 4, not {budget}")
    outputs = job.Outputs(as_json, top, csv, trace, html)
    old = read_report(compare) if compare else None
    loaded = options.open_game(game, mods)
    start, values = options.open_level(loaded, level), options.variables(loaded, settings)
    files, inputs = {"--csv": csv, "--trace": trace, "--html": html}, {"--replay": replay}
    check_outputs(files, loaded, start, inputs | {"--compare": compare})
    player: Player = BotPlayer(loaded, seed or 0, start, values)
    if replay:
        playback = _open_playback(replay, loaded.path, mods or [], warm_up)
        player = ReplayPlayer(playback, replay.name)
        ticks = ticks or playback.replay.ticks - warm_up
    plan = Plan(ticks or DEFAULT_TICKS, warm_up, not no_render, clock, renderer or "software", size)
    if sweep is None:
        reports = job.profile_one(player, plan, outputs, old)
    else:
        name, steps = parse_sweep(sweep)
        checked_variables(loaded, {name: steps[0]})
        players = [(v, BotPlayer(loaded, seed or 0, start, values | {name: v})) for v in steps]
        reports = job.profile_sweep(name, players, plan, outputs)
    if budget is not None:
        _hold_to_budget(reports, budget)


def _refuse_beside(option: str, value: object, **others: object) -> None:
    for name, other in others.items():
        if value is not None and other is not None:
            raise ArgumentError(f"{option} and --{name} do not go together")


def _window_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,9}) *[xX\u00d7] *([0-9]{1,9})", text.strip())
    if not found or not all(1 <= int(side) <= _LARGEST_WINDOW for side in found.groups()):
        raise ArgumentError(
            f"--window takes a width and a height up to {_LARGEST_WINDOW:,}, "
            f"as in 1920x1080, not '{text}'"
        )
    return int(found[1]), int(found[2])


def _open_playback(path: Path, game: Path, mods: list[Path], warm_up: int) -> Playback:
    playback, warnings = open_replay(path, game, mods)
    playback.close()  # the profiler starts simulations of its own
    for warning in warnings:
        print(warning, file=sys.stderr)
    if playback.replay.ticks <= warm_up:
        raise ArgumentError(f"'{path}' has {playback.replay.ticks} ticks: none is left to measure")
    return playback


def _hold_to_budget(reports: "list[Report]", budget: float) -> None:
    p99 = max(report["frame"]["p99_ms"] for report in reports)
    verdict = "over" if p99 > budget else "within"
    print(f"p99 is {p99:.3f} ms, {verdict} the budget of {budget:g} ms", file=sys.stderr)
    if p99 > budget:
        raise typer.Exit(1)
