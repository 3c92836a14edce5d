"""What must not be translated in a workbook, if its formulas and tables are to go on working."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fnmatch import translate as glob_pattern

from corpora.documents.office.package import Package
from corpora.documents.office.passage import Passage
from corpora.formats.xml import Element, name_of
from corpora.text.direction import Language, has_source_letters

FORMULAS = {"f", "formula", "formula1", "formula2", "definedName"}
FORMULAS |= {"calculatedColumnFormula", "totalsRowFormula"}

_CELLS = {"si", "is"}
_COPIES = {"v", "pt", "tableColumn"}  # These repeat the text of a cell.
_CRITERIA = {"filter": "val", "customFilter": "val", "cacheField": "name"}
_STRING = re.compile(r'(?P<search>(?:SEARCH|FIND)B?\()?"(?P<text>(?:[^"]|"")*)"')
_COLUMN = re.compile(r"\[@?((?:'.|[^\[\]'])+)\]")


def free_passages(
    roots: Sequence[Element], passages: Sequence[Passage], to: Language
) -> list[Passage]:
    """Those that no formula, filter or pivot table finds by its text.

    With 完了 translated, COUNTIF(A:A, "完了") would count nothing. The result kept with a formula
    is translated only where it repeats a cell, as it will again once Excel recalculates.
    """
    names, patterns = set[str](), set[str]()
    criteria = (each for root in roots for each in _criteria(root))
    for criterion in (each for each in criteria if has_source_letters(each, to)):
        names.add(criterion.casefold())
        if "*" in criterion or "?" in criterion:
            patterns.add(glob_pattern(criterion.replace("[", "[[]")))
    wildcards = re.compile("|".join(patterns) or "(?!)", re.IGNORECASE)
    cells = {passage.text for passage in passages if name_of(passage.element) in _CELLS}

    def is_bound(passage: Passage) -> bool:
        text = _unescaped(passage.text)
        is_sought = text.casefold() in names or wildcards.match(text) is not None
        is_computed = passage.element.find("../{*}f") is not None and passage.text not in cells
        return _is_data(passage) and (is_sought or is_computed)

    return [passage for passage in passages if not is_bound(passage)]


def clashing_headers(texts: Mapping[Passage, str]) -> set[Passage]:
    """Excel wants the columns of a table named unlike each other, and just as their cells are.

    `texts` has every passage, with its own text if that is to stay.
    """
    alike = defaultdict(list)
    for passage in filter(_is_data, texts):
        alike[_unescaped(passage.text)].append(passage)
    clashing = set()
    for table in {p.element.getparent() for p in texts if name_of(p.element) == "tableColumn"}:
        assert table is not None
        names = [_unescaped(column.get("name", "")) for column in table]
        spellings = {n: {_unescaped(texts[p]) for p in alike[n]} or {n} for n in names}
        uses = Counter(spelling.casefold() for n in names for spelling in spellings[n])
        for name, (first, *others) in spellings.items():
            if others or uses[first.casefold()] > 1:
                clashing.update(alike[name])
    return clashing


def recalculate_on_opening(package: Package) -> None:
    """Formulas that build on a translated cell still hold their old results."""
    if any(root.find(".//{*}c[@t='str']") is not None for root in package.roots):
        for settings in (each for root in package.roots for each in root.iterfind("{*}calcPr")):
            settings.set("fullCalcOnLoad", "1")
            package.mark_edited(settings)


def strings_in(formula: Element) -> list[str]:
    """The string literals."""
    return [found["text"] for found in _STRING.finditer(formula.text or "")]


def _criteria(root: Element) -> Iterator[str]:
    for element in root.iter(*(f"{{*}}{name}" for name in _CRITERIA)):
        yield _unescaped(element.get(_CRITERIA[name_of(element)], ""))
    for formula in root.iter(*(f"{{*}}{name}" for name in FORMULAS)):
        for column in _COLUMN.findall(formula.text or ""):
            yield _unescaped(re.sub("'(.)", r"\1", column))
        for found in _STRING.finditer(formula.text or ""):
            text = found["text"].replace('""', '"')
            yield f"*{text}*" if found["search"] else text.lstrip("<>=")
            yield from (choice.strip() for choice in text.split(","))  # A drop-down list.


def _is_data(passage: Passage) -> bool:
    return name_of(passage.element) in _CELLS | _COPIES


def _unescaped(text: str) -> str:
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
