"""Finding a Japanese quantity in its translation, and the style that it is written in there."""

from functools import lru_cache
from itertools import product

from rapidfuzz.distance.Indel import distance

from alignment.literals import kinds, numbers, units
from alignment.literals import writing as w
from alignment.literals.english import readings
from alignment.literals.quantity import (
    Amount,
    Link,
    Quantity,
    Term,
    is_compound,
    quantity_of,
    same_amount,
)

_NUMERALS = ((), (w.WORDS,), (w.GROUPED,), (w.ARTICLE,))
_Choices = tuple[tuple[str, ...], ...]
_UNITS: dict[str, _Choices] = {
    kinds.TIME: (
        (), (w.BARE,), (w.SHARP,), (w.SYMBOL,), (w.CLOSE,), (w.TWELVE,), (w.SHARP, w.SYMBOL),
    ),
    kinds.NUMBER: ((), (w.NAME,)),
    kinds.ORDINAL: ((), (w.CARDINAL,)),
    kinds.RATE: ((), (w.PER,)),
}  # fmt: skip
_OTHER_UNITS = (
    (), (w.SYMBOL,), (w.CLOSE,), (w.NAME,), (w.MODIFIER,), (w.BARE,), (w.BRITISH,),
    (w.NAME, w.BRITISH),
)  # fmt: skip
_LINKS: dict[Link, _Choices] = {Link.TO: ((), (w.DASH,), (w.BETWEEN,)), Link.OR: ((), (w.FEW,))}
# Names that a translator may use for one another.
_ALIKE = {
    "times": "time", "US dollar": "dollar", "degree Celsius": "degree",
    "degree Fahrenheit": "degree", units.AGE_GROUP: units.DECADE,
}  # fmt: skip


def is_written_as(japanese: Quantity, english: Quantity) -> bool:
    """Whether a literal can stand where this English does.

    Any qualifier may stand for the Japanese one, since what is written there is always the latter.
    """
    if english.is_qualified and not japanese.is_qualified:
        return False
    return (
        bool(japanese.link) == bool(english.link)
        and (japanese.link == Link.PER) == (english.link == Link.PER)
        and is_same(japanese.first, english.first)
        and is_same(japanese.second, english.second)
    )


def is_same(japanese: Amount, english: Amount) -> bool:
    """Whether the English says this amount, with its unit unless English leaves that out."""
    if same_amount(
        *(tuple(Term(n, _ALIKE.get(u, u)) for n, u in each) for each in (japanese, english))
    ):
        return True
    if len(japanese) != 1 or len(english) != 1 or english[0].unit:
        return False
    number, unit = japanese[0]
    return (
        unit in (units.NTH, units.CLOCK, "year old")
        and number.removesuffix(":00") == english[0].number
    )


@lru_cache(1 << 14)
def style_of(kind: str, value: str, japanese: str, english: str) -> str:
    """The style in which a literal comes closest to this English."""
    if kind in kinds.COPIED or kind == kinds.MONTH:
        return ""
    if not is_compound(kind, value) and (match := numbers.ENGLISH_NUMBER.fullmatch(english)):
        if numbers.is_ordinal(match[0]):
            return w.NTH if english[0].isdigit() else w.ORDINAL
        return (
            w.WORDS if english[0].isalpha() else w.GROUPED * ("," in english and japanese.isdigit())
        )
    quantity = quantity_of(value)
    wordings = [each.wording for each in readings(english) if each.wording]
    family = kinds.RATE if kind == kinds.RATE else units.UNITS[quantity.terms[-1].unit].kind
    symbols = units.UNITS[quantity.terms[-1].unit].symbols
    unit_styles = _UNITS.get(family, _OTHER_UNITS)
    if symbols and not any(symbol in english for symbol in symbols):
        unit_styles = tuple(each for each in unit_styles if each not in ((w.SYMBOL,), (w.CLOSE,)))
    styles = [
        frozenset((*numeral, *unit, *link, *wording))
        for wording, link, unit, numeral in product(
            [(), *[(w.style_word(each),) for each in wordings[-1:]]],
            _LINKS.get(quantity.link, ((),)),
            unit_styles,
            _NUMERALS,
        )
    ]
    wanted = english.lower().replace("’", "'").rstrip(".")
    best = min(
        styles,
        key=lambda style: distance(w.write(quantity, japanese, style).lower().rstrip("."), wanted),
    )
    return "+".join(sorted(best))
