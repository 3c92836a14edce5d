"""How a memory capitalises each sort of segment: sentences, labels and headings."""

import re
from typing import Literal, NamedTuple

from corpora.text.sentences import is_label

# Of a segment: no capital, one for its first word, or one for every major word.
Case = Literal["lower", "sentence", "title"]

MINOR_WORDS = frozenset(
    "a an the and or but nor of in on at to for from by with as into per via vs".split()
)
_PUNCTUATION = re.compile("[、,:：;；()（）→]")
_PREDICATE_ENDS = tuple("うくぐすつぬぶむるいただんかずてで.")


class Capitals(NamedTuple):
    """The habits of a memory. Each is stored as the setting of its name."""

    lower_case_labels: bool
    title_case_headings: bool

    def case_of(self, japanese: str) -> Case:
        if self.lower_case_labels and is_label(japanese):
            return "lower"
        return "title" if self.title_case_headings and is_heading(japanese) else "sentence"


def is_heading(japanese: str) -> bool:
    """Whether a segment is a label that is one noun phrase: it has no punctuation and no verb."""
    is_phrase = not (japanese.endswith(_PREDICATE_ENDS) or _PUNCTUATION.search(japanese))
    return is_phrase and is_label(japanese)
