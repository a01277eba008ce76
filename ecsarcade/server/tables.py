"""The shared score tables: all that is asked of the database."""

import math
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, NamedTuple

import sqlalchemy as sql

from ecsarcade.schema.errors import ArgumentError
from ecsarcade.server.database import Database
from ecsarcade.server.editions import Edition
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.proof import Proof
from ecsarcade.server.repeats import Fingerprint, is_repeat
from ecsarcade.server.schema import EDITIONS, ENTRIES, RUNS, UPLOADS
from ecsarcade.simulation.daily import without_old_days
from ecsarcade.simulation.replay_format import with_content

#: What the databases' integers hold.
IDS = range(1, 2**31)
_MINUTE = 60


class Entry(NamedTuple):
    id: int
    table: str
    rank: int
    name: str
    score: float  # an int if it is whole
    detail: str
    entered_at: datetime


class StoredEdition(NamedTuple):
    id: int
    game: str
    content_hash: str
    revision: int


class Tables:
    def __init__(self, database: Database) -> None:
        self._database = database

    def register(self, edition: Edition) -> int:
        """Gives its id, which is the same for every server that hosts the same content."""
        key = {
            "game": edition.name,
            "content_hash": edition.content_hash,
            "revision": edition.revision,
        }
        with self._database.writing() as connection:
            known = connection.scalar(sql.select(EDITIONS.c.id).filter_by(**key))
            return known or _insert(connection, EDITIONS, content=edition.content, **key)

    def editions(self, game: str | None = None) -> list[StoredEdition]:
        """Those with entries, by game and then latest first."""
        query = (
            sql.select(*(EDITIONS.c[name] for name in StoredEdition._fields))
            .where(sql.exists().where(ENTRIES.c.edition == EDITIONS.c.id))
            .where(sql.true() if game is None else EDITIONS.c.game == game)
            .order_by(EDITIONS.c.game, EDITIONS.c.id.desc())
        )
        with self._database.reading() as connection:
            return [StoredEdition(*row) for row in connection.execute(query)]

    def best(self, edition: int, count: int | None, skipped: int = 0) -> dict[str, list[Entry]]:
        """By table. Of two equal scores, the earlier comes first. Old days need no `count`."""
        names = sql.select(ENTRIES.c.score_table).filter_by(edition=edition).distinct()
        query = sql.select(ENTRIES).order_by(ENTRIES.c.score.desc(), ENTRIES.c.id)
        query = query.limit(count).offset(skipped)
        tables = {}
        with self._database.reading() as connection:
            every = sorted(connection.scalars(names))
            for name in every if count is None else without_old_days(every):
                rows = connection.execute(query.filter_by(edition=edition, score_table=name))
                if entries := [_entry(row, rank) for rank, row in enumerate(rows, skipped + 1)]:
                    tables[name] = entries
        return tables

    def count_upload(self, address: str, limits: Limits) -> None:
        """Raises `Refusal` if the address has sent too many of late, to any of the servers."""
        with self._database.reading() as connection:
            _refuse_flood(connection, address, limits)  # so that a flood holds no writer up
        with self._database.writing() as connection:
            _refuse_flood(connection, address, limits)
            connection.execute(UPLOADS.delete().where(UPLOADS.c.sent_at < time.time() - _MINUTE))
            connection.execute(UPLOADS.insert().values(address=address, sent_at=time.time()))

    def enter(
        self, edition: int, proof: Proof, names: Sequence[str], limits: Limits
    ) -> list[Entry]:
        """One entry for each of its scores. Raises `Refusal` for a repeated run."""
        with self._database.writing() as connection:
            _refuse_repeat(connection, edition, proof.fingerprint, limits)
            fingerprint = proof.fingerprint._asdict()
            run = _insert(connection, RUNS, edition=edition, replay=proof.replay, **fingerprint)
            shared = {"run": run, "edition": edition, "score_table": proof.table}
            for seat, score, detail in proof.scores:
                own = {"name": names[seat - 1], "score": score, "detail": detail}
                _insert(connection, ENTRIES, entered_at=time.time(), **shared, **own)
            return _ranked(connection, ENTRIES.c.run == run)

    def remove(self, ids: Sequence[int]) -> list[Entry]:
        """Gives them as they were. If one does not exist, none is removed."""
        chosen = ENTRIES.c.id.in_([id_ for id_ in ids if id_ in IDS])
        with self._database.writing() as connection:
            entries = _ranked(connection, chosen)
            if missing := set(ids) - {entry.id for entry in entries}:
                raise ArgumentError(
                    f"there is no entry {min(missing)}; 'ecsarcade scores' lists them"
                )
            runs = connection.scalars(sql.select(ENTRIES.c.run).where(chosen)).all()
            connection.execute(ENTRIES.delete().where(chosen))
            is_unused = ~sql.exists().where(ENTRIES.c.run == RUNS.c.id)
            connection.execute(
                RUNS.update().where(RUNS.c.id.in_(runs), is_unused).values(replay=None)
            )
        return entries

    def replay(self, entry: int) -> bytes | None:
        """With the content that it was played on, so that it plays anywhere."""
        query = (
            sql.select(RUNS.c.replay, EDITIONS.c.content)
            .select_from(ENTRIES.join(RUNS).join(EDITIONS, EDITIONS.c.id == RUNS.c.edition))
            .where(ENTRIES.c.id == entry)
        )
        with self._database.reading() as connection:
            row = connection.execute(query).first() if entry in IDS else None
        return with_content(row.replay, row.content) if row else None


def _refuse_flood(connection: sql.Connection, address: str, limits: Limits) -> None:
    since = time.time() - _MINUTE
    sent = sql.select(UPLOADS.c.sent_at).filter_by(address=address)
    times = connection.scalars(sent.where(UPLOADS.c.sent_at > since)).all()
    if len(times) >= limits.uploads_a_minute:
        message = f"An address may send {limits.uploads_a_minute} runs a minute."
        raise Refusal(429, message, math.ceil(min(times) - since))


def _refuse_repeat(
    connection: sql.Connection, edition: int, new: Fingerprint, limits: Limits
) -> None:
    earlier = sql.select(RUNS.c.trail).filter_by(edition=edition)
    trails = connection.scalars(earlier.filter_by(seed=new.seed)).all()
    is_known = connection.execute(earlier.filter_by(digest=new.digest)).first() is not None
    if is_known or any(is_repeat(new.trail, trail, new.seed) for trail in trails):
        raise Refusal(409, "This run was sent before.")
    if len(trails) >= limits.runs_of_one_seed:
        raise Refusal(422, f"The server has taken {len(trails):,} runs of this seed. Play another.")


def _insert(connection: sql.Connection, table: sql.Table, **values: Any) -> int:
    return int(connection.execute(table.insert().values(values).returning(table.c.id)).scalar_one())


def _ranked(connection: sql.Connection, chosen: sql.ColumnElement[bool]) -> list[Entry]:
    entries, other = [], ENTRIES.c
    for row in connection.execute(sql.select(ENTRIES).where(chosen).order_by(other.id)).all():
        ahead = sql.select(sql.func.count()).where(
            other.edition == row.edition,
            other.score_table == row.score_table,
            (other.score > row.score) | ((other.score == row.score) & (other.id < row.id)),
        )
        entries.append(_entry(row, connection.execute(ahead).scalar_one() + 1))
    return entries


def _entry(row: sql.Row[Any], rank: int) -> Entry:
    score = int(row.score) if row.score.is_integer() else row.score
    entered_at = datetime.fromtimestamp(row.entered_at, UTC)
    return Entry(row.id, row.score_table, rank, row.name, score, row.detail, entered_at)
