"""Links that are settled by rule: literals, readings and brackets."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from alignment.literals import kinds
from alignment.trees.morphemes import READING
from alignment.trees.tree import Links, Token, Tree, TreePair
from corpora.text.script import bracket_pairs

Link = tuple[int, int]
Scores = NDArray[np.float32]  # (Japanese tokens, English tokens)

_NUMBERS = kinds.CARDINAL | kinds.DATE


def settle(pair: TreePair, proposed: set[Link], scores: Scores) -> Links:
    """The proposed links after the rules are applied. The scores break ties."""
    japanese = pair.japanese.tokens
    fixed = _literal_links(pair, scores)
    brackets = _brackets(pair.japanese), _brackets(pair.english)
    fixed += _bracket_links(*brackets, proposed, scores)
    rows = {j for j, token in enumerate(japanese) if token.kind or token.norm == READING}
    rows.update((j for j, _ in fixed), *brackets[0])
    columns = {e for _, e in fixed}.union(*brackets[1])
    return tuple(
        sorted(fixed + [(j, e) for j, e in proposed if j not in rows and e not in columns])
    )


def same_literal(japanese: Token, english: Token) -> bool:
    """Whether two tokens are the same code, Latin word, symbol or number."""
    return _precedence(japanese, english) is not None


def _precedence(japanese: Token, english: Token) -> int | None:
    """The rank of a link between equal literals, or None. In 3月3日, "March" goes to the month."""
    if not japanese.value or japanese.value != english.value:
        return None
    if not japanese.kind:
        return 2 if english.kind == kinds.NUMBER else None
    if english.kind == japanese.kind or (
        english.kind == kinds.NUMBER and japanese.kind in _NUMBERS - {kinds.MONTH}
    ):
        return 0
    return 1 if japanese.kind in _NUMBERS and english.kind in _NUMBERS else None


def _literal_links(pair: TreePair, scores: Scores) -> list[Link]:
    english = [(e, token) for e, token in enumerate(pair.english.tokens) if token.kind]
    ranks = {
        (j, e): rank
        for j, token in enumerate(pair.japanese.tokens)
        if token.value
        for e, other in english
        if (rank := _precedence(token, other)) is not None
    }
    return one_to_one(list(ranks), lambda link: (ranks[link], -scores[link]))


def _brackets(tree: Tree) -> list[Link]:
    return bracket_pairs(["" if token.kind else token.norm for token in tree.tokens])


def _bracket_links(
    japanese: list[Link], english: list[Link], proposed: set[Link], scores: Scores
) -> list[Link]:
    """Links between bracket pairs, where a link was proposed for either end."""
    ends = {
        (j, e): list(zip(ours, theirs, strict=True))
        for j, ours in enumerate(japanese)
        for e, theirs in enumerate(english)
    }
    candidates = [match for match, links in ends.items() if proposed.intersection(links)]
    chosen = one_to_one(candidates, lambda match: (0, -sum(scores[end] for end in ends[match])))
    return [link for match in chosen for link in ends[match]]


def one_to_one(candidates: list[Link], rank: Callable[[Link], tuple[int, float]]) -> list[Link]:
    """A greedy one-to-one matching: best first, skipping links with an end that is taken."""
    chosen: dict[int, int] = {}
    for j, e in sorted(candidates, key=rank):
        if j not in chosen and e not in chosen.values():
            chosen[j] = e
    return list(chosen.items())
