"""Whether some tokens are a word of their own, or only part of a compound."""

from collections.abc import Sequence
from functools import lru_cache

from alignment.trees import tags
from alignment.trees.morphemes import words_of
from alignment.trees.tree import Token
from corpora.text.script import is_katakana

_NOUN_PARTS = (tags.NOUN, tags.PREFIX, tags.NOUN_SUFFIX)
_REACH = 3  # Tokens of a compound on either side of the term.
# These affixes are grammar: 停止中 is still about 停止, whereas 停止線 is a kind of line.
GRAMMAR_PREFIXES = frozenset("お ご 御 各 全 未 当 同".split())
GRAMMAR_SUFFIXES = frozenset(
    "中 済 済み 前 後 時 用 内 等 毎 ごと たち 達 ら 様 さま さん 不可".split()
)


def is_in_compound(tokens: Sequence[Token], start: int, end: int) -> bool:
    """Whether tokens [start, end) lie inside a longer noun that is one word or a headword."""
    first, last = start, end
    while first > max(0, start - _REACH) and _joins(tokens[first - 1], tokens[first]):
        first -= 1
    while last < min(len(tokens), end + _REACH) and _joins(tokens[last - 1], tokens[last]):
        last += 1
    texts = [token.text for token in tokens]
    term = "".join(texts[start:end])
    return any(
        _is_compound("".join(texts[left:start]), term, "".join(texts[end:right]))
        for left in range(first, start + 1)
        for right in range(end, last + 1)
    )


def _joins(left: Token, right: Token) -> bool:
    return left.end == right.start and all(
        token.tag.startswith(_NOUN_PARTS) and not token.kind for token in (left, right)
    )


@lru_cache(1 << 14)
def _is_compound(before: str, term: str, after: str) -> bool:
    from alignment.lexicon.dictionary import load_dictionary

    if (not before or before in GRAMMAR_PREFIXES) and (not after or after in GRAMMAR_SUFFIXES):
        return False
    if len(words_of(whole := before + term + after)) == 1:
        return True
    # The dictionary also lists phrases of a Japanese word and a loanword, such as 設定ファイル.
    if not before and is_katakana(after) and not is_katakana(term):
        return False
    return bool(load_dictionary().lookup(whole) or load_dictionary().names(whole))
