"""Replay files: recording to them, and opening them with their content."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.loading import sources
from ecsarcade.loading.bundle_source import BundleSource
from ecsarcade.loading.file_log import logs
from ecsarcade.revisions import under
from ecsarcade.schema.errors import ArgumentError, ContentError, Fault, Place, Problem
from ecsarcade.schema.files import read_bytes
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import checked_variables
from ecsarcade.simulation.replay import Origin, Playback, Recorder, Replay
from ecsarcade.simulation.replay_format import MOST_BYTES, Encoder, decode
from ecsarcade.storage.atomic import write_atomically
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.first_format import find_content
from ecsarcade.storage.folders import replays_folder
from ecsarcade.storage.replay_content import carried_content, named_level
from ecsarcade.storage.replay_origin import game_label, origin_of


def last_replay() -> Path:
    """Where the latest run that was played in a window is kept."""
    return replays_folder() / "last.replay"


def record(sim: Simulation) -> Recorder:
    """Call it before the first tick, and step the simulation through what it returns."""
    if sim.world.tick:
        raise ArgumentError("a recording starts before the simulation's first tick")
    return Recorder(sim, origin_of(sim.game, sim.first_level))


def save_replay(replay: Replay, path: Path) -> None:
    """Raises `StorageError`, and then leaves an earlier file as it was."""
    write_atomically(path, Encoder().encode(replay))


@contextmanager
def recording(sim: Simulation, path: Path | None) -> Iterator[Callable[[Input], None]]:
    """Gives the function that steps `sim`. With a path, the run is saved there however it ends."""
    if path is None:
        yield sim.advance
        return
    recorder = record(sim)
    save_replay(recorder.replay, path)  # a path that cannot be written fails before the run
    try:
        yield recorder.advance
    finally:
        save_replay(recorder.replay, path)


def read_replay(path: Path) -> Replay:
    """Reads that one file and no other. Raises `ContentError`."""
    return decode(read_bytes(path, MOST_BYTES, "replay"), str(path))


def open_replay(
    path: Path, game: Path | None = None, mods: Sequence[Path] = ()
) -> tuple[Playback, list[Problem]]:
    """A replay at tick 0, and warnings to show. `game` and `mods` replace its own."""
    replay, place = read_replay(path), Place(str(path))
    origin = replay.origin
    file = Path(os.path.realpath(path.absolute().parent), path.name)
    game = sources.locate(game) if game else None
    mods = [sources.locate_mod(mod) for mod in mods]
    try:
        if isinstance(origin, Origin):
            with under(origin.revision):
                content = carried_content(origin, file, game, mods)
        else:
            with under(1):
                content = find_content(origin, file, game, mods)
    except Fault as fault:
        raise ContentError.at(place, str(fault)) from None
    warnings = _drop_unusable_variables(replay, content.game)
    if content.has_changed:
        warnings.append(_has_changed(content.game))
    playback = Playback(replay, content.game, content.level)
    return playback, [Problem(place, text, "warning") for text in warnings]


def play_against(path: Path, game: Game) -> tuple[Playback, list[str]]:
    """A replay at tick 0 in a game that is loaded, whatever content it carries, and warnings."""
    return playback_in(read_replay(path), game, str(path))


def playback_in(replay: Replay, game: Game, name: str) -> tuple[Playback, list[str]]:
    """`play_against`, for a replay that has been read. Errors give its `name`."""
    origin = replay.origin
    try:
        if not isinstance(origin, Origin) or origin.game_name != game_label(game):
            raise Fault(f"this is not a replay of {game.title}")
        level = named_level(game, origin.level)
    except Fault as fault:
        raise ContentError.at(Place(name), str(fault)) from None
    warnings = _drop_unusable_variables(replay, game)
    if (origin.content_hash, origin.revision) != (content_hash(game), game.revision):
        warnings.append(_has_changed(game))
    return Playback(replay, game, level), warnings


def _has_changed(game: Game) -> str:
    return (
        f"the content of {game.name} has changed since this was recorded, so it may play "
        "differently"
    )


def placeholder_note(game: Game) -> str | None:
    """What to tell whoever watches a replay of `game`, if some of its files were not found."""
    log = logs.get(game)
    if not isinstance(log, BundleSource) or not log.placeholders.count:
        return None
    return (
        f"placeholders stand for missing pictures, fonts or sounds ({log.placeholders.count}); "
        "if you have the game, name it with --game"
    )


def _drop_unusable_variables(replay: Replay, game: Game) -> list[str]:
    reasons = []
    for name, value in list(replay.vars.items()):
        try:
            checked_variables(game, {name: value})
        except ArgumentError as error:
            del replay.vars[name]
            reasons.append(f"a recorded variable is left out: {error}")
        if len(reasons) > 20:
            replay.vars = {}
            break
    return reasons
