"""Replay files: recording to them, and opening them with their content."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.revisions import under
from ecsarcade.schema.errors import ArgumentError, ContentError, Fault, Place, Problem
from ecsarcade.schema.files import is_inside, read_bytes
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import checked_variables
from ecsarcade.simulation.replay import Location, Playback, Recorder, Replay
from ecsarcade.simulation.replay_format import MOST_BYTES, Encoder, decode
from ecsarcade.storage.atomic import write_atomically
from ecsarcade.storage.folders import replays_folder
from ecsarcade.storage.replay_origin import (
    content_hash,
    find_game,
    find_level,
    origin_of,
    reaches_out,
    seen_from,
)


def last_replay() -> Path:
    """Where the latest run that was played in a window is kept."""
    return replays_folder() / "last.replay"


def record(sim: Simulation) -> Recorder:
    """Call it before the first tick, and step the simulation through what it returns."""
    if sim.world.tick:
        raise ArgumentError("a recording starts before the simulation's first tick")
    return Recorder(sim, origin_of(sim.game, sim.first_level))


def encode_for(path: Path, replay: Replay, encoder: Encoder) -> bytes:
    return encoder.encode(replace(replay, origin=seen_from(path.absolute().parent, replay.origin)))


def save_replay(replay: Replay, path: Path) -> None:
    """Raises `StorageError`, and then leaves an earlier file as it was."""
    write_atomically(path, encode_for(path, replay, Encoder()))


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
    """A replay at tick 0, and warnings to show. `game` and `mods` replace those that it names."""
    replay, place, folder = read_replay(path), Place(str(path)), path.absolute().parent
    try:
        with under(1):
            loaded = find_game(replay.origin, folder, game, list(mods))
            level = find_level(replay.origin, folder, loaded)
    except Fault as fault:
        raise ContentError.at(place, str(fault)) from None
    warnings = _drop_unusable_variables(replay, loaded)
    linked_level = level if isinstance(replay.origin.level, Location) else None
    if content_hash(loaded, linked_level) != replay.origin.content_hash:
        # A matching hash shows that whoever recorded it had those very files.
        is_trusted = game or is_inside(folder, [replays_folder()])
        if linked_level and not is_trusted and reaches_out(loaded, linked_level):
            message = (
                "its map names files outside the map's folder, and the content is not as it was "
                "recorded; if you trust this replay, name its game with --game"
            )
            raise ContentError.at(place, message)
        warnings.append(
            f"the content of {loaded.name} has changed since this was recorded, so it may play "
            "differently"
        )
    return Playback(replay, loaded, level), [Problem(place, text, "warning") for text in warnings]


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
