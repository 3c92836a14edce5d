"""Reading English quantities.

Where a quantity ends is often unclear: "over three years" may or may not be a bound. So each
number gives all of its readings, and the Japanese decides between them.
"""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from alignment.literals import numbers, units
from alignment.literals.amounts import any_of
from alignment.literals.numbers import ENGLISH_NUMBER, canonical, read_english
from alignment.literals.quantity import Amount, Bound, Link, Quantity, Term

# How English says each bound, with "#" for the amount. `writing` may use any of these.
BOUNDS = {
    Bound.AT_LEAST: (
        "at least #", "# or more", "# or older", "# or higher", "# or greater", "# or above",
        "# or over", "# or longer", "# and over", "# and above", "# and older", "# and up",
        "a minimum of #", "no less than #", "not less than #", "no fewer than #",
        "greater than or equal to #",
    ),
    Bound.AT_MOST: (
        "up to #", "# or less", "# or younger", "at most #", "# or fewer", "# or lower",
        "# or below", "# or under", "# and under", "# and below", "a maximum of #",
        "no more than #", "not more than #", "less than or equal to #",
    ),
    Bound.MORE: ("more than #", "over #", "greater than #", "above #", "in excess of #"),
    Bound.LESS: ("less than #", "under #", "fewer than #", "below #"),
    Bound.WITHIN: ("within #",),
    Bound.FROM: ("from #",),
    Bound.OR_LATER: ("# or later", "# and later", "# or newer", "# onward", "# onwards"),
    Bound.OR_EARLIER: ("# or earlier", "# and earlier"),
    Bound.JUST_OVER: ("just over #", "a little over #"),
    Bound.OFF: ("# off",),
    Bound.NEARLY: ("nearly #", "almost #", "just under #", "close to #"),
}  # fmt: skip
APPROXIMATIONS = ("about #", "around #", "approximately #", "roughly #", "some #", "# or so")

_WORDINGS = {wording: bound for bound, wordings in BOUNDS.items() for wording in wordings}
_WORDINGS |= dict.fromkeys(APPROXIMATIONS, Bound.NONE)
_BEFORE = re.compile(rf"\b(?:{any_of(w[:-1] for w in _WORDINGS if w[-1] == '#')})$", re.IGNORECASE)
_AFTER = re.compile(rf"(?:{any_of(w[1:] for w in _WORDINGS if w[0] == '#')})\b(?! than)", re.I)
_LONGEST_WORDING = max(map(len, _WORDINGS))

_NAMES = {
    written.lower(): name
    for name, unit in units.UNITS.items()
    for written in (unit.singular, unit.plural, *unit.variants)
    if written and name != "person" and " per " not in name
} | {"times": "time"}
_UNIT = re.compile(
    rf"[ -]?(?:(?i:(?P<name>{any_of(_NAMES).replace(re.escape(' '), '[ -]')}))\b"
    rf"|(?P<symbol>{any_of(units.BY_SYMBOL)})(?![\w²³]))"
)
_HALF = re.compile("[ -]and[ -]a[ -]half", re.IGNORECASE)
_PREFIX = re.compile(
    rf"(?P<minus>(?<![\w)])[-−]|\b(?:minus|negative) |±)?"
    rf"(?:(?P<sign>{any_of(units.CURRENCY_SIGNS)}) ?"
    rf"|(?P<fiscal>\b(?:[Ff]iscal|[Ff]inancial)(?: year)? ))?$"
)
_MERIDIEM = r"[AaPp]\.[Mm]\b\.?(?<!\.$)|[AaPp]\.?[Mm]\b|in the (?:morning|afternoon|evening)"
_TIME = re.compile(
    rf"(?:(?:: ?|\.)(?P<minutes>[0-5][0-9](?::[0-5][0-9])?)(?![0-9])"
    rf"|[ -](?P<spelt>fifteen|thirty|forty-five))?(?P<sharp> o['’]clock)?"
    rf"(?: ?(?P<meridiem>{_MERIDIEM}))?"
)
_DENOMINATORS = {"half": 2, "quarter": 4} | {numbers.ordinal(n): n for n in range(3, 21)}
_DENOMINATOR = re.compile(rf"/([0-9]+)(?![/0-9])|[ -]({any_of(_DENOMINATORS)})s?\b")
_SUFFIX = re.compile(r"(?P<decade>['’]?s\b)|(?P<century>[ -][Cc]entury\b)| ?(?:[Bb]n|m|k)\b")
_SHORT_SCALES = {"bn": "billion", "m": "million", "k": "thousand"}
_LINKS = {"to": Link.TO, "through": Link.TO, "and": Link.TO, "or": Link.OR}
_LINKS |= {"out of": Link.OUT_OF, "in": Link.OUT_OF, "of": Link.OUT_OF}
_LINK = re.compile(rf" ?[-–~] ?|[ -]({any_of(_LINKS)})[ -]")
_SUM = re.compile(",? (?:and )?")
_MULTIPLES = {"once": "1", "twice": "2", "thrice": "3"}
_SIZES = {
    "dozen": 1, "ten": 1, "hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12,
}  # fmt: skip
_SIZE = any_of(_SIZES)
_HOUR = "|".join(f"{hour}|{numbers.cardinal(hour)}" for hour in range(12, 0, -1))
_WORDED = re.compile(
    rf"\b(?:(?P<times>once|twice|thrice)|(?P<half>half an?)|(?P<few>a few(?! (?:{_SIZE})))"
    rf"|(?P<by>half past|(?:a )?quarter (?:past|to)) (?P<hour>{_HOUR})"
    rf"|(?P<several>(?:several|a few)(?: (?:{_SIZE}))+|(?:(?:{_SIZE})s of )*(?:{_SIZE})s(?: of)?)"
    rf"|(?P<each>at a time)|(?P<noon>noon|midday|midnight)"
    rf"|(?-i:FY ?(?P<fiscal>[0-9]{{4}}))|(?P<per>per|an?|each|every))\b",
    re.IGNORECASE,
)


class Reading(NamedTuple):
    start: int
    end: int
    quantity: Quantity
    wording: str = ""  # Of its bound or approximation.


class _Read(NamedTuple):
    start: int
    end: int
    amount: Amount


def readings(text: str) -> Iterator[Reading]:
    """Every reading of every quantity. They overlap."""
    amounts = [read for match in ENGLISH_NUMBER.finditer(text) for read in _terms(text, match)]
    cores = list[Reading]()
    for match in _WORDED.finditer(text):
        cores += _worded(text, match)
    amounts += [
        _Read(*core[:2], core.quantity.first)
        for core in cores
        if core.quantity == Quantity(core.quantity.first)
    ]
    starting: dict[int, list[_Read]] = {}
    for read in amounts:
        starting.setdefault(read.start, []).append(read)
    for read in filter(lambda each: each.amount, amounts):
        cores.append(Reading(read.start, read.end, Quantity(read.amount)))
        cores += _joined(text, read, starting)
    for core in dict.fromkeys(cores):
        yield from _qualified(text, core)


def _terms(text: str, match: re.Match[str]) -> Iterator[_Read]:
    """The number alone, and with each thing that may be its sign or unit."""
    start, end = match.span()
    number = read_english(match[0])
    yield _Read(start, end, (Term(number),))
    suffix = _SUFFIX.match(text, end)
    if numbers.is_ordinal(match[0]):
        yield _Read(start, end, (Term(number, units.NTH),))
        if suffix and suffix["century"]:
            yield _Read(start, suffix.end(), (Term(number, units.CENTURY),))
        return
    if suffix and suffix["decade"]:
        yield _Read(start, suffix.end(), (Term(number, units.DECADE),))
    if suffix and (scale := _SHORT_SCALES.get(suffix[0].strip().lower())):
        end, number = suffix.end(), read_english(f"{number} {scale}")
        yield from _measured(text, start, match.end(), read_english(match[0]))
        yield _Read(start, end, (Term(number),))
    if part := _DENOMINATOR.match(text, end):
        whole = part[1] or _DENOMINATORS[part[2]]
        yield _Read(start, part.end(), (Term(f"{number}/{whole}", units.PART),))
    yield from _time(text, match, number)
    prefix = _PREFIX.search(text, max(0, start - 16), start)
    assert prefix
    if prefix["fiscal"]:
        yield _Read(prefix.start(), end, (Term(number, units.FISCAL_YEAR),))
    yield from _measured(text, start, end, number)
    if prefix["minus"] or prefix["sign"]:
        signed = {None: "", "±": "±"}.get(prefix["minus"], "-") + number
        if prefix["sign"]:
            yield _Read(prefix.start("sign"), end, (Term(number, units.BY_SYMBOL[prefix["sign"]]),))
        yield _Read(prefix.start(), end, (Term(signed, units.BY_SYMBOL.get(prefix["sign"], "")),))
        yield from _measured(text, prefix.start(), end, signed)


def _measured(text: str, start: int, end: int, number: str) -> Iterator[_Read]:
    if number.isdigit() and (half := _HALF.match(text, end)):
        end, number = half.end(), number + ".5"
        yield _Read(start, end, (Term(number),))
    if match := _UNIT.match(text, end):
        written = (match["name"] or "").lower()
        unit = _NAMES.get(written) or _NAMES.get(written.replace("-", " "))
        unit = unit or units.BY_SYMBOL.get(match["symbol"], "")
        yield _Read(start, match.end(), (Term(number, unit),))
        if number.isdigit() and (half := _HALF.match(text, match.end())):
            yield _Read(start, half.end(), (Term(number + ".5", unit),))


def _time(text: str, match: re.Match[str], number: str) -> Iterator[_Read]:
    hour, _, decimals = match[0].partition(".")
    hour = read_english(hour)
    time = _TIME.match(text, match.start() + match[0].index(".") if decimals else match.end())
    if not time or not time[0] or not hour.isdigit() or Decimal(hour) > 29:
        return
    minutes = time["minutes"] or (read_english(time["spelt"]) if time["spelt"] else "00")
    number = f"{hour}:{minutes}"
    if ends := [time.end(part) for part in ("minutes", "spelt", "sharp") if time[part]]:
        yield _Read(match.start(), ends[-1], (Term(number, units.CLOCK),))
    if time["meridiem"]:
        unit = units.AM if re.match("[Aa]|in the m", time["meridiem"]) else units.PM
        yield _Read(match.start(), time.end(), (Term(number, unit),))


def _worded(text: str, match: re.Match[str]) -> Iterator[Reading]:
    """Quantities with no numeral: twice, an hour, per day, several hundred."""
    start, end = match.span()
    word = match[0].lower()
    if match["times"]:
        yield Reading(start, end, Quantity((Term(_MULTIPLES[word], "time"),)))
    elif match["fiscal"]:
        yield Reading(start, end, Quantity((Term(match["fiscal"], units.FISCAL_YEAR),)))
    elif match["few"]:
        for read in (_Read(start, end, (Term("3"),)), *_measured(text, start, end, "3")):
            two = (Term("2", read.amount[0].unit),)
            yield Reading(start, read.end, Quantity(two, Link.OR, read.amount))
    elif match["by"]:
        hour, by = int(read_english(match["hour"])), match["by"].lower()
        time = f"{hour - 1 or 12}:45" if "to" in by else f"{hour}:{30 if 'half' in by else 15}"
        yield Reading(start, end, Quantity((Term(time, units.CLOCK),)))
    elif match["noon"]:
        twelve = Term("12:00", units.AM if word == "midnight" else units.PM)
        yield Reading(start, end, Quantity((twelve,)))
    elif match["each"]:
        yield Reading(start, end, Quantity((), Link.PER, (Term("1", "time"),)))
    elif match["several"]:
        size = canonical(10 ** sum(_SIZES[name] for name in re.findall(_SIZE, word)))
        for read in (_Read(start, end, (Term(size),)), *_measured(text, start, end, size)):
            yield Reading(start, read.end, Quantity(read.amount, bound=Bound.SEVERAL))
    elif text.startswith(" person", end) and word == "per":
        yield Reading(start, end + 7, Quantity((), Link.PER, (Term("1", "person"),)))
    elif text.startswith(" ", end):
        count = ENGLISH_NUMBER.match(text, end + 1) if word in ("every", "per") else None
        number = read_english(count[0]) if count else "0.5" if match["half"] else "1"
        for read in _measured(text, start, count.end() if count else end, number):
            if word in ("a", "an") or match["half"]:
                yield Reading(start, read.end, Quantity(read.amount))
            if match["per"]:
                yield Reading(start, read.end, Quantity((), Link.PER, read.amount))


def _joined(text: str, first: _Read, starting: dict[int, list[_Read]]) -> Iterator[Reading]:
    """Sums, such as 1 hour and 45 minutes, and ranges."""
    unit = first.amount[-1].unit
    if unit and len(first.amount) < 3 and (gap := _SUM.match(text, first.end)):
        for more in starting.get(gap.end(), ()):
            if more.amount and more.amount[0].unit not in ("", unit):
                whole = _Read(first.start, more.end, first.amount + more.amount)
                yield Reading(whole.start, whole.end, Quantity(whole.amount))
                yield from _joined(text, whole, starting)
    if not (mark := _LINK.match(text, first.end)):
        return
    start, link = first.start, _LINKS.get(mark[1], Link.TO)
    if mark[1] == "and":
        if text[max(0, start - 8) : start].lower() != "between ":
            return
        start -= 8
    for second in filter(lambda each: each.amount, starting.get(mark.end(), ())):
        low, high = first.amount, second.amount
        if link == Link.OUT_OF or len(low) > 1:
            yield Reading(start, second.end, Quantity(low, link, high))
            continue
        if not unit and high[0].unit in units.CLOCKS and low[0].number.isdigit():
            low = (Term(f"{low[0].number}:00", units.CLOCK),)
        elif not unit and high[0].unit not in (*units.CLOCKS, units.PART):
            low = (Term(low[0].number, high[0].unit),)
        elif not high[0].unit and unit not in (*units.CLOCKS, units.PART):
            high = (Term(high[0].number, unit),)
        yield Reading(start, second.end, Quantity(low, link, high))
        # 3 to 5 million
        scale = re.search(r" (?:hundred|thousand|[a-z]+illion)\b", text[second.start : second.end])
        if scale and low[0].number.replace(".", "").isdigit():
            low = (Term(read_english(low[0].number + scale[0]), low[0].unit),)
            yield Reading(start, second.end, Quantity(low, link, high))


def _qualified(text: str, core: Reading) -> Iterator[Reading]:
    """The reading, and then with each qualifier around it."""
    yield core
    if core.quantity.bound or core.quantity.link == Link.PER:
        return
    for _ in range(2):  # "up to about 16"
        if not (match := _BEFORE.search(text, max(0, core.start - _LONGEST_WORDING), core.start)):
            break
        yield (core := _with(core._replace(start=match.start()), match[0].lower() + "#"))
    if match := _AFTER.match(text, core.end):
        yield _with(core._replace(end=match.end()), "#" + match[0].lower())


def _with(reading: Reading, wording: str) -> Reading:
    bound, quantity = _WORDINGS.get(wording), reading.quantity
    quantity = quantity._replace(bound=bound) if bound else quantity._replace(is_approximate=True)
    return reading._replace(quantity=quantity, wording=wording)
