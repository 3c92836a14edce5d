"""Two Japanese amounts that are one quantity: 3〜5万円, 二三日, 3人に1人."""

import re
from decimal import Decimal

from alignment.literals import kinds, units
from alignment.literals.amounts import DOTTED, Read, any_of, read_amount
from alignment.literals.numbers import KANJI_DIGITS, canonical, read_japanese
from alignment.literals.quantity import Amount, Link, Quantity, Term
from alignment.literals.words import Words

_LINKS = {
    **dict.fromkeys([*"〜~–-−‐―ー", "--", "から", "ないし", "乃至", "対"], Link.TO),
    **dict.fromkeys([*"、,・", "か", "または"], Link.OR),
    **dict.fromkeys(["に", "中", "のうち"], Link.OUT_OF),
}
_LINK = re.compile(rf" ?({any_of(_LINKS)}) ?")
_NEIGHBOURS = re.compile(
    f"([{KANJI_DIGITS}十百千]*?)([一二三四五六七八])・?([二三四五六七八九])([十百千万]*)"
)


def joined(words: Words, first: Read) -> tuple[Quantity, Read]:
    """The amount with the one that it is linked to, if any, and the last of them."""
    if guess := _neighbours(first):
        return guess, first
    is_score = first.counter == "対"
    mark = _LINK.match(words.text, first.end if is_score else first.taken)
    second = read_amount(words, mark.end()) if mark and not first.bound else None
    if mark and second and not second.bound:
        low = first._replace(counter="") if is_score else first
        if second.counter == "日" and not second.unit and _LINKS[mark[1]] == Link.OR:
            days = (Term(second.amount[0].number, "day"),)  # 2、3日 is no date.
            second = second._replace(end=second.after, counter="", amount=days)
        if whole := _linked(words.text, low, mark[1], second):
            return whole, second
    return Quantity(first.amount), first


def _neighbours(read: Read) -> Quantity | None:
    """Two digits in a row before a counter are a guess: 二三日, 四五十人, 十二三歳."""
    match = _NEIGHBOURS.fullmatch(read.numeral)
    if not match or match[2] + match[3] not in KANJI_DIGITS or len(read.amount) > 1:
        return None
    kind = units.UNITS[read.unit].kind
    is_decimal = "・" in read.numeral and kind not in (kinds.DURATION, kinds.NUMBER)
    is_whole = read.unit in (*units.CLOCKS, units.PART, "percent")
    if is_decimal or is_whole or not (read.unit or read.counter):
        return None
    low, high = (read_japanese(match[1] + digit + match[4]) for digit in match.group(2, 3))
    return Quantity((Term(low, read.unit),), Link.OR, (Term(high, read.unit),))


def _linked(text: str, first: Read, mark: str, second: Read) -> Quantity | None:
    """The two amounts as one quantity, if this mark makes them one."""
    link = _LINKS[mark]
    if link == Link.OUT_OF:
        is_part = first.counter == second.counter and first.counter not in "日年"
        return Quantity(second.amount, link, first.amount) if is_part and not first.unit else None
    if first.counter not in ("", second.counter) or DOTTED.match(text, second.end):
        return None
    is_bare = text[first.after - 1] == first.numeral[-1] and first.unit != units.CLOCK
    is_counted, is_comma = bool(second.unit or second.counter), mark in "、,・"
    if mark == "から" and (not is_bare or text.startswith(("に", "へ", "を引"), second.taken)):
        return None
    if (not is_counted and (link == Link.OR or mark in "-−‐―ー")) or (is_comma and not is_bare):
        return None
    low, high = _sharing_a_unit(first, mark, second)
    if units.UNITS[low[0].unit].kind != units.UNITS[high[0].unit].kind:
        return None
    if (
        is_comma
        and re.fullmatch("[二三四五六七八九]?十.", first.numeral)
        and len(second.numeral) == 1
    ):
        high = (Term(low[0].number[:-1] + high[0].number, high[0].unit),)  # 十二、三歳
    if is_comma and not _are_consecutive(low[0].number, high[0].number):
        return None
    return Quantity(low, link, high)


def _sharing_a_unit(first: Read, mark: str, second: Read) -> tuple[Amount, Amount]:
    """Both ends of a range, each with what the Japanese says once: 3〜5万円, 午後1時〜3時."""
    low, high = first.amount[0], second.amount[0]
    if not low.unit and high.unit in units.CLOCKS:
        is_hour = low.number.isdigit() and Decimal(low.number) <= 24
        return ((Term(f"{low.number}:00", units.CLOCK),) if is_hour else first.amount), (high,)
    if not low.unit and high.unit != units.PART:
        return (Term(_scaled(low.number, second, mark), high.unit),), second.amount
    if low.unit in (units.AM, units.PM) and high.unit == units.CLOCK:
        since, until = (int(term.number.partition(":")[0]) for term in (low, high))
        return (low,), (high._replace(unit=low.unit) if since % 12 <= until < 12 else high,)
    if not high.unit and low.unit not in (*units.CLOCKS, units.PART):
        return first.amount, (high._replace(unit=low.unit),)
    return first.amount, second.amount


def _scaled(number: str, high: Read, mark: str) -> str:
    """The low end of a range that says its 万, 千 or 割 once: 3〜5万, 二、三十, 5、600."""
    if mark == "対" or not (number + high.amount[0].number).replace(".", "").isdigit():
        return number
    low, top = Decimal(number), Decimal(high.amount[0].number)
    digits = high.numeral.rstrip("十百千万億兆 ")
    if mark in "、," and re.fullmatch("[2-9]0{1,3}", digits):
        digits = digits[0]
    for size in range(len(digits), len(high.numeral) + 1) if digits else ():
        count = Decimal(read_japanese(high.numeral[:size]))
        if 0 <= low < count and (top / count).log10() % 1 == 0:
            myriad = re.match("(.+?)([万億兆]).", high.numeral)  # 2〜3万5000
            if myriad and top == count and low <= Decimal(read_japanese(myriad[1])):
                return read_japanese(number + myriad[2])
            return canonical(low * top / count)
    return number


def _are_consecutive(low: str, high: str) -> bool:
    low, high = (number.partition(":")[0] for number in (low, high))
    if not (low.isdigit() and high.isdigit() and len(high) < 16):
        return False
    step = int(high) - int(low)
    return step > 0 and str(step).rstrip("0") == "1" and int(low) % step == 0
