"""A bot's run of each game, recorded in each format, must always play as it did then."""

import json
from contextlib import closing
from pathlib import Path

import pytest

from ecsarcade.storage.replays import open_replay
from tests.support import sampled

SAMPLES = Path(__file__).parent.parent / "samples"
GAMES = ["breakout", "hopper", "invaders", "pang", "pingpong", "rocks", "shooter", "snake"]


@pytest.mark.parametrize("name", GAMES)
def test_a_released_replay_reaches_its_final_state(name):
    wanted = json.loads((SAMPLES / "games-1" / f"{name}.json").read_text(encoding="utf-8"))
    playback, warnings = open_replay(SAMPLES / "games-1" / f"{name}.replay")
    with closing(playback):
        playback.run_to(wanted["tick"])
        state = playback.sim.state()
    assert not warnings and playback.error is None
    assert {key: state[key] for key in wanted} == wanted


@pytest.mark.parametrize("revision", sampled([3, 2], 2))
@pytest.mark.parametrize("name", GAMES)
def test_a_replay_of_format_2_has_its_recorded_hash_every_second(name, revision):
    playback, warnings = open_replay(SAMPLES / f"games-{revision}" / f"{name}.replay")
    with closing(playback):
        playback.verify()
    assert not warnings and playback.error is None
    assert (playback.differs_at, playback.agrees_at) == (None, 900)
