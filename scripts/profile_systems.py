"""`ecsarcade profile`, from a checkout: python scripts/profile_systems.py GAME [OPTIONS]."""

import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
    try:
        from ecsarcade import cli
    except ModuleNotFoundError as error:
        sys.exit(
            f"error: this Python lacks '{error.name}'; install the project with: pip install -e ."
        )
    cli.main(["profile", *sys.argv[1:]])


if __name__ == "__main__":
    main()
