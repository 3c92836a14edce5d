"""The three kinds of formatted text: Word's and DrawingML's paragraphs, and Excel's strings."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from lxml import etree

from corpora.documents.office.fields import with_fields
from corpora.documents.office.passage import Passage
from corpora.documents.office.runs import (
    Content,
    Enter,
    Inline,
    Item,
    Kind,
    Leave,
    Object,
    Run,
    text_in,
    text_items,
)
from corpora.documents.office.styles import Style, StyleSheet
from corpora.formats.xml import Element, name_of, sibling_tag, storable
from corpora.text.direction import Language, source_of
from corpora.text.languages import ENGLISH, JAPANESE

_WRAPPERS = {"hyperlink", "smartTag", "fldSimple", "customXml", "dir", "bdo"}
_BREAKS = {"tab", "ptab", "br", "cr"}
_BREAKS |= {"fldChar", "instrText"}  # Of a field that goes on beyond its paragraph.
_NOTE_MARKS = {"footnoteReference", "endnoteReference", "commentReference"}
_NOTE_MARKS |= {"footnoteRef", "endnoteRef", "annotationRef"}
_DROPPED = {"proofErr", "lastRenderedPageBreak", "softHyphen"}  # Word works these out again.
_DROPPED |= {"rPh", "phoneticPr"}  # A phonetic guide means nothing above English.
# Ranges often begin in the middle of a word; they are widened to the whole paragraph.
_RANGE_STARTS = {"bookmarkStart", "commentRangeStart", "permStart"}
_RANGE_ENDS = {"bookmarkEnd", "commentRangeEnd", "permEnd"}
_LAST = _RANGE_ENDS | {"endParaRPr"}
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_LOCALES = {ENGLISH: "en-US", JAPANESE: "ja-JP"}
# The elements that must follow <lang> in Word's <rPr>.
_AFTER_LANGUAGE = "{*}eastAsianLayout", "{*}specVanish", "{*}oMath"
_LONGEST_CELL = 32_767


def vocabulary_of(element: Element) -> str:
    """Which of Office's markup languages the element is of, whether strict or transitional."""
    names = "wordprocessingml", "drawingml", "spreadsheetml"
    return next((name for name in names if f"/{name}/" in str(element.tag)), "")


def holders_in(root: Element) -> Iterator[Element]:
    """The elements that hold runs. A content control is a code in its paragraph, and a holder."""
    for element in root.iter("{*}p", "{*}sdtContent", "{*}si", "{*}is", "{*}text"):
        if vocabulary_of(element) and len(element) and not _is_data_bound(element):
            yield element


def _is_data_bound(element: Element) -> bool:
    """Whether Word fills it from elsewhere on opening, which would undo a translation."""
    controls = element.iterancestors("{*}sdt")
    return any(control.find("{*}sdtPr/{*}dataBinding") is not None for control in controls)


class Paragraph(Passage):
    """Formatted text. Each kind spells a run as <r>, with formatting in <rPr> and text in <t>."""

    def __init__(self, element: Element, styles: StyleSheet, to: Language) -> None:
        self.text_elements: list[Element] = []
        self._styles, self._to = styles, to
        self._first: list[Element] = []
        self._last: list[Element] = []
        self._vocabulary = vocabulary_of(element)
        limit = _LONGEST_CELL if self._vocabulary == "spreadsheetml" else None
        super().__init__(element, with_fields(self._items(element), to), limit)

    def write(self, content: Sequence[Content]) -> None:
        """Replace the runs. Objects are moved, not copied: a text box holds paragraphs too."""
        paragraph = self.element
        is_plain_cell = paragraph.find("{*}t") is not None and paragraph.find("{*}r") is None
        paragraph[:] = [*_properties(paragraph), *self._first]
        if is_plain_cell:
            self._add_text(paragraph, text_in(content))
            return
        parents = [paragraph]
        for each in content:
            match each:
                case Run(text, style):
                    self._add_text(self._add_run(parents[-1], style), text)
                case Object(element, style):
                    (self._add_run(parents[-1], style) if style else parents[-1]).append(element)
                case Enter(element):
                    element[:] = _properties(element)
                    parents[-1].append(element)
                    parents.append(element)
                case Leave():
                    parents.pop()
        paragraph.extend(self._last)

    def _items(self, parent: Element, style: Style | None = None) -> Iterator[Item]:
        """The runs and inline objects under an element. `style` is given inside a run."""
        for child in parent.iterchildren("*"):
            name = name_of(child)
            if name in _RANGE_STARTS | _LAST:
                (self._last if name in _LAST else self._first).append(child)
            elif name == "r":
                yield from self._items(child, self._styles.style_of(child))
            elif name in ("t", "ruby"):
                texts = [child] if name == "t" else child.findall("{*}rubyBase//{*}t")
                self.text_elements += texts
                yield from text_items("".join(t.text or "" for t in texts), style or Style())
            elif name in _WRAPPERS:
                yield Inline(Kind.OPEN, (Enter(child),))
                yield from self._items(child)
                yield Inline(Kind.CLOSE, (Leave(),))
            elif name not in _DROPPED and not name.endswith("Pr"):
                yield Inline(_kind(child), (Object(child, style),))

    def _add_run(self, parent: Element, style: Style) -> Element:
        """Append a run, marked with the target language.

        In the wrong language, English gets full-width quotes, and kanji get Chinese shapes.
        """
        run = etree.SubElement(parent, sibling_tag(parent, "r"))
        if style.properties is not None:
            run.append(properties := deepcopy(style.properties))
            if properties.get("lang", "").startswith(source_of(self._to)):
                properties.set("lang", _LOCALES[self._to])
            etree.strip_attributes(properties, "{*}hint")
        if self._to == JAPANESE and self._vocabulary == "wordprocessingml":
            _word_language(run).set(sibling_tag(run, "eastAsia"), _LOCALES[JAPANESE])
        return run

    def _add_text(self, parent: Element, text: str) -> None:
        element = etree.SubElement(parent, sibling_tag(parent, "t"))
        element.text = storable(text)
        if self._vocabulary != "drawingml":  # It keeps spaces anyway, and forbids the attribute.
            element.set(_SPACE, "preserve")


def _kind(element: Element) -> Kind:
    if name_of(element) in _BREAKS:
        return Kind.BREAK
    floats = element.find(".//{*}anchor") is not None
    return Kind.ANCHOR if floats or name_of(element) in _NOTE_MARKS else Kind.WORD


def _properties(element: Element) -> list[Element]:
    children = (child for child in element if name_of(child).endswith("Pr"))
    return [child for child in children if name_of(child) not in _DROPPED | _LAST]


def _word_language(run: Element) -> Element:
    """The <lang> of a new run, made if it is missing."""
    properties = run[0] if len(run) else etree.SubElement(run, sibling_tag(run, "rPr"))
    if (language := properties.find("{*}lang")) is None:
        language = etree.SubElement(properties, sibling_tag(run, "lang"))
        properties.extend(list(properties.iterchildren(*_AFTER_LANGUAGE)))
    return language
