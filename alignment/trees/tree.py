"""Phrase dependency trees, the same for both languages, and a pair of them with its links."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from msgspec import Struct, msgpack, structs

from alignment.support.checksum import Compressor

# The label of a Japanese phrase that heads a section: all up to a colon, dash or full stop.
SECTION = "parataxis"


class Token(Struct, frozen=True, array_like=True, gc=False):
    """A word. Japanese words are Sudachi's shortest units; a literal is always one token."""

    text: str
    start: int  # Its offset in the tree's text.
    lemma: str  # The dictionary form.
    norm: str  # The lemma in one spelling: Sudachi's normalised form, or lower-case English.
    tag: str  # Sudachi's part of speech (名詞-普通名詞-一般), or a Penn tag.
    form: str = ""  # Japanese: the conjugation (連用形). English: the dependency label.
    reading: str = ""  # Katakana.
    function: bool = False  # A particle, auxiliary, article, preposition or punctuation.
    kind: str = ""  # For a literal, which sort: see `alignment.literals`.
    value: str = ""  # For a literal or a numeral, what it says in a form that both sides share.

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Phrase(Struct, frozen=True, array_like=True, gc=False):
    """A content word with its function words. Numbers index the tree's tokens and phrases."""

    tokens: tuple[int, ...]  # In order. Adjacent in Japanese, but not always in English.
    head: int  # The token that heads it.
    parent: int  # The phrase that it depends on, or -1 for the root.
    label: str  # Its relation to the parent.

    @property
    def start(self) -> int:
        return self.tokens[0]

    @property
    def end(self) -> int:
        return self.tokens[-1] + 1


class Tree(Struct, frozen=True, array_like=True, gc=False):
    """One sentence. A Japanese tree is head-final and projective, so each subtree is a span."""

    text: str
    tokens: tuple[Token, ...]
    phrases: tuple[Phrase, ...]

    def owners(self) -> list[int]:
        """The phrase of each token."""
        owners = [0] * len(self.tokens)
        for index, phrase in enumerate(self.phrases):
            for token in phrase.tokens:
                owners[token] = index
        return owners

    def children(self) -> list[list[int]]:
        """The dependents of each phrase, left to right."""
        children: list[list[int]] = [[] for _ in self.phrases]
        for index, phrase in enumerate(self.phrases):
            if phrase.parent >= 0:
                children[phrase.parent].append(index)
        return children

    def words(self, phrase: int) -> list[Token]:
        return [self.tokens[token] for token in self.phrases[phrase].tokens]

    def head(self, phrase: int) -> Token:
        return self.tokens[self.phrases[phrase].head]

    def subtree_start(self, phrase: int) -> int:
        """The first token of a Japanese phrase's subtree."""
        first = phrase
        while first and first <= self.phrases[first - 1].parent <= phrase:
            first -= 1
        return self.phrases[first].start

    def between(self, start: int, end: int) -> str:
        """The text of tokens [start, end)."""
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


Links = tuple[tuple[int, int], ...]  # (Japanese token, English token), sorted.


class TreePair(Struct, frozen=True, array_like=True, gc=False):
    """A sentence and its translation, with the word links once they are aligned."""

    japanese: Tree
    english: Tree
    links: Links = ()

    def linked(self, links: Links) -> "TreePair":
        return TreePair(self.japanese, self.english, links)

    def pack(self) -> bytes:
        sides = _abridged(self.japanese), _abridged(self.english)
        return _COMPRESSOR.pack(msgpack.encode((*sides, self.links)))

    @staticmethod
    def unpack(packed: bytes) -> "TreePair":
        japanese, english, links = _DECODER.decode(_COMPRESSOR.unpack(packed))
        return TreePair(_restored(*japanese), _restored(*english), links)


_Abridged = tuple[str | None, list[Any], tuple[Phrase, ...]]


def _abridged(tree: Tree) -> _Abridged:
    """A tree for storage, with None for derivable fields and gaps in place of token offsets.

    A word's row is then the same wherever it occurs, and compresses well.
    """
    rows, end = [], 0
    for token in tree.tokens:
        text, start, lemma, norm, *rest = structs.astuple(token)
        own_lemma = None if lemma == text else lemma
        rows.append((start - end, text, own_lemma, None if norm == lemma.lower() else norm, *rest))
        end = start + len(text)
    return None if tree.text == _spelled(rows) else tree.text, rows, tree.phrases


def _restored(whole: str | None, rows: list[Any], phrases: tuple[Phrase, ...]) -> Tree:
    tokens, end = [], 0
    for gap, text, lemma, norm, tag, form, reading, function, kind, value in rows:
        lemma = text if lemma is None else lemma
        norm = lemma.lower() if norm is None else norm
        tokens.append(
            Token(text, end + gap, lemma, norm, tag, form, reading, function, kind, value)
        )
        end += gap + len(text)
    return Tree(_spelled(rows) if whole is None else whole, tuple(tokens), phrases)


def _spelled(rows: Iterable[Any]) -> str:
    return "".join([" " * row[0] + row[1] for row in rows])


_DECODER = msgpack.Decoder(tuple[_Abridged, _Abridged, Links])
# One pair is too short to learn its tags and common words from, so they come from a dictionary that
# Zstandard trained on the starter corpus. It is part of the base format: never change it.
_COMPRESSOR = Compressor(level=6, dictionary=Path(__file__).with_name("trees.zdict").read_bytes())
