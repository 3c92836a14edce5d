"""Salience: a prior for dropped subjects, from who a document has been talking about.

Most memories hold no documents to learn this from, so it is a model of its own: a subject that
was likely a moment ago is likely again, and a question to "you" is answered by "I".
"""

from collections.abc import Sequence

import numpy as np

from alignment.trees.frames import DECISIONS
from alignment.trees.tree import Tree
from ebmt.models.clauses.beam import STARTS, VALUES
from ebmt.models.clauses.splitting import Clause

_STRENGTH, _DECAY, _FLOOR = 2.5, 0.95, 2.0
_NAMES = list(DECISIONS)
_PRONOUNS = DECISIONS["subject"][1:]
_FIRST = int(STARTS[_NAMES.index("subject")]) + 1
_COLUMNS = slice(_FIRST, _FIRST + len(_PRONOUNS))
_ASKS = int(STARTS[_NAMES.index("ending")]) + 1
_I, _WE, _YOU, _HE, _SHE, _THEY = map(_PRONOUNS.index, ("I", "we", "you", "he", "she", "they"))
_MENTIONS = {
    **dict.fromkeys(("我々", "弊社", "当社", "我が社", "私達", "家"), _WE),
    **dict.fromkeys(("彼", "父", "氏", "息子", "兄", "弟"), _HE),
    **dict.fromkeys(("彼女", "母", "娘", "姉", "妹"), _SHE),
}


class Salience:
    def __init__(self) -> None:
        self._weights = np.zeros(len(_PRONOUNS))

    def priors(self, clauses: Sequence[Clause]) -> np.ndarray:
        """Log priors to add to the scores of each clause's values. Shape: (clauses, VALUES)."""
        priors = np.zeros((len(clauses), VALUES), np.float32)
        if self._weights.any():
            boost = _STRENGTH * np.log1p(self._weights / _FLOOR)
            priors[[clause.subject < 0 for clause in clauses], _COLUMNS] = boost
        return priors

    def update(self, tree: Tree, clauses: Sequence[Clause], values: np.ndarray) -> None:
        self._weights = _DECAY * self._weights + values[:, _COLUMNS].max(axis=0)
        for token in tree.tokens:
            if token.norm in _MENTIONS:
                self._weights[_MENTIONS[token.norm]] += 0.5
        if values[-1, _ASKS] > 0.5:
            self._weights[[_I, _YOU]] = self._weights[[_YOU, _I]]
