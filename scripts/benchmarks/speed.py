"""The parts that time the benchmark scenes, against the baselines and against themselves."""

import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec

from .figures import Failed, Figure, Skipped
from .running import Options, Result, in_turn, median, median_ratio, run, with_display

OURS = "with_ecsarcade"
BULLETS, BALLS = 12_000, 3_000
_TIMED_TICKS = 40
_BREAKOUT_TICKS = 20_000


def _scene(
    module: str,
    scene: str,
    count: int,
    *more: str,
    ticks: int = _TIMED_TICKS,
    python: Sequence[str] = (sys.executable,),
) -> Callable[[], Result]:
    return partial(run, module, scene, f"--count={count}", f"--ticks={ticks}", *more, python=python)


def race(
    name: str, rounds: int, contestants: Sequence[Callable[[], Result]], targets: dict[str, float]
) -> Iterator[Figure]:
    """The median, over the rounds, of the fastest baseline's time divided by ours, the first."""
    ours, *baselines = in_turn(rounds, *contestants)
    for theirs in baselines:
        if abs(median_ratio(ours, theirs, "live") - 1) > 0.03:
            raise Failed(f"not the same work: {ours[0]['live']} live against {theirs[0]['live']}")
    for part in ("frame", "tick"):
        key = f"{part}_ms"
        best = [min(round_, key=lambda r: r[key]) for round_ in zip(*baselines, strict=True)]
        target = (">=", targets[part]) if part in targets else None
        detail = f"{median(ours, key):.2f} ms against {median(best, key):.2f} ms"
        yield Figure(f"{name}: {part} speed", median_ratio(best, ours, key), "x", target, detail)


def bullets(options: Options) -> Iterator[Figure]:
    """12,000 bullets, against plain pygame and plain esper"""
    contestants = [_scene(m, "bullets", BULLETS) for m in (OURS, "plain_pygame", "plain_esper")]
    return race("bullets", options.rounds, contestants, {"frame": 4, "tick": 10})


def bounce(options: Options) -> Iterator[Figure]:
    """3,000 bouncing balls, against plain esper with pymunk"""
    contestants = [_scene(module, "bounce", BALLS) for module in (OURS, "plain_esper")]
    return race("bounce", options.rounds, contestants, {"frame": 2})


def arcade(options: Options) -> Iterator[Figure]:
    """the bullets against Python Arcade; with no GPU, only the tick is a fair figure"""
    if options.arcade_python is None:
        raise Skipped("give --arcade-env DIR, where an environment is made if there is none")
    python = with_display(str(options.arcade_python))
    if python is None:
        raise Skipped("Python Arcade needs a display, or xvfb-run")
    theirs = _scene("plain_arcade", "bullets", BULLETS, python=python)
    return race("against Arcade", options.rounds, [_scene(OURS, "bullets", BULLETS), theirs], {})


def _growth(name: str, large: list[Result], small: list[Result], key: str, most: int) -> Figure:
    detail = f"{median(large, key):.2f} ms against {median(small, key):.2f} ms"
    return Figure(name, median_ratio(large, small, key), "x", ("<=", most), detail)


def scale(options: Options) -> Iterator[Figure]:
    """120,000 bullets against 12,000: time and memory"""
    sizes = [_scene(OURS, "bullets", count) for count in (10 * BULLETS, BULLETS)]
    large, small = in_turn(options.rounds, *sizes)
    for part in ("frame", "tick"):
        yield _growth(f"ten times the bullets: {part} time", large, small, f"{part}_ms", 12)
    if large[0]["peak_bytes"] is None:
        raise Skipped("this system does not tell a process its peak memory")
    more, extra = (median(large, key) - median(small, key) for key in ("peak_bytes", "live"))
    detail = f"{more / 1e6:.1f} MB for {extra:,.0f} more"
    yield Figure("ten times the bullets: memory for each", more / extra, "B", ("<", 1000), detail)


def shots(options: Options) -> Iterator[Figure]:
    """5,000 shots and 5,000 targets against 500 and 500, at one density"""
    sizes = [_scene(OURS, "shots", count, "--no-draw", ticks=200) for count in (5000, 500)]
    large, small = in_turn(options.rounds, *sizes)
    yield _growth("ten times the shots and targets: tick time", large, small, "tick_ms", 15)


def steadiness(options: Options) -> Iterator[Figure]:
    """the p99 frame of the bullets, with garbage collection on"""
    (runs,) = in_turn(options.rounds, _scene(OURS, "bullets", BULLETS, "--gc", ticks=1200))
    ratio = median([{"ratio": r["p99_frame_ms"] / r["frame_ms"]} for r in runs], "ratio")
    p50, p99, worst = (median(runs, key) for key in ("frame_ms", "p99_frame_ms", "max_frame_ms"))
    detail = f"p50 {p50:.2f} ms, p99 {p99:.2f} ms, max {worst:.2f} ms"
    yield Figure("bullets with collection: p99 over median", ratio, "x", ("<=", 2), detail)


def breakout(options: Options) -> Iterator[Figure]:
    """ticks a second of Breakout with no drawing, against ale-py"""
    if not (find_spec("ale_py") and find_spec("gymnasium")):
        raise Skipped("it needs: python -m pip install ale-py gymnasium")
    (runs,) = in_turn(options.rounds, partial(run, "breakout_rate", _BREAKOUT_TICKS))
    for name, who, target in (("ticks", "sim", (">=", 1.5)), ("gym steps", "gym", None)):
        detail = f"{median(runs, who):,.0f} against {median(runs, 'ale'):,.0f} a second"
        ratio = statistics.median(rates[who] / rates["ale"] for rates in runs)
        yield Figure(f"Breakout: {name} against ale-py", ratio, "x", target, detail)


def overhead(options: Options) -> Iterator[Figure]:
    """what profiling adds to a frame of the bullets"""
    (runs,) = in_turn(options.rounds, partial(run, "profiler_cost"))
    detail = f"on a frame of {median(runs, 'frame_ms'):.2f} ms"
    yield Figure("profiler on: added time", median(runs, "on"), "%", ("<", 10), detail)
    yield Figure("profiler off again: added time", median(runs, "off"), "%", ("<", 2), detail)
