"""The words of either language, in one form, so that guidance works the same in both directions."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec import Struct

from alignment.examples.encoding import match_key
from alignment.lexicon.stemming import stem
from alignment.lexicon.word_forms import lemmas_of
from alignment.meaning.english import is_content, plain
from alignment.trees.morphemes import tokens_of
from alignment.trees.tree import Token, Tree
from corpora.text.languages import JAPANESE
from corpora.text.markup import unwrap
from corpora.text.normalisation import normalise_prose

Gram = str | tuple[str, str]  # The key of a word, or those of two neighbours.

_DO = "為る"  # The する of 保存する has no rendering of its own.
_ENGLISH_TOKEN = re.compile(r"\w+?(?=n['’]t\b)|n['’]t\b|['’]s\b|\w+|\S")


class Word(Struct, frozen=True, gc=False):
    token: Token
    key: str  # The same for all forms of the word.
    term: str  # The key in the similarity index, where all literals of a kind are alike.
    is_content: bool


class Words(NamedTuple):
    """A sentence without its wrappers, and its words."""

    text: str
    words: list[Word]

    @property
    def keys(self) -> list[str]:
        return [word.key for word in self.words]

    @property
    def content(self) -> set[str]:
        return {word.key for word in self.words if word.is_content}

    def between(self, start: int, end: int) -> str:
        """The text of words [start, end)."""
        return self.text[self.words[start].token.start : self.words[end - 1].token.end]


def words_of(text: str, language: str) -> Words:
    """The words of a text, which needs no parser."""
    if language == JAPANESE:
        bare = normalise_prose(unwrap(normalise_prose(text))[0])
        return Words(bare, _japanese(tokens_of(bare)))
    bare = unwrap(text.encode(errors="replace").decode())[0]
    return Words(bare, [_english(each[0], each.start()) for each in _ENGLISH_TOKEN.finditer(bare)])


def terms_of(text: str, language: str) -> list[str]:
    """The index term of each word. English takes a fast path, as a whole base's is indexed."""
    if language == JAPANESE:
        return [word.term for word in words_of(text, language).words]
    return list(map(stem, _ENGLISH_TOKEN.findall(plain(text))))


def tree_words(tree: Tree, language: str) -> Words:
    """The words of a stored sentence, one for each token."""
    if language == JAPANESE:
        return Words(tree.text, _japanese(tree.tokens))
    return Words(tree.text, [_english(token.text, token.start) for token in tree.tokens])


def grams_of(words: Sequence[Word]) -> frozenset[Gram]:
    """The content words and the word pairs, with no punctuation."""
    keys = (word.key for word in words if word.is_content or word.token.text.isalpha())
    return frozenset([*(word.key for word in words if word.is_content), *pairwise(keys)])


def _japanese(tokens: Iterable[Token]) -> list[Word]:
    return [
        Word(token, token.text if token.kind else term, term, _is_content(token))
        for token in tokens
        for term in [match_key(token)]
    ]


def _is_content(token: Token) -> bool:
    return not token.function and token.norm != _DO


def _english(text: str, start: int) -> Word:
    key, lemma, is_full = _analysed(text)
    return Word(Token(text, start, lemma, lemma, "", function=not is_full), key, key, is_full)


@lru_cache(1 << 16)
def _analysed(text: str) -> tuple[str, str, bool]:
    """An English word's key and lemma, and whether it is content, as a number or a name is."""
    word = plain(text)
    is_name = any(map(str.isalnum, word)) and not word.isalpha() and "'" not in word
    return stem(word), lemmas_of(word)[-1], is_name or is_content(word)
