"""Every command, with Hangul in its arguments, under the C locale, and piped in a code page."""

import json
import os
import subprocess
import sys

import pytest

from ecsarcade.cli import COMMANDS
from tests.robustness.sample_game import nfd, save

_RUN_EACH = """
import itertools, sys
from ecsarcade.cli import main
for is_gap, words in itertools.groupby(sys.argv[1:], ";".__eq__):
    if not is_gap:
        try:
            main(list(words))
        except SystemExit as stop:
            print(f"<exit {stop.code or 0}>")
"""
RUN = "run 놀이 --mod 덧 --level 처음 --set 점수=7 --set note=잘가 --ticks 12 --json"
COMMAND_LINES = [
    f"{RUN} --record 기록.replay --screenshot 사진.png",
    "run 놀이 --level 놀이/stages/하나.txt --ticks 2 --trace 공 --record 무대.replay",
    "replay 기록.replay --verify",
    "replay 무대.replay --verify",
    "replay 남의.replay --verify",
    "replay 기록.replay --gif 영상.gif --to 3",
    "check 놀이 --mod 덧",
    "test 놀이 -k 점수",
    "show 놀이 공",
    "new 새것",
    "new 사본 --from 놀이",
    "check 사본",
    "schema 틀.json",
    "list",
    "profile 놀이 --ticks 3 --csv 표.csv --html 쪽.html --trace 길.json",
    "playtest 놀이 --ticks 20 -j1",
    "--help",
    *(f"{name} --help" for name in COMMANDS),
]


@pytest.mark.long
@pytest.mark.skipif(os.name == "nt", reason="Windows has no such locale")
@pytest.mark.parametrize(("output", "rename"), [("", str), ("cp1252", nfd)])
def test_every_command_under_an_ascii_locale(tmp_path, monkeypatch, cli, output, rename):
    save(tmp_path, rename=rename)
    monkeypatch.chdir(tmp_path)
    _, usual = cli(*RUN.split(), "--record", "남의.replay")
    locale = {"LC_ALL": "C"}
    done = subprocess.run(
        [sys.executable, "-c", _RUN_EACH, *" ; ".join([*COMMAND_LINES, "check 없음"]).split()],
        env=os.environ | locale | {"PYTHONIOENCODING": output},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    exits = [line for line in done.stdout.splitlines() if line.startswith("<exit")]
    assert exits == ["<exit 0>"] * len(COMMAND_LINES) + ["<exit 2>"], done.stderr
    assert json.loads(done.stdout.splitlines()[0]) == json.loads(usual)
    assert "has changed" not in done.stdout + done.stderr
    assert (
        "ecsarcade play '새것'".encode(output or "utf-8", "backslashreplace").decode()
        in done.stdout
    )
    assert 'title: "새것"' in (tmp_path / "새것" / "game.yaml").read_text("utf-8")
    assert "공 놀이" in (tmp_path / "쪽.html").read_text("utf-8")
    assert cli("replay", "기록.replay", "--verify")[0] == 0


def test_a_name_typed_decomposed_is_the_same_name(tmp_path, monkeypatch, cli):
    save(tmp_path)
    monkeypatch.chdir(tmp_path)
    assert cli(*nfd(RUN).split()) == cli(*RUN.split())
    assert cli(*RUN.split())[0] == 0
