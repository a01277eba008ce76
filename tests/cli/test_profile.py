import csv
import json
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

GAME = """
format: 1
title: </script><img src=x onerror=alert(1)>
size: [64, 48]
vars: {count: 2, shots: 0}
entities:
  dot: {shape: {circle: 2}, look: white}
levels:
  one:
    rules:
      - {on: press fire, do: {add: {game.shots: 1}}}
      - {on: tick, do: {each: range(game.count), do: {spawn: dot}}}
      - {on: "when '<b>' == '</script>'", do: {end: won}}
  empty: {}
"""
NAMED = {"movement", "gravity", "bounce", "collision", "spawn", "lifetime", "render", "gc"}


@pytest.fixture
def game(write):
    return write(GAME, "=cmd().yaml")


@pytest.fixture
def report(cli, game):
    def report_(*words):
        code, text = cli("profile", game, "--json", *words)
        assert code == 0, text
        return json.loads(text)

    return report_


def test_the_table_has_the_named_systems_and_the_lines_of_rules(cli, game):
    code, text = cli("profile", game, "--ticks", 5)
    assert code == 0
    assert {line.split()[0] for line in text.splitlines() if line} >= NAMED | {"total", "dot"}
    assert f"{game}:11" in text
    assert "\x1b" not in text


def test_json_has_the_promised_keys(report, game):
    found = report("--ticks", 5, "--set", "count=3", "--seed", 7)
    assert (found["format"], found["seed"], found["types"]["dot"]["spawns"]) == (1, 7, 15)
    assert isinstance(found["total_ms"], float)
    for name in NAMED:
        assert {"mean_ms", "p50_ms", "p99_ms", "max_ms"} <= found["systems"][name].keys()
    (rule,) = (rule for rule in found["rules"] if rule["line"] == 11)
    assert (rule["file"], rule["count"]) == (str(game), 5)


def test_level_mod_and_no_render(report, write):
    mod = write("vars: {count: 4}")
    assert report("--ticks", 2, "--mod", mod)["types"]["dot"]["peak"] == 8
    found = report("--ticks", 1, "--level", "empty", "--no-render")
    assert found["types"]["dot"]["peak"] == found["systems"]["render"]["max_ms"] == 0


def test_a_replay_gives_the_input_the_start_and_the_length(cli, report, game, tmp_path):
    file = tmp_path / "run.replay"
    cli("run", game, "--ticks", 9, "--hold", "fire", "--set", "count=1", "--record", file)
    found = report("--replay", file)
    assert (found["ticks"], found["types"]["dot"]["spawns"]) == (9, 9)
    found = report("--replay", file, "--ticks", 20)
    presses = next(rule["count"] for rule in found["rules"] if rule["on"] == "press fire")
    assert (found["restarts"], presses) == (2, 3)


def test_the_budget_sets_the_exit_code(cli, game):
    code, text = cli("profile", game, "--ticks", 2, "--budget", 0)
    assert code == 1
    assert "over the budget of 0 ms" in text
    assert cli("profile", game, "--ticks", 2, "--budget", 1e9)[0] == 0


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_names_stay_plain_text_in_the_page_and_the_csv(cli, game, monkeypatch):
    monkeypatch.chdir(game.parent)
    words = "--ticks", 3, "--html", "p.html", "--csv", "p.csv", "--trace", "t.json"
    assert cli("profile", game.name, *words)[0] == 0
    page = Page(Path("p.html"))
    assert "Profile of </script><img src=x onerror=alert(1)>" in page.text
    assert "when '<b>' == '</script>'" in page.text
    assert page.tags.count("script") == 2
    assert not page.attributes & {"src", "href", "onerror"}
    lines = list(csv.DictReader(Path("p.csv").read_text(encoding="utf-8").splitlines()))
    assert {line["name"] for line in lines if line["kind"] == "system"} >= NAMED
    assert {line["file"] for line in lines} == {"", "'=cmd().yaml"}
    events = json.loads(Path("t.json").read_bytes())["traceEvents"]
    assert [event["args"]["tick"] for event in events if event["name"] == "frame"] == [1, 2, 3]


def test_a_sweep_runs_each_value(cli, report, game, tmp_path):
    found = report("--ticks", 2, "--sweep", "count=10,1", "--html", tmp_path / "s.html")
    assert [run["types"]["dot"]["peak"] for run in found["runs"]] == [2, 20]
    assert "polyline" in Page(tmp_path / "s.html").tags
    words = "--ticks", 2, "--sweep", "count=0,5", "--csv", tmp_path / "s.csv"
    text = cli("profile", game, *words, "--html", tmp_path / "s.html")[1]
    assert "count=0" in text
    assert "|####" in text
    assert '"count",5,"system","render"' in (tmp_path / "s.csv").read_text(encoding="utf-8")


def test_it_compares_with_the_first_format(cli, game):
    sample = Path(__file__).parent.parent / "samples" / "profile-1.json"
    code, text = cli("profile", game, "--ticks", 3, "--compare", sample)
    assert code == 0
    assert "noise ms" in text
    assert "The runs differ in: game" in text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"{\n oops", "old.json:2:2: error: this is not JSON"),
        (b"\xff\xfe\xfd", "this is not JSON"),
        (b"[]", "not the profile of one run"),
        (b'{"total_ms": 1, "systems": {"a": {"mean_ms": NaN}}}', "not the profile of one run"),
        (b'{"total_ms": 1, "systems": {"a": 3}}', "not the profile of one run"),
        (b'{"format": 2}', "a later version"),
    ],
)
def test_a_faulty_earlier_profile_is_refused(cli, game, tmp_path, content, message):
    (tmp_path / "old.json").write_bytes(content)
    code, text = cli("profile", game, "--compare", tmp_path / "old.json")
    assert code == 1
    assert message in text


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--sweep count", "two or more numbers"),
        ("--sweep count=1,inf", "two or more numbers"),
        ("--sweep cuont=1,2", "did you mean 'count'"),
        ("--sweep count=1,2 --trace t.json", "--sweep and --trace do not go together"),
        ("--replay r --seed 0", "--replay and --seed do not go together"),
        ("--replay r --csv r", "name the same file"),
        ("--html .", "is a folder"),
        ("--budget nan", "takes milliseconds"),
    ],
)
def test_wrong_usage_is_explained(cli, game, words, message):
    code, text = cli("profile", game, *words.split())
    assert code == 2
    assert message in text


def test_the_table_survives_a_file_that_cannot_be_saved(cli, game):
    code, text = cli("profile", game, "--ticks", 2, "--csv", game / "p.csv")
    assert code == 1
    assert "mean ms" in text
    assert "Could not save" in text


def test_the_script_is_the_same_tool_from_any_folder(game):
    script = Path(__file__).parents[2] / "scripts" / "profile_systems.py"
    command = [sys.executable, script, game.name, "--ticks", "2", "--json"]
    done = subprocess.run(command, cwd=game.parent, capture_output=True, check=True)
    assert json.loads(done.stdout)["types"]["dot"]["peak"] == 4
    assert done.stderr == b""


@pytest.mark.parametrize("more", [[], ["--sweep", "count=1,2"]])
def test_files_are_saved_though_the_reader_of_the_table_has_gone(game, tmp_path, more):
    page = tmp_path / "page.html"
    words = ["-m", "ecsarcade", "profile", game, "--ticks", "3", "--html", page, *more]
    with subprocess.Popen([sys.executable, *words], stdout=subprocess.PIPE) as process:
        process.stdout.close()  # as `| head` does
    assert "</html>" in page.read_text(encoding="utf-8")
