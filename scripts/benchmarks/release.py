"""Races the bundled games against the first release."""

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


def against_release(options: Options, work: str, target: float) -> Iterator[Figure]:
    """No game may be slower, and `target` is for the geometric mean."""
    with tempfile.TemporaryDirectory() as folder:
        _unpack(folder)
        (runs,) = in_turn(options.rounds, partial(run, "game_race", work, folder, ROOT))
    ratios = []
    for name in runs[0]:
        old, new = ([{"us": each[name][side]} for each in runs] for side in (0, 1))
        ratios.append(median_ratio(old, new, "us"))
        detail = f"{median(new, 'us'):.0f} us against {median(old, 'us'):.0f} us"
        yield Figure(f"{name}: {work} speed against {RELEASE}", ratios[-1], "x", (">=", 1), detail)
    mean = statistics.geometric_mean(ratios)
    yield Figure(f"the games' geometric mean: {work} speed", mean, "x", (">=", target))


def _unpack(folder: str) -> None:
    try:
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True)
    except OSError:
        raise Skipped("it needs git") from None
    if archive.returncode:
        raise Skipped(f"it needs a clone that has commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
