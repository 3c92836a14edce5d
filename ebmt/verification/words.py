"""The content words of a pair, and how well the other side supports each."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from alignment.lexicon.relatedness import relatedness
from alignment.lexicon.word_forms import lemmas_of
from alignment.meaning.english import is_content, plain, word_facts
from alignment.meaning.headwords import Sentence, is_auxiliary
from alignment.sentences.terms import japanese_sentence
from alignment.trees import tags
from alignment.trees.constructions import constructions
from alignment.trees.facts import Fact
from alignment.trees.tree import Token
from alignment.words.encoding import LONGEST, Matrix
from alignment.words.lexicon import LINKED, SEEN, Lexicon
from corpora.text.markup import code_spans
from corpora.text.script import has_japanese
from ebmt.verification.support import ENGLISH_WORD, support_matrix

_LIGHT = frozenset("為る 居る 有る 成る 事 こと 物 為 つく".split())  # As norms.
_CLASSIFIERS = frozenset("個件本枚台冊")  # English has no word for that of %d 個.
_OPENERS = frozenset(
    "in on at for with from to by of about into during after before "
    "that which who when where while if because and but or as".split()
)
_NEGATIVE_PREFIX = re.compile("^(?:un|non)(?=...)")  # "Unsupported" renders サポート.
_UNRELATED, _SYNONYMOUS = 0.3, 0.8  # Cosines.
# How often a faithful translation supports a word, before a base or the file says more.
_ENGLISH, _COPIED, _NOUN, _PREDICATE, _OTHER = 0.75, 0.9, 0.85, 0.7, 0.5
_PRIOR_LINKS = 2


class Word(NamedTuple):
    """A content word. Its floats run from 0 to 1."""

    text: str
    norm: str
    phrase: int  # Neighbouring content words share a number.
    is_opened: bool  # Whether a preposition or conjunction opens its phrase.
    expected: float  # The support that it has in a faithful translation.
    support: float  # How surely some word on the other side translates it.
    shared: float  # How much of that support another phrase has a claim to.
    related: float  # How close in meaning the closest word on the other side is.


class Words(NamedTuple):
    japanese: list[Word]
    english: list[Word]
    japanese_length: float
    english_length: float


def content_words(sentences: Sequence[Sentence], english: str, lexicon: Lexicon) -> Words:
    """The words that no other check covers. A pair that is too long to align gets none."""
    ours, theirs = tuple(chain.from_iterable(sentences)), _english_tokens(english)
    lengths = sum(clause.length for clause in japanese_sentence(ours)), len(english)
    if not (0 < len(ours) <= LONGEST and len(theirs) <= LONGEST):
        return Words([], [], *lengths)
    norms = [token.norm for token in ours], [token.norm for token in theirs]
    counts = lexicon.counts_of(*norms)
    support = support_matrix(ours, theirs, counts)
    related = ((relatedness(*norms) - _UNRELATED) / (_SYNONYMOUS - _UNRELATED)).clip(0, 1)
    related[[token.function or token.tag == tags.LIGHT_VERB for token in ours]] = 0
    related[:, [token.function for token in theirs]] = 0
    rows = list(chain.from_iterable(map(_japanese_content, sentences)))
    columns = [not token.function for token in theirs]
    return Words(
        list(_words(ours, rows, support, related, counts[:-2, [LINKED, SEEN]])),
        list(_words(theirs, columns, support.T, related.T, counts[[LINKED, SEEN], :-2].T)),
        *lengths,
    )


def _english_tokens(english: str) -> Sentence:
    """English words, with no parser, and a full stop. Facts and codes are no content."""
    tokens = []
    codes = {offset for span in code_spans(english) for offset in range(*span)}
    for found in ENGLISH_WORD.finditer(english):
        word = plain(found[0])
        facts = word_facts(word)
        lemma = lemmas_of(_NEGATIVE_PREFIX.sub("", word) if facts.shows & Fact.NOT else word)[-1]
        function = not is_content(word) or bool(facts.says) or found.start() in codes
        tokens.append(Token(found[0], found.start(), lemma, lemma, "", function=function))
    return *tokens, Token("", len(english), "", "", "", function=True)


def _japanese_content(tokens: Sentence) -> Iterator[bool]:
    """Whether each token is content, unlike a quantity, a code, a construction or する."""
    stated = {n for each in constructions(tokens) for n in range(each.start, each.end)}
    for index, token in enumerate(tokens):
        is_literal = token.tag == tags.NUMERAL or bool(token.kind and not token.text.isalpha())
        is_light = token.norm in _LIGHT or token.tag.startswith((tags.PREFIX, tags.ADNOMINAL))
        is_grammar = token.function or index in stated or is_auxiliary(tokens, index)
        is_classifier = (
            token.text in _CLASSIFIERS and index > 0 and tokens[index - 1].kind == "code"
        )
        yield not (is_grammar or is_literal or is_light or is_classifier)


def _words(
    tokens: Sentence, content: list[bool], support: Matrix, related: Matrix, margins: Matrix
) -> Iterator[Word]:
    """One side's words. Each matrix has a row for each of its tokens."""
    starts = [n for n in range(len(tokens)) if not (n and content[n] and content[n - 1])]
    claims = np.maximum.reduceat(support, starts) ** 2
    shares = np.repeat(claims / (claims.sum(0) + 1e-6), np.diff([*starts, len(tokens)]), axis=0)
    best = support.max(1)
    shared = np.maximum(best - (support * shares).sum(1), 0)
    values = np.column_stack((best, shared, related.max(1))).tolist()
    phrase, is_opened = 0, False
    for index, (token, (linked, seen)) in enumerate(zip(tokens, margins.tolist(), strict=True)):
        if content[index]:
            expected = _prior(token) * min(1, (linked + _PRIOR_LINKS) / (seen + _PRIOR_LINKS))
            yield Word(token.text, token.norm, phrase, is_opened, expected, *values[index])
        else:
            is_opened = token.text in _OPENERS or (is_opened and not content[index - 1])
            phrase += 1


def _prior(token: Token) -> float:
    if not token.tag:
        return _ENGLISH
    if not has_japanese(token.text):
        return _COPIED
    if not tags.is_weighty(token):
        return _OTHER
    return _NOUN if token.tag.startswith(tags.NOUN) else _PREDICATE
