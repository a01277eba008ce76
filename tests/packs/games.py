"""A small game that names a file of every kind, and ways to zip it."""

import zipfile
from pathlib import Path

from PIL import Image

import ecsarcade
from tests.assets import aseprite_export, mp3, save_font

GAME = """
    format: 1
    title: Crab Walk
    size: [100, 80]
    vars: {score: 0}
    background: {file: art/sky.png}
    fonts: {mine: art/mine.otf}
    sprites: {crab: art/crab.json}
    music: {theme: theme.mp3}
    levels:
      one: {place: [{type: crab, at: [10, 10]}, {type: label, at: [50, 40]}]}
"""
RULES = """
    entities:
      crab:
        shape: {box: [8, 8]}
        look: {sprite: crab, animation: walk}
        velocity: [5, 0]
        edges: wrap
        rules: [{on: every 0.1, do: {add: {game.score: 1}}}]
      label: {look: {text: HI, font: mine, color: yellow}}
"""
SCENARIO = """
    format: 1
    scenarios:
      it scores: {steps: [{ticks: 20}, {expect: game.score > 0}]}
"""


def crab_game(write, name="crabs"):
    folder = write(GAME, f"{name}/game.yaml").parent
    write(RULES, f"{name}/rules.yaml")
    write(SCENARIO, f"{name}/tests/scores.yaml")
    (folder / "art").mkdir()
    aseprite_export(folder / "art", [{"name": "walk", "from": 1, "to": 2}])
    save_picture(folder / "art" / "sky.png", "navy")
    save_font(folder / "art" / "mine.otf")
    (folder / "theme.mp3").write_bytes(mp3(20))
    return folder


def red_mod(write):
    folder = write("background: {file: red.png}\nvars: {score: 100}", "red/red.yaml").parent
    save_picture(folder / "red.png", "red")
    return folder


def save_picture(path, color):
    Image.new("RGB", (100, 80), color).save(path, "png")


class Entry(zipfile.ZipInfo):
    """Its name is these very bytes, and is not flagged as UTF-8."""

    def __init__(self, name):
        super().__init__("x")
        self._name = name if isinstance(name, bytes) else name.encode()

    def _encodeFilenameFlags(self):
        return self._name, self.flag_bits


def make_zip(path, files, method=zipfile.ZIP_DEFLATED):
    """`files` is a dictionary, or pairs, of names or entries and their content."""
    with zipfile.ZipFile(path, "w") as archive:
        for number, (name, content) in enumerate(files.items() if type(files) is dict else files):
            entry = name if isinstance(name, zipfile.ZipInfo) else Entry(name)
            entry.filename = str(number)  # zipfile warns of names that it has seen
            archive.writestr(entry, content, method)
    return Path(path)


def files_of(folder, top=""):
    files = (file for file in sorted(folder.rglob("*")) if file.is_file())
    return {top + file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def names_in(path):
    with zipfile.ZipFile(path) as archive:
        return archive.namelist()


def outcome(path, mods=()):
    """All that tells two games apart: name, hash of content, state after a second, and pixels."""
    from ecsarcade.storage.content_hash import content_hash

    game = ecsarcade.load(path, mods)
    with ecsarcade.Simulation(game) as sim:
        for _ in range(60):
            sim.step()
        pixels = ecsarcade.Renderer(game).draw(sim).get_buffer().raw
        return game.name, content_hash(game), sim.hash(), hash(pixels)
