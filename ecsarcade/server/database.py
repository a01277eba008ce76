"""Opens SQLite or PostgreSQL, and gives transactions that several servers can share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sql

from ecsarcade.schema.errors import ArgumentError
from ecsarcade.server.schema import METADATA, VERSION, VERSIONS
from ecsarcade.storage import StorageError, data_folder

_WAIT_SECONDS = 10
_POSTGRES = ("postgres", "postgresql", "postgresql+psycopg")
_POSTGRES_SETTINGS = {
    "connect_timeout": _WAIT_SECONDS,
    "tcp_user_timeout": 1000 * _WAIT_SECONDS,
    "client_encoding": "utf8",
}
_POSTGRES_LOCK = int.from_bytes(b"ecsarcad")


class Database:
    """Whatever goes wrong with it raises `StorageError`, which never holds a password."""

    def __init__(self, url: str | None = None, *, may_create: bool = True) -> None:
        address = _parse(url)
        self._is_sqlite = address.drivername == "sqlite"
        self.name = address.set(query={}).render_as_string().replace("+psycopg", "", 1)
        if self._is_sqlite:
            self.name = address.database or ""
            if may_create:
                Path(self.name).parent.mkdir(parents=True, exist_ok=True)
            elif not Path(self.name).exists():
                raise StorageError(f"there is no database at {self.name}; name one with --database")
        self._engine = sql.create_engine(
            address,
            connect_args={"timeout": _WAIT_SECONDS} if self._is_sqlite else _POSTGRES_SETTINGS,
            pool_pre_ping=True,
            pool_timeout=_WAIT_SECONDS,
        )
        try:
            self._check_schema(may_create)
        except StorageError:
            self.close()
            raise

    @contextmanager
    def reading(self) -> Iterator[sql.Connection]:
        try:
            with self._engine.begin() as connection:
                yield connection
        except (sql.exc.DBAPIError, sql.exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", "it is too busy")).partition("\n")[0]
            raise StorageError(f"cannot use the database {self.name}: {cause}") from None

    @contextmanager
    def writing(self) -> Iterator[sql.Connection]:
        """Writers take turns, among all servers. On leaving, what was written is on the disk."""
        with self.reading() as connection:
            if self._is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_WAIT_SECONDS}s'")
                connection.execute(sql.select(sql.func.pg_advisory_xact_lock(_POSTGRES_LOCK)))
            yield connection

    def close(self) -> None:
        self._engine.dispose()

    def _check_schema(self, may_create: bool) -> None:
        with self.writing() as connection:
            if not sql.inspect(connection).has_table(VERSIONS.name):
                if not may_create:
                    raise StorageError(f"the database {self.name} holds no scores of ecsarcade")
                METADATA.create_all(connection)
                connection.execute(VERSIONS.insert().values(version=VERSION))
            found = connection.scalar(sql.select(VERSIONS.c.version))
        if found != VERSION:
            raise StorageError(
                f"the database {self.name} has schema version {found}, and this ecsarcade knows "
                f"up to {VERSION}; update ecsarcade"
            )


def _parse(url: str | None) -> sql.URL:
    """A wrong URL is not repeated in the message, since it may hold a password."""
    if url is None:
        return sql.URL.create("sqlite", database=str(data_folder() / "server.sqlite"))
    wrong = ArgumentError("--database takes sqlite:///FILE or postgresql://USER:PASSWORD@HOST/NAME")
    try:
        address = sql.make_url(url)
    except (sql.exc.ArgumentError, ValueError):
        raise wrong from None
    if address.drivername in _POSTGRES:
        if url.count("@") > 1:
            raise ArgumentError("in the name or password of a database URL, write @ as %40")
        return address.set(drivername="postgresql+psycopg")
    is_file = address.database not in (None, "", ":memory:") and url.startswith("sqlite:///")
    if not is_file or address.query:
        raise wrong
    return address
