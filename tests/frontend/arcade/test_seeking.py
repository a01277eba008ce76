"""A seek by snapshots shows what plain playing shows."""

import contextlib
import math
import threading

import pygame
import pytest

import ecsarcade
from ecsarcade.drawlist.composer import Composer
from ecsarcade.frontend.viewer import bookmarks
from ecsarcade.frontend.viewer.reel import Reel
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.replay import Playback
from ecsarcade.storage.replays import open_replay, recording
from tests.support import painted

#: Rigid bodies in the second level only, and a tune that begins there and carries on.
THREE_LEVELS = """
format: 1
size: [120, 90]
vars: {zero: 0}
music: {jig: {tempo: 120, voices: [{instrument: pulse, notes: C4 E4}]}}
entities:
  dot: {shape: {circle: 5}, look: white, edges: bounce, velocity: "vector(50, random(0, 360))"}
  marble: {extends: dot, body: {}, gravity: 200, lifetime: 8}
levels:
  one:
    place: [{type: dot, at: [20, 20]}]
    rules: [{on: after 6.1, do: {level: next}}]
  two:
    music: jig
    rules:
      - {on: start, do: {wave: {type: marble, count: 9, at: [10, 20], step: [11, 1]}}}
      - {on: after 10, do: {level: next}}
  three:
    extends: one
    rules: [{on: after 6, do: {set: {game.zero: 1 / game.zero}}}]
"""
SECOND_LEVEL, THIRD_LEVEL, MISTAKE = 366, 966, 1326


@pytest.fixture
def record(tmp_path):
    def record_(source, ticks, level=None):
        game, path = ecsarcade.load(source), tmp_path / "run.replay"
        bot = Bot(game, 1)
        with (
            contextlib.suppress(ecsarcade.ContentError),
            ecsarcade.Simulation(game, 1, level) as sim,
            recording(sim, path) as advance,
        ):
            for _ in range(ticks):
                advance(bot.decide(sim.world))
        return open_replay(path)[0]

    return record_


@pytest.fixture
def steps(monkeypatch):
    """The ticks from which playbacks have stepped."""
    taken, step = [], Playback.step
    monkeypatch.setattr(Playback, "step", lambda self: (taken.append(self.tick), step(self)))
    return taken


def reel_of(playback):
    return Reel(playback, Composer(playback.game))


def shown_at(reel, tick, **options):
    reel.seek(tick)
    reel.work(math.inf, keep=False, **options)
    pictures = [pygame.image.tobytes(painted(reel.frame(blend)), "RGB") for blend in (0.5, 1)]
    playback = reel.playback
    return hash(tuple(pictures)), reel.tune, playback.sim.hash(), str(playback.error)


def assert_seeks_agree(playback, ticks):
    """Returns the reel, which has first played through."""
    reel = reel_of(playback)
    played = {tick: shown_at(reel, tick) for tick in sorted(ticks)}
    assert {tick: shown_at(reel, tick) for tick in ticks} == played
    assert reel.differs_at is None
    return reel


@pytest.mark.parametrize(
    ("game", "level"),
    [("pang", None), ("snake", None)]
    + [
        pytest.param(*scene, marks=pytest.mark.long)
        for scene in [(name, None) for name in ("breakout", "rocks", "invaders", "hopper")]
        + [("shooter", "bloom"), ("pingpong", "crowd")]
    ],
)
def test_a_seek_in_a_bundled_game_shows_the_same_pixels(record, game, level):
    assert_seeks_agree(record(game, 420, level), [300, 0, 420, 390, 389, 31, 301])


def test_rigid_bodies_rerun_from_their_levels_start(record, write, steps):
    ticks = [950, SECOND_LEVEL, MISTAKE, 700, 100, THIRD_LEVEL + 1, MISTAKE - 1]
    reel = assert_seeks_agree(record(write(THREE_LEVELS), 2000), ticks)
    assert (reel.length, reel.error.problems[0].place.line) == (MISTAKE, 19)
    assert [shown_at(reel, tick)[1] for tick in (100, 1200)] == ["silence", "jig"]
    steps.clear()
    shown_at(reel, 950)  # its bodies are gone by then
    assert steps == list(range(SECOND_LEVEL, 950))
    assert reel.playback.verify()


def test_a_step_back_plays_few_ticks(record, steps):
    reel = reel_of(record("breakout", 700))
    for tick in range(700):
        reel.seek(tick)
        reel.work(math.inf, keep=True, is_playing=True)
    for tick in range(698, 400, -7):
        steps.clear()
        shown_at(reel, tick)
        assert len(steps) < bookmarks.CLOSE_SPACING


def test_the_mark_of_a_difference_outlasts_a_seek(record):
    playback = record("breakout", 400)
    playback.replay.checks[120] = "wrong"
    reel = reel_of(playback)
    for tick, differs_at in ((400, 120), (50, None), (350, 120)):
        shown_at(reel, tick)
        assert (reel.differs_at, reel.playback.differs_at) == (120, differs_at)


@pytest.mark.long
@pytest.mark.parametrize("snapshots", [0.5, 3.5])
def test_snapshots_are_thinned_to_their_bound(record, monkeypatch, snapshots):
    playback = record("breakout", 1500)
    most = snapshots * len(playback.sim.snapshot().data)
    monkeypatch.setattr(bookmarks, "MOST_BYTES", most)
    marks = assert_seeks_agree(playback, [1500, 700, 10]).bookmarks
    assert marks.size <= most
    assert (marks.before(1500) is None) == (snapshots < 1)


def test_a_crowd_is_copied_in_a_seek_but_not_while_it_plays(record, monkeypatch):
    monkeypatch.setattr(bookmarks, "CROWD", 0)
    reel = reel_of(record("breakout", 400))
    shown_at(reel, 400, is_playing=True)
    assert reel.bookmarks.before(400).position.tick == 0
    shown_at(reel, 350)
    assert reel.bookmarks.before(400).position.tick == 300


def test_a_plugin_that_cannot_be_copied_reruns_from_the_start(record, steps):
    class Guard:
        def __init__(self, world):
            self.lock = threading.Lock()

    playback = record("breakout", 400)
    playback.sim.world.resource(Guard)
    reel = reel_of(playback)
    shown_at(reel, 400)
    steps.clear()
    shown_at(reel, 350)
    assert steps == list(range(350))
