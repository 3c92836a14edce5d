"""A tree as people read it: its phrases in sentence order, each indented by its depth."""

from itertools import pairwise
from typing import Protocol

from alignment.trees.tree import Tree, TreePair


class Shown(Protocol):
    """What a drawing or an export needs of an aligned sentence."""

    @property
    def pair(self) -> TreePair: ...

    @property
    def unsaid(self) -> frozenset[int]: ...

    @property
    def chains(self) -> tuple[tuple[int, int], ...]: ...


def phrase_text(tree: Tree, phrase: int) -> str:
    """A phrase's text, with "…" for gaps ("did … go"), less any detached punctuation."""
    tokens = tree.phrases[phrase].tokens
    starts = [0, *(k for k in range(1, len(tokens)) if tokens[k] != tokens[k - 1] + 1)]
    runs = [tree.between(tokens[a], tokens[b - 1] + 1) for a, b in pairwise([*starts, len(tokens)])]
    return one_line(" … ".join([run for run in runs if any(map(str.isalnum, run))] or runs))


def depths(tree: Tree) -> list[int]:
    found, children = [0] * len(tree.phrases), tree.children()
    waiting = [index for index, phrase in enumerate(tree.phrases) if phrase.parent < 0]
    for index in waiting:
        for child in children[index]:
            found[child] = found[index] + 1
            waiting.append(child)
    return found


def one_line(text: str) -> str:
    """The text without the line breaks and control characters that would break a row or XML."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
