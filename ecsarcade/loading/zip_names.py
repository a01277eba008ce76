"""Reads the names in a zip. Only some programs say how they have encoded them."""

import re
from zipfile import ZipFile, ZipInfo

from ecsarcade.schema import limits
from ecsarcade.schema.files import text_of
from ecsarcade.schema.spelling import as_written

_IS_UTF8 = 0x800
#: Explorer uses that of the system's language. The first is the zip format's own.
_CODE_PAGES = ("cp437", "cp850", "cp852", "cp857", "cp866", "cp949", "cp932", "cp936", "cp950")
_NAMING_SUFFIXES = (".yaml", ".yml", ".tmx", ".tmj", ".tsx", ".tsj", ".json")
_NAMES_TRIED = 20


def names_in(archive: ZipFile, entries: list[ZipInfo]) -> list[str]:
    """Composed, with `/` between their parts, and no `./`. A folder's ends in `/`."""
    written = [
        entry.orig_filename.encode("utf-8" if entry.flag_bits & _IS_UTF8 else "cp437")
        for entry in entries
    ]
    legacy = [name for name in written if not _is_in("utf-8", name)]
    code_page = _code_page(legacy, _text_in(archive)) if legacy else "utf-8"
    names = (name.decode("utf-8" if _is_in("utf-8", name) else code_page) for name in written)
    return [_tidied(name) for name in names]


def _tidied(name: str) -> str:
    return re.sub(r"(^|/)(\./)+", r"\1", re.sub(r"[/\\]+", "/", as_written(name)))


def _code_page(names: list[bytes], text: str) -> str:
    """The one that gives the names which the game's text asks for."""

    def names_found(code_page: str) -> int:
        paths = (_tidied(name.decode(code_page)) for name in names[-_NAMES_TRIED:])
        parts = {part for path in paths for part in path.split("/")[-2:] if not part.isascii()}
        return sum(part.partition(".")[0] in text for part in parts)

    possible = [page for page in _CODE_PAGES if all(_is_in(page, name) for name in names)]
    return max(possible, key=names_found)


def _text_in(archive: ZipFile) -> str:
    texts, room = [], limits.FILE_BYTES
    for entry in archive.infolist():
        if entry.filename.lower().endswith(_NAMING_SUFFIXES) and entry.file_size <= room:
            with archive.open(entry) as file:
                texts.append(text_of(file.read(entry.file_size), "replace"))
            room -= entry.file_size
    return "\n".join(texts)


def _is_in(encoding: str, name: bytes) -> bool:
    return "\ufffd" not in name.decode(encoding, "replace")
