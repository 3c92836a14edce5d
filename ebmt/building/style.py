"""The habits of a memory's English that no example can carry."""

from collections.abc import Iterable

from corpora.text.sentences import is_label
from storage.rows import Sentence

_FEWEST = 10


def starts_labels_in_lower_case(sentences: Iterable[Sentence]) -> bool:
    """Whether most segments with no full stop do, as the messages of many programs."""
    firsts = [each.english[0] for each in sentences if is_label(each.japanese)]
    lower, upper = sum(map(str.islower, firsts)), sum(map(str.isupper, firsts))
    return lower >= _FEWEST and lower > 2 * upper
