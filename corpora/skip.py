"""What a format's reader yields: a pair, or the reason why an entry was left out."""

from enum import StrEnum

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


Entry = Pair | Skip
