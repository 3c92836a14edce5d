"""Which of several translations of one text wins."""

from collections import Counter
from collections.abc import Sequence

from corpora.pair import Pair


def best_first(pairs: Sequence[Pair]) -> list[Pair]:
    """An added pair, then the latest date, then the commonest English, then the last given."""
    counts = Counter(pair.english for pair in pairs)
    return sorted(pairs, key=lambda pair: (*pair.standing, counts[pair.english]))[::-1]
