"""The English of a condensed chain: C', P' and the few words that join them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from alignment.literals import ASIDE
from alignment.phrases import Correspondence, content_links
from alignment.trees import tags
from alignment.trees.spacing import JOIN, spelled
from alignment.trees.tree import Tree, TreePair
from cap.chains import Chain, End
from cap.evidence import glossed

ARTICLES = ("a", "an", "the")
_NOUN_TAGS = ("NN", "CD")
_PREMODIFIERS = ("amod", "compound", "nmod", "poss")
# Prepositions that place or attach a thing. "against" or "after" would be saying the verb.
_LINKS = re.compile(
    "in|on|at|of|for|from|with|to|by|under|over|above|near|along|across|around|behind|inside"
    "|within|among|into|throughout"
)


class Wording(Struct, frozen=True, array_like=True, gc=False):
    """The English of one end of a chain: C' or P'."""

    lemma: str  # Of its head, by which fragments are counted.
    article: str
    words: tuple[str, ...]
    whole: bool  # The words say all of the Japanese noun and nothing else, so they can be reused.
    nominal: bool  # "influential" is not, so no translation of a noun can take its place.


class Template(NamedTuple):
    """A rendering with C' and P' taken out."""

    link: tuple[str, ...]
    child_first: bool
    child_is_nominal: bool


class Rendering(Struct, frozen=True, array_like=True, gc=False):
    child: Wording
    link: tuple[str, ...]  # "in", "'s", or nothing.
    parent: Wording
    child_first: bool

    @property
    def is_genitive(self) -> bool:
        return [word.strip(JOIN) for word in self.link] in (["of"], ["'s"], ["’s"], ["'"])

    @property
    def template(self) -> Template:
        return Template(self.link, self.child_first, self.child.nominal)


def rendering_of(
    pair: TreePair, chain: Chain, child: Correspondence, parent: Correspondence
) -> Rendering | None:
    """The rendering, if C' depends on the noun P' with at most a preposition or "'s" between."""
    tree = pair.english
    lower, upper = english_head(tree, child), english_head(tree, parent)
    is_shared = any(e == lower for _, e in parent.links)
    if is_shared or not _is_head(tree, parent.english, upper, ("NN",)):
        return None
    link = _before(tree, child, parent) if lower < upper else _after(tree, child, parent)
    if link is None or tree.tokens[upper].kind == ASIDE:
        return None
    words = spelled(tree)
    found = Rendering(
        child=_wording(pair, chain, chain.child, child),
        link=tuple(words[token] for token in link),
        parent=_wording(pair, chain, chain.parent, parent),
        child_first=lower < upper,
    )
    # In 事件の長い再審, "a long review of the case", C belongs to P and not to the VP. And と
    # equates C with P, which a genitive does not.
    return None if found.is_genitive and chain.middle.startswith(("の", "と")) else found


def english_head(tree: Tree, found: Correspondence) -> int:
    """The English token that stands for a Japanese phrase."""
    linked = [e for _, e in found.links]
    head = tree.phrases[found.english].head
    return head if head in linked else max(linked)


def _is_head(tree: Tree, phrase: int, token: int, starts: tuple[str, ...]) -> bool:
    return tree.phrases[phrase].head == token and tree.tokens[token].tag.startswith(starts)


def _before(tree: Tree, child: Correspondence, parent: Correspondence) -> list[int] | None:
    """The link of a premodifier: "an influential poem", "Canada's conference".

    A participle is a verb however it is tagged, and what stands before a name is part of it.
    """
    lower = english_head(tree, child)
    token = tree.tokens[lower]
    is_adjective = token.tag == "JJ" and not token.text.endswith("ed")
    if (
        parent.english not in (child.english, tree.phrases[child.english].parent)
        or token.form not in _PREMODIFIERS
        or not (is_adjective or token.tag.startswith("NN"))
    ):
        return None
    if tree.tokens[lower + 1].tag == "POS":
        return [lower + 1]
    return None if tree.head(parent.english).tag.startswith("NNP") else []


def _after(tree: Tree, child: Correspondence, parent: Correspondence) -> list[int] | None:
    """The preposition whose object is C'.

    Parsers often hang "in Canada" on the wrong word, so standing straight after P' is enough.
    """
    phrase = tree.phrases[child.english]
    link = next((token for token in phrase.tokens if tree.tokens[token].tag == "IN"), -1)
    upper = tree.phrases[parent.english].head
    if link <= upper or not _is_head(tree, child.english, english_head(tree, child), _NOUN_TAGS):
        return None
    if not _LINKS.fullmatch(tree.tokens[link].norm):
        return None
    between = [token for token in tree.tokens[upper + 1 : link] if token.text != ","]
    has_predicate = any(token.tag.startswith(("VB", "RB", "JJ")) for token in between)
    is_attached = phrase.parent == parent.english and not has_predicate
    return [link] if is_attached or not between else None


def _wording(pair: TreePair, chain: Chain, end: End, found: Correspondence) -> Wording:
    tree, head = pair.english, english_head(pair.english, found)
    verb = pair.japanese.phrases[chain.predicate].tokens
    links = [(j, e) for j, e in content_links(pair) if j not in verb]
    run = _run(tree, head, {e for j, e in links if j in end.words})
    members = tree.words(found.english) if tree.phrases[found.english].head == head else []
    return Wording(
        lemma=tree.tokens[head].norm,
        article=next((word.norm for word in members if word.norm in ARTICLES), ""),
        words=tuple(spelled(tree)[run.start : run.stop]),
        whole=_is_whole(pair, links, end.words, run),
        nominal=tree.tokens[head].tag.startswith(_NOUN_TAGS),
    )


def _run(tree: Tree, head: int, linked: set[int]) -> range:
    """The linked tokens that lead up to the head, with any that a hyphen joins to them."""
    start = head
    while start and (
        start - 1 in linked or "HYPH" in (tree.tokens[start - 1].tag, tree.tokens[start].tag)
    ):
        start -= 1
    return range(start, head + 1)


def _is_whole(
    pair: TreePair, links: list[tuple[int, int]], words: Sequence[int], run: range
) -> bool:
    """Whether the Japanese words and the English run say each other, no more and no less."""
    english = [pair.english.tokens[e] for e in run]
    sources, targets = {j for j, e in links if e in run}, {e for j, e in links if j in words}
    unlinked = [pair.japanese.tokens[j] for j in words if j not in sources]
    return (
        sources <= set(words)
        and targets <= set(run)
        and all(e in targets or pair.english.tokens[e].function for e in run)
        and all(
            word.tag.startswith(tags.SUFFIX) or any(map(glossed([word]), english))
            for word in unlinked
        )
        and not any(token.kind for token in english)
    )
