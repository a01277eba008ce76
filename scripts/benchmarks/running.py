"""Runs each contestant in a new process."""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .figures import Failed

ROOT = Path(__file__).resolve().parent.parent.parent
Result = dict[str, Any]


@dataclass(frozen=True)
class Options:
    rounds: int = 3
    arcade_python: Path | None = None


def output_of(command: Sequence[str], **variables: str) -> str:
    """This checkout's code, with no sound and none of the user's scores or settings."""
    with tempfile.TemporaryDirectory() as home:
        paths = os.pathsep.join(map(str, (ROOT, ROOT / "scripts")))
        own = {"PYTHONPATH": paths, "ECSARCADE_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        try:
            done = subprocess.run(
                command,
                cwd=home,
                env=os.environ | own | variables,
                capture_output=True,
                text=True,
                errors="replace",
            )
        except OSError as error:
            raise Failed(f"cannot run {command[0]}: {error.strerror}") from None
    if done.returncode:
        said = (done.stderr.strip() or done.stdout.strip()).splitlines()
        program = " ".join(command[command.index("-m") + 1 :])
        raise Failed(f"{program}: {said[-1] if said else f'exit code {done.returncode}'}")
    return done.stdout


def run(
    module: str, *arguments: object, python: Sequence[str] = (sys.executable,), **variables: str
) -> Result:
    """A module of this package. Its last line of output is JSON."""
    command = [*python, "-m", f"{__package__}.{module}", *map(str, arguments)]
    return dict(json.loads(output_of(command, **variables).splitlines()[-1]))


def in_turn(rounds: int, *contestants: Callable[[], Result]) -> list[list[Result]]:
    """Each contestant's results. They alternate, so that a slow spell falls on all of them."""
    every = [[contestant() for contestant in contestants] for _ in range(rounds)]
    return [list(results) for results in zip(*every, strict=True)]


def median(results: Sequence[Result], key: str) -> float:
    return float(statistics.median(result[key] for result in results))


def median_ratio(above: Sequence[Result], below: Sequence[Result], key: str) -> float:
    return float(statistics.median(a[key] / b[key] for a, b in zip(above, below, strict=True)))


def with_display(python: str = sys.executable) -> list[str] | None:
    """A command that starts Python where it can open a window, if there is a way."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
        return [python]
    xvfb = shutil.which("xvfb-run")
    return (
        [xvfb, "--auto-servernum", "--server-args=-screen 0 1280x1024x24", python] if xvfb else None
    )


def run_in_window(module: str, *arguments: object) -> Result:
    """On a display if one can be had, and on SDL's stand-in if not."""
    if python := with_display():
        return run(module, *arguments, python=python)
    return run(module, *arguments, SDL_VIDEODRIVER="dummy")
