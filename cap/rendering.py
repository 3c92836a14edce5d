"""The English of a condensed chain: C', P' and the few words that join them."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from alignment.phrases import content_links
from alignment.trees import tags
from alignment.trees.spacing import JOIN, spelled
from alignment.trees.tree import Tree, TreePair
from cap.chains import Chain, End
from cap.evidence import glossed
from cap.junction import MODIFIER_TAGS, NOUN_TAGS, Junction

ARTICLES = ("a", "an", "the")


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
    """The English of a condensed chain: C', P', their link and their order."""

    child: Wording
    link: tuple[str, ...]  # "in", "'s", a comma, or nothing.
    parent: Wording
    child_first: bool

    @property
    def is_genitive(self) -> bool:
        return [word.strip(JOIN) for word in self.link] in (["of"], ["'s"], ["’s"], ["'"])

    @property
    def is_address(self) -> bool:
        """Whether a comma joins them: "Old Trafford, Manchester"."""
        return [word.strip(JOIN) for word in self.link] == [","]

    @property
    def template(self) -> Template:
        return Template(self.link, self.child_first, self.child.nominal)


def rendering_of(pair: TreePair, chain: Chain, junction: Junction) -> Rendering | None:
    """The English of a chain whose ends are so joined, unless its link shows a misparse."""
    words = spelled(pair.english)
    found = Rendering(
        child=_wording(pair, chain, chain.child, junction.child),
        link=tuple(words[token] for token in junction.link),
        parent=_wording(pair, chain, chain.parent, junction.parent),
        child_first=junction.child < junction.parent,
    )
    # Where C の is the VP's subject, P is "with" C. In 事件の長い再審, "a long review of the case",
    # C belongs to P instead. And と equates C with P, which a genitive does not.
    is_subject = chain.middle.startswith("の") and not chain.position
    if is_subject and found.link not in ((), ("with",)):
        return None
    return None if found.is_genitive and chain.middle.startswith("と") else found


def _wording(pair: TreePair, chain: Chain, end: End, head: int) -> Wording:
    tree, verb = pair.english, pair.japanese.phrases[chain.predicate].tokens
    links = [(j, e) for j, e in content_links(pair) if j not in verb]
    run = _run(tree, head, {e for j, e in links if j in end.words})
    before = takewhile(lambda token: token.tag.startswith(MODIFIER_TAGS), tree.tokens[head::-1])
    return Wording(
        lemma=tree.tokens[head].norm,
        article=next((word.norm for word in before if word.norm in ARTICLES), ""),
        words=tuple(spelled(tree)[run.start : run.stop]),
        whole=_is_whole(pair, links, end.words, run),
        nominal=tree.tokens[head].tag.startswith(NOUN_TAGS),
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
