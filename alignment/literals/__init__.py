"""Literals: the parts of a sentence that are copied or converted, never taken from an example.

A literal is one token, and examples match it by its kind, so one example about a year serves
every year and cannot put its own in the output. A quantity is one literal with its unit, range
and bound, so no example can change those either.
"""

from alignment.literals.faults import quantity_faults
from alignment.literals.finding import english_literals, japanese_literals
from alignment.literals.kinds import ASIDE, CODE, DAY, LATIN, MONTH, SYMBOL, YEAR, Literal
from alignment.literals.writing import in_english

__all__ = [
    "ASIDE",
    "CODE",
    "DAY",
    "LATIN",
    "MONTH",
    "SYMBOL",
    "YEAR",
    "Literal",
    "english_literals",
    "in_english",
    "japanese_literals",
    "quantity_faults",
]
