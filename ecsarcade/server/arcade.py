"""What one server hosts, and what its routes share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from starlette.requests import Request

from ecsarcade.core.game import Game
from ecsarcade.server.database import Database
from ecsarcade.server.editions import Edition
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.provers import Provers
from ecsarcade.server.tables import Tables
from ecsarcade.simulation.scoring import ranks_any_run


class Hosted(NamedTuple):
    id: int  # of its edition, in the database
    edition: Edition
    title: str
    is_ranked: bool
    #: Where it is played, from the site's top. None if there is no site.
    page: str | None


class Arcade:
    """`pages` are by the games' names."""

    def __init__(
        self, games: Sequence[Game], pages: Mapping[str, str], database: Database, limits: Limits
    ) -> None:
        self.limits, self.tables, self.provers = limits, Tables(database), Provers(limits)
        self.games = {game.name: self._host(game, pages.get(game.name)) for game in games}

    def game_of(self, request: Request) -> Hosted:
        if hosted := self.games.get(request.path_params["game"]):
            return hosted
        raise Refusal(404, "This server does not host that game.")

    def _host(self, game: Game, page: str | None) -> Hosted:
        edition = Edition.of(game)
        return Hosted(self.tables.register(edition), edition, game.title, ranks_any_run(game), page)
