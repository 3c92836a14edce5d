"""Literals that are copied as they stand: code, Latin words, symbols and telephone numbers."""

import re
from collections.abc import Iterator

from alignment.literals import kinds
from alignment.literals.kinds import ASIDE, LATIN, SYMBOL, Literal
from alignment.literals.numbers import DIGITS, KANJI_DIGITS, read_japanese
from alignment.literals.quantity import Quantity, Term
from corpora.text.markup import code_spans
from corpora.text.script import JAPANESE, KATAKANA

# Python's \w leaves out combining marks, without which Thai or Hindi falls apart.
_COMBINING = (
    r"\u0300-\u036f\u0483-\u0489\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0610-\u061a"
    r"\u064b-\u065f\u0670\u06d6-\u06ed\u0900-\u0963\u0981-\u0df3\u0e31\u0e34-\u0e3a\u0e47-\u0e4e"
    r"\u0eb1-\u0ece\u0f71-\u0fbc\u102b-\u103e\u1056-\u109d\u17b4-\u17d3\u1ab0-\u1aff\u1dc0-\u1dff"
    r"\u20d0-\u20ff\ufe20-\ufe2f"
)
_LETTER = rf"[^\W\d{JAPANESE}]"
_REST = rf"(?:[^\W{JAPANESE}]|[{_COMBINING}]|[\u200c\u200d](?={_LETTER}))"
_WORD = rf"{_LETTER}{_REST}*(?:[-./'’:@\\=]{_REST}+)*(?:\(\)|\+\+|#)?"
# An arrow is among these, since a memory may write its menu paths with another mark.
_PUNCTUATION = '、。・,.!?:;()「」『』【】〈〉《》〔〕｢｣､｡･"“”‘’…‥~〜—―゛゜→-'
_MARK = rf"[^\w\s{JAPANESE}\x00-\x1f\x7f-\x9f\u200b\u200c\ufeff\ud800-\udfff{_PUNCTUATION}]"
_WORDS_AND_SYMBOLS = re.compile(
    rf"(?![A-Za-z][{KATAKANA}])(?P<{LATIN}>(?:(?<![0-9A-Za-z.)-])(?:--?|\.)|[/\\])?{_WORD}"
    rf"(?:(?: | & ){_WORD})*|(?!{DIGITS}(?![.:/-]?[0-9]))[0-9]+(?:[.:/-][0-9]+)+)"
    rf"|(?P<{kinds.NUMBER}>(?!1 ?[{JAPANESE}]){DIGITS})"
    rf"|(?P<{SYMBOL}>[!:-][=>]{_MARK}*|\\(?! )(?!{_MARK})|(?![%&\[\]/$¥=\\](?!{_MARK})){_MARK}+)"
)
_DASHES = "-−‐‑–—―ー"
_DIGIT, _DASH = f"[0-9{KANJI_DIGITS}]", f"[{_DASHES}]"
_ENCLOSED = re.compile(
    rf"(?P<{ASIDE}>\((?=[^()]*?[^\s\d(),.~-])[^(){JAPANESE}\x00]{{1,200}}\))|(?<![0-9A-Za-z.-])"
    rf"(?P<{LATIN}>0x[0-9A-Fa-f]+|{DIGITS}(?: ?[x×] ?{DIGITS})+(?![A-Za-z])"
    # Telephone numbers and postal codes.
    rf"|(?:\+[0-9]{{1,3}}[ -]?)?(?:[0〇]{_DIGIT}{{1,4}} ?)?\({_DIGIT}{{1,5}}\) ?"
    rf"(?:{_DIGIT}{{2,4}}{_DASH})?{_DIGIT}{{4}}(?![0-9年])"
    rf"|\+[0-9]{{1,3}}(?:[ -][0-9]{{1,4}}){{2,4}}|0[0-9]{{1,3}} [0-9]{{2,4}} [0-9]{{4}}"
    rf"|[0〇]{_DIGIT}{{1,4}}(?:{_DASH}{_DIGIT}{{2,4}}){{2}}|〒 ?{_DIGIT}{{3}}{_DASH}{_DIGIT}{{4}})"
    rf"(?![0-9]|-[0-9])"
)
_IN_ASCII = str.maketrans(KANJI_DIGITS + _DASHES, "0123456789" + "-" * len(_DASHES), "〒")


def code(text: str) -> list[Literal]:
    return [Literal(start, end, kinds.CODE, text[start:end]) for start, end in code_spans(text)]


def asides_and_figures(plain: str, text: str) -> Iterator[Literal]:
    """Asides, and digits such as telephone numbers. `plain` is `text`, narrowed."""
    for match in _ENCLOSED.finditer(plain):
        if match[LATIN]:
            yield Literal(*match.span(), LATIN, match[0].translate(_IN_ASCII).strip())
        else:
            is_face = not any(map(str.isalnum, match[0]))
            yield Literal(*match.span(), ASIDE, text[slice(*match.span())] if is_face else match[0])


def words_and_symbols(plain: str) -> Iterator[Literal]:
    """Latin words, symbols, and any digits that the grammar of quantities left."""
    for match in _WORDS_AND_SYMBOLS.finditer(plain):
        if match[kinds.NUMBER]:
            number = Quantity((Term(read_japanese(match[0])),))
            yield Literal(*match.span(), number.kind, number.value)
        else:
            yield Literal(*match.span(), match.lastgroup or SYMBOL, match[0])
