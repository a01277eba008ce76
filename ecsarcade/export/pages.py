"""The HTML of an exported site, and the files that its pages load."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2

from ecsarcade.core.controls import seated
from ecsarcade.core.game import Game
from ecsarcade.export.poster import pictures_of
from ecsarcade.export.touch import needed_controls, touch_controls
from ecsarcade.gameplay.controls import Control
from ecsarcade.gameplay.inputs import device_of, plain_caption
from ecsarcade.simulation.scoring import has_scores

_FOLDER = Path(__file__).with_name("page")
#: The server's pages extend "base.html" too.
TEMPLATES = jinja2.FileSystemLoader(_FOLDER / "templates")


class GamePage(NamedTuple):
    """Paths are relative to the site's top."""

    game: Game
    path: str
    boot: dict[str, Any]  # for engine.js
    preload: list[str]  # modules


def page_assets() -> dict[str, bytes]:
    """The scripts, the styles and the icon, by name."""
    return {file.name: file.read_bytes() for file in sorted(_FOLDER.iterdir()) if file.is_file()}


def site_pages(pages: Sequence[GamePage], *, assets: str, has_server: bool) -> dict[str, bytes]:
    """Each game's page and pictures, and a front page if there are several, by their paths."""
    templates = jinja2.Environment(
        loader=TEMPLATES,
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    files: dict[str, bytes] = {}

    def render(template: str, path: str, **values: object) -> None:
        top = "../" * path.count("/")
        values |= {"top": top, "assets": top + assets, "has_server": has_server}
        files[path] = templates.get_template(template).render(values).encode()

    cards = []
    for page in pages:
        game, pictures = page.game, _add_pictures(page.game, files)
        cards.append((page, pictures))
        render(
            "game.html",
            page.path,
            page=page,
            game=game,
            pictures=pictures,
            has_front_page=len(pages) > 1,
            has_scores=has_scores(game),
            controls=[_described(control) for control in needed_controls(game)],
            touch=touch_controls(game),
            modules=sorted(file.name for file in _FOLDER.glob("*.js") if file.name != "check.js"),
        )
    if len(pages) > 1:
        render("front.html", "index.html", cards=cards)
    return files


def _add_pictures(game: Game, files: dict[str, bytes]) -> dict[str, str]:
    """Returns the path of each. It holds their hash, so no browser shows an outdated one."""
    paths = {}
    for role, content in pictures_of(game)._asdict().items():
        digest = hashlib.sha256(content).hexdigest()[:8]
        paths[role] = f"pictures/{role}-{digest}.{'png' if role == 'icon' else 'webp'}"
        files[paths[role]] = content
    return paths


def _described(control: Control) -> dict[str, str]:
    """The page asks the running game for the keys, since a player can change those."""
    inputs = control.inputs[seated(control.name)]
    on_pad = [input_.removeprefix("pad_") for input_ in inputs if device_of(input_) == "pad"]
    return {
        "name": control.name,
        "label": control.label,
        "pad": plain_caption(on_pad[0]) if on_pad else "",
    }
