"""Tries one of the user's games in a process of its own, where it can hold up nothing."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from ecsarcade.frontend.launcher.demo import Demo, TooSlowError
from ecsarcade.loading import packs, sources
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError

MOST_SECONDS = 10
_TICKS = 180
# -P keeps the current folder, which may be a stranger's game, off the import path.
_COMMAND = (sys.executable, "-P", "-c", f"from {__name__} import main; main()")


class Trouble(NamedTuple):
    text: str
    is_mistake: bool  # in its content; otherwise it is only slow


class Trial:
    def __init__(self, path: Path) -> None:
        if sources.is_zip(path):
            packs.workplace()  # ours, so that a trial that is killed leaves nothing for good
        self._process = subprocess.Popen(
            [*_COMMAND, path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def outcome(self) -> Trouble | None:
        """Waits for it."""
        try:
            output, _ = self._process.communicate(timeout=MOST_SECONDS)
            found = json.loads(output.splitlines()[-1])
        except subprocess.TimeoutExpired:
            self.stop()
            self._process.communicate()
            return Trouble(f"It did not get going within {MOST_SECONDS} seconds.", False)
        except (ValueError, IndexError):
            return Trouble("It stopped without a message.", True)
        return Trouble(*found) if found else None

    def stop(self) -> None:
        self._process.kill()


def trouble_of(error: Exception) -> Trouble:
    """Of any kind, since not even a fault of the engine's in one game should close the arcade."""
    is_explained = isinstance(error, ContentError | TooSlowError | OSError)
    return Trouble(str(error) if is_explained else repr(error), not isinstance(error, TooSlowError))


def main() -> None:
    try:
        demo = Demo(load(sys.argv[1]))
        for tick in range(_TICKS):
            demo.step()
            if tick % 30 == 0:
                demo.picture()
    except Exception as error:
        print(json.dumps(trouble_of(error)))
    else:
        print("null")
