"""The phrases of a language model's translation, with the stored pairs that bear them out."""

from typing import Any, NamedTuple


class Example(NamedTuple):
    """A stored sentence and its translation, in the direction that was asked for."""

    source: str
    target: str
    place: str  # manual.tmx:12. It is for the user, and stays out of prompts.


class AlignedPhrase(NamedTuple):
    """A phrase of a sentence, and its translation."""

    source: str  # Empty if no word of the source was found for it.
    target: str
    example: Example | None  # A pair that renders it so. With none, it is the model's own.

    def as_dict(self) -> dict[str, Any]:
        return self._asdict() | {"example": self.example and self.example._asdict()}
