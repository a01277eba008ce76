"""Makes, alters and plays replay files."""

import gzip
import io
import json
import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade import ContentError, Simulation
from ecsarcade.core.game import Game
from ecsarcade.loading import sources
from ecsarcade.revisions import under
from ecsarcade.simulation.bots import RandomBot
from ecsarcade.simulation.bundle_format import BundleReader, encode_bundle
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.storage.replays import open_replay, record, save_replay

SAMPLES = Path(__file__).parent.parent / "samples"
GAME = (SAMPLES / "replay-1.yaml").read_text(encoding="utf-8")
WORDS = "level_files: {words: {ball: {args: {x: number}, spawn: {type: ball, at: [x, 50]}}}}\n"


def save_run(game, path, ticks=130, mods=(), **options):
    """Gives the hash at the end."""
    loaded = game if isinstance(game, Game) else ecsarcade.load(game, mods)
    with Simulation(loaded, **options) as sim:
        recorder, bot = record(sim), RandomBot(loaded, 1)
        for _ in range(ticks):
            recorder.advance(bot.decide(sim.world))
        save_replay(recorder.replay, path)
        return sim.hash()


def save_format_1(game, path, ticks=130, mods=(), level=None):
    """`save_run`, as the first release wrote it. `level` is a file."""
    with under(1):
        loaded = ecsarcade.load(game, mods)
    start = level and loaded.read_level(level)
    end = save_run(loaded, path, ticks, level=start)
    header, _, body = parts_of(path)
    is_linked = start and start.assets

    def located(file):
        return place_of(file) | {"relative": os.path.relpath(file, path.parent)}

    header |= {
        "format": 1,
        "game": located(game) if isinstance(game, Path) else place_of(Path(game)) | {"path": ""},
        "mods": [located(mod) for mod in mods],
        "content_hash": content_hash(loaded, start if is_linked else None),
    }
    if level:
        text = {"name": level.name, "text": level.read_text(encoding="utf-8")}
        header["level"] = located(level) if is_linked else text
    del header["revision"]
    path.write_bytes(gzip.compress(json.dumps(header).encode() + b"\n" + body))
    return end


def place_of(path):
    return {"name": path.name, "path": str(path), "relative": ""}


def replayed(path, **options):
    """The first tick that differs, the warnings, and the hash at the end."""
    playback, warnings = open_replay(path, **options)
    with closing(playback):
        playback.run_to(playback.replay.ticks)
        return playback.differs_at, [w.message for w in warnings], playback.sim.hash()


def refusal(path):
    with pytest.raises(ContentError) as caught:
        open_replay(path)
    return str(caught.value)


def parts_of(path):
    """The header, the content (None in format 1), and the lines of input."""
    stream = io.BytesIO(gzip.decompress(path.read_bytes()))
    header = json.loads(stream.readline())
    return header, BundleReader(stream).read() if header["format"] > 1 else None, stream.read()


def rewrite(path, body=None, content=None, **changes):
    """`content` is a bundle, or the bytes to put in its place."""
    header, own, lines = parts_of(path)
    content = content or own or b""
    middle = content if isinstance(content, bytes) else encode_bundle(content)
    first = json.dumps(header | changes).encode()
    path.write_bytes(gzip.compress(first + b"\n" + middle + (lines if body is None else body), 1))
    return path


def editable_content(folder, monkeypatch):
    """Make a copy of the bundled games and library stand for them."""
    content = shutil.copytree(sources.CONTENT, folder / "content")
    monkeypatch.setattr(sources, "CONTENT", content)
    monkeypatch.setattr(sources, "LIBRARY", content / "library")
    return content


def spoil_text(folder):
    """Every text file in it becomes one that cannot load."""
    for file in folder.rglob("*"):
        if file.is_file() and file.suffix not in (".png", ".wav", ".ogg", ".replay"):
            file.write_text("{ spoilt: [", encoding="utf-8")
