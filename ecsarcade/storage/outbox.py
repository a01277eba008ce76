"""Scores that wait to be sent to a score server."""

import re
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from secrets import token_hex
from typing import Any

from ecsarcade.storage.document import Data, Document
from ecsarcade.storage.json_text import DamageError
from ecsarcade.storage.slots import Slot

FORMAT = 1
MOST_RUNS = 50
#: Of all replays together, as base64. The largest that a server takes must fit.
MOST_CHARACTERS = 6_000_000
LONGEST_WAIT_SECONDS = 3600.0

_BASE64 = re.compile(r"[A-Za-z0-9+/]*={0,2}")


@dataclass(frozen=True)
class Upload:
    """One run. `due` is the time, in seconds from 1970, before which nobody sends it."""

    id: str
    server: str
    game: str
    content_hash: str
    names: list[str]
    replay: str  # base64
    due: float = 0.0


class Outbox:
    def __init__(self, slot: Slot, report: Callable[[str], None]) -> None:
        self._report = report
        self._document = Document(slot, FORMAT, report, _check)

    def waiting(self, server: str) -> list[Upload]:
        """Those that were made for a server, in the order of sending. It reads no file."""
        return [_upload(row) for row in _rows(self._document.data) if row["server"] == server]

    def next_due(self, server: str, now: float) -> Upload | None:
        return next((each for each in self.waiting(server) if _is_due(each.due, now)), None)

    def add(self, upload: Upload) -> bool:
        """The oldest make room for it. False if it is too large by itself."""
        if len(upload.replay) > MOST_CHARACTERS:
            return False

        def append(data: Data) -> None:
            rows = data["uploads"] = [*_rows(data), asdict(upload)]
            while len(rows) > MOST_RUNS or sum(len(r["replay"]) for r in rows) > MOST_CHARACTERS:
                self._report(
                    f"Too many scores wait to be sent. One of {rows[0]['game']} is dropped."
                )
                del rows[0]

        self._document.update(append)
        return True

    def claim(self, upload: Upload, now: float, seconds: float) -> bool:
        """Keep other running games from sending it for a while. False if one has come first."""
        token = token_hex(8)

        def mark(data: Data) -> None:
            for row in _rows(data):
                if row["id"] == upload.id and _is_due(row["due"], now):
                    row.update(due=now + seconds, sender=token)

        self._document.update(mark)
        return any(row.get("sender") == token for row in _rows(self._document.data))

    def postpone(self, upload: Upload, until: float) -> None:
        """All for its server wait, and it goes last, so that it cannot hold up the others."""

        def delay(data: Data) -> None:
            data["uploads"] = sorted(_rows(data), key=lambda row: row["id"] == upload.id)
            for row in _rows(data):
                if row["server"] == upload.server:
                    row["due"] = until if row["id"] == upload.id else max(until, row["due"])

        self._document.update(delay)

    def remove(self, upload: Upload) -> None:
        def drop(data: Data) -> None:
            data["uploads"] = [row for row in _rows(data) if row["id"] != upload.id]

        self._document.update(drop)


def _is_due(due: float, now: float) -> bool:
    """A time too far ahead was written before the clock was put back."""
    return not now < due <= now + LONGEST_WAIT_SECONDS


def _rows(data: Data) -> list[Data]:
    rows: list[Data] = data.get("uploads", [])
    return rows


def _upload(row: Data) -> Upload:
    return Upload(**{field.name: row[field.name] for field in fields(Upload)})


def _check(data: Data) -> None:
    if not isinstance(_rows(data), list) or not all(map(_is_row, _rows(data))):
        raise DamageError('"uploads" is not a list of runs to send')


def _is_row(row: Any) -> bool:
    texts = ("id", "server", "game", "content_hash", "replay")
    return (
        isinstance(row, dict)
        and all(isinstance(row.get(key), str) for key in texts)
        and isinstance(row.get("names"), list)
        and all(isinstance(name, str) for name in row["names"])
        and type(row.get("due")) in (int, float)
        and len(row["replay"]) % 4 == 0
        and _BASE64.fullmatch(row["replay"]) is not None
    )
