"""The terms that added pairs teach: the English that the user last gave each word."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from msgspec import msgpack

from alignment.examples.vocabulary import Vocabulary, stem_hash
from alignment.lexicon.word_forms import can_be_verb
from alignment.meaning.english import is_content, plain
from alignment.trees.spacing import first_word
from alignment.trees.tags import is_weighty
from alignment.trees.tree import Token, Tree, TreePair

TYPED_TERMS = "typed_terms"  # The name of a model: the terms that outlast a rebuild.
TAUGHT = np.dtype([("stem", "i4"), ("strength", "f4")])
_ALONE = 3.0  # A pair of one term is an instruction, and its link is sure.
_MOST_TOKENS, _MOST_WORDS = 3, 4

_Key = tuple[str, ...]  # The normalised forms of a term's Japanese.


class Term(NamedTuple):
    """The English of some Japanese words in one pair."""

    sentence: int
    stem: int  # Of its head word.
    strength: float
    noun: str  # In the singular. It is empty if the pair has no noun, and likewise the bare verb.
    verb: str


Taught = tuple[int, int, Term]  # A term with its tokens [start, end) in an input.
_DECODER = msgpack.Decoder(list[tuple[_Key, Term]])


class AddedTerms:
    def __init__(self) -> None:
        self._terms: dict[_Key, dict[int, Term]] = {}  # Then by sentence.
        self._keys: dict[int, set[_Key]] = {}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray]) -> "AddedTerms":
        terms = cls()
        for key, term in _DECODER.decode(arrays["terms"].data) if arrays else ():
            terms._keep(key, term)
        return terms

    def arrays(self) -> dict[str, np.ndarray]:
        rows = [(key, term) for key, terms in self._terms.items() for term in terms.values()]
        return {"terms": np.frombuffer(msgpack.encode(rows), np.uint8)}

    def add(self, sentence: int, pair: TreePair, vocabulary: Vocabulary) -> None:
        """Learn a sentence's terms, in place of any that it had."""
        self.remove(sentence)
        units = list(_units(pair))
        strength = 1 + _ALONE / max(1, len(units)) ** 2
        for tokens, words in units:
            key = _key(pair.japanese.tokens[tokens.start : tokens.stop])
            stem, noun, verb = _english(pair.english, words, vocabulary)
            self._keep(key, Term(sentence, stem, strength, noun, verb))

    def remove(self, sentence: int) -> None:
        for key in self._keys.pop(sentence, ()):
            del self._terms[key][sentence]

    def _keep(self, key: _Key, term: Term) -> None:
        self._terms.setdefault(key, {})[term.sentence] = term
        self._keys.setdefault(term.sentence, set()).add(key)

    def of(self, tokens: Sequence[Token]) -> Term | None:
        """The term for just these tokens, from the latest pair that has one."""
        terms = self._terms.get(_key(tokens))
        return terms[max(terms)] if terms else None

    def find(self, tokens: Sequence[Token]) -> list[Taught]:
        """The terms in a sentence, the longest where they overlap."""
        found: list[Taught] = []
        for start in range(len(tokens) if self._keys else 0):
            if not found or found[-1][1] <= start:
                ends = range(min(len(tokens), start + _MOST_TOKENS), start, -1)
                found += [(start, n, term) for n in ends if (term := self.of(tokens[start:n]))][:1]
        return found


def by_token(taught: Sequence[Taught], size: int) -> np.ndarray:
    """An array of TAUGHT. Shape: (size,)."""
    rows = np.zeros(size, TAUGHT)
    for start, end, term in taught:
        rows[start:end] = term.stem, term.strength
    return rows


def _key(tokens: Sequence[Token]) -> _Key:
    return tuple([token.norm for token in tokens])


def _units(pair: TreePair) -> Iterator[tuple[range, range]]:
    """The shortest runs of Japanese and English content words linked only to each other."""
    japanese, english = pair.japanese.tokens, pair.english.tokens
    links = [
        (j, e)
        for j, e in pair.links
        if not (japanese[j].function or japanese[j].kind) and is_content(plain(english[e].text))
    ]
    groups: list[tuple[list[int], list[int]]] = []
    for j, e in links:
        if not groups or not (j == groups[-1][0][-1] or e in groups[-1][1]):
            groups.append(([], []))
        groups[-1][0].append(j)
        groups[-1][1].append(e)
    for sources, targets in groups:
        tokens, words = range(sources[0], sources[-1] + 1), range(min(targets), max(targets) + 1)
        is_short = len(tokens) <= _MOST_TOKENS and len(words) <= _MOST_WORDS
        is_alone = is_short and sum(e in words for _, e in links) == len(targets)
        if is_alone and any(is_weighty(japanese[j]) for j in tokens):
            yield tokens, words


def _english(tree: Tree, words: range, vocabulary: Vocabulary) -> tuple[int, str, str]:
    """The `stem`, `noun` and `verb` of a term that has these words."""
    tokens = tree.tokens[words.start : words.stop]
    is_verb = tokens[0].tag.startswith("VB") and not tokens[-1].tag.startswith("NN")
    head, texts = tokens[0 if is_verb else -1], [token.text for token in tokens]
    stem = stem_hash(plain(head.text))
    if not all(map(str.isalpha, texts)):
        return stem, "", ""
    if is_verb:
        particle = [t.text for t in tree.tokens[words.stop : words.stop + 1] if t.form == "prt"]
        gerund = " ".join(texts).lower() if head.tag == "VBG" else ""
        return stem, gerund, " ".join([head.norm, *texts[1:], *particle])
    if words.start == first_word(tree):
        texts[0] = vocabulary.truecase(texts[0])
    if head.tag == "NNS":
        texts[-1] = head.norm
    verb = head.norm if len(texts) == 1 and can_be_verb(head.norm) else ""
    return stem, " ".join(texts) if head.tag.startswith("NN") else "", verb
