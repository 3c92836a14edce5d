"""The habits of a memory's English that no example can carry."""

from collections import Counter
from collections.abc import Iterable

from corpora.text.sentences import is_label
from ebmt.models.capitals import MINOR_WORDS, Capitals, is_heading
from storage.rows import Sentence

_FEWEST = 10


def capitals_of(sentences: Iterable[Sentence]) -> Capitals:
    """Whether labels start in lower case, as many programs' do, and headings are in title case."""
    labels = [each for each in sentences if is_label(each.japanese)]
    firsts = (each.english[0] for each in labels)
    headings = (_later_initials(each.english) for each in labels if is_heading(each.japanese))
    return Capitals(
        lower_case_labels=_is_usual(first.islower() for first in firsts if first.isalpha()),
        title_case_headings=_is_usual(initials.isupper() for initials in headings if initials),
    )


def _later_initials(english: str) -> str:
    """The first letters of the words that have a capital only in title case."""
    words = (word for word in english.split()[1:] if word.isalpha() and word[1:].islower())
    return "".join(word[0] for word in words if word not in MINOR_WORDS)


def _is_usual(habit: Iterable[bool]) -> bool:
    counts = Counter(habit)
    return counts[True] >= _FEWEST and counts[True] > 2 * counts[False]
