"""Reading numbers in both languages, and writing them in English."""

import re
from decimal import Decimal

KANJI_DIGITS = "〇一二三四五六七八九"
DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"  # A regular expression.
ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}  # Each one's year 0.
_SMALL_UNITS = {"十": 10, "百": 100, "千": 1000}
_MYRIADS = {"万": 10**4, "億": 10**8, "兆": 10**12}
_AS_DIGITS = str.maketrans(KANJI_DIGITS + "○零元壱弐参拾萬・点", "0123456789001123十万..", ",、 ")
_ZERO = Decimal(0)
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
    total = group = _ZERO
    pending = None
    for part in parts:
        if part in _SMALL_UNITS:
            group += (1 if pending is None else pending) * _SMALL_UNITS[part]
            pending = None
        elif part in _MYRIADS:
            total += ((group or 1) if pending is None else group + pending) * _MYRIADS[part]
            group, pending = _ZERO, None
        else:
            pending = Decimal(part)
    return canonical(total + group + (pending or 0))


def cardinal(number: int) -> str:
    if number < 20:
        return _ONES[number]
    if number < 100:
        return _TENS[number // 10 - 2] + (f"-{_ONES[number % 10]}" if number % 10 else "")
    name, scale = next(item for item in _SCALES.items() if number >= item[1])
    rest = f" {cardinal(number % scale)}" if number % scale else ""
    return f"{cardinal(number // scale)} {name}{rest}"


def ordinal(number: int) -> str:
    words = cardinal(number)
    last = re.split("[ -]", words)[-1]
    return words.removesuffix(last) + _IRREGULAR.get(last, re.sub("y$", "ie", last) + "th")


_WORDS = {spell(number): number for spell in (cardinal, ordinal) for number in range(100)}
_ONE_WORD = "|".join(word for word in _WORDS if "-" not in word)
_ANY_ONES, _ANY_NTH = ("|".join(map(spell, range(1, 10))) for spell in (cardinal, ordinal))
_ANY_SCALE = "|".join(_SCALES)
_SPELT = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{_ANY_ONES})|-(?:{_ANY_NTH}))|{_ONE_WORD})\b"
_HUNDREDS = rf"(?:(?:{_SPELT}|an?)[ -]hundred\b(?:[ -](?:and )?{_SPELT})?|{_SPELT})"
_LARGE = r"[ -](?:thousand|[mb]illion|trillion)\b"
_OPENINGS = "|".join(sorted({word[:3] for word in _WORDS}))  # A quick test that most words fail.
ENGLISH_NUMBER = re.compile(
    rf"(?<![A-Za-z\d]){DIGITS}(?:(?:st|nd|rd|th)\b|(?: (?:{_ANY_SCALE})\b)*)"
    rf"|\b(?={_OPENINGS}|an?[ -])(?:{_HUNDREDS}|an?(?={_LARGE}))"
    rf"(?:{_LARGE}(?:[ -](?:and )?{_HUNDREDS}(?:{_LARGE})?){{0,4}})?",
    re.IGNORECASE | re.ASCII,
)


def read_english(text: str) -> str:
    """The value of a match of ENGLISH_NUMBER: 3,500, 125 million, two hundred and first."""
    first, *rest = re.split("[ -]", text.lower())
    if not first[0].isdigit():
        group = Decimal(_WORDS.get(first, 1))
    elif not (group := Decimal(first.rstrip("stndrh").replace(",", ""))) or not rest:
        return canonical(group)
    total = _ZERO
    for word in rest:
        if word == "hundred":
            group *= 100
        elif word in _SCALES:
            total = total + group * _SCALES[word] if group else total * _SCALES[word]
            group = _ZERO
        else:
            group += _WORDS.get(word, 0)
    return canonical(total + group)


def is_ordinal(english: str) -> bool:
    """Whether a match of ENGLISH_NUMBER is an ordinal."""
    last = re.split("[ -]", english.lower())[-1]
    if last[0].isdigit():
        return last[-1].isalpha()
    return last in _WORDS and last == ordinal(_WORDS[last])


def write(value: str, japanese: str, style: str) -> str:
    """A number in English, in the given style where that style suits it.

    The styles are words, ordinal, nth, grouped, and "" for the digits that the Japanese has.
    """
    if value[0] in "-±":
        return value[0] + write(value[1:], japanese, "grouped" * (style == "grouped"))
    number, digits = Decimal(value), _digits_in(japanese, value)
    if value.isdigit() and len(value) < 16 and not digits.startswith("0", 0, len(digits) - 1):
        whole = int(value)
        if style == "words" and (whole < 100 or len(value.rstrip("0")) == 1):
            return cardinal(whole)
        if style == "ordinal" and whole < 100:
            return ordinal(whole)
        if style in ("nth", "ordinal"):
            return value + ordinal(whole % 100)[-2:]
        if style == "grouped" and (digits or whole < 10**6):
            return f"{whole:,}"
    if digits:
        return digits
    for name, scale in list(_SCALES.items())[:3]:
        if number >= scale and int(number) % (scale // 1000) == 0 and number == int(number):
            return f"{canonical(number / scale)} {name}"
    return f"{number:,f}"


def _digits_in(japanese: str, value: str) -> str:
    """How the Japanese spells this value in digits, if it does: 007, 1.50, 1,000."""
    return next((each for each in re.findall(DIGITS, japanese) if read_japanese(each) == value), "")
