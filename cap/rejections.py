"""A user's rejection of a CAP or of a whole pattern, which also holds against the other CAPs.

To drop カナダで開かれた会議 from the list would change nothing: パリで開かれた会議 generalises to
it. So the narrowest statement about a chain wins. Where a rejection covers the chain, only a CAP
that is as specific about it may condense it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from alignment.trees.tree import Tree
from cap.chains import Chain, chains
from cap.matching import CapMatch, matches
from cap.pattern import Cap

Named = frozenset[tuple[str, str]]  # Some of ("C", its noun) and ("P", its noun).


class Rejection(NamedTuple):
    cap: Cap
    is_whole: bool  # Of the CAP's pattern, and not only of its own two nouns.

    @property
    def named(self) -> Named:
        return named_by_pattern(self.cap) if self.is_whole else _own_nouns(self.cap)


class JudgedCaps(NamedTuple):
    """The CAPs that stand, and the rejections that limit them."""

    standing: Sequence[Cap]
    rejections: Sequence[Rejection] = ()

    def matches(self, tree: Tree, *, general: bool) -> list[CapMatch]:
        """As `cap.matches`, less those that a rejection overrules."""
        if not self.rejections:
            return matches(tree, self.standing, general=general) if self.standing else []
        return [
            match
            for chain in chains(tree)
            for match in matches(tree, self._allowed(tree, chain), general=general)
            if match.predicate == chain.predicate
        ]

    def _allowed(self, tree: Tree, chain: Chain) -> list[Cap]:
        nouns = _nouns(chain.child.noun.norm, chain.parent.noun.norm)
        covering = {each.named for each in self.rejections if _covers(each, tree, chain, nouns)}
        return [
            cap
            for cap in self.standing
            if _own_nouns(cap) == nouns
            or all(named <= named_by_pattern(cap) <= nouns for named in covering)
        ]


def slots_of(cap: Cap) -> tuple[str, str]:
    """What a CAP's pattern has for C and for P: a slot's name, or "" if it keeps the noun."""
    child, _, parent = cap.pattern.partition(" → ")[0].rpartition(cap.middle)
    return (child if child != cap.child else ""), (parent if parent != cap.parent else "")


def named_by_pattern(cap: Cap) -> Named:
    slots = dict(zip("CP", slots_of(cap), strict=True))
    return frozenset((side, noun) for side, noun in _own_nouns(cap) if not slots[side])


def _covers(rejection: Rejection, tree: Tree, chain: Chain, nouns: Named) -> bool:
    """Whether the chain has the nouns that the rejection names, and fits its slots."""
    return (
        rejection.cap.key == chain.key
        and rejection.named <= nouns
        and any(
            match.predicate == chain.predicate
            for match in matches(tree, [rejection.cap], general=True)
        )
    )


def _own_nouns(cap: Cap) -> Named:
    return _nouns(cap.child_noun.norm, cap.parent_noun.norm)


def _nouns(child: str, parent: str) -> Named:
    return frozenset({("C", child), ("P", parent)})
