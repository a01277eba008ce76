"""Documents in the browser's storage. `export/page/engine_storage.js` is the other half."""

import base64
import contextlib
import itertools
from typing import Protocol

from ecsarcade.storage import StorageError

_SPARE_ROOM = 1_000_000  # characters that no replay may take from the scores and settings


class Store(Protocol):
    #: False if the browser refuses storage, so that all lasts only as long as the page.
    lasts: bool

    def read(self, name: str) -> str | None: ...

    def write(self, name: str, text: str) -> bool:
        """False if there is no room."""

    def remove(self, name: str) -> None: ...


def page_slot(store: Store, name: str) -> "PageSlot":
    return (_ReplaySlot if name.endswith(".replay") else PageSlot)(store, name)


class PageSlot:
    def __init__(self, store: Store, name: str) -> None:
        self._store, self._name = store, name

    def __str__(self) -> str:
        return f"this site's {self._name}"

    def read(self, most_bytes: int) -> bytes | None:
        text = self._store.read(self._name)
        return None if text is None else text.encode(errors="replace")[:most_bytes]

    def write(self, content: bytes) -> None:
        self._write(self._name, content.decode())

    def remove(self) -> None:
        self._store.remove(self._name)

    def set_aside(self) -> str:
        names = (f"{self._name}.damaged-{number}" for number in itertools.count(1))
        name = next(name for name in names if self._store.read(name) is None)
        self._write(name, self._store.read(self._name) or "")
        self._store.remove(self._name)
        return name

    def locked(self) -> contextlib.AbstractContextManager[None]:
        """A browser has no lock to wait for. Reading and writing take a moment of one frame."""
        return contextlib.nullcontext()

    def _write(self, name: str, text: str) -> None:
        if not self._store.write(name, text):
            raise StorageError(f"Could not save {self}: the browser's storage is full.")


class _ReplaySlot(PageSlot):
    """The store holds only text."""

    def read(self, most_bytes: int) -> bytes | None:
        text = super().read(2 * most_bytes)
        try:
            return text and base64.b64decode(text)
        except ValueError:
            raise StorageError(f"{self} is damaged.") from None

    def write(self, content: bytes) -> None:
        text = base64.b64encode(content).decode()
        self._write(self._name, text + " " * _SPARE_ROOM)
        self._write(self._name, text)
