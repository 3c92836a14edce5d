"""Choose a table's columns: as the user names them, or else by header, or else by script."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any, NamedTuple

from corpora.errors import DataError
from corpora.memory import labels
from corpora.memory.labels import OTHER_LANGUAGE, SIDES
from corpora.text.languages import ENGLISH, JAPANESE, japanese_share, lacking_language

# The Japanese, the English and perhaps a third column: "日本語,英語（新）", "B,D" or (2, 4).
ColumnNames = str | Sequence[str | int]
ColumnChoices = ColumnNames | Mapping[Any, ColumnNames]  # For all tables, or by file or folder.

_LETTERS = re.compile("[A-Z]{1,2}")
_MINOR = 3  # A column with this many times fewer texts than the pairs holds notes or categories.


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns to take from a table, as indices from 0."""

    japanese: int
    english: int
    third: int | None = None  # A memory's document or a glossary's status, where no label says so.
    labelled: dict[str, int] = field(default_factory=dict)  # The first column of each role.


class NoColumns(Exception):
    """The table lacks a column that is needed. The message says which, and what to do."""


class Doubt(Exception):
    """Several columns could hold one language. The message says which, and what to do."""


class _Amounts(NamedTuple):
    """How many different texts a column has: in all, and in each language."""

    texts: int
    ja: float
    en: float


def find_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Columns:
    """Choose columns from the header, which may be empty, and a sample of the rows."""
    cells = [column[:-1] for column in zip_longest(*rows, [""] * len(header), fillvalue="")]
    amounts = [_amounts(column) for column in cells]
    japanese, english = _candidates(header, amounts)
    if not (japanese and english):
        raise _lacking(header)
    is_plain = not header and len(cells) <= 3 and {japanese[0], english[0]} == {0, 1}
    if is_plain:
        return Columns(japanese[0], english[0], 2)
    for language, rivals in ("Japanese", japanese), ("English", english):
        if len({cells[i] for i in rivals}) > 1:
            names = " or ".join(name_of(i, header) for i in rivals)
            raise Doubt(
                f"the {language} could be in column {names}. Name the Japanese and "
                f"English columns, as in --columns {_letter(japanese[-1])},{_letter(english[-1])}."
            )
    return Columns(japanese[0], english[0], None, _labelled(header))


def named_columns(names: Sequence[str], header: Sequence[str], width: int) -> Columns:
    """The columns that the user has named, each by its label, its letter or its number."""
    found = []
    for name in names:
        places = places_of(name, header) or _position(name)
        if not places or places[0] >= width:
            held = ", ".join(name_of(i, header) for i in range(width))
            raise NoColumns(f"there is no column {name}, only {held}. Correct --columns.")
        if len(places) > 1:
            letters = " or ".join(map(_letter, places))
            raise Doubt(f"several columns are called {name}. Give --columns a letter: {letters}.")
        found.append(places[0])
    if len(set(found)) < len(found):
        raise Doubt("one column is named twice. Give --columns the Japanese, then the English.")
    return Columns(found[0], found[1], found[2] if found[2:] else None, _labelled(header))


def split_names(names: ColumnNames) -> list[str]:
    """The column names of a `--columns` value: two, three or none."""
    listed = re.split("[,，]", names) if isinstance(names, str) and names else names
    found = [str(name).strip() for name in listed]
    if len(found) not in (0, 2, 3) or not all(found):
        raise DataError(
            f"cannot take the columns {','.join(found)}. Name the Japanese and the English, as B,C."
        )
    return found


def places_of(name: str, header: Sequence[str]) -> list[int]:
    """The columns that have this label."""
    wanted = labels.folded(name)
    return [i for i, label in enumerate(header) if labels.folded(label) == wanted]


def name_of(column: int, header: Sequence[str]) -> str:
    """A column as a message shows it: B (英語)."""
    label = " ".join("".join(header[column : column + 1]).split())
    return _letter(column) + f" ({label})" * bool(label)


def is_wording(cell: str) -> bool:
    """Whether a cell holds words in the Latin script, rather than a number, a key or a code."""
    is_key = " " not in cell and re.search(r"[\d_]|\w[./]\w\w|^(ja|en)\b", cell)
    return bool(re.search("[A-Za-z]", cell)) and not is_key and japanese_share(cell) < 0.5


def _candidates(header: Sequence[str], amounts: list[_Amounts]) -> tuple[list[int], list[int]]:
    """The columns that could be the Japanese, and those that could be the English."""
    roles = [labels.role_of(label) for label in header] + [None] * (len(amounts) - len(header))
    sides = [i for i, role in enumerate(roles) if role in SIDES]
    # Beside a third language, script cannot tell English from French, or Japanese from Chinese.
    unknown = [i for i, role in enumerate(roles) if role is None and OTHER_LANGUAGE not in roles]
    enough = min(max(each.ja for each in amounts), max(each.en for each in amounts)) / _MINOR

    def holding(language: str, columns: Iterable[int], least: float) -> list[int]:
        """The columns in a language. A tie goes to Japanese, which often quotes Latin words."""
        is_japanese = language == JAPANESE
        return [
            i
            for i in columns
            if getattr(amounts[i], language) > least
            and (amounts[i].ja >= amounts[i].en) == is_japanese
        ]

    def of(language: str) -> list[int]:
        if not (named := [i for i, role in enumerate(roles) if role == language]):
            return holding(language, sides, 0) or holding(language, unknown, enough)
        plain = [i for i in named if labels.is_plain(header[i])]
        filled = [i for i in named if getattr(amounts[i], language)]
        rivals = [] if plain else holding(language, sides, 0)
        return sorted(filled + rivals) or (plain or named)[:1]

    japanese, english = of(JAPANESE), of(ENGLISH)
    filled = [i for i in sides + unknown if amounts[i].texts]
    if (japanese and english) or len(filled) != 2 or {JAPANESE, ENGLISH} & set(roles):
        return japanese, english
    # Of just two columns, the more Japanese one will do, even beside numbers: 三 is 3.
    first, second = sorted(filled, key=lambda i: amounts[i].en - amounts[i].ja)
    is_english = amounts[second].en or not amounts[second].ja
    return ([first], [second]) if amounts[first].ja and is_english else ([], [])


def _amounts(cells: Iterable[str]) -> _Amounts:
    """Count a column's texts. One is wholly Japanese once a quarter of its letters are."""
    texts = {cell for cell in cells if cell.strip()}
    shares = {text: min(1, 4 * japanese_share(text)) for text in texts}
    english = sum(1 - shares[text] / 2 for text in texts if is_wording(text))
    return _Amounts(len(texts), sum(shares.values()), english)


def _labelled(header: Sequence[str]) -> dict[str, int]:
    roles = [labels.role_of(label) for label in header]
    return {role: roles.index(role) for role in roles if role}


def _lacking(header: Sequence[str]) -> NoColumns:
    if OTHER_LANGUAGE in _labelled(header):
        languages = JAPANESE, ENGLISH, OTHER_LANGUAGE, *SIDES
        return NoColumns(lacking_language(c for c in header if labels.role_of(c) in languages))
    return NoColumns(
        "found no column of Japanese beside one of English. "
        "Name them with --columns or as ja and en in a header, or check --encoding."
    )


def _letter(column: int) -> str:
    return (_letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _position(name: str) -> list[int]:
    if name.isdecimal():
        return [int(name) - 1] if int(name) else []
    if _LETTERS.fullmatch(name := name.upper()):
        return [sum(26**i * (ord(letter) - 64) for i, letter in enumerate(name[::-1])) - 1]
    return []
