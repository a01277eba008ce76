"""A hash of a game's content, which tells whether it is what a replay was recorded with."""

import hashlib
from pathlib import Path
from typing import Any

from ecsarcade.core.game import Game, Level
from ecsarcade.loading.file_log import FileLog, LoadedFile, key_of, logs
from ecsarcade.loading.level_files import MAP_SUFFIXES, TEXT_LEVEL_SUFFIXES
from ecsarcade.loading.sources import YAML_SUFFIXES
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import outline_of
from ecsarcade.schema.spelling import as_written
from ecsarcade.screens.score_settings import RANKING_KEYS

_TEXT_SUFFIXES = (*YAML_SUFFIXES, *MAP_SUFFIXES, *TEXT_LEVEL_SUFFIXES, ".tsx", ".tsj", ".tx", ".tj")


def content_hash(game: Game, linked_level: Level | None = None) -> str:
    """Of the merged YAML and the files that it names; not of comments, encodings or folders."""
    files = _digests(game.vocabulary.assets, logs[game])
    if linked_level and linked_level.file:
        files |= _digests({linked_level.file.resolve(), *linked_level.assets}, logs[linked_level])
    # Every document has every section, but stored replays have hashes from before these.
    later = ("fonts", "routes", "boards")
    document = game.document.without(*(name for name in later if not game.sections[name]))
    digest = hashlib.blake2b(ascii(_without_ranking(outline_of(document))).encode(), digest_size=8)
    digest.update(bytes.fromhex("".join(sorted(files.values()))))
    return digest.hexdigest()


def file_digest(path: Path, file: LoadedFile) -> str:
    """Of its name and content. Unless it is text, the file is read once and keeps the answer."""
    if file.digest:
        return file.digest
    is_text = path.suffix.lower() in _TEXT_SUFFIXES
    try:
        if is_text:
            content = (read_text(path) if file.text is None else file.text).encode()
        else:
            content = path.read_bytes()
    except (OSError, ContentError):
        content = b""
    name = as_written(path.name).encode(errors="replace")
    digest = hashlib.blake2b(name + b"\0" + content).hexdigest()
    file.digest = "" if is_text else digest
    return digest


def _without_ranking(outline: Any) -> Any:
    """Which starts are ranked changes no run, so replays and score tables outlast such an edit."""
    scores = outline.get("scores")
    if isinstance(scores, dict) and scores.keys() & RANKING_KEYS:
        outline["scores"] = {key: scores[key] for key in scores if key not in RANKING_KEYS}
        if not outline["scores"]:
            del outline["scores"]
    return outline


def _digests(paths: set[Path], log: FileLog) -> dict[Path, str]:
    return {path: file_digest(path, log.files.get(key_of(path), LoadedFile())) for path in paths}
