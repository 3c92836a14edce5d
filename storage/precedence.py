"""Which of several translations of one text wins."""

from collections import Counter
from collections.abc import Sequence

from corpora.pair import Pair


def best_first(pairs: Sequence[Pair]) -> list[Pair]:
    """Rank translations: added pairs first, then by latest date, commonest English, last given."""
    counts = Counter(pair.english for pair in pairs)
    return sorted(pairs, key=lambda pair: (*pair.standing, counts[pair.english]))[::-1]
