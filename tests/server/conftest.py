import os
import threading
import uuid
from contextlib import ExitStack, closing, contextmanager

import psycopg
import pytest
import sqlalchemy

from ecsarcade.server.arcade import Arcade
from ecsarcade.server.database import Database
from ecsarcade.server.limits import Limits
from ecsarcade.server.provers import Provers
from ecsarcade.server.serving import LOOPBACK, Server, listen
from tests.server.playing import Client, tapper
from tests.support import lacks


@contextmanager
def postgres_database():
    owner = os.environ.get("ECSARCADE_TEST_POSTGRES")
    if not owner:
        lacks(
            "PostgreSQL: set ECSARCADE_TEST_POSTGRES to the URL of a role that may create databases"
        )
    name = f"ecsarcade_test_{uuid.uuid4().hex}"
    with psycopg.connect(owner, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        yield sqlalchemy.make_url(owner).set(database=name).render_as_string(hide_password=False)
        connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """Of an empty database."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'scores.sqlite'}"
    else:
        with postgres_database() as url:
            yield url


@pytest.fixture(scope="session")
def warm_provers():
    with closing(Provers(Limits())) as provers:
        yield provers


@pytest.fixture
def serve(database_url, warm_provers):
    """Starts a server on loopback, and gives a client of it. All share one database."""

    def serve_(*games, site=None, proxies=LOOPBACK, **limits):
        games = games or [tapper()]
        database = stack.enter_context(closing(Database(database_url)))
        pages = {game.name: f"games/{game.name}/" for game in games} if site else {}
        arcade = Arcade(games, pages, database, Limits(**limits))
        server, listener = Server(arcade, site or {}, proxies), listen("127.0.0.1", 0)
        if not limits:
            arcade.provers = warm_provers  # a new worker takes most of a second
        thread = threading.Thread(target=server.run, args=([listener],))
        client = Client(listener.getsockname()[1])
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)
        return stack.enter_context(client)

    with ExitStack() as stack:
        yield serve_
