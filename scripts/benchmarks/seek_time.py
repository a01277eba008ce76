"""The CPU time of the viewer's seeks, once a bot's replay has been played through: GAME MINUTES."""

import json
import math
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from verify_long_replays import record_bot

import ecsarcade
from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.drawlist.composer import Composer
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.viewer.bookmarks import SPACING
from ecsarcade.frontend.viewer.reel import Reel
from ecsarcade.storage.replays import open_replay


def _milliseconds_to(reel: Reel, canvas: Canvas, tick: int) -> float:
    began = time.process_time()
    reel.seek(tick)
    reel.work(math.inf, keep=True)
    if frame := reel.frame():
        canvas.show([frame], canvas.rect)
    return 1000 * (time.process_time() - began)


def main(name: str, minutes: str) -> None:
    ticks = round(float(minutes) * 60 * TICKS_PER_SECOND)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "long.replay")
        if not record_bot(ecsarcade.load(name), ticks, path):
            sys.exit(f"no bot lasts {minutes} minutes in {name}")
        playback, _ = open_replay(path)
    reel, canvas = Reel(playback, Composer(playback.game)), Offscreen(playback.game.size).begin()
    _milliseconds_to(reel, canvas, ticks)
    # The tick before a snapshot is the farthest from the one before it.
    farthest = random.Random(0).choices(range(SPACING - 1, ticks, SPACING), k=60)
    seeks = [_milliseconds_to(reel, canvas, tick) for tick in farthest]
    steps = [_milliseconds_to(reel, canvas, reel.target - 1) for _ in range(200)]
    if reel.differs_at is not None:
        sys.exit(f"the replay differs at tick {reel.differs_at}")
    times = {"seek_ms": max(seeks), "step_back_ms": statistics.median(steps)}
    print(json.dumps(times | {"megabytes": reel.bookmarks.size / 1e6}))


if __name__ == "__main__":
    main(*sys.argv[1:])
