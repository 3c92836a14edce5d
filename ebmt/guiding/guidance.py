"""`Guidance`: what a memory has to say about one sentence."""

from dataclasses import dataclass
from json import JSONEncoder
from math import ceil
from typing import Any, NamedTuple

from corpora.text.direction import Language
from ebmt.translating.phrases import AlignedPhrase, Example

_ENCODER = JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_BYTES_IN_TOKEN = 3  # A Japanese letter, or a little less English than most tokenizers take.


class Term(NamedTuple):
    """A glossary term that the sentence holds."""

    source: str
    target: str  # Empty if the glossary only forbids some.
    forbidden: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Guidance:
    """What a prompt holds for one sentence."""

    text: str
    to: Language
    terms: tuple[Term, ...] = ()
    caps: tuple[str, ...] = ()  # Those that apply: "X で開かれた会議 → conference in X".
    phrases: tuple[AlignedPhrase, ...] = ()  # In the sentence's order.
    examples: tuple[Example, ...] = ()  # The closest first.
    context: tuple[str, ...] = ()  # The document's sentences before this one.

    def as_dict(self) -> dict[str, Any]:
        """The data that a model is shown. Empty parts are left out."""
        parts = {
            "context": list(self.context),
            "examples": [[each.source, each.target] for each in self.examples],
            "phrases": {each.source: each.target for each in self.phrases},
            "patterns": list(self.caps),
            "glossary": {each.source: each.target for each in self.terms if each.target},
            "forbidden": {each.source: [*each.forbidden] for each in self.terms if each.forbidden},
        }
        return {name: part for name, part in parts.items() if part} | {"text": self.text}


def compact(value: Any) -> str:
    """JSON with no spaces, and with Japanese as it is."""
    return _ENCODER.encode(value)


def tokens_in(value: Any) -> int:
    """About how many tokens a value takes in a prompt. Each model has a tokenizer of its own."""
    return ceil(len(compact(value).encode(errors="replace")) / _BYTES_IN_TOKEN)
