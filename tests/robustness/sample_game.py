"""A small game with Hangul in its names, texts and files, saved in any form."""

import io
import unicodedata
from pathlib import Path

import pygame

import ecsarcade
from ecsarcade.tools.scenarios import read_scenarios
from tests.support import step

SAMPLE = Path(__file__).with_name("sample")
FILES = {
    "game.yaml": "놀이/game.yaml",
    "words.yaml": "놀이/낱말.yaml",
    "stage.txt": "놀이/stages/하나.txt",
    "score.yaml": "놀이/tests/점수.yaml",
    "mod.yaml": "덧/더하기.yaml",
}


def nfd(text):
    return unicodedata.normalize("NFD", text)


def png():
    picture, file = pygame.Surface((4, 4)), io.BytesIO()
    picture.fill("blue")
    pygame.image.save(picture, file, "png")
    return file.getvalue()


def save(folder, encode=str.encode, rename=str):
    """Gives the game's folder and the mod's."""
    contents = {to: encode((SAMPLE / name).read_text("utf-8")) for name, to in FILES.items()}
    for name, content in (contents | {"놀이/art/그림.png": png()}).items():
        path = folder / rename(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return folder / rename("놀이"), folder / rename("덧")


def outcome(path, mod):
    """All that a player or an author would see of it."""
    plain, game = ecsarcade.load(path), ecsarcade.load(path, [mod])
    with ecsarcade.Simulation(game) as sim:
        picture = ecsarcade.Renderer(game).draw(step(sim, 12))
        return {
            "names": (game.name, game.title),
            "warnings": game.warnings,
            "state": sim.state(),
            "picture": pygame.image.tobytes(picture, "RGB"),
            "scenarios": [(each.name, each.run().problems) for each in read_scenarios(plain)],
        }
