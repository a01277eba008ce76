"""What a game's scores and saved variables are kept under."""

import contextlib

from ecsarcade.core.game import Game
from ecsarcade.loading import sources
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError
from ecsarcade.storage.content_hash import content_hash


def score_name(game: Game) -> str:
    """A zip shares its original's, unless it has mods. A bundled game's namesake has its own."""
    return game.derive(_score_name, _score_name)


def _score_name(game: Game) -> str:
    is_zip = sources.is_zip(game.path)
    if is_zip and (mods := [mod for mod in game.parts[1:] if game.path in mod.parents]):
        return " + ".join([game.name, *(mod.stem for mod in mods)])
    bundled = sources.bundled_games().get(game.name)
    if bundled is None or bundled.resolve() == game.path.resolve():
        return game.name
    with contextlib.suppress(ContentError):  # its mods may not fit the bundled game
        if is_zip and content_hash(game) == content_hash(load(bundled, game.mods)):
            return game.name
    return f"{game.name} (own)"
