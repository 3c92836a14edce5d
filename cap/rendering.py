"""The English of a condensed chain: C', P' and the few words that join them."""

from msgspec import Struct

from alignment.phrases import Correspondence, content_links
from alignment.spacing import spelled
from alignment.tree import Tree, TreePair
from cap.chains import Chain, End

_ARTICLES = ("a", "an", "the")
_NOUN_TAGS = ("NN", "CD")
_PREMODIFIERS = ("amod", "compound", "nmod", "poss")


class Wording(Struct, frozen=True, array_like=True, gc=False):
    """C' or P'."""

    lemma: str  # Of its head, by which fragments are counted.
    article: str
    words: tuple[str, ...]
    whole: bool  # The words say all of the Japanese noun and nothing else, so they can be reused.
    nominal: bool  # "influential" is not, so no translation of a noun can take its place.


class Rendering(Struct, frozen=True, array_like=True, gc=False):
    child: Wording
    link: tuple[str, ...]  # "in", "'s", or nothing.
    parent: Wording
    child_first: bool

    @property
    def frame(self) -> tuple[tuple[str, ...], bool, bool]:
        """What is left when C' and P' are taken out."""
        return self.link, self.child_first, self.child.nominal


def rendering_of(
    pair: TreePair, chain: Chain, child: Correspondence, parent: Correspondence
) -> Rendering | None:
    """The rendering, if C' depends on P' and only a preposition or "'s" comes between them."""
    tree = pair.english
    lower, upper = _head(tree, child), _head(tree, parent)
    if lower == upper or not _is_head(tree, parent.english, upper, ("NN",)):
        return None
    if child.english != parent.english and tree.phrases[child.english].parent != parent.english:
        return None
    link = (
        _before(tree, child, lower, upper) if lower < upper else _after(tree, child, lower, upper)
    )
    if link is None:
        return None
    words = spelled(tree)
    return Rendering(
        _wording(pair, chain, chain.child, child.english, lower),
        tuple(words[token] for token in link),
        _wording(pair, chain, chain.parent, parent.english, upper),
        lower < upper,
    )


def _head(tree: Tree, found: Correspondence) -> int:
    """The English token that stands for a Japanese phrase."""
    linked = [e for _, e in found.links]
    head = tree.phrases[found.english].head
    return head if head in linked else max(linked)


def _is_head(tree: Tree, phrase: int, token: int, tags: tuple[str, ...]) -> bool:
    return tree.phrases[phrase].head == token and tree.tokens[token].tag.startswith(tags)


def _before(tree: Tree, child: Correspondence, lower: int, upper: int) -> list[int] | None:
    """The link of a premodifier: "an influential poem", "Canada's conference"."""
    token = tree.tokens[lower]
    if token.form not in _PREMODIFIERS or not token.tag.startswith(("NN", "JJ")):
        return None
    return [lower + 1] if tree.tokens[lower + 1].tag == "POS" else []


def _after(tree: Tree, child: Correspondence, lower: int, upper: int) -> list[int] | None:
    """The preposition straight after P' whose object is C'."""
    link = upper + 1
    is_preposition = tree.tokens[link].tag == "IN" and link in tree.phrases[child.english].tokens
    return [link] if is_preposition and _is_head(tree, child.english, lower, _NOUN_TAGS) else None


def _wording(pair: TreePair, chain: Chain, end: End, phrase: int, head: int) -> Wording:
    tree = pair.english
    verb = pair.japanese.phrases[chain.predicate].tokens
    links = [(j, e) for j, e in content_links(pair) if j not in verb]
    own = {e for j, e in links if j in end.words}
    start = head
    while start - 1 in own:
        start -= 1
    run = range(start, head + 1)
    whole = (
        own == set(run)
        and {j for j, e in links if e in run} == set(end.words)
        and not any(tree.tokens[e].kind for e in run)
    )
    members = tree.words(phrase) if tree.phrases[phrase].head == head else []
    article = next((word.norm for word in members if word.norm in _ARTICLES), "")
    token = tree.tokens[head]
    nominal = token.tag.startswith(_NOUN_TAGS)
    return Wording(token.norm, article, tuple(spelled(tree)[start : head + 1]), whole, nominal)
