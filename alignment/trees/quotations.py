"""The sentences inside a quotation or a parenthesis, each as a tree of its own."""

from itertools import pairwise

from msgspec.structs import replace

from alignment.trees import tags
from alignment.trees.tree import SECTION, Phrase, Tree
from corpora.text.script import bracket_pairs

STOPS = ("。", "?", "!")  # As normalised forms.

Span = tuple[int, int]


def quotations(tree: Tree) -> list[list[Span]]:
    """For each outermost pair of brackets that holds several sentences, their spans of tokens."""
    ends = {p.end for p in tree.phrases if p.label == SECTION}
    ends = {end for end in ends if tree.tokens[end - 1].norm in STOPS}
    found = list[list[Span]]()
    for opening, closing in bracket_pairs([token.norm for token in tree.tokens]) if ends else ():
        if own := sorted(end for end in ends if opening + 1 < end < closing):
            ends.difference_update(own)
            found = [spans for spans in found if spans[0][0] <= opening]
            found.append(list(pairwise([opening + 1, *own, closing])))
    return found


def is_reported(tree: Tree, token: int) -> bool:
    """Whether a token is the last of a quotation that a particle ties into its sentence."""
    following = [each.tag for each in tree.tokens[token + 1 : token + 3]]
    return following[:1] == [tags.CLOSING_BRACKET] and following[-1].startswith(tags.PARTICLE)


def sentence_at(tree: Tree, start: int, end: int) -> Tree:
    """A quoted sentence without the tree around it."""
    inside = [n for n, p in enumerate(tree.phrases) if p.start < end and start < p.end]
    phrases = []
    for number in inside:
        phrase, is_root = tree.phrases[number], number == inside[-1]
        members = range(max(phrase.start, start) - start, min(phrase.end, end) - start)
        head = min(max(phrase.head - start, members[0]), members[-1])
        parent = -1 if is_root else min(phrase.parent, inside[-1]) - inside[0]
        phrases.append(Phrase(tuple(members), head, parent, "root" if is_root else phrase.label))
    offset = tree.tokens[start].start
    tokens = (replace(token, start=token.start - offset) for token in tree.tokens[start:end])
    return Tree(tree.between(start, end), tuple(tokens), tuple(phrases))
