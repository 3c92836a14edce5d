"""Reading Translation Memory eXchange, versions 1.1 to 1.4. Each pair keeps its whole unit."""

from collections.abc import Container, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from corpora.formats import xml
from corpora.formats.xml import Element
from corpora.memory import tmx_units
from corpora.memory.tmx_units import ADDED, DOCUMENT
from corpora.pair import Pair, Unit
from corpora.skip import Draft, Entry, Skip
from corpora.text.languages import ENGLISH, JAPANESE, require_both

_UNCONFIRMED = {"Draft", "RejectedTranslation", "RejectedSignOff"}  # As Trados exports them.
_MACHINE_AUTHOR = "MT!"  # The customary user name of machine translation.


def read(path: Path, encoding: str) -> Iterator[Entry]:
    """Read each unit's first Japanese and first English variant. XML names its own encoding."""
    held: set[str] = set()
    for number, unit in enumerate(xml.stream_elements(path, "tu"), 1):
        held.update(map(tmx_units.language_code, unit.iterfind("{*}tuv")))
        yield _entry(unit, number)
    require_both(path, held)


def read_others(path: Path, used: Container[int]) -> Iterator[Pair]:
    """The header, and each unit whose number is not among `used`. Their texts may be empty."""
    number = 0
    for element in xml.stream_elements(path, "header", "tu", warns=False):
        if xml.name_of(element) == "header":
            yield Pair("", "", unit=Unit(0, tmx_units.serialized(element)))
        elif (number := number + 1) not in used:
            yield _pair(element, number)


def _entry(unit: Element, number: int) -> Entry:
    segments = tmx_units.segments_of(unit)
    if segments.keys() != {JAPANESE, ENGLISH}:
        return Skip.LANGUAGES
    pair = _pair(unit, number)
    if _MACHINE_AUTHOR in map(_last_author, segments.values()):
        return Draft(pair, Skip.MACHINE)
    is_unconfirmed = _properties(unit).get("x-ConfirmationLevel") in _UNCONFIRMED
    return Draft(pair, Skip.FUZZY) if is_unconfirmed else pair


def _pair(unit: Element, number: int) -> Pair:
    properties, segments = _properties(unit), tmx_units.segments_of(unit)
    texts = tmx_units.texts_of(segments)
    parts = (
        unit,
        *(variant for each in segments.values() for variant in each.iterancestors("{*}tuv")),
    )
    dates = [part.get(name, "") for part in parts for name in ("creationdate", "changedate")]
    return Pair(
        texts.get(JAPANESE, "").strip(),
        texts.get(ENGLISH, "").strip(),
        properties.get(DOCUMENT, ""),
        line=xml.line_of(unit),
        date=max(map(_seconds, [*dates, properties.get(ADDED, "")])),
        added=ADDED in properties,
        unit=Unit(number, tmx_units.serialized(unit)),
    )


def _properties(unit: Element) -> dict[str | None, str]:
    return {prop.get("type"): prop.text or "" for prop in unit.iterfind("{*}prop")}


def _last_author(segment: Element) -> str:
    return xml.inherited(segment, "changeid") or xml.inherited(segment, "creationid")


def _seconds(date: str) -> int:
    """An ISO 8601 date in seconds since 1970. Anything else counts as no date, which is 0."""
    with suppress(ValueError):
        moment = datetime.fromisoformat(date.strip())
        return max(0, int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()))
    return 0
