"""Feeds ecsarcade's readers with damaged and outlandish input, then plays and draws what loads.

A finding is any exception but ContentError, any Python warning, or a case that does not end.

Examples:
  python scripts/fuzz.py                         every reader, for two minutes each
  python scripts/fuzz.py replays --seconds 600
  python scripts/fuzz.py content --seed 7041 --rounds 1      one round again
"""

import argparse
import faulthandler
import itertools
import os
import sys
import tempfile
import time
from pathlib import Path

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

from fuzzing.readers import READERS
from fuzzing.trial import Trial


def fuzz(reader: str, seed: int, rounds: int | None, seconds: float, folder: Path) -> Trial:
    """Each round has a seed of its own, so it can be run again alone."""
    trial, end = Trial(reader, folder), time.monotonic() + seconds
    for number in itertools.islice(itertools.count(seed), rounds):
        if time.monotonic() > end:
            break
        trial.begin(number)
        READERS[reader](trial)
    return trial


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("readers", nargs="*", metavar="READER", help=", ".join(READERS))
    parser.add_argument("--seed", type=int, default=0, help="of the first round")
    parser.add_argument("--seconds", type=float, default=120, help="for each reader")
    parser.add_argument("--rounds", type=int, help="stop after this many")
    parser.add_argument("--out", type=Path, help="the folder for findings; a new one by default")
    options = parser.parse_args()
    if unknown := set(options.readers) - set(READERS):
        parser.error(f"unknown reader '{min(unknown)}'; choose from {', '.join(READERS)}")
    folder = options.out or Path(tempfile.mkdtemp(prefix="ecsarcade-fuzz-"))
    os.environ["ECSARCADE_HOME"] = str(folder / "home")
    print(f"Findings go to {folder}. After a native crash, READER/case there holds its input.")
    faulthandler.enable()
    findings = 0
    for reader in options.readers or READERS:
        trial = fuzz(reader, options.seed, options.rounds, options.seconds, folder / reader)
        print(trial.summary(), flush=True)
        findings += len(trial.findings)
    return int(findings > 0)


if __name__ == "__main__":
    sys.exit(main())
