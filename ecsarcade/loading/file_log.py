"""Notes what a load takes from each file, so that a replay can carry exactly that."""

import contextlib
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath
from weakref import WeakKeyDictionary

from ecsarcade.core.game import Game, Level
from ecsarcade.formats.font_files import FONT_SUFFIXES, inspect_font
from ecsarcade.formats.pictures import PICTURE_SUFFIXES, inspect_picture
from ecsarcade.formats.recordings import SOUND_SUFFIXES, inspect_recording
from ecsarcade.loading import sources
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.files import FileSource
from ecsarcade.schema.mounts import stored_at

MEDIA_KINDS = {
    **dict.fromkeys(PICTURE_SUFFIXES, "picture"),
    **dict.fromkeys(SOUND_SUFFIXES, "sound"),
    **dict.fromkeys(FONT_SUFFIXES, "font"),
}


@dataclass
class LoadedFile:
    """All that loading learns from a file: its text, a picture's size or a sound's length."""

    text: str | None = None
    #: The file that each name in the text led to.
    links: dict[str, str] = field(default_factory=dict)
    size: tuple[int, int] | None = None
    seconds: float | None = None
    is_font: bool = False
    #: Its share of the content's hash, if that cannot be worked out from `text`.
    digest: str = ""

    @property
    def media_kind(self) -> str | None:
        if self.is_font:
            return "font"
        return "picture" if self.size else "sound" if self.seconds else None


def media_kind(name: str) -> str | None:
    """'picture', 'sound' or 'font', if the file's name says so."""
    return MEDIA_KINDS.get(PureWindowsPath(name).suffix.lower())


def measure(path: Path, kind: str | None) -> LoadedFile:
    """What loading needs to know of a picture, sound or font. Empty if it is damaged."""
    with contextlib.suppress(Fault):
        if kind == "picture":
            return LoadedFile(size=inspect_picture(path, Place(str(path))).size)
        if kind == "sound":
            return LoadedFile(seconds=inspect_recording(path).seconds)
        if kind == "font":
            inspect_font(path)
            return LoadedFile(is_font=True)
    return LoadedFile()


def key_of(path: Path) -> str:
    return os.path.abspath(stored_at(path))  # noqa: PTH100 (a link keeps its own name)


class FileLog(FileSource):
    """Reads the disk. A file is read once, so all of one load sees the same text."""

    def __init__(self) -> None:
        #: By `key_of` their paths.
        self.files: dict[str, LoadedFile] = {}
        #: By the path of a game, mod, library or level: the keys of the files that make it up.
        self.listings: dict[Path, list[str]] = {}

    def fresh(self) -> "FileLog":
        """An empty log of the same source, for a level that is read later."""
        return FileLog()

    def content_files(self, path: Path) -> list[Path]:
        return self._listed(path, sources.content_files(path))

    def library_files(self) -> list[Path]:
        return self._listed(sources.LIBRARY, sources.library_files())

    def read_text(self, path: Path, errors: str = "strict") -> str:
        file = self._entry(path)
        if file.text is None:
            file.text = super().read_text(path, errors)
        return file.text

    def find(self, name: str, named_in: Path, roots: Sequence[Path], or_from_top: bool) -> Path:
        path = super().find(name, named_in, roots, or_from_top)
        if key_of(path) not in self.files:
            self.files[key_of(path)] = measure(path, media_kind(name))
        self._entry(named_in).links[name] = key_of(path)
        return path

    def _entry(self, path: Path) -> LoadedFile:
        return self.files.setdefault(key_of(path), LoadedFile())

    def _listed(self, path: Path, files: list[Path]) -> list[Path]:
        self.listings[path] = [key_of(file) for file in files]
        return files


#: The log of each loaded game, and of each level that was read from outside its game.
logs: WeakKeyDictionary[Game | Level, FileLog] = WeakKeyDictionary()
