"""Reads what a score server says. It may be any stranger's, so nothing in it is trusted."""

import itertools
import json
import math
import unicodedata
from email.utils import mktime_tz, parsedate_tz
from typing import Any, NamedTuple

from ecsarcade.frontend.sharing.transport import Answer
from ecsarcade.storage import TABLE_SIZE
from ecsarcade.storage.outbox import LONGEST_WAIT_SECONDS

MOST_TABLES = 100
LONGEST_NAME, _LONGEST_DETAIL, _LONGEST_TABLE, _LONGEST_REASON = 16, 40, 100, 200


class Entry(NamedTuple):
    id: str
    name: str
    score: float
    detail: str
    rank: int  # from 1; 0 if the server gave none


class Listing(NamedTuple):
    """A game's shared tables, best first, and the hash of the content that they are for."""

    content_hash: str
    tables: dict[str, list[Entry]]


def listing_in(answer: Answer) -> Listing | None:
    fields = _fields(answer) if answer.status == 200 else {}
    content_hash, tables = fields.get("content_hash"), fields.get("tables")
    if not (isinstance(content_hash, str) and isinstance(tables, dict)):
        return None
    first = itertools.islice(tables.items(), MOST_TABLES)
    return Listing(content_hash, {_line(k, _LONGEST_TABLE): _entries(rows) for k, rows in first})


def entries_in(answer: Answer) -> list[Entry] | None:
    """What an upload has entered. None if this is not a score server's acceptance."""
    rows = _fields(answer).get("entries") if answer.status == 201 else None
    return _entries(rows) if isinstance(rows, list) else None


def reason_in(answer: Answer) -> str:
    return _line(_fields(answer).get("error"), _LONGEST_REASON)


def wait_in(answer: Answer, now: float) -> float:
    """The seconds that Retry-After asks for, as a number or a date."""
    text = answer.retry_after.strip()[:40]
    try:
        date = None if text.isdecimal() else parsedate_tz(text)
        seconds = mktime_tz(date) - now if date else int(text)
    except (ValueError, OverflowError):
        return 0.0
    return max(0.0, min(seconds, LONGEST_WAIT_SECONDS))


def _fields(answer: Answer) -> dict[str, Any]:
    try:
        fields = json.loads(answer.body)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}


def _entries(rows: object) -> list[Entry]:
    rows = rows[:TABLE_SIZE] if isinstance(rows, list) else []
    return [_entry(row) for row in rows if isinstance(row, dict) and _is_score(row.get("score"))]


def _entry(row: dict[str, Any]) -> Entry:
    id_, rank = row.get("id"), row.get("rank")
    return Entry(
        str(id_)[:100] if type(id_) in (int, str) else "",
        _line(row.get("name"), LONGEST_NAME),
        float(row["score"]),
        _line(row.get("detail"), _LONGEST_DETAIL),
        rank if type(rank) is int and 0 < rank < 1e9 else 0,
    )


def _is_score(value: Any) -> bool:
    return (
        math.isfinite(value) if type(value) is float else type(value) is int and abs(value) < 1e300
    )


def _line(value: object, longest: int) -> str:
    """One short line, with nothing in it that moves a cursor or turns text round."""
    text = unicodedata.normalize("NFC", value[: 4 * longest]) if isinstance(value, str) else ""
    return "".join(each if each.isprintable() else " " for each in text)[:longest]
