"""A versioned JSON file that several processes may change at once."""

from collections.abc import Callable
from typing import Any

from ecsarcade.storage import json_text
from ecsarcade.storage.atomic import StorageError
from ecsarcade.storage.json_text import DamageError
from ecsarcade.storage.slots import Slot

Data = dict[str, Any]
Change = Callable[[Data], None]

_MAX_BYTES = 16 * 2**20


class Document:
    """Keeps `data` in step with a file, and reports failures instead of raising them.

    A change is applied to what the file holds at that moment, so no other process's change is
    lost. One that cannot be saved still shows in `data`, and is tried again with the next.
    """

    def __init__(
        self,
        slot: Slot,
        version: int,
        report: Callable[[str], None],
        check: Callable[[Data], None] | None = None,
    ) -> None:
        """`check` raises DamageError for data of this version that cannot be used."""
        self.slot = slot
        self._version = version
        self._report = report
        self._check = check
        self._unsaved: list[Change] = []
        self.data: Data = {"format": version}
        self.reload()

    def reload(self) -> None:
        """Pick up what other processes have saved."""
        try:
            try:
                stored = self._read()
            except DamageError as damage:
                stored = self._read_damaged(damage)
        except StorageError as error:
            self._report(str(error))
        else:
            self.data = self._with_unsaved(stored)

    def update(self, change: Change) -> bool:
        """Apply the change and save it. False if it is held in memory only."""
        change(self.data)
        self._unsaved.append(change)
        try:
            with self.slot.locked():
                self.data = self._with_unsaved(self._read_or_set_aside())
                self.slot.write(json_text.encode(self.data))
                self._unsaved.clear()
        except StorageError as error:
            self._report(str(error))
        return not self._unsaved

    def _with_unsaved(self, data: Data) -> Data:
        for change in self._unsaved:
            change(data)
        return data

    def _read(self) -> Data:
        content = self.slot.read(_MAX_BYTES + 1)
        if content is None:
            return {"format": self._version}
        if len(content) > _MAX_BYTES:
            raise DamageError(f"it is larger than {_MAX_BYTES // 2**20} MB")
        data = {"format": self._version} | json_text.decode(content)
        self._check_version(data["format"])
        if self._check:
            self._check(data)
        return data

    def _check_version(self, version: object) -> None:
        if type(version) is not int or version < 1:
            raise DamageError(f'"format" should be {self._version}')
        if version > self._version:
            raise StorageError(
                f"{self.slot} is from a later version of ecsarcade (format {version}; this one "
                f"reads {self._version}). It is left alone, and changes last until you quit."
            )

    def _read_damaged(self, damage: DamageError) -> Data:
        """Read again under the lock, since another process may have mended the file."""
        try:
            with self.slot.locked():
                return self._read_or_set_aside()
        except StorageError as error:
            raise StorageError(f"{self.slot} is damaged ({damage}) and is left alone.") from error

    def _read_or_set_aside(self) -> Data:
        try:
            return self._read()
        except DamageError as damage:
            kept = self.slot.set_aside()
            self._report(f"{self.slot} is damaged ({damage}). It is kept as {kept}.")
            return {"format": self._version}
