"""Literals: the parts of a sentence that are copied or converted, never taken from an example.

A literal is one token, and examples match it by its kind, so one example about a year serves
every year and cannot put its own in the output.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from alignment.literals import numbers
from alignment.literals.dates import DAY, MONTH, YEAR, dates
from corpora.text.markup import code_spans
from corpora.text.script import HIRAGANA, JAPANESE, KATAKANA, narrow

CODE, LATIN, ASIDE, SYMBOL = "code", "latin", "aside", "symbol"
DIGIT, NUMBER = "digit", "number"
NUMERIC = frozenset({DIGIT, NUMBER, YEAR, DAY})

_DIGITS = r"(?:[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(?:\.[0-9]+)?"
_LETTER = rf"[^\W\d{JAPANESE}]"
_WORD = rf"{_LETTER}[^\W{JAPANESE}]*(?:[-./'’:@\\=][^\W{JAPANESE}]+)*(?:\(\)|\+\+|#)?"
_PUNCTUATION = '、。・,.!?:;()「」『』【】〈〉《》〔〕｢｣､｡･"“”‘’…‥~〜—―゛゜-'
_MARK = rf"[^\w\s{JAPANESE}\x00-\x1f\x7f-\x9f\u200b\u200c\ufeff\ud800-\udfff{_PUNCTUATION}]"

_LITERAL = re.compile(
    "|".join(
        [
            rf"(?P<{ASIDE}>\((?=[^()]*?[^\s\d(),.~-])[^(){JAPANESE}\x00]{{1,200}}\))",
            rf"(?![A-Za-z][{KATAKANA}])(?P<{LATIN}>(?:(?<![0-9A-Za-z.)-])(?:--?|\.)|[/\\])?{_WORD}"
            rf"(?:(?: | & ){_WORD})*"
            rf"|(?!{_DIGITS}(?![.:/-]?[0-9]))[0-9]+(?:[.:/-][0-9]+)+"
            rf"|(?<![^ (、{HIRAGANA}])[-−]{_DIGITS}(?![0-9]*年)|0x[0-9A-Fa-f]+)",
            rf"(?P<{NUMBER}>(?:{_DIGITS}(?:[千百]?[万億兆]|[千百]))+(?:[0-9]+(?![0-9]*[.,][0-9]))?"
            rf"|(?!1 ?[{JAPANESE}]){_DIGITS})",
            rf"(?P<{SYMBOL}>[!:-][=>]{_MARK}*|\\(?! )(?!{_MARK})"
            rf"|(?![%&\[\]/$¥=\\](?!{_MARK})){_MARK}+)",
        ]
    )
)
_COUNT = f"(?:[0-9]{{1,3}}|[{numbers.KANJI_DIGITS}十百]{{1,3}})"
_QUANTITY = re.compile(
    rf"(?<![0-9.,{numbers.KANJI_DIGITS}十百千万])(?P<first>{_COUNT})"
    rf"(?:時(?:(?P<half>半)|(?P<minutes>{_COUNT})分(?!間))|(?P<fraction>分の)(?P<second>{_COUNT})"
    rf"(?![0-9]|[一-鿿]{{2}})|(?P<tenths>割)(?![りれっ当0-9])"
    rf"|(?<=二三|三四|四五|五六|七八)(?=[日人年回個分歩]))"
)
_MONTH_NAME = re.compile(rf"\b(?:{'|'.join(numbers.MONTHS)})\b(?! (?:I|we|you)\b)")


class Literal(NamedTuple):
    start: int
    end: int
    kind: str
    value: str


def number_kind(value: str) -> str:
    """English tends to spell out numbers up to ten, so they are a kind of their own."""
    return DIGIT if value.isdigit() and int(value[:3]) <= 10 else NUMBER


def japanese_literals(text: str) -> list[Literal]:
    """In order. A 1 with a counter is not among them: like 一, it is often "a" or "alone"."""
    found, plain = _code(text)
    plain = narrow(plain)
    for date in map(Literal._make, list(dates(plain))):
        found.append(date)
        plain = _blank(plain, date.start, date.end)
    for item in list(_rewritten(plain)):
        found.append(item)
        plain = _blank(plain, item.start, item.end)
    for match in _LITERAL.finditer(plain):
        kind = match.lastgroup or SYMBOL
        is_face = kind == ASIDE and not any(map(str.isalnum, match[0]))
        value = text[slice(*match.span())] if is_face else match[0]
        if kind == NUMBER:
            value = numbers.read_japanese(value)
            kind = number_kind(value)
        found.append(Literal(*match.span(), kind, value))
    return sorted(found)


def english_literals(text: str, japanese: Sequence[Literal]) -> list[Literal]:
    """Code, numbers, months, and whatever the translator copied from the Japanese side."""
    found, plain = _code(text)
    copied = {(item.value, item.kind) for item in japanese if item.kind in (LATIN, ASIDE, SYMBOL)}
    for value, kind in sorted(copied, key=lambda item: (-len(item[0]), item)):
        pattern = re.escape(value) if kind != LATIN else rf"(?<![^\W\d]){re.escape(value)}(?!\w)"
        for match in re.finditer(pattern, plain, re.IGNORECASE):
            found.append(Literal(*match.span(), kind, value))
            plain = _blank(plain, *match.span())
    for match in numbers.ENGLISH_NUMBER.finditer(plain):
        found.append(Literal(*match.span(), NUMBER, numbers.read_english(match[0])))
    for match in _MONTH_NAME.finditer(plain):
        found.append(Literal(*match.span(), MONTH, str(numbers.MONTHS.index(match[0]) + 1)))
    return sorted(found)


def in_english(kind: str, value: str, text: str, style: str = "") -> str:
    """What a Japanese literal becomes."""
    if kind == MONTH:
        return numbers.MONTHS[int(value) - 1]
    if kind in NUMERIC:
        return numbers.write(value, value if kind in (YEAR, DAY) else narrow(text), style)
    return value


def _rewritten(text: str) -> Iterator[Literal]:
    """Quantities that English writes with other digits: 3時半, 3分の2, 3割, 二三."""
    for match in _QUANTITY.finditer(text):
        first, second = (numbers.read_japanese(match[n] or "0") for n in ("first", "second"))
        if match["half"] or match["minutes"]:
            minutes = numbers.read_japanese(match["minutes"] or "30")
            value = f"{first}:{minutes:0>2}"
        elif match["fraction"]:
            value = f"{second}/{first}"
        else:
            value = f"{first}0%" if match["tenths"] else "{} or {}".format(*first)
        yield Literal(*match.span(), LATIN, value)


def _code(text: str) -> tuple[list[Literal], str]:
    """The text's code, and the text with that blanked out."""
    found = [Literal(start, end, CODE, text[start:end]) for start, end in code_spans(text)]
    for item in found:
        text = _blank(text, item.start, item.end)
    return found, text


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + "\0" * (end - start) + text[end:]
