"""The parts that time the two back ends."""

import statistics
from collections.abc import Iterator
from functools import partial

from .engine import FRAME_TARGETS
from .figures import Figure
from .release import against_release
from .running import Options, in_turn, median, run


def drawing(options: Options) -> Iterator[Figure]:
    """drawing each bundled game in software, against the first release"""
    return against_release(options, "draw", 1.5)


def presenting(options: Options) -> Iterator[Figure]:
    """putting each bundled game into a 3840x2160 window in software, against the first release"""
    return against_release(options, "present", 2)


def gpu(options: Options) -> Iterator[Figure]:
    """five scenes on the GPU back end, against hand-written pygame"""
    for part, what, target in (
        ("cpu", "the CPU's part", (">=", 5.0)),
        ("whole", "all of it", None),
    ):
        ratios = []
        for name in FRAME_TARGETS:
            (runs,) = in_turn(options.rounds, partial(run, "authored.race", name, "--gpu", part))
            ratios.append(median(runs, "frame"))
            detail = f"{median(runs, 'frame_ms'):.3f} ms on {runs[0]['gpu']}"
            yield Figure(f"{name}: frame speed, {what}", ratios[-1], "x", None, detail)
        yield Figure(f"geometric mean, {what}", statistics.geometric_mean(ratios), "x", target)
