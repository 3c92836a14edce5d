"""Reordering hints from the clause plan, lists, sections and format placeholders."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from alignment.trees.tree import SECTION, Tree
from ebmt.models.clauses.model import Plan
from ebmt.models.clauses.splitting import particles

FORBIDDEN = -1000.0  # As the log probability of an order: no edge may choose it.
# The log probability that English has two arguments the other way round.
_ARGUMENT_ORDER = {("が", "を"): -20.0, ("は", "を"): -4.0, ("を", "に"): -2.0}
_TRUST_IN_ROLES = 0.5
_SWAPPED_LIST, _SWAPPED_SECTIONS = -4.0, -6.0
# Unnumbered placeholders, such as %s and {}, are filled by position, so they may not be reordered.
_UNNUMBERED = re.compile(r"%[-+#0]*\d*(?:\.\d+)?[a-z]{0,2}[A-Za-z@]|\{(?:[:!][^{}]*)?\}")


def order_hints(tree: Tree, plan: Plan) -> np.ndarray:
    """Rows of two tokens, and the log probabilities that they stay in order and that they swap."""
    phrases, hints = tree.phrases, []
    if plan.roles:
        sides = np.logaddexp.reduceat(
            np.array(list(plan.roles.values()))[:, [0, 2, 1, 3]], [0, 2], 1
        )
        for child, (before, after) in zip(
            plan.roles, (_TRUST_IN_ROLES * sides).tolist(), strict=True
        ):
            hints.append((phrases[child].head, phrases[phrases[child].parent].head, before, after))
    for phrase in phrases:
        tail = [token.norm for token in tree.tokens[phrase.head + 1 : phrase.end]]
        if phrase.label == "nmod" and tail in (["、"], [","], ["や"], ["・"]):
            hints.append((phrase.head, phrases[phrase.parent].head, 0.0, _SWAPPED_LIST))
        if phrase.label == SECTION and phrase.parent >= 0:
            hints.append((phrase.end - 1, phrase.end, 0.0, _SWAPPED_SECTIONS))
            hints.append((phrase.head, phrases[phrase.parent].head, 0.0, _SWAPPED_SECTIONS))
    hints += _role_hints(tree, plan)
    fixed = [n for n, t in enumerate(tree.tokens) if t.kind and _UNNUMBERED.fullmatch(t.text)]
    hints += [(left, right, 0.0, FORBIDDEN) for left, right in pairwise(fixed)]
    return np.array(hints, np.float64).reshape(-1, 4)


def _role_hints(tree: Tree, plan: Plan) -> Iterator[tuple[int, int, float, float]]:
    """English tells who does what by order: a subject, its object, then where that goes."""
    for clause in plan.clauses:
        marked = {particles(tree, child): tree.phrases[child].head for child in clause.children}
        if clause.asks < 0 and "を" in marked:
            for (first, second), cost in _ARGUMENT_ORDER.items():
                if first in marked and second in marked:
                    p, q = marked[first], marked[second]
                    yield (p, q, 0.0, cost) if p < q else (q, p, cost, 0.0)
