"""Character classes of Japanese text."""

import re
from collections.abc import Sequence

# For use inside a regular expression's character class.
RADICALS = "\u2e81-\u2ef3\u2f00-\u2fd5"  # Text from a PDF has them in place of kanji.
KANJI = RADICALS + "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003134f"
HIRAGANA = "\u3041-\u3096\u309d\u309e"
KATAKANA = "\u30a1-\u30fa\u30fc-\u30fe\u31f0-\u31ff\uff66-\uff9f"
JAPANESE = KANJI + HIRAGANA + KATAKANA

OPENING = "([{「『【〈《〔“‘｢"
CLOSING = ")]}」』】〉》〕”’｣"

_CLOSER = dict(zip(OPENING + '"', CLOSING + '"', strict=True))
_LETTER = re.compile(f"[{JAPANESE}]")
_KATAKANA_WORD = re.compile(f"[{KATAKANA}]+")
_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20}


def has_japanese(text: str) -> bool:
    return _LETTER.search(text) is not None


def is_katakana(text: str) -> bool:
    return _KATAKANA_WORD.fullmatch(text) is not None


def narrow(text: str) -> str:
    """Write full-width Latin letters, digits and marks as ASCII. Offsets stay as they are."""
    return text.translate(_NARROW)


def bracket_pairs(marks: Sequence[str]) -> list[tuple[int, int]]:
    """Positions of the brackets and quotes that pair up, inner pairs first."""
    pairs, waiting, awaited = [], list[tuple[int, str]](), dict.fromkeys(_CLOSER.values(), 0)
    for position, mark in enumerate(marks):
        if awaited.get(mark):
            closer = ""
            while closer != mark:
                opened, closer = waiting.pop()
                awaited[closer] -= 1
            pairs.append((opened, position))
        elif mark in _CLOSER:
            waiting.append((position, _CLOSER[mark]))
            awaited[_CLOSER[mark]] += 1
    return pairs


def has_words(text: str) -> bool:
    """Whether there is anything to see: more than spaces, control characters and escapes."""
    return any(letter.isprintable() and letter not in " \\" for letter in text)
