"""The segments of XLIFF 1.2 and 2.0 and their status, for reading and for filling."""

from collections.abc import Iterator
from dataclasses import dataclass

from corpora.formats import phrase
from corpora.formats.inline import Piece, plain
from corpora.formats.xml import LANG, Element, inherited
from corpora.formats.xml_inline import read_pieces, read_wording
from corpora.skip import Skip
from corpora.text.direction import is_source, target_of
from corpora.text.languages import ENGLISH

SUFFIXES = (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")
UNITS = ("trans-unit", "unit")
MEMOQ_STATUS = "{MQXliff}status"
MACHINE_SUBSTATE = "ebmt:machine"

_CONFIRMED = {
    *("translated", "reviewed", "signed-off", "final"),
    *("Translated", "ApprovedTranslation", "ApprovedSignOff"),  # Trados
    *("ManuallyConfirmed", "Reviewer1Confirmed", "Reviewer2Confirmed", "Proofread"),  # memoQ
}
_FALSE = {"", "0", "false", "no"}
_UNTRANSLATED = {"new", "needs-translation", "NotStarted"}
_MACHINE = {"mt-suggestion", "leveraged-mt", "mt", "nmt", "MachineTranslated", MACHINE_SUBSTATE}


@dataclass(frozen=True, slots=True)
class Segment:
    """A <source> and its <target>, or in segmented XLIFF 1.2 a <mrk> in each."""

    unit: Element
    holder: Element  # The parent of <source>: the unit in 1.2, a <segment> in 2.0.
    source: Element
    target: Element | None

    @property
    def trados_status(self) -> Element | None:
        """The <sdl:seg> that describes this segment."""
        mid = self.source.get("mid", "").replace("_x0020_", " ")
        return next((s for s in self.unit.iterfind("{*}seg-defs/*") if s.get("id") == mid), None)

    @property
    def is_phrase(self) -> bool:
        """Whether Phrase wrote it."""
        return phrase.NAMESPACE in self.unit.nsmap.values()

    @property
    def is_locked(self) -> bool:
        """Whether Trados, memoQ or Phrase has locked it."""
        own = self.unit.get("{MQXliff}locked", ""), self.unit.get(phrase.LOCKED, "")
        return not {inherited(self.trados_status, "locked"), *own} <= _FALSE

    @property
    def source_pieces(self) -> list[Piece]:
        """The source with all that its target should repeat."""
        return self._with_codes(read_pieces(self.source))

    def wording(self, side: Element | None) -> list[Piece]:
        """The source or the target, without comments and revision marks."""
        return [] if side is None else self._with_codes(read_wording(side))

    @property
    def is_translatable(self) -> bool:
        """Whether the nearest `translate` attribute allows translating it."""
        return inherited(self.unit, "translate") != "no"

    @property
    def is_blank(self) -> bool:
        """Whether the target is missing, empty, or an unconfirmed copy of the source's words."""
        text = plain(self.wording(self.target)).strip()
        is_copy = text == plain(self.wording(self.source)).strip() and is_source(
            text, target_of(*declared_languages(self.unit)) or ENGLISH
        )
        return not text or (is_copy and self._state() not in _CONFIRMED)

    def objection(self) -> Skip | None:
        """Why the target is not a translation that someone stands behind."""
        state = self._state()
        if self.is_blank or not self.is_translatable or state in _UNTRANSLATED:
            return Skip.UNTRANSLATED
        if state in _CONFIRMED:
            return None
        origins = {
            state,
            self.holder.get("subState"),
            inherited(self.target, "state-qualifier"),
            inherited(self.trados_status, "origin"),
            self.unit.get(phrase.ORIGIN),
        }
        if origins & _MACHINE:
            return Skip.MACHINE
        return Skip.FUZZY if state else None

    def _state(self) -> str:
        """The workflow state. A tool's own comes first: it leaves the standard one stale."""
        if (status := self.trados_status) is not None:
            return status.get("conf", "Draft")
        if (step := self.unit.get(phrase.CONFIRMED)) is not None:
            return "initial" if step in _FALSE else "translated"
        if self.unit.get("approved") == "yes":
            return "final"
        return self.unit.get(MEMOQ_STATUS) or inherited(self.target, "state")

    def _with_codes(self, pieces: list[Piece]) -> list[Piece]:
        return phrase.with_codes(pieces) if self.is_phrase else pieces


def segments_of(unit: Element) -> Iterator[Segment]:
    """The segments of a <trans-unit> or <unit>."""
    for holder in unit.findall("{*}segment") or [unit]:
        source, target = holder.find("{*}source"), holder.find("{*}target")
        sources, targets = marks_in(holder.find("{*}seg-source")), marks_in(target)
        if sources and (targets or target is None or not plain(read_wording(target)).strip()):
            yield from (Segment(unit, holder, s, targets.get(mid)) for mid, s in sources.items())
        elif source is not None:
            yield Segment(unit, holder, source, target)


def marks_in(element: Element | None) -> dict[str, Element]:
    """The segment markers of XLIFF 1.2, by id."""
    marks = [] if element is None else element.iterfind(".//{*}mrk[@mtype='seg']")
    return {mark.get("mid", ""): mark for mark in marks}


def declared_languages(unit: Element) -> tuple[str, str]:
    """The source and target codes; the target's may be empty."""
    target = unit.find("{*}target")
    return (
        inherited(unit, "source-language") or inherited(unit, "srcLang"),
        inherited(unit, "target-language")
        or inherited(unit, "trgLang")
        or ("" if target is None else target.get(LANG, "")),
    )
