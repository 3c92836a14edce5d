"""Changing a base: adding, removing and correcting pairs, and storing what a build derives."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec import msgpack
from sqlalchemy import (
    Column,
    Integer,
    Table,
    delete,
    insert,
    literal_column,
    select,
    text,
    update,
)

from alignment.support.checksum import with_checksum
from corpora.pair import Pair
from storage import schema
from storage.queries.reader import Reader, among
from storage.rows import Entry, text_key
from storage.schema import pairs, sentences, unused

if TYPE_CHECKING:
    import numpy as np

    from alignment.examples.columns import Bitext
    from alignment.examples.records import ExampleTable
    from cap import Cap

_BATCH = 20_000


class Writer(Reader):
    """A base within one transaction that may change it."""

    def set(self, name: str, value: Any) -> None:
        statement = insert(schema.settings).prefix_with("OR REPLACE")
        self.connection.execute(statement, {"name": name, "value": value})

    def add(self, entries: Sequence[Entry]) -> None:
        """Append pairs. Their sentences get the next ids, in order; no id is ever used twice."""
        first = self._last_id(pairs) + 1
        rows = (_pair_row(entry.pair).values() for entry in entries)
        self._insert(pairs, ((number, *row) for number, row in enumerate(rows, first)))
        self._insert(
            sentences,
            (
                (None, number, text_key(s.japanese), *texts, s.trees)
                for number, entry in enumerate(entries, first)
                for s in entry.sentences
                for texts in [(s.japanese, s.english) if len(entry.sentences) > 1 else (None, None)]
            ),
        )
        self._touch()

    def update(self, identifier: int, pair: Pair) -> None:
        """Change a pair's own row. Its sentences stay as they are."""
        self.connection.execute(update(pairs).where(pairs.c.id == identifier), _pair_row(pair))
        self._touch()

    def shorten(self, identifier: int, pair: Pair, is_gone: Sequence[bool]) -> None:
        """Remove some of a pair's sentences. `pair` is what is left of it."""
        own = sentences.c.pair == identifier
        ids = self.connection.scalars(select(sentences.c.id).where(own).order_by(sentences.c.id))
        gone = [(number,) for number, goes in zip(ids, is_gone, strict=True) if goes]
        self._insert(schema.removed, gone)
        self._delete(sentences.c.id, [number for (number,) in gone])
        if len(is_gone) - len(gone) == 1:
            whole = {"japanese": None, "english": None}
            self.connection.execute(update(sentences).where(own), whole)
        self.update(identifier, pair)

    def remove_origins(self, origins: Sequence[str]) -> int:
        """Remove all that came from these files. Returns the number of pairs."""
        self._delete(unused.c.origin, origins)
        self.note_files(dict.fromkeys(origins, True))
        return self._remove(pairs.c.origin, origins)

    def remove_ids(self, ids: Sequence[int]) -> int:
        return self._remove(pairs.c.id, ids)

    def add_unused(self, given: Iterable[Pair]) -> None:
        """Store TMX headers and units that gave no pair, unless they are stored already."""
        held = set(self.connection.scalars(select(unused.c.unit)))
        rows = (
            (None, text_key(p.japanese), p.japanese, p.english, p.origin, p.added, *p.unit)
            for p in given
            if p.unit and p.unit.xml not in held
        )
        self._insert(unused, rows)

    def remove_unused(self, ids: Sequence[int]) -> None:
        self._delete(unused.c.id, ids)

    def note_files(self, removed: Mapping[str, bool]) -> None:
        """Record, by origin, whether each file has been removed."""
        self._delete(schema.files.c.origin, list(removed))
        self._insert(schema.files, removed.items())

    def replace_trees(self, sentence: int, trees: bytes) -> None:
        self.connection.execute(
            update(sentences).where(sentences.c.id == sentence), {"trees": trees}
        )
        self._touch()

    def correct(self, kind: str, subject: str, value: Any) -> None:
        statement = insert(schema.corrections).prefix_with("OR REPLACE")
        self.connection.execute(statement, {"kind": kind, "subject": subject, "value": value})
        self._touch()

    def put_encodings(self, bitext: "Bitext") -> None:
        from storage.codecs.encoding_rows import pack_encodings

        self._replace(schema.encodings, pack_encodings(bitext))

    def put_examples(self, tables: Iterable["ExampleTable"]) -> None:
        from storage.codecs.example_rows import pack_table

        self._replace(schema.examples, (row for table in tables for row in pack_table(table)))

    def put_caps(self, caps: Iterable["Cap"]) -> None:
        self._replace(
            schema.caps, ((None, cap.key, with_checksum(msgpack.encode(cap))) for cap in caps)
        )

    def put_model(self, model: str, arrays: Mapping[str, "np.ndarray"]) -> None:
        from storage.codecs.array_rows import pack_array

        self.connection.execute(delete(schema.models).where(schema.models.c.model == model))
        for name, array in arrays.items():
            pieces = enumerate(pack_array(array))
            self._insert(schema.models, ((model, name, *piece) for piece in pieces))

    def _remove(self, column: Column[Any], values: Sequence[Any]) -> int:
        gone = select(sentences.c.id).join(pairs).where(among(column))
        noted = insert(schema.removed).from_select(["sentence"], gone)
        self.connection.execute(noted, {"values": json.dumps(values)})
        if count := self._delete(column, values):
            self._touch()
        return count

    def _delete(self, column: Column[Any], values: Sequence[Any]) -> int:
        statement = delete(column.table).where(among(column))
        return self.connection.execute(statement, {"values": json.dumps(values)}).rowcount

    def _touch(self) -> None:
        """Tell running translators that the pairs have changed."""
        self.set("revision", secrets.token_hex(8))

    def _last_id(self, table: Table) -> int:
        query = select(literal_column("seq", Integer)).select_from(text("sqlite_sequence"))
        return self.connection.scalar(query.where(literal_column("name") == table.name)) or 0

    def _replace(self, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
        self.connection.execute(delete(table))
        self._insert(table, rows)

    def _insert(self, table: Table, rows: Iterable[tuple[Any, ...]]) -> None:
        """Rows as tuples go straight to the driver, several times faster than as mappings."""
        statement, rows = str(insert(table).compile(self.connection)), iter(rows)
        while batch := list(islice(rows, _BATCH)):
            self.connection.exec_driver_sql(statement, batch)


def _pair_row(pair: Pair) -> dict[str, Any]:
    """A pair's row, in the order of the table's columns, without the id."""
    number, unit = pair.unit or (None, None)
    return {
        "key": text_key(pair.japanese),
        "japanese": pair.japanese,
        "english": pair.english,
        "document": pair.document,
        "origin": pair.origin,
        "line": pair.line,
        "added": pair.added,
        "date": pair.date,
        "number": number,
        "unit": unit,
    }
