"""The database's tables. A change to them takes a new `VERSION`, and a step up from the last."""

from sqlalchemy import (
    BigInteger,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

VERSION = 1
METADATA = MetaData()

VERSIONS = Table("ecsarcade_version", METADATA, Column("version", Integer, nullable=False))
EDITIONS = Table(
    "ecsarcade_editions",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("game", Text, nullable=False),
    Column("content_hash", Text, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("content", LargeBinary, nullable=False),
    UniqueConstraint("game", "content_hash", "revision"),
)
#: A run outlasts its entries, so that a removed one cannot be sent again.
RUNS = Table(
    "ecsarcade_runs",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("edition", ForeignKey(EDITIONS.c.id), nullable=False),
    Column("seed", BigInteger, nullable=False),
    Column("trail", LargeBinary, nullable=False),
    Column("digest", Text, nullable=False),
    Column("replay", LargeBinary),
    UniqueConstraint("edition", "digest"),
    Index("ecsarcade_runs_by_seed", "edition", "seed"),
)
ENTRIES = Table(
    "ecsarcade_entries",
    METADATA,
    Column("id", Integer, primary_key=True),
    Column("run", ForeignKey(RUNS.c.id), nullable=False, index=True),
    Column("edition", ForeignKey(EDITIONS.c.id), nullable=False),
    Column("score_table", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("score", Double, nullable=False),
    Column("detail", Text, nullable=False),
    Column("entered_at", Double, nullable=False),
    Index("ecsarcade_entries_by_score", "edition", "score_table", "score"),
    sqlite_autoincrement=True,  # or the id of a removed entry would be given again
)
#: Those of the last minute.
UPLOADS = Table(
    "ecsarcade_uploads",
    METADATA,
    Column("address", Text, nullable=False, index=True),
    Column("sent_at", Double, nullable=False),
)
