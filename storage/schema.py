"""The tables of an example base. Every blob ends in a checksum."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    ForeignKey,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

APPLICATION_ID = int.from_bytes(b"ebmt")  # SQLite's application_id.
FORMAT_VERSION = 3  # SQLite's user_version.

metadata = MetaData()

# The source of truth: what the user gave, and its sentences with their trees and links.
pairs = Table(
    "pairs",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Integer, nullable=False, index=True),  # A hash of the Japanese.
    Column("japanese", Text, nullable=False),
    Column("english", Text, nullable=False),
    Column("document", Text, nullable=False),
    Column("origin", Text, nullable=False),  # The full path of its file, or a name.
    Column("line", Integer, nullable=False),
    Column("added", Boolean, nullable=False),  # By `add`, rather than from a build's files.
    Column("date", Integer, nullable=False, server_default="0"),
    Column("number", Integer),  # Of its TMX unit. Both are null if it has none.
    Column("unit", Text),
    sqlite_autoincrement=True,
)
sentences = Table(
    "sentences",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("pair", ForeignKey("pairs.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("key", Integer, nullable=False, index=True),
    Column("japanese", Text),  # Both are null where the sentence is the whole pair.
    Column("english", Text),
    Column("trees", LargeBinary, nullable=False),
    sqlite_autoincrement=True,
)
# The headers of TMX files, and the units that gave no pair. They are kept for export alone.
unused = Table(
    "unused",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Integer, nullable=False, index=True),
    Column("japanese", Text, nullable=False),
    Column("english", Text, nullable=False),
    Column("origin", Text, nullable=False),
    Column("added", Boolean, nullable=False),
    Column("number", Integer, nullable=False),
    Column("unit", Text, nullable=False),
)
# Every file that the base has taken pairs from, and whether the user has removed it since.
files = Table(
    "files",
    metadata,
    Column("origin", Text, primary_key=True),
    Column("removed", Boolean, nullable=False),
)
# What the user has corrected: a pair's links, a CAP's class, a removed pair.
corrections = Table(
    "corrections",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)
settings = Table(
    "settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", JSON, nullable=False),
)

# Everything below is derived, and made again by a rebuild.
encodings = Table(
    "encodings",
    metadata,
    Column("sentence", ForeignKey("sentences.id", ondelete="CASCADE"), primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
examples = Table(
    "examples",
    metadata,
    Column("key", Integer, primary_key=True, autoincrement=False),
    Column("data", LargeBinary, nullable=False),
)
caps = Table(
    "caps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, index=True),
    Column("data", LargeBinary, nullable=False),
)
models = Table(
    "models",
    metadata,
    Column("model", Text, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("piece", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)
# Sentences that are gone, though counts and examples still reflect them.
removed = Table("removed", metadata, Column("sentence", Integer, primary_key=True))
