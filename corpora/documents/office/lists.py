"""How Word counts and labels the items of a list."""

import re
from collections.abc import Iterator, Sequence

from corpora.documents.office.package import Package
from corpora.documents.office.styles import attributes_of, value_of
from corpora.formats.xml import Element

_NUMERALS = {"decimalFullWidth", "decimalFullWidth2", "ideographDigital"}
_NUMERALS |= {"japaneseCounting", "japaneseDigitalTenThousand", "japaneseLegal"}
_LETTERS = {"aiueo", "aiueoFullWidth", "iroha", "irohaFullWidth"}
_LETTERS |= {"ideographTraditional", "ideographZodiac", "ideographZodiacTraditional"}
_DIVISIONS = {
    "編": "Part", "部": "Part", "章": "Chapter", "節": "Section", "款": "Subsection",
    "条": "Article", "項": "Paragraph", "号": "Item",
}  # fmt: skip
_DIVISION = re.compile(rf"第\s*(%\d)\s*([{''.join(_DIVISIONS)}])\s*")


def name_divisions(package: Package) -> set[str]:
    """Make 第%1条 into Article %1, by convention. Returns the labels as they were."""
    named = set()
    for level in _all(package.roots, "lvlText"):
        for attribute, label in ((str(name), str(value)) for name, value in level.items()):
            if label and not _DIVISION.sub("", label):
                names = (f"{_DIVISIONS[unit]} {code}" for code, unit in _DIVISION.findall(label))
                level.set(attribute, " ".join(names) + " " * label[-1].isspace())
                package.mark_edited(level)
                named.add(label)
    return named


def count_in_digits(package: Package) -> None:
    """Make 一, 二, 三 into 1, 2, 3."""
    for numbering in _all(package.roots, "numFmt"):
        for attribute, value in numbering.items():
            if value in _NUMERALS:
                numbering.set(attribute, "decimal")
                package.mark_edited(numbering)


def lettered_formats(roots: Sequence[Element]) -> set[str]:
    """The formats in use that count in Japanese letters. The text may cite these, so they stay."""
    lists = {
        attributes_of(n).get("numId"): value_of(n, "abstractNumId") for n in _all(roots, "num")
    }
    used = {
        (lists.get(value_of(p, "numId")), value_of(p, "ilvl") or "0") for p in _all(roots, "numPr")
    }
    return _LETTERS & {
        value_of(level, "numFmt")
        for definition in _all(roots, "abstractNum")
        for level in definition.iterfind("{*}lvl")
        if (attributes_of(definition).get("abstractNumId"), attributes_of(level).get("ilvl"))
        in used
    }


def _all(roots: Sequence[Element], name: str) -> Iterator[Element]:
    return (element for root in roots for element in root.iter(f"{{*}}{name}"))
