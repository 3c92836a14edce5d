"""The direction of a job, named by its target language: which texts and files it translates."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, Protocol, TypeVar, get_args

from corpora.errors import DataError
from corpora.text.languages import ENGLISH, JAPANESE, language_of
from corpora.text.markup import unwrap
from corpora.text.markup.grammar import Code, Kind, codes
from corpora.text.script import HIRAGANA, KANJI, KATAKANA, has_japanese, narrow

Language = Literal["en", "ja"]
Side = TypeVar("Side")

NAMES: dict[Language, str] = {ENGLISH: "English", JAPANESE: "Japanese"}

_WORD = re.compile("[A-Za-z]+")
_JAPANESE_WORD = re.compile(f"[{KANJI}]+|[{HIRAGANA}]+|[{KATAKANA}]+")  # Near enough.
# The grammar takes these for codes, since in a Japanese text their Latin words are copied.
_AROUND_WORDS = (Kind.CHOICE, Kind.EMPHASIS, Kind.LINK, Kind.FORMATTED)
# Codes that hold English words: `A title <target>` and <file name>.
_WORDED = re.compile(r".*\s<[^<>]+>`_*|<[A-Za-z][A-Za-z _-]{2,}>")


class Bilingual(Protocol):
    """Anything with a Japanese and an English side: a pair, or a match."""

    @property
    def japanese(self) -> str: ...

    @property
    def english(self) -> str: ...


def checked(to: str) -> Language:
    if to not in NAMES:
        raise ValueError(f"to must be one of {get_args(Language)}, not {to!r}")
    return JAPANESE if to == JAPANESE else ENGLISH


def source_of(to: Language) -> Language:
    return JAPANESE if to == ENGLISH else ENGLISH


def side_of(pair: Bilingual, language: Language) -> str:
    return pair.english if language == ENGLISH else pair.japanese


def japanese_first(source: Side, target: Side, to: Language) -> tuple[Side, Side]:
    """A source and its translation as Japanese and English, or those two as source and target."""
    return (source, target) if to == ENGLISH else (target, source)


def is_source(text: str, to: Language) -> bool:
    """Whether a text has something to translate into this language."""
    return has_japanese(text) if to == ENGLISH else is_english(text)


def likely_target(text: str) -> Language:
    """The direction in which a text is to be translated, by its script."""
    return ENGLISH if has_japanese(text) else JAPANESE


def has_source_letters(text: str, to: Language) -> bool:
    """Whether a text has any letter of the language that is translated from."""
    return has_japanese(text) if to == ENGLISH else _WORD.search(narrow(text)) is not None


def is_english(text: str) -> bool:
    """Whether it has Latin words outside codes, and more of them than Japanese ones.

    Lone letters are no English: they are a cell's address, a bullet, or the E of 1.5E-3.
    """
    plain = unwrap(text)[0]
    prose = without_codes(plain, [code for code in codes(plain) if not _holds_words(code)])
    words = _WORD.findall(narrow(prose))
    return len(words) > len(_JAPANESE_WORD.findall(prose)) and max(map(len, words)) > 1


def without_codes(text: str, found: Sequence[Code]) -> str:
    """The text with one mark, which is no letter, in place of each of these codes."""
    edges = [0, *(edge for code in found for edge in (code.start, code.end)), len(text)]
    return "\ufffc".join(text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True))


def target_of(source: str, target: str) -> Language | None:
    """The direction that a file's language codes give. One of the two is enough."""
    languages = language_of(source), language_of(target)
    fitting = [
        to for to in NAMES if languages[0] in (source_of(to), "") and languages[1] in (to, "")
    ]
    return fitting[0] if len(fitting) == 1 else None


def require_direction(path: Path, line: int, source: str, target: str, to: Language) -> None:
    """Refuse to fill a file that declares another direction. A missing code declares nothing."""
    declared = target_of(source, target)
    if (source.strip() or target.strip()) and declared != to:
        remedy = f"Ask for {NAMES[declared]}, or" if declared else "If that is a mistake,"
        raise DataError(
            f"{path}:{line}: the file is for translating {f'from {source} ' if source else ''}"
            f"into {target or 'another language'}, not {NAMES[source_of(to)]} into {NAMES[to]}"
            f"{'' if declared else ' or back'}. {remedy} correct its language codes."
        )


def _holds_words(code: Code) -> bool:
    return code.kind in _AROUND_WORDS or _WORDED.fullmatch(code.text) is not None
