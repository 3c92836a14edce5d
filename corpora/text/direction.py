"""The direction of a job, named by its target language: which texts and files it translates."""

import re
from pathlib import Path
from typing import Literal, get_args

from corpora.errors import DataError
from corpora.pair import Pair
from corpora.text.languages import ENGLISH, JAPANESE, language_of
from corpora.text.markup import unwrap
from corpora.text.markup.grammar import Code, Kind, codes
from corpora.text.script import JAPANESE as JAPANESE_LETTERS
from corpora.text.script import has_japanese, narrow

Language = Literal["en", "ja"]

NAMES: dict[Language, str] = {ENGLISH: "English", JAPANESE: "Japanese"}

_WORD = re.compile("[A-Za-z]+")
_JAPANESE_LETTER = re.compile(f"[{JAPANESE_LETTERS}]")
# The grammar takes these for codes, since in a Japanese text their Latin words are copied.
_AROUND_WORDS = (Kind.CHOICE, Kind.EMPHASIS, Kind.LINK, Kind.FORMATTED)
_TITLED = re.compile(r"\s<[^<>]+>`")  # :ref:`A title <target>`


def checked(to: str) -> Language:
    if to not in NAMES:
        raise ValueError(f"to must be one of {get_args(Language)}, not {to!r}")
    return JAPANESE if to == JAPANESE else ENGLISH


def source_of(to: Language) -> Language:
    return JAPANESE if to == ENGLISH else ENGLISH


def side_of(pair: Pair, language: Language) -> str:
    return pair.english if language == ENGLISH else pair.japanese


def is_source(text: str, to: Language) -> bool:
    """Whether a text has something to translate into this language."""
    return has_japanese(text) if to == ENGLISH else is_english(text)


def is_english(text: str) -> bool:
    """Whether it has Latin words outside codes, and more of them than Japanese letters."""
    plain = unwrap(text)[0]
    copied = (code.text for code in codes(plain) if not _holds_words(code))
    words = _words(plain) - sum(map(_words, copied))
    return words > len(_JAPANESE_LETTER.findall(plain))


def target_of(source: str, target: str) -> Language | None:
    """The direction that a file's language codes give. One of the two is enough."""
    languages = language_of(source), language_of(target)
    fitting = [
        to for to in NAMES if languages[0] in (source_of(to), "") and languages[1] in (to, "")
    ]
    return fitting[0] if len(fitting) == 1 else None


def require_direction(path: Path, line: int, source: str, target: str, to: Language) -> None:
    """Refuse to fill a file that declares another direction. A missing code declares nothing."""
    if (source.strip() or target.strip()) and target_of(source, target) != to:
        raise DataError(
            f"{path}:{line}: the file is for translating {f'from {source} ' if source else ''}"
            f"into {target or 'another language'}, not {NAMES[source_of(to)]} into {NAMES[to]}. "
            "If that is a mistake, correct its language codes."
        )


def _holds_words(code: Code) -> bool:
    return code.kind in _AROUND_WORDS or (
        code.kind is Kind.LITERAL and _TITLED.search(code.text) is not None
    )


def _words(text: str) -> int:
    return len(_WORD.findall(narrow(text)))
