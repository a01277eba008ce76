"""Files that content names. None may lie outside the game's own folders and the library."""

import json
import ntpath
import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path, PureWindowsPath
from typing import Any

from ecsarcade.schema import limits, mounts
from ecsarcade.schema.errors import ContentError, Fault, Place, suggest
from ecsarcade.schema.fields import REQUIRED, Text
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.spelling import entries_of, on_disk
from ecsarcade.schema.values import Value, constant


class Outside(Fault):
    """A name leads out of the folders that content may read."""


class FileSource:
    """Where loading gets its files. This one is the disk; a replay supplies its own."""

    def read_text(self, path: Path, errors: str = "strict") -> str:
        return decode(read_bytes(path, limits.FILE_BYTES), str(path), errors)

    def find(self, name: str, named_in: Path, roots: Sequence[Path], or_from_top: bool) -> Path:
        named_in = mounts.stored_at(named_in)
        if linked := mounts.links.get((named_in, name)):
            return linked
        beside = named_in.absolute().parent
        try:
            return _find_on_disk(name, beside, roots)
        except Fault as fault:
            tops = [root for root in roots if is_inside(beside, [root]) and root != beside]
            if not or_from_top or not tops:
                raise
            try:
                return _find_on_disk(name, tops[0], roots)
            except Fault as second:
                raise (second if "did you mean" in str(second) else fault) from None


_DISK = FileSource()
_source = ContextVar("file source", default=_DISK)


@contextmanager
def reading_from(source: FileSource) -> Iterator[None]:
    """Have `read_text` and `find_file` use another source, in this thread."""
    token = _source.set(source)
    try:
        yield
    finally:
        _source.reset(token)


def read_text(path: Path, errors: str = "strict") -> str:
    """A text file as people save it: any Unicode encoding and any line end."""
    return _source.get().read_text(path, errors)


def find_file(name: str, named_in: str, roots: Sequence[Path], or_from_top: bool = False) -> Path:
    """The file that `name` means in the file `named_in`. Raises `Fault`.

    With `or_from_top`, a name may also count from the top folder of its game or mod.
    """
    return _source.get().find(name, Path(named_in), roots, or_from_top)


def as_typed(path: Path, folder: Path) -> Path:
    """A resolved path for messages: relative if the folder that it was named from is."""
    path = mounts.known_as(path)
    try:
        return path if folder.is_absolute() else Path(os.path.relpath(path))
    except ValueError:  # it is on another drive
        return path


def read_bytes(path: Path, most_bytes: int, what: str = "file") -> bytes:
    place, path = Place(str(path)), mounts.stored_at(path)
    try:
        if path.exists() and not path.is_file():
            raise ContentError.at(place, "this is not a file")
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        raise ContentError.at(place, f"cannot read this {what}: {cause}") from None
    if len(data) > most_bytes:
        raise ContentError.at(place, f"past the {what} size limit of {most_bytes:,} bytes")
    return data


def text_of(data: bytes, errors: str = "strict") -> str:
    """Bytes in any Unicode form, as composed text. Raises `UnicodeDecodeError`."""
    return unicodedata.normalize("NFC", data.decode(json.detect_encoding(data), errors))


def decode(data: bytes, file: str, errors: str = "strict") -> str:
    try:
        text = text_of(data, errors)
    except UnicodeDecodeError as error:
        lines = error.object[: error.start].decode(error.encoding).split("\n")
        cause = "this is not UTF-8; it may be in a legacy code page"
        if error.encoding != "utf-8":
            cause = f"this {error.encoding[:6].upper()} text is damaged or cut short"
        place = Place(file, len(lines), len(lines[-1]) + 1)
        raise ContentError.at(place, f"{cause}. Save the file as UTF-8") from None
    return text.replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x1a")


def is_inside(path: Path, roots: Sequence[Path]) -> bool:
    try:
        resolved = path.resolve()
    except (OSError, RuntimeError, ValueError):
        return False
    # Only a loop is still a link by now. Python 3.13 no longer raises for one.
    if os.path.islink(resolved):  # noqa: PTH114
        return False
    return any(resolved.is_relative_to(root.resolve()) for root in roots)


def _is_listed(name: str, folder: Path) -> bool:
    """The usual case, at a fraction of the cost of reading every name as it may be written."""
    try:
        return name.isascii() and name in os.listdir(folder)  # noqa: PTH208
    except (OSError, ValueError):
        return False


def _find_on_disk(name: str, folder: Path, roots: Sequence[Path]) -> Path:
    """The file that `name` means from `folder`, spelt exactly, so that it opens on any system."""
    # With 'a/..' taken out first, no answer tells whether a folder exists outside.
    written = PureWindowsPath(ntpath.normpath(name))
    outside = Outside(f"'{name}' is outside the game's folder; copy the file into it")
    if "\0" in name or written.anchor:
        raise outside
    if not is_inside(on_disk(folder.joinpath(*written.parts)), roots):
        raise outside
    path = folder
    for part in written.parts:
        if part == ".." or _is_listed(part, path):
            path /= part
            continue
        entries = entries_of(path)
        if part not in entries:
            known = sorted(entries) if is_inside(path, roots) else []
            raise Fault(f"there is no file '{name}'{suggest(part, known)}")
        path = entries[part]
    if not is_inside(path, roots):
        raise outside
    if not path.is_file():
        raise Fault(f"'{name}' is not a file")
    return path.resolve()


class File(Text):
    """Gives the `Path` of a file, named from the folder of the YAML file that mentions it."""

    def __init__(self, suffixes: str, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(doc, default)
        self.suffixes = suffixes.split()

    def read(self, node: Node, scope: Scope) -> Value:
        name = super().read(node, scope).fixed
        if PureWindowsPath(name).suffix.lower() not in self.suffixes:
            raise self.wrong(node)
        path = find_file(name, node.place.file, scope.vocabulary.roots, or_from_top=True)
        scope.vocabulary.assets.add(path)
        return constant(path)

    def summary(self) -> str:
        return f"a file name ending in {' or '.join(self.suffixes)}"
