"""Writing TMX 1.4. A unit that was read from TMX is written as it was read."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from importlib.metadata import version
from itertools import pairwise
from typing import IO

from lxml import etree

from corpora.formats.xml import Element
from corpora.memory.scored import notes_on
from corpora.memory.tmx_units import ADDED, new_unit
from corpora.pair import Pair, Unit
from corpora.text.languages import ENGLISH, JAPANESE

_LAST_DATE = 253_402_300_799  # The end of the year 9999.


def write(pairs: Iterable[Pair], stream: IO[bytes], unused: Iterable[Pair] = ()) -> int:
    """Write and count the pairs. `unused` are their files' headers and other units."""
    headers, waiting = list[Unit](), defaultdict[str, deque[Unit]](deque)
    for each in unused:
        assert each.unit is not None
        (headers if each.unit.is_header else waiting[each.origin]).append(each.unit)
    stream.write(b'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n')
    stream.write(f"{etree.tostring(_header(headers), encoding='unicode')}\n<body>\n".encode())
    count = 0
    for pair, following in pairwise([*pairs, None]):
        assert pair is not None
        units = _around(pair, waiting[pair.origin], following)
        stream.writelines(f"{unit}\n".encode() for unit in units)
        count += 1
    stream.writelines(f"{unit.xml}\n".encode() for units in waiting.values() for unit in units)
    stream.write(b"</body>\n</tmx>\n")
    return count


def _around(pair: Pair, waiting: deque[Unit], following: Pair | None) -> Iterator[str]:
    """The pair's unit, and those of the waiting ones that stood next to it in its file."""
    while waiting and pair.unit and waiting[0].number < pair.unit.number:
        yield waiting.popleft().xml
    yield _unit(pair)
    while waiting and not (following and following.origin == pair.origin):
        yield waiting.popleft().xml


def _unit(pair: Pair) -> str:
    if pair.unit and not pair.added:
        return pair.unit.xml
    date = f"{datetime.fromtimestamp(min(pair.date, _LAST_DATE), UTC):%Y%m%dT%H%M%SZ}"
    if pair.unit:
        unit = etree.fromstring(pair.unit.xml)
    else:
        unit = new_unit(pair, {f"x-{name}": note for name, note in notes_on(pair).items()}, {})
        unit.attrib.update({"changedate": date} if pair.date else {})
    if pair.added:
        unit.insert(0, mark := etree.Element("prop", type=ADDED))
        mark.text = date
    return etree.tostring(unit, encoding="unicode")


def _header(read: Sequence[Unit]) -> Element:
    """The first header that was read, with the notes and properties of all.

    Tools define their fields there, and units leave to it what they do not say themselves.
    """
    header = etree.Element(
        "header",
        {
            "creationtool": "ebmt",
            "creationtoolversion": version("ebmt"),
            "o-tmf": "ebmt",
            "segtype": "sentence",
            "datatype": "plaintext",
            "adminlang": ENGLISH,
            "srclang": JAPANESE,
        },
    )
    headers = [etree.fromstring(each.xml) for each in read]
    header.attrib.update(dict(headers[0].attrib) if headers else {})
    if len({each.get("srclang", "").lower() for each in headers}) > 1:
        header.set("srclang", "*all*")
    children = (child for each in headers for child in each)
    header.extend({etree.tostring(child, with_tail=False): child for child in children}.values())
    return header
