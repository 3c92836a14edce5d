"""A translation pair as it stands in a user's file."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Pair:
    """A Japanese text and its English translation: a sentence or a whole paragraph."""

    japanese: str
    english: str
    document: str = ""
    origin: str = ""  # The file that the pair came from.
    line: int = 0  # Its line or row there, from 1.
