"""The periods of Japanese rates, each a literal of its own: 1日3回, 週に2時間, 500円/月."""

import re
from collections.abc import Iterator

from alignment.literals import kinds, units
from alignment.literals.amounts import Read, any_of, read_amount
from alignment.literals.kinds import Literal
from alignment.literals.quantity import Link, Quantity, Term
from alignment.literals.words import Words
from corpora.text.script import KANJI

_PERIODS = {"日": "day", "週": "week", "月": "month", "年": "year", "時": "hour", "人": "person"}
_SPEEDS = {"時速": "hour", "分速": "minute", "秒速": "second", "毎時": "hour", "毎秒": "second"}
_PERIOD = re.compile(rf"(?:(?<![{KANJI}0-9\0の])([週月年])に?|({any_of(_SPEEDS)}))$")
_PER = re.compile(
    "あたり|当たり|当り|につき|(?:ごと|毎|(?<![1一]日)おき)に?"
    "|に?(?=(?P<gap> ?(?:約|最[大低])?)[0-9一二三四五六七八九十百千])"
)
_SLASHED = re.compile(f"/(時間|[日週月年時分秒回人])(?![{KANJI}])")


def leading(words: Words, read: Read) -> Literal | None:
    """The amount as the period of a rate, if it is one: the 1日 of 1日3回, 3日に of 3日に1回."""
    number, unit = read.amount[0]
    unit = unit or _PERIODS.get(read.counter.replace("名", "人"), "")
    is_period = unit in ("time", "person") or units.UNITS[unit].kind == kinds.DURATION
    if not is_period or len(read.amount) > 1 or read.bound or read.taken > read.after:
        return None
    if not (per := _PER.match(words.text, read.after)):
        return None
    if per[0] in ("", "に"):
        counted = read_amount(words, per.end("gap"))
        if not counted or counted.unit in units.CLOCKS or not (counted.unit or counted.counter):
            return None
        if (counted.unit, counted.counter) == (read.unit, read.counter):  # 一人一人
            return None
        if number != "1" and not (per[0] and counted.unit == "time"):
            return None
    return _per(read.start, per.end(), Term(number, unit))


def before(text: str, free: int, start: int, quantity: Quantity) -> Iterator[Literal]:
    """The period before a quantity: the 週に of 週に3回, the 時速 of 時速100キロ."""
    match = _PERIOD.search(text, max(free, start - 2), start)
    kind = units.UNITS[quantity.terms[-1].unit].kind
    if match and kind in (kinds.TIMES, kinds.DURATION, kinds.MONEY, kinds.MEASURE, kinds.PERCENT):
        yield _per(*match.span(), Term("1", _PERIODS.get(match[1]) or _SPEEDS[match[2]]))


def after(text: str, end: int) -> Iterator[Literal]:
    """The period after a quantity: the /月 of 500円/月."""
    if slash := _SLASHED.match(text, end):
        unit = _PERIODS.get(slash[1]) or units.BY_JAPANESE[slash[1]]
        yield _per(*slash.span(), Term("1", unit))


def _per(start: int, end: int, period: Term) -> Literal:
    return Literal(start, end, kinds.RATE, Quantity((), Link.PER, (period,)).value)
