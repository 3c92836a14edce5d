"""Exact matches: the user's own translation of the very same text."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ebmt.translating.results import SentenceTranslation
from storage.rows import INLINE_TAG, Source


def exact_translation(
    text: str, sources: Sequence[Source], alternatives: int
) -> SentenceTranslation:
    """The latest added wins, then the commonest, then the latest. `sources` are oldest first."""
    counts = Counter(source.pair.english for source in sources)
    ranked = sorted(
        sources, key=lambda s: (s.added, 0 if s.added else counts[s.pair.english], s.id)
    )
    best, *others = dict.fromkeys(_with_tags_of(text, source) for source in reversed(ranked))
    return SentenceTranslation(text, best, 1.0, tuple(others[:alternatives]), ranked[-1])


def _with_tags_of(text: str, source: Source) -> str:
    """The stored English, with each tag replaced by the one that the input has in its place."""
    given = defaultdict(list)
    for stored, tag in zip(*map(INLINE_TAG.finditer, (source.pair.japanese, text)), strict=False):
        given[stored[0]].append(tag[0])
    return INLINE_TAG.sub(
        lambda tag: given[tag[0]].pop(0) if given[tag[0]] else tag[0], source.pair.english
    )
