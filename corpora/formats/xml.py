"""Parse XML without loading anything that it refers to."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from lxml import etree

from corpora.files import open_bytes
from corpora.formats.xml_text import CONTROLS, bad_xml, decoded, with_stand_ins

Element: TypeAlias = etree._Element
Tree: TypeAlias = etree._ElementTree

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FORBIDDEN = re.compile("([\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff])")

# Trados embeds the whole source document as one text node, hence `huge_tree`.
# libxml2 still bounds nesting and entity expansion.
_OPTIONS: dict[str, Any] = {
    "encoding": "utf-8",  # Whatever the file declares: it is decoded first.
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": True,
    "strip_cdata": False,
}


def parse(path: Path, stream: IO[bytes]) -> Tree:
    """Parse all of `stream`; `path` names it in errors."""
    with _reporting(path):
        text = "".join(decoded(path, stream))
        return etree.fromstring(text.encode(), etree.XMLParser(**_OPTIONS)).getroottree()


def stream_elements(path: Path, *names: str, warns: bool = True) -> Iterator[Element]:
    """Yield each element with one of these names, with its ancestors but nothing before it.

    Control characters, which XML forbids but tools write, are let through: see `xml_text`.
    """
    parser, controls = etree.XMLPullParser(tag=[f"{{*}}{name}" for name in names], **_OPTIONS), 0
    with open_bytes(path) as stream, _reporting(path):
        for text, count in map(with_stand_ins, decoded(path, stream)):
            controls += count
            parser.feed(text.encode())
            yield from _parsed(parser)
        parser.close()
        yield from _parsed(parser)
    if controls and warns:
        logging.getLogger("ebmt").warning(
            "%s: kept %d control character%s that XML forbids.",
            path,
            controls,
            "s" * (controls > 1),
        )


def serialize(tree: Tree) -> bytes:
    """The document as UTF-8, with a declaration."""
    declaration = '<?xml version="1.0" encoding="UTF-8"?>'
    return f"{declaration}\n{etree.tostring(tree, encoding='unicode')}\n".encode()


def name_of(element: Element) -> str:
    """The tag without its namespace; empty for a comment or processing instruction."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def sibling_tag(element: Element, name: str) -> str:
    """The tag `name` in the element's namespace."""
    return element.tag.removesuffix(name_of(element)) + name


def text_of(element: Element) -> str:
    """All the text inside."""
    return str(element.xpath("string()")).translate(CONTROLS)


def line_of(element: Element) -> int:
    """The line of the start tag."""
    return element.sourceline or 0  # type: ignore[return-value]


def inherited(element: Element | None, attribute: str) -> str:
    """The attribute's value on the element or its nearest ancestor that has one."""
    while element is not None:
        if value := element.get(attribute):
            return value
        element = element.getparent()
    return ""


def storable(text: str) -> str:
    """Replace the characters that XML cannot hold."""
    return FORBIDDEN.sub("\ufffd", text)


def append_text(parent: Element, text: str) -> None:
    """Add text after the last child."""
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def _parsed(parser: etree.XMLPullParser) -> Iterator[Element]:
    for _, element in parser.read_events():
        assert isinstance(element, Element)
        yield element
        for node in (element, *element.iterancestors()):
            while (parent := node.getparent()) is not None and node.getprevious() is not None:
                del parent[0]


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = " ".join(re.sub(r", (line \d+|use XML_|see xml).*", "", error.msg).split())
        raise bad_xml(path, error.lineno or 1, cause) from error
