"""The user's glossary: terms that are always translated one way."""

import re
from collections.abc import Mapping, Sequence
from unicodedata import normalize

from alignment.trees.morphemes import words_of
from alignment.trees.tree import Token
from corpora.text.sentences import split_japanese, split_long

Term = tuple[int, int, str]  # Tokens [start, end) and their English.

_FORMS = ("NN", "NNS", "VB", "VBZ", "VBD", "VBN", "VBG")


class Glossary:
    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {
            _plain(ja): english.strip() for ja, english in terms.items() if english.strip()
        }
        self._longest = max(map(len, self._terms), default=0)

    def find(self, tokens: Sequence[Token]) -> list[Term]:
        """The longest terms from left to right. A term's last word may be inflected."""
        found, i = [], 0
        while self._terms and i < len(tokens):
            stem, longest = "", None
            for j, token in enumerate(tokens[i:], i + 1):
                if len(stem) >= self._longest or token.kind == "code":
                    break
                for ending in (token.lemma, token.text):
                    if english := self._terms.get(stem + _plain(ending)):
                        longest = i, j, english
                stem += _plain(token.text)
            found += [longest] if longest else []
            i = longest[1] if longest else i + 1
        return found

    def allows(self, japanese: str, english: str) -> bool:
        """Whether a stored translation has every term that its Japanese calls for, in some form."""
        if not self._terms:
            return True
        from alignment.lexicon.inflection import inflect

        pieces = [piece for sentence in split_japanese(japanese) for piece in split_long(sentence)]
        tokens = [token for piece in pieces for word in words_of(piece) for token in word.tokens]
        return all(
            any(_has_words(english, inflect(term, tag)) for tag in _FORMS)
            for _, _, term in self.find(tokens)
        )


def _has_words(text: str, words: str) -> bool:
    """Whole words only: "telephone" does not have "phone"."""
    return re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text, re.IGNORECASE) is not None


def _plain(text: str) -> str:
    return "".join(normalize("NFKC", text).split())
