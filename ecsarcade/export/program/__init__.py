"""Makes a stand-alone program of a game: a folder with Python, the engine and the game's pack."""

import importlib.util
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.export.pack import pack, portable
from ecsarcade.export.program import parts
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.storage import StorageError

_FORMAT = 1
_INSIDE, _LICENCES = "_internal", "licences.txt"
#: Names what was written, so that the next export replaces only that.
_RECORD = Path(_INSIDE, "ecsarcade-program.json")
_SCRATCH = ".building-"
#: Every Linux has these, and its graphics driver does not load beside older ones.
_SYSTEMS_OWN = ("libstdc++.so.6", "libgcc_s.so.1")
_SCRIPT = """\
from pathlib import Path
from ecsarcade.export.program_main import main
main(Path(__file__).with_name("game.zip"))
"""


def write_program(game: Game, folder: Path, say: Callable[[str], None]) -> Path:
    """Gives the file to start. Until the build is done, an earlier export stays as it was."""
    if importlib.util.find_spec("PyInstaller") is None:
        raise ImportError(
            "--app needs PyInstaller; in ecsarcade's folder, run: pip install '.[app]'"
        )
    name = portable(re.sub(r"\W+", "-", game.title[:40]).strip("-_"), "game")
    names = [_INSIDE, _LICENCES, f"{name}.exe" if os.name == "nt" else name]
    earlier, packed = _earlier_export(folder, names), pack(game, with_scenarios=False)
    say(f"Building {game.title} with PyInstaller, which takes about a minute")
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=folder.absolute()) as temporary:
        scratch = Path(temporary)
        built = _freeze(name, packed, scratch)
        (built / _LICENCES).write_text(parts.licences(game.title, packed, built), encoding="utf-8")
        (built / _RECORD).write_text(json.dumps({"format": _FORMAT, "names": names}))
        (scratch / "earlier").mkdir()
        for entry in earlier:
            entry.rename(scratch / "earlier" / entry.name)
        for each in names:
            (built / each).rename(folder / each)
    return folder / names[-1]


def _earlier_export(folder: Path, names: list[str]) -> list[Path]:
    """What is to be replaced. Files that the user has put beside a program stay."""
    entries = [entry for entry in folder.glob("*") if not entry.name.startswith(_SCRATCH)]
    try:
        record = json.loads((folder / _RECORD).read_bytes())
        own = [entry for entry in entries if entry.name in set(record["names"])]
    except (OSError, ValueError, KeyError, TypeError):
        own = []
    for entry in entries:
        if entry not in own and (not own or entry.name.casefold() in map(str.casefold, names)):
            raise ArgumentError(
                f"--app '{folder}' holds '{entry.name}', which is not from an earlier export; "
                "name a new or empty folder"
            )
    return own


def _freeze(name: str, packed: bytes, scratch: Path) -> Path:
    (scratch / "game.zip").write_bytes(packed)
    (scratch / "start.py").write_text(_SCRIPT)
    words = ["start.py", f"--name={name}", "--noconsole", "--noupx", "--log-level=WARN"]
    words += [f"--contents-directory={_INSIDE}", "--add-data=game.zip:.", *parts.options()]
    # The engine that runs now, wherever it lies; and no cache that outlasts the build.
    paths = filter(None, [str(parts.ENGINE.parent), os.environ.get("PYTHONPATH")])
    changed = {"PYTHONPATH": os.pathsep.join(paths), "PYINSTALLER_CONFIG_DIR": str(scratch)}
    done = subprocess.run(
        [sys.executable, "-P", "-m", "PyInstaller", *words],
        cwd=scratch,
        env=os.environ | changed,
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
    )
    if done.returncode:
        last_words = "\n".join(done.stderr.splitlines()[-10:])
        raise StorageError(f"PyInstaller could not build the program:\n{last_words}")
    built = scratch / "dist" / name
    for library in _SYSTEMS_OWN:
        (built / _INSIDE / library).unlink(missing_ok=True)
    for origin in built.glob(f"{_INSIDE}/*.dist-info/direct_url.json"):  # may be a private path
        origin.unlink()
    return built
