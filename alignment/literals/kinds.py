"""The kinds of literal. An example about one literal serves every other of its kind."""

from typing import NamedTuple

# Copied as they stand.
CODE, LATIN, ASIDE, SYMBOL = "code", "latin", "aside", "symbol"
# Numbers with no unit. English tends to spell out those up to ten, and 1 takes a singular noun.
ONE, DIGIT, NUMBER, ORDINAL, FRACTION = "one", "digit", "number", "ordinal", "fraction"
# The calendar and the clock.
YEAR, MONTH, DAY, FISCAL, ERA = "year", "month", "day", "fiscal", "era"
TIME, HOUR = "time", "hour"  # English has more ways to write a whole hour with no a.m. or p.m.
# Numbers with a unit.
MONEY, PERCENT, MULTIPLE, RATE = "money", "percent", "multiple", "rate"
DURATION, AGE, MEASURE, TIMES = "duration", "age", "measure", "times"
SMALL = {kind: f"small-{kind}" for kind in (DURATION, AGE, MEASURE, TIMES)}  # Up to ten of them.

COPIED = frozenset({CODE, LATIN, ASIDE, SYMBOL})
CARDINAL = frozenset({ONE, DIGIT, NUMBER})
COUNTING = CARDINAL | {ORDINAL}  # A counter may follow these.
DATE = frozenset({YEAR, MONTH, DAY})

# No literals, but spans that the tokenizer must not read in its own way.
QUALIFIER = "qualifier"  # The 以上 of 18人以上, which the number before the counter has taken in.
IDIOM = "idiom"  # A word with numerals in it that is no number: 七五三, 四六時中.


class Literal(NamedTuple):
    start: int
    end: int
    kind: str
    value: str


def blanked(text: str, spans: list[Literal]) -> str:
    """The text with NUL in place of these spans, which are in order."""
    pieces, position = list[str](), 0
    for start, end, _, _ in spans:
        pieces += text[position:start], "\0" * (end - start)
        position = end
    return "".join(pieces) + text[position:]
