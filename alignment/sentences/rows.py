"""Finding the rows of a parallel corpus whose two sides do not translate each other."""

from collections.abc import Iterable, Sequence

import numpy as np

from alignment.sentences.evidence import Evidence
from alignment.sentences.learning import learn
from alignment.sentences.sides import SideEncoder, encode, single_spans
from alignment.sentences.terms import english_sentence, japanese_sentence
from alignment.trees.tree import TreePair

_SUSPECT = -3.5  # Log odds. Most rows are right, so doubt alone is not worth a user's time.
_WORDS_AGAINST = -3.0  # Length alone would report every heading that a translator spelled out.


def misaligned_rows(rows: Iterable[Sequence[TreePair]]) -> dict[int, float]:
    """The log odds of each suspect row, by index, worst first. A row may hold many sentences."""
    japanese, english = SideEncoder(), SideEncoder()
    for row in rows:
        japanese.add(japanese_sentence(token for pair in row for token in pair.japanese.tokens))
        english.add(english_sentence(" ".join(pair.english.text for pair in row)))
    sides = encode(japanese, english)
    spans = single_spans(np.arange(len(sides.japanese.starts) - 1).repeat(2).reshape(-1, 2))
    likely = spans[Evidence(sides).log_odds(spans) > 0]
    evidence = learn(sides, likely)
    odds = evidence.log_odds(spans)
    doubted = np.flatnonzero(odds < _SUSPECT)
    doubted = doubted[evidence.of_words(spans[doubted]) < _WORDS_AGAINST]
    worst = doubted[np.argsort(odds[doubted], kind="stable")]
    return dict(zip(worst.tolist(), odds[worst].tolist(), strict=True))
