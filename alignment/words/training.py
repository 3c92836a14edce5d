"""Training the lexicon by expectation maximisation, with the two directions in agreement.

A link counts as far as both directions agree on it (Liang, Taskar and Klein 2006), and each pair
is aligned with the counts of all the others.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, chain, count
from typing import NamedTuple

import numpy as np

from alignment.support.chunks import Spread
from alignment.words.batches import Batch, Ragged
from alignment.words.encoding import Encoded, Matrix, Records
from alignment.words.hmm import posteriors
from alignment.words.lexicon import NO_TALLY, Entries, Lexicon, entries, merged, tally

_ROUNDS = 5
_ENTRIES = 4_000_000  # About how many a round may add, which decides how finely it counts.
_LEAST_PRIOR, _PRIOR_WEIGHT = 0.5, 0.3
_COARSEST = 0.2


class Counted(NamedTuple):
    """A batch, and what each of its pairs added to the lexicon."""

    pairs: Batch
    tallies: Ragged
    first: int  # The place of its first pair in the corpus.

    def counts(self, lexicon: Lexicon) -> Iterator[Matrix]:
        """Each pair's leave-one-out counts."""
        return map(lexicon.matrix, self.pairs, self.tallies)


def learn_lexicon(
    batches: Sequence[Batch],
    threads: Spread = map,
    advance: Callable[[float], None] = lambda _: None,
    start: Lexicon | None = None,
) -> tuple[Lexicon, list[Counted]]:
    """Run EM. `threads` may share the lexicon, since the kernels release the GIL."""
    least = min(_COARSEST, sum(len(batch.english.values) for batch in batches) / _ENTRIES)
    counted = [
        Counted(batch, Ragged.of([NO_TALLY] * len(batch)), first)
        for batch, first in zip(batches, accumulate(map(len, batches), initial=0), strict=False)
    ]

    def recounted(lexicon: Lexicon, seed: int) -> Iterator[Entries]:
        results = threads(partial(_recount, lexicon, least, seed), counted)
        for index, (batch, added) in enumerate(results):
            counted[index] = batch
            advance(1 / _ROUNDS / len(counted))
            yield added

    prior = [_prior(start)] if start else []
    lexicon = Lexicon.of(prior)
    for seed in range(_ROUNDS):
        lexicon = Lexicon.of(chain(prior, recounted(lexicon, seed)))
    return lexicon, counted


def _prior(lexicon: Lexicon) -> Entries:
    """Another corpus's counts, less those too small to matter."""
    kept = lexicon.counts >= _LEAST_PRIOR
    return lexicon.keys[kept], _PRIOR_WEIGHT * lexicon.counts[kept]


def _recount(lexicon: Lexicon, least: float, seed: int, batch: Counted) -> tuple[Counted, Entries]:
    pairs, seeds = list(batch.pairs), count(seed + batch.first)
    tallies = list(map(partial(_expect, least), pairs, batch.counts(lexicon), seeds))
    return batch._replace(tallies=Ragged.of(tallies)), merged(map(entries, pairs, tallies))


def _expect(least: float, pair: Encoded, counts: Matrix, seed: int) -> Records:
    if pair.is_empty:
        return NO_TALLY
    forward, backward = posteriors(pair.japanese, pair.english, counts, pair.lexical_planes())
    return tally(np.sqrt(forward * backward), least, seed)
