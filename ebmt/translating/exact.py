"""Exact matches: the user's own translation of the very same text."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from corpora.pair import Pair
from corpora.text.paragraphs import with_sentences
from ebmt.translating.results import SentenceTranslation
from storage.precedence import best_first
from storage.queries.reader import Reader
from storage.rows import Source, formatting_tags, match_text, text_key


def exact_sources(reader: Reader, texts: Collection[str]) -> dict[str, list[Source]]:
    """The exact matches of each text. In a paragraph, a sentence added later replaces its own."""
    found = reader.exact_matches(texts)
    paragraphs = reader.paragraphs(map(text_key, found))
    keys = {text_key(each.japanese) for sentences in paragraphs.values() for each in sentences}
    added = defaultdict(list)
    for pair in reader.pairs_with(keys).values():
        if pair.added:
            added[match_text(pair.japanese)].append(pair)
    return {
        text: [overruled(source, paragraphs.get(source.id, []), added) for source in sources]
        for text, sources in found.items()
    }


def exact_translation(
    text: str, sources: Sequence[Source], alternatives: int
) -> SentenceTranslation:
    """The translation that wins, with the others as alternatives. `sources` are oldest first."""
    ranked = best_first([source.pair for source in sources])
    best, *others = dict.fromkeys(_with_tags_of(text, pair) for pair in ranked)
    source = next(source for source in sources if source.pair is ranked[0])
    return SentenceTranslation(text, best, 1.0, tuple(others[:alternatives]), source)


def overruled(source: Source, sentences: list[Pair], added: Mapping[str, list[Pair]]) -> Source:
    """The source, with the English of each `added` pair that wins over one of its sentences.

    `sentences` are those of the pair, which the source is either all of or the first of.
    """
    changes = {
        index: _with_tags_of(sentence.japanese, best_first(rivals)[0])
        for index, sentence in enumerate(sentences)
        for all_added in [added.get(match_text(sentence.japanese), [])]
        if (rivals := [pair for pair in all_added if pair.standing > source.pair.standing])
    }
    if not changes or source.pair.japanese == sentences[0].japanese:
        return source
    english = with_sentences(source.pair.english, [each.english for each in sentences], changes)
    return replace(source, pair=replace(source.pair, english=english))


def _with_tags_of(text: str, pair: Pair) -> str:
    """The stored English, with each tag replaced by the one that the input has in its place."""
    given = defaultdict(list)
    for stored, tag in zip(formatting_tags(pair.japanese), formatting_tags(text), strict=False):
        given[stored].append(tag)
    if not given:
        return pair.english
    stored_tag = re.compile("|".join(map(re.escape, given)))
    return stored_tag.sub(lambda tag: (given[tag[0]] or [tag[0]]).pop(0), pair.english)
