"""One source with conflicting translations."""

import re
from collections.abc import Iterable, Iterator

from alignment.meaning.english import plain
from alignment.meaning.faults import Fault
from corpora.pair import Pair
from corpora.text.direction import NAMES, Language, side_of, source_of
from corpora.text.languages import ENGLISH
from corpora.text.script import narrow
from ebmt.models.units import compared

CONFLICT = "conflict"


def conflicts(pairs: Iterable[Pair], to: Language = ENGLISH) -> Iterator[Fault | None]:
    """For each pair, its conflict with the first translation of the same source, if any.

    Case, spacing and a final stop make no conflict, nor do the plural forms of one message.
    """
    earliest: dict[str, list[Pair]] = {}
    source = source_of(to)
    for pair in pairs:
        forms = earliest.setdefault(compared(side_of(pair, source), source), [])
        if not forms or (forms[0].origin, forms[0].line) == (pair.origin, pair.line):
            forms.append(pair)
        if any(_wording(side_of(form, to)) == _wording(side_of(pair, to)) for form in forms):
            yield None
        else:
            first, other = forms[0], side_of(forms[0], to)
            place = f"line {first.line}" if first.origin == pair.origin else first.place
            yield Fault(CONFLICT, f'{place} translates the same {NAMES[source]} as "{other}"')


def _wording(translation: str) -> str:
    return re.sub(r"\s+|[.:…。]+$", "", plain(narrow(translation)))
