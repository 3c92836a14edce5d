"""Parse XML without loading anything that it refers to."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from lxml import etree

from corpora.errors import DataError
from corpora.files import open_bytes

Element: TypeAlias = etree._Element
Tree: TypeAlias = etree._ElementTree

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
FORBIDDEN = re.compile("([\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff])")

# Trados embeds the whole source document as one text node, hence `huge_tree`.
# libxml2 still bounds nesting and entity expansion.
_OPTIONS: dict[str, Any] = {
    "resolve_entities": "internal",
    "load_dtd": False,
    "no_network": True,
    "huge_tree": True,
    "strip_cdata": False,
}


def parse(path: Path, stream: IO[bytes]) -> Tree:
    """Parse all of `stream`; `path` names it in errors."""
    with _reporting(path):
        return etree.fromstring(stream.read(), etree.XMLParser(**_OPTIONS)).getroottree()


def stream_elements(path: Path, *names: str) -> Iterator[Element]:
    """Yield each element with one of these names, with its ancestors but nothing before it."""
    with open_bytes(path) as stream, _reporting(path):
        for _, element in etree.iterparse(stream, tag=[f"{{*}}{n}" for n in names], **_OPTIONS):
            yield element
            for node in (element, *element.iterancestors()):
                while (parent := node.getparent()) is not None and node.getprevious() is not None:
                    del parent[0]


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
    return str(element.xpath("string()"))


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


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = " ".join(re.sub(r", (line \d+|use XML_|see xml).*", "", error.msg).split())
        raise DataError(
            f"{path}:{error.lineno or 1}: bad XML: {cause}. Correct it or export it again; "
            "its first line must name its true encoding."
        ) from error
