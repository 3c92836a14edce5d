"""The grammar of Japanese quantities.

quantity = [bound] [約] amount [link amount] [counter] [ほど] [bound]
amount   = [午前 | 第 | sign] numeral [unit] [半 | 目] [smaller amount]
"""

import re
from collections.abc import Iterator

from alignment.literals import idioms, kinds, rates
from alignment.literals.amounts import STARTS, Read, any_of, read_amount
from alignment.literals.kinds import Literal
from alignment.literals.numbers import ERAS
from alignment.literals.quantity import Bound, Quantity
from alignment.literals.ranges import joined
from alignment.literals.words import Words
from corpora.text.script import HIRAGANA, JAPANESE, KANJI, KATAKANA

_BOUNDS_BEFORE = {
    **dict.fromkeys("少なくとも すくなくとも 最低 最低限 最小 最少 最短".split(), Bound.AT_LEAST),
    **dict.fromkeys("多くとも 多くても 最大 最大限 最高 最長 最多 せいぜい".split(), Bound.AT_MOST),
}
_BOUNDS_AFTER = {
    "以上": Bound.AT_LEAST, "以下": Bound.AT_MOST, "未満": Bound.LESS, "足らず": Bound.LESS,
    "超": Bound.MORE, "余り": Bound.MORE, "あまり": Bound.MORE, "余": Bound.MORE,
    "以内": Bound.WITHIN, "以降": Bound.OR_LATER, "以後": Bound.OR_LATER, "以前": Bound.OR_EARLIER,
    "強": Bound.JUST_OVER, "弱": Bound.NEARLY, "近く": Bound.NEARLY,
    "〜": Bound.FROM, "~": Bound.FROM, "引き": Bound.OFF, "引": Bound.OFF, "オフ": Bound.OFF,
}  # fmt: skip
_ABOUT_BEFORE = "約|おおよそ|およそ|凡そ|ほぼ|だいたい|大体|概ね|おおむね"
_ABOUT_AFTER = "ほど|程度|程(?![度])|[くぐ]らい|前後|ごろ|頃|内外"
_TERM_PREFIX = (
    rf"(?:午[前後]の?|[AP]M|第|[摂華]氏|{any_of(ERAS)})? ?"
    rf"(?:(?:プラス)?マイナス|氷点下|零下|[-−▲△±])?"
    rf"(?:[A-Z]{{0,2}}[$¥￥€£])?"
)
_START = re.compile(
    rf"(?:(?<!過去|史上|世界|国内|業界|戦後)(?P<bound>{any_of(_BOUNDS_BEFORE)})(?:でも?)?[、 ]?)?"
    rf"(?:(?<![予契条規制節要集解公婚誓])(?P<about>{_ABOUT_BEFORE}) ?)?"
    rf"(?=(?! ){_TERM_PREFIX}(?:[{STARTS}]|[数何][十百千万億兆]|元年度|正午))"
)
HAS_NUMERAL = re.compile(f"[{STARTS}万億兆元午]")
_END = re.compile(
    rf"(?P<about> ?(?:{_ABOUT_AFTER}))?(?: ?(?P<bound>{any_of(_BOUNDS_AFTER)})"
    rf"(?!(?<=[超強弱余引フ])(?:[{KANJI}{KATAKANA}]|[えすしさせいくまめっるら])"
    rf"|(?<=[〜~]) ?[^\s{HIRAGANA}。、)]))?"
)
_INSIDE_WORD = re.compile(rf"(?:[^\W{JAPANESE}]|[A-Za-z0-9_][-./'’:@\\=])$")
_BEFORE_HYPHEN = re.compile(f"(?:[^ (、:=〜~{HIRAGANA}{KANJI}]|[年月日])$")
_VERSION = re.compile(r"(?:[A-Za-z]|バージョン) ?$")
_OF_VERSIONS = {Bound.AT_LEAST: Bound.OR_LATER, Bound.AT_MOST: Bound.OR_EARLIER}


def quantities(text: str) -> Iterator[Literal]:
    """The quantities of narrowed text in order, with their loose qualifiers, and the idioms."""
    words, position = Words(text), 0
    while HAS_NUMERAL.search(text, position) and (head := _START.search(text, position)):
        found = list(_quantity(words, head, position))
        yield from found
        position = max([head.start() + 1, *(item.end for item in found)])
        while text[position - 1 : position + 1].isnumeric() and position < len(text) and not found:
            position += 1


def _quantity(words: Words, head: re.Match[str], free: int) -> Iterator[Literal]:
    """The quantity that starts with `head`. No literal covers the text from `free` to there."""
    text, start = words.text, head.start()
    first = None if _is_inside_word(text, head.end()) else read_amount(words, head.end())
    if not first:
        return
    quantity, last = joined(words, first)
    has_kanji = not first.numeral[-1].isascii()
    if first is last and (rate := rates.leading(words, first)):
        yield from [rate] * (not has_kanji or words.ends_at(first.start))
        return
    if last.bound == Bound.SEVERAL and head[0]:  # 数百 takes no qualifier, which stays a word.
        return
    quantity, end = _qualified(text, quantity, head, last)
    if idiom := idioms.idiom(words, quantity, first, last):
        yield idiom
    elif idioms.is_number(words, quantity, first, last):
        yield from rates.before(text, free, start, quantity)
        yield Literal(start, last.end if last.counter else end, quantity.kind, quantity.value)
        if last.counter and end > last.after:
            yield Literal(last.after, end, kinds.QUALIFIER, "")
        elif last.unit:
            yield from rates.after(text, end)


def _qualified(
    text: str, quantity: Quantity, head: re.Match[str], last: Read
) -> tuple[Quantity, int]:
    """The quantity with the bound and approximation on either side of it, and where they end."""
    tail = _END.match(text, last.taken)
    assert tail
    before, after = _BOUNDS_BEFORE.get(head["bound"]), _BOUNDS_AFTER.get(tail["bound"])
    is_price = quantity.kind in (kinds.MONEY, kinds.PERCENT)
    is_misread = after == Bound.OFF and (before or not is_price)
    if last.bound == Bound.SEVERAL or quantity.kind == kinds.ERA or is_misread:
        bound = before or last.bound
        return quantity._replace(bound=bound, is_approximate=bool(head["about"])), last.taken
    bound = after or before or last.bound
    is_bare = not (last.unit or last.counter)
    if is_bare and _VERSION.search(text, max(0, head.start() - 6), head.start()):
        bound = _OF_VERSIONS.get(bound, bound)
    is_approximate = bool(head["about"] or tail["about"])
    return quantity._replace(bound=bound, is_approximate=is_approximate), tail.end()


def _is_inside_word(text: str, start: int) -> bool:
    """The digits of MP3 and 1.2.3 are no numbers, nor is the hyphen of 1990年-1995年 a minus."""
    if text[start] in "-−":
        return bool(_BEFORE_HYPHEN.search(text, start - 1, start))
    return text[start].isascii() and bool(_INSIDE_WORD.search(text, max(0, start - 2), start))
