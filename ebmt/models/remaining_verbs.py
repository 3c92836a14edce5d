"""Counting a predicate's English verbs again, once a pair that has the predicate is removed."""

from collections.abc import Sequence
from functools import reduce
from itertools import product

import numpy as np

from alignment.examples.encoding import match_keys_of
from alignment.support.hashing import text_hash
from alignment.trees.tree import Token, Tree, TreePair
from ebmt.models.clauses.lexicons import count_verbs
from ebmt.models.clauses.model import ClauseModel
from ebmt.models.clauses.projection import linked_verbs, predicate_name
from ebmt.models.clauses.splitting import split_clauses
from ebmt.models.similarity import SimilarityIndex
from storage.queries.reader import Reader

_MOST_WORDS = 6  # In a predicate.
_MOST_SENTENCES = 200  # The latest that have a predicate. They are enough to rank its verbs.


class RemainingVerbs:
    """Keeps a clause model's verbs to those of the remaining pairs, as inputs need them."""

    def __init__(self, model: ClauseModel, index: SimilarityIndex, removed: Sequence[int]) -> None:
        self._verbs, self._index, self._removed = model.verbs, index, np.array(removed, np.int64)
        self._checked: set[str] = set()

    def update(self, reader: Reader, tree: Tree) -> None:
        """Bring up to date the verbs of each run of the tree's words that is a known predicate."""
        words = [token for token in tree.tokens if not token.function] if len(self._removed) else []
        for start, length in product(range(len(words)), range(1, _MOST_WORDS + 1)):
            name = predicate_name(run := words[start : start + length])
            if name in self._verbs and name not in self._checked:
                self._checked.add(name)
                self._count(reader, name, run)

    def _count(self, reader: Reader, name: str, words: Sequence[Token]) -> None:
        hashes = ([*map(text_hash, match_keys_of(word.norm))] for word in words)
        sentences = reduce(np.intersect1d, map(self._index.sentences_with, hashes))
        remaining = np.setdiff1d(sentences, self._removed)
        if len(remaining) < len(sentences):
            trees = reader.trees(remaining[-_MOST_SENTENCES:].tolist())
            pairs = map(TreePair.unpack, trees.values())
            seen = (
                v for pair in pairs for v in linked_verbs(pair, split_clauses(pair.japanese)[0])
            )
            self._verbs[name] = count_verbs(seen).get(name, [])
