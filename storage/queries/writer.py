"""Changes."""

import json
import secrets
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any

from msgspec import msgpack
from sqlalchemy import (
    ColumnElement,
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
from storage import schema
from storage.queries.reader import Reader, among
from storage.rows import Entry, match_text, text_key
from storage.schema import pairs, sentences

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
        self._insert(
            pairs,
            (
                (
                    number,
                    text_key(p.japanese),
                    p.japanese,
                    p.english,
                    p.document,
                    p.origin.encode(errors="replace").decode(),  # A file's name need not be text.
                    p.line,
                    e.added,
                )
                for number, e in enumerate(entries, first)
                for p in [e.pair]
            ),
        )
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

    def remove_text(self, japanese: str, english: str | None) -> int:
        """Remove the pairs with this Japanese, and this English if given. Returns how many."""
        query = select(pairs.c.id, pairs.c.japanese, pairs.c.english)
        ids = [
            row.id
            for row in self.connection.execute(query.where(pairs.c.key == text_key(japanese)))
            if match_text(row.japanese) == match_text(japanese) and english in (None, row.english)
        ]
        return self._remove(among(pairs.c.id), ids)

    def remove_origins(self, origins: Sequence[str]) -> int:
        return self._remove(among(pairs.c.origin), origins)

    def remove_ids(self, ids: Sequence[int]) -> int:
        return self._remove(among(pairs.c.id), ids)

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

    def _remove(self, condition: ColumnElement[bool], values: Sequence[Any]) -> int:
        parameters = {"values": json.dumps(values)}
        gone = select(sentences.c.id).join(pairs).where(condition)
        self.connection.execute(insert(schema.removed).from_select(["sentence"], gone), parameters)
        count = self.connection.execute(delete(pairs).where(condition), parameters).rowcount
        if count:
            self._touch()
        return count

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
