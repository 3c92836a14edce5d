"""Queries for searching the pairs. They stay off the trees, which are most of a sentence's row."""

from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, func, literal, select, true

from corpora.pair import Pair
from corpora.text.direction import Language
from corpora.text.languages import JAPANESE
from storage.queries.reader import Reader, among
from storage.rows import Source
from storage.schema import pairs, sentences

WHOLE = 0  # In place of a sentence's id: the whole pair.

_WHOLES = (
    select(pairs, func.min(sentences.c.id).label("first"))
    .join(sentences)
    .where(among(pairs.c.id))
    .group_by(pairs.c.id)
)


def units(
    reader: Reader, language: Language, *, after: int, without_origins: Sequence[str]
) -> Sequence[Any]:
    """What a text can match: each pair, and each sentence of a pair that has several.

    A unit is the pair's id, which is above `after`, the sentence's id, and the text.
    """
    side = "japanese" if language == JAPANESE else "english"
    wanted = pairs.c.id > after, _not_from(without_origins)
    later = select(sentences.c.pair).where(sentences.c.pair > after)
    split = later.group_by(sentences.c.pair).having(func.count() > 1)
    wholes = select(pairs.c.id, literal(WHOLE), pairs.c[side]).where(*wanted)
    parts = select(sentences.c.pair, sentences.c.id, sentences.c[side]).join(pairs)
    query = wholes.union_all(parts.where(*wanted, sentences.c.pair.in_(split)))
    return reader.connection.execute(query).all()


def sources_of(reader: Reader, ids: Sequence[tuple[int, int]]) -> dict[tuple[int, int], Source]:
    """The source of each unit, by the ids of its pair and its sentence."""
    parts = reader.sources(sentence for _, sentence in ids if sentence != WHOLE)
    wholes = [pair for pair, sentence in ids if sentence == WHOLE]
    return {unit: parts[unit[1]] for unit in ids if unit[1] != WHOLE} | {
        (r.id, WHOLE): Source(
            r.first,
            Pair(r.japanese, r.english, r.document, r.origin, r.line, date=r.date, added=r.added),
        )
        for r in reader.rows(_WHOLES, wholes)
    }


def japanese_of(
    reader: Reader, ids: Iterable[int], *, without_origins: Sequence[str]
) -> dict[int, tuple[str, ...]]:
    """By a sentence's id, the Japanese of its pair, and its own if the pair has several."""
    query = select(sentences.c.id, pairs.c.japanese, sentences.c.japanese).join(pairs)
    query = query.where(among(sentences.c.id), _not_from(without_origins))
    rows = reader.rows(query, ids)
    return {sentence: (whole, part) if part else (whole,) for sentence, whole, part in rows}


def english_with(
    reader: Reader, words: Iterable[str], *, without_origins: Sequence[str]
) -> dict[int, str]:
    """By id, the English of the pairs that hold all the words, in either case."""
    holds = (pairs.c.english.contains(word, autoescape=True) for word in words)
    query = select(pairs.c.id, pairs.c.english).where(_not_from(without_origins), *holds)
    return dict(reader.connection.execute(query).all())


def _not_from(origins: Sequence[str]) -> ColumnElement[bool]:
    """Whether a pair's origin starts with none of these."""
    return and_(true(), *(~pairs.c.origin.startswith(each, autoescape=True) for each in origins))


def standing_of(reader: Reader, ids: Sequence[int]) -> dict[int, tuple[bool, int]]:
    """By id, the `Pair.standing` of these pairs."""
    query = select(pairs.c.id, pairs.c.added, pairs.c.date).where(among(pairs.c.id))
    return {identifier: (added, date) for identifier, added, date in reader.rows(query, ids)}


def trees_of(reader: Reader, pair: int) -> list[bytes]:
    query = select(sentences.c.trees).where(sentences.c.pair == pair).order_by(sentences.c.id)
    return list(reader.connection.scalars(query))
