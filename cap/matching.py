"""Matching CAPs to an input tree, as translation options for the decoder."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from alignment.trees.tree import Tree
from cap.chains import Chain, End, Span, chains, is_attributive, is_predicate
from cap.nouns import Noun
from cap.pattern import Cap
from cap.prototypes import THING
from cap.rendering import Rendering, Template, Wording
from corpora.text.script import CLOSING, OPENING

LinkedWord = tuple[str, int]  # An English word with its joiners, and its input token.

_MOST_PER_CHAIN = 16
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
    arguments: Span  # The VP's further arguments, just before `start`. Their English comes after.


def matches(tree: Tree, caps: Iterable[Cap], *, general: bool) -> list[CapMatch]:
    """The best few renderings of each chain. Unless `general`, C and P must be the words seen.

    A background's CAPs serve only a chain to which none of the user's applies.
    """
    known, found = list(caps), []
    for chain in filter(lambda chain: _can_condense(tree, chain), chains(tree)):
        fitting = [cap for cap in known if cap.key == chain.key and _applies(cap, chain, general)]
        fitting.sort(key=lambda cap: (_new_nouns(cap, chain), -cap.reliability))
        edges = [edge for cap in fitting for edge in _edges(tree, chain, cap)]
        found += _best([edge for edge in edges if not edge.cap.is_lent] or edges)
    return found


def _can_condense(tree: Tree, chain: Chain) -> bool:
    """Whether no further argument would be lost, and each end can be moved as one piece."""
    parts = [(end.phrase, end.span) for end in (chain.child, chain.parent)]
    parts += [(each, (tree.subtree_start(each), tree.phrases[each].end)) for each in chain.others]
    is_eligible = chain.may_be_inferred and chain.others_are_oblique
    return is_eligible and all(_is_movable(tree, *part) for part in parts)


def _is_movable(tree: Tree, phrase: int, span: Span) -> bool:
    """Whether its brackets pair up, and no topic, headword or other clause depends on it."""
    words = [tree.tokens[token].norm for token in range(*span)]
    opened, closed = (sum(word in kind for word in words) for kind in (OPENING, CLOSING))
    has_clause = any(
        is_predicate(tree, child, has_child=False) and not is_attributive(tree, child)
        for child in tree.children()[phrase]
    )
    return opened == closed and not has_clause and _AFTER_TOPIC.isdisjoint(words)


def _applies(cap: Cap, chain: Chain, general: bool) -> bool:
    def fits(given: Noun, seen: Noun, is_open: bool, takes_any: bool) -> bool:
        is_free = general and is_open
        return given.norm == seen.norm or (is_free and (takes_any or given.is_like(seen)))

    child, parent = chain.child.noun, chain.parent.noun
    any_child = cap.by_class and cap.any_child and (child.category == THING or chain.position != "")
    return fits(child, cap.child_noun, cap.child_is_open, any_child) and fits(
        parent, cap.parent_noun, cap.parent_is_open, cap.any_parent
    )


def _new_nouns(cap: Cap, chain: Chain) -> int:
    """How many of the chain's two nouns are not those that the CAP was seen with."""
    seen, given = (cap.child_noun, cap.parent_noun), (chain.child.noun, chain.parent.noun)
    return sum(one.norm != other.norm for one, other in zip(seen, given, strict=True))


def _edges(tree: Tree, chain: Chain, cap: Cap) -> Iterator[CapMatch]:
    """The CAP's English with and without each article that it was seen with."""
    how, slots = cap.rendering, list[Span]()
    child = _filling(tree, chain.child, cap.child_noun, how.child, slots, is_lent=cap.is_lent)
    parent = _filling(tree, chain.parent, cap.parent_noun, how.parent, slots, is_lent=cap.is_lent)
    if chain.child.span in slots and not _takes_slot(chain.child, how):
        return
    link = [(word, chain.child.span[1]) for word in how.link]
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
            generalised=_new_nouns(cap, chain) > 0,
            reliability=cap.reliability,
            frequency=len(cap.sentences),
            arguments=(tree.subtree_start(chain.predicate), chain.child.span[0]),
        )


def _takes_slot(child: End, how: Rendering) -> bool:
    """Whether C' may be a slot: not if it is like "influential", or long and before P'."""
    return how.child.nominal and (child.is_bare or not how.child_first)


def _filling(
    tree: Tree, end: End, seen: Noun, wording: Wording, slots: list[Span], *, is_lent: bool
) -> list[LinkedWord | int]:
    """An end's English: the CAP's own if the input has just that noun, or else a new slot.

    A background's CAP lends no nouns, so that the user's own terms fill it.
    """
    has_literal = any(tree.tokens[token].kind for token in end.words)
    is_same = end.noun.norm == seen.norm and wording.whole and end.is_bare and not has_literal
    if is_same and not (is_lent and wording.nominal):
        return [(word, end.words[-1]) for word in wording.words]
    slots.append(end.span)
    return [len(slots) - 1]


def _articles(wording: Wording, end: End) -> list[list[LinkedWord]]:
    return [[(wording.article, end.words[-1])], []] if wording.article else [[]]


def _best(edges: list[CapMatch]) -> list[CapMatch]:
    """Merge edges with the same English, and keep those that most pairs show.

    They come closest CAP first. Each is credited to the closest that has its template.
    """
    merged, closest = dict[object, CapMatch](), dict[Template, Cap]()
    for own in edges:
        edge = replace(own, cap=closest.setdefault(own.cap.rendering.template, own.cap))
        if first := merged.get(key := (edge.slots, edge.english)):
            edge = replace(first, frequency=first.frequency + edge.frequency)
        merged[key] = edge
    ranked = sorted(merged.values(), key=lambda edge: (edge.generalised, -edge.frequency))
    return ranked[:_MOST_PER_CHAIN]
