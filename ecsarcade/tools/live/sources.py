"""Which saves concern a game."""

from pathlib import Path

from ecsarcade.core.game import Game, Level
from ecsarcade.loading.file_log import MEDIA_KINDS
from ecsarcade.loading.level_files import MAP_SUFFIXES, TEXT_LEVEL_SUFFIXES
from ecsarcade.loading.sources import YAML_SUFFIXES, is_zip
from ecsarcade.tools.live.watcher import Watcher

_LEVEL_SUFFIXES = (*TEXT_LEVEL_SUFFIXES, *MAP_SUFFIXES, ".tsx", ".tsj", ".tx", ".tj")
_NAMED_SUFFIXES = (*_LEVEL_SUFFIXES, *MEDIA_KINDS)


class Sources:
    """The folders of a game and its mods, and the files that they name anywhere. Or their zips."""

    def __init__(self, game: Game) -> None:
        self._folders = [path.resolve() for path in (game.path, *game.mods) if path.is_dir()]
        self._files: set[Path] = set()
        self._deep = Watcher(self._folders, recursive=True)
        self._flat = Watcher((), recursive=False)
        self.learn(game)

    @property
    def failure(self) -> Exception | None:
        return self._deep.failure or self._flat.failure

    def learn(self, game: Game, level: Level | None = None) -> None:
        files = {*game.files, *game.vocabulary.assets, *filter(is_zip, (game.path, *game.mods))}
        if level and level.file:
            files |= {level.file, *level.assets}
        self._files |= {file.resolve() for file in files - self._files}
        elsewhere = {
            folder
            for folder in {file.parent for file in self._files}
            if folder.is_dir() and not any(map(folder.is_relative_to, self._folders))
        }
        if elsewhere != set(self._flat.folders):
            earlier, self._flat = self._flat, Watcher(elsewhere, recursive=False)
            earlier.close()

    def take_saves(self, *, is_broken: bool) -> list[Path]:
        """A broken game may be waiting for a file that it has never read."""
        changed = self._deep.take() | self._flat.take()
        return sorted(path for path in changed if self._matters(path, is_broken))

    def close(self) -> None:
        self._deep.close()
        self._flat.close()

    def _matters(self, path: Path, is_broken: bool) -> bool:
        suffix = path.suffix.lower()
        if path in self._files or (is_broken and suffix in _NAMED_SUFFIXES):
            return True
        homes = [path.relative_to(home).parts for home in self._folders if home in path.parents]
        if not homes or homes[0][0] == "tests" or any(part[0] == "." for part in homes[0]):
            return False
        if path.is_dir():  # moved in whole
            return is_broken or any(any(path.rglob(f"*{ending}")) for ending in YAML_SUFFIXES)
        return suffix in YAML_SUFFIXES or any(path in file.parents for file in self._files)
