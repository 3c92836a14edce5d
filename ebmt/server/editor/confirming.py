"""Confirming a row: its checks, whether it is learned, and which other rows that bears on."""

import re
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from msgspec import Struct

from alignment.sentences.paragraphs import sentence_pairs
from alignment.words.lexicon import Lexicon
from corpora.errors import DataError
from corpora.pair import Pair
from corpora.provided import is_provided
from corpora.text.languages import japanese_share
from corpora.text.markup import unwrap
from corpora.text.script import HIRAGANA, has_japanese, has_words
from ebmt.memory import Memory
from ebmt.models.glossary import Glossary
from ebmt.server.editor import learning
from ebmt.server.editor.learning import Receipt
from ebmt.server.editor.tags import tag_fault
from ebmt.translating.checks import tokenised
from ebmt.translator import Translator
from ebmt.verification.verifier import Verifier
from ebmt.verification.words import content_words
from storage.base import Base
from storage.precedence import best_first
from storage.rows import match_text

_MOST_JAPANESE = 0.3  # Of an English text's letters. A kanji says as much as several of the others.
_ENDING = re.compile(f"[{HIRAGANA}]+$")
_CROSSED = 1.5  # How much better two sentences must fit each other's English than their own.


class Taught(Struct):
    """A row, and what it has taught the memory so far."""

    row: str  # A name that no other row of any job has.
    source: str
    receipts: list[Receipt] = []


class Confirmation(Taught, kw_only=True):
    target: str
    accepted: list[str] = []  # The messages of the warnings that the user has overruled.
    learn: bool = True


class Outcome(Struct):
    warnings: list[dict[str, str]] = []
    confirmed: bool = False
    unlearned: str = ""  # Why it was not learned, if so.
    receipts: list[Receipt] = []
    words: list[str] = []  # A row whose source has one of these may now be translated otherwise.


class Checks(NamedTuple):
    glossary: Glossary
    verifier: Verifier


class Desk:
    """Checks and learns rows. Like the engine, it serves one request at a time."""

    def __init__(self, *, writable: bool) -> None:
        self._writable = writable
        self._checks_of = lru_cache(1)(_checks)
        self._last: dict[str, Receipt] = {}  # By row, in case the reply never reached the page.

    def checks(self, translator: Translator) -> Checks:
        with translator.base.reading() as reader:
            build = reader.setting("build")
        return self._checks_of(translator, build)

    def confirm(self, asked: Confirmation, translator: Translator, memory: Memory) -> Outcome:
        """Learn the row in place of what it taught before, unless it has a new warning."""
        pair, verifier = Pair(asked.source, asked.target.strip()), self.checks(translator).verifier
        _refuse_unusable(pair)
        warnings = _warnings(pair, verifier)
        if any(each["message"] not in asked.accepted for each in warnings):
            return Outcome(warnings)
        words = self.undo(memory, asked).words
        if reason := self._reason_not_to_learn(pair, asked, translator.base, verifier.lexicon):
            return Outcome(warnings, True, reason, [], words)
        self._last[asked.row] = receipt = learning.learn(memory, pair.japanese, pair.english)
        return Outcome(warnings, True, "", [receipt], _words(asked.source))

    def undo(self, memory: Memory, row: Taught) -> Outcome:
        receipts = [*row.receipts, *filter(None, [self._last.get(row.row)])]
        if receipts and not self._writable:
            raise DataError("This row was learned. To change that, start with --allow-writes.")
        for receipt in sorted(receipts, key=lambda each: -each.date):
            learning.undo(memory, receipt)
        self._last.pop(row.row, None)
        return Outcome(words=_words(row.source) if receipts else [])

    def _reason_not_to_learn(
        self, pair: Pair, asked: Confirmation, base: Base, lexicon: Lexicon
    ) -> str | None:
        if not self._writable:
            return "the server was started without --allow-writes"
        if not asked.learn:
            return "you chose not to"
        if not has_japanese(pair.japanese):
            return "it has no Japanese"
        if _is_from_a_file(pair, base):
            return "your memory has it already"
        if _is_reordered(pair, lexicon):
            return "its sentences seem to be in another order, and would be paired wrongly"
        return None


def _checks(translator: Translator, _build: str) -> Checks:
    glossary = Glossary(translator.terms)
    with translator.base.reading() as reader:
        return Checks(glossary, Verifier(reader, glossary))


def _refuse_unusable(pair: Pair) -> None:
    if not has_words(pair.english):
        raise DataError("the translation is empty. Type it first.")
    is_copy = has_japanese(pair.japanese) and match_text(pair.english) == match_text(pair.japanese)
    if is_copy or japanese_share(unwrap(pair.english)[0]) > _MOST_JAPANESE:
        raise DataError("the translation is in Japanese. Type its English.")
    if fault := tag_fault(pair.japanese, pair.english):
        raise DataError(fault)


def _warnings(pair: Pair, verifier: Verifier) -> list[dict[str, str]]:
    found = [(each.kind, each.message) for each in verifier.findings([pair])]
    if has_japanese(pair.english):
        found.append(("unknown", "some of the translation is still in Japanese"))
    return [{"kind": kind, "message": message} for kind, message in found]


def _is_from_a_file(pair: Pair, base: Base) -> bool:
    """Whether this very pair is the exact match already, and came in one of the user's files."""
    with base.reading() as reader:
        sources = reader.exact_matches([pair.japanese])[match_text(pair.japanese)]
    return any(
        best.english == pair.english and best.line and not is_provided(best)
        for best in best_first([source.pair for source in sources])[:1]
    )


def _is_reordered(pair: Pair, lexicon: Lexicon) -> bool:
    """The memory pairs the sentences of a paragraph in order. Do two fit far better crosswise?"""

    def fit(japanese: str, english: str) -> float:
        words = content_words(tokenised(japanese), unwrap(english)[0], lexicon).japanese
        return sum(word.support for word in words)

    return any(
        fit(ja, other_en) + fit(other_ja, en) > _CROSSED * (fit(ja, en) + fit(other_ja, other_en))
        for (ja, en), (other_ja, other_en) in combinations(
            sentence_pairs(pair.japanese, pair.english)[:10], 2
        )
    )


def _words(japanese: str) -> list[str]:
    """The text, and its content words without their endings. Any row has a kana or a digit."""
    tokens = (t for t in chain(*tokenised(japanese)) if not (t.function or t.text[0].isdigit()))
    stems = dict.fromkeys(_ENDING.sub("", t.text) if t.form else t.text for t in tokens)
    return [japanese, *(stem for stem in stems if len(stem) > 1 or _ENDING.sub("", stem))]
