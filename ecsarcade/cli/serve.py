"""`ecsarcade serve`, and `ecsarcade scores` for the server's owner."""

import ipaddress
import json
import logging
import tempfile
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ecsarcade.cli import options
from ecsarcade.core.game import Game
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.simulation.scoring import ranking_advice
from ecsarcade.storage import StorageError

if TYPE_CHECKING:
    from ecsarcade.server.tables import Entry, Tables

DatabaseUrl = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="ECSARCADE_DATABASE",
        help="sqlite:///FILE or postgresql://… If unset, a file in the data folder.",
    ),
]
Host = Annotated[str, typer.Option(metavar="ADDRESS", help="0.0.0.0 lets other machines in.")]
Port = Annotated[int, typer.Option(min=0, max=65_535, help="0 takes any that is free.")]
Workers = Annotated[int, typer.Option(min=1, max=32, help="How many runs are proved at once.")]
Proxies = Annotated[
    list[str] | None,
    typer.Option(
        "--proxy",
        metavar="ADDRESS",
        help="A reverse proxy, or its network; loopback if unset. Repeatable.",
    ),
]
NoSite = Annotated[
    bool, typer.Option("--no-site", help="Only keep scores, for desktop players. Needs no runtime.")
]
GameFilter = Annotated[str | None, typer.Argument(metavar="GAME", help="List only this game's.")]
Removals = Annotated[
    list[int] | None, typer.Option("--remove", metavar="ID", help="Remove an entry. Repeatable.")
]


def serve(
    games: options.GameNames,
    mods: options.Mods = None,
    host: Host = "127.0.0.1",
    port: Port = 8000,
    database_url: DatabaseUrl = None,
    runtime: options.RuntimeUrl = None,
    workers: Workers = 4,
    proxies: Proxies = None,
    no_site: NoSite = False,
) -> None:
    """Host games as a web site with shared score tables. Each score is proved by its replay.

    Example: `ecsarcade serve pang snake --port 8080`
    """
    _need_web_extra()
    from ecsarcade.server.arcade import Arcade
    from ecsarcade.server.database import Database
    from ecsarcade.server.limits import Limits
    from ecsarcade.server.serving import LOOPBACK, Server, listen

    networks = [_network(proxy) for proxy in proxies or LOOPBACK]
    loaded = options.open_games(games, mods)
    with listen(host, port) as listener, closing(Database(database_url)) as database:
        site, pages = ({}, {}) if no_site else _site(loaded, runtime)
        arcade = Arcade(loaded, pages, database, Limits(workers=workers))
        server = Server(arcade, site, networks)
        for game in loaded:
            for advice in ranking_advice(game):
                print(f"{game.name}: {advice}")
        address = f"[{host}]" if ":" in host else host
        print(f"Scores are kept in {database.name}")
        print(f"Serving http://{address}:{listener.getsockname()[1]}/ until Ctrl-C", flush=True)
        logging.basicConfig(format="%(asctime)s %(message)s")
        server.run_until_stopped(listener)


def scores(
    game: GameFilter = None,
    removals: Removals = None,
    database_url: DatabaseUrl = None,
    as_json: options.AsJson = False,
) -> None:
    """List the entries in a score server's database, or remove some. The server may be running.

    A removed run cannot be sent again.

    Example: `ecsarcade scores --remove 17`
    """
    _need_web_extra()
    from ecsarcade.server.database import Database
    from ecsarcade.server.tables import Tables

    if removals and (game or as_json):
        raise ArgumentError("--remove takes an entry's id alone, with no game and no --json")
    with closing(Database(database_url, may_create=False)) as database:
        if removals:
            for entry in Tables(database).remove(removals):
                print(f"Removed entry {entry.id}: {entry.name}, {entry.score:,}")
        else:
            _list(Tables(database), game, as_json)


def _list(tables: "Tables", game: str | None, as_json: bool) -> None:
    found = [
        (edition, name, entries)
        for edition in tables.editions(game)
        for name, entries in tables.best(edition.id, None).items()
    ]
    if as_json:
        rows = [e._asdict() | row._asdict() for e, _, entries in found for row in entries]
        print(json.dumps(rows, default=lambda time: time.isoformat(timespec="seconds")))
        return
    for edition, name, entries in found:
        print(f"{edition.game} {name}".strip(), f"(version {edition.content_hash[:8]})")
        print(f"{'id':>8}{'rank':>6}{'score':>13}  {'entered (UTC)':18}name")
        print(*map(_line, entries), "", sep="\n")
    if not found:
        print(f"There are no entries of {game}." if game else "There are no entries.")


def _line(entry: "Entry") -> str:
    numbers = f"{entry.id:8}{entry.rank:6}{entry.score:13,}"
    return f"{numbers}  {entry.entered_at:%Y-%m-%d %H:%M}  {entry.name:16}  {entry.detail}".rstrip()


def _need_web_extra() -> None:
    if not all(map(find_spec, ("starlette", "uvicorn", "sqlalchemy", "psycopg"))):
        raise ImportError(
            "this needs the 'web' extra; in ecsarcade's folder, run pip install '.[web]'"
        )


def _network(proxy: str) -> str:
    try:
        return str(ipaddress.ip_network(proxy, strict=False))
    except ValueError:
        raise ArgumentError(f"--proxy takes an address, as in 10.0.0.2, not '{proxy}'") from None


def _site(games: list[Game], runtime: str | None) -> tuple[dict[str, bytes], dict[str, str]]:
    """Its files, and each game's page."""
    from ecsarcade.export.runtime import RuntimeUnavailable
    from ecsarcade.export.site import page_of, write_site
    from ecsarcade.server.files import read_site

    with tempfile.TemporaryDirectory() as folder:
        try:
            write_site(games, Path(folder, "site"), has_server=True, runtime_url=runtime)
        except RuntimeUnavailable as error:
            raise StorageError(f"{error}\nTo keep scores without a site, add --no-site.") from None
        return read_site(Path(folder, "site")), {game.name: page_of(game, games) for game in games}
