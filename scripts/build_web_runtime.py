#!/usr/bin/env python3
"""Build a stand-in for the Pyodide distribution from package registries alone.

Needs Debian's apt, micromamba, npm and pip. docs/web-runtime.md says what it is for.
"""

import argparse
import sys
from pathlib import Path

from web_runtime.distribution import build_distribution
from web_runtime.steps import BuildError

BUILD = Path(__file__).resolve().parent.parent / "build"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=BUILD / "stand-in", help="for the result")
    parser.add_argument("--work", type=Path, default=BUILD / "stand-in-work", help="for the rest")
    arguments = parser.parse_args()
    try:
        build_distribution(arguments.out.resolve(), arguments.work.resolve())
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
