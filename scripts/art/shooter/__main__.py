"""Writes every picture into the game's art folder."""

from pathlib import Path

from . import bosses, effects, ships, skies

ART = Path(__file__).parents[3] / "content" / "shooter" / "art"

for module in (ships, bosses, effects, skies):
    for name, picture in module.pictures().items():
        picture.save(ART / f"{name}.png", optimize=True)
