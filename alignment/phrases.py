"""Word links lifted to correspondences between phrases."""

from collections import defaultdict
from typing import NamedTuple

from alignment.tree import Links, Tree, TreePair


class Correspondence(NamedTuple):
    """Two phrases whose content words are linked."""

    japanese: int
    english: int
    confidence: float  # The share of the two phrases' content words that link to each other.
    links: Links


def content_links(pair: TreePair) -> Links:
    """Links between content words. Where an aligner puts a particle or an article says little."""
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
        size = _content_size(pair.japanese, source) + _content_size(pair.english, target)
        found.append(Correspondence(source, target, linked / size, tuple(links)))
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


def _content_size(tree: Tree, phrase: int) -> int:
    return sum(not word.function for word in tree.words(phrase))
