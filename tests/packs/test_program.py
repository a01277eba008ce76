"""`export --app`."""

import os
import select
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from ecsarcade.export import program
from ecsarcade.storage.replays import last_replay
from tests.packs.games import files_of
from tests.support import lacks


def test_without_pyinstaller_it_says_what_to_install(game, cli, monkeypatch):
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    expected = "--app needs PyInstaller; in ecsarcade's folder, run: pip install '.[app]'\n"
    assert cli("export", game, "--app", "out") == (1, f"error: {expected}")
    assert not Path("out").exists()


@pytest.mark.skipif(os.name == "nt", reason="the program's name ends in .exe")
@pytest.mark.long
def test_it_replaces_only_an_earlier_export(game, cli, write, monkeypatch):
    def freeze(name, packed, scratch):
        write("", scratch / "dist" / "_internal" / name)
        return write("", scratch / "dist" / name).parent

    real_freeze, retitled = program._freeze, write("title: 'Up: 2/3'")
    monkeypatch.setattr(program, "_freeze", freeze)
    assert "Made out/Crab-Walk." in cli("export", game, "--app", "out")[1]
    write("mine", "out/Up-2-3")
    code, printed = cli("export", game, "--app", "out", "--mod", retitled)
    assert code == 2 and "holds 'Up-2-3', which is not from an earlier export" in printed
    Path("out/Up-2-3").rename("out/notes.txt")
    assert cli("export", game, "--app", "out", "--mod", retitled)[0] == 0
    kept = files_of(Path("out"))
    assert "notes.txt" in kept and "Up-2-3" in kept and not any("Crab" in name for name in kept)

    monkeypatch.setattr(program, "_freeze", real_freeze)
    monkeypatch.setattr(program.parts, "options", lambda: ["--no-such-option"])
    code, printed = cli("export", game, "--app", "out")
    assert code == 1 and "PyInstaller could not build" in printed and "no-such-option" in printed
    assert files_of(Path("out")) == kept


@contextmanager
def virtual_display():
    words = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert select.select([server.stdout], [], [], 60)[0], "Xvfb did not start"
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def play_in_a_window(start, bare):
    """Presses Enter until a run has begun, which leaves a replay."""
    with virtual_display() as display:
        bare = bare | {"DISPLAY": display, "SDL_AUDIODRIVER": "dummy"}

        def xdotool(*words):
            command = [shutil.which("xdotool"), *words]
            return subprocess.run(command, env=bare, capture_output=True, timeout=60, check=True)

        with subprocess.Popen([start], env=bare) as running:
            try:
                window = xdotool("search", "--sync", "--onlyvisible", "--name", "^Crab Walk$")
                xdotool("windowfocus", "--sync", window.stdout.split()[0])
                for _ in range(300):
                    if last_replay().exists():
                        break
                    xdotool("key", "Return"), time.sleep(0.2)
            finally:
                running.terminate()  # which SDL takes as the window's closing
        assert running.returncode == 0


@pytest.mark.long
def test_the_program_plays_with_no_python(game, mod, cli, write, tmp_path):
    write("Drawn by the author of the crabs.", "crabs/CREDITS.txt")
    write("rules: [{on: after 1, do: {end: won}}]", "red/short.yaml")
    cli("run", game, "--mod", mod, "--bot", "--ticks", 50, "--screenshot", "wanted.png")
    code, printed = cli("export", game, "--mod", mod, "--app", "out")
    assert code == 0, printed
    shutil.rmtree(game), shutil.rmtree(mod)
    folder = Path("out").rename("moved elsewhere").absolute()

    start = shutil.which("Crab-Walk", path=folder)
    bare = {name: os.environ[name] for name in os.environ.keys() & {"ECSARCADE_HOME", "SYSTEMROOT"}}
    bare["PATH"] = str(tmp_path / "nothing")
    subprocess.run([start, "--ticks", "50", "--screenshot", "got.png"], env=bare, check=True)
    assert Path("got.png").read_bytes() == Path("wanted.png").read_bytes()

    licences = (folder / "licences.txt").read_text("utf-8")
    for words in ("author of the crabs", "GNU LESSER", "pymunk", "PYTHON SOFTWARE", "libSDL2"):
        assert words in licences
    modules = modules_in(start)
    assert {"numpy", "pymunk", "ecsarcade.frontend.shell.session"} <= modules
    unwanted = {"typer", "rich", "pytest", "sqlalchemy", "setuptools", "ecsarcade.tools"}
    assert not modules & {*unwanted, "ecsarcade.frontend.launcher.trial"}

    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        lacks("Xvfb and xdotool, to play in a window: apt-get install xvfb xdotool")
    play_in_a_window(start, bare)
    assert cli("replay", "--verify")[1].startswith("ok: ")


def modules_in(executable):
    from PyInstaller.archive.readers import pkg_archive_contents

    return set(pkg_archive_contents(executable))
