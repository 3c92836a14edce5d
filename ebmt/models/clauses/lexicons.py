"""Two word lists that projection gives: connectives, and the English verbs of predicates."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from alignment.trees.frames import RELATION_OF

_LEAST_DICE, _LEAST_COUNT = 0.04, 3
_MOST_VERBS = 3


class Connective(NamedTuple):
    japanese: str
    english: str
    relation: str
    dice: float  # Twice the clauses that have both, over those that have each.
    clauses: int  # Those that have both.


def induce_connectives(clauses: Iterable[tuple[str, str]]) -> list[Connective]:
    """The connective lexicon, best first, from each clause's marker and English connective."""
    joint = Counter(clauses)
    markers, connectives = Counter[str](), Counter[str]()
    for (marker, connective), count in joint.items():
        markers[marker] += count
        connectives[connective] += count
    found = [
        Connective(marker, english, RELATION_OF[english], round(dice, 3), count)
        for (marker, english), count in joint.items()
        if marker and english in RELATION_OF and count >= _LEAST_COUNT
        if (dice := 2 * count / (markers[marker] + connectives[english])) >= _LEAST_DICE
    ]
    return sorted(found, key=lambda entry: (-entry.dice, entry))


def count_verbs(pairs: Iterable[tuple[str, str]]) -> dict[str, list[tuple[str, float]]]:
    """For each predicate, its commonest English verbs with their discounted probabilities."""
    counts = defaultdict[str, Counter[str]](Counter)
    for predicate, verb in pairs:
        counts[predicate][verb] += 1
    return {
        predicate: [(verb, n / (verbs.total() + 1)) for verb, n in verbs.most_common(_MOST_VERBS)]
        for predicate, verbs in counts.items()
    }
