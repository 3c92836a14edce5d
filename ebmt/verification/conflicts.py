"""One source with conflicting translations."""

import re
from collections.abc import Iterable, Iterator

from alignment.meaning.english import plain
from alignment.meaning.faults import Fault
from corpora.pair import Pair
from storage.rows import match_text

CONFLICT = "conflict"


def conflicts(pairs: Iterable[Pair]) -> Iterator[Fault | None]:
    """For each pair, its conflict with the first translation of the same Japanese, if any.

    Case, spacing and a final stop make no conflict, nor do the plural forms of one message.
    """
    earliest: dict[str, list[Pair]] = {}
    for pair in pairs:
        forms = earliest.setdefault(match_text(pair.japanese), [])
        if not forms or (forms[0].origin, forms[0].line) == (pair.origin, pair.line):
            forms.append(pair)
        if any(_wording(form) == _wording(pair) for form in forms):
            yield None
        else:
            first = forms[0]
            place = f"line {first.line}" if first.origin == pair.origin else first.place
            yield Fault(CONFLICT, f'{place} translates the same Japanese as "{first.english}"')


def _wording(pair: Pair) -> str:
    return re.sub(r"\s+|[.:…]+$", "", plain(pair.english))
