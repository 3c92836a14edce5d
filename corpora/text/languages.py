"""Tell Japanese from English by language code or by script."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Final

from corpora.errors import DataError
from corpora.text import script

JAPANESE: Final = "ja"
ENGLISH: Final = "en"

_ALIASES = {"jp": JAPANESE, "jpn": JAPANESE, "japanese": JAPANESE}
_ALIASES |= {"eng": ENGLISH, "english": ENGLISH}
_JAPANESE_LETTER = re.compile(f"[{script.JAPANESE}]")
_LATIN_LETTER = re.compile("[A-Za-zＡ-Ｚａ-ｚ]")


def language_of(code: str) -> str:
    """The language without its region: "ja" for ja-JP, JA, ja_JP and jpn."""
    language = re.split("[-_@.]", code.strip().lower())[0]
    return _ALIASES.get(language, language)


def japanese_share(text: str) -> float:
    """Kana and kanji as a share of all letters; 0 where there are none."""
    japanese = len(_JAPANESE_LETTER.findall(text))
    return japanese and japanese / (japanese + len(_LATIN_LETTER.findall(text)))


def wrong_languages(path: Path, codes: Iterable[str]) -> DataError:
    """The refusal of a memory or glossary that lacks Japanese or English."""
    return DataError(f"{path}: {lacking_language(codes)}")


def lacking_language(codes: Iterable[str]) -> str:
    held = ", ".join(sorted(set(codes) - {""})) or "no language code"
    return (
        f"needs both Japanese and English, but holds {held}. "
        "Export it with those two languages, or correct its language codes."
    )


def require_both(path: Path, codes: Collection[str]) -> None:
    """Refuse a file whose entries, all told, lack one of the two languages."""
    if codes and not {JAPANESE, ENGLISH} <= set(map(language_of, codes)):
        raise wrong_languages(path, codes)


def is_japanese_first(source: str, target: str, texts: tuple[str, str]) -> bool | None:
    """Whether a bilingual entry runs from Japanese or into it; None if it is another pair.

    `source` and `target` are its codes. Script stands in for one that is missing.
    """
    codes = language_of(source), language_of(target)
    if JAPANESE in codes:
        first = codes[0] == JAPANESE
    elif (lead := japanese_share(texts[0]) - japanese_share(texts[1])) != 0:
        first = lead > 0
    else:
        return None
    japanese, english = codes if first else codes[::-1]
    return first if japanese in (JAPANESE, "") and english in (ENGLISH, "") else None
