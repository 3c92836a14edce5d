"""Japanese dates, read as Western years, months and days."""

import re
from collections.abc import Iterator

from alignment.literals.numbers import KANJI_DIGITS, read_japanese

YEAR, MONTH, DAY = "year", "month", "day"
CONSECUTIVE = frozenset({(YEAR, MONTH), (MONTH, DAY)})  # Neighbours that are one date.

_ERAS = {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018}
_COUNT = f"(?:[0-9]{{1,2}}|[{KANJI_DIGITS}十]{{1,3}})"
_FIRST = f"(?<![0-9{KANJI_DIGITS}十百千万.,])"  # Not the tail of a longer number.
_ERA_YEAR = rf"[一-鿿]{{2}}(?:[ _]?\((?:日本|元号)\))?(?:元|{_COUNT})年"
_OLD = rf"{_ERA_YEAR}(?:[/・]{_ERA_YEAR})?(?:閏?{_COUNT}月(?:{_COUNT}日)?)?(?: ?\(旧暦\))?"
_WESTERN = "[0-9]{3,4}年(?:(?:1[0-2]|[1-9])月(?:[0-9]{1,2}日)?)?"
_DATE = re.compile(
    "|".join(
        [
            # One date said twice, as the old eras need: 文禄2年(1593年), 1593年(文禄2年).
            rf"{_OLD} ?\((?P<after>{_WESTERN})\)",
            rf"{_FIRST}(?P<before>{_WESTERN}) ?\({_OLD}\)",
            rf"(?P<era>{'|'.join(_ERAS)})(?P<regnal>元|{_COUNT})年(?!代)",
            rf"{_FIRST}(?P<year>(?:1[0-9]|20|[1-9])[0-9]{{2}}(?<![0-9]00)|1[0-9]00|2000"
            rf"|[一二][{KANJI_DIGITS}]{{3}})年(?![間前]|以上)",
            rf"{_FIRST}(?P<month>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])月"
            rf"(?: ?(?P<day>{_COUNT})日)?",
            # With no month, only a later day is far likelier a date than a number of days.
            rf"{_FIRST}(?P<lone>1[1-9]|2[0-9]|3[01]|[二三]?十[一二三四五六七八九]|[二三]十)日"
            rf"(?=付|に(?!わた|渡|及|[0-9一]))",
        ]
    )
)
_PART = re.compile("([0-9]+)[年月日]")


def dates(text: str) -> Iterator[tuple[int, int, str, str]]:
    """The start, end, kind and value of each year, month and day in narrowed text."""
    for match in _DATE.finditer(text) if "年" in text or "月" in text or "日" in text else ():
        start, end = match.span()
        if match.lastgroup in ("after", "before"):
            parts = list(_PART.finditer(text, *match.span(match.lastgroup)))
            edges = [start, *(part.end() for part in parts[:-1]), end]
            for index, part in enumerate(parts):
                kind = (YEAR, MONTH, DAY)[index]
                yield edges[index], edges[index + 1], kind, read_japanese(part[1])
        elif era := match["era"]:
            regnal = int(read_japanese(match["regnal"].replace("元", "1")))
            yield start, end, YEAR, str(_ERAS[era] + regnal)
        else:
            for group, kind in (("year", YEAR), ("month", MONTH), ("day", DAY), ("lone", DAY)):
                if match[group]:
                    yield (
                        match.start(group),
                        match.end(group) + 1,
                        kind,
                        read_japanese(match[group]),
                    )
