"""Which of a corpus's own sentences are held out to tune on."""

from collections import Counter
from collections.abc import Sequence

from alignment.support.chunks import chunked
from corpora.pair import Pair
from storage.rows import Entry

Fold = dict[int, Pair]  # Sentences by their place in the corpus.

LARGE = 5000  # Sentences. So large a corpus can spare one sample; a smaller is cross-validated.
FEWEST = 100  # Fewer held-out sentences would fit noise.
_MOST_SAMPLED, _ENOUGH, _FOLDS = 1000, 600, 5
_BLOCKS = 20  # Neighbours are alike, so they are held out together.


def folds_of(entries: Sequence[Entry]) -> list[Fold]:
    """Folds of the sentences that occur only once. A small corpus has as many as it needs."""
    sentences = [sentence for entry in entries for sentence in entry.sentences]
    counts = Counter(sentence.japanese for sentence in sentences)
    unique = [index for index, sentence in enumerate(sentences) if counts[sentence.japanese] == 1]
    if len(unique) < FEWEST:
        return []
    if len(unique) >= LARGE:
        samples = [unique[:: max(10, len(unique) // _MOST_SAMPLED)]]
    else:
        blocks = chunked(unique, len(unique) // _BLOCKS)
        needed = min(_FOLDS, 1 + _ENOUGH * _FOLDS // len(unique))
        samples = [[i for block in blocks[n::_FOLDS] for i in block] for n in range(needed)]
    return [
        {i: Pair(sentences[i].japanese, sentences[i].english) for i in each} for each in samples
    ]
