"""Phrase correspondences: derived from word links, and edited by changing those links."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple

from alignment.trees.tags import is_punctuation
from alignment.trees.tree import Links, Tree, TreePair


class Correspondence(NamedTuple):
    """Two phrases whose content words are linked."""

    japanese: int
    english: int
    confidence: float  # The share of the two phrases' content words that link to each other.
    links: Links


def content_links(pair: TreePair) -> Links:
    """The links between content words. Those of particles and articles are unreliable."""
    japanese, english = pair.japanese.tokens, pair.english.tokens
    return tuple((j, e) for j, e in pair.links if not (japanese[j].function or english[e].function))


def correspondences(pair: TreePair) -> list[Correspondence]:
    """Every two phrases that share a link, in order. 肺の and 病気 both have "lung disease"."""
    japanese, english = pair.japanese.owners(), pair.english.owners()
    shared = defaultdict(list)
    for j, e in content_links(pair):
        shared[japanese[j], english[e]].append((j, e))
    found = []
    for (source, target), links in sorted(shared.items()):
        linked = len({j for j, _ in links}) + len({e for _, e in links})
        words = content_tokens(pair.japanese, source) + content_tokens(pair.english, target)
        found.append(Correspondence(source, target, linked / len(words), tuple(links)))
    return found


def counterparts(pair: TreePair) -> dict[int, Correspondence]:
    """The best correspondence of each Japanese phrase that has any.

    Heads come first, since 国際会議 stands in its tree where "conference" does, not where
    "international" does.
    """

    def strength(found: Correspondence) -> tuple[bool, float]:
        head = pair.japanese.phrases[found.japanese].head
        return any(j == head for j, _ in found.links), found.confidence

    return {found.japanese: found for found in sorted(correspondences(pair), key=strength)}


def phrase_links(pair: TreePair) -> list[list[int]]:
    """For each Japanese phrase, the English phrases that it corresponds to."""
    targets: list[list[int]] = [[] for _ in pair.japanese.phrases]
    for found in correspondences(pair):
        targets[found.japanese].append(found.english)
    return targets


def relinked(pair: TreePair, wanted: Mapping[int, Collection[int]]) -> TreePair:
    """The pair in which these Japanese phrases correspond to just these English ones.

    Word links that agree stay as they are. A phrase with no content word cannot be linked.
    """
    sources, targets, now = pair.japanese.owners(), pair.english.owners(), phrase_links(pair)
    changed = {j: set(es) for j, es in wanted.items() if set(es) != set(now[j])}
    punctuation = [token.function and is_punctuation(token) for token in pair.japanese.tokens]
    links = {
        (j, e)
        for j, e in pair.links
        if targets[e] in changed.get(sources[j], [targets[e]]) or punctuation[j]
    }
    for source in sorted(changed):
        for target in sorted(changed[source] - set(now[source])):
            links = _with_link(pair, links, source, target)
    return pair.linked(tuple(sorted(links)))


def content_tokens(tree: Tree, phrase: int) -> list[int]:
    return [token for token in tree.phrases[phrase].tokens if not tree.tokens[token].function]


def _with_link(
    pair: TreePair, links: set[tuple[int, int]], source: int, target: int
) -> set[tuple[int, int]]:
    """The links with two phrases' free content words joined: in order if as many, else all."""
    taken = content_links(pair.linked(tuple(links)))
    left = _free(content_tokens(pair.japanese, source), {j for j, _ in taken})
    right = _free(content_tokens(pair.english, target), {e for _, e in taken})
    new = zip(left, right, strict=True) if len(left) == len(right) else product(left, right)
    # A particle elsewhere that claims one of the words would keep examples from being cut here.
    stray = {(j, e) for j, e in links if e in right and pair.japanese.tokens[j].function}
    return links - stray | set(new)


def _free(tokens: list[int], taken: set[int]) -> list[int]:
    return [token for token in tokens if token not in taken] or tokens[-1:]
