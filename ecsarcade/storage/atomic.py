"""Replacing a file so that it holds the old content or the new, whenever the power goes."""

import contextlib
import errno
import glob
import os
import secrets
import shutil
import time
from pathlib import Path

_REPLACE_ATTEMPTS = 5
_ABANDONED_AFTER_SECONDS = 3600
_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission is denied; the file or its folder may be read-only",
    errno.EEXIST: "a file is in the place of its folder",
    errno.ENOTDIR: "a file is in the place of its folder",
}


class StorageError(Exception):
    """A file could not be read or saved. The text is written for the player."""


def cause_of(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def write_atomically(path: Path, content: bytes) -> None:
    """Write the whole file, making its folder if need be, or raise StorageError and change none."""
    try:
        target = Path(os.path.realpath(path))  # a link stays a link
        if target.exists() and not target.is_file():
            raise StorageError(f"Could not save {path}: it is a folder or a device, not a file.")
        target.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(target)
        _write_through_draft(target, content)
    except OSError as error:
        raise StorageError(f"Could not save {path}: {cause_of(error)}.") from error


def _write_through_draft(target: Path, content: bytes) -> None:
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.draft")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with contextlib.suppress(OSError):
            shutil.copymode(target, draft)
        _replace(draft, target)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
    _flush_folder(target.parent)


def _replace(draft: Path, target: Path) -> None:
    # Windows refuses for as long as a reader or a virus scanner has the target open.
    for _ in range(_REPLACE_ATTEMPTS - 1):
        with contextlib.suppress(PermissionError):
            draft.replace(target)
            return
        time.sleep(0.02)
    draft.replace(target)


def _flush_folder(folder: Path) -> None:
    """Make the rename itself last, on systems that can open a folder."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_abandoned_drafts(target: Path) -> None:
    for draft in target.parent.glob(f".{glob.escape(target.name)}.*.draft"):
        with contextlib.suppress(OSError):
            if time.time() - draft.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                draft.unlink()
