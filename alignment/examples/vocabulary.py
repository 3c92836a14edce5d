"""English words as numbers."""

from collections import Counter
from typing import Protocol

import numpy as np

from alignment.support.hashing import text_hash
from alignment.trees.english_clauses import negates
from alignment.trees.frames import QUESTION_OPENERS
from alignment.trees.spacing import JOIN, uncapitalised

PLACEHOLDER = (
    "\ue000"  # Starts an entry that is no English word: a slot, a class, a literal's place.
)
UPPER = "UPPER"  # The class of names in capitals, as some corpora write surnames.
_CLASSES = "NN NNS NNP UPPER JJ JJR JJS RB VB VBD VBG VBN VBP VBZ CD IN PRP DT other".split()
_RESERVED = [PLACEHOLDER + name for name in ("X1", "X2", "start", "stop", *_CLASSES)]
SLOT_1, SLOT_2, START, STOP = range(4)
_CLASS_IDS = {name: _RESERVED.index(PLACEHOLDER + name) for name in _CLASSES}

_OWN_CLASS = 150  # The commonest words are each a class of their own.
_COMMON_COUNT, _MOST_COMMON = 3, 20_000

# Columns of `Vocabulary.table`.
CLASS, COMMON, NEGATIVE, OPENS_QUESTION, STEM = range(5)


class Numbering(Protocol):
    """As much of a `Vocabulary` as encoding a sentence needs."""

    def id(self, word: str, tag: str) -> int: ...

    def truecase(self, word: str) -> str: ...


class Vocabulary:
    """Ids in order of frequency. Words met later, in a gloss or an added pair, get ids in memory.

    `table[id]` holds the word's class, the word itself if it is common and else its class,
    whether it negates, whether a question can start with it, and its stem.
    """

    def __init__(self, words: list[str], table: np.ndarray) -> None:
        self.words = words
        self.table = table  # Shape: (at least len(words), 5).
        self.known = len(words)  # Ids from here on are unknown to the base's models.
        self._ids = dict(zip(words, range(len(words)), strict=True))
        self._new_ids: dict[tuple[str, int], int] = {}

    @classmethod
    def of(cls, counts: "Counter[tuple[str, str]]") -> "Vocabulary":
        """From counts of (word, tag)."""
        totals, tags = Counter[str](), {}
        for (word, tag), count in sorted(counts.items(), key=lambda item: (item[1], item[0])):
            totals[word] += count
            tags[word] = tag
        ranked = sorted(totals, key=lambda word: (-totals[word], word))
        rows = [_row("", index, index) for index in range(len(_RESERVED))]
        for rank, word in enumerate(ranked):
            index, shared = len(rows), _class_of(word, tags[word])
            common = totals[word] >= _COMMON_COUNT and rank < _MOST_COMMON
            own = rank < _OWN_CLASS and totals[word] >= 10 * _COMMON_COUNT
            rows.append(_row(word, index if own else shared, index if common else shared))
        return cls(_RESERVED + ranked, np.array(rows, np.int32))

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
                    self.table = np.resize(self.table, (2 * index, self.table.shape[1]))
                self.table[index] = _row(word, shared, shared)
        return index

    def truecase(self, word: str) -> str:
        """How the corpus writes a sentence's first word elsewhere: "the", but "Japanese"."""
        variants = word, uncapitalised(word), word[0].upper() + word[1:]
        return min(variants, key=lambda variant: self._ids.get(variant, self.known))

    def arrays(self) -> dict[str, np.ndarray]:
        text = "\n".join(word.replace("\n", " ") for word in self.words[: self.known])
        return {"words": np.frombuffer(text.encode(), np.uint8), "table": self.table[: self.known]}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Vocabulary":
        return cls(arrays["words"].tobytes().decode().split("\n"), arrays["table"].copy())


def literal_word(kind: str, style: str = "") -> str:
    """The entry that stands where an example has a literal."""
    return f"{PLACEHOLDER}{kind}:{style}"


def literal_style(word: str) -> str | None:
    """The style of an entry made by `literal_word`; None for any other word."""
    return word.strip(JOIN).partition(":")[2] if PLACEHOLDER in word else None


def stem_of(word: str) -> int:
    """A hash that a noun's singular and plural share, in any case."""
    return text_hash(word.lower().rstrip("s").removesuffix("e").rstrip("iy"))


def _row(word: str, word_class: int, common: int) -> tuple[int, ...]:
    return word_class, common, negates(word), word.lower() in QUESTION_OPENERS, stem_of(word)


def _class_of(word: str, tag: str) -> int:
    if tag.startswith("NN") and word.isupper() and len(word) > 1:
        return _CLASS_IDS[UPPER]
    return _CLASS_IDS.get("NNP" if tag == "NNPS" else tag, _CLASS_IDS["other"])
