"""The manual is true: its examples run, and its links lead somewhere.

A listing whose first line is `# a/path.yaml` is that file, or in a `diff` a change to it. In a
`console` listing, `$` starts a command, and the lines after it are among those that it prints;
`…` stands for anything. YAML on a game's page is a mod of that game, and any other with `format`
and `levels` is a whole game.
"""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
import yaml
from markdown_it import MarkdownIt

import ecsarcade
from ecsarcade.frontend.shell.window import Window
from tests.support import one, step

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").rglob("*.md"))]
FILE_NAME = re.compile(r"# (\S+\.(?:yaml|txt))\n")
FAILURE = re.compile(r": (error|escaped|stuck|runaway): |^FAIL", re.MULTILINE)
WALKED = ["tutorial.md", "cookbook.md", "playtests.md"]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def listings(language):
    return [
        pytest.param(
            page, token.content, id=f"{page.relative_to(ROOT).as_posix()}:{token.map[0] + 1}"
        )
        for page in PAGES
        if page.name not in WALKED
        for token in tokens(page)
        if token.type == "fence" and token.info == language
    ]


def follow(page, cli):
    """Does all that a page says, in the current folder. Gives how many commands it ran."""
    commands = 0
    for token in tokens(page):
        if token.type == "fence" and token.info == "console":
            commands += obey_all(token.content, cli)
        elif token.type == "fence" and token.info:
            save(token.info, token.content, cli)
    return commands


def save(language, listing, cli):
    heading = FILE_NAME.match(listing)
    path = Path(heading[1])
    if language == "diff":
        lines, text = listing[heading.end() :].splitlines(True), path.read_text(encoding="utf-8")
        old, new = ("".join(line[1:] for line in lines if line[0] != mark) for mark in "+-")
        assert text.count(old) == 1, listing
        listing = text.replace(old, new)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(listing, encoding="utf-8")
    if len(path.parts) > 1 and Path(path.parts[0], "game.yaml").exists():
        code, printed = cli("run", path.parts[0], "--ticks", 30)  # as a reader's --watch would
        assert (code == 0) == ("gravty" not in listing), printed


def obey_all(listing, cli):
    parts = re.split(r"^\$ ", listing, flags=re.MULTILINE)[1:]
    for part in parts:
        obey(*part.split("\n", 1), cli)
    return len(parts)


def obey(command, shown, cli):
    program, *words = shlex.split(command)
    assert program == "ecsarcade"
    code, printed = cli(*words)
    assert code == bool(FAILURE.search(shown)), f"{command}\n{printed}"
    assert "warning" not in printed
    for line in shown.splitlines():
        pattern = ".*".join(map(re.escape, line.split("…")))
        assert re.search(f"^{pattern}$", printed.replace("\\", "/"), re.MULTILINE), printed


@pytest.fixture
def reader(tmp_path, monkeypatch):
    """An empty folder, and windows that close after their first frame."""
    monkeypatch.chdir(tmp_path)

    def glance(window):
        window.update(0.1)
        window.draw()

    monkeypatch.setattr(Window, "run", glance)


@pytest.mark.parametrize("name", WALKED)
def test_a_page_can_be_followed_word_for_word(name, reader, cli):
    assert follow(ROOT / "docs" / name, cli) > 0


def test_the_example_of_a_file_of_characters_can_be_followed(reader, cli):
    fences = [token for token in tokens(ROOT / "docs/level-files.md") if token.type == "fence"]
    rooms, game, commands = fences[3:6]
    Path("crates").mkdir()
    Path("crates/first.txt").write_text(rooms.content, encoding="utf-8")
    save("yaml", game.content, cli)
    assert obey_all(commands.content, cli) == 4


def test_the_tutorial_starts_with_the_ball_of_solo(start):
    first = next(token for token in tokens(ROOT / "docs/tutorial.md") if token.type == "fence")
    with ecsarcade.Simulation(ecsarcade.load("pingpong"), level="solo") as solo:
        assert one(step(start(first.content), 300), "ball") == one(step(solo, 300), "ball")


@pytest.mark.parametrize(("page", "listing"), listings("yaml"))
def test_yaml_is_well_formed_and_a_whole_game_plays(page, listing, write):
    document = yaml.load(listing, yaml.BaseLoader)
    assert document
    if page.parent.name == "games":
        game = ecsarcade.load(page.stem, mods=[write(listing)])
    elif "format" in document and "levels" in document and not FILE_NAME.match(listing):
        game = ecsarcade.load(write(listing))
    else:
        return
    with ecsarcade.Simulation(game, level=next(iter(document.get("levels", ())), None)) as sim:
        step(sim, 60, held={"fire"} & set(game.vocabulary.names["control"]))
        assert ecsarcade.Renderer(game).draw(sim).get_size() == game.size


@pytest.mark.parametrize(("page", "listing"), listings("python"))
def test_python_compiles_and_a_whole_program_runs(page, listing, tmp_path):
    compile(listing, page.name, "exec")
    if not listing.startswith(("import ", "from ")):
        return
    if "gym" in listing:
        pytest.importorskip("gymnasium")
    if "my_game" in listing:
        subprocess.run([sys.executable, "-m", "ecsarcade", "new", tmp_path / "my_game"], check=True)
    (tmp_path / "example.py").write_text(listing, encoding="utf-8")
    done = subprocess.run([sys.executable, "example.py"], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode(errors="replace")


def targets(page):
    for block in tokens(page):
        for token in [block, *(block.children or ())]:
            if token.type in ("link_open", "image"):
                yield token.attrs.get("href") or token.attrs["src"]
            elif token.type.startswith("html"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def anchors(page):
    parts = tokens(page)
    headings = [parts[i + 1].content for i, t in enumerate(parts) if t.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-") for text in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_and_images_resolve(page):
    broken = []
    for target in targets(page):
        name, _, anchor = unquote(target).partition("#")
        path = page.parent / name if name else page
        if ":" not in name and not (
            path.exists() and (not anchor or path.suffix != ".md" or anchor in anchors(path))
        ):
            broken.append(target)
    assert not broken
