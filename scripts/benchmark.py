"""Runs ecsarcade and the baselines in turn, and prints each figure beside its target.

Run it on an idle machine. It exits with 1 if a target is missed or a part fails.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from benchmarks import drawing, engine, games, speed, web
from benchmarks.figures import Failed, Figure, Skipped
from benchmarks.running import Options

FORMAT = 1
Part = Callable[[Options], Iterator[Figure]]
_IN_ORDER: list[Part] = [
    speed.bullets,
    speed.bounce,
    speed.scale,
    speed.shots,
    speed.steadiness,
    speed.breakout,
    speed.arcade,
    speed.overhead,
    engine.authored,
    engine.ticks,
    drawing.drawing,
    drawing.presenting,
    drawing.gpu,
    engine.seek,
    engine.homing,
    engine.lists,
    engine.boards,
    games.check,
    games.loading,
    games.refusals,
    games.launcher,
    games.memory,
    games.pang,
    games.snake,
    games.shooter,
    games.examples,
    web.web_start,
    web.web_frame,
]
PARTS = {part.__name__: part for part in _IN_ORDER}


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    listed = "\n".join(f"  {name:12}{part.__doc__}" for name, part in PARTS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"parts:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="all of them by default")
    parser.add_argument("--rounds", type=int, default=3, help="figures are medians of so many")
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "--arcade-env",
        type=Path,
        metavar="DIR",
        help="a virtual environment with Python Arcade; made if DIR does not exist",
    )
    parsed = parser.parse_args(arguments)
    if unknown := [name for name in parsed.parts if name not in PARTS]:
        parser.error(f"there is no part '{unknown[0]}'; choose from {', '.join(PARTS)}")
    if parsed.rounds < 1:
        parser.error("--rounds takes 1 or more")
    return parsed


def arcade_python(folder: Path) -> Path:
    """Arcade needs another version of pymunk than ours, and so an environment of its own."""
    python = folder.absolute() / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not folder.exists():
        for command in (
            [sys.executable, "-m", "venv", folder],
            [python, "-m", "pip", "install", "arcade>=3,<4"],
        ):
            if subprocess.run(list(map(str, command)), stdout=sys.stderr).returncode:
                sys.exit(f"error: could not install Python Arcade; delete {folder} and try again")
    return python


def run_part(part: Part, options: Options, say: Callable[[str], None]) -> dict[str, Any]:
    outcome: dict[str, Any] = {"figures": []}
    try:
        for figure in part(options):
            outcome["figures"].append(figure.plain())
            say(figure.line())
    except (Skipped, Failed) as reason:
        word = "skipped" if isinstance(reason, Skipped) else "failed"
        outcome[word] = str(reason)
        say(f"{part.__name__}: {word}: {reason}")
    return outcome


def main(arguments: list[str] | None = None) -> int:
    parsed = parse_arguments(arguments)
    options = Options(parsed.rounds, parsed.arcade_env and arcade_python(parsed.arcade_env))

    def say(line: str) -> None:
        print(line, file=sys.stderr if parsed.json else sys.stdout, flush=True)

    machine = f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    say(f"{machine}; rounds: {options.rounds}")
    outcomes = {name: run_part(PARTS[name], options, say) for name in parsed.parts or PARTS}
    if parsed.json:
        whole = {"format": FORMAT, "machine": machine, "rounds": options.rounds, "parts": outcomes}
        print(json.dumps(whole, indent=2))
    verdicts = [figure["met"] for outcome in outcomes.values() for figure in outcome["figures"]]
    say(f"Targets met: {verdicts.count(True)}. Missed: {verdicts.count(False)}.")
    return int(False in verdicts or any("failed" in outcome for outcome in outcomes.values()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BrokenPipeError:  # it was piped into `head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
