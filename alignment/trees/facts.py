"""Facts: the parts of a sentence's meaning that a translation may neither lose nor add."""

from enum import IntFlag, auto
from functools import reduce
from operator import or_


class Fact(IntFlag):
    NOT = auto()
    # Modality. "Must not" and "need not" are these with NOT.
    MUST = auto()
    NEED = auto()
    SHOULD = auto()
    MAY = auto()  # Permission.
    CAN = auto()
    MIGHT = auto()
    WANT = auto()
    REQUEST = auto()
    # Links between clauses. "Without" is NOT.
    IF = auto()
    WHEN = auto()
    BECAUSE = auto()
    ALTHOUGH = auto()
    BEFORE = auto()
    AFTER = auto()
    UNTIL = auto()
    # Focus.
    ONLY = auto()
    ALSO = auto()
    ALL = auto()
    SOME = auto()
    # Roles of marked arguments.
    FROM = auto()
    TO = auto()
    BY = auto()  # The agent of a passive.
    THROUGH = auto()  # A means or a reason.
    THAN = auto()
    CAUSE = auto()  # Making someone do it.
    # Bounds on something other than a number, such as a placeholder.
    AT_LEAST = auto()
    AT_MOST = auto()
    # States, as the affixes of interface and legal text give them.
    AGAIN = auto()
    DONE = auto()
    ONGOING = auto()


def facts_named(names: str) -> int:
    """The union of the facts in a table's cell, such as "must need" or "must|need"."""
    return reduce(or_, (Fact[name.upper()].value for name in names.replace("|", " ").split()), 0)
