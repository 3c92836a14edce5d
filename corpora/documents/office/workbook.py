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
_COMPARISON = re.compile(r"(?:LOOKUP|MATCH|[A-Z]IFS?|EXACT|UNIQUE)\(|\d(?:=|<>)[^\d\"]")
_COLUMN = re.compile(r"\[@?((?:'.|[^\[\]'])+)\]")


def free_passages(
    roots: Sequence[Element], passages: Sequence[Passage], to: Language
) -> list[Passage]:
    """The passages that no formula, filter or pivot table finds by their text.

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
        return is_sought or (passage.text not in cells and _has_formula(passage.element))

    return [passage for passage in passages if not (_is_data(passage) and is_bound(passage))]


def clashing(roots: Sequence[Element], texts: Mapping[Passage, str]) -> set[Passage]:
    """The passages whose translations would merge two texts that must differ, or split one.

    That holds for the columns of a table, and for all cells if any are looked up or grouped.
    `texts` has every passage, with its own text if that is to stay.
    """
    alike = defaultdict(list)
    for passage in filter(_is_data, texts):
        alike[_unescaped(passage.text)].append(passage)
    tables = (table for root in roots for table in root.iter("{*}tableColumns"))
    groups = [[_unescaped(column.get("name", "")) for column in table] for table in tables]
    found = set()
    for names in [*groups, list(alike)] if any(map(_compares_cells, roots)) else groups:
        spellings = {n: {_unescaped(texts[p]) for p in alike[n]} or {n} for n in names}
        uses = Counter(spelling.casefold() for n in names for spelling in spellings[n])
        for name, (first, *others) in spellings.items():
            if others or uses[first.casefold()] > 1:
                found.update(alike[name])
    return found


def recalculate_on_opening(package: Package) -> None:
    """Have Excel recalculate: formulas that use a translated cell still hold old results."""
    if any(root.find(".//{*}c[@t='str']") is not None for root in package.roots):
        for settings in (each for root in package.roots for each in root.iterfind("{*}calcPr")):
            settings.set("fullCalcOnLoad", "1")
            package.mark_edited(settings)


def strings_in(formula: Element) -> list[str]:
    """The string literals of a formula."""
    return [found["text"] for found in _STRING.finditer(formula.text or "")]


def _compares_cells(root: Element) -> bool:
    formulas = root.iter(*(f"{{*}}{name}" for name in FORMULAS))
    is_pivot = root.find(".//{*}cacheField") is not None
    return is_pivot or any(_COMPARISON.search(formula.text or "") for formula in formulas)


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


def _has_formula(value: Element) -> bool:
    return name_of(value) == "v" and value.find("../{*}f") is not None


def _is_data(passage: Passage) -> bool:
    return name_of(passage.element) in _CELLS | _COPIES


def _unescaped(text: str) -> str:
    return re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
