"""Aligning a reply with its source: which phrases the memory bears out, and which are its own."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from alignment.words.lexicon import Lexicon
from ebmt.guiding.guide import Briefing
from ebmt.guiding.renderings import Candidate, Span
from ebmt.guiding.support import support_between
from ebmt.guiding.words import Words, words_of
from ebmt.translating.phrases import AlignedPhrase

_LEAST_SHARE = 0.02  # A rarer rendering is more often a wrong link.
_LINKED = 0.3  # The support that links two words.


def aligned_phrases(briefing: Briefing, text: str, lexicon: Lexicon) -> tuple[AlignedPhrase, ...]:
    """The phrases of a translation, in its order. Function words between them belong to none."""
    source, to = briefing.words, briefing.guidance.to
    target = words_of(text, to)
    borne_out = dict(_borne_out(briefing.candidates, target))
    phrases = {
        span: AlignedPhrase(source.between(*each.span), target.between(*span), each.stored.example)
        for span, each in borne_out.items()
    }
    support = support_between(source.words, target.words, to, lexicon)
    for each in borne_out.values():
        support[slice(*each.span)] = 0
    taken = {word for span in borne_out for word in range(*span)}
    for span, sources in _own(source, target, taken, support):
        linked = source.between(min(sources), max(sources) + 1) if sources else ""
        phrases[span] = AlignedPhrase(linked, target.between(*span), None)
    return tuple(phrases[span] for span in sorted(phrases))


def _borne_out(candidates: list[Candidate], target: Words) -> Iterator[tuple[Span, Candidate]]:
    """The stored renderings that the translation has, longest first, with no overlap."""
    keys, used, taken = tuple(target.keys), set[int](), set[int]()
    likely = (each for each in candidates if each.share >= _LEAST_SHARE and each.keys[0] in keys)
    for each in sorted(likely, key=lambda each: (-len(each.keys), -each.share)):
        size = len(each.keys)
        for start in range(len(keys)) if used.isdisjoint(range(*each.span)) else ():
            places = range(start, start + size)
            if keys[start : start + size] == each.keys and taken.isdisjoint(places):
                used.update(range(*each.span))
                taken.update(places)
                yield (start, start + size), each
                break


def _own(
    source: Words, target: Words, taken: set[int], support: np.ndarray
) -> Iterator[tuple[Span, list[int]]]:
    """Each run of other content words, with its source words. A jump in those ends a run."""
    support[[not word.is_content for word in source.words]] = 0
    is_own = [word.is_content and n not in taken for n, word in enumerate(target.words)]
    for run in (list(run) for own, run in groupby(range(len(is_own)), is_own.__getitem__) if own):
        start, sources = run[0], list[int]()
        for word in run:
            if support[:, word].max(initial=0) >= _LINKED:
                best = int(support[:, word].argmax())
                if sources and not min(sources) - 1 <= best <= max(sources) + 1:
                    yield (start, word), sources
                    start, sources = word, []
                sources.append(best)
        yield (start, run[-1] + 1), sources
