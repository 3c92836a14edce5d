"""How the English of a chain's two nouns is joined, if it is joined with no verb."""

from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from alignment.literals import ASIDE
from alignment.phrases import Correspondence, content_links
from alignment.trees.tree import Token, Tree, TreePair
from cap.chains import POSITIONS, Chain
from cap.prototypes import PLACE

NOUN_TAGS = ("NN", "CD")
MODIFIER_TAGS = (*NOUN_TAGS, "DT", "JJ", "HYPH", "POS", "PRP$", "``")  # Of a noun phrase's words.

_PREMODIFIERS = ("amod", "compound", "nmod", "poss")
# Prepositions that place or attach a thing. "against" or "toward" would be saying the verb.
_LINKS = (
    "in on at of for from with to by under over above near along across around behind inside "
    "within among into throughout"
)


class Junction(NamedTuple):
    """English tokens: the heads of C' and P', and the preposition, "'s" or comma between them."""

    child: int
    link: tuple[int, ...]
    parent: int
    is_clear: bool  # No other noun could be the one that C' describes.


def junction_of(
    pair: TreePair, chain: Chain, child: Correspondence, parent: Correspondence
) -> Junction | None:
    """Find the junction by the English parse, or by word order: parsers misattach "in Canada"."""
    found = _by_parse(pair.english, chain, child, parent) or next(_by_order(pair, chain), None)
    return found if found and _stands_for_parent(pair, chain, found.parent) else None


def _stands_for_parent(pair: TreePair, chain: Chain, token: int) -> bool:
    """Whether a word is no number, and renders P's head: not just the 地球 of 地球軌道."""
    words = [j for j in chain.parent.words if pair.japanese.tokens[j].kind != ASIDE]
    heads = [e for j, e in content_links(pair) if j in words[-1:]]
    return pair.english.tokens[token].tag != "CD" and (token in heads or not heads)


def _by_parse(
    tree: Tree, chain: Chain, child: Correspondence, parent: Correspondence
) -> Junction | None:
    lower, upper = _head(tree, child), _head(tree, parent)
    is_shared = any(e == lower for _, e in parent.links)
    if is_shared or not _heads_noun_phrase(tree, parent.english, upper):
        return None
    if lower > upper:
        link = _after(tree, chain, child, parent)
    else:
        link = None if chain.position else _before(tree, child, parent)
    return None if link is None else Junction(lower, link, upper, is_clear=True)


def _head(tree: Tree, found: Correspondence) -> int:
    """The English token that stands for a Japanese phrase."""
    linked = [e for _, e in found.links]
    head = tree.phrases[found.english].head
    return head if head in linked else max(linked)


def _heads_noun_phrase(tree: Tree, phrase: int, token: int) -> bool:
    return tree.phrases[phrase].head == token and _is_noun(tree.tokens[token])


def _is_noun(token: Token) -> bool:
    return (token.tag.startswith(NOUN_TAGS) and token.kind != ASIDE) or token.text == "those"


def _before(tree: Tree, child: Correspondence, parent: Correspondence) -> tuple[int, ...] | None:
    """The link of a premodifier: "an influential poem", "Canada's conference".

    A participle is a verb however it is tagged, and what stands before a name is part of it.
    """
    lower = _head(tree, child)
    token = tree.tokens[lower]
    is_adjective = token.tag == "JJ" and not token.text.endswith("ed")
    is_noun = token.tag.startswith("NN") and not token.text.endswith("ing")
    if (
        parent.english not in (child.english, tree.phrases[child.english].parent)
        or token.form not in _PREMODIFIERS
        or not (is_adjective or is_noun)
    ):
        return None
    if tree.tokens[lower + 1].tag == "POS":
        return (lower + 1,)
    return () if tree.head(parent.english).tag in ("NN", "NNS") else None


def _after(
    tree: Tree, chain: Chain, child: Correspondence, parent: Correspondence
) -> tuple[int, ...] | None:
    """The preposition whose object is C', if the parse hangs it on P'."""
    phrase, upper = tree.phrases[child.english], tree.phrases[parent.english].head
    link = next((token for token in phrase.tokens if tree.tokens[token].tag == "IN"), -1)
    is_joined = (
        link > upper
        and phrase.parent == parent.english
        and _heads_noun_phrase(tree, child.english, _head(tree, child))
        and _is_link(tree.tokens, link, chain)
        and not any(word.tag.startswith(("VB", "RB", "JJ")) for word in tree.tokens[upper:link])
    )
    return (link,) if is_joined else None


def _by_order(pair: TreePair, chain: Chain) -> Iterator[Junction]:
    """Each link with P's noun phrase just before it and C's just after it. "of" comes last."""
    tokens, links = pair.english.tokens, content_links(pair)

    def linked(japanese: Iterable[int]) -> set[int]:
        wanted = set(japanese)
        return {e for j, e in links if j in wanted}

    parents = {e for e in linked(chain.parent.words) if _is_noun(tokens[e])}
    children = {e for e in linked(chain.child.words) if _is_noun(tokens[e])} - parents
    others = linked(range(len(pair.japanese.tokens))) - linked(range(*chain.child.span))
    others -= linked(pair.japanese.phrases[chain.predicate].tokens) | parents
    for link in sorted(range(1, len(tokens) - 1), key=lambda e: tokens[e].norm == "of"):
        if not _is_link(tokens, link, chain):
            continue
        before = list(takewhile(lambda e: e not in others, _name_before(tokens, link)))
        after = list(takewhile(lambda e: e not in others, _phrase_after(tokens, link)))
        upper = next((e for e in before if e in parents), None)
        lower = next((e for e in reversed(after) if e in children), None)
        if upper is not None and lower is not None:
            is_modifier = _is_noun_at(tokens, lower + 1)
            if not is_modifier or lower + 1 in after:
                yield Junction(lower, (link,), upper, upper == before[0] and not is_modifier)


def _is_link(tokens: tuple[Token, ...], at: int, chain: Chain) -> bool:
    """Whether it is a light preposition, that of the chain's position, or an address's comma."""
    if tokens[at].text == ",":
        are_names = tokens[at - 1].tag == tokens[at + 1].tag == "NNP"
        return are_names and chain.child.noun.kind == PLACE and not chain.position
    links = POSITIONS.get(chain.position, _LINKS).split()
    return tokens[at].tag == "IN" and tokens[at].norm in links


def _name_before(tokens: tuple[Token, ...], link: int) -> Iterator[int]:
    """The nouns that lead up to a link, nearest first, past any comma, quote or aside."""
    end = link - 1
    while end > 0 and (tokens[end].tag in (",", "''") or tokens[end].kind == ASIDE):
        end -= 1
    return takewhile(lambda e: _is_noun(tokens[e]), range(end, -1, -1))


def _phrase_after(tokens: tuple[Token, ...], link: int) -> Iterator[int]:
    """The words of the noun phrase after a link, on through the "of" of "the city of Harare"."""
    for at in range(link + 1, len(tokens)):
        is_of = tokens[at].norm == "of" and _is_noun_at(tokens, at + 1)
        if not (is_of or tokens[at].tag.startswith(MODIFIER_TAGS)):
            return
        yield at


def _is_noun_at(tokens: tuple[Token, ...], at: int) -> bool:
    return at < len(tokens) and _is_noun(tokens[at])
