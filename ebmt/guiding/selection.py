"""Choosing the pairs and phrases that say most about a sentence within a budget of tokens."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import fsum

from corpora.text.direction import Language
from ebmt.guiding.guidance import tokens_in
from ebmt.guiding.renderings import Candidate, best_cover, overlap, widened, worth
from ebmt.guiding.retrieval import Stored
from ebmt.guiding.words import Gram, Words, grams_of
from ebmt.translating.phrases import AlignedPhrase, Example

_CLOSE = 0.4  # A pair that is this similar comes before any phrase.
_DOUBT = 0.1  # Beside the squared similarities of all the pairs.
_AT_EDGE = 0.3  # How often the word beside a phrase comes with it.
_OF_WORD_PAIR, _OF_SOURCE = 2.0, 0.15  # Beside a content word of the translation.
_OF_COST = 0.6  # The power by which its length counts against a pair.
_LEAST_GAIN = 0.9


def selected(
    given: Words,
    to: Language,
    neighbours: Sequence[Stored],
    found: Sequence[Candidate],
    budget: int,
) -> tuple[tuple[AlignedPhrase, ...], tuple[Example, ...]]:
    """A close match first, then the phrases, then the pairs that cover most of what is left."""
    grams = grams_of(given.words)
    closeness = {stored: overlap(grams, stored.grams) for stored in neighbours}
    ranked = sorted(neighbours, key=lambda stored: -closeness[stored])
    pairs = [each for each in ranked[:1] if closeness[each] >= _CLOSE and _cost(each) <= budget]
    budget -= sum(map(_cost, pairs))
    # A number or a name that is only copied needs no showing.
    cover = best_cover(given, [each for each in found if given.between(*each.span) != each.text])
    phrases = []
    for each in (widened(c, to) for c in sorted(cover, key=lambda c: -worth(given, c))):
        if (cost := tokens_in([given.between(*each.span), each.text]) - 1) <= budget:
            phrases.append(each)
            budget -= cost
    wanted = _expected(closeness, found) | dict.fromkeys(grams, _OF_SOURCE)
    for shown in (*map(_shown, pairs), *(grams_of(each.words) for each in phrases)):
        wanted |= dict.fromkeys(shown, 0.0)
    pairs += _covering(wanted, ranked, budget)
    aligned = (
        AlignedPhrase(given.between(*each.span), each.text, each.stored.example)
        for each in sorted(phrases, key=lambda each: each.span)
    )
    return tuple(aligned), tuple(stored.example for stored in ranked if stored in pairs)


def _expected(closeness: Mapping[Stored, float], found: Sequence[Candidate]) -> dict[Gram, float]:
    """The words and word pairs that the translation may have: of renderings, and of close pairs."""
    chances = defaultdict[Gram, float](float)
    for each in found:
        start, end = each.target
        around = grams_of(each.stored.target.words[max(0, start - 1) : end + 1])
        inside = grams_of(each.words)
        for gram in around:
            share = each.share * (1 if gram in inside else _AT_EDGE * isinstance(gram, tuple))
            chances[gram] = max(chances[gram], share)
    total = sum(each**2 for each in closeness.values()) + _DOUBT
    for stored, close in closeness.items():
        for gram in stored.target_grams:
            chances[gram] += close**2 / total
    return {g: each * (_OF_WORD_PAIR if isinstance(g, tuple) else 1) for g, each in chances.items()}


def _covering(wanted: dict[Gram, float], ranked: list[Stored], budget: int) -> Iterator[Stored]:
    """Greedy weighted set cover, of the sentence and of what its translation may have."""
    left = [(stored, [*filter(wanted.get, _shown(stored))], _cost(stored)) for stored in ranked]
    while True:
        # The exact sum does not depend on a set's order, so each process makes the same prompt.
        gains = (
            (gain / cost**_OF_COST, stored, shown, cost)
            for stored, shown, cost in left
            if cost <= budget and (gain := fsum(map(wanted.__getitem__, shown))) >= _LEAST_GAIN
        )
        if (best := max(gains, key=lambda each: each[0], default=None)) is None:
            return
        _, stored, shown, cost = best
        yield stored
        wanted |= dict.fromkeys(shown, 0.0)
        budget -= cost


def _shown(stored: Stored) -> frozenset[Gram]:
    return stored.grams | stored.target_grams


def _cost(stored: Stored) -> int:
    return tokens_in(stored.example[:2])
