"""The parts that time what authors write: rules, searches, lists, and seeking in a replay."""

import statistics
from collections.abc import Iterator
from functools import partial

from .figures import Figure
from .release import against_release
from .running import Options, in_turn, median, run

#: How many times faster a tick must be than hand-written pygame's.
AUTHORED = {"bunnies": 8, "spinners": 3, "chasers": 1.5, "splitters": 1.2, "walkers": 1.5}
AUTHORED |= dict.fromkeys(["skirmish", "fountain", "formation", "foragers", "sensors"], 1)
AUTHORED |= dict.fromkeys(["gliders", "armies", "leaves", "turrets", "maze", "flock"], 1)
AUTHORED |= dict.fromkeys(["sentries", "jellies", "embers", "rubble", "wolves"], 1)
AUTHORED |= dict.fromkeys(["fireflies", "towers", "factory"], 1)
#: And a frame, drawn in software.
FRAME_TARGETS = {"bunnies": 1.9, "spinners": 1.5, "chasers": 1.3, "splitters": 1.1, "walkers": 1.2}


def _race(options: Options, name: str, target: float, *arguments: str) -> Iterator[Figure]:
    (runs,) = in_turn(options.rounds, partial(run, "authored.race", *arguments))
    for part, least in (("tick", target), ("frame", FRAME_TARGETS.get(name))):
        ours, theirs = median(runs, f"{part}_ms"), median(runs, f"plain_{part}_ms")
        detail, goal = f"{ours:.3f} ms against {theirs:.3f} ms", (">=", least) if least else None
        yield Figure(f"{name}: {part} speed", median(runs, part), "x", goal, detail)


def authored(options: Options) -> Iterator[Figure]:
    """scenes with rules, states or walkers, against hand-written pygame"""
    for name, target in AUTHORED.items():
        yield from _race(options, name, target, name)
    yield from _race(options, "chasers with columns off", 0.4, "chasers", "--no-columns")


def ticks(options: Options) -> Iterator[Figure]:
    """a tick of each bundled game, against the first release"""
    return against_release(options, "tick", 2)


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


def boards(options: Options) -> Iterator[Figure]:
    """falling rocks in a 40x22 cave, and a flood of 80x60, against Python on nested lists"""
    for which, name in (("scan", "scan of a 40x22 cave"), ("flood", "flood of an 80x60 board")):
        (runs,) = in_turn(options.rounds, partial(run, "board_race", which))
        detail = f"{median(runs, 'ms'):.3f} ms against {median(runs, 'plain_ms'):.3f} ms"
        ratio = statistics.median(each["ms"] / each["plain_ms"] for each in runs)
        yield Figure(f"{name}: time", ratio, "x", ("<", 2), detail)
