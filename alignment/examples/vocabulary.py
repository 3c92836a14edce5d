"""The English vocabulary: word ids, word classes and truecasing."""

from bisect import bisect_left, bisect_right
from collections import Counter
from functools import cache
from typing import Protocol

import numpy as np

from alignment.lexicon.stemming import stem
from alignment.meaning.english import is_content, name_likeness, pair_facts, plain, word_facts
from alignment.support.hashing import text_hash
from alignment.trees.frames import QUESTION_OPENERS
from alignment.trees.spacing import JOIN, uncapitalised

PLACEHOLDER = "\ue000"  # Starts an entry that is no English word: a slot, a class, a literal.
UPPER = "UPPER"  # The class of names in capitals, as some corpora write surnames.
_CLASSES = "NN NNS NNP UPPER JJ JJR JJS RB VB VBD VBG VBN VBP VBZ CD IN PRP DT other".split()
_RESERVED = [PLACEHOLDER + name for name in ("X1", "X2", "start", "stop", *_CLASSES)]
SLOT_1, SLOT_2, START, STOP = range(4)
_CLASS_IDS = {name: _RESERVED.index(PLACEHOLDER + name) for name in _CLASSES}

_OWN_CLASS = 150  # The commonest words are each a class of their own.
_COMMON_COUNT, _MOST_COMMON = 3, 20_000

# Columns of `Vocabulary.table`.
CLASS, COMMON = range(2)  # The word's class; the word itself if it is common, and else its class.
# These follow from the word alone, so they are not stored: `describe` fills them in.
OPENS_QUESTION, STEM, IS_CONTENT, NAME_LIKENESS = range(2, 6)
FIRST_PAIR, END_OF_PAIRS = range(6, 8)  # The rows of `pair_table` that it opens.
SHOWS, SAYS, LEADS = range(8, 11)  # Its `WordFacts`.
_STORED, _WIDTH = 2, 11


class Numbering(Protocol):
    """The part of `Vocabulary` that encoding a sentence needs."""

    def id(self, word: str, tag: str) -> int: ...

    def truecase(self, word: str) -> str: ...


class Vocabulary:
    """Word ids in order of frequency. A word met later, as in a gloss, gets an id in memory."""

    def __init__(self, words: list[str], table: np.ndarray) -> None:
        self.words = words
        self.table = np.zeros((2 * len(words), _WIDTH), np.int32)  # With room for new words.
        self.table[: len(words), :_STORED] = table[:, :_STORED]
        self.known = len(words)  # Ids from here on are unknown to the base's models.
        self._ids = dict(zip(words, range(len(words)), strict=True))
        self._new_ids: dict[tuple[str, int], int] = {}

    @classmethod
    def of(cls, counts: "Counter[tuple[str, str]]") -> "Vocabulary":
        """Build a vocabulary from counts of (word, tag)."""
        totals, tags = _totals(counts)
        rows = [(index, index) for index in range(len(_RESERVED))]
        for rank, word in enumerate(totals):
            index, shared = len(rows), _class_of(word, tags[word])
            common = _is_common(totals[word], rank)
            own = rank < _OWN_CLASS and totals[word] >= 10 * _COMMON_COUNT
            rows.append((index if own else shared, index if common else shared))
        return cls([*_RESERVED, *totals], np.array(rows, np.int32))

    def extended(self, counts: "Counter[tuple[str, str]]") -> "Vocabulary":
        """This vocabulary, whose words keep their ids, with those of a further corpus."""
        totals, tags = _totals(counts)
        words, rows = self.words[: self.known], self.table[: self.known, :_STORED].tolist()
        common = max(row[COMMON] for row in rows)
        for rank, word in enumerate(totals):
            if (index := self._ids.get(word, len(words))) == len(words):
                words.append(word)
                rows.append([_class_of(word, tags[word])] * _STORED)
            if _is_common(totals[word], rank) and rows[index][COMMON] < len(_RESERVED):
                rows[index][COMMON] = common = common + 1
        return Vocabulary(words, np.array(rows, np.int32))

    def id(self, word: str, tag: str) -> int:
        """The word's id. The Penn tag gives a new word its class."""
        index = self._ids.get(word)
        if index is None:
            # A new word has an id for each class, so that what was met first changes nothing.
            shared = _class_of(word, tag)
            index = self._new_ids.setdefault((word, shared), len(self.words))
            if index == len(self.words):
                self.words.append(word)
                if index >= len(self.table):
                    self.table = np.concatenate([self.table, np.zeros_like(self.table)])
                self.table[index, :_STORED] = shared
        return index

    def describe(self, ids: np.ndarray) -> None:
        """Fill in the columns that are not stored, for those of these words that lack them."""
        for index in set(ids[self.table[ids, STEM] == 0].tolist()):
            word = plain(self.words[index])
            row = (
                word in QUESTION_OPENERS,
                stem_hash(word),
                is_content(word),
                name_likeness(self.words[index]),
                *_pair_ranges().get(word, (0, 0)),
            )
            self.table[index, _STORED:] = *row, *word_facts(word)

    def truecase(self, word: str) -> str:
        """A sentence's first word in its commonest case elsewhere: "the", but "Japanese"."""
        variants = word, uncapitalised(word), word[0].upper() + word[1:]
        return min(variants, key=lambda variant: self._ids.get(variant, self.known))

    def arrays(self) -> dict[str, np.ndarray]:
        text = "\n".join(word.replace("\n", " ") for word in self.words[: self.known])
        return {
            "words": np.frombuffer(text.encode(), np.uint8),
            "table": self.table[: self.known, :_STORED].copy(),
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Vocabulary":
        return cls(arrays["words"].tobytes().decode().split("\n"), arrays["table"])


def literal_word(kind: str, style: str = "") -> str:
    """The placeholder that stands for a literal in an example's English."""
    return f"{PLACEHOLDER}{kind}:{style}"


def literal_style(word: str) -> str | None:
    """The style of a placeholder made by `literal_word`; None for any other word."""
    return word.strip(JOIN).partition(":")[2] if PLACEHOLDER in word else None


def stem_hash(word: str) -> int:
    """A hash of the word's stem. It is never 0."""
    return text_hash(stem(word)) | 1


@cache
def pair_table() -> np.ndarray:
    """The pairs of words that show facts: the second's stem hash, then their `WordFacts`."""
    rows = [(stem_hash(second), *facts) for (_, second), facts in sorted(pair_facts().items())]
    return np.array(rows, np.int32)


@cache
def _pair_ranges() -> dict[str, tuple[int, int]]:
    firsts = sorted(first for first, _ in pair_facts())
    return {word: (bisect_left(firsts, word), bisect_right(firsts, word)) for word in firsts}


def _totals(counts: "Counter[tuple[str, str]]") -> tuple[dict[str, int], dict[str, str]]:
    """The count of each word, commonest first, and its commonest tag."""
    totals, tags = Counter[str](), {}
    for (word, tag), count in sorted(counts.items(), key=lambda item: (item[1], item[0])):
        totals[word] += count
        tags[word] = tag
    return dict(sorted(totals.items(), key=lambda item: (-item[1], item[0]))), tags


def _is_common(count: int, rank: int) -> bool:
    return count >= _COMMON_COUNT and rank < _MOST_COMMON


def _class_of(word: str, tag: str) -> int:
    if tag.startswith("NN") and word.isupper() and len(word) > 1:
        return _CLASS_IDS[UPPER]
    return _CLASS_IDS.get("NNP" if tag == "NNPS" else tag, _CLASS_IDS["other"])
