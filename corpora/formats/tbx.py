"""TermBase eXchange, versions 2 and 3."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from corpora.formats import xml
from corpora.terms import Status, TermPair, status_in
from corpora.text.languages import ENGLISH, JAPANESE, language_of, require_both

SUFFIXES = (".tbx", ".xml")

# A data category is a `type` in TBX's DCA style, and an element's name in its DCT style.
_STATUS = re.compile(
    "(?:administrative|usage|term)? ?status|normativeAuthorization|forbidden", re.IGNORECASE
)
_NOTE_GROUPS = ("termNoteGrp", "descripGrp", "adminGrp")


def read(path: Path) -> Iterator[TermPair]:
    """Each Japanese term of a concept with each English one.

    A term of the source language counts whatever its own status, since texts may still have it.
    """
    held: set[str] = set()
    for concept in xml.stream_elements(path, "termEntry", "conceptEntry"):
        terms = defaultdict[str, list[xml.Element]](list)
        for term in concept.iterfind(".//{*}term"):
            held.add(code := xml.inherited(term, xml.LANG))
            terms[language_of(code)].append(term)
        for english in terms[ENGLISH]:
            text, status = xml.text_of(english), _status(english, concept)
            for term in terms[JAPANESE]:
                yield TermPair(xml.text_of(term), text, status, _status(term, concept))
    require_both(path, held)


def _status(term: xml.Element, concept: xml.Element) -> Status:
    """The worst that is said of a term, of its language section, or of its concept."""
    found: list[Status | None] = []
    for holder in term.iterancestors():
        found += map(status_in, _statuses_of(holder))
        if holder is concept:
            break
    return max(filter(None, found), default=Status.UNMARKED)


def _statuses_of(holder: xml.Element) -> Iterator[str]:
    flags = holder.get("weblate-flags", "").split(",")
    yield from (flag for flag in flags if flag.strip() == "forbidden")
    for child in holder.iterchildren("{*}*"):
        category, value = child.get("type") or xml.name_of(child), xml.text_of(child).strip()
        if xml.name_of(child) in _NOTE_GROUPS:
            yield from _statuses_of(child)
        elif _STATUS.fullmatch(category):
            yield category if value.lower() == "true" else value  # Phrase has forbidden: true.
