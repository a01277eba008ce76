"""Gathers the content of a run, as it was loaded, for its replay to carry."""

import io
import itertools
import os
import re
from dataclasses import replace
from pathlib import Path

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import sources
from ecsarcade.loading.bundle import Bundle
from ecsarcade.loading.file_log import FileLog, LoadedFile, logs
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.mounts import known_as
from ecsarcade.schema.spelling import as_written
from ecsarcade.simulation.bundle_format import BundleReader, encode_bundle
from ecsarcade.simulation.replay import Origin
from ecsarcade.simulation.replay_fields import is_file_name
from ecsarcade.storage.content_hash import content_hash, file_digest
from ecsarcade.storage.replay_media import BUNDLED, GAME, remember_media, top_labels

#: What a label may not hold, since it is shown, and must mean the same on every system.
_UNSAFE = re.compile(r"[\0-\x1f\x7f-\x9f\ud800-\udfff\\:]")


def origin_of(game: Game, level: Level) -> Origin:
    """Also notes where the pictures and sounds are, in the data folder and not in the replay."""
    name = game_label(game)
    bundler = _Bundler(game)
    content = bundler.bundle(name, level)
    try:
        BundleReader(io.BytesIO(encode_bundle(content))).read()
    except Fault:  # past a limit: the input is still worth keeping
        content = Bundle()
    remember_media(bundler.own_media)
    return Origin(name, _safe(level.name), content_hash(game), game.revision, content)


def game_label(game: Game) -> str:
    """What a replay calls its game."""
    home = os.path.realpath(os.path.expanduser("~"))  # noqa: PTH111 (never raises)
    name = _safe(game.name)
    return GAME if os.path.realpath(game.path) == home or not is_file_name(name) else name


def _safe(name: str) -> str:
    return _UNSAFE.sub("_", as_written(name))


class _Bundler:
    def __init__(self, game: Game) -> None:
        self._game, self._log = game, logs[game]
        own = zip(
            top_labels(game.parts), (root.resolve() for root in game.vocabulary.roots), strict=False
        )
        #: A file is labelled from the nearest of these, so that no folder above it is named.
        self._tops = [(BUNDLED, sources.CONTENT.resolve())]
        self._tops += sorted(own, key=lambda top: -len(top[1].parts))
        self._files: dict[str, LoadedFile] = {}
        #: The path of each picture and sound that is not bundled, by its digest.
        self.own_media: dict[str, str] = {}

    def bundle(self, name: str, level: Level) -> Bundle:
        labels = self._add(self._log, {})
        listed = {path: [labels[k] for k in keys] for path, keys in self._log.listings.items()}
        level_label = None
        if level.file:
            # The level may inherit names of files from the game's YAML. All else it read anew.
            shared = {key: labels[key] for keys in self._log.listings.values() for key in keys}
            level_label = self._add(logs[level], shared)[logs[level].listings[level.file][0]]
        game, *mods = (listed[part] for part in self._game.parts)
        return Bundle(self._files, {name: game}, mods, listed[sources.LIBRARY], level_label)

    def _add(self, log: FileLog, shared: dict[str, str]) -> dict[str, str]:
        """Add a log's files, but for those with labels in `shared`. Gives all labels by key."""
        labels = dict(shared)
        for key, file in log.files.items():
            if key not in labels:
                file_digest(Path(key), file)
                labels[key] = label = self._free_label(key, file)
                self._files[label] = replace(file, links={})
                if file.media_kind and not label.startswith(f"{BUNDLED}/"):
                    self.own_media[file.digest] = str(known_as(Path(key)))
        for key, file in log.files.items():
            self._files[labels[key]].links |= {name: labels[to] for name, to in file.links.items()}
        return labels

    def _free_label(self, key: str, file: LoadedFile) -> str:
        real = Path(os.path.realpath(key)).parent
        inside = (
            Path(name, real.relative_to(top)).as_posix()
            for name, top in self._tops
            if real.is_relative_to(top)
        )
        folder = next(inside, "level")
        numbered = (f"{folder}/{number}" for number in itertools.count(2))
        labels = (_safe(f"{each}/{Path(key).name}") for each in itertools.chain([folder], numbered))
        return next(
            label
            for label in labels
            if label not in self._files or (file.media_kind and self._files[label] == file)
        )
