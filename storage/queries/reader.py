"""Reading a base: its pairs, sentences, corrections, examples, CAPs and models."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Any

from msgspec import msgpack
from sqlalchemy import ColumnElement, Connection, Select, bindparam, func, select

from alignment.support.checksum import verified
from corpora.pair import Pair, Unit
from storage.rows import Entry, Sentence, Source, match_text, text_key
from storage.schema import (
    caps,
    corrections,
    encodings,
    examples,
    files,
    models,
    pairs,
    removed,
    sentences,
    settings,
    unused,
)

if TYPE_CHECKING:
    import numpy as np

    from alignment.examples.records import ExampleTable
    from cap import Cap


def among(column: ColumnElement[Any]) -> ColumnElement[bool]:
    """IN, with the values as one JSON parameter: any number of them, and one cached statement."""
    return column.in_(select(func.json_each(bindparam("values")).table_valued("value")))


_WHERE_FROM = pairs.c.document, pairs.c.origin, pairs.c.line, pairs.c.date, pairs.c.added
_WHOLE_PAIR = pairs.c.japanese, pairs.c.english, *_WHERE_FROM, pairs.c.number, pairs.c.unit
_SENTENCE_TEXTS = (
    func.coalesce(sentences.c.japanese, pairs.c.japanese),
    func.coalesce(sentences.c.english, pairs.c.english),
)
_SENTENCES = select(sentences.c.id, *_SENTENCE_TEXTS, *_WHERE_FROM).join(pairs)
_FIRST_SENTENCE = select(func.min(sentences.c.id)).where(sentences.c.pair == pairs.c.id)
_PAIRS = select(_FIRST_SENTENCE.scalar_subquery(), pairs.c.japanese, pairs.c.english, *_WHERE_FROM)
_WHOLE_PAIRS = select(pairs.c.id, *_WHOLE_PAIR).order_by(pairs.c.id)
_SENTENCES_BY_ID = _SENTENCES.where(among(sentences.c.id))
_SENTENCES_BY_KEY = _SENTENCES.where(among(sentences.c.key), sentences.c.japanese.is_not(None))
_PAIRS_BY_KEY = _PAIRS.where(among(pairs.c.key))
_WHOLE_PAIRS_BY_KEY = _WHOLE_PAIRS.where(among(pairs.c.key))
_PARAGRAPHS_BY_KEY = (
    select(sentences.c.pair, sentences.c.id, sentences.c.japanese, sentences.c.english)
    .join(pairs)
    .where(among(pairs.c.key), sentences.c.japanese.is_not(None))
    .order_by(sentences.c.pair, sentences.c.id)
)
_UNUSED = select(unused).order_by(unused.c.id)
_EXAMPLES = select(examples).where(among(examples.c.key)).order_by(examples.c.key)
_ENCODINGS = select(encodings).where(among(encodings.c.sentence))
_CAPS = select(caps.c.data).order_by(caps.c.id)
_CAPS_BY_KEY = _CAPS.where(among(caps.c.key))
_MODEL = (
    select(models.c.name, models.c.data)
    .where(models.c.model == bindparam("model"))
    .order_by(models.c.name, models.c.piece)
)
_SETTING = select(settings.c.value).where(settings.c.name == bindparam("name"))


class Reader:
    """The queries of a base, within one transaction."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection

    def rows(self, query: Select[Any], values: Iterable[Any]) -> Sequence[Any]:
        """The rows of a query whose `among` clause takes these values."""
        if not (listed := list(values)):
            return []
        return self.connection.execute(query, {"values": json.dumps(listed)}).all()

    def setting(self, name: str) -> Any:
        return self.connection.scalar(_SETTING, {"name": name})

    def counts(self) -> dict[str, int]:
        """How many pairs there are, how many of them were added, and how many sentences."""
        count = select(func.count())
        queries = {
            "pairs": count.select_from(pairs),
            "added": count.where(pairs.c.added),
            "sentences": count.select_from(sentences),
        }
        return {
            name: self.connection.execute(query).scalar_one() for name, query in queries.items()
        }

    def origins(self) -> dict[str, int]:
        query = select(pairs.c.origin, func.count()).group_by(pairs.c.origin)
        return dict(self.connection.execute(query).all())

    def files(self) -> dict[str, bool]:
        """The origin of each file that was ever read, and whether it has been removed."""
        return dict(self.connection.execute(select(files)).all())

    def exact_matches(self, texts: Iterable[str]) -> dict[str, list[Source]]:
        """The stored pairs and sentences with this Japanese, oldest first, by `match_text`."""
        keys, found = [text_key(text) for text in texts], defaultdict(list)
        rows = [*self.rows(_PAIRS_BY_KEY, keys), *self.rows(_SENTENCES_BY_KEY, keys)]
        for source in sorted(map(_source, rows), key=lambda source: source.id):
            found[match_text(source.pair.japanese)].append(source)
        return found

    def sources(self, ids: Iterable[int]) -> dict[int, Source]:
        """Sentences by id. Those that were removed are missing."""
        return {row[0]: _source(row) for row in self.rows(_SENTENCES_BY_ID, ids)}

    def all_sources(self) -> Iterator[Source]:
        return map(_source, self.connection.execute(_SENTENCES.order_by(sentences.c.id)))

    def all_pairs(self) -> Iterator[Pair]:
        return (_pair(*row[1:]) for row in self.connection.execute(_WHOLE_PAIRS))

    def pair(self, identifier: int) -> Pair:
        row = self.connection.execute(_WHOLE_PAIRS.where(pairs.c.id == identifier)).one()
        return _pair(*row[1:])

    def pairs_with(self, keys: Iterable[int]) -> dict[int, Pair]:
        """By id, the pairs whose whole Japanese has one of these keys, oldest first."""
        return {row[0]: _pair(*row[1:]) for row in self.rows(_WHOLE_PAIRS_BY_KEY, keys)}

    def paragraphs(self, keys: Iterable[int]) -> dict[int, list[Pair]]:
        """The sentences of each pair with these keys that has several, by its first's id."""
        groups = groupby(self.rows(_PARAGRAPHS_BY_KEY, keys), lambda row: row.pair)
        found = (list(rows) for _, rows in groups)
        return {rows[0].id: [Pair(row.japanese, row.english) for row in rows] for rows in found}

    def unused(self, keys: Sequence[int] | None = None) -> dict[int, Pair]:
        """By id, the TMX headers and units that gave no pair: those with these keys, or all."""
        by_key = _UNUSED.where(among(unused.c.key))
        rows = self.connection.execute(_UNUSED) if keys is None else self.rows(by_key, keys)
        return {
            r.id: Pair(r.japanese, r.english, "", r.origin, added=r.added, unit=Unit(*r[-2:]))
            for r in rows
        }

    def entries(
        self, *, only_added: bool = False, keys: Sequence[int] | None = None
    ) -> Iterator[tuple[int, Entry]]:
        """Each pair's id, and the pair with its sentences. `keys` are of either's Japanese."""
        query = _WHOLE_PAIRS.add_columns(*_SENTENCE_TEXTS, sentences.c.trees).join(sentences)
        query = query.where(pairs.c.added) if only_added else query
        if keys is not None:
            holders = select(sentences.c.pair).where(among(sentences.c.key)).correlate(None)
            wholes = select(pairs.c.id).where(among(pairs.c.key)).correlate(None)
            query = query.where(pairs.c.id.in_(holders.union(wholes)))
        rows = self.connection.execute(query.order_by(sentences.c.id), {"values": json.dumps(keys)})
        for (identifier, *pair), parts in groupby(rows, lambda row: row[:-3]):
            yield identifier, Entry(_pair(*pair), tuple(Sentence(*row[-3:]) for row in parts))

    def trees(self, ids: Iterable[int]) -> dict[int, bytes]:
        query = select(sentences.c.id, sentences.c.trees).where(among(sentences.c.id))
        return dict(self.rows(query, ids))

    def sentence_ids(self, *, after: int = 0) -> list[int]:
        query = select(sentences.c.id).where(sentences.c.id > after).order_by(sentences.c.id)
        return list(self.connection.scalars(query))

    def typed_sentence_ids(self) -> list[int]:
        """The sentence ids of the added pairs that came from no file."""
        query = select(sentences.c.id).join(pairs).where(pairs.c.added, pairs.c.line == 0)
        return list(self.connection.scalars(query))

    def pair_ids(self) -> list[int]:
        return list(self.connection.scalars(select(pairs.c.id)))

    def all_corrections(self) -> list[tuple[str, str, Any]]:
        """Each correction's kind, subject and value."""
        return [tuple(row) for row in self.connection.execute(select(corrections))]

    def removed(self) -> list[int]:
        return list(self.connection.scalars(select(removed)))

    def corrections(self, kind: str) -> dict[str, Any]:
        """By subject, the corrections of one kind that were not withdrawn."""
        query = select(corrections.c.subject, corrections.c.value).where(corrections.c.kind == kind)
        return {subject: value for subject, value in self.connection.execute(query) if value}

    def example_table(self, keys: "np.ndarray") -> "ExampleTable":
        from storage.codecs.example_rows import unpack_table

        return unpack_table(self.rows(_EXAMPLES, keys.tolist()))

    def encodings(self, ids: Iterable[int]) -> dict[int, tuple["np.ndarray", "np.ndarray"]]:
        from storage.codecs.encoding_rows import unpack_encodings

        bitext = unpack_encodings(self.rows(_ENCODINGS, ids))
        return {sentence: bitext.pair(row) for row, sentence in enumerate(bitext.ids.tolist())}

    def caps(self, keys: Iterable[str] | None = None) -> list["Cap"]:
        """The CAPs stored under the keys, or all of them."""
        from cap import Cap

        rows = self.connection.execute(_CAPS) if keys is None else self.rows(_CAPS_BY_KEY, keys)
        return [msgpack.decode(verified(row[0]), type=Cap) for row in rows]

    def model(self, model: str) -> dict[str, "np.ndarray"]:
        from storage.codecs.array_rows import unpack_array

        arrays = groupby(self.connection.execute(_MODEL, {"model": model}), lambda row: row.name)
        return {name: unpack_array(row.data for row in rows) for name, rows in arrays}


def _source(row: Sequence[Any]) -> Source:
    return Source(row[0], _pair(*row[1:]))


def _pair(*columns: Any) -> Pair:
    """A pair from the columns of `_WHOLE_PAIR`, with or without the unit's."""
    given, (date, added, *unit) = columns[:5], columns[5:]
    return Pair(*given, date=date, added=added, unit=Unit(*unit) if any(unit) else None)
