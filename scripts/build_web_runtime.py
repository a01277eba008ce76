#!/usr/bin/env python3
"""Build a stand-in for the Pyodide distribution from package registries alone.

Needs Debian's apt, micromamba, npm and pip. docs/web-runtime.md says what it is for.
"""

import argparse
import sys
from pathlib import Path

from web_runtime.distribution import build_distribution
from web_runtime.steps import BuildError


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the distribution goes")
    parser.add_argument("work", type=Path, help="where downloads and objects are kept")
    arguments = parser.parse_args()
    try:
        build_distribution(arguments.folder.resolve(), arguments.work.resolve())
    except BuildError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
