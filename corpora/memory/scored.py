"""Pairs that an aligner made, which are written with what it thought of them."""

from dataclasses import dataclass

from corpora.pair import Pair


@dataclass(frozen=True, slots=True)
class ScoredPair(Pair):
    """An aligned pair. A sentence with no counterpart has one empty side and a score of 0."""

    score: float = 0.0  # The chance that each side says all that the other does.
    shape: tuple[int, int] = (1, 1)  # Its Japanese and English sentences.


def notes_on(pair: Pair) -> dict[str, str]:
    """What a file holds about a pair besides its texts and document. Reading ignores it."""
    if not isinstance(pair, ScoredPair):
        return {}
    return {"score": f"{pair.score:.3f}", "shape": "{}:{}".format(*pair.shape)}
