"""Writes a site into a folder, in place of an earlier one and of nothing else."""

import contextlib
import hashlib
import json
import os
from pathlib import Path

from ecsarcade.export.archives import Files
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.files import is_inside
from ecsarcade.storage import write_atomically

MANIFEST = "ecsarcade-site.json"
FORMAT = 1


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def check_folder(folder: Path, names: list[str]) -> None:
    """Raises `ArgumentError` if one of these files is there, and is not as an export left it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise ArgumentError(f"'{folder}' is a file; name a folder for the site")
    exported = _exported(folder)
    for path in (folder / name for name in names):
        if os.path.lexists(path) and path not in exported:
            raise ArgumentError(
                f"'{path}' is not from an export, or was changed since; move it away, or choose "
                "another folder"
            )
        if not is_inside(path, [folder]):
            raise ArgumentError(f"'{path}' leads out of the site's folder; choose another folder")


def replace_site(folder: Path, files: Files, version: str) -> None:
    """In the order given, so that a page is written after what it loads."""
    new = {name: content for name, content in files.items() if not _holds(folder / name, content)}
    check_folder(folder, list(new))
    outdated = _exported(folder) - {folder / name for name in files}
    for name, content in new.items():
        write_atomically(folder / name, content)
    digests = {name: digest(content) for name, content in files.items()}
    manifest = {"format": FORMAT, "version": version, "files": digests}
    write_atomically(folder / MANIFEST, json.dumps(manifest, indent=1).encode())
    for path in outdated:
        path.unlink()
        with contextlib.suppress(OSError):  # there is more in it
            os.removedirs(path.parent)


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _exported(folder: Path) -> set[Path]:
    """The files that are still as an earlier export wrote them."""
    file = folder / MANIFEST
    if not os.path.lexists(file):
        return set()
    try:
        manifest = json.loads(file.read_bytes())
        if manifest["format"] > FORMAT:
            raise ArgumentError(f"'{folder}' was exported by a later ecsarcade; upgrade this one")
        listed = {folder / name: known for name, known in manifest["files"].items()}
    except ArgumentError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ArgumentError(f"'{file}' is damaged; empty the folder, or choose another") from None
    return {
        path
        for path, known in listed.items()
        if is_inside(path, [folder]) and path.is_file() and not path.is_symlink()
        if digest(path.read_bytes()) == known
    }
