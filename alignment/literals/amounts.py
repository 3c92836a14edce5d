"""Reading one Japanese amount: a number with its sign and unit. `japanese.py` joins amounts."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from alignment.literals import kinds, units
from alignment.literals.counters import COUNTERS
from alignment.literals.numbers import DIGITS, ERAS, KANJI_DIGITS, canonical, read_japanese
from alignment.literals.quantity import Amount, Bound, Term
from alignment.literals.words import Words
from corpora.text.script import KANJI, KATAKANA


def any_of(words: Iterable[str]) -> str:
    """A regular expression that prefers the longest."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_KANJI_DIGIT = f"[{KANJI_DIGITS}零壱弐]"
_RUN = (
    rf"(?:(?>{DIGITS})|{_KANJI_DIGIT}{{1,3}}(?:、[{KANJI_DIGITS}]{{3}})+(?!{_KANJI_DIGIT})"
    rf"|{_KANJI_DIGIT}[{KANJI_DIGITS}○]{{0,20}}(?:[・.点][{KANJI_DIGITS}○]+)?)"
)
_MYRIAD = "[万萬億兆]"
NUMERAL = (
    rf"(?={_RUN}|[十百千])(?:{_RUN}?[十百千拾]|(?<=[十百千拾]){_MYRIAD}|参[十拾百千万萬]"
    rf"|{_RUN} ?{_MYRIAD}){{0,16}}"
    rf"(?:{_RUN}(?![.:/][0-9])|(?<=[十百])[・点][{KANJI_DIGITS}]+)?"
)
STARTS = f"0-9{KANJI_DIGITS}十百千零壱弐"  # For a character class: how a numeral starts.
DOTTED = re.compile("[.:/-][0-9]")  # After digits, this makes them part of 1.2.3 or 10:30.
_SIGNS = {"マイナス": "-", "氷点下": "-", "零下": "-", "±": "±", "プラスマイナス": "±"}
_MERIDIEMS = {"午前": units.AM, "午後": units.PM, "AM": units.AM, "PM": units.PM}
_TERM = re.compile(
    rf"(?:(?P<meridiem>{any_of(_MERIDIEMS)})の? ?|(?P<nth>第) ?|(?P<era>{any_of(ERAS)})"
    rf"|(?P<scale>摂氏|華氏) ?)?(?P<sign>{any_of(_SIGNS)}|[-−▲△])?"
    rf"(?P<currency>{any_of(units.CURRENCY_SIGNS)}|￥)?"
    rf"(?:(?P<several>[数何])(?P<size>[十百千]{_MYRIAD}?|{_MYRIAD})|(?P<time>[0-9]{{1,2}}:[0-5][0-9])"
    rf"(?![0-9:])|(?P<numeral>元(?=年度)|{NUMERAL})(?<=[^ ])"
    rf"(?P<odd>(?<=[十百千万0])[数余][十百千]?{_MYRIAD}?(?![りっ学値字]))?)"
)
_SYMBOLS = [symbol for symbol in units.BY_SYMBOL if symbol not in units.CURRENCY_SIGNS]
_OWN_READERS = ("時", "割", "度", "キロ", "代")
_WORD = re.compile(
    rf" ?(?P<word>{any_of({*units.BY_JAPANESE, *COUNTERS, *_OWN_READERS})})"
    rf"(?!(?<=[{KATAKANA}])[{KATAKANA}]|(?<=前)後)"
    rf"| ?(?P<symbol>{any_of(_SYMBOLS)})(?![A-Za-z0-9_(²³]|/\w)"
    rf"(?:(?<![A-Za-z])|(?! [A-Za-z]))"
)
_SIXTY = "[0-5]?[0-9]|[二三四五]?十[一二三四五六七八九]?|[一二三四五六七八九]"
_MINUTES = re.compile(
    rf"(?P<half>半)| ?(?P<minutes>{_SIXTY}) ?分(?!間)(?:(?P<seconds>{_SIXTY})秒|(?P<to>前)(?!後))?|"
)
_NUMERATOR = re.compile(
    rf"の ?({NUMERAL})(?<=[^の ])(?![{KANJI}]{{2}}(?<!以[上下内])(?<!程度|未満))"
)
_HUNDREDTHS = re.compile("(?:([1-9一二三四五六七八九])分(?:([1-9一二三四五六七八九])厘)?)?")
_ORDINAL_ENDING = re.compile("目(?![標的安盛指立覚])|め(?=[のにはがをでだ、。]|$)")
_IS_KANJI = re.compile(f"[{KANJI}]")
_ABOUT_DEGREES = re.compile("温|熱|角|緯|経|回転|傾|冷|暑|寒|氷|保存|保管|度(?:以下|未満)")
_ABOUT_WEIGHT = re.compile("重|太っ|太り|痩|やせ|減量|荷物|米|肉")
_ABOUT_DISTANCE = re.compile(
    "速|距離|走|歩|離れ|キロ先|全長|沖|深さ|半径|[東西南北上下][約に流]|道"
)
_BEFORE_DURATION = re.compile(
    "(?:約|およそ|あと|最[大長短低]|少なくとも|過去|丸|[週月年]に?|[泊間])$"
)
_AFTER_DURATION = re.compile(
    "[前後分半強弱超]|以[内上下]|未満|ほど|程度|[くぐ]らい|余|近く|ごと|毎|おき|ぶり|連続|続|かか|かけ"
    "|[経た][っつち]|休|遅|待|で[はきし終]|に(?:わた|渡|及|[0-9一])"
)


class Read(NamedTuple):
    """An amount in a text. It ends before its counter, which stays a token of its own."""

    start: int
    end: int
    amount: Amount
    numeral: str  # As it is written.
    counter: str = ""
    after: int = 0  # Where the counter ends, or else the amount.
    taken: int = 0  # Where the 目 or 半 after the counter ends, or else `after`.
    bound: Bound = Bound.NONE

    @property
    def unit(self) -> str:
        return self.amount[-1].unit


def read_amount(words: Words, start: int) -> Read | None:
    """The amount that starts here, with any smaller units that follow: 1時間45分, 2泊3日."""
    read = _term(words, start)
    while read and read.unit and not read.counter and (more := _term(words, read.end)):
        if not _adds_up(read.amount[-1], more):
            break
        rest = (Term(more.amount[0].number, "day"),) if more.counter else more.amount
        end = more.after
        read = read._replace(end=end, amount=read.amount + rest, after=end, taken=end)
    return read


def _adds_up(term: Term, more: Read) -> bool:
    unit = "day" if more.counter == "日" and not more.unit else more.unit
    if (term.unit, unit) in (("night", "day"), ("month", "day"), ("year old", "month")):
        return True
    # 1日8時間 is a rate.
    return term not in (("1", "day"), ("1", "week")) and any(
        scale.get(term.unit, 0) > scale.get(unit, 0) > 0 for scale in units.SCALES
    )


def _term(words: Words, start: int) -> Read | None:
    text = words.text
    if text.startswith("正午", start):
        return _ending(start, start + 2, Term("12:00", units.PM), "12")
    match = _TERM.match(text, start)
    if not match or not any(match.group("numeral", "size", "time")):
        return None
    meridiem = _MERIDIEMS.get(match["meridiem"], units.CLOCK)
    if time := match["time"]:
        hour, minutes = time.split(":")
        return _ending(start, match.end(), _time(hour, minutes, meridiem), time)
    numeral = match["numeral"] or match["size"]
    number, bound = read_japanese(numeral), Bound.SEVERAL if match["several"] else Bound.NONE
    if match["odd"]:
        myriad = "".join(re.findall(_MYRIAD, match["odd"]))
        number, bound = read_japanese(numeral + myriad), Bound.MORE
    word, end = _word_after(words, match.end())
    if match["meridiem"] and not word and text.startswith((*"〜~-、", "から"), end):
        word = "時"  # 午後1〜3時
    bare = _ending(start, match.end(), Term(number), numeral)
    worded = _with_word(words, bare, word, end, meridiem)._replace(bound=bound)
    read = _with_prefixes(match, worded, word)
    return read if read and (meridiem == units.CLOCK or read.unit in units.CLOCKS) else None


def _ending(start: int, end: int, term: Term, numeral: str) -> Read:
    return Read(start, end, (term,), numeral, "", end, end)


def _word_after(words: Words, position: int) -> tuple[str, int]:
    """The unit or counter here, unless it only begins another word, as 分 does in 3分野."""
    text = words.text
    if match := _WORD.match(text, position):
        word, end = match["word"] or match["symbol"], match.end()
        is_cut = match["word"] and _IS_KANJI.match(text, end) and not words.ends_at(end)
        if not is_cut or text[end] in "目半以未" or word in ("割", "円"):
            return word, end
        if word.endswith("間") and word[:-1] in units.BY_JAPANESE:  # 5分間隔
            return word[:-1], end - 1
    return "", position


def _with_word(words: Words, read: Read, word: str, end: int, meridiem: str) -> Read:
    """A bare number, with the unit or counter that follows it and ends at `end`."""
    text, number = words.text, read.amount[0].number

    def as_term(term: Term, end: int) -> Read:
        return _ending(read.start, end, term, read.numeral)

    if word == "時" and number.isdigit() and Decimal(number) < 30:
        time = _MINUTES.match(text, end)
        assert time
        parts = [read_japanese(time[part]) for part in ("minutes", "seconds") if time[part]]
        minutes = ":".join(f"{part:0>2}" for part in parts) or ("30" if time["half"] else "00")
        if time["to"] and 0 < int(minutes) < 30 and number not in ("0", "12"):  # 2時15分前
            number, minutes = str(int(number) - 1 or 12), str(60 - int(minutes))
        elif time["to"]:
            return as_term(_time(number, minutes, meridiem), time.end() - 1)
        return as_term(_time(number, minutes, meridiem), time.end())
    if word == "分" and (part := _NUMERATOR.match(text, end)):
        return as_term(Term(f"{read_japanese(part[1])}/{number}", units.PART), part.end())
    if word == "割" and not text.startswith(("り", "れ", "っ", "る", "当"), end):
        finer = _HUNDREDTHS.match(text, end)
        assert finer
        fine = Decimal(".".join(read_japanese(digit or "0") for digit in finer.groups()))
        return as_term(Term(canonical(10 * Decimal(number) + fine), "percent"), finer.end())
    if (ending := _ORDINAL_ENDING.match(text, end)) and word in COUNTERS and number.isdigit():
        ordinal = Term(number, units.NTH)
        if word in ("番", "つ", "個"):
            return as_term(ordinal, ending.end())
        return read._replace(amount=(ordinal,), counter=word, after=end, taken=ending.end())
    unit = "" if text.startswith("第", read.start) else _unit(words, read, word, end)
    has_half = bool(word) and number.isdigit() and re.match("半(?![ば分数期径角端])", text[end:])
    term = Term(number + ".5" if has_half else number, unit)
    if unit:
        return as_term(term, end + bool(has_half))
    if word in COUNTERS:
        return read._replace(amount=(term,), counter=word, after=end, taken=end + bool(has_half))
    return read


def _unit(words: Words, read: Read, word: str, end: int) -> str:
    """The unit that a word is here, or "" for a counter. Some words need their sentence."""
    text, number = words.text, read.amount[0].number
    before = text[max(0, read.start - 5) : read.start]
    is_small = number.isdigit() and 0 < Decimal(number) <= 10
    if word == "度":
        is_signed = text[read.start] in "-−マ氷零摂華±プ"
        return "time" if is_small and not (is_signed or _ABOUT_DEGREES.search(text)) else "degree"
    if word == "キロ":
        heavy, far = _ABOUT_WEIGHT.search(text), _ABOUT_DISTANCE.search(text)
        return "" if bool(heavy) == bool(far) else "kilogram" if heavy else "kilometer"
    if word == "代":
        is_age = re.fullmatch("[1-9]0", number) and not _IS_KANJI.match(text, end)
        return (
            units.AGE_GROUP if is_age or text.startswith(("前半", "後半", "男", "女"), end) else ""
        )
    is_duration = _BEFORE_DURATION.search(before) or _AFTER_DURATION.match(text, end)
    if word == "日" and number.isdigit() and Decimal(number) <= 31 and not is_duration:
        return ""
    if (
        word == "年"
        and _IS_KANJI.match(before[-1:])
        and (before[-1] == "皇" or words.is_name(read.start))
    ):  # 慶長5年
        return "year" if is_duration else ""
    if word == "年" and re.fullmatch("[0-9]{2}", read.numeral) and not is_duration:
        return "" if text.startswith(("に", "\0", "末", "から"), end) else "year"
    if word == "世紀" and (not number.isdigit() or _AFTER_DURATION.match(text, end)):
        return units.CENTURY if text.startswith(("前半", "後半", "半ば"), end) else ""
    return units.BY_JAPANESE.get(word) or units.BY_SYMBOL.get(word, "")


def _with_prefixes(match: re.Match[str], read: Read, word: str) -> Read | None:
    number, unit = read.amount[0]
    if match["nth"]:
        if not number.isdigit() or unit not in ("", units.NTH):
            return None
        unit = units.NTH
    elif era := match["era"]:
        if unit != units.FISCAL_YEAR or not number.isdigit():
            return None
        number = canonical(ERAS[era] + Decimal(number))
    elif scale := match["scale"]:
        if word != "度":
            return None
        unit = "degree Celsius" if scale == "摂氏" else "degree Fahrenheit"
    if currency := match["currency"]:
        unit = unit or units.BY_SYMBOL.get(currency, "yen")
        read = read._replace(counter="", after=read.end, taken=read.end)
    kind = units.UNITS[unit].kind
    if sign := match["sign"]:
        is_amount = kind in (kinds.MONEY, kinds.PERCENT)  # Elsewhere ▲ is a bullet.
        if read.bound:
            return None
        if not is_amount and (sign in "▲△" or kind not in (kinds.NUMBER, kinds.MEASURE)):
            return None
        number = _SIGNS.get(sign, "-") + number
    if kind in (kinds.ERA, kinds.FISCAL) and not number.isdigit():
        return None
    return read._replace(amount=(Term(number, unit),))


def _time(hour: str, minutes: str, meridiem: str) -> Term:
    """午前0時 is 12 a.m., and 午後15時 is 3 p.m."""
    shown = int(hour) if meridiem == units.CLOCK else int(hour) % 12 or 12
    return Term(f"{shown}:{minutes}", meridiem)
