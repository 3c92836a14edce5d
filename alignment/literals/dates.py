"""Japanese dates, read as Western years, months and days."""

import re
from collections.abc import Iterator

from alignment.literals.kinds import DAY, MONTH, YEAR, Literal
from alignment.literals.numbers import ERAS, KANJI_DIGITS, read_japanese

_COUNT = f"(?:[0-9]{{1,2}}|[{KANJI_DIGITS}十]{{1,3}})"
_FIRST = f"(?<![0-9{KANJI_DIGITS}十百千万数.,])"  # Not the tail of a longer number.
_ERA_YEAR = rf"[一-鿿]{{2}}(?:天皇)?(?:[ _]?\((?:日本|元号)\))?(?:元|{_COUNT})年"
_OLD = rf"{_ERA_YEAR}(?:[/・]{_ERA_YEAR})?(?:閏?{_COUNT}月(?:{_COUNT}日)?)?(?: ?\(旧暦\))?"
_WESTERN = "[0-9]{3,4}年(?:(?:1[0-2]|[1-9])月(?:[0-9]{1,2}日)?)?"
_MONTH = "(?:1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])"
_DAY = "(?:[12][0-9]|3[01]|0?[1-9]|三十一?|二?十[一二三四五六七八九]?|[一二三四五六七八九])"
_YEAR = f"(?:(?:1[0-9]|2[01])[0-9]{{2}}|[一二][{KANJI_DIGITS}○]{{3}})"
_RANGE = " ?[〜~–-] ?"
_NO_DATE = "間|度|代|前(?![半後期])|以[上下内]|未満|目|ぶり|余|近く|ほど|に[わ渡]|の歴史"
_NO_EARLY_DATE = "後|続|かか|[経た]っ|も"
_DATE = re.compile(
    "|".join(
        [
            # One date said twice, as the old eras need: 文禄2年(1593年), 1593年(文禄2年).
            rf"{_OLD} ?\((?P<after>{_WESTERN}|[0-9]{{3,4}})\)",
            rf"{_FIRST}(?P<before>{_WESTERN}) ?\((?:{_OLD}|[一-鿿]{{2}}{_COUNT})\)",
            rf"(?P<era>{'|'.join(ERAS)}) ?(?P<regnal>元|{_COUNT}) ?年(?![代度])",
            # A range that says 年 or 月 once.
            rf"{_FIRST}(?P<since>{_YEAR}){_RANGE}(?P<until>(?:{_YEAR}|[0-9]{{2}}) ?年)"
            rf"(?!{_NO_DATE})",
            rf"{_FIRST}(?P<opening>{_MONTH})(?=(?:{_RANGE}|[、・]|から){_MONTH} ?月)",
            rf"{_FIRST}(?<!約)(?P<year>(?:{_YEAR}|(?<=['’])[0-9]{{2}}"
            rf"|[1-9][0-9]{{2}}(?<!00)(?!年(?:{_NO_EARLY_DATE}))"
            rf") ?年)(?!{_NO_DATE})",
            rf"{_FIRST}(?P<month>{_MONTH} ?月)(?!雨)"
            rf"(?: ?(?P<day>{_DAY}(?: ?日(?!間)|(?={_RANGE}{_DAY}日)))"
            rf"(?:{_RANGE}(?P<last>{_DAY}日))?)?",
            # With no month, a number of days is a date only where the words around it say so.
            rf"(?<=[今来先毎同翌]月)の?(?P<lone>{_DAY}日)(?!間)",
            rf"{_FIRST}(?<![〜~、約第])(?!1日|一日)(?P<dated>{_DAY}日)(?=付|午[前後]|未明|の?[朝夜夕]"
            rf"|\([月火水木金土日]|[月火水木金土日]曜|まで[に、]|以降|現在"
            rf"|に(?!わた|渡|及|つき|な[るりっ]|[0-9一二三]))",
        ]
    )
)
_KINDS = {
    "since": YEAR, "until": YEAR, "year": YEAR, "opening": MONTH, "month": MONTH,
    "day": DAY, "last": DAY, "lone": DAY, "dated": DAY,
}  # fmt: skip
_PART = re.compile("([0-9]+)[年月日]?")


def dates(text: str) -> Iterator[Literal]:
    """Each year, month and day in narrowed text."""
    for match in _DATE.finditer(text) if "年" in text or "月" in text or "日" in text else ():
        start, end = match.span()
        if match.lastgroup in ("after", "before"):
            parts = list(_PART.finditer(text, *match.span(match.lastgroup)))
            edges = [start, *(part.end() for part in parts[:-1]), end]
            for index, part in enumerate(parts):
                kind = (YEAR, MONTH, DAY)[index]
                yield Literal(edges[index], edges[index + 1], kind, read_japanese(part[1]))
        elif era := match["era"]:
            yield Literal(start, end, YEAR, str(ERAS[era] + int(read_japanese(match["regnal"]))))
        else:
            for group, kind in _KINDS.items():
                if match[group]:
                    value = read_japanese(match[group].rstrip("年月日"))
                    if group == "until":  # 1990〜95年
                        value = read_japanese(match["since"])[: -len(value)] + value
                    yield Literal(*match.span(group), kind, value)
