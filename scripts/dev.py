#!/usr/bin/env python3
"""Install ecsarcade into .venv if need be, then run it. Needs only Python 3.11 or later.

  python3 scripts/dev.py play            open the arcade
  python3 scripts/dev.py play GAME ...   play one game
  python3 scripts/dev.py test ...        run the tests; further words go to pytest
  python3 scripts/dev.py test GAME       run one game's scenarios
  python3 scripts/dev.py lint            check style, types and the order of imports
  python3 scripts/dev.py WORDS ...       run `ecsarcade WORDS ...`, as in: check pang

Delete .venv to start afresh.
"""

# This file keeps to syntax that old versions of Python read, so that it can say they are too old.
from __future__ import annotations

import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
STAMP = VENV / "installed.json"
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
NETWORK_SIGNS = ("ConnectionError", "ConnectTimeout", "ReadTimeout", "ProxyError", "SSLError")


class SetUpError(Exception):
    """Set-up failed. The text says what to do about it."""


def main(words: list[str]) -> int:
    if not words or words[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    runs_pytest = words[0] == "test" and not (words[1:] and is_game(words[1]))
    try:
        set_up(with_tools=runs_pytest or words[0] == "lint")
        if runs_pytest:
            return run(["pytest", "-n", "auto", *words[1:]], ROOT)
        if words[0] == "lint":
            return lint()
        return run(["ecsarcade"] if words == ["play"] else ["ecsarcade", *words])
    except SetUpError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


def is_game(word: str) -> bool:
    folders = (Path(word), ROOT / "content" / word)
    return word.endswith((".yaml", ".yml")) or any(any(f.glob("game.y*ml")) for f in folders)


def lint() -> int:
    failed = [" ".join(command) for command in LINTERS if run(command, ROOT) != 0]
    if failed:
        print("Failed: " + ", ".join(failed), file=sys.stderr)
    return 1 if failed else 0


def run(command: list[str], folder: Path | None = None) -> int:
    try:
        return subprocess.call([str(PROGRAMS / command[0]), *command[1:]], cwd=folder)
    except OSError as error:
        raise SetUpError(
            f"Could not start {command[0]} ({error.strerror}). Delete {VENV} and try again."
        ) from error


def set_up(with_tools: bool) -> None:
    """Bring .venv up to date with pyproject.toml. A player is spared the development tools."""
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpError(
            "ecsarcade needs Python 3.11 or later, and this is {}.{}. ".format(*sys.version_info)
            + "Get a newer one from your system's packages or python.org, and run this with it."
        )
    stamp = read_stamp()
    # An environment holds absolute paths, so it does not survive a move of the checkout.
    if not any(path.exists() for path in PROGRAMS.glob("python*")) or stamp["root"] != str(ROOT):
        make_environment()
        stamp = read_stamp()
    project = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    with_tools = with_tools or bool(stamp.get("tools"))
    wanted = {"root": str(ROOT), "project": project, "tools": with_tools}
    if stamp != wanted:
        install(".[dev]" if with_tools else ".")
        STAMP.write_text(json.dumps(wanted), encoding="utf-8")


def read_stamp() -> dict[str, object]:
    """What was last installed. With no stamp, nothing has been yet."""
    try:
        return {"root": str(ROOT), **json.loads(STAMP.read_bytes())}
    except (OSError, ValueError):
        return {"root": str(ROOT)}


def make_environment() -> None:
    print(f"Making a virtual environment in {VENV}", file=sys.stderr)
    # Never clear a folder that is not an environment.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    status, output = capture([sys.executable, "-m", "venv", *clear, str(VENV)])
    if status == 0:
        return
    STAMP.unlink(missing_ok=True)
    if "ensurepip" in output or "No module named venv" in output:
        advice = "This Python lacks its venv module. On Debian or Ubuntu: apt install python3-venv"
    else:
        advice = "Check that you may write to that folder and that the disk has room."
    raise SetUpError(f"{output}\nCould not make {VENV}. {advice}")


def install(requirement: str) -> None:
    pip = [str(PROGRAMS / "python"), "-m", "pip", "--disable-pip-version-check"]
    if capture([*pip, "--version"])[0] != 0:  # left half-made by an earlier try
        make_environment()
    print("Installing ecsarcade and what it needs. This takes a minute, once.", file=sys.stderr)
    status, output = capture([*pip, "install", "--quiet", "--editable", requirement])
    if status == 0:
        return
    if any(sign in output for sign in NETWORK_SIGNS):
        advice = "pip could not reach its package index. Check your network or proxy and try again."
    elif "No space left" in output:
        advice = "The disk is full."
    else:
        advice = "pip's reason is above. A brand-new Python may lack packages: try an earlier one."
    raise SetUpError(f"{output}\nCould not install ecsarcade. {advice}")


def capture(command: list[str]) -> tuple[int, str]:
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace"
        )
    except OSError as error:
        return 1, str(error)
    return done.returncode, done.stdout


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
