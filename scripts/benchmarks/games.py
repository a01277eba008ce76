"""The parts that time the bundled games and the commands."""

import json
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import yaml

from .figures import Failed, Figure, Skipped
from .runaways import RUNAWAYS
from .running import (
    ROOT,
    Options,
    Result,
    in_turn,
    median,
    median_ratio,
    output_of,
    run,
    run_in_window,
)

_FRAME_MS = 1000 / 60
_COMMAND = (sys.executable, "-m", "ecsarcade")


def _bundled() -> list[str]:
    return sorted(file.parent.name for file in ROOT.glob("content/*/game.yaml"))


def _timed(*arguments: str) -> Result:
    began = time.perf_counter()
    output_of([*_COMMAND, *arguments])
    return {"seconds": time.perf_counter() - began}


def check(options: Options) -> Iterator[Figure]:
    """`ecsarcade check` on each bundled game, from the command to its end"""
    every = in_turn(options.rounds, *(partial(_timed, "check", name) for name in _bundled()))
    for name, runs in zip(_bundled(), every, strict=True):
        yield Figure(f"check {name}", median(runs, "seconds"), "s", ("<", 1))


def refusals(options: Options) -> Iterator[Figure]:
    """how soon, and within how much memory, content that would never stop is refused"""
    results = {name: run("refusal", name) for name in RUNAWAYS}
    for key, unit, most in (("seconds", "s", 5), ("megabytes", "MB", 1000)):
        worst = max(results, key=lambda name: results[name][key])
        yield Figure(f"refusals, most {key}", results[worst][key], unit, ("<", most), worst)


def loading(options: Options) -> Iterator[Figure]:
    """loading 2,000 entity types against 200"""
    large, small = in_turn(options.rounds, *(partial(run, "load_time", n) for n in (2000, 200)))
    detail = f"{median(large, 'seconds'):.2f} s against {median(small, 'seconds'):.2f} s"
    ratio = median_ratio(large, small, "seconds")
    yield Figure("ten times the content: load time", ratio, "x", ("<=", 12), detail)


def launcher(options: Options) -> Iterator[Figure]:
    """from the command to the launcher's first frame"""
    (runs,) = in_turn(options.rounds, partial(run_in_window, "first_frame"))
    detail = f"video driver {runs[0]['driver']}"
    yield Figure("launcher: first frame", median(runs, "seconds"), "s", ("<", 1.5), detail)


def memory(options: Options) -> Iterator[Figure]:
    """peak memory of five minutes of each bundled game, in a window"""
    for name in _bundled():
        result = run_in_window("play_memory", name)
        if result["peak_bytes"] is None:
            raise Skipped("this system does not tell a process its peak memory")
        megabytes, detail = result["peak_bytes"] / 1e6, f"video driver {result['driver']}"
        yield Figure(f"playing {name}: peak memory", megabytes, "MB", ("<", 150), detail)


def _profiles(options: Options, game: str | Path, arguments: str) -> list[Result]:
    command = [*_COMMAND, "profile", str(game), *arguments.split(), "--json"]
    return [json.loads(output_of(command)) for _ in range(options.rounds)]


def _frame(name: str, runs: list[Result], share: float, detail: str) -> Figure:
    p99 = median([run["frame"] for run in runs], "p99_ms")
    target = ("<", share * _FRAME_MS)
    return Figure(
        f"{name}: mean frame", median(runs, "total_ms"), "ms", target, f"p99 {p99:.2f} ms; {detail}"
    )


def pang(options: Options) -> Iterator[Figure]:
    """a frame of Pang for two: the stage whose opening takes longest, and the last"""
    busiest = run("busiest_level", "pang", json.dumps({"players": 2}))["level"]
    for level in dict.fromkeys([busiest, "stage_50"]):
        runs = _profiles(options, "pang", f"--level {level} --set players=2 --ticks 1800")
        note = "the busiest opening" if level == busiest else "the last stage"
        yield _frame(f"Pang {level}", runs, 1 / 4, note)


def snake(options: Options) -> Iterator[Figure]:
    """a frame of a snake of 1,000 segments"""
    runs = _profiles(options, "snake", "--level classic --set length=1000")
    segments = runs[0]["systems"]["grid"]["entities"]
    if segments < 1000:
        raise Failed(f"the snake was only {segments:,.0f} long on average")
    yield _frame("1,000-segment snake", runs, 1 / 4, f"{segments:,.0f} long on average")


def shooter(options: Options) -> Iterator[Figure]:
    """a frame of the shooter's last boss, with 5,000 bullets or more"""
    runs = _profiles(options, "shooter", "--level bloom --warm-up 900 --ticks 600")
    live = runs[0]["systems"]["movement"]["entities"]
    if live < 5000:
        raise Failed(f"only {live:,.0f} entities were live on average")
    yield _frame("the shooter's last boss", runs, 1 / 2, f"{live:,.0f} entities on average")


def examples(options: Options) -> Iterator[Figure]:
    """the slowest tick in half a minute of each example, as its bot plays it"""
    for file in sorted(ROOT.glob("content/examples/*/game.yaml")):
        level = yaml.safe_load(file.read_bytes())["bot"].get("level")
        arguments = "--no-render --clock cpu --ticks 1800" + (f" --level {level}" if level else "")
        runs = _profiles(options, file.parent, arguments)
        frames = [run["frame"] for run in runs]
        detail = f"mean {median(frames, 'mean_ms'):.2f} ms, p99 {median(frames, 'p99_ms'):.2f} ms"
        name, target = f"{file.parent.name}: slowest tick", ("<", _FRAME_MS / 2)
        yield Figure(name, median(frames, "max_ms"), "ms", target, detail)
