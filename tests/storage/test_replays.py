import gzip
import json
import random
import subprocess
import sys
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecsarcade
from ecsarcade import ContentError, Simulation
from ecsarcade.core.controls import Input
from ecsarcade.loading.sources import bundled_games
from ecsarcade.revisions import LATEST, under
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.replay import MOST_TICKS, Playback
from ecsarcade.simulation.replay_format import Encoder, decode
from ecsarcade.storage.replays import open_replay, record, save_replay
from tests.storage.replay_files import (
    GAME,
    SAMPLES,
    WORDS,
    refusal,
    replayed,
    rewrite,
    save_format_1,
    save_run,
)
from tests.support import sampled


@pytest.fixture
def game(write):
    return write(GAME, "home/game/game.yaml").parent


@pytest.fixture
def file(game):
    path = game.parent / "run.replay"
    save_run(game, path)
    return path


def test_seed_level_variables_and_mods_are_kept(game, write, tmp_path):
    mod = write("entities: {player: {move: {speed: 77}}}", "mod/faster.yaml").parent
    path = tmp_path / "a.replay"
    end = save_run(game, path, mods=[mod], seed=9, level="second", vars={"score": 5})
    assert replayed(path) == (None, [], end)


@pytest.mark.parametrize("name", sampled(bundled_games(), 4))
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


def test_line_ends_encoding_and_comments_are_no_change(game, file):
    (game / "game.yaml").write_bytes(f"# new\n{GAME}".replace("\n", "\r\n").encode("utf-16"))
    assert replayed(file, game=game)[:2] == (None, [])


def test_other_content_warns_and_plays(game, file):
    (game / "game.yaml").write_text(GAME.replace("speed: 200", "speed: 201"), encoding="utf-8")
    differs_at, (warning,), _ = replayed(file, game=game)
    assert differs_at == 0  # the hash covers components, even before they have any effect
    assert "has changed since this was recorded" in warning


def test_a_changed_level_file_is_a_change_but_its_line_ends_are_not(write, tmp_path):
    stage = write("ball 40\nball 90\n", "g/stage.txt")
    game = write(GAME + "  third: {file: stage.txt}\n" + WORDS, "g/game.yaml").parent
    save_run(game, tmp_path / "a.replay")
    stage.write_bytes(b"ball 40\r\nball 90\r\n")
    assert replayed(tmp_path / "a.replay", game=game)[1] == []
    stage.write_bytes(b"ball 41\n")
    assert len(replayed(tmp_path / "a.replay", game=game)[1]) == 1


@pytest.mark.parametrize("revision", range(1, LATEST + 1))
def test_a_replay_plays_by_its_revision(game, tmp_path, revision):
    with under(revision):
        save_run(game, tmp_path / "a.replay")
    for other in (None, game):
        with closing(open_replay(tmp_path / "a.replay", other)[0]) as playback:
            assert playback.game.revision == revision
            assert playback.verify() and playback.agrees_at == 130


def test_json_is_the_final_state_as_run_prints_it(game, tmp_path):
    def printed(*words):
        command = [sys.executable, "-m", "ecsarcade", *map(str, words), "--json"]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        return done.returncode, json.loads(done.stdout), done.stderr

    path = tmp_path / "a.replay"
    _, state, _ = printed("run", game, "--ticks", 130, "--hold", "fire", "--record", path)
    code, again, verdict = printed("replay", path, "--verify")
    assert (code, again) == (0, state) and verdict.startswith("ok: 130 ticks")
    (game / "game.yaml").write_text(GAME.replace("score: 1", "score: 2"), encoding="utf-8")
    code, other, verdict = printed("replay", path, "--verify", "--game", game)
    assert (code, other["tick"], other["vars"]) == (1, 130, {"score": 2})
    assert "differs at tick 60" in verdict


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
    recorded = str(caught.value).replace(str(tmp_path), str(path / "game"))
    assert (playback.tick, str(playback.error)) == (30, recorded)
    game.write_text("vars: {n: 0}\nrules: [{on: after 0.5, do: {set: {game.n: 1}}}]")
    assert replayed(path, game=game)[0] == 30


def test_a_variable_that_is_gone_is_left_out_with_a_warning(file):
    assert "no variable 'lifes'" in replayed(rewrite(file, vars={"lifes": 3}))[1][0]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 3}, "from a later version of ecsarcade (format 3"),
        ({"revision": LATEST + 1}, "from a later version of ecsarcade (simulation revision"),
        ({"revision": 0}, "'revision' should be a whole number"),
        ({"game": "../x"}, "'game' should be a name"),
        ({"kind": "zip"}, "not a replay"),
        ({"ticks": MOST_TICKS + 1}, "length limit"),
        ({"ticks": 131}, "cut short"),
        ({"ticks": 100}, "more than its 100 ticks"),
        ({"seed": 1.5}, "'seed' should be a whole number"),
        ({"controls": []}, "a control that it does not name"),
        ({"level": "thrid"}, "no level 'thrid'"),
        ({"level": "\x1b[2J"}, "'level' should be a name"),
        ({"body": b"130 0 nan 1\n"}, "two finite numbers"),
        ({"body": b"= 0123456789abcdef\n" * 2}, "expected some ticks' input"),
        ({"body": b"= 0123456789abcdef\n1 0\n" * 9}, "more than one hash for each second"),
        ({"body": b"9" * 20_000_000}, "expected some ticks' input"),
        ({"padding": " " * 9_000_000}, "first line"),
    ],
)
def test_a_faulty_replay_is_refused_with_the_cause(file, changes, message):
    assert message in refusal(rewrite(file, **changes))


def test_a_mistake_is_placed_by_its_line_of_the_uncompressed_text(file):
    rewrite(file, body=b"1 0\nnonsense\n")
    line = gzip.decompress(file.read_bytes()).count(b"\n")
    assert f"run.replay:{line}:1" in refusal(file)


def test_what_is_no_replay_is_refused(file, game):
    assert "not a replay" in refusal(game / "game.yaml")
    assert "not a file" in refusal(game)
    assert "no such file" in refusal(game / "none")
    file.write_bytes(file.read_bytes()[:-20])
    assert "cut short" in refusal(file)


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
    part = dice.choice([header, header, header["vars"]])
    odd = dice.choice(ODD_VALUES)
    wrapped = [odd, [odd], {"name": odd, "text": "?"}, {"name": "a.yaml", "text": odd}]
    part[dice.choice([*part, "score"])] = odd if way == 2 else dice.choice(wrapped)
    return gzip.compress(json.dumps(header).encode() + b"\n" + body, 1)


@pytest.mark.long
@pytest.mark.parametrize("is_format_1", [False, True])
def test_a_damaged_replay_raises_nothing_but_content_error(game, file, is_format_1):
    if is_format_1:
        save_format_1(game, file)
    data, dice, refused = file.read_bytes(), random.Random(1), 0
    for _ in range(300):
        file.write_bytes(mutated(data, dice))
        try:
            replayed(file)
        except ContentError:
            refused += 1
    assert 200 < refused < 300
