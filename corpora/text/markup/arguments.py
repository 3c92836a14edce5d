"""The arguments of format strings, such as %s and {}, and their positions.

A program fills unnumbered arguments in order, so English can reorder them only as %2$s and {1}.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, count

from corpora.text.markup.grammar import PERCENT, Code, Kind, codes, outside_codes

_PERCENT = re.compile(PERCENT, re.ASCII)
_PRINTF = re.compile(r"%(?:(?P<position>\d+)\$)?(?P<rest>(?![(\[%]).*[diouxXeEfFgGaAcCsSpn@])")
_BRACES = re.compile(r"(?<![{$%#\\])\{(?P<position>\d*)(?P<rest>(?:[:!][^{}\s]{1,20})?\})(?!\})")
_STAR = re.compile(r"\*(?:(\d+)\$)?")
_DATE = re.compile(r"%[-_0^]?[EO]?[YyBbHIMjUWZ](?![A-Za-z])|%-?m(?:月|[/-]%)")
# Python's and Go's conversions, and an argument in backticks, which may be prose about arguments.
_WITHOUT_POSITIONS = re.compile(r"%[-+#\d.]*[rqvT]|`[^`]{0,200}?(?:%[sd@]|\{\})[^`]{0,200}`")
_HOLDERS = (Kind.PERCENT, Kind.PLACEHOLDER, Kind.TAG, Kind.LINK, Kind.ADDRESS, Kind.PATH)
_JAPANESE_DATE = re.compile(
    r"(?:(%[Yy])年 ?)?(%-?m)月(?: ?(%-?[de])日)?|(%-?[HIkl])時 ?(%M)分(?: ?(%S)秒)?"
)

_Argument = re.Match[str]


def conversions(text: str) -> list[re.Match[str]]:
    """Each percent conversion. Within another code only %s, %d and %@ count: %E3 is a URL's."""
    return [
        match
        for code in (_holders(text) if "%" in text else ())
        for match in _PERCENT.finditer(text, code.start, code.end)
        if code.kind is Kind.PERCENT or (match[0][-1] in "sd@" and code.kind != Kind.PLACEHOLDER)
    ]


def is_date_format(text: str) -> bool:
    """Whether its conversions are strftime's, which name their fields and so may move freely."""
    return any(_DATE.match(text, match.start()) for match in conversions(text))


def is_unnumbered(text: str) -> bool:
    """Whether the text takes arguments by their order alone."""
    return any(not argument["position"] for argument in _arguments(text))


def mixes_positions(text: str) -> bool:
    """Whether some arguments are numbered and others not, which printf and Python refuse."""
    found = {(argument.re, not argument["position"]) for argument in _arguments(text)}
    return len(found) > len(dict(found))


def can_number(text: str) -> bool:
    """Whether the text takes several arguments by order, in one syntax that also has positions."""
    found = _arguments(text)
    is_uniform = len({argument.re for argument in found}) == 1
    is_ordered = len(found) > 1 and not any(argument["position"] for argument in found)
    return is_uniform and is_ordered and not _WITHOUT_POSITIONS.search(text)


def numbered(text: str, before: int = 0) -> str:
    """Give each argument a position, counting on from the arguments that come `before`."""
    places = {_PRINTF: count(1), _BRACES: count(0)}
    found = _arguments(text)
    return _replaced(text, found, [_with_position(a, places[a.re], before) for a in found])


def unnumbered(text: str) -> str:
    """Drop the arguments' positions, if they are just the order in which the arguments come."""
    found = _arguments(text)
    bare = _replaced(text, found, [_STAR.sub("*", a[0][0] + a["rest"]) for a in found])
    return bare if numbered(bare) == numbered(text) else text


def renumbered(sources: Sequence[str], translations: Sequence[str]) -> list[str]:
    """Number the arguments in every translated part of a message, if one has gained positions."""
    pairs = zip(sources, translations, strict=True)
    if not any(is_unnumbered(source) and not is_unnumbered(text) for source, text in pairs):
        return list(translations)
    counts = (sum(1 + _stars(argument) for argument in _arguments(source)) for source in sources)
    return list(map(numbered, translations, accumulate(counts, initial=0)))


def positions(text: str) -> dict[str, str]:
    """Each argument as it is written, by a key that %s and %1$s, or {} and {0}, share."""
    pairs = zip(_arguments(text), _arguments(numbered(text)), strict=False)
    found = {written[0][0] + counted["position"]: written[0] for written, counted in pairs}
    named = (match[0] for match in conversions(text) if not _PRINTF.fullmatch(match[0]))
    return found | {code.partition(")")[0]: code for code in named if code != "%%"}


def is_printf(text: str) -> bool:
    """Whether the text is a format string: it has conversions, and no other percent sign."""
    has_conversion = "%" in text and any(code.kind is Kind.PERCENT for code in codes(text))
    return has_conversion and with_escaped_percents(text, text) == text


def with_escaped_percents(english: str, source: str) -> str:
    """Double each percent sign that belongs to no code, or to a conversion new to the source."""
    known = {match[0][-1] for match in conversions(source)} | {"%"}
    kept = [
        code
        for code in codes(english)
        if code.kind is not Kind.PERCENT or code.text[-1] in known or is_date_format(code.text)
    ]
    return outside_codes(english, kept, lambda text: text.replace("%", "%%"))


def with_english_dates(text: str) -> str:
    """Write strftime's %Y年%m月%d日 as %Y-%m-%d, %m月%d日 as %m/%d and %H時%M分 as %H:%M."""

    def joined(date: re.Match[str]) -> str:
        separator = "-" if date[1] else "/" if date[2] else ":"
        return separator.join(filter(None, date.groups()))

    return _JAPANESE_DATE.sub(joined, text) if "%" in text else text


def _holders(text: str) -> list[Code]:
    """The codes that are or may hold arguments. reStructuredText's literals hold none."""
    return [
        code
        for code in codes(text)
        if code.kind in _HOLDERS or (code.kind is Kind.LITERAL and code.text[:2].count("`") == 1)
    ]


def _arguments(text: str) -> list[_Argument]:
    """The arguments that have a position or could have one, in order."""
    percents = [] if is_date_format(text) else conversions(text)
    found = [argument for match in percents if (argument := _PRINTF.fullmatch(text, *match.span()))]
    for code in _holders(text) if "{" in text else ():
        found += _BRACES.finditer(text, code.start, code.end)
    return sorted(found, key=re.Match.start)


def _stars(argument: _Argument) -> int:
    """The widths that printf takes from other arguments, as in %.*s."""
    return argument[0].count("*") if argument.re is _PRINTF else 0


def _with_position(argument: _Argument, places: Iterator[int], before: int) -> str:
    def position(given: str | None) -> int:
        return before + int(given or next(places))

    if argument.re is _BRACES:
        return f"{{{position(argument['position'])}{argument['rest']}"
    rest = _STAR.sub(lambda star: f"*{position(star[1])}$", argument["rest"])  # These come first.
    return f"%{position(argument['position'])}${rest}"


def _replaced(text: str, found: list[_Argument], replacements: list[str]) -> str:
    pieces, position = list[str](), 0
    for argument, replacement in zip(found, replacements, strict=True):
        pieces += text[position : argument.start()], replacement
        position = argument.end()
    return "".join(pieces) + text[position:]
