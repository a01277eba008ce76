"""The pages of score tables."""

import hashlib
import re
from pathlib import Path
from urllib.parse import quote

import jinja2
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from ecsarcade.export.pages import TEMPLATES, page_assets
from ecsarcade.server.arcade import Arcade

_FOLDER = Path(__file__).with_name("templates")
_IN_OVERVIEW = 5
_ON_A_PAGE = 50


class Pages:
    """All their links are relative, so that they work under any sub-path."""

    def __init__(self, arcade: Arcade) -> None:
        self._arcade = arcade
        self._templates = jinja2.Environment(
            loader=jinja2.ChoiceLoader([jinja2.FileSystemLoader(_FOLDER), TEMPLATES]),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        assets = {name: page_assets()[name] for name in ("style.css", "icon.svg")}
        assets["scores.css"] = (_FOLDER / "scores.css").read_bytes()
        self._assets = f"scores-{hashlib.sha256(b''.join(assets.values())).hexdigest()[:16]}/"
        #: The files that they load, by their paths from the site's top.
        self.files = {self._assets + name: content for name, content in assets.items()}
        self._has_site = any(game.page for game in arcade.games.values())
        self.routes = [
            Route("/scores/", self._overview),
            Route("/scores/{game}/", self._game),
            Route("/scores", _add_slash),
            Route("/scores/{game}", _add_slash),
        ]
        if not self._has_site:
            self.routes.append(Route("/", lambda _: RedirectResponse("scores/")))

    def error(self, request: Request, status: int, message: str) -> Response:
        return self._render(request, "error.html", status, message=message)

    def _overview(self, request: Request) -> Response:
        games = list(self._arcade.games.values())
        if len(games) == 1:
            return self._show_game(request, games[0].edition.name)
        best = self._arcade.tables.best
        listed = [(game, best(game.id, _IN_OVERVIEW)) for game in games if game.is_ranked]
        return self._render(request, "overview.html", games=listed)

    def _game(self, request: Request) -> Response:
        return self._show_game(request, self._arcade.game_of(request).edition.name)

    def _show_game(self, request: Request, name: str) -> Response:
        game, tables = self._arcade.games[name], self._arcade.tables
        asked = request.query_params.get("page", "")
        page = int(asked) if re.fullmatch("[1-9][0-9]{0,6}", asked) else 1
        skipped = (page - 1) * _ON_A_PAGE
        others = [each for each in tables.editions(name) if each.id != game.id]
        version = request.query_params.get("version")
        shown = next((each for each in others if str(each.id) == version), None)
        edition = shown.id if shown else game.id
        return self._render(
            request,
            "tables.html",
            game=game,
            tables=tables.best(edition, _ON_A_PAGE, skipped),
            page=page,
            has_more=bool(tables.best(edition, 1, skipped + _ON_A_PAGE)),
            other_versions=others,
            version=shown,
            has_overview=len(self._arcade.games) > 1,
        )

    def _render(self, request: Request, name: str, status: int = 200, **values: object) -> Response:
        top = "../" * (request.scope["raw_path"].count(b"/") - 1)
        values |= {"top": top, "assets": top + self._assets, "has_site": self._has_site}
        html = self._templates.get_template(name).render(values)
        return HTMLResponse(html, status, {"Cache-Control": "no-cache"})


def _add_slash(request: Request) -> Response:
    return RedirectResponse(f"./{quote(request.path_params.get('game', 'scores'))}/")
