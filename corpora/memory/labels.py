"""What the cells of a table's header say about their columns."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from corpora.text.languages import ENGLISH, JAPANESE
from corpora.text.normalisation import normalise

OTHER_LANGUAGE, SOURCE, TARGET = "other language", "source", "target"
DOCUMENT, STATUS, FORBIDDEN, NOTE = "document", "status", "forbidden", "note"
SIDES = SOURCE, TARGET

# A label that has words of several roles takes the first: 英語コメント is a note.
_WORDS = {
    FORBIDDEN: "forbidden prohibited banned deprecated avoid donotuse ng 禁止 非推奨 使用不可 誤訳",
    STATUS: "status state ステータス 状態 可否",
    NOTE: "id key note notes comment comments remark remarks context definition category author "
    "translator reviewer checker date url file lang length count 備考 コメント "
    "メモ 注 注記 注釈 説明 定義 担当 訳者 作成者 確認者 画面名 分類 品詞 番号 文字数 読み 出典",
    JAPANESE: "ja jp jpn jap japanese 日本語 和文 日本文 日文 和訳 日本語訳 日",
    ENGLISH: "en eng english 英語 英文 英訳 英語訳 英",
    OTHER_LANGUAGE: "de es fr it ko nl pt ru th vi zh chinese dutch french german italian korean "
    "portuguese russian spanish thai vietnamese 中国語 韓国語 フランス語 ドイツ語 スペイン語",
    SOURCE: "source src original 原文 原語",
    TARGET: "target tgt trg translation 訳文 訳語 訳 翻訳 対訳",
    DOCUMENT: "document doc docid documents 文書 文書名 ドキュメント",
}
_ROLES = {word: role for role, words in _WORDS.items() for word in words.split()}
# Japanese has no spaces, so these are sought inside a label. A lone kanji would be in too many.
_PARTS = re.compile("|".join(word for word in _ROLES if not word.isascii() and len(word) > 1))
_QUALIFIERS = {"text", "sentence", "segment", "term", "string", "us", "gb", "uk", "cn"}
_QUALIFIERS |= {"language", "用語", "文言", "テキスト"}
_PROSE = re.compile(r"[はがをにでと。、?!]| \w+[.]$")
_SENTENCE = "…"
_MOST_WORDS, _LONGEST = 5, 40


def role_of(label: str) -> str | None:
    """The role that a label such as "ja-JP", "日本語文言", "English (new)" or "doc_id" suggests."""
    words = _words(label)
    if words - {"id", "name"} in ({"document"}, {"doc"}):
        return DOCUMENT
    found = {_ROLES.get(part) for word in words for part in (word, *_PARTS.findall(word))}
    if not is_plain(label):
        found -= {DOCUMENT}  # "document type"
    return next((role for role in _WORDS if role in found), None)


def is_plain(label: str) -> bool:
    """Whether a label names its role and says nothing more: "英語", but not "英語（旧）"."""
    return any(map(str.isalpha, label)) and _words(label) <= _ROLES.keys()


def names_languages(cells: Sequence[str]) -> bool:
    """Whether one cell is a label for Japanese and another for English."""
    return {JAPANESE, ENGLISH} <= set(map(role_of, cells))


def is_header(cells: Sequence[str]) -> bool:
    """Whether the cells name two different roles. 英語 beside "English" is a translation."""
    roles = {role_of(cell) for cell in cells if is_plain(cell)} - {None, NOTE, STATUS, FORBIDDEN}
    if not roles & {JAPANESE, ENGLISH}:
        roles -= {DOCUMENT}
    return len(roles) >= 2 or names_languages(cells)


def are_labels(cells: Sequence[str]) -> bool:
    """Whether cells differ in role, and all are plain labels or one of several is a language."""
    filled = [cell for cell in cells if cell.strip()]
    roles = [role for role in map(role_of, filled) if role]
    has_language = any(role_of(c) in (JAPANESE, ENGLISH) and is_plain(c) and c[1:] for c in filled)
    are_plain = all(map(is_plain, filled)) or (has_language and len(filled) > 2)
    return are_plain and 0 < len(roles) == len(set(roles))


def folded(label: str) -> str:
    """A label as it is compared: case, width and spacing do not count."""
    return "".join(unicodedata.normalize("NFKC", normalise(label)).lower().split())


@lru_cache(256)
def _words(label: str) -> frozenset[str]:
    """A label's words in lower case. In a sentence no word counts."""
    plain = unicodedata.normalize("NFKC", normalise(label)).strip()
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", plain).lower().replace("do not use", "donotuse")
    words = re.findall(r"[a-z]+|[^\W_a-z]+", spaced)
    if len(plain) > _LONGEST or len(words) > _MOST_WORDS or _PROSE.search(plain):
        return frozenset({_SENTENCE})
    return frozenset(words) - _QUALIFIERS
