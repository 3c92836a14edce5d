"""Storing the user's verdicts on CAPs and on whole patterns, the background's included."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import msgspec

from corpora.errors import DataError
from ebmt.memory import Memory
from ebmt.workbench.reports.cap_list import Listed, layers_of, listed_caps
from storage.corrections import CAP, PATTERN, Corrections, RejectedPattern, Verdict
from storage.queries.writer import Writer


class Judge:
    """Gives verdicts within one transaction. None withdraws a verdict."""

    def __init__(self, writer: Writer, caps: list[Listed]) -> None:
        self.writer = writer
        self._pattern_of = {each.id: each.pattern_id for each in caps}

    def cap(self, cap: str, verdict: str | None) -> None:
        if cap not in self._pattern_of:
            raise DataError(f"the base has no CAP {cap}. List its CAPs again.")
        if verdict not in (None, *get_args(Verdict)):
            raise DataError(f"{verdict} is not a verdict on a CAP. Use P, C, PC or reject.")
        self.writer.correct(CAP, cap, verdict)

    def pattern(self, pattern: str, verdict: str | None) -> None:
        standing = Corrections(self.writer)
        own = [cap for cap, of in self._pattern_of.items() if of == pattern]
        rejected = standing.patterns.get(pattern)
        if not (own or rejected):
            raise DataError(f"the base has no pattern {pattern}. List its CAPs again.")
        if verdict not in (None, "reject"):
            raise DataError(f"{verdict} is not a verdict on a pattern. Use reject.")
        if verdict and not rejected:
            changed = [cap for cap in own if cap not in standing.verdicts]
            self.writer.correct(PATTERN, pattern, msgspec.to_builtins(RejectedPattern(changed)))
        elif rejected and not verdict:
            changed = [cap for cap in rejected.caps if standing.verdicts.get(cap) == "reject"]
            self.writer.correct(PATTERN, pattern, None)
        else:
            return
        for cap in changed:
            self.writer.correct(CAP, cap, verdict)


@contextmanager
def judging(memory: Memory, *, rewrites: bool = False) -> Iterator[Judge]:
    """One transaction. If it `rewrites` stored pairs too, those must be the user's own."""
    with layers_of(memory.base) as layers:
        caps = listed_caps(layers)
    with memory.rewriting() if rewrites else memory.writing() as writer:
        yield Judge(writer, caps)
