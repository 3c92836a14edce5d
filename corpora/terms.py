"""Terms and their statuses, as TBX and the tables of translators give them."""

import re
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum, auto
from typing import NamedTuple
from unicodedata import normalize


class Status(IntEnum):
    """How a glossary rates a term, best first."""

    PREFERRED = auto()
    UNMARKED = auto()
    ADMITTED = auto()
    FORBIDDEN = auto()


@dataclass(frozen=True, slots=True)
class GlossaryEntry:
    """What a glossary says of one Japanese term."""

    english: str = ""  # The term to use. Without one, any that is not forbidden will do.
    _: KW_ONLY
    forbidden: Sequence[str] = ()
    admitted: Sequence[str] = ()  # Synonyms that a stored or checked translation may have instead.
    status: Status = Status.UNMARKED  # Of the Japanese term, for translating into Japanese.

    def __post_init__(self) -> None:
        for name in ("forbidden", "admitted"):
            terms = getattr(self, name)
            object.__setattr__(self, name, (terms,) if isinstance(terms, str) else tuple(terms))


class TermPair(NamedTuple):
    japanese: str
    english: str
    status: Status  # Of the English.
    japanese_status: Status = Status.UNMARKED


# TBX's picklists, then what people type. Forbidding is sought first: "not allowed" has "allowed".
_STATUSES = {
    Status.FORBIDDEN: "deprecated|superseded|obsolete|forbidden|prohibited|banned|rejected|avoid"
    "|(?:not |non ?|un|dis)(?:recommended|preferred|allowed|permitted|approved|to be used)"
    "|notrecommended|do not use|don t use|ng|(?:使用)?(?:禁止|不可)|非推奨|廃止|不採用|却下|[×✕]",
    Status.PREFERRED: "preferred|standardi[sz]ed|legal|regulated|recommended|推奨|優先",
    Status.ADMITTED: "admitted|allowed|permitted|許容",
}
_PATTERNS = {
    status: re.compile(f"(?<![a-z])(?:{words})(?: ?term)?(?: admn sts)?(?![a-z])")
    for status, words in _STATUSES.items()
}


def status_named(text: str) -> Status | None:
    """The status that is all that a text says."""
    return next((s for s, words in _PATTERNS.items() if words.fullmatch(_plain(text))), None)


def status_in(text: str) -> Status | None:
    """The status that a text mentions, as in "Deprecated since 2020"."""
    return next((s for s, words in _PATTERNS.items() if words.search(_plain(text))), None)


def _plain(text: str) -> str:
    return re.sub(r"[-_\s'’.!。]+", " ", normalize("NFKC", text).lower()).strip()
