"""The queries of reviewing: sentences with their trees."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import func, or_, select

from storage.queries.reader import Reader, among
from storage.schema import pairs, sentences


class StoredTrees(NamedTuple):
    sentence: int
    key: int  # Its `text_key`, which unlike its id outlasts a rebuild.
    packed: bytes


_TREES = select(sentences.c.id, sentences.c.key, sentences.c.trees).order_by(sentences.c.id)


def trees_by_id(reader: Reader, ids: Iterable[int]) -> list[StoredTrees]:
    return [StoredTrees(*row) for row in reader.rows(_TREES.where(among(sentences.c.id)), ids)]


def trees_by_key(reader: Reader, keys: Iterable[int]) -> list[StoredTrees]:
    return [StoredTrees(*row) for row in reader.rows(_TREES.where(among(sentences.c.key)), keys)]


def sentences_of_pair(reader: Reader, sentence: int) -> list[int]:
    """All the sentences of the pair that holds this one."""
    own = sentences.alias()
    pair = select(own.c.pair).where(own.c.id == sentence).scalar_subquery()
    query = select(sentences.c.id).where(sentences.c.pair == pair).order_by(sentences.c.id)
    return list(reader.connection.scalars(query))


def sentences_containing(reader: Reader, text: str) -> list[int]:
    """The ids of the sentences with the text on either side, ignoring case."""
    if not text:
        return reader.sentence_ids()
    sides = (func.coalesce(sentences.c[name], pairs.c[name]) for name in ("japanese", "english"))
    found = or_(*(side.contains(text, autoescape=True) for side in sides))
    query = select(sentences.c.id).join(pairs).where(found).order_by(sentences.c.id)
    return list(reader.connection.scalars(query))
