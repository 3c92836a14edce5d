"""Punctuation restoration: the stops and commas for which speech and UI text have only spaces.

A space after a polite form ends a sentence. Any other may only part words, or be a wrapped line, so
it counts only in text that has no punctuation, and between two predicates.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from alignment.trees import tags
from alignment.trees.morphemes import tokens_of
from alignment.trees.tree import Token
from corpora.text.markup import protected_spans
from corpora.text.script import HIRAGANA, JAPANESE, bracket_pairs, has_japanese, narrow
from corpora.text.sentences import split_japanese

_STOP, _COMMA = "。", "、"
_CONTEXT = 60  # Characters that are read on each side of a space.
_GAP = re.compile(
    rf"(?<=[{HIRAGANA}])[ \u3000]+(?=[{JAPANESE}「])|(?<=[すんたいうか])[ \u3000]+(?=[^\s(（])"
)
_QUOTED = re.compile("「[^「」]*」")
_CONJUNCTION = re.compile("でも|では|じゃあ|だから|だけど|だって|ですが|ですから")
_QUESTION_WORD = re.compile("(?:何|なに|誰|だれ|どこ|いつ|どれ)(?![かも])|どう|なぜ|なんで|どんな")
_FORMAL_NOUNS = frozenset(
    "事 こと 物 時 為 場合 際 所 様 よう 方 筈 訳 積もり 前 後 間 必要 予定".split()
)
_IN_NOUN_PHRASE = (
    tags.NOUN, tags.PREFIX, tags.SUFFIX, tags.ADJECTIVE, tags.NA_ADJECTIVE, tags.ADNOMINAL,
)  # fmt: skip


def punctuated(sentence: str) -> str:
    """The sentence with a stop or a comma in place of each space that stands for one."""
    if not (gaps := [gap.span() for gap in _GAP.finditer(sentence)]):
        return sentence
    protected, brackets = protected_spans(sentence), bracket_pairs(narrow(sentence))
    pieces, position = list[str](), 0
    for start, end in gaps:
        opening, closing = next(((a, b) for a, b in brackets if a < start < b), (-1, len(sentence)))
        is_aside = opening >= 0 and sentence[opening] not in "「『"
        if not is_aside and not any(a < start < b for a, b in protected):
            before = sentence[max(opening + 1, start - _CONTEXT) : start].split()[-1]
            rest = sentence[end : min(closing, end + _CONTEXT)]
            mark = _mark(
                tokens_of(before), rest, is_speech=_is_speech(sentence[opening + 1 : closing])
            )
            pieces += sentence[position:start], mark or sentence[start:end]
            position = end
    text = "".join(pieces) + sentence[position:]
    is_open = text != sentence and has_japanese(text[-1]) and len(split_japanese(text)) > 1
    return text + _STOP * is_open


@lru_cache(8)  # Each space of a long text asks.
def _is_speech(text: str) -> bool:
    """Whether spaces are all the punctuation that it has, outside its quotations."""
    return not re.search("[、。]", _QUOTED.sub("", text))


def _mark(before: Sequence[Token], rest: str, *, is_speech: bool) -> str:
    """What a space between these tokens and the rest of the text stands for, if anything."""
    after = tokens_of(rest)
    if not (before and after) or _carries_on(after[0], rest):
        return ""
    is_latin = not (has_japanese(rest[0]) or rest[0] == "「")
    if _is_polite(before):
        return _STOP * (not is_latin or _has_predicate(after))
    if is_latin or not is_speech:
        return ""
    if _is_final(before) or (_is_plain(before) and not _is_modified(after, rest)):
        asks = before[-1].text == "の" and _QUESTION_WORD.search("".join(t.text for t in before))
        return ("？" if asks else _STOP) * _has_predicate(after)
    return _COMMA * before[-1].tag.startswith(tags.INTERJECTION)


def _carries_on(first: Token, rest: str) -> bool:
    """Whether what follows a space belongs to the word before it, like the と of a quotation."""
    return first.function and first.norm != "「" and not _CONJUNCTION.match(rest)


def _is_polite(tokens: Sequence[Token]) -> bool:
    """Whether they end in a polite form, which modifies nothing: ます, ませんか, ください."""
    particles = len(list(takewhile(lambda t: t.tag == tags.FINAL_PARTICLE, reversed(tokens))))
    *earlier, last = tokens[: max(1, len(tokens) - particles)]
    if last.form == tags.IMPERATIVE:
        return last.norm in ("下さる", "為さる", "ます")
    host = earlier[-1] if earlier and last.norm in ("た", "ず") else last
    is_finite = last.form in (tags.TERMINAL, tags.VOLITIONAL)
    return is_finite and host.tag == tags.AUXILIARY and host.norm in ("ます", "です")


def _is_final(tokens: Sequence[Token]) -> bool:
    """Whether they end as only a sentence does: in だ, an order, a proposal, or よ or ね."""
    *earlier, last = tokens
    if last.tag == tags.FINAL_PARTICLE and earlier and last.norm not in ("か", "の"):
        return bool(earlier[-1].form) or earlier[-1].tag.startswith(
            (tags.FINAL_PARTICLE, tags.CONJUNCTIVE_PARTICLE)
        )
    is_copula = last.norm == "だ" and last.form == tags.TERMINAL
    return is_copula or last.form.endswith((tags.IMPERATIVE, tags.VOLITIONAL))


def _is_plain(tokens: Sequence[Token]) -> bool:
    """Whether they end in a plain predicate, or in one with the の of a question."""
    last = tokens[-2] if tokens[-1].text == "の" and len(tokens) > 1 else tokens[-1]
    return last.form.endswith((tags.TERMINAL, tags.ATTRIBUTIVE)) and last.text != "な"


def _is_modified(tokens: Sequence[Token], text: str) -> bool:
    """Whether a text opens with a noun that the clause before it modifies, not with a new clause.

    A new clause reaches its predicate with no further space.
    """
    first, is_possessive = tokens[0], [token.text for token in tokens[1:2]] == ["の"]
    if not (is_possessive or first.tag.startswith(_IN_NOUN_PHRASE)):
        return False
    return first.norm in _FORMAL_NOUNS or not _has_predicate(tokens_of(text.split()[0]))


def _has_predicate(tokens: Sequence[Token]) -> bool:
    return any(token.form for token in tokens)
