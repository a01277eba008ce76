"""Each detector on a small faulty game, and on its mended twin."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from ecsarcade.gameplay.lifetime import LifetimeSystem
from ecsarcade.storage.replays import open_replay


@pytest.fixture
def playtest(write, cli, tmp_path):
    def run(text, *options, ticks=900):
        path = write(text, "game.yaml")
        words = ["--ticks", ticks, "--json", "--jobs", 1, "--out", tmp_path / "out", *options]
        code, printed = cli("playtest", path, *words)
        report = json.loads(printed)
        assert code == (1 if report["findings"] else 0)
        return report

    return run


def game_of(thing, more=""):
    return (
        "format: 1\nsize: [200, 200]\nvars: {n: 3}\nentities:\n"
        f"  thing: {{shape: {{circle: 5}}, look: white, {thing}}}\n"
        f"  other: {{shape: {{box: [100, 100]}}, {more}}}\n"
        "levels: {one: {place: [{type: thing, at: [100, 100]}]}}\n"
    )


WALLED = "edges: bounce, velocity: [90, 70]"
FAULTS = {
    "flies off": (game_of("velocity: [0, -300]"), "escaped", 5, "left by the top"),
    "is put beyond a wall": (
        game_of(WALLED + ", rules: [{on: after 1, do: {set: {self.x: -900, self.vx: 1}}}]"),
        "escaped",
        5,
        "beyond its left edge, which is 'bounce'",
    ),
    "is pinned": (
        game_of(WALLED + ", rules: [{on: tick, do: {set: {self.position: [50, 50]}}}]"),
        "stuck",
        5,
        "has stayed put",
    ),
    "is walled in": (
        game_of("bounce: {}, rules: [{on: after 1, do: {spawn: other}}]", "solid: true"),
        "stuck",
        5,
        "inside other #2",
    ),
    "piles up": (game_of("spawner: {type: other, every: 0.1}"), "runaway", 6, "grew steadily"),
    "floods": (
        game_of("spawner: {type: other, every: 0.1, count: 2000}"),
        "runaway",
        6,
        "the run was stopped",
    ),
    "divides by zero": (
        game_of("rules: [{on: every 1, do: [{add: {game.n: -1}}, {set: {self.x: 1 / game.n}}]}]"),
        "error",
        5,
        "division by zero",
    ),
}


@pytest.mark.parametrize(("text", "kind", "line", "words"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_told_once_with_a_replay_that_reaches_it(playtest, cli, text, kind, line, words):
    (finding,) = playtest(text, ticks=2100 if "steadily" in words else 800)["findings"]
    assert (finding["kind"], finding["line"]) == (kind, line)
    assert words in finding["message"]
    code, printed = cli("replay", finding["replay"], "--verify")
    assert code == 0
    assert f"ok: {finding['tick']} ticks" in printed
    assert ("division by zero" in printed) == (kind == "error")


SOUND = {
    "bounces": game_of(WALLED),
    "is destroyed at the edge": game_of("velocity: [0, -300], edges: destroy"),
    "has a lifetime": game_of("velocity: [0, -300], lifetime: 60"),
    "wraps": game_of("velocity: [420, 0], edges: wrap"),
    "comes to rest": game_of("gravity: 900, edges: bounce, bounce: {elasticity: 0.4}"),
    "lies on the floor": game_of("gravity: 900, edges: stop"),
    "is steered into a wall": game_of("move: {axis: both, speed: 900}, edges: stop"),
    "is frozen": game_of(WALLED + ", rules: [{on: spawn, do: {time_scale: {thing: 0}}}]"),
    "waits outside": game_of("rules: [{on: spawn, do: {set: {self.y: -500}}}]"),
    "passes through": game_of(
        "bounce: {off: thing}, rules: [{on: spawn, do: {spawn: other}}]", "solid: true"
    ),
    "fires a steady stream": game_of(
        "spawner: {type: other, every: 0.02, speed: 20}", "edges: destroy"
    ),
}


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_sound_game_has_no_findings(playtest, text):
    ticks = 2100 if "spawner" in text else 800
    report = playtest(text, ticks=ticks)
    assert (report["findings"], report["ticks"]) == ([], ticks)


def test_a_text_that_fails_only_when_drawn(playtest):
    text = game_of("rules: [{on: after 2, do: {spawn: other}}]", "look: {text: '{1 / game.n}'}")
    assert playtest(text)["ok"]
    (finding,) = playtest(text, "--set", "n=0")["findings"]
    assert (finding["kind"], finding["line"], finding["count"] > 1) == ("error", 6, True)
    assert open_replay(Path(finding["replay"]))[0].replay.vars == {"n": 0}


def test_a_level_that_cannot_be_placed_does_not_hold_up_the_others(playtest, cli):
    text = """
        vars: {n: 0}
        levels:
          good: {}
          bad: {vars: {share: 1 / game.n}}
        """
    report = playtest(text)
    (finding,) = report["findings"]
    assert (finding["level"], finding["tick"], report["ticks"]) == ("bad", 0, 450)
    assert "division by zero" in cli("replay", finding["replay"], "--verify")[1]
    assert playtest(text, "--level", "good")["ok"]


def test_a_fault_in_the_engine_is_a_crash_with_its_traceback(playtest, monkeypatch):
    monkeypatch.setattr(LifetimeSystem, "process", lambda self: {}["gone"])
    (finding,) = playtest(game_of("lifetime: 9"))["findings"]
    assert (finding["kind"], finding["file"]) == ("crash", __file__)
    assert "KeyError: 'gone'" in finding["traceback"]


def test_rules_that_never_fired_say_why_and_do_not_fail_it(playtest):
    report = playtest("""
        vars: {n: 0}
        entities:
          hero:
            extends: living
            rules:
              - {on: spawn, do: {add: {game.n: 1}}}
              - {on: tick, if: game.n > 5, do: {spawn: ghost}}
              - {on: after 999, do: {end: won}}
          ghost:
            rules: [{on: spawn, do: {end: lost}}, {on: tick, do: {end: lost}}]
          logo:
            rules: [{on: tick, do: {add: {self.x: 1}}}]
        levels: {one: {place: [hero]}}
        screens: {title: {place: [logo]}}
        """)
    assert (report["ok"], report["rules"]) == (True, 5)
    assert [(entry["line"], entry["message"]) for entry in report["never_fired"]] == [
        (7, "'tick' happened, but its 'if' was never true"),
        (8, "'after 999' never happened"),
        (9, "no ghost ever appeared"),
    ]


def test_processes_change_nothing_but_the_time(playtest):
    text = """
        entities:
          shot: {velocity: [300, 0]}
        rules: [{on: press fire, do: {spawn: shot}}]
        bot: {hold: {fire: time() % 2 > 1}}
        levels: {one: {}, two: {}}
        """
    alone, together = (
        playtest(text, "--jobs", jobs, "--run-ticks", 1200, ticks=7200) for jobs in (1, 2)
    )
    assert alone["runs"]["playing"] == 6  # each bot in each level
    assert sum(worker["ticks"] for worker in together["workers"]) == 7200
    assert together["workers"][0]["megabytes"]["end"] > 10
    for report in (alone, together):
        del report["seconds"], report["workers"]
    assert alone == together
    assert alone["findings"][0]["count"] > 10


def test_findings_are_still_told_when_replays_cannot_be_saved(write, cli):
    path = write(FAULTS["divides by zero"][0])
    code, printed = cli("playtest", path, "--ticks", 300, "--out", path / "below")
    assert code == 1
    assert "division by zero" in printed
    assert "below" in printed


@pytest.mark.long
@pytest.mark.skipif(os.name == "nt", reason="there is no Ctrl-C for a process group")
def test_ctrl_c_reports_and_leaves_no_process(write):
    words = ["playtest", write(game_of(WALLED)), "--ticks", "9000000", "--jobs", "2"]
    with subprocess.Popen(
        [sys.executable, "-m", "ecsarcade", *words],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as command:
        try:
            workers = []
            while len(workers) < 2 and command.poll() is None:
                time.sleep(0.05)
                children = psutil.Process(command.pid).children()
                workers = [child for child in children if child.memory_info().rss > 40e6]
            os.killpg(command.pid, signal.SIGINT)
            printed = command.communicate(timeout=60)[0]
        finally:
            command.kill()
    assert command.returncode == 130
    assert "interrupted after" in printed
    assert "Traceback" not in printed
    assert not any(worker.is_running() for worker in workers)
