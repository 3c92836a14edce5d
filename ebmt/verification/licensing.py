"""The verbs that a CAP allows a translation to leave unsaid."""

from collections.abc import Iterator

from alignment.trees.japanese import parse_japanese
from alignment.trees.tree import Tree
from cap.rejections import JudgedCaps
from ebmt.translating.checks import tokenised
from ebmt.verification.words import Words


def without_licensed(japanese: str, words: Words, caps: JudgedCaps) -> Words:
    """The pair's words, less the verbs that a CAP may leave unsaid."""
    trees = parse_japanese(["".join(token.text for token in s) for s in tokenised(japanese)])
    licensed = {norm for tree in trees for norm in _licensed(tree, caps)}
    kept = [word for word in words.japanese if word.norm not in licensed]
    share = len(kept) / len(words.japanese)
    return words._replace(japanese=kept, japanese_length=words.japanese_length * share)


def _licensed(tree: Tree, caps: JudgedCaps) -> Iterator[str]:
    for match in caps.matches(tree, general=True):
        yield from (token.norm for token in tree.words(match.predicate))
