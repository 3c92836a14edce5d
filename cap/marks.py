"""A user's mark on a Japanese phrase. It is kept in the tree, after the phrase's label."""

from collections.abc import Mapping
from typing import Literal, cast

from msgspec.structs import replace

from alignment.trees.tree import Phrase, Tree

# "unsaid" is a VP with no counterpart. With "", the parser's tags decide.
Mark = Literal["", "vp", "not-vp", "unsaid"]

_SEPARATOR = "|"


def mark_of(phrase: Phrase) -> Mark:
    return cast("Mark", phrase.label.partition(_SEPARATOR)[2])


def relation_of(phrase: Phrase) -> str:
    """The label without any mark."""
    return phrase.label.partition(_SEPARATOR)[0]


def marked(tree: Tree, marks: Mapping[int, Mark]) -> Tree:
    """The tree with these marks, by phrase, and no others."""
    phrases = (
        replace(phrase, label=relation_of(phrase) + (mark and _SEPARATOR + mark))
        for index, phrase in enumerate(tree.phrases)
        for mark in [marks.get(index, "")]
    )
    return replace(tree, phrases=tuple(phrases))
