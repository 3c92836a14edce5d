"""Examples as flat records: the form in which they are stored, fetched and combined."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from alignment.support.kernels import inlined, wide


class Origin(IntEnum):
    """Where a translation option comes from. Stored examples hold these numbers."""

    EXAMPLE = 0  # Counted over the corpus and stored.
    SIMILAR = 1  # Cut at translation time from a fuzzy match.
    ADDED = 2  # Likewise from a pair added since the build.
    CAP = 3
    DICTIONARY = 4
    NAME = 5
    ROMANISED = 6
    LITERAL = 7
    GRAMMAR = 8  # The usual English for a particle or punctuation, or nothing.
    GLOSSARY = 9
    FRAME = 10
    JOIN = 11  # A glue rule.
    BACKGROUND = 12  # Stored in the background, or cut from one of its pairs.


_EXAMPLES = tuple(Origin[name].value for name in ("EXAMPLE", "SIMILAR", "ADDED", "BACKGROUND"))

# Costs are -log probabilities in tenths of a nat, up to 25.5.
EXAMPLE = np.dtype(
    [
        ("first", "<i4"),  # The first and the last sentence that show it.
        ("last", "<i4"),
        ("unlinked", "<u4"),  # A bit for each token of the pattern that has no link.
        ("unsaid", "<u4"),  # Likewise for those linked to no more than a preposition.
        ("length", "u1"),  # Of its English, slots included.
        ("origin", "u1"),
        ("categories", "u1", (2,)),  # For each slot, the categories seen in it.
        ("forward", "u1"),  # p(English | Japanese); a rank for what is not an example.
        ("backward", "u1"),
        ("lexical_forward", "u1"),
        ("lexical_backward", "u1"),
        ("count", "u1"),  # Ten times the log of how often it was seen.
        ("total", "u1"),  # Likewise for its pattern.
        ("inserted", "u1"),  # English content words with no link.
        ("similarity", "u1"),  # In percent, of the closest pair that shows it to the input.
    ]
)
WORD = np.dtype(
    [
        ("id", "<i4"),
        ("link", "u1"),  # Which of the pattern's tokens it renders, or SLOT_LINK + a slot's number.
        ("head", "u1"),  # The word of the example that it depends on; itself if that is outside.
        ("frame_tag", "u1"),
    ]
)
MOST_PATTERN_TOKENS = 32
SLOT_LINK = 64
UNALIGNED = 128  # Added to `link` where the word has no link of its own.


class ExampleTable(NamedTuple):
    """Examples by pattern key: the rule table."""

    keys: np.ndarray  # Shape: (patterns,), sorted.
    starts: np.ndarray  # Shape: (patterns + 1,), into `examples`.
    examples: np.ndarray  # Of EXAMPLE, the best first for each pattern.
    word_starts: np.ndarray  # Shape: (examples + 1,), into `words`.
    words: np.ndarray  # Of WORD.


def starts_of(lengths: np.ndarray) -> np.ndarray:
    """Offsets for pieces of these lengths, end to end. Shape: (pieces + 1,)."""
    starts = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, dtype=np.int64, out=starts[1:])
    return starts


@inlined
def is_example(origin: int) -> bool:
    """Whether an option of this origin was cut from a pair."""
    return wide(origin) in _EXAMPLES


@inlined
def tenths(nats: float) -> int:
    return min(255, max(0, int(10 * nats + 0.5)))
