"""Content as plain data, with no path of the machine that it was loaded on."""

from dataclasses import dataclass, field

from ecsarcade.loading.file_log import LoadedFile
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault

MOST_MODS = 100
MOST_FILES = 10_000
MOST_BYTES = 2 * limits.GAME_BYTES
MOST_PIXELS = 2_000_000_000


@dataclass(frozen=True)
class Bundle:
    """Each file has a label, such as `game/maps/one.tmx`; links and lists hold labels."""

    files: dict[str, LoadedFile] = field(default_factory=dict)
    #: The YAML files of each game by its name, in order. A replay has one game.
    games: dict[str, list[str]] = field(default_factory=dict)
    mods: list[list[str]] = field(default_factory=list)
    library: list[str] = field(default_factory=list)
    #: The level file that a run starts in.
    level: str | None = None

    def yaml_labels(self) -> list[str]:
        parts = [*self.games.values(), *self.mods, self.library]
        return [label for part in parts for label in part]

    def check_limits(self) -> None:
        """Raises `Fault`. A file that is listed twice is parsed twice, and so counts twice."""
        files, listed = self.files.values(), self.yaml_labels()
        yaml_length = sum(len(self.files[label].text or "") for label in listed)
        longest = max((len(file.text or "") for file in files), default=0)
        pixels = sum(file.size[0] * file.size[1] for file in files if file.size)
        check_limit(len(self.mods), MOST_MODS, "mods")
        check_limit(max(len(files), len(listed)), MOST_FILES, "files")
        check_limit(longest, limits.FILE_BYTES, "characters in one file")
        check_limit(yaml_length, limits.GAME_BYTES, "characters of YAML")
        check_limit(pixels, MOST_PIXELS, "pixels in pictures")


def check_limit(amount: int, most: int, what: str) -> None:
    if amount > most:
        raise Fault(f"its content is past the limit of {most:,} {what}")
