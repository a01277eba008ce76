"""How long it takes to load a made-up game of so many entity types."""

import json
import sys
import tempfile
import time
from pathlib import Path

import ecsarcade

_TYPES_IN_A_FILE = 20
_GAME = """\
format: 1
vars: {score: 0}
entities:
  thing: {abstract: true, shape: {circle: 4}, look: {color: white}, vars: {health: 3}}
"""
_TYPE = """\
  thing_{n}:
    extends: thing
    velocity: ["random(-{n}, {n})", 40]
    edges: bounce
    rules:
      - on: touch thing_{first}
        if: other.health > {n} % 3
        do: [add: {{game.score: {n} * self.health}}, destroy: other]
      - on: every 1 + {n} / 100
        do: {{spawn: {{type: thing_{first}, at: "self.position + [{n}, 0]"}}}}
"""
_LEVEL = """\
levels:
  level_{first}:
    place: [{{type: thing_{first}, at: [100, 100]}}]
"""


def write_game(folder: Path, types: int) -> Path:
    folder.mkdir()
    (folder / "game.yaml").write_text(_GAME, encoding="utf-8")
    for first in range(0, types, _TYPES_IN_A_FILE):
        entities = [_TYPE.format(n=first + n, first=first) for n in range(_TYPES_IN_A_FILE)]
        text = "".join(["entities:\n", *entities, _LEVEL.format(first=first)])
        (folder / f"part_{first}.yaml").write_text(text, encoding="utf-8")
    return folder


def main(types: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        # What is done once for any game would flatter the ratio.
        ecsarcade.load(write_game(Path(folder, "first"), 1))
        path = write_game(Path(folder, "timed"), types)
        began = time.perf_counter()
        ecsarcade.load(path)
        print(json.dumps({"seconds": time.perf_counter() - began}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
