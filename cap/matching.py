"""Matching CAPs to an input tree, as translation options for the decoder."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from alignment.trees.tree import Tree
from cap.chains import Chain, End, Span, chains, is_attributive, is_predicate
from cap.nouns import Noun
from cap.pattern import Cap
from cap.rendering import Rendering, Wording
from corpora.text.script import CLOSING, OPENING

LinkedWord = tuple[str, int]  # An English word with its joiners, and its input token.

_MOST_PER_CHAIN = 6
_AFTER_TOPIC = frozenset({"は", "-", ":", "…", "..."})


class CapMatch(Struct, frozen=True, gc=False):
    """A CAP's English for tokens [start, end): from C's subtree to the last content word of P."""

    cap: Cap
    start: int
    end: int
    slots: tuple[Span, ...]  # Left to right. The generator translates them.
    english: tuple[LinkedWord | int, ...]  # A number is the index of a slot.
    predicate: int  # The phrase left unsaid.
    generalised: bool  # C or P is not the word that the CAP was seen with.
    reliability: float
    frequency: int  # How many sentences show CAPs that give this English.


def matches(tree: Tree, caps: Iterable[Cap], *, general: bool) -> list[CapMatch]:
    """The best few renderings of each chain. Unless `general`, C and P must be the words seen."""
    known, found = list(caps), []
    for chain in filter(lambda chain: _can_condense(tree, chain), chains(tree)):
        edges = [
            edge
            for cap in known
            if cap.key == chain.key and _applies(cap, chain, general)
            for edge in _edges(tree, chain, cap)
        ]
        found += _best(edges)
    return found


def _can_condense(tree: Tree, chain: Chain) -> bool:
    """Whether no further argument would be lost, and each end can be moved as one piece."""
    return not chain.others and all(_is_movable(tree, end) for end in (chain.child, chain.parent))


def _is_movable(tree: Tree, end: End) -> bool:
    """Whether its brackets pair up, and no topic, headword or other clause depends on it."""
    words = [tree.tokens[token].norm for token in range(*end.span)]
    opened, closed = (sum(word in kind for word in words) for kind in (OPENING, CLOSING))
    has_clause = any(
        is_predicate(tree, child, has_child=False) and not is_attributive(tree, child)
        for child in tree.children()[end.phrase]
    )
    return opened == closed and not has_clause and _AFTER_TOPIC.isdisjoint(words)


def _applies(cap: Cap, chain: Chain, general: bool) -> bool:
    def fits(given: Noun, seen: Noun, is_open: bool) -> bool:
        return given.norm == seen.norm or (general and is_open and given.is_like(seen))

    return fits(chain.child.noun, cap.child_noun, cap.child_is_open) and (
        (general and cap.any_parent) or fits(chain.parent.noun, cap.parent_noun, cap.parent_is_open)
    )


def _edges(tree: Tree, chain: Chain, cap: Cap) -> Iterator[CapMatch]:
    """The CAP's English with and without each article that it was seen with."""
    how, slots = cap.rendering, list[Span]()
    child = _filling(tree, chain.child, cap.child_noun, how.child, slots)
    parent = _filling(tree, chain.parent, cap.parent_noun, how.parent, slots)
    if chain.child.span in slots and not _takes_slot(chain.child, how):
        return
    link = [(word, chain.child.span[1]) for word in how.link]
    exact = chain.child.noun.norm == cap.child_noun.norm
    exact &= chain.parent.noun.norm == cap.parent_noun.norm
    for upper, lower in product(
        _articles(how.parent, chain.parent), _articles(how.child, chain.child)
    ):
        if how.child_first:
            english = (*(lower or upper), *child, *link, *parent)
        else:
            english = (*upper, *parent, *link, *lower, *child)
        yield CapMatch(
            cap=cap,
            start=chain.child.span[0],
            end=chain.parent.span[1],
            slots=tuple(slots),
            english=english,
            predicate=chain.predicate,
            generalised=not exact,
            reliability=cap.reliability,
            frequency=len(cap.sentences),
        )


def _takes_slot(child: End, how: Rendering) -> bool:
    """Whether C' may be a slot: not if it is like "influential", or long and before P'."""
    return how.child.nominal and (_is_bare(child) or not how.child_first)


def _is_bare(end: End) -> bool:
    return end.words == tuple(range(*end.span))


def _filling(
    tree: Tree, end: End, seen: Noun, wording: Wording, slots: list[Span]
) -> list[LinkedWord | int]:
    """An end's English: the CAP's own if the input has just that noun, or else a new slot."""
    has_literal = any(tree.tokens[token].kind for token in end.words)
    if end.noun.norm == seen.norm and wording.whole and _is_bare(end) and not has_literal:
        return [(word, end.words[-1]) for word in wording.words]
    slots.append(end.span)
    return [len(slots) - 1]


def _articles(wording: Wording, end: End) -> list[list[LinkedWord]]:
    return [[(wording.article, end.words[-1])], []] if wording.article else [[]]


def _best(edges: list[CapMatch]) -> list[CapMatch]:
    """Merge edges with the same English, and keep those that the closest and most pairs show."""
    merged: dict[object, CapMatch] = {}
    for edge in sorted(edges, key=lambda edge: (edge.generalised, -edge.reliability)):
        if first := merged.get(key := (edge.slots, edge.english)):
            edge = replace(first, frequency=first.frequency + edge.frequency)
        merged[key] = edge
    ranked = sorted(merged.values(), key=lambda edge: (edge.generalised, -edge.frequency))
    return ranked[:_MOST_PER_CHAIN]
