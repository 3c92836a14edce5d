"""Reversible tokenisation: joiners record English spacing, so output is spaced as the corpus is.

A word with no space beside it has a joiner there: `do ￭n't`, `"￭ yes ￭"`, `well ￭-￭ known`.
The joiner goes on the punctuation or clitic, which leaves ordinary words the same everywhere.
"""

from collections.abc import Iterable

from alignment.trees.tree import Tree
from corpora.text.script import OPENING

JOIN = "\uffed"


def spelled(tree: Tree) -> list[str]:
    """The words of an English tree, with joiners, less the capital that starts the sentence."""
    tokens = tree.tokens
    words = [token.text for token in tokens]
    first = first_word(tree)
    if first >= 0 and not tokens[first].tag.startswith("NNP") and words[first] != "I":
        words[first] = uncapitalised(words[first])
    for index in range(1, len(tokens)):
        before, token = tokens[index - 1], tokens[index]
        if before.end != token.start:
            continue
        after_punctuation = not before.kind and not any(map(str.isalnum, before.text))
        is_word = bool(token.kind) or token.text[0].isalnum()
        opens = before.text in OPENING or (before.text in "\"'" and JOIN not in words[index - 1])
        if after_punctuation and (is_word or opens):
            words[index - 1] += JOIN
        else:
            words[index] = JOIN + words[index]
    return words


def first_word(tree: Tree) -> int:
    """The token whose capital may be due only to its place, or -1."""
    for index, token in enumerate(tree.tokens):
        if token.text[0].isalnum() or token.kind:
            return index
    return -1


def uncapitalised(word: str) -> str:
    """Lower the first letter, unless the word has other capitals too."""
    return word.lower() if word[1:] == word[1:].lower() else word


def gaps(words: Iterable[str]) -> list[str]:
    """What goes before each word, by the joiners: a space or nothing."""
    found, joined = [], True
    for word in words:
        found.append("" if joined or word.startswith(JOIN) else " ")
        joined = word.endswith(JOIN) if word != JOIN else joined
    return found


def joined(words: list[str]) -> str:
    """Detokenise words with joiners."""
    return "".join(gap + word.strip(JOIN) for gap, word in zip(gaps(words), words, strict=True))
