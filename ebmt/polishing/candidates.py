"""The translations that the English model chooses among.

A forest holds too many to read. So the model reads each likely n-gram once, in the best derivation
that has it, and the forest is rescored with those. It then reads the best of that forest in full.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ebmt.generator.decoding import Search
from ebmt.generator.features.names import Feature as F
from ebmt.generator.search import chart
from ebmt.generator.search.kbest import ngram_keys
from ebmt.generator.search.paths import Path
from ebmt.generator.search.rescoring import rescored
from ebmt.models.english.model import PrefixTree
from ebmt.polishing.features import Feature
from ebmt.polishing.reading import Reading, features_of, read, spellings

_POPS, _BEAM = 1000, 12.0  # A wider search than the decoder's own.
_ORDER = 2
# How many tokens the model reads for n-grams, and for whole candidates. They set the speed.
_NGRAM_TOKENS, _CANDIDATE_TOKENS = 120, 130
_MOST_PATHS, _MOST_CANDIDATES = 300, 30
# No candidate has more of these than the decoder's best, or less of what the user has taught.
_FAULTS = [F.UNFAITHFUL, F.UNFAITHFUL_CONTENT, F.DROPPED, F.UNSAID, F.LOST_BRACKETS]


class Candidate(NamedTuple):
    path: Path
    texts: list[str]  # Its finished words.
    readings: list[Reading]
    features: np.ndarray


def rescored_search(tree: PrefixTree, search: Search, weights: np.ndarray) -> Search:
    """A wider search of the same problem, whose scores take in the model's of each n-gram."""
    wide = replace(search, forest=chart.search(search.edges, search.models, _POPS, _BEAM))
    ngrams: dict[int, Reading] = {}
    nodes: dict[int, int] = {}  # By the last words of a history, the first node that had them.
    limit = tree.cost + _NGRAM_TOKENS
    for path in _faithful(search, wide, _MOST_PATHS):
        ids, node = wide.edges.words["id"][path.positions], tree.root
        keys, histories = (ngram_keys(ids, order).tolist() for order in (_ORDER, _ORDER - 1))
        for key, history, text in zip(keys, histories, spellings(wide.words(path)[0]), strict=True):
            if key not in ngrams:
                (ngrams[key],) = read(tree, node, [text])
            node = nodes.setdefault(history, ngrams[key].end)
        if tree.cost > limit:
            break
    keys = sorted(ngrams)
    gains = features_of(tree, [ngrams[key] for key in keys]) @ weights
    return replace(wide, forest=rescored(wide.forest, wide.edges, _ORDER, np.array(keys), gains))


def candidates_of(tree: PrefixTree, search: Search, wide: Search) -> list[Candidate]:
    """The decoder's best, then the best of the rescored search, each read in full."""
    limit = tree.cost + _CANDIDATE_TOKENS
    found: dict[tuple[str, ...], tuple[Path, list[Reading]]] = {}
    for path in _faithful(search, wide, _MOST_CANDIDATES):
        texts = wide.words(path)[0]
        found.setdefault(tuple(texts), (path, read(tree, tree.root, spellings(texts))))
        if tree.cost > limit and len(found) > 1:
            break
    candidates = []
    for words, (path, readings) in found.items():
        features = features_of(tree, readings).sum(axis=0)
        features[Feature.DECODER] = score = float(path.features @ search.models.weights)
        candidates.append(Candidate(path._replace(score=score), list(words), readings, features))
    return candidates


def _faithful(search: Search, wide: Search, count: int) -> Iterator[Path]:
    """The best path of `search`, then those of `wide` that are no less faithful."""
    yield (best := next(search.varied(1)))
    for path in wide.varied(count, _ORDER):
        more = path.features - best.features
        if len(path.positions) and more[_FAULTS].max() <= 0 <= more[F.TAUGHT]:
            yield path
