"""The Japanese of an Office file that is never offered for translation, so that it is counted."""

from collections.abc import Iterator, Sequence

from corpora.documents.office.labels import Label
from corpora.documents.office.lists import lettered_formats
from corpora.documents.office.paragraphs import Paragraph
from corpora.documents.office.passage import Passage
from corpora.documents.office.styles import attributes_of
from corpora.documents.office.workbook import FORMULAS, strings_in
from corpora.formats.xml import Element, name_of
from corpora.text.script import has_japanese

# Attributes that a reader sees, but that formulas or stored values depend on.
_NAMES = {"sheet": "name", "numFmt": "formatCode", "listEntry": "val", "slicer": "caption"}
# Elements whose text is a name or an instruction, and no part of what the file says.
_UNSEEN = {"instrText", "creator", "lastModifiedBy", "author", "keywords", "category"}
_READINGS = ("{*}rPh", "{*}rt")


def leftovers(roots: Sequence[Element], passages: Sequence[Passage]) -> set[str]:
    """The distinct texts that are in no segment. Any that is not known to be unseen counts."""
    read = {t for p in passages if isinstance(p, Paragraph) for t in p.text_elements}
    read |= {p.element for p in passages if isinstance(p, Label) and not p.attribute}
    texts = {text for passage in passages for text in passage.sealed_texts}
    texts |= {
        text for root in roots for element in root.iter("*") for text in _texts(element, read)
    }
    return set(filter(has_japanese, texts)) | lettered_formats(roots)


def _texts(element: Element, read: set[Element]) -> Iterator[str]:
    name, text = name_of(element), element.text or ""
    if name in _NAMES:
        yield attributes_of(element).get(_NAMES[name], "")
    elif not has_japanese(text) or element in read or name in _UNSEEN:
        return
    elif name in FORMULAS:
        yield from strings_in(element)
    elif next(element.iterancestors(*_READINGS), None) is None:
        yield text
