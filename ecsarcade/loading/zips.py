"""Unpacks a zip that may be a stranger's. All its headers are checked before a byte is written."""

import io
import itertools
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from ecsarcade.schema.errors import Fault
from ecsarcade.schema.spelling import as_written

#: Of the zip, and of all that it unpacks to.
MOST_BYTES = 256_000_000
MOST_FILES = 10_000
LONGEST_PATH = 200
DEEPEST_PATH = 16
_MOST_INDEX_BYTES = 4_000_000
_HEADER_BYTES = 30
_ENCRYPTED = 0x1
_DAMAGED = "this zip is damaged or cut short; fetch it again"
_CLUTTER = re.compile(r"(^|/)(__MACOSX(/|$)|Icon\r$)")
_NOT_ON_WINDOWS = re.compile(r'[\0-\x1f<>:"|?*\\\ud800-\udfff]|[. ]$')
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)")


class _ZipReader(io.BufferedReader):
    """`zipfile` takes the index in one read, and would spend a minute on millions of entries."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > _MOST_INDEX_BYTES:
            raise Fault(f"this zip's list of files is past the limit of {MOST_FILES:,} files")
        return super().read(size)


def unpack(path: Path, folder: Path) -> None:
    """Raises `Fault`, and then the caller removes the folder."""
    with _opened(path) as archive:
        for name, entry in _checked_files(archive).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            # zipfile gives no more than the header's size, and checks the sum of what it gave.
            with archive.open(entry) as source, (folder / name).open("xb") as target:
                shutil.copyfileobj(source, target)
                if target.tell() != entry.file_size:
                    raise Fault(_DAMAGED)


def check_amounts(files: int, size: int) -> None:
    if files > MOST_FILES:
        raise Fault(f"this zip is past the limit of {MOST_FILES:,} files")
    if size > MOST_BYTES:
        raise Fault(f"this zip is past the limit of {MOST_BYTES:,} bytes, packed or unpacked")


def check_names(files: Iterable[str]) -> None:
    """Each must stay inside the zip, and be a file of its own on every system."""
    seen: dict[str, str] = {}
    for name in files:
        _check_name(name)
        parts = name.split("/")
        folders = ["/".join(parts[:depth]) + "/" for depth in range(1, len(parts))]
        for path in (*folders, name):
            key = path.rstrip("/").casefold()
            if key in seen and (seen[key] != path or path == name):
                raise Fault(f"'{seen[key]}' and '{path}' are one name on some systems; rename one")
            seen[key] = path
        check_amounts(len(seen), 0)


def _check_name(name: str) -> None:
    parts = name.split("/")
    if len(name.encode(errors="replace")) > LONGEST_PATH or len(parts) > DEEPEST_PATH:
        limit = f"{LONGEST_PATH} bytes and {DEEPEST_PATH} parts"
        raise Fault(f"'{name[:60]}…' is past the limit of {limit} for a path")
    if PureWindowsPath(name).anchor or ".." in parts:
        raise Fault(f"'{name}' reaches outside the zip")
    if any(_NOT_ON_WINDOWS.search(part) or _DEVICE.match(part) for part in parts):
        raise Fault(f"'{name}' cannot be a file's name on Windows; rename it")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    with _ZipReader(io.FileIO(path)) as file:
        is_zip = file.read(2) == b"PK"
        try:
            with zipfile.ZipFile(file, metadata_encoding="utf-8") as archive:
                yield archive
        except UnicodeDecodeError as error:
            raise Fault(
                f"the name '{error.object[:LONGEST_PATH].decode(errors='replace')}' is not UTF-8; "
                "rename it in plain letters, or make the zip with: ecsarcade export GAME --zip FILE"
            ) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
            raise Fault(_DAMAGED if is_zip else "this is not a zip file") from None


def _checked_files(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    entries = sorted(archive.infolist(), key=lambda entry: entry.header_offset)
    check_amounts(len(entries), sum(entry.file_size for entry in entries))
    for entry in entries:
        if entry.flag_bits & _ENCRYPTED:
            raise Fault("this zip is encrypted; make it again with no password")
        # zipfile puts no bound on what one step of the other methods unpacks to.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Fault("this zip is compressed in an unusual way; make it again with Deflate")
        if not 0 <= entry.header_offset < archive.start_dir:
            raise Fault(_DAMAGED)
    for entry, following in itertools.pairwise(entries):
        if entry.header_offset + _HEADER_BYTES + entry.compress_size > following.header_offset:
            raise Fault("this zip's files overlap, so it is damaged or made to do harm")
    files = []
    for entry in entries:
        name = _tidied(entry.orig_filename)
        if stat.S_IFMT(entry.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise Fault(f"'{name[:LONGEST_PATH]}' is a link or a device; a zip may hold only files")
        if _CLUTTER.search(name):
            continue
        if name.endswith("/") or not name:
            _check_name(name)
        else:
            files.append((name, entry))
    check_names(name for name, _ in files)
    return dict(files)


def _tidied(name: str) -> str:
    """Composed, with `/` between its parts, and no `./`. A folder's ends in `/`."""
    return re.sub(r"(^|/)(\./)+", r"\1", re.sub(r"[/\\]+", "/", as_written(name)))
