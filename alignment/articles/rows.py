"""Finding the rows of a parallel corpus whose two sides do not translate each other."""

from collections.abc import Iterable, Sequence

import numpy as np

from alignment.articles.evidence import Evidence, single_spans
from alignment.articles.learning import learn
from alignment.articles.sides import SideEncoder, encode
from alignment.articles.terms import english_sentence, japanese_sentence
from alignment.tree import TreePair

_SUSPECT = -3.0  # Log odds. Most rows are right, so doubt alone is not worth a user's time.


def misaligned_rows(rows: Iterable[Sequence[TreePair]]) -> dict[int, float]:
    """The log odds of each suspect row, by its index, worst first. A row may have many sentences."""
    japanese, english = SideEncoder(), SideEncoder()
    for row in rows:
        japanese.add(japanese_sentence(token for pair in row for token in pair.japanese.tokens))
        english.add(english_sentence(" ".join(pair.english.text for pair in row)))
    sides = encode(japanese, english)
    spans = single_spans(np.arange(len(sides.japanese.starts) - 1).repeat(2).reshape(-1, 2))
    likely = spans[Evidence(sides).measure(spans).log_odds() > 0]
    odds = learn(sides, likely).measure(spans).log_odds()
    worst = np.argsort(odds, kind="stable")[: np.count_nonzero(odds < _SUSPECT)]
    return dict(zip(worst.tolist(), odds[worst].tolist(), strict=True))
