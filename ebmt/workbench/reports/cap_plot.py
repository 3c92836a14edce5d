"""The layout of the plot of freq(P) against freq(C). Both axes are logarithmic."""

from collections import Counter
from collections.abc import Iterable
from math import log, sqrt
from typing import NamedTuple

from cap import Cap

SIDE = 300  # Of the square, whose origin is its lower left corner.

_LEAST = 0.7  # Where the axes start, which keeps a frequency of 1 off them.
_SMALLEST_DOT, _LARGEST_DOT = 2.5, 13


class Dot(NamedTuple):
    """All the CAPs of one class with the same two frequencies."""

    child_frequency: int
    parent_frequency: int
    context: str
    caps: int
    x: float
    y: float
    radius: float


class Plot(NamedTuple):
    dots: list[Dot]  # The largest first, so that it hides none.
    ticks: dict[int, float]
    boundary: float  # Where each class boundary meets its axis. They run parallel to the diagonal.


def plot(caps: Iterable[Cap], ratio: float) -> Plot:
    counts = Counter((cap.child_frequency, cap.parent_frequency, cap.context) for cap in caps)
    top = 1.4 * max([8, *(max(child, parent) for child, parent, _ in counts)])
    most = max(counts.values(), default=1)

    def place(frequency: float) -> float:
        return round(SIDE * log(frequency / _LEAST) / log(top / _LEAST), 1)

    def radius(count: int) -> float:
        return round(max(_SMALLEST_DOT, _LARGEST_DOT * sqrt(count / most)), 1)

    dots = [
        Dot(child, parent, context, count, place(child), place(parent), radius(count))
        for (child, parent, context), count in counts.most_common()
    ]
    steps = (1, 2, 5) if top < 300 else (1,)
    ticks = [step * 10**power for power in range(7) for step in steps if step * 10**power < top]
    return Plot(dots, {tick: place(tick) for tick in ticks}, min(place(_LEAST * ratio), SIDE))
