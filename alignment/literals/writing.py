"""Writing a quantity in English, in the style of a memory.

A style is a few of the words below, joined by "+". It changes how a quantity looks and never what
it says: a word that does not suit the quantity is ignored.
"""

import re
from decimal import Decimal

from alignment.lexicon.inflection import indefinite_article
from alignment.literals import kinds, numbers, units
from alignment.literals.english import APPROXIMATIONS, BOUNDS
from alignment.literals.quantity import Amount, Bound, Link, Quantity, Term, quantity_of
from alignment.literals.units import UNITS, Unit
from corpora.text.script import narrow

WORDS, GROUPED, ARTICLE = "words", "grouped", "article"  # three; 3,000; an hour
ORDINAL, NTH, CARDINAL = "ordinal", "nth", "cardinal"  # third; 3rd; the 3 of Chapter 3
SYMBOL, CLOSE, NAME = "symbol", "close", "name"  # 5 km or $5; 5km; 5 percent
MODIFIER, BARE = "modifier", "bare"  # a 5-minute walk; at 7, aged 18
BRITISH, DASH, BETWEEN = "british", "dash", "between"  # metres; 3-5; between 3 and 5
SHARP, TWELVE, PER = "sharp", "twelve", "per"  # 7 o'clock; 10 p.m. for 22時; per day
FEW = "few"  # a few days, for 2、3日

Style = frozenset[str]

_TWELVES = {Term("12:00", units.AM): "midnight", Term("12:00", units.PM): "noon"}
_DENOMINATORS = {"2": "half", "4": "quarter"}
_OF_AGE = {Bound.AT_LEAST: "# or older", Bound.AT_MOST: "# or younger", Bound.LESS: "under #"}
_AS_SUFFIX = {"以上": "# or more", "以下": "# or less"}


def style_word(wording: str) -> str:
    """The word of a style that asks for this wording of a bound or approximation."""
    return wording.replace("#", "").strip().replace(" ", "_")


def in_english(kind: str, value: str, japanese: str, style: str = "") -> str:
    """What a literal of any kind becomes."""
    if kind in kinds.COPIED:
        return value
    if kind == kinds.MONTH:
        return numbers.MONTHS[int(value) - 1]
    source = value if kind in kinds.DATE else narrow(japanese)
    return write(quantity_of(value), source, frozenset(style.split("+")))


def write(quantity: Quantity, japanese: str, style: Style) -> str:
    """A quantity in English.

    `japanese` is the narrowed source, whose digits and symbols are kept unless a style says.
    """
    if quantity.link == Link.PER:
        return _rate(quantity.second[0], japanese, style)
    if quantity.bound == Bound.SEVERAL:
        return _several(quantity.first[0], style)
    if quantity.is_qualified:
        style -= {MODIFIER}
    text = (
        _range(quantity, japanese, style)
        if quantity.link
        else _amount(quantity.first, japanese, style)
    )
    if quantity.is_approximate:
        text = _chosen(APPROXIMATIONS, APPROXIMATIONS[0], style).replace("#", text)
    if quantity.bound:
        usual = _usual_wording(quantity, japanese)
        text = _chosen(BOUNDS[quantity.bound], usual, style).replace("#", text)
    return text


def _chosen(wordings: tuple[str, ...], usual: str, style: Style) -> str:
    return next((wording for wording in wordings if style_word(wording) in style), usual)


def _usual_wording(quantity: Quantity, japanese: str) -> str:
    bound, unit = quantity.bound, quantity.terms[-1].unit
    if UNITS[unit].kind == kinds.AGE and bound in _OF_AGE:
        return _OF_AGE[bound]
    if bound == Bound.AT_MOST or (bound == Bound.AT_LEAST and not unit):
        return _AS_SUFFIX.get(japanese[-2:], BOUNDS[bound][0])
    return BOUNDS[bound][0]


def _range(quantity: Quantity, japanese: str, style: Style) -> str:
    first, second = quantity.first, quantity.second
    style = style - {WORDS, ARTICLE} | {DASH} if "対" in japanese else style - {ARTICLE}
    if any(term.unit in (units.AM, units.PM) for term in quantity.terms):
        style -= {TWELVE}
    if WORDS in style and any(
        len(term.number) > 2 and ":" not in term.number for term in quantity.terms
    ):
        style -= {WORDS}
    if (
        FEW in style
        and quantity.link == Link.OR
        and (first[0].number, second[0].number) == ("2", "3")
    ):
        return _amount(second, "", frozenset()).replace("3", "a few", 1)
    low, high = (_amount(amount, japanese, style) for amount in (first, second))
    unit = UNITS[first[0].unit]
    is_shared = len(first) == len(second) == 1 and first[0].unit == second[0].unit
    if is_shared and unit.singular and low[0] not in "$¥€£":
        low = _number(first[0].number, japanese, style)
        high = re.sub("^twice", "two times", high)
    elif is_shared and first[0].unit == units.CENTURY:
        low, high = low.removesuffix(" century"), high.replace("century", "centuries")
    if quantity.link == Link.TO and BETWEEN in style and not quantity.is_qualified:
        return f"between {low} and {high}"
    if quantity.link == Link.TO and DASH in style and low[-1].isdigit() and high[0].isdigit():
        return f"{low}-{high}"
    return f"{low} {quantity.link} {high}"


def _amount(amount: Amount, japanese: str, style: Style) -> str:
    if len(amount) > 1:
        style -= {MODIFIER, BARE, SYMBOL, CLOSE}
    terms = [_term(term, japanese, style) for term in amount]
    if amount[0].unit == "year old" and len(terms) > 1:
        return f"{terms[0].removesuffix(' old')} and {terms[1]} old"
    return (" and " if len(terms) == 2 else " ").join(terms)


def _term(term: Term, japanese: str, style: Style) -> str:
    number, unit = term
    if unit in units.CLOCKS:
        return _time(term, japanese, style)
    if unit == units.PART:
        return _fraction(number, style)
    if unit == units.FISCAL_YEAR:
        return (
            f"{'FY' if SYMBOL in style else 'fiscal year ' if NAME in style else 'fiscal '}{number}"
        )
    if unit in (units.DECADE, units.AGE_GROUP):
        return "teens" if term == ("10", units.AGE_GROUP) else f"{number}s"
    if unit == units.NTH and CARDINAL in style:
        return _number(number, japanese, style)
    if unit in (units.NTH, units.CENTURY):
        ordinal = numbers.write(number, "", ORDINAL if WORDS in style else NTH)
        return (
            ordinal if unit == units.NTH else f"{ordinal}{'-' if MODIFIER in style else ' '}century"
        )
    if not unit or (BARE in style and UNITS[unit].kind == kinds.AGE):
        return _number(number, japanese, style)
    return _measure(number, UNITS[unit], japanese, style)


def _number(number: str, japanese: str, style: Style) -> str:
    own = next((word for word in (ORDINAL, NTH, WORDS, GROUPED) if word in style), "")
    return numbers.write(number, japanese, WORDS if ARTICLE in style else own)


def _measure(number: str, unit: Unit, japanese: str, style: Style) -> str:
    style -= {ORDINAL, NTH}
    if symbol := _symbol(unit, japanese, style):
        digits = numbers.write(number, japanese, GROUPED * (GROUPED in style))
        if symbol in units.CURRENCY_SIGNS:
            return re.sub("(?=[0-9])", lambda _: symbol, digits, count=1)
        return digits + " " * (symbol[0].isalpha() and CLOSE not in style) + symbol
    is_spelt, is_times = bool({WORDS, ARTICLE} & style), unit.plural == "times"
    if number == "1" and unit.kind == kinds.TIMES:
        return "once"
    if number == "2" and is_times and is_spelt:
        return "twice"
    is_modifier = MODIFIER in style and not is_times
    name = unit.singular if number == "1" or is_modifier else unit.plural
    if BRITISH in style:
        name = name.replace("meter", "metre").replace("liter", "litre")
    if is_modifier:
        return f"{_number(number, japanese, style)}-{name.replace('year old', 'year-old')}"
    whole, _, decimals = number.partition(".")
    has_half = is_spelt and decimals == "5" and whole.isdigit() and "半" in japanese
    if whole == "1" and unit.kind == kinds.DURATION and has_half:
        return f"{indefinite_article(name)} {unit.singular} and a half"
    if has_half:
        return f"{_number(whole, '', style)} and a half {name}"
    if ARTICLE in style and number == "1" and unit.kind != kinds.PERCENT and not is_times:
        return f"{indefinite_article(name)} {name}"
    return f"{_number(number, japanese, style)} {name}"


def _symbol(unit: Unit, japanese: str, style: Style) -> str:
    """The unit's symbol that the Japanese has, or else the usual one if the style wants it."""
    if NAME in style or not unit.symbols:
        return ""
    own = [
        symbol
        for symbol in unit.symbols
        if symbol in japanese.replace("℃", "°C").replace("￥", "¥")
    ]
    if own:
        return max(own, key=len)
    is_weight = unit.singular == "pound"  # Or money: only the name says both.
    is_wanted = bool({SYMBOL, CLOSE} & style) and not is_weight
    return unit.symbols[0] if is_wanted or unit.kind == kinds.PERCENT else ""


def _time(term: Term, japanese: str, style: Style) -> str:
    """A time of day, with a.m. or p.m. only where the Japanese tells which."""
    hour, _, minutes = term.number.partition(":")
    unit = term.unit
    if term in _TWELVES and "12" not in japanese and "十二" not in japanese:  # 正午, 午前0時
        return _TWELVES[term]
    if TWELVE in style and unit == units.CLOCK and 12 < int(hour) < 24:
        hour, unit = str(int(hour) - 12), units.PM
    is_round, full = minutes == "00" and 0 < int(hour) <= 12, f"{hour}:{minutes}"
    if unit != units.CLOCK:
        half = unit if {SYMBOL, CLOSE} & style else f"{unit[0]}.m."
        return (
            (hour if is_round and SHARP not in style else full) + " " * (CLOSE not in style) + half
        )
    if is_round and {BARE, SHARP} & style:
        return numbers.write(hour, "", WORDS * (WORDS in style)) + " o'clock" * (SHARP in style)
    return full


def _fraction(number: str, style: Style) -> str:
    part, whole = number.split("/")
    if (
        WORDS not in style
        or not (part + whole).isdigit()
        or not 0 < Decimal(part) < Decimal(whole) <= 20
    ):
        return number
    name = _DENOMINATORS.get(whole) or numbers.ordinal(int(whole))
    return f"{numbers.cardinal(int(part))}-{name}{'s' * (part != '1')}"


def _rate(period: Term, japanese: str, style: Style) -> str:
    if period.number != "1":
        return f"every {_term(period, '', style & {WORDS})}"
    if re.search("ごと|毎", japanese[1:]):
        return f"every {period.unit}"
    if period.unit == "time":
        return "at a time"
    is_plain = PER not in style and period.unit in ("day", "week", "month", "year", "night")
    return f"{'a' if is_plain else 'per'} {period.unit}"


def _several(term: Term, style: Style) -> str:
    size = numbers.cardinal(int(term.number)).removeprefix("one ")
    unit = UNITS[term.unit].plural
    if size.startswith("ten "):
        return f"tens of {size[4:]}s of {unit}".strip()
    if NAME in style:
        return f"{'s of '.join(size.replace('ten', 'dozen').split())}s of {unit}".strip()
    return f"several {size.replace('ten', 'dozen')} {unit}".strip()
