"""One name has several spellings: macOS saves Hangul and accented letters decomposed."""

import os
import re
import unicodedata
from pathlib import Path

_UNSEEN = re.compile(
    "[\0-\x08\x0b-\x1f\x7f-\xa0\xad\u2000-\u200f\u2028-\u202f\u205f-\u2069\u3000\ufeff\uff1a]"
)


def as_written(name: str) -> str:
    """A file's name or a command's argument, as content would spell it."""
    return unicodedata.normalize("NFC", name)


def entries_of(folder: Path) -> dict[str, Path]:
    """By name as written. Empty if the folder cannot be listed."""
    try:
        return {as_written(entry.name): entry for entry in folder.iterdir()}
    except (OSError, ValueError):
        return {}


def on_disk(path: Path) -> Path:
    """The path in the spelling that exists, or else as it is."""
    if str(path).isascii():
        return path
    found = Path()
    for part in path.parts:
        entries = {} if part.isascii() or os.path.lexists(found / part) else entries_of(found)
        found = entries.get(as_written(part), found / part)
    return found if os.path.lexists(found) else path


def revealed(text: str) -> str:
    """With a name for each character that is unseen, passes for another, or moves a terminal."""
    return _UNSEEN.sub(_name_of, text)


def _name_of(found: re.Match[str]) -> str:
    return f"<{unicodedata.name(found[0], '').lower() or f'U+{ord(found[0]):04X}'}>"
