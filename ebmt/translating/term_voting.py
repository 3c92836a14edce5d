"""Term voting: a document translates each noun as most of its sentences do."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from alignment.examples.vocabulary import stem_hash
from alignment.trees import tags
from alignment.trees.tree import Token
from ebmt.generator.inputs import Input
from ebmt.generator.output.derivation import Derivation


def _is_term(token: Token) -> bool:
    return token.tag.startswith((tags.COMMON_NOUN, tags.PROPER_NOUN)) and not (
        token.kind or token.function
    )


def dissenters(inputs: Sequence[Input], found: Sequence[Derivation | None]) -> dict[int, Input]:
    """The inputs to translate again: those outvoted on a term, with the winning stems set.

    All the sentences vote, so a wrong choice at the start is outvoted instead of copied.
    """
    chosen = [renderings(derivation) if derivation else {} for derivation in found]
    votes = defaultdict[str, Counter[int]](Counter)
    for each, derivation, stems in zip(inputs, found, chosen, strict=True):
        # A sentence with a closer fuzzy match has a larger vote, which settles ties.
        vote = 100 + round(50 * derivation.similarity) if derivation else 0
        for token, stem in stems.items():
            votes[each.tree.tokens[token].norm][stem] += vote
    winners = {term: counts.most_common(1)[0][0] for term, counts in votes.items()}
    again = {}
    for number, (each, stems) in enumerate(zip(inputs, chosen, strict=True)):
        if any(winners[each.tree.tokens[token].norm] != stem for token, stem in stems.items()):
            again[number] = with_terms(each, winners)
    return again


def with_terms(given: Input, stems: Mapping[str, int]) -> Input:
    """The input with each of its terms held to the stem that `stems` has for its norm."""
    terms = [stems.get(token.norm, 0) * _is_term(token) for token in given.tree.tokens]
    return replace(given, terms=np.array(terms, np.int32))


def renderings(derivation: Derivation) -> dict[int, int]:
    """The stem of the last word that renders each term."""
    return {
        token: stem_hash(text)
        for text, token, unaligned in zip(
            derivation.texts, derivation.links, derivation.unaligned, strict=True
        )
        if not unaligned
        and text.isalpha()
        and len(text) > 3
        and _is_term(derivation.tree.tokens[token])
    }
