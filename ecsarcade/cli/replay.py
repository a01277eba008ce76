"""`ecsarcade replay`."""

import json
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, TextIO

import typer

from ecsarcade.cli import options
from ecsarcade.cli.outputs import check_outputs
from ecsarcade.core.clock import clock_text
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation.replay import Playback
from ecsarcade.storage.replays import last_replay, open_replay, placeholder_note

File = Annotated[
    Path | None,
    typer.Argument(metavar="FILE", help="By default, the last run that was played in a window."),
]
Verify = Annotated[
    bool, typer.Option("--verify", help="Check with no window that it plays as recorded.")
]
Gif = Annotated[Path | None, typer.Option(metavar="OUT.gif", help="Save a clip, with no window.")]
First = Annotated[int, typer.Option("--from", metavar="TICK", min=0, help="Where to start.")]
Last = Annotated[
    int | None, typer.Option("--to", metavar="TICK", min=0, help="Where the clip ends.")
]
Scale = Annotated[float, typer.Option(help="The clip's size against the game's.")]
AsJson = Annotated[
    bool, typer.Option("--json", help="With --verify, print the final state as JSON.")
]
OtherGame = Annotated[
    str | None, typer.Option(metavar="GAME", help="Play its input in this game, not its own.")
]


def replay(
    file: File = None,
    verify: Verify = False,
    gif: Gif = None,
    first: First = 0,
    last: Last = None,
    scale: Scale = 1.0,
    game: OtherGame = None,
    mods: options.Mods = None,
    as_json: AsJson = False,
    renderer: options.RendererChoice = None,
) -> None:
    """Watch a recorded run, verify it, or save a clip of it. 60 ticks are a second.

    With `--verify`, exits with 1 and names the first checked tick that differs.

    Example: `ecsarcade replay best.replay --gif clip.gif --from 600 --to 900 --scale 0.5`
    """
    if gif and gif.suffix.lower() != ".gif":
        raise ArgumentError(f"--gif takes a name that ends in .gif, not '{gif}'")
    if not gif and (last is not None or scale != 1):
        raise ArgumentError("--to and --scale describe a clip; add --gif OUT.gif")
    if as_json and not verify:
        raise ArgumentError("--json prints the state after a check; add --verify")
    if file is None and not last_replay().exists():
        raise ArgumentError("nothing has been played yet; name a replay file")
    chosen = options.locate_game(game) if game else None
    file = file or last_replay()
    playback, warnings = open_replay(file, chosen, mods or ())
    for warning in warnings:
        print(warning, file=sys.stderr)
    out = sys.stderr if as_json else sys.stdout
    with closing(playback):
        if first > playback.replay.ticks:
            raise ArgumentError(f"--from is past the replay's end, at tick {playback.replay.ticks}")
        if gif:
            level = playback.sim.first_level
            check_outputs({"--gif": gif}, playback.game, level, {"the replay": file})
            print(_save_clip(playback, gif, first, last, scale), file=out)
            for trouble in filter(None, [placeholder_note(playback.game), playback.error]):
                print(trouble, file=sys.stderr)
        if verify:
            is_same = _verify(playback, out)
            if as_json:
                playback.run_to(playback.replay.ticks)
                print(json.dumps(playback.sim.state()))
            if not is_same:
                raise typer.Exit(1)
        if not gif and not verify:
            from ecsarcade.frontend.viewer.scene import watch

            watch(playback, first, [warning.message for warning in warnings], renderer)


def _save_clip(playback: Playback, path: Path, first: int, last: int | None, scale: float) -> str:
    from ecsarcade.frontend.viewer.gif import save_gif

    most = limits.WINDOW_SIDE / max(playback.game.size)
    if not 0 < scale <= most:
        raise ArgumentError(f"--scale is above 0 and, for this game, at most {most:g}")
    if not path.absolute().parent.is_dir():
        raise ArgumentError(f"--gif: there is no folder '{path.parent}'")
    if last is not None and last < first:
        raise ArgumentError(f"--to {last} is before --from {first}")
    frames = save_gif(playback, path, first, playback.replay.ticks if last is None else last, scale)
    return f"{path}: {frames:,} frames, ticks {first} to {playback.tick}"


def _verify(playback: Playback, out: TextIO) -> bool:
    is_same = playback.verify()
    if is_same:
        length = f"{playback.tick} ticks ({clock_text(playback.tick)})"
        ending = "ending in an error" if playback.error else f"hash {playback.sim.hash()}"
        verdict = f"ok: {length} play as recorded, {ending}"
        if not playback.replay.has_comparable_hashes:
            verdict = (
                f"ok: {length} play through, {ending}; the recorded hashes are of format 1, and "
                "were not compared"
            )
    else:
        before = f"; tick {playback.agrees_at} is as recorded" * (playback.agrees_at is not None)
        verdict = f"differs at tick {playback.differs_at}{before}"
    print(verdict, file=out)
    if playback.error:
        print(playback.error, file=out)
    return is_same
