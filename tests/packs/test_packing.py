"""`export --zip`: what a pack holds, and that it is the same game."""

import os
import shutil
import zipfile
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.export.pack import pack
from ecsarcade.loading import sources, zips
from ecsarcade.storage.score_names import score_name
from tests.packs.games import files_of, make_zip, names_in, outcome, save_picture
from tests.support import sampled

BUNDLED = sources.bundled_games() | sources.example_games()
needs_links = pytest.mark.skipif(os.name == "nt", reason="symbolic links need a privilege")


def test_a_pack_holds_what_the_game_needs_and_nothing_private(game, mod, export, write, tmp_path):
    for name in ("README.md", "art/OFL.txt", "todo.txt", ".env", ".git/config", "best.replay"):
        write("words", f"crabs/{name}")
    save_picture(game / "art" / "draft.png", "white")
    assert names_in(export(game, mod)) == [
        "ecsarcade-pack.json",
        "crabs/README.md",
        *(f"crabs/art/{name}" for name in ("OFL.txt", "crab.json", "crab.png", "mine.otf")),
        "crabs/game.yaml",
        "crabs/rules.yaml",
        "crabs/tests/scores.yaml",
        "crabs/theme.mp3",
        "mods/red/red.png",  # in place of the game's sky
        "mods/red/red.yaml",
    ]
    with zipfile.ZipFile("my.zip") as archive:
        assert not any(tmp_path.name.encode() in archive.read(n) for n in archive.namelist())


def test_it_is_the_same_game_whatever_the_files_name(game, mod, export):
    original, plain = outcome(game, [mod]), outcome(game)
    export(game, mod).rename("Download (1).ZIP")
    shutil.rmtree(game), shutil.rmtree(mod)
    assert outcome("Download (1).ZIP") == original != plain


@pytest.mark.parametrize("name", sampled(sorted(BUNDLED, key=lambda n: n != "hopper"), 99))
def test_each_bundled_game_packs(name, export):
    assert outcome(export(BUNDLED[name])) == outcome(BUNDLED[name])


def test_the_same_game_gives_the_same_bytes(game, mod, export):
    first = export(game, mod).read_bytes()
    moved = shutil.copytree(game, "elsewhere/crabs")
    os.utime(f"{moved}/game.yaml", (1e9, 1e9))
    Path(moved, "rules.yaml").chmod(0o700)
    assert export(moved, "red").read_bytes() == first
    assert export("my.zip", to="again.zip").read_bytes() == first


def test_a_one_file_game_takes_nothing_else_from_its_folder(write, export, cli, tmp_path):
    write("title: Solo\nbackground: {file: sky.png}", "solo.yaml")
    write("scenarios: {waits: {steps: [{expect: tick == 0}]}}", "tests/solo.yaml")
    write("size: [100, 80]", "small.yaml")
    for name in ("other.yaml", "README.md", "tests/other.yaml"):
        write("title: Private", name)
    save_picture(tmp_path / "sky.png", "navy")
    assert names_in(export("solo.yaml", "small.yaml"))[1:] == [
        "mods/small/small.yaml",
        "solo/sky.png",
        "solo/solo.yaml",
        "solo/tests/solo.yaml",
    ]
    assert outcome("my.zip") == outcome("solo.yaml", ["small.yaml"])
    assert cli("test", "my.zip") == (0, "ok   solo: waits\nSolo: 1 passed, 0 failed\n")


@pytest.mark.long
def test_what_only_a_scenario_names_is_packed_with_the_scenarios(game, write, export, cli):
    write("level_files: {map: {legend: {c: crab}, cell: [8, 8]}}", "crabs/files.yaml")
    write("c.c\n", "crabs/tests/pair.txt")
    steps = "[{expect: count(crab) == 2}]"
    write(f"scenarios: {{two: {{file: pair.txt, steps: {steps}}}}}", "crabs/tests/pair.yaml")
    assert "2 passed, 0 failed" in cli("test", export(game))[1]
    Path("bare.zip").write_bytes(pack(ecsarcade.load(game), with_scenarios=False))
    assert not [name for name in names_in("bare.zip") if "tests" in name]
    assert cli("test", "bare.zip") == (1, "Crab Walk has no scenarios in bare.zip\n")


def test_a_mod_may_name_a_file_of_the_games_from_afar(game, write, export):
    save_picture(game / "art" / "spare.png", "green")
    far = write("background: {file: ../../crabs/art/spare.png}", "deep/red/mod.yaml").parent
    twin = write("vars: {score: 7}", "other/red/mod.yaml").parent
    assert outcome(export(game, far, twin)) == outcome(game, [far, twin])
    assert {"mods/red/mod.yaml", "mods/red-2/mod.yaml"} <= set(names_in("my.zip"))


@needs_links
def test_links_within_the_game_are_followed_and_one_that_leads_out_is_not(game, write, export):
    (game / "art" / "sky.png").rename(game / "real.png")
    (game / "art" / "sky.png").symlink_to("../real.png")
    (game / "README.md").symlink_to(write("secret", "secret.txt"))
    Path("alias").symlink_to(game)
    assert outcome(export("alias")) == outcome(game)
    assert "crabs/README.md" not in names_in("my.zip")


@pytest.mark.parametrize("name", sampled(["mods", "library", "한글", "a b.c"], 2))
def test_a_game_keeps_any_name(name, game, mod, export):
    assert outcome(export(game.rename(name), mod)) == outcome(name, [mod])


@pytest.mark.long
def test_a_zip_shares_its_originals_scores_unless_it_differs(game, mod, export, write):
    def name_of(path):
        return score_name(ecsarcade.load(path))

    assert name_of(export(game)) == "crabs"
    assert name_of(export(game, mod)) == "crabs + red"
    assert name_of(export("rocks")) == "rocks"
    assert name_of(export(game.rename("rocks").absolute())) == "rocks (own)"


def test_what_would_be_refused_is_not_written(game, write, cli, monkeypatch):
    write("vars: {more: 1}", "crabs/aux.yaml")
    code, printed = cli("export", game, "--zip", "my.zip")
    assert code == 1 and "'crabs/aux.yaml' cannot be a file's name on Windows" in printed
    (game / "aux.yaml").unlink()
    monkeypatch.setattr(zips, "MOST_BYTES", 1000)
    assert "past the limit of 1,000 bytes" in cli("export", game, "--zip", "my.zip")[1]
    assert not Path("my.zip").exists()


def test_a_pack_of_format_1_still_loads():
    manifest = """{"format": 1, "name": "old", "game": "g", "mods": ["mods/m/m.yaml"],
                   "links": {"mods/m/m.yaml": {"../../old/sky.png": "g/sky.png"}}}"""
    save_picture("sky.png", "navy")
    files = {
        "ecsarcade-pack.json": manifest,
        "g/game.yaml": "title: Old",
        "g/sky.png": Path("sky.png").read_bytes(),
        "mods/m/m.yaml": "title: Modded\nbackground: {file: ../../old/sky.png}",
    }
    loaded = ecsarcade.load(make_zip("a.zip", files))
    assert (loaded.name, loaded.title, loaded.mods) == ("old", "Modded", ())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("export crabs", "say what to make: --web DIR, --zip FILE or --app DIR"),
        ("export crabs rocks --zip a.zip", "--zip takes one game"),
        ("export crabs rocks --app out", "--app takes one game"),
        ("export crabs rocks --web out --mod red", "--mod goes with one game"),
        ("export crabs my.zip --web out", "'crabs' and 'my.zip' are both named 'crabs'"),
        ("export crabs --zip a.zip --runtime x", "--runtime is for a site"),
        ("export crabs --zip crabs/game.yaml", "a name that ends in .zip"),
        ("export crabs --zip photos.zip", "would replace a file that is not an earlier export"),
        ("export my.zip --zip ./my.zip", "would replace a file of the game"),
        ("export crabs --mod my.zip --zip my.zip", "would replace a file of the game"),
        ("export my.zip --web .", "holds 'my.zip'"),
        ("export crabs --app my.zip", "takes a folder, and 'my.zip' is a file"),
        ("export crabs --app crabs/out", "would be read as a part of the game"),
        ("export crabs --app red", "which is not from an earlier export"),
        ("export crabs --app out --web out/site", "each need a folder of their own"),
        ("run my.zip --record my.zip", "would replace a file of the game"),
        ("run crabs --record photos.zip", "would replace a .zip file"),
        ("profile my.zip --csv my.zip", "would replace a file of the game"),
    ],
)
def test_wrong_usage_changes_no_file(words, message, game, mod, cli, tmp_path):
    Path("my.zip").write_bytes(pack(ecsarcade.load(game)))
    make_zip("photos.zip", {"a.txt": "mine"})
    before = files_of(tmp_path)
    code, printed = cli(*words.split())
    assert code == 2 and message in printed
    assert files_of(tmp_path) == before
