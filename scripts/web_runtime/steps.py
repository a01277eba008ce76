"""Running programs, and making a folder only once."""

import hashlib
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path


class BuildError(Exception):
    """A step failed. The text says which, and why."""


def run(*command: str | Path, folder: Path | None = None) -> str:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, cwd=folder, capture_output=True, errors="replace")
    except FileNotFoundError as error:
        raise BuildError(f"{words[0]} is needed, and is not on the PATH.") from error
    if done.returncode:
        raise BuildError(f"{shlex.join(words)}\n{done.stdout}{done.stderr}That command failed.")
    return done.stdout


def fingerprint(*inputs: object) -> str:
    return hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]


def once(folder: Path, inputs: object, fill: Callable[[Path], object]) -> Path:
    """Have `fill` make the folder, unless it has finished before with the same inputs."""
    stamp = folder / f".done-{fingerprint(inputs)}"
    if not stamp.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        fill(folder)
        stamp.touch()
    return folder
