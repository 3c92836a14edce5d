"""Learning the lexicon by expectation maximisation, the two directions in agreement.

A link counts as far as both directions believe in it (Liang, Taskar and Klein 2006), and each
pair is judged by the counts of all the others.
"""

from collections.abc import Sequence
from functools import partial

import numpy as np

from alignment.words.batches import Batches
from alignment.words.encoding import Encoded, Records
from alignment.words.hmm import posteriors
from alignment.words.lexicon import NO_TALLY, Lexicon, entries, tally

ROUNDS = 5
_ENTRIES = 4_000_000  # About how many a round may add, which decides how finely it counts.
_COARSEST = 0.2


def learn_lexicon(pairs: Sequence[Encoded], batches: Batches) -> tuple[Lexicon, list[Records]]:
    """The lexicon, and what each pair added to it."""
    least = min(_COARSEST, sum(len(pair.english) for pair in pairs) / _ENTRIES)
    lexicon, tallies = Lexicon.of([]), [NO_TALLY] * len(pairs)
    for done in range(ROUNDS):
        seeds = range(done, done + len(pairs))
        tallies = batches.in_threads(partial(_expect, lexicon, least), pairs, tallies, seeds)
        lexicon = Lexicon.of(map(entries, pairs, tallies))
    return lexicon, tallies


def _expect(lexicon: Lexicon, least: float, pair: Encoded, own: Records, seed: int) -> Records:
    if pair.is_empty:
        return NO_TALLY
    counts = lexicon.matrix(pair, own)
    forward, backward = posteriors(pair.japanese, pair.english, counts, pair.clue_planes())
    return tally(np.sqrt(forward * backward), least, seed)
