"""Choosing the pairs and phrases that say most about a sentence within a budget of tokens."""

from collections.abc import Iterator, Sequence

from ebmt.guiding.guidance import tokens_in
from ebmt.guiding.renderings import Candidate, best_cover, similarity, worth
from ebmt.guiding.retrieval import Gram, Stored, grams_of
from ebmt.guiding.words import Words
from ebmt.translating.phrases import AlignedPhrase, Example

_CLOSE = 0.4  # A pair that is this similar comes before any phrase.
_LEAST_SHARE = 0.15
_OF_WORD_PAIR = 1.0  # Beside a content word.
_LEAST_GAIN = 2
_OF_SHOWN = 0.0


def selected(
    given: Words, neighbours: Sequence[Stored], found: Sequence[Candidate], budget: int
) -> tuple[tuple[AlignedPhrase, ...], tuple[Example, ...]]:
    """A close match first, then the phrases, then each pair that covers most of what is left."""
    grams, pairs, phrases = grams_of(given), list[Stored](), list[Candidate]()
    ranked = sorted(neighbours, key=lambda stored: -similarity(grams, stored))
    for closest in ranked[:1]:
        if similarity(grams, closest) >= _CLOSE and _cost(closest) <= budget:
            pairs.append(closest)
            budget -= _cost(closest)
    cover = best_cover(given, [each for each in found if _is_worth_showing(given, each)])
    for each in sorted(cover, key=lambda each: -worth(given, each)):
        if (cost := tokens_in([given.between(*each.span), each.text]) - 1) <= budget:
            phrases.append(each)
            budget -= cost
    pairs += _covering(given, ranked, pairs, budget)
    renderings = (
        AlignedPhrase(given.between(*each.span), each.text, each.stored.example)
        for each in sorted(phrases, key=lambda each: each.span)
    )
    return tuple(renderings), tuple(stored.example for stored in ranked if stored in pairs)


def _is_worth_showing(given: Words, candidate: Candidate) -> bool:
    """A number or a name that is only copied needs no showing."""
    return candidate.share >= _LEAST_SHARE and given.between(*candidate.span) != candidate.text


def _covering(
    given: Words, ranked: list[Stored], chosen: list[Stored], budget: int
) -> Iterator[Stored]:
    """Greedy set cover of the sentence's content words and word pairs, by gain for each token."""
    weights: dict[Gram, float] = {g: _OF_WORD_PAIR for g in grams_of(given) if isinstance(g, tuple)}
    weights |= {word.key: 1.0 for word in given.words if word.is_content}
    wanted = weights.keys() - {gram for stored in chosen for gram in stored.grams}
    costs = [(stored, _cost(stored)) for stored in ranked]
    while True:
        gains = (
            (gain / cost**0.5, stored, cost)
            for stored, cost in costs
            if cost <= budget
            and (gain := sum(weights[gram] for gram in wanted & stored.grams)) >= _LEAST_GAIN
        )
        if (best := max(gains, key=lambda each: each[0], default=None)) is None:
            return
        yield best[1]
        wanted -= best[1].grams
        budget -= best[2]


def _cost(stored: Stored) -> int:
    return tokens_in(stored.example[:2])
