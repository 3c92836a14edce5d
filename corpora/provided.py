"""Telling the pairs that ebmt provides from the user's own, by their origins."""

from corpora.pair import Pair
from corpora.starter import ORIGIN as STARTER_ORIGIN

GENERAL_ORIGIN = "general corpus"  # Followed by its source: "general corpus (Tatoeba)".
PROVIDED = STARTER_ORIGIN, GENERAL_ORIGIN  # How their origins start. A file's is a full path.


def is_provided(pair: Pair) -> bool:
    return pair.origin.startswith(PROVIDED)
