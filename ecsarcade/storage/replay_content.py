"""Loads the content that a replay carries."""

from pathlib import Path
from typing import NamedTuple

from ecsarcade.core.game import Game, Level
from ecsarcade.loading import packs, sources
from ecsarcade.loading.bundle_source import BundleSource
from ecsarcade.loading.loader import load_from
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.simulation.replay import Origin
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.replay_media import MediaPlaces


class Content(NamedTuple):
    game: Game
    level: Level
    has_changed: bool  # since the replay was recorded


def carried_content(origin: Origin, replay: Path, game: Path | None, mods: list[Path]) -> Content:
    """`game` and `mods` are the user's choice, in place of the replay's. Raises `Fault`.

    Its files get paths under the replay file, as in `a.replay/game/rules.yaml`, where no file on
    the disk can be.
    """
    bundle, is_replaced = origin.content, bool(game or mods)
    source = BundleSource(MediaPlaces(origin.game_name).find)
    source.mount(bundle, replay)
    # A zip brings its own mods, which the replay's list starts with.
    carried_mods = bundle.mods[len(packs.game_parts(game).paths) - 1 :] if game else bundle.mods
    if game is None:
        if not bundle.games.get(origin.game_name):
            raise Fault(
                f"it does not hold its game '{origin.game_name}', which may have been too large; "
                "say where that is with --game, and any mods with --mod"
            )
        game = replay / f"{origin.game_name}.yaml"
        source.list_files(game, replay, bundle.games[origin.game_name])
        source.list_files(sources.LIBRARY, replay, bundle.library)
    if not mods:
        mods = [replay / f"mod{number}" for number, _ in enumerate(carried_mods, 1)]
        for mod, labels in zip(mods, carried_mods, strict=True):
            source.list_files(mod, replay, labels)
    loaded = load_from(source, game, mods)
    if bundle.level is None:
        level = named_level(loaded, origin.level)
    else:
        level = loaded.read_level(replay / bundle.level).onward_to(origin.level)
    return Content(loaded, level, is_replaced and content_hash(loaded) != origin.content_hash)


def named_level(game: Game, name: str) -> Level:
    if name not in game.levels:
        raise Fault(f"{game.name} has no level '{name}' now{suggest(name, game.levels)}")
    return game.levels[name]
