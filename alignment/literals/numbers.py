"""Reading numbers in both languages, and writing them in English."""

import re
from decimal import Decimal

KANJI_DIGITS = "〇一二三四五六七八九"
_SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_AS_DIGITS = str.maketrans(KANJI_DIGITS, "0123456789", ",")
_PARTS = re.compile(r"[0-9.]+|.")

_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = {"trillion": 10**12, "billion": 10**9, "million": 10**6, "thousand": 1000, "hundred": 100}
_IRREGULAR = {
    "one": "first", "two": "second", "three": "third", "five": "fifth",
    "eight": "eighth", "nine": "ninth", "twelve": "twelfth",
}  # fmt: skip
MONTHS = (
    "January February March April May June July August September October November December"
).split()


def canonical(number: Decimal | int) -> str:
    """One spelling for each value, so that values compare as strings."""
    text = f"{Decimal(number):f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def read_japanese(text: str) -> str:
    """The value of digits, kanji numerals or both: 1億2500万, 三千五百, 二〇〇八, 1.5万."""
    parts = _PARTS.findall(text.translate(_AS_DIGITS))
    if len(parts) == 1 and parts[0][0].isdigit():
        return canonical(Decimal(parts[0]))
    total = group = Decimal(0)
    pending = None
    for part in parts:
        if part in _SMALL_UNITS:
            group += (1 if pending is None else pending) * _SMALL_UNITS[part]
            pending = None
        elif part in _MYRIADS:
            total += ((group or 1) if pending is None else group + pending) * _MYRIADS[part]
            group, pending = Decimal(0), None
        else:
            pending = Decimal(part)
    return canonical(total + group + (pending or 0))


def _cardinal(number: int) -> str:
    if number < 20:
        return _ONES[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_ONES[number % 10]}" if number % 10 else "")
    name, scale = next(item for item in _SCALES.items() if number >= item[1])
    rest = f" {_cardinal(number % scale)}" if number % scale else ""
    return f"{_cardinal(number // scale)} {name}{rest}"


def _ordinal(number: int) -> str:
    words = _cardinal(number)
    last = re.split("[ -]", words)[-1]
    return words.removesuffix(last) + _IRREGULAR.get(last, re.sub("y$", "ie", last) + "th")


_WORDS = {spell(number): number for spell in (_cardinal, _ordinal) for number in range(100)}
_ANY_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_ANY_SCALE = "|".join(_SCALES)
ENGLISH_NUMBER = re.compile(
    rf"(?:(?<![A-Za-z\d])(?:\d{{1,3}}(?:,\d{{3}})+(?!\d)|\d+)(?:\.\d+)?(?:(?:st|nd|rd|th)\b)?"
    rf"|\b(?:{_ANY_WORD}|an?(?= (?:{_ANY_SCALE})\b))\b)(?: (?:{_ANY_SCALE})\b)*",
    re.IGNORECASE | re.ASCII,
)


def read_english(text: str) -> str:
    """The value of a match of ENGLISH_NUMBER: 3,500, 125 million, twenty-first."""
    first, *scales = text.lower().split()
    if first[0].isdigit():
        value = Decimal(first.rstrip("stndrh").replace(",", ""))
    else:
        value = Decimal(_WORDS.get(first, 1))
    for scale in scales:
        value *= _SCALES[scale]
    return canonical(value)


def style_of(english: str, japanese: str) -> str:
    """How a translator wrote a number: words, ordinal, nth, grouped, or "" for plain digits."""
    first = english.lower().split()[0]
    if first[0].isdigit():
        if first[-1].isalpha():
            return "nth"
        return "grouped" if "," in first and japanese.isdigit() else ""
    return "ordinal" if first in _WORDS and first == _ordinal(_WORDS[first]) else "words"


def write(value: str, japanese: str, style: str) -> str:
    """A number in English, in the given style where that style suits it."""
    number = Decimal(value)
    if value.isdigit() and len(value) < 16 and not japanese.startswith("0"):
        whole = int(value)
        if style == "words" and (whole < 100 or len(value.rstrip("0")) == 1):
            return _cardinal(whole)
        if style == "ordinal" and whole < 100:
            return _ordinal(whole)
        if style in ("nth", "ordinal"):
            return value + _ordinal(whole % 100)[-2:]
        if style == "grouped":
            return f"{whole:,}"
    if japanese.isascii():
        return japanese
    for name, scale in list(_SCALES.items())[:3]:
        if number >= scale and int(number) % (scale // 1000) == 0:
            return f"{canonical(number / scale)} {name}"
    return f"{number:,f}"
