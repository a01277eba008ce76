"""`ecsarcade doctor`."""

import os
import platform
from collections.abc import Iterator
from importlib import metadata

import typer

from ecsarcade.cli.score_server import describe_server
from ecsarcade.loading.registry import plugins
from ecsarcade.loading.sources import CONTENT, bundled_games
from ecsarcade.schema.errors import ContentError
from ecsarcade.storage import UserData, games_folder

_PACKAGES = ("ecsarcade", "esper", "numpy", "pymunk", "pyyaml")
OK, NOTE, BROKEN = "ok", "note", "broken"
Finding = tuple[str, str, str]


def doctor() -> None:
    """Report the display, GPU, sound, gamepads and versions, and what is wrong with them.

    Exits with 1 if something must be repaired.

    Example: `ecsarcade doctor`
    """
    findings = [*_installation(), *_devices()]
    for verdict, topic, text in findings:
        print(f"{verdict:7}{topic:10}{text}")
    if any(verdict == BROKEN for verdict, _, _ in findings):
        raise typer.Exit(1)


def _installation() -> Iterator[Finding]:
    yield OK, "python", f"{platform.python_version()} on {platform.system()} {platform.machine()}"
    yield OK, "versions", ", ".join(f"{name} {metadata.version(name)}" for name in _PACKAGES)
    games = bundled_games()
    yield (OK if games else BROKEN), "games", f"{len(games)} in {CONTENT}"
    folder = games_folder().parent
    existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
    is_writable = existing.is_dir() and os.access(existing, os.W_OK)
    yield (OK if is_writable else NOTE), "data", f"{folder}{' is not writable' * (not is_writable)}"
    data = UserData()
    yield OK, "server", describe_server(data)
    for message in data.take_messages():
        yield NOTE, "data", message
    try:
        yield OK, "plugins", ", ".join(feature.name for feature in plugins()) or "none"
    except ContentError as error:
        yield BROKEN, "plugins", str(error)


def _devices() -> Iterator[Finding]:
    if any(metadata.distributions(name="pygame")):
        repair = "python -m pip uninstall -y pygame pygame-ce, then python -m pip install pygame-ce"
        yield BROKEN, "pygame", f"pygame is installed beside or over pygame-ce; run {repair}"
        return
    try:
        from ecsarcade.frontend import devices_report as report
    except ImportError as error:
        yield BROKEN, "pygame", str(error)
        return
    yield OK, "pygame", report.versions()
    for probe in (report.display, report.graphics, report.sound, report.gamepads):
        works, text = probe()
        yield (OK if works else NOTE), probe.__name__, text
