import gzip
import json
import random
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecsarcade
from ecsarcade import ContentError, Simulation
from ecsarcade.core.controls import Input
from ecsarcade.loading.sources import bundled_games
from ecsarcade.simulation.bots import Bot, RandomBot
from ecsarcade.simulation.replay import MOST_TICKS, Playback
from ecsarcade.simulation.replay_format import Encoder, decode
from ecsarcade.storage.replays import open_replay, record, save_replay

SAMPLES = Path(__file__).parent.parent / "samples"
GAME = (SAMPLES / "replay-1.yaml").read_text(encoding="utf-8")
WORDS = "level_files: {words: {ball: {args: {x: number}, spawn: {type: ball, at: [x, 50]}}}}\n"


def save_run(game, path, ticks=130, mods=(), **options):
    loaded = ecsarcade.load(game, mods)
    with Simulation(loaded, **options) as sim:
        recorder, bot = record(sim), RandomBot(loaded, 1)
        for _ in range(ticks):
            recorder.advance(bot.decide(sim.world))
        save_replay(recorder.replay, path)
        return sim.hash()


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


def rewrite(path, body=None, **changes):
    header, _, lines = gzip.decompress(path.read_bytes()).partition(b"\n")
    header = json.dumps(json.loads(header) | changes).encode()
    path.write_bytes(gzip.compress(header + b"\n" + (lines if body is None else body), 1))
    return path


def place_of(path):
    return {"name": path.name, "path": str(path), "relative": ""}


@pytest.fixture
def game(write):
    return write(GAME, "home/game/game.yaml").parent


@pytest.fixture
def file(game):
    path = game.parent / "run.replay"
    save_run(game, path)
    return path


def test_the_sample_of_format_1_still_plays():
    """By its outcome: state hashes are promised only on one release and platform."""
    playback, warnings = open_replay(SAMPLES / "replay-1.replay")
    with closing(playback):
        playback.run_to(playback.replay.ticks)
        state = playback.sim.state()
    assert (state["tick"], state["vars"], warnings) == (200, {"score": 14}, [])
    assert state["entities"][0]["position"] == pytest.approx([73.333333, 220])


def test_seed_level_variables_and_mods_are_kept(game, write, tmp_path):
    mod = write("entities: {player: {move: {speed: 77}}}", "mod/faster.yaml").parent
    path = tmp_path / "a.replay"
    end = save_run(game, path, mods=[mod], seed=9, level="second", vars={"score": 5})
    assert replayed(path) == (None, [], end)


@pytest.mark.parametrize("name", bundled_games())
def test_a_bundled_game_verifies_in_another_process(name, tmp_path):
    game, path = ecsarcade.load(name), tmp_path / "a.replay"
    with Simulation(game, 4, game.about["bot"] and game.about["bot"].level) as sim:
        recorder, bot = record(sim), Bot(game, 4)
        for _ in range(300):
            recorder.advance(bot.decide(sim.world))
        save_replay(recorder.replay, path)
        command = [sys.executable, "-m", "ecsarcade", "replay", path, "--verify"]
        done = subprocess.run(command, capture_output=True, text=True, check=True)
        assert f"hash {sim.hash()}" in done.stdout
        assert not done.stderr


coordinates = st.floats(-1e4, 1e4)
inputs = st.builds(
    Input,
    st.frozensets(st.sampled_from(["p1_left", "p1_right", "p1_fire", "p2_up"])),
    st.none() | st.tuples(coordinates, coordinates),
)


@settings(max_examples=25)
@given(st.integers(), st.lists(st.tuples(inputs, st.integers(1, 70)), max_size=6))
def test_any_run_comes_back_the_same_however_often_it_is_saved(seed, runs):
    game, encoder = ecsarcade.load(SAMPLES / "replay-1.yaml"), Encoder()
    with Simulation(game, seed) as sim:
        recorder = record(sim)
        for input_, count in runs:
            encoder.encode(recorder.replay)
            for _ in range(count):
                recorder.advance(input_)
        replay = decode(encoder.encode(recorder.replay), "a.replay")
        assert list(replay.inputs) == [input_ for input_, count in runs for _ in range(count)]
        assert replay.checks == recorder.replay.checks
        with closing(Playback(replay, game, sim.first_level)) as playback:
            assert playback.verify()
            assert playback.sim.state() == sim.state()


def test_it_survives_moving_with_its_game_or_alone(file, tmp_path):
    alone = Path(shutil.copy(file, tmp_path))
    assert replayed(alone)[:2] == (None, [])
    moved = file.parent.rename(tmp_path / "다른 곳")
    assert replayed(moved / file.name)[:2] == (None, [])
    assert "cannot find its game 'game'; say where it is with --game" in refusal(alone)
    assert replayed(alone, game=moved / "game")[:2] == (None, [])


def test_line_ends_encoding_and_comments_are_no_change(game, file):
    (game / "game.yaml").write_bytes(f"# new\n{GAME}".replace("\n", "\r\n").encode("utf-16"))
    assert replayed(file)[:2] == (None, [])


def test_changed_content_warns_and_plays(game, file):
    (game / "game.yaml").write_text(GAME.replace("speed: 200", "speed: 201"), encoding="utf-8")
    differs_at, (warning,), _ = replayed(file)
    assert differs_at == 60
    assert "has changed since this was recorded" in warning


def test_a_changed_level_file_is_a_change_but_its_line_ends_are_not(write, tmp_path):
    stage = write("ball 40\nball 90\n", "g/stage.txt")
    game = write(GAME + "  third: {file: stage.txt}\n" + WORDS, "g/game.yaml").parent
    save_run(game, tmp_path / "a.replay")
    stage.write_bytes(b"ball 40\r\nball 90\r\n")
    assert replayed(tmp_path / "a.replay")[1] == []
    stage.write_bytes(b"ball 41\n")
    assert len(replayed(tmp_path / "a.replay")[1]) == 1


@pytest.mark.parametrize(
    ("name", "text"),
    [("mine.txt", "ball 40 ball 90"), ("mine.yaml", "place: [{type: ball, at: [9, 9]}]")],
)
def test_an_outside_level_is_carried_in_the_replay(write, tmp_path, name, text):
    level, path = write(text, f"elsewhere/{name}"), tmp_path / "a.replay"
    end = save_run(write(GAME + WORDS, "g/game.yaml").parent, path, level=level)
    level.unlink()
    assert replayed(path) == (None, [], end)


def test_a_level_that_needs_other_files_is_found_again(write, tmp_path):
    stage, path = write("ball 40", "elsewhere/balls.txt"), tmp_path / "a.replay"
    level = write("file: balls.txt", "elsewhere/mine.yaml")
    end = save_run(write(GAME + WORDS, "g/game.yaml").parent, path, level=level)
    assert replayed(path) == (None, [], end)
    stage.write_bytes(b"ball 50")
    assert "has changed" in replayed(path)[1][0]
    level.unlink()
    assert "cannot find its level file 'mine.yaml'" in refusal(path)


def test_a_run_that_fails_is_kept_up_to_the_failing_tick(write, tmp_path):
    path = tmp_path / "a.replay"
    game = write("vars: {n: 0}\nrules: [{on: after 0.5, do: {set: {game.n: 1 / game.n}}}]")
    with Simulation(ecsarcade.load(game)) as sim:
        recorder = record(sim)
        with pytest.raises(ContentError) as caught:
            for _ in range(60):
                recorder.advance(Input())
        save_replay(recorder.replay, path)
    playback, _ = open_replay(path)
    assert playback.verify()
    assert (playback.tick, str(playback.error)) == (30, str(caught.value))
    game.write_text("vars: {n: 0}\nrules: [{on: after 0.5, do: {set: {game.n: 1}}}]")
    assert replayed(path)[0] == 30


def test_a_variable_that_is_gone_is_left_out_with_a_warning(file):
    assert "no variable 'lifes'" in replayed(rewrite(file, vars={"lifes": 3}))[1][0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2}, "from a later version"),
        ({"kind": "zip"}, "not a replay"),
        ({"ticks": MOST_TICKS + 1}, "length limit"),
        ({"ticks": 131}, "cut short"),
        ({"ticks": 100}, "more than its 100 ticks"),
        ({"seed": 1.5}, "'seed' should be a whole number"),
        ({"controls": []}, "a control that it does not name"),
        ({"level": "thrid"}, "no level 'thrid'"),
        ({"level": "\x1b[2J"}, "'level' should be a name"),
        ({"level": {"name": "../x.txt", "text": ""}}, "'level' should be"),
        ({"body": b"130 0 nan 1\n"}, "two finite numbers"),
        ({"body": b"= 0123456789abcdef\n" * 2}, "run.replay:3:1"),
        ({"body": b"= 0123456789abcdef\n1 0\n" * 9}, "more than one hash for each second"),
        ({"body": b"9" * 20_000_000}, "expected some ticks' input"),
        ({"padding": " " * 9_000_000}, "first line"),
    ],
)
def test_a_faulty_replay_is_refused_with_the_cause(file, changes, message):
    assert message in refusal(rewrite(file, **changes))


def test_what_is_no_replay_is_refused(file, game):
    assert "not a replay" in refusal(game / "game.yaml")
    assert "not a file" in refusal(game)
    assert "no such file" in refusal(game / "none")
    file.write_bytes(file.read_bytes()[:-20])
    assert "cut short" in refusal(file)


@pytest.mark.parametrize("name", ["private.yaml", "private.txt", "private.json", "private"])
@pytest.mark.parametrize("role", ["game", "mods", "level", "carried"])
def test_a_replay_cannot_echo_another_file(file, write, name, role):
    other = write("hunter2: hunter2", f"documents/{name}")
    changes = {
        "game": {"game": place_of(other)},
        "mods": {"mods": [place_of(other.parent)]},
        "level": {"level": place_of(other)},
        "carried": {"level": {"name": "a.yaml", "text": f"file: {other.as_posix()}"}},
    }
    assert "hunter2" not in refusal(rewrite(file, **changes[role]))


ODD_VALUES = [None, True, -1, 1e999, 10**30, "", "\ud800", "a/b", "x" * 300, [], [[]], {}, {"": 1}]


def mutated(data, dice):
    """The bytes of a replay with one fault: in the gzip, in the text or in a field."""
    way = dice.randrange(4)
    text = bytearray(data if way == 0 else gzip.decompress(data))
    if way < 2:
        at = dice.randrange(len(text))
        text[at : at + dice.choice([0, 1, 1, 9, 999])] = dice.randbytes(dice.randrange(3))
        return bytes(text) if way == 0 else gzip.compress(text, 1)
    first, _, body = bytes(text).partition(b"\n")
    header = json.loads(first)
    part = dice.choice([header, header, header["game"], header["vars"]])
    odd = dice.choice(ODD_VALUES)
    wrapped = [odd, [odd], {"name": odd, "text": "?"}, {"name": "a.yaml", "text": odd}]
    part[dice.choice([*part, "score"])] = odd if way == 2 else dice.choice(wrapped)
    return gzip.compress(json.dumps(header).encode() + b"\n" + body, 1)


def test_a_damaged_replay_raises_nothing_but_content_error(file):
    data, dice, refused = file.read_bytes(), random.Random(1), 0
    for _ in range(300):
        file.write_bytes(mutated(data, dice))
        try:
            replayed(file)
        except ContentError:
            refused += 1
    assert 200 < refused < 300
