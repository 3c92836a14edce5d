"""The queries of checking a base."""

from collections.abc import Iterable

from msgspec import MsgspecError
from sqlalchemy import Table, exists, select
from sqlalchemy.exc import ArgumentError

from storage.queries.reader import Reader
from storage.rows import text_key
from storage.schema import (
    corrections,
    examples,
    files,
    metadata,
    pairs,
    sentences,
    settings,
    unused,
)

_SOURCE = pairs, sentences, unused, files, corrections, settings
# What code may raise when a row is missing or misshapen.
SYMPTOMS = LookupError, TypeError, ValueError, AttributeError, ArgumentError, MsgspecError


def file_is_sound(reader: Reader) -> bool:
    """Whether every page, index and foreign key passes SQLite's integrity checks."""
    verdict = reader.connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar()
    return verdict == "ok" and _refer_to_rows(reader, metadata.sorted_tables)


def source_is_sound(reader: Reader) -> bool:
    """Whether the tables that a rebuild reads are sound. A bad index there would hide pairs."""
    run = reader.connection.exec_driver_sql
    bare = select(pairs.c.id).where(~exists().where(sentences.c.pair == pairs.c.id))
    return (
        all(run(f"PRAGMA integrity_check({table.name})").scalar() == "ok" for table in _SOURCE)
        and _refer_to_rows(reader, _SOURCE)
        and reader.connection.scalar(bare) is None
    )


def keys_match_texts(reader: Reader) -> bool:
    rows = reader.connection.execute(select(pairs.c.key, pairs.c.japanese))
    return all(key == text_key(japanese) for key, japanese in rows)


def example_keys(reader: Reader) -> list[int]:
    return list(reader.connection.scalars(select(examples.c.key)))


def all_settings(reader: Reader) -> dict[str, object]:
    return dict(reader.connection.execute(select(settings)).all())


def _refer_to_rows(reader: Reader, tables: Iterable[Table]) -> bool:
    run = reader.connection.exec_driver_sql
    return not any(run(f"PRAGMA foreign_key_check({table.name})").first() for table in tables)
