"""Options for a compound that is one token and in no dictionary, built from its parts."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import numpy as np

from alignment.examples.encoding import match_key
from alignment.examples.patterns import pattern_keys
from alignment.examples.records import Origin
from alignment.lexicon.dictionary import load_dictionary
from alignment.meaning.english import is_content
from alignment.support.hashing import text_hash
from alignment.transliteration.sounds import resemblance
from alignment.trees import tags
from alignment.trees.morphemes import tokens_of
from alignment.trees.tree import Token
from corpora.text.script import has_japanese, is_katakana
from ebmt.generator.features.analysis import is_removed
from ebmt.generator.options.fallbacks import Fallbacks, Placed
from ebmt.generator.options.glosses import Wording, dictionary_glosses, noun_forms
from ebmt.generator.options.packing import place
from ebmt.generator.options.senses import LEAST_RESEMBLANCE, rank_senses
from ebmt.models.domain import Domain
from ebmt.models.loaded_base import LoadedBase
from storage.queries.reader import Reader

_LONGEST = 24  # Characters.
_SHORTEST_LOAN = 3  # Shorter katakana words turn up by chance inside any other, so one is the most.
_PART_COST = 0.5  # For each part that only the dictionary has.


class CompoundOptions:
    """Renders each part as the memory does, or else by its likeliest gloss."""

    def __init__(self, loaded: LoadedBase, domain: Domain, fallbacks: Fallbacks) -> None:
        self._loaded, self._domain, self._fallbacks = loaded, domain, fallbacks

    def options(
        self,
        reader: Reader,
        tokens: Sequence[Token],
        frequencies: Sequence[int],
        fallbacks: Iterable[Placed],
    ) -> Iterator[Placed]:
        """Options for the common nouns that the memory lacks, and the fallbacks still needed.

        A compound is not written by its sound if the memory has all of its parts.
        """
        settled = set()
        for i, token in enumerate(tokens):
            is_new = not frequencies[i] and token.tag.startswith(tags.COMMON_NOUN)
            if is_new and not token.kind and not dictionary_glosses([token]):
                found = [
                    each for parts in splits(token.text) for each in self._joined(reader, parts)
                ]
                if found:
                    yield place(i, i + 1), self._fallbacks.worded(found, 0)
                if any(cost == 0 for *_, cost in found):
                    settled.add(place(i, i + 1))
        yield from (each for each in fallbacks if each[0] not in settled)

    def _joined(self, reader: Reader, parts: tuple[str, ...]) -> list[Wording]:
        remembered = [self._remembered(reader, part) for part in parts]
        # A lone kanji has too many senses for the dictionary to be trusted with two of them.
        if max(map(len, parts)) == 1 and not all(remembered):
            return []
        texts = [text or self._glossed(part) for part, text in zip(parts, remembered, strict=True)]
        cost = _PART_COST * remembered.count("")
        return noun_forms(" ".join(texts), Origin.DICTIONARY, cost) if all(texts) else []

    def _remembered(self, reader: Reader, part: str) -> str:
        """The English of the part's added term, or else of its best example if that is plain."""
        if (term := self._loaded.added.terms.of(tokens_of(part))) and term.noun:
            return term.noun
        table = reader.example_table(_pattern_key(part))
        if not len(table.examples) or is_removed(table.examples[0], self._loaded.removed):
            return ""
        ids = table.words["id"][: table.word_starts[1]]
        words = [self._loaded.vocabulary.words[word] for word in ids.tolist()]
        is_plain = all(word.isalpha() for word in words) and not table.examples[0]["unsaid"]
        return " ".join(filter(is_content, words)) if is_plain else ""

    def _glossed(self, part: str) -> str:
        """The likeliest gloss. A loanword's must sound like it, or the split is by chance."""
        glosses = [
            gloss
            for gloss in load_dictionary().lookup(part)
            if gloss.pos in ("noun", "adjective")
            and (gloss.common or (is_katakana(part) and not _is_short(part)))
            and (not is_katakana(part) or resemblance(part, gloss.text) >= LEAST_RESEMBLANCE)
        ]
        return rank_senses(glosses, part, self._domain).glosses[0].text if glosses else ""


@lru_cache(1 << 12)
def splits(word: str) -> list[tuple[str, ...]]:
    """The ways to cut a word into two headwords, or failing that into three."""
    if len(word) > _LONGEST or not has_japanese(word):
        return []
    starts = [(word[:cut], word[cut:]) for cut in range(1, len(word)) if _is_part(word[:cut])]
    twos: list[tuple[str, ...]] = [(first, rest) for first, rest in starts if _is_part(rest)]
    threes = [
        (first, rest[:cut], rest[cut:])
        for first, rest in starts
        for cut in range(1, len(rest))
        if _is_part(rest[:cut]) and _is_part(rest[cut:])
    ]
    ways = [[parts for parts in each if sum(map(_is_short, parts)) < 2] for each in (twos, threes)]
    return ways[0] or ways[1]


def _is_part(text: str) -> bool:
    is_loan = len(text) > 1 and is_katakana(text)
    return (is_loan or not _is_short(text)) and bool(load_dictionary().lookup(text))


def _is_short(part: str) -> bool:
    return len(part) < _SHORTEST_LOAN and all(letter <= "ー" for letter in part)


@lru_cache(1 << 12)
def _pattern_key(part: str) -> np.ndarray:
    """The key of the examples that render the part alone. Shape: (1,)."""
    words = [text_hash(match_key(token)) for token in tokens_of(part)]
    return pattern_keys(np.array(words, np.int32), np.array([place(0, len(words))], np.int32))
