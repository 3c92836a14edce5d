"""The tags that stand for a document's formatting. A translation needs them all to go back in."""

import re
from collections import Counter

from corpora.documents.drafts import STAND_IN
from corpora.formats.inline import TAG, is_well_nested, split_tags

_ANY_TAG = re.compile(f"{TAG.pattern}|{STAND_IN.pattern}")


def tags_of(text: str) -> list[str]:
    return [found[0] for found in _ANY_TAG.finditer(text)]


def tag_fault(source: str, target: str) -> str | None:
    """Why a document could not take this translation."""
    wanted, given = Counter(tags_of(source)), Counter(tags_of(target))
    if missing := wanted - given:
        return f"the translation lacks {' '.join(missing)}. Put in each tag of the source."
    if extra := given - wanted:
        return f"the translation has {' '.join(extra)} too often. Give each tag of the source once."
    if is_well_nested(split_tags(source)) and not is_well_nested(split_tags(target)):
        return "the tags cross. Close each pair inside the pair that holds it."
    return None
