"""The user's glossary, as offers that nothing else may compete with."""

from collections.abc import Iterator, Mapping
from unicodedata import normalize

import numpy as np

from alignment.examples.records import Origin
from alignment.tree import Tree
from ebmt.generator.fallbacks import Fallbacks, Placed, is_before_suru
from ebmt.generator.glosses import term_wordings
from ebmt.generator.offers import choice, place

Term = tuple[int, int, str]  # Tokens [start, end) and their English.


class Glossary:
    def __init__(self, terms: Mapping[str, str]) -> None:
        self._terms = {_plain(japanese): english for japanese, english in terms.items() if english}
        self._longest = max(map(len, self._terms), default=0)

    def __bool__(self) -> bool:
        return bool(self._terms)

    def find(self, tree: Tree) -> list[Term]:
        """The longest terms from left to right. A term's last word may be inflected."""
        found, i = [], 0
        while self._terms and i < len(tree.tokens):
            stem, longest = "", None
            for j, token in enumerate(tree.tokens[i:], i + 1):
                if len(stem) >= self._longest or token.kind == "code":
                    break
                for ending in (token.lemma, token.text):
                    if english := self._terms.get(stem + _plain(ending)):
                        longest = i, j, english
                stem += _plain(token.text)
            found += [longest] if longest else []
            i = longest[1] if longest else i + 1
        return found


def term_offers(
    tree: Tree, terms: list[Term], fallbacks: Fallbacks, reserved: np.ndarray
) -> Iterator[Placed]:
    """A term may cross the tree, so its last token carries the English and the others nothing."""
    for start, end, english in terms:
        reserved[start:end] = True
        before_suru = is_before_suru(tree.tokens, end) or is_before_suru(tree.tokens, end - 1)
        wordings = term_wordings(english, tree.tokens[start:end], before_suru=before_suru)
        yield place(end - 1, end), fallbacks.worded(wordings, 0)
        for token in range(start, end - 1):
            yield place(token, token + 1), choice(Origin.GLOSSARY, [])


def _plain(text: str) -> str:
    return "".join(normalize("NFKC", text).split())
