"""Adapting the lexical evidence to aligned pairs: new translations, and each word's reliability."""

import numpy as np
from numpy.typing import NDArray

from alignment.sentences.evidence import USUAL_RATIO, Evidence
from alignment.sentences.sides import Floats, Side, Sides, Spans, reverse
from alignment.support.kernels import kernel

_FEWEST_USES = 5  # With fewer, a wrong pair would be its own proof.
_LEAST_DICE = 0.4
_LEAST_LIFT = 8  # Times as often together as chance would have it.
_NEW_STRENGTH = 0.1
_PRIOR_USES = 8  # The weight of the dictionary's prior, in occurrences.
_PRIOR_PAIRS = 5
_MOST_TRUST = 0.95


def learn(sides: Sides, pairs: Spans) -> Evidence:
    """Evidence that is fitted to these pairs of single sentences."""
    sides = sides._replace(japanese=_with_new_keys(sides, pairs))
    japanese, english, key_count = sides
    ours, theirs = japanese.lengths(pairs), english.lengths(reverse(pairs))
    ratio = np.median(np.append(theirs / np.maximum(ours, 1), [USUAL_RATIO] * _PRIOR_PAIRS))
    japanese, english = (
        _reweighed(japanese, english, key_count, pairs),
        _reweighed(english, japanese, key_count, reverse(pairs)),
    )
    return Evidence(Sides(japanese, english, key_count), float(ratio))


def _with_new_keys(sides: Sides, pairs: Spans) -> Side:
    """The Japanese side, each word also keyed by the English stems that it often occurs with."""
    japanese, english, key_count = sides
    stems = english._replace(
        words=english.keys[english.key_starts[english.words]], match_rates=np.empty(key_count)
    )
    ours = japanese.word_matrix()[pairs[:, 0]].sign()
    theirs = stems.word_matrix()[pairs[:, 2]].sign()
    together = (ours.T @ theirs).tocoo()
    words, keys, count = together.row, together.col, together.data
    often = count >= _FEWEST_USES
    words, keys, count = words[often], keys[often], count[often].astype(float)
    uses, their_uses = ours.sum(axis=0)[words], theirs.sum(axis=0)[keys]
    good = 2 * count >= _LEAST_DICE * (uses + their_uses)
    good &= count * len(pairs) >= _LEAST_LIFT * uses * their_uses
    owners = np.append(japanese.key_owners(), words[good])
    keys = np.append(japanese.keys, keys[good]).astype(np.int32)
    strengths = np.append(japanese.strengths, np.full(good.sum(), _NEW_STRENGTH))
    _, kept = np.unique(owners * key_count + keys, return_index=True)
    starts = np.searchsorted(owners[kept], np.arange(len(japanese.key_starts)))
    return japanese._replace(key_starts=starts, keys=keys[kept], strengths=strengths[kept])


def _reweighed(side: Side, other: Side, key_count: int, pairs: Spans) -> Side:
    uses, key_hits, word_hits = _count_hits(side, other, key_count, pairs)
    owners = side.key_owners()
    expected = (
        other.key_rates(key_count)[side.keys] * len(other.words) / max(len(other.starts) - 1, 1)
    )
    any_expected = np.bincount(owners, expected, len(uses)).astype(float)
    return side._replace(
        strengths=_beyond_chance(key_hits, uses[owners], expected, side.strengths),
        match_rates=_beyond_chance(word_hits, uses, any_expected, side.match_rates),
    )


def _beyond_chance(hits: Floats, uses: Floats, expected: Floats, prior: Floats) -> Floats:
    """The share of uses that are hits, leaving out those that any sentence would have given."""
    lucky = uses * -np.expm1(-expected)
    share = (hits - lucky + _PRIOR_USES * prior) / (uses - lucky + _PRIOR_USES)
    return np.where(uses >= _FEWEST_USES, share.clip(0, _MOST_TRUST), prior)


@kernel
def _count_hits(
    side: Side, other: Side, key_count: int, pairs: Spans
) -> tuple[Floats, Floats, Floats]:
    uses, word_hits = np.zeros(len(side.match_rates)), np.zeros(len(side.match_rates))
    key_hits = np.zeros(len(side.keys))
    last_pair: NDArray[np.int32] = np.full(key_count, -1, np.int32)
    for pair in range(len(pairs)):
        first, end, other_first, other_end = pairs[pair]
        for word in other.words[other.starts[other_first] : other.starts[other_end]]:
            for entry in range(other.key_starts[word], other.key_starts[word + 1]):
                last_pair[other.keys[entry]] = pair
        for word in side.words[side.starts[first] : side.starts[end]]:
            hit = False
            for entry in range(side.key_starts[word], side.key_starts[word + 1]):
                if last_pair[side.keys[entry]] == pair:
                    key_hits[entry] += 1
                    hit = True
            uses[word] += 1
            word_hits[word] += hit
    return uses, key_hits, word_hits
