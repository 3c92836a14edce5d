"""The text of an Office file that is never offered for translation, so that it is counted."""

from collections.abc import Iterator, Sequence

from corpora.documents.office.labels import Label
from corpora.documents.office.lists import lettered_formats
from corpora.documents.office.paragraphs import Paragraph
from corpora.documents.office.passage import Passage
from corpora.documents.office.styles import attributes_of
from corpora.documents.office.workbook import FORMULAS, strings_in
from corpora.formats.xml import Element, name_of
from corpora.text.direction import Language, has_source_letters, is_source
from corpora.text.languages import ENGLISH

# Attributes that a reader sees, but that formulas or stored values depend on.
_NAMES = {"sheet": "name", "numFmt": "formatCode", "listEntry": "val", "slicer": "caption"}
# Elements whose text is a name or an instruction, and no part of what the file says.
_UNSEEN = {"instrText", "creator", "lastModifiedBy", "author", "keywords", "category"}
_SEEN = {"t", *FORMULAS, *_NAMES} - {"numFmt"}
_READINGS = ("{*}rPh", "{*}rt")


def leftovers(roots: Sequence[Element], passages: Sequence[Passage], to: Language) -> set[str]:
    """The distinct texts that are in no segment.

    Any Japanese counts unless it is known to be unseen. Settings are in Latin letters too, so
    English counts only where it is known to be seen.
    """
    read = {t for p in passages if isinstance(p, Paragraph) for t in p.text_elements}
    read |= {p.element for p in passages if isinstance(p, Label) and not p.attribute}
    texts = {text for passage in passages for text in passage.sealed_texts}
    names = ["*"] if to == ENGLISH else [f"{{*}}{name}" for name in _SEEN]
    texts |= {
        text
        for root in roots
        for element in root.iter(*names)
        for text in _texts(element, read, to)
    }
    found = {text for text in texts if is_source(text, to)}
    return found | lettered_formats(roots) if to == ENGLISH else found


def _texts(element: Element, read: set[Element], to: Language) -> Iterator[str]:
    name, text = name_of(element), element.text or ""
    if name in _NAMES:
        yield attributes_of(element).get(_NAMES[name], "")
    elif not has_source_letters(text, to) or element in read or name in _UNSEEN:
        return
    elif name in FORMULAS:
        yield from strings_in(element)
    elif next(element.iterancestors(*_READINGS), None) is None:
        yield text
