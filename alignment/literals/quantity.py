"""A quantity as a value, the same for both languages."""

from decimal import Decimal
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from alignment.literals import kinds, units
from alignment.literals.units import UNITS

_HOURS = frozenset(f"{hour}:00" for hour in range(1, 13))


class Bound(StrEnum):
    NONE = ""
    AT_LEAST = "at least"
    AT_MOST = "at most"
    MORE = "more than"
    LESS = "less than"
    WITHIN = "within"
    FROM = "from"  # An open range: 1,000円〜.
    OR_LATER = "or later"
    OR_EARLIER = "or earlier"
    JUST_OVER = "just over"
    NEARLY = "nearly"
    OFF = "off"  # A discount: 3割引.
    SEVERAL = "several"  # Times the number: 数百.


class Link(StrEnum):
    """What joins two amounts."""

    NONE = ""
    TO = "to"
    OR = "or"
    OUT_OF = "out of"
    PER = "per"  # With no amount before it: the 1日 of 1日3回.


class Term(NamedTuple):
    number: str  # As `numbers.canonical` spells it, with any sign. A time is 9:30, a fraction 2/3.
    unit: str = ""  # A key of `units.UNITS`.


Amount = tuple[Term, ...]  # Terms that add up: 1 hour and 45 minutes.


class Quantity(NamedTuple):
    first: Amount
    link: Link = Link.NONE
    second: Amount = ()
    bound: Bound = Bound.NONE
    is_approximate: bool = False

    @property
    def terms(self) -> Amount:
        return self.first + self.second

    @property
    def is_qualified(self) -> bool:
        return bool(self.bound) or self.is_approximate

    @property
    def kind(self) -> str:
        """Its kind as a literal."""
        if self.link == Link.PER:
            return kinds.RATE
        number, unit = (self.second or self.first)[0]
        kind, is_small = UNITS[unit].kind, number.isdigit() and Decimal(number) <= 10
        if unit == units.CLOCK and number in _HOURS:
            return kinds.HOUR
        if kind != kinds.NUMBER:
            return kinds.SMALL.get(kind, kind) if is_small else kind
        if number == "1" and self.is_qualified:
            return kinds.ONE
        return kinds.DIGIT if is_small else kind

    @property
    def value(self) -> str:
        """The quantity as a string, for `Token.value`. A plain number is just its digits."""
        first, second = (
            "+".join(f"{number} {unit}".strip() for number, unit in amount)
            for amount in (self.first, self.second)
        )
        fields = [first, self.link, second, self.bound, "about" * self.is_approximate]
        return "|".join(fields).rstrip("|")


@lru_cache(1 << 12)
def quantity_of(value: str) -> Quantity:
    """The reverse of `Quantity.value`."""
    first, link, second, bound, about = (*value.split("|"), "", "", "", "")[:5]
    amounts = [
        tuple(Term(*term.split(" ", 1)) for term in amount.split("+") if term)
        for amount in (first, second)
    ]
    return Quantity(amounts[0], Link(link), amounts[1], Bound(bound), bool(about))


def is_compound(kind: str, value: str) -> bool:
    """Whether a literal is a quantity with more to it than digits."""
    return kind not in kinds.COPIED and not value.replace(".", "").isdigit()


def same_amount(one: Amount, other: Amount) -> bool:
    """Whether they are equal, in any units: 1.5 hours and 90 minutes, 22:00 and 10 p.m."""
    return one == other or not _sizes(one).isdisjoint(_sizes(other))


def _on_24_hours(time: Term) -> str:
    hour, _, rest = time.number.partition(":")
    if time.unit == units.CLOCK:
        return time.number
    return f"{int(hour) % 12 + 12 * (time.unit == units.PM)}:{rest}"


def _sizes(amount: Amount) -> set[tuple[int, Decimal | str]]:
    """The amount on each scale that has all of its units."""
    if len(amount) == 1 and amount[0].unit in units.CLOCKS:
        time = _on_24_hours(amount[0])
        is_certain = amount[0].unit != units.CLOCK or not 1 <= int(time.partition(":")[0]) <= 12
        return {(-1, time)} if is_certain else set()
    return {
        (index, sum((Decimal(n.lstrip("±")) * scale[unit] for n, unit in amount), Decimal(0)))
        for index, scale in enumerate(units.SCALES)
        if amount and all(unit in scale for _, unit in amount)
    }
