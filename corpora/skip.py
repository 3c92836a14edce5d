"""What a format's reader yields: a pair, a draft, or the reason why an entry was left out."""

from enum import StrEnum
from typing import NamedTuple

from corpora.pair import Pair


class Skip(StrEnum):
    """Why an entry is not a pair, in the words of the build summary."""

    UNTRANSLATED = "untranslated"
    FUZZY = "fuzzy or awaiting review"
    OBSOLETE = "obsolete"
    MACHINE = "unreviewed machine translation"
    LANGUAGES = "not Japanese and English"
    HEADING = "title, header or comment row"
    CELL_ERROR = "spreadsheet error value"
    STRUCK_OUT = "struck out"
    OTHER_FILE = "file of another kind in a folder"
    OTHER_SHEET = "worksheet without Japanese and English columns"


class Draft(NamedTuple):
    """A translation that nobody stands behind yet. It may be checked, but not learned from."""

    pair: Pair
    reason: Skip


Entry = Pair | Draft | Skip


def with_objection(entry: Pair | Skip, objection: Skip | None) -> Entry:
    """A pair with an objection to it is a draft."""
    if objection is None:
        return entry
    return Draft(entry, objection) if isinstance(entry, Pair) else objection
