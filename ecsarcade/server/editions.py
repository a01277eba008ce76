"""A game as the server hosts it: one content, under one revision, with tables of its own."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from ecsarcade.core.game import Game
from ecsarcade.simulation.arguments import find_level
from ecsarcade.simulation.replay_format import encode_content
from ecsarcade.storage.replay_origin import origin_of


@dataclass(frozen=True)
class Edition:
    name: str
    content_hash: str
    revision: int
    #: Where a worker loads it from.
    path: Path
    mods: tuple[Path, ...]
    #: What each of its replays carries when it is handed out.
    content: bytes = field(repr=False, compare=False)

    @classmethod
    def of(cls, game: Game) -> Self:
        origin = origin_of(game, find_level(game, None))
        content = encode_content(origin.content)
        return cls(game.name, origin.content_hash, game.revision, game.path, game.mods, content)
