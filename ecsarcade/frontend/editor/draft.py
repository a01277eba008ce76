"""A level while it is being edited: its records, their history, and its file."""

import itertools
from pathlib import Path

from ecsarcade.loading.level_files.keywords import Argument, Grammar, Written, folded
from ecsarcade.loading.level_files.words import records_in
from ecsarcade.schema.fields import REQUIRED
from ecsarcade.schema.files import read_text
from ecsarcade.schema.operations import show
from ecsarcade.schema.types import Point
from ecsarcade.storage import write_atomically

_STEPS_KEPT = 200
_LONG_RANGE, _LONG_STEP = 100, 5  # of whole numbers


def new_path(folder: Path) -> Path:
    paths = (folder / f"stage_{number}.txt" for number in itertools.count(1))
    return next(path for path in paths if not path.exists())


class Draft:
    def __init__(self, path: Path, grammar: Grammar, start: tuple[Written, ...]) -> None:
        """A file that is not there yet holds `start`. Raises `ContentError`."""
        self.path, self.records = path, start
        self._heading: list[str] = []
        self._stamp = self._file_stamp()
        #: False if saving over the file would lose a comment or a faulty record.
        self._is_whole = True
        if self._stamp:
            lines = read_text(path).splitlines()
            self._heading = list(itertools.takewhile(lambda line: line.startswith("#"), lines))
            rest = "\n".join(lines[len(self._heading) :])
            self.records, has_faults = records_in(rest, grammar)
            self._is_whole = not (has_faults or "#" in rest)
        self._saved = self.records
        self._past: list[tuple[Written, ...]] = []

    @property
    def is_changed(self) -> bool:
        return self.records != self._saved

    def begin_step(self) -> None:
        """What follows is undone as one."""
        self._past = [*self._past[-_STEPS_KEPT:], self.records]

    def undo(self) -> None:
        now = self.records
        while self._past and self.records == now:
            self.records = self._past.pop()

    def put(self, index: int, record: Written | None) -> None:
        """Replace a record, add one at the end, or with None take one out."""
        new = [record] if record else []
        self.records = (*self.records[:index], *new, *self.records[index + 1 :])

    def save(self) -> None:
        """Under a new name, if the file has something that would be lost. Raises `StorageError`."""
        is_as_read = self._file_stamp() == self._stamp
        if self._stamp and is_as_read and not self.is_changed:
            return
        path = self.path if self._is_whole and is_as_read else new_path(self.path.parent)
        lines = [*self._heading, *map(str, self.records)]
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
        self.path, self._saved, self._is_whole = path, self.records, True
        self._stamp = self._file_stamp()

    def _file_stamp(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size


def place_of(record: Written) -> Point | None:
    """None for one that is a setting, with no `x` and `y`."""
    x, y = (record.word(axis) for axis in "xy")
    is_numeric = x and y and not any(record.keyword.arguments[axis].words for axis in "xy")
    return (float(x), float(y)) if x and y and is_numeric else None


def moved(record: Written, to: Point) -> Written:
    for axis, value in zip("xy", to, strict=True):
        record = record.with_word(axis, _within(record.keyword.arguments[axis], value))
    return record


def settable(record: Written) -> list[str]:
    """Its arguments but the place. Of those that are left out, only the first can be given."""
    names = list(record.keyword.arguments)[: len(record.words) + 1]
    return [name for name in names if name not in ("x", "y") or not place_of(record)]


def stepped(record: Written, name: str, way: int, grid: float) -> Written:
    """With one argument at its next value, or at the one before."""
    argument, word = record.keyword.arguments[name], record.word(name)
    if argument.words:
        words: list[str | None] = [*map(show, argument.words)]
        words += [] if argument.default is REQUIRED else [None]
        now = words.index(word and show(folded(word)))
        return record.with_word(name, words[(now + way) % len(words)])
    is_long = argument.most - argument.least > _LONG_RANGE
    step = grid if not argument.whole else _LONG_STEP if is_long else 1
    return record.with_word(name, _within(argument, float(word or 0) + way * step))


def _within(argument: Argument, value: float) -> str:
    value = min(max(value, argument.least), argument.most)
    return show(float(round(value, 0 if argument.whole else 2)))
