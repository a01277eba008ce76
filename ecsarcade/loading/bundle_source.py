"""Loads content from bundles, alone or together with the user's own files on the disk.

A bundle may be a stranger's. It is never unpacked, and a name in its text leads only to another
of its files. A picture, sound or font comes from where `find_media` allows, or is a placeholder.
"""

import copy
import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ecsarcade.loading import sources
from ecsarcade.loading.bundle import Bundle
from ecsarcade.loading.file_log import FileLog, LoadedFile, key_of, measure, media_kind
from ecsarcade.loading.placeholders import Placeholders
from ecsarcade.schema.errors import ContentError, Fault, Place

#: Gives the files on the disk that may stand for a picture or sound of some label, best first.
MediaFinder = Callable[[str, LoadedFile], Iterable[Path]]


class BundleSource(FileLog):
    def __init__(self, find_media: MediaFinder) -> None:
        super().__init__()
        self.placeholders = Placeholders()
        self._find_media = find_media
        self._mounted: dict[str, tuple[Bundle, Path, str]] = {}
        self._given_listings: dict[Path, list[Path]] = {}
        self._media: dict[str, Path] = {}

    def mount(self, bundle: Bundle, root: Path) -> None:
        """Make the bundle's files appear under `root`, hiding any on the disk."""
        for label in bundle.files:
            self._mounted[key_of(root / label)] = bundle, root, label

    def list_files(self, path: Path, root: Path, labels: list[str]) -> None:
        """Make mounted files the YAML of the game, mod or library at `path`."""
        self._given_listings[path] = [root / label for label in labels]

    def fresh(self) -> FileLog:
        other = copy.copy(self)
        other.files, other.listings = {}, {}
        return other

    def content_files(self, path: Path) -> list[Path]:
        given = self._given_listings.get(path)
        return super().content_files(path) if given is None else self._listed(path, given)

    def library_files(self) -> list[Path]:
        given = self._given_listings.get(sources.LIBRARY)
        return super().library_files() if given is None else self._listed(sources.LIBRARY, given)

    def read_text(self, path: Path, errors: str = "strict") -> str:
        if key_of(path) not in self._mounted:
            return super().read_text(path, errors)
        bundle, _, label = self._mounted[key_of(path)]
        file, entry = bundle.files[label], self._entry(path)
        if file.text is None:
            raise ContentError.at(Place(str(path)), "the replay does not hold this file's text")
        entry.text, entry.digest = file.text, file.digest
        return file.text

    def find(self, name: str, named_in: Path, roots: Sequence[Path], or_from_top: bool) -> Path:
        if key_of(named_in) not in self._mounted:
            return super().find(name, named_in, roots, or_from_top)
        bundle, root, own_label = self._mounted[key_of(named_in)]
        label = bundle.files[own_label].links.get(name)
        if label is None or bundle.files[label].media_kind != media_kind(name):
            raise Fault(f"the replay holds no file '{name}'")
        file, path = bundle.files[label], root / label
        if file.media_kind:
            if label not in self._media:
                self._media[label] = self._real_media(label, file) or self.placeholders.make(file)
            path = self._media[label]
        self.files.setdefault(key_of(path), replace(file, links={}))
        self._entry(named_in).links[name] = key_of(path)
        return path

    def _real_media(self, label: str, file: LoadedFile) -> Path | None:
        """One that loads as the recorded one did: sizes decide frames, and lengths have limits."""
        for path in self._find_media(label, file):
            if media_kind(path.name) == file.media_kind and os.path.isfile(path):  # noqa: PTH113
                found = measure(path, file.media_kind)
                is_no_longer = (found.seconds or 0) <= (file.seconds or 0)
                if found.media_kind and found.size == file.size and is_no_longer:
                    return path.resolve()
        return None
