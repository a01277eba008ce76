"""Where a document's bytes are kept: in a file, or by a host that has no disk."""

import contextlib
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

from ecsarcade.storage.atomic import StorageError, cause_of, write_atomically

LOCK_WAIT_SECONDS = 3.0


class Slot(Protocol):
    """Any call may raise `StorageError`. Its `str` names it in messages."""

    def read(self, most_bytes: int) -> bytes | None:
        """None if nothing has been written."""

    def write(self, content: bytes) -> None:
        """All of it or none."""

    def remove(self) -> None:
        """If it can be. It raises nothing."""

    def set_aside(self) -> str:
        """Move what it holds to an unused name, and return that."""

    def locked(self) -> contextlib.AbstractContextManager[None]:
        """Keep other writers out."""


#: Gives the slot of a name, such as `scores.json`.
Shelf = Callable[[str], Slot]


class FileSlot:
    def __init__(self, path: Path) -> None:
        self.path = path

    def __str__(self) -> str:
        return str(self.path)

    def read(self, most_bytes: int) -> bytes | None:
        try:
            if self.path.is_fifo():  # opening it would wait for a writer
                raise StorageError(f"Could not read {self.path}: it is not a file.")
            with self.path.open("rb") as file:
                return file.read(most_bytes)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise StorageError(f"Could not read {self.path}: {cause_of(error)}.") from error

    def write(self, content: bytes) -> None:
        write_atomically(self.path, content)

    def remove(self) -> None:
        with contextlib.suppress(OSError):
            self.path.unlink()

    def set_aside(self) -> str:
        names = (self.path.with_suffix(f".damaged-{n}.json") for n in itertools.count(1))
        return self.path.rename(next(name for name in names if not name.exists())).name

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        import filelock  # slow to import, and most runs start without saving

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with filelock.FileLock(self.path.with_suffix(".lock"), timeout=LOCK_WAIT_SECONDS):
                yield
        except filelock.Timeout as error:
            raise StorageError(f"Could not save {self.path}: another game is using it.") from error
        except OSError as error:
            raise StorageError(f"Could not save {self.path}: {cause_of(error)}.") from error
