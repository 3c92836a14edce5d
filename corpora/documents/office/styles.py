"""The formatting of a run, as far as it matters to a translation."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from corpora.formats.xml import Element, name_of

_PROOFING = {"lang", "altLang", "noProof", "dirty", "err", "smtClean", "smtId", "kumimoji"}
_OTHER_SCRIPTS = {"ea", "cs", "sym", "szCs", "bCs", "iCs", "charset", "family", "scheme"}
_FONTS = {"rFonts", "latin", "rFont"}
_LATIN_FACES = {"ascii", "asciiTheme", "typeface", "val"}
_OFF = {"0", "false", "off", "baseline", "noStrike"}


@dataclass(frozen=True, slots=True)
class Style:
    """A run's <rPr>, and what a reader of English would see of it."""

    properties: Element | None = None
    look: frozenset[Hashable] = frozenset()  # All but the font.
    font: str = ""
    is_hidden: bool = False
    is_struck: bool = False
    is_shifted: bool = False  # Superscript or subscript.


class StyleSheet:
    """Reads the formatting of runs, with what they take from Word's named styles."""

    def __init__(self, roots: Iterable[Element]) -> None:
        styles = (style for root in roots for style in root.iterfind("{*}style"))
        self._named = {attributes_of(style).get("styleId"): style for style in styles}

    def style_of(self, run: Element) -> Style:
        properties = run.find("{*}rPr")
        if properties is None:
            return Style()
        # DrawingML has attributes for what the others put in child elements.
        look: dict[str, Hashable] = dict(attributes_of(properties))
        font = ""
        for child in properties.iterchildren("*"):
            if name_of(child) in _FONTS:
                font = "".join(v for k, v in attributes_of(child).items() if k in _LATIN_FACES)
            else:
                look[name_of(child)] = tuple((e.tag, *sorted(e.items())) for e in child.iter("*"))
        values = attributes_of(properties)
        for each in [*reversed(list(self._inherited(properties))), properties]:
            values |= {name_of(c): attributes_of(c).get("val", "1") for c in each.iterchildren("*")}
        on = {name for name, value in values.items() if value not in _OFF}
        return Style(
            properties,
            frozenset(item for item in look.items() if item[0] not in _PROOFING | _OTHER_SCRIPTS),
            font,
            is_hidden="vanish" in on,
            is_struck=bool(on & {"strike", "dstrike"}),
            is_shifted=bool(on & {"vertAlign", "baseline", "position"}),
        )

    def _inherited(self, properties: Element) -> Iterator[Element]:
        """The <rPr> of its named style, then of those that this is based on."""
        name, seen = value_of(properties, "rStyle"), set()
        while name in self._named and name not in seen:
            seen.add(name)
            yield from self._named[name].iterfind("{*}rPr")
            name = value_of(self._named[name], "basedOn")


def attributes_of(element: Element) -> dict[str, str]:
    """An element's attributes, by their names without the namespace."""
    return {str(name).rpartition("}")[2]: str(value) for name, value in element.items()}


def value_of(parent: Element, name: str) -> str:
    """The `val` of a child element, which is how Word spells a setting."""
    child = parent.find(f"{{*}}{name}")
    return "" if child is None else attributes_of(child).get("val", "")
