"""Translation options from the clause plan: a frame realised around the predicate's verb."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import log

import numpy as np

from alignment.examples.records import UNALIGNED, Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.trees import tags
from alignment.trees.frames import frame_tag
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Token, Tree
from ebmt.generator.options.fallbacks import Placed, is_before_suru
from ebmt.generator.options.glosses import wordings
from ebmt.generator.options.packing import OptionWord, PackedOptions, packed_option, place, slot
from ebmt.models.clauses.layout import ASKS, REST, SUBJECT, Layout, lay_out
from ebmt.models.clauses.model import ClauseModel, Plan
from ebmt.models.clauses.projection import predicate_name
from ebmt.models.clauses.realising import Shape, verb_group
from ebmt.models.clauses.splitting import Clause

Verbs = tuple[tuple[str, float], ...]  # Bare English verbs, with their costs.

_COPULA: Verbs = (("be", 0.0),)
_WELL_KNOWN = 0.7  # The dictionary adds verbs until those seen are this likely together.
_DICTIONARY_COST = 2.5
_PERSONS = {
    "I": ["I"],
    **{pronoun: ["singular"] for pronoun in ("he", "she", "it")},
    **{pronoun: ["plural"] for pronoun in ("we", "you", "they")},
}


class Framer:
    """Makes frame options, and caches them by frame and verb."""

    def __init__(self, model: ClauseModel, vocabulary: Vocabulary) -> None:
        self._model, self._id = model, vocabulary.id
        short, full = self._id(JOIN + "n't", "RB"), self._id("not", "RB")
        self._contracts = short < min(full, vocabulary.known)
        self._packed = lru_cache(1 << 16)(self._realised)
        self._glosses = lru_cache(1 << 14)(_dictionary_verbs)

    def options(self, tree: Tree, plan: Plan, valid: np.ndarray) -> Iterator[Placed]:
        for clause, frames in zip(plan.clauses, plan.frames, strict=True):
            verbs, made = self._verbs(tree, clause), set()
            subjects = (c for c in clause.children if plan.role(c) == "subject")
            subject = next(subjects, -1)
            for frame, _ in frames:
                key = Shape(*(frame[name] for name in Shape._fields)), frame["subject"]
                if key in made:
                    continue
                made.add(key)
                found = lay_out(tree, clause, frame, subject, is_copula=verbs is _COPULA)
                if found and all(valid[span] for span in found[0]):
                    (whole, *slots), layout = found
                    wh = frame["complementiser"]
                    yield place(*whole, *slots), self._packed(verbs, *key, wh, layout)

    def _verbs(self, tree: Tree, clause: Clause) -> Verbs:
        content = [token for token in clause.content if not token.function]
        before_suru = is_before_suru(tree.tokens, tree.phrases[clause.phrase].head + 1)
        if not content or not (before_suru or content[-1].tag.startswith(tags.VERB)):
            return _COPULA
        seen = self._model.verbs.get(predicate_name(clause), [])
        costs = {verb: -log(share) for verb, share in seen}
        if sum(share for _, share in seen) < _WELL_KNOWN:
            plain = tuple(Token(t.text, 0, t.lemma, t.norm, t.tag, "", t.reading) for t in content)
            costs = self._glosses(plain, before_suru) | costs
        return tuple(costs.items())

    def _realised(
        self, verbs: Verbs, shape: Shape, subject: str, wh: str, layout: Layout
    ) -> PackedOptions:
        parts = {name: [slot(number)] for number, name in enumerate(layout.slots)}
        if layout.asks >= 0:
            parts[ASKS] = [(self._id(wh, "other"), layout.asks, frame_tag(complementiser=wh))]
        persons = _PERSONS.get(subject, ["singular", "plural"])
        subjects = self._subjects(parts, shape, subject, layout)
        found = {}
        for (verb, cost), person, who in product(verbs, persons, subjects):
            inverts = shape.mood == "question" and bool(who)
            groups = verb_group(verb, shape, person, inverts=inverts, contracts=self._contracts)
            fronted, following = (
                [(self._id(word.text, word.tag), layout.head, word.frame_tag) for word in group]
                for group in groups
            )
            words = [*parts.get(ASKS, []), *fronted, *who, *following]
            head = len(words) - 1 - sum(word.tag == "IN" for word in groups[1][-2:])
            words += parts.get(REST, [])
            words += [(self._id(JOIN + ".", "other"), layout.stop, 0)] if layout.stop >= 0 else []
            found[tuple(words)] = packed_option(Origin.FRAME, words, head=head, cost=cost)
        return PackedOptions.of(found.values())

    def _subjects(
        self, parts: dict[str, list[OptionWord]], shape: Shape, subject: str, layout: Layout
    ) -> list[list[OptionWord]]:
        """The choices of subject. A supplied pronoun is optional: a subject may join later."""
        if SUBJECT in parts or subject == "none":
            return [parts.get(SUBJECT, [])]
        link = layout.pronoun if layout.pronoun >= 0 else layout.head + UNALIGNED
        pronoun = [(self._id(subject, "PRP"), link, frame_tag(subject=subject))]
        return [pronoun] if layout.pronoun >= 0 or shape.mood == "question" else [pronoun, []]


def _dictionary_verbs(content: tuple[Token, ...], before_suru: bool) -> dict[str, float]:
    found = [each for each in wordings(content, before_suru=before_suru) if each.tag == "VB"]
    return {each.text: _DICTIONARY_COST + each.cost for each in found[:3]}
