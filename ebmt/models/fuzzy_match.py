"""The fuzzy-match score: the share of a text that needs no edit to become another.

It is taken over characters for users, and over tokens for fuzzy-match repair.
"""

from collections.abc import Sequence

from rapidfuzz.distance import Levenshtein

fuzzy_score = Levenshtein.normalized_similarity


def percent_of(score: float) -> int:
    """A score as users see it. It is rounded down, so that only the same text has 100."""
    return int(100 * score + 1e-9)


def matching(stored: Sequence[int], given: Sequence[int]) -> list[int]:
    """For each stored token, its place among the given ones if the edits keep it, or else -1."""
    places = [-1] * len(stored)
    for start, there, size in Levenshtein.editops(stored, given).as_matching_blocks():
        places[start : start + size] = range(there, there + size)
    return places
