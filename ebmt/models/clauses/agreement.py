"""Scoring the frame tags of a hypothesis's words against the clause plan."""

from typing import NamedTuple

import numpy as np

from alignment.support.kernels import inlined, kernel
from alignment.trees.frames import DECISIONS, FRAME_TAGS, opening
from ebmt.models.clauses.beam import STARTS

_NAMES = list(DECISIONS)
# The decisions that frame tags show. Each has a feature of its name.
SCORED = (
    "tense", "subject", "polarity", "connective", "ending", "mood", "modal", "aspect",
    "voice", "object", "possessive", "complementiser",
)  # fmt: skip
ONCE = 5  # A clause shows each of the first five once at most. A bit records that it has.
_FINITE_BITS = sum(1 << bit for bit in range(0, 60, ONCE))
_MOST = 5.0  # Log odds are clipped to this.

_OPENING, _ENDING, _TENSE = (int(STARTS[_NAMES.index(n)]) for n in ("opening", "ending", "tense"))
_DEFAULTS = np.repeat(STARTS[:-1], np.diff(STARTS))
_RANGES = np.array([STARTS[_NAMES.index(name) :][:2] for name in SCORED])
# For each frame tag, its value for each scored decision, as a column of `Plan.values`; or -1.
TAG_VALUES = np.array(
    [
        [
            start + DECISIONS[name].index(values[name]) if name in values else -1
            for name, (start, _) in zip(SCORED, _RANGES, strict=True)
        ]
        for values in map(dict, FRAME_TAGS)
    ],
    np.int16,
)
_QUESTION = DECISIONS["opening"].index("question")
# How a sentence opens, by its first word's frame tag and whether that word can open a question.
OPENINGS = np.array(
    [
        [DECISIONS["opening"].index(opening(dict(m), asks)) for asks in (False, True)]
        for m in FRAME_TAGS
    ],
    np.int8,
)


class Expectations(NamedTuple):
    """A clause plan as log odds, for the decoder's kernels."""

    clause_of: np.ndarray  # Shape: (tokens,).
    odds: np.ndarray  # Shape: (clauses, VALUES). Log odds of each value against the default one.
    gains: np.ndarray  # Shape: (64,). For each bit, the most that a word which sets it can gain.
    finite: float  # The probability that its main clause has a finite verb.
    has_subject: bool  # See `Plan.has_subject`.


@kernel
def expectations(clause_of: np.ndarray, values: np.ndarray, has_subject: bool) -> Expectations:
    odds, gains = np.empty(values.shape, np.float32), np.zeros(64, np.float32)
    for clause in range(len(values)):
        for value in range(values.shape[1]):
            ratio = (values[clause, value] + 1e-9) / (values[clause, _DEFAULTS[value]] + 1e-9)
            odds[clause, value] = min(_MOST, max(-_MOST, np.log(ratio)))
        for scored in range(ONCE):
            for value in range(_RANGES[scored, 0], _RANGES[scored, 1]):
                place = bit(clause, scored)
                gains[place] = max(gains[place], odds[clause, value])
    return Expectations(clause_of, odds, gains, 1 - values[-1, _TENSE], has_subject)


@inlined
def bit(clause: int, scored: int) -> int:
    """The bit for a clause's decision. Clauses 12 apart share bits, which is too rare to matter."""
    return clause % 12 * ONCE + scored


@inlined
def verbless(expected: Expectations, bits: int) -> float:
    return expected.finite * (bits & _FINITE_BITS == 0)


@inlined
def opening_odds(expected: Expectations, opens: int, bits: int) -> tuple[float, float]:
    """The log odds of opening as a question, and with a verb. One of the two is zero.

    An auxiliary in front makes no question unless a subject follows it.
    """
    odds = float(expected.odds[-1, _OPENING + opens])
    if opens != _QUESTION:
        return 0.0, odds
    is_inverted = expected.has_subject or bits & _FINITE_BITS << 1 != 0
    return odds if is_inverted else min(0.0, odds), 0.0


def asks(expected: Expectations, opens: int) -> bool:
    """Whether a sentence opens as a question, and the plan would have it end as one."""
    return opens == _QUESTION and expected.odds[-1, _ENDING + 1] > 0
