"""Reordering hints from the clause plan, lists, sections, arrows and placeholders."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from alignment.literals import CODE
from alignment.literals.counters import counts_people, is_classifier
from alignment.literals.kinds import CARDINAL
from alignment.trees.groups import is_counter
from alignment.trees.tree import SECTION, Token, Tree
from cap.noun_classes import noun_class
from cap.prototypes import ORGANISATION
from corpora.text.markup.arguments import is_date_format, is_unnumbered
from corpora.text.markup.menus import ARROWS
from ebmt.models.clauses.model import Plan
from ebmt.models.clauses.splitting import particles

FORBIDDEN = -1000.0  # As the log probability of an order: no edge may choose it.
# The log probability that English has two arguments the other way round.
_ARGUMENT_ORDER = {("が", "を"): -20.0, ("は", "を"): -4.0, ("を", "に"): -2.0}
_LATE_SUBJECT = -10.0
_TRUST_IN_ROLES = 0.5
_SWAPPED_LIST, _SWAPPED_SECTIONS, _EARLY_THAN = -4.0, -6.0, -6.0
_MISCOUNTED = _STRANDED = -12.0
# Against reordering the arguments of a format string, which English should do only if it must.
_SWAPPED_PLACEHOLDERS = -2.5
_ARROWS = frozenset(ARROWS)
_POSITION = re.compile(r"%(\d+)\$|\{(\d+)[}:]")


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
        if tail[:1] == ["より"] and phrase.parent >= 0:
            hints.append((phrase.head, phrases[phrase.parent].head, _EARLY_THAN, 0.0))
        if phrase.label == SECTION and phrase.parent >= 0:
            divider = phrase.end - 1
            hints += [(phrase.head, divider, 0.0, FORBIDDEN)] * (phrase.head < divider)
            hints.append((divider, phrase.end, 0.0, _SWAPPED_SECTIONS))
            hints.append((phrase.head, phrases[phrase.parent].head, 0.0, _SWAPPED_SECTIONS))
    hints += (*_role_hints(tree, plan), *_placeholder_hints(tree), *_arrow_hints(tree))
    hints += (*_count_hints(tree), *_conjunction_hints(tree))
    return np.array(hints, np.float64).reshape(-1, 4)


def _count_hints(tree: Tree) -> Iterator[tuple[int, int, float, float]]:
    """A count comes before its noun, unlike other words before の: 3冊の本, %d件のエラー.

    The size of a group follows it: 10人のチーム.
    """
    tokens = tree.tokens
    for n in (n for n, token in enumerate(tokens[:-3]) if token.kind in (CODE, *CARDINAL)):
        is_count = is_counter(*tokens[n : n + 2]) and is_classifier(tokens[n + 1].lemma)
        parent = tree.phrases[tree.owners()[n]].parent if is_count else -1
        if parent >= 0 and tokens[n + 2].text == "の":
            noun = tree.phrases[parent].head
            if is_size_of(tokens[n + 1], tokens[noun]):
                yield n, noun, _MISCOUNTED, 0.0
            else:
                yield n, noun, 0.0, FORBIDDEN if tokens[n].kind == CODE else _MISCOUNTED


def is_size_of(counter: Token, noun: Token) -> bool:
    """Whether a number of people is the size of a group, and not the number of groups."""
    return counts_people(counter.lemma) and noun_class(noun.norm) == ORGANISATION


def _conjunction_hints(tree: Tree) -> Iterator[tuple[int, int, float, float]]:
    """A conjunction stays between the nouns that it joins: 名前または番号."""
    for before, phrase in pairwise(tree.phrases):
        if (before.label, phrase.label) == ("nmod", "cc") and before.parent == phrase.parent:
            yield before.head, phrase.head, 0.0, _STRANDED
            yield phrase.head, tree.phrases[phrase.parent].head, 0.0, _STRANDED


def _arrow_hints(tree: Tree) -> Iterator[tuple[int, int, float, float]]:
    """An arrow stays between its neighbours, as in the menu path 設定 → 一般 → 情報."""
    arrows = [n for n, token in enumerate(tree.tokens[1:-1], 1) if token.norm in _ARROWS]
    for left, right in (pair for n in arrows for pair in ((n - 1, n), (n, n + 1))):
        yield left, right, 0.0, FORBIDDEN


def _placeholder_hints(tree: Tree) -> Iterator[tuple[int, int, float, float]]:
    """%s and {} are filled in order, so may not move. %1$s and {0} tend to come by number."""
    found = {n: token.text for n, token in enumerate(tree.tokens) if token.kind == CODE}
    if len(found) < 2:
        return
    if not is_date_format(tree.text):
        for left, right in pairwise(n for n, text in found.items() if is_unnumbered(text)):
            yield left, right, 0.0, FORBIDDEN
    matches = ((_POSITION.match(text), n) for n, text in found.items())
    ranked = sorted((int(match[1] or match[2]), n) for match, n in matches if match)
    for (_, first), (_, second) in pairwise(ranked):
        if first < second:
            yield first, second, 0.0, _SWAPPED_PLACEHOLDERS
        else:
            yield second, first, _SWAPPED_PLACEHOLDERS, 0.0


def _role_hints(tree: Tree, plan: Plan) -> Iterator[tuple[int, int, float, float]]:
    """English tells who does what by order: a subject, its object, then where that goes."""
    for clause in plan.clauses:
        marked = {particles(tree, child): tree.phrases[child].head for child in clause.children}
        if clause.asks < 0 and "を" in marked:
            if "が" in marked:
                yield marked["が"], tree.phrases[clause.phrase].head, 0.0, _LATE_SUBJECT
            for (first, second), cost in _ARGUMENT_ORDER.items():
                if first in marked and second in marked:
                    p, q = marked[first], marked[second]
                    yield (p, q, 0.0, cost) if p < q else (q, p, cost, 0.0)
