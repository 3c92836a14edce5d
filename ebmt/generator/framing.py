"""Offers from the clause plan: a frame realised around the predicate's verb."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import log
from typing import NamedTuple

import numpy as np

from alignment.english_clauses import Labels
from alignment.examples.encoding import is_negation
from alignment.examples.records import LEANS, MOST_PATTERN_TOKENS, Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.frames import mark
from alignment.morphemes import POTENTIAL
from alignment.spacing import JOIN
from alignment.tree import Token, Tree
from ebmt.clauses.model import ClauseModel, Plan
from ebmt.clauses.projection import ROLES, predicate_name
from ebmt.clauses.realising import Shape, verb_group
from ebmt.clauses.splitting import Clause
from ebmt.generator.fallbacks import Placed, is_before_suru
from ebmt.generator.glosses import wordings
from ebmt.generator.offers import Choices, choice, place, slot

# A frame says all that these say. Any other auxiliary (させる, すぎる) is left to the examples.
_GRAMMAR = frozenset(
    "為る ます た て で 居る てる だ です 有る ない 無い ず れる られる の か よ ね わ な は".split()
)
_MODAL = frozenset("たい ば 成る 行く べし も 知れる 事 が 出来る 下さる なさる 為さる".split())
_PERSONS = {"I": "I", "he": "singular", "she": "singular", "it": "singular"}
_SUBJECT, _ASKS, _REST, _VERBS = "subject", "asks", "rest", "verbs"


class _Layout(NamedTuple):
    """Where a clause's parts come from, in terms of one pattern."""

    slots: tuple[str, ...]  # What each slot holds.
    head: int  # Which of the pattern's tokens the verbs render.
    pronoun: int  # Which one the subject pronoun renders, or -1.
    asks: int  # Which one the question word renders, or -1.


class Framer:
    """Keeps what it has made, since frames and verbs recur."""

    def __init__(self, model: ClauseModel, vocabulary: Vocabulary) -> None:
        self._model, self._vocabulary = model, vocabulary
        self._contracts = vocabulary.id(JOIN + "n't", "RB") < vocabulary.id("not", "RB")
        self._choices = lru_cache(1 << 16)(self._realised)
        self._glosses = lru_cache(1 << 14)(_dictionary_verbs)

    def offers(self, tree: Tree, plan: Plan, valid: np.ndarray) -> Iterator[Placed]:
        for clause, frames in zip(plan.clauses, plan.frames, strict=True):
            verbs, made = self._verbs(tree, clause), set()
            for frame, _ in frames[:3]:
                shape = Shape(*(frame[name] for name in Shape._fields))
                key = shape, frame["subject"]
                if key in made or not (end := _covered(tree, clause, frame)):
                    continue
                made.add(key)
                where, layout = _laid_out(tree, clause, plan, frame, end, is_copula=not verbs)
                if layout and all(valid[span] for span in where):
                    wh = frame["complementiser"]
                    yield place(*where[0], *where[1:]), self._choices(verbs, *key, wh, layout)

    def _verbs(self, tree: Tree, clause: Clause) -> tuple[tuple[str, float], ...]:
        """English verbs for the predicate, with their costs. None if it needs a copula."""
        content = tuple(token for token in clause.content if not token.function)
        before_suru = is_before_suru(tree.tokens, tree.phrases[clause.phrase].head + 1)
        if not content or not (before_suru or content[-1].tag.startswith("動詞")):
            return ()
        seen = self._model.verbs.get(predicate_name(clause), [])
        costs = {verb: -log(share) for verb, share in seen}
        if sum(share for _, share in seen) < 0.7:
            plain = tuple(Token(t.text, 0, t.lemma, t.norm, t.tag, "", t.reading) for t in content)
            costs = self._glosses(plain, before_suru) | costs
        return tuple(costs.items()) or (("", 0.0),)

    def _realised(
        self,
        verbs: Sequence[tuple[str, float]],
        shape: Shape,
        subject: str,
        wh: str,
        layout: _Layout,
    ) -> Choices:
        says_subject = subject != "none" and (layout.pronoun >= 0 or _SUBJECT not in layout.slots)
        persons = (
            [_PERSONS.get(subject, "plural")]
            if subject not in ("none", "there")
            else ["singular", "plural"]
        )
        link = layout.pronoun if layout.pronoun >= 0 else layout.head + LEANS
        slots = {name: [slot(layout.slots.index(name))] for name in layout.slots}
        pronoun = (
            [(self._vocabulary.id(subject, "PRP"), link, mark(subject=subject))]
            if says_subject
            else []
        )
        asking = slots.get(_ASKS, [])
        if layout.asks >= 0:
            asking = [(self._vocabulary.id(wh, "other"), layout.asks, mark(complementiser=wh))]
        doer = slots.get(_SUBJECT, pronoun)
        # A supplied pronoun is also offered without, for a subject that joins on later.
        doers = (
            [doer, []]
            if doer == pronoun and layout.pronoun < 0 and shape.mood != "question"
            else [doer]
        )
        found = {}
        for (verb, cost), person, who in product(verbs or [("be", 0.0)], persons, doers):
            if not verb:
                continue
            inverts = shape.mood == "question" and bool(who)
            groups = verb_group(verb, shape, person, inverts=inverts, contracts=self._contracts)
            fronted, following = (
                [
                    (self._vocabulary.id(word.text, word.tag), layout.head, word.mark)
                    for word in group
                ]
                for group in groups
            )
            words = [*asking, *fronted, *who, *following]
            head = len(words) - 1 - sum(word.tag == "IN" for word in groups[1][-2:])
            words += slots.get(_REST, [])
            found[tuple(words)] = choice(Origin.FRAME, words, head=head, cost=cost)
        return Choices.of(found.values())


def _dictionary_verbs(content: tuple[Token, ...], before_suru: bool) -> dict[str, float]:
    found = [each for each in wordings(content, before_suru=before_suru) if each.tag == "VB"]
    return {each.text: 2 + each.cost for each in found[:3]}


def _covered(tree: Tree, clause: Clause, frame: Labels) -> int:
    """Where the part of the predicate that the frame expresses ends; 0 if it does not fit."""
    phrase, head = tree.phrases[clause.phrase], clause.content[-1]
    is_modal = frame["modal"] != "none" or frame["mood"] == "imperative"
    if frame["tense"] == "none" or (frame["tense"] == "base" and not is_modal):
        return 0
    if frame["mood"] == "imperative" and (frame["tense"], frame["modal"]) != ("base", "none"):
        return 0
    end = phrase.end
    while end > phrase.head + 1 and not tree.tokens[end - 1].form:
        if phrase.parent < 0 and tree.tokens[end - 1].norm in _GRAMMAR:
            break
        end -= 1
    tail = tree.tokens[phrase.head + 1 : end]
    others = {token.norm for token in tail} - _GRAMMAR
    if (others or POTENTIAL in head.form) and not (is_modal and others <= _MODAL):
        return 0
    is_negative = sum(map(is_negation, (head, *tail))) % 2 == 1
    agrees = is_negative == (frame["polarity"] == "negative") or "知れる" in others
    return end if agrees and not head.function else 0


def _laid_out(
    tree: Tree, clause: Clause, plan: Plan, frame: Labels, end: int, *, is_copula: bool
) -> tuple[list[tuple[int, int]], _Layout | None]:
    """The span and its slots. A question takes in the children that it must move."""
    phrase, children = tree.phrases[clause.phrase], clause.children
    subject = next((c for c in children if plan.roles[c].argmax() == ROLES.index("subject")), -1)
    is_question = frame["mood"] == "question"
    asks = clause.asks if is_question and clause.asks != subject else -1
    moved = [c for c in children if is_question and c in (subject, asks) and clause.asks != subject]
    parts: list[tuple[str, int, int]] = []
    for child in children[children.index(moved[0]) :] if moved else ():
        name = _SUBJECT if child == subject else _ASKS if child == asks else _REST
        start = parts[-1][2] if parts else _subtree_start(tree, child)
        if name == _REST == parts[-1][0] if parts else False:
            start = parts.pop()[1]
        parts.append((name, start, tree.phrases[child].end))
    if is_copula:  # The predicate's content is the complement, together with its own modifiers.
        start = parts.pop()[1] if parts and parts[-1][0] == _REST else phrase.start
        if not moved:
            start = _complement_start(tree, clause)
        parts.append((_ASKS if asks == clause.phrase else _REST, start, phrase.head + 1))
    first = parts[0][1] if parts else phrase.start
    spoken = {
        name: start for name, start, stop in parts if _is_one_word(tree, name, start, stop, frame)
    }
    slots = [part for part in parts if part[0] not in spoken]
    own = [t for t in range(first, end) if not any(a <= t < b for _, a, b in slots)]
    names = tuple(name for name, _, _ in slots)
    is_foreign = any(
        tree.tokens[t].kind or tree.tokens[t].tag.startswith("補助記号-括弧") for t in own
    )
    if (
        len(set(names)) < len(names)
        or len(slots) > 2
        or is_foreign
        or not 0 < len(own) <= MOST_PATTERN_TOKENS
        or own[-1] < phrase.head
    ):
        return [], None
    head = (
        own.index(phrase.head)
        if phrase.head in own
        else own.index(min(t for t in own if t > phrase.head))
    )
    where = {name: own.index(start) for name, start in spoken.items()}
    layout = _Layout(names, head, where.get(_SUBJECT, -1), where.get(_ASKS, -1))
    return [(first, end), *((a, b) for _, a, b in slots)], layout


def _is_one_word(tree: Tree, name: str, start: int, stop: int, frame: Labels) -> bool:
    """Whether a part is just a pronoun or a question word that the frame supplies."""
    tokens = tree.tokens[start:stop]
    if name == _REST or not all(token.function for token in tokens[1:]):
        return False
    if name == _SUBJECT:
        return tokens[0].tag == "代名詞" and frame["subject"] != "none"
    return tokens[0].tag in ("代名詞", "副詞") and frame["complementiser"] not in ("none", "that")


def _subtree_start(tree: Tree, phrase: int) -> int:
    first = phrase
    while first and first <= tree.phrases[first - 1].parent <= phrase:
        first -= 1
    return tree.phrases[first].start


def _complement_start(tree: Tree, clause: Clause) -> int:
    start = tree.phrases[clause.phrase].start
    for child in reversed(clause.children):
        if tree.phrases[child].label not in ("nmod", "acl", "amod", "det", "advmod", "compound"):
            break
        start = _subtree_start(tree, child)
    return start
