"""Confirming a row: its checks, whether it is learned, and which other rows that bears on."""

import re
from itertools import chain, combinations

from msgspec import Struct

from alignment.meaning.english import is_content
from alignment.sentences.paragraphs import sentence_pairs
from alignment.words.lexicon import Lexicon
from corpora.errors import DataError
from corpora.pair import Pair
from corpora.text.direction import NAMES, Language, is_source, japanese_first, side_of, source_of
from corpora.text.languages import ENGLISH, JAPANESE, japanese_share
from corpora.text.markup import unwrap
from corpora.text.script import HIRAGANA, has_japanese, has_words
from ebmt.memory import Memory
from ebmt.search import Search
from ebmt.server.editor import learning
from ebmt.server.editor.learning import Receipt
from ebmt.server.editor.tags import tag_fault
from ebmt.server.service import Service
from ebmt.translating.checks import tokenised
from ebmt.translating.flagging import UNKNOWN
from ebmt.translator import Translator
from ebmt.verification.verifier import Verifier
from ebmt.verification.words import content_words
from storage.rows import match_text

_LONGEST_NAME = 3  # Words.
# The share of an English text's letters that may be Japanese. Names seldom have hiragana.
_MOST_JAPANESE, _MOST_WITH_HIRAGANA = 0.4, 0.1
_ENDING = re.compile(f"[{HIRAGANA}]+$")
_CROSSED = 1.5  # How much better two sentences must fit each other's English than their own.


class Taught(Struct):
    """A row, and what it has taught the memory so far."""

    row: str  # A name that no other row of any job has.
    source: str
    to: Language = ENGLISH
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


class Desk:
    """Checks and learns rows. Like the engine, it serves one request at a time."""

    def __init__(self, service: Service) -> None:
        self._service = service
        self._last: dict[str, Receipt] = {}  # By row, in case the reply never reached the page.

    def confirm(self, asked: Confirmation, translator: Translator, memory: Memory) -> Outcome:
        """Learn the row in place of what it taught before, unless it has a new warning."""
        source, target, to = asked.source.strip(), asked.target.strip(), asked.to
        _refuse_unusable(source, target, to)
        pair, verifier = Pair(*japanese_first(source, target, to)), translator.into(to).verifier()
        warnings = _warnings(pair, verifier, to)
        if any(each["message"] not in asked.accepted for each in warnings):
            return Outcome(warnings)
        words = self.undo(memory, asked).words
        if reason := self._reason_not_to_learn(pair, asked, verifier.lexicon):
            return Outcome(warnings, True, reason, [], words)
        self._last[asked.row] = receipt = learning.learn(memory, pair.japanese, pair.english)
        return Outcome(warnings, True, "", [receipt], _words(asked))

    def undo(self, memory: Memory, row: Taught) -> Outcome:
        receipts = [*row.receipts, *filter(None, [self._last.get(row.row)])]
        if receipts and not self._service.writable:
            raise DataError("This row was learned. To change that, start with --allow-writes.")
        for receipt in sorted(receipts, key=lambda each: -each.date):
            learning.undo(memory, receipt)
        self._last.pop(row.row, None)
        return Outcome(words=_words(row) if receipts else [])

    def _reason_not_to_learn(self, pair: Pair, asked: Confirmation, lexicon: Lexicon) -> str | None:
        if not self._service.writable:
            return "the server was started without --allow-writes"
        if not asked.learn:
            return "you chose not to"
        if not (has_japanese(pair.japanese) and is_source(asked.source, asked.to)):
            return "it has nothing to teach"
        if _is_from_a_file(asked, self._service.search()):
            return "your memory has it already"
        if _is_reordered(pair, lexicon):
            return "its sentences seem to be in another order, and would be paired wrongly"
        return None


def _refuse_unusable(source: str, target: str, to: Language) -> None:
    if not has_words(target):
        raise DataError("the translation is empty. Type it first.")
    if is_source(source, to) and _is_untranslated(source, target, to):
        raise DataError(f"the translation is in {NAMES[source_of(to)]}. Type its {NAMES[to]}.")
    if fault := tag_fault(source, target):
        raise DataError(fault)


def _is_untranslated(source: str, target: str, to: Language) -> bool:
    if to == JAPANESE:  # A name, such as PDF, may stay as it is.
        return not has_japanese(target) and len(unwrap(target)[0].split()) > _LONGEST_NAME
    most = _MOST_WITH_HIRAGANA if re.search(f"[{HIRAGANA}]", target) else _MOST_JAPANESE
    return match_text(target) == match_text(source) or japanese_share(unwrap(target)[0]) > most


def _warnings(pair: Pair, verifier: Verifier, to: Language) -> list[dict[str, str]]:
    found = [(each.kind, each.message) for each in verifier.findings([pair])]
    if to == ENGLISH and has_japanese(pair.english):
        found.append((UNKNOWN, "some of the translation is still in Japanese"))
    return [{"kind": kind, "message": message} for kind, message in found]


def _is_from_a_file(row: Confirmation, search: Search) -> bool:
    """Whether the memory's only translation of this source is this one, from a user's file."""
    found = search.matches(row.source, limit=2, min_percent=100, to=row.to)
    return [(side_of(m, row.to), bool(m.pair.line)) for m in found] == [(row.target.strip(), True)]


def _is_reordered(pair: Pair, lexicon: Lexicon) -> bool:
    """Whether two sentences fit each other's English far better. The memory pairs in order."""

    def fit(japanese: str, english: str) -> float:
        words = content_words(tokenised(japanese), unwrap(english)[0], lexicon).japanese
        return sum(word.support for word in words)

    return any(
        fit(ja, other_en) + fit(other_ja, en) > _CROSSED * (fit(ja, en) + fit(other_ja, other_en))
        for (ja, en), (other_ja, other_en) in combinations(
            sentence_pairs(pair.japanese, pair.english)[:10], 2
        )
    )


def _words(row: Taught) -> list[str]:
    """The source, and its content words without their endings. Any row has a kana or a digit."""
    if row.to == JAPANESE:
        return [row.source, *filter(is_content, re.findall("[a-z]{3,}", row.source.lower()))]
    tokens = (t for t in chain(*tokenised(row.source)) if not (t.function or t.text[0].isdigit()))
    stems = dict.fromkeys(_ENDING.sub("", t.text) if t.form else t.text for t in tokens)
    return [row.source, *(stem for stem in stems if len(stem) > 1 or _ENDING.sub("", stem))]
