"""Find the Japanese, English and document columns of a table, by header or else by script."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from corpora.text.languages import ENGLISH, JAPANESE, japanese_share

_LABELS = {
    JAPANESE: "ja jp jpn jap japanese 日本語 和文 日本文 日文 和訳 日本語訳 日",
    ENGLISH: "en eng english 英語 英文 英訳 英語訳 英",
    "other": "de es fr it ko nl pt ru th vi zh chinese dutch french german italian korean "
    "portuguese russian spanish thai vietnamese 中国語 韓国語 フランス語 ドイツ語 スペイン語",
    "source": "source src original 原文 原語",
    "target": "target tgt trg translation 訳文 訳語 訳 翻訳",
    "document": "document doc docid documents 文書 文書名 ドキュメント",
}
_ROLES = {word: role for role, words in _LABELS.items() for word in words.split()}
_QUALIFIERS = {"text", "sentence", "segment", "term", "string", "us", "gb", "uk", "cn", "用語"}


@dataclass(frozen=True, slots=True)
class Columns:
    """Indices from 0."""

    japanese: int
    english: int
    document: int | None = None


def role_of(label: str) -> str | None:
    """What a header cell such as "ja-JP", "Source (English)" or "doc_id" says its column holds."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", label))
    words = set(re.findall(r"[^\W_]+", spaced.lower())) - _QUALIFIERS
    if words - {"id", "name"} in ({"document"}, {"doc"}):
        return "document"
    if not words <= _ROLES.keys():
        return None
    roles = {_ROLES[word] for word in words}
    return next((role for role in _LABELS if role in roles), None)


def is_header(cells: Sequence[str]) -> bool:
    """Two different roles make a header; 英語 beside "English" is a translation."""
    roles = {role_of(cell) for cell in cells} - {None}
    return len(roles if roles & {JAPANESE, ENGLISH} else roles - {"document"}) >= 2


def find_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> Columns | None:
    """Choose columns from the header, which may be empty, and a sample of the rows."""
    roles = [role_of(cell) for cell in header]
    cells = list(zip_longest(*rows, [""] * len(header), fillvalue=""))
    named = {role: roles.index(role) for role in roles}
    free = [i for i in range(len(cells)) if i >= len(roles) or roles[i] is None]
    if "other" in named:  # Script cannot tell English from French, or Japanese from Chinese.
        free = []
    sides = [i for i, role in enumerate(roles) if role in ("source", "target")]
    free = sides if len(sides) >= 2 else sides + free
    japanese = named.get(JAPANESE, _japanese_column({i: cells[i] for i in free}))
    if japanese is None:
        return None
    others = {i: cells[i] for i in free if i != japanese}
    english = named.get(ENGLISH, _english_column(others, japanese))
    if english is None:
        return None
    plain = not header and {japanese, english} == {0, 1} and len(cells) <= 3
    return Columns(japanese, english, 2 if plain else named.get("document"))


def _japanese_column(columns: dict[int, tuple[str, ...]]) -> int | None:
    """The first that is fairly Japanese: later ones are comments or document names."""
    scores = {i: sum(map(japanese_share, cells)) for i, cells in columns.items()}
    return next((i for i, score in scores.items() if 3 * score > max(scores.values())), None)


def _english_column(columns: dict[int, tuple[str, ...]], japanese: int) -> int | None:
    """Of those that hold words rather than numbers or keys, the nearest to the Japanese."""
    scores = {i: sum(map(_is_wording, cells)) for i, cells in columns.items()}
    wordy = [i for i, score in scores.items() if 2 * score >= max(scores.values())]
    return min(wordy, key=lambda i: abs(i - japanese), default=None)


def _is_wording(cell: str) -> bool:
    is_key = " " not in cell and re.search(r"[\d_]|\w[./]\w\w", cell)
    return bool(re.search("[A-Za-z]", cell)) and not is_key and japanese_share(cell) < 0.5
