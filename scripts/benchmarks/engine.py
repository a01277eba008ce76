"""The parts that time what authors write: rules, searches, lists, and seeking in a replay."""

import io
import statistics
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from functools import partial

from .figures import Figure, Skipped
from .running import ROOT, Options, in_turn, median, median_ratio, run

RELEASE = "6027978"
#: How many times faster a tick must be than hand-written pygame's.
AUTHORED = {"bunnies": 8, "spinners": 3, "chasers": 1.5, "splitters": 1.2, "walkers": 1.5}
AUTHORED |= dict.fromkeys(["skirmish", "fountain", "formation", "foragers"], 1)


def _race(options: Options, name: str, target: float, *arguments: str) -> Figure:
    (runs,) = in_turn(options.rounds, partial(run, "authored.race", *arguments))
    ours, theirs, frame = (median(runs, key) for key in ("tick_ms", "plain_tick_ms", "frame"))
    detail = f"{ours:.3f} ms against {theirs:.3f} ms; frame speed {frame:.2f} x"
    return Figure(f"{name}: tick speed", median(runs, "tick"), "x", (">=", target), detail)


def authored(options: Options) -> Iterator[Figure]:
    """nine scenes with rules, states or walkers, against hand-written pygame"""
    for name, target in AUTHORED.items():
        yield _race(options, name, target, name)
    yield _race(options, "chasers with columns off", 0.4, "chasers", "--no-columns")


def _unpack_release(folder: str) -> None:
    try:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    except OSError:
        raise Skipped("it needs git") from None
    if archive.returncode:
        raise Skipped(f"it needs a clone that has commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")


def ticks(options: Options) -> Iterator[Figure]:
    """a tick of each bundled game, against the first release"""
    with tempfile.TemporaryDirectory() as folder:
        _unpack_release(folder)
        (runs,) = in_turn(options.rounds, partial(run, "game_ticks", folder, ROOT))
    ratios = []
    for name in runs[0]:
        old, new = ([{"us": each[name][side]} for each in runs] for side in (0, 1))
        ratios.append(median_ratio(old, new, "us"))
        detail = f"{median(new, 'us'):.0f} us against {median(old, 'us'):.0f} us"
        yield Figure(f"{name}: tick speed against {RELEASE}", ratios[-1], "x", (">=", 1), detail)
    yield Figure("the games' geometric mean", statistics.geometric_mean(ratios), "x", (">=", 2))


def seek(options: Options) -> Iterator[Figure]:
    """seeking in a 30-minute replay of Pang that has been played through"""
    result = run("seek_time", "pang", 30)
    detail = f"{result['megabytes']:.0f} MB of snapshots"
    yield Figure("Pang replay: slowest seek", result["seek_ms"], "ms", ("<", 500), detail)
    yield Figure("Pang replay: median step back", result["step_back_ms"], "ms")


def _growth(options: Options, name: str, scene: str, count: int, most: int) -> Figure:
    (runs,) = in_turn(options.rounds, partial(run, "tick_growth", scene, count))
    detail = f"{median(runs, 'large_ms'):.2f} ms against {median(runs, 'small_ms'):.2f} ms"
    ratio = statistics.median(each["large_ms"] / each["small_ms"] for each in runs)
    return Figure(f"ten times the {name}: tick time", ratio, "x", ("<=", most), detail)


def homing(options: Options) -> Iterator[Figure]:
    """10,000 entities that home in on each other, against 1,000"""
    yield _growth(options, "homing entities", "homing", 1000, 15)


def lists(options: Options) -> Iterator[Figure]:
    """appending 4,800 items to a list and setting each, against 480"""
    yield _growth(options, "list edits", "lists", 480, 12)
