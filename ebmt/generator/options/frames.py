"""Translation options from the clause plan: a frame realised around the predicate's verb."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product

import numpy as np

from alignment.examples.records import UNALIGNED, Origin
from alignment.examples.vocabulary import Vocabulary
from alignment.trees.frames import frame_tag
from alignment.trees.spacing import JOIN
from alignment.trees.tree import Tree
from ebmt.generator.options.fallbacks import Placed, is_before_suru
from ebmt.generator.options.packing import OptionWord, PackedOptions, packed_option, place, slot
from ebmt.generator.options.verbs import VerbChoices, Verbs
from ebmt.models.clauses.layout import ASKS, REST, SUBJECT, Layout, lay_out
from ebmt.models.clauses.model import Plan
from ebmt.models.clauses.predicates import read_predicate
from ebmt.models.clauses.realising import PERSONS, Shape, verb_group

_COPULA: Verbs = (("be", 0.0),)


class Framer:
    """Makes frame options, and caches them by frame and verb."""

    def __init__(self, verbs: VerbChoices, vocabulary: Vocabulary) -> None:
        self._verbs, self._id = verbs, vocabulary.id
        short, full = self._id(JOIN + "n't", "RB"), self._id("not", "RB")
        self._contracts = short < min(full, vocabulary.known)
        self._packed = lru_cache(1 << 16)(self._realised)

    def options(self, tree: Tree, plan: Plan, valid: np.ndarray) -> Iterator[Placed]:
        for clause, frames in zip(plan.clauses, plan.frames, strict=True):
            if not (predicate := read_predicate(tree, clause)):
                continue
            head = tree.phrases[clause.phrase].head
            verbs = self._verbs.of(clause.content, is_before_suru(tree.tokens, head + 1))
            is_copula = verbs is None
            subject = next((c for c in clause.children if plan.role(c) == "subject"), -1)
            made = set()
            for frame in (f for predicted, _ in frames for f in predicate.frames(predicted)):
                key = Shape(*(frame[name] for name in Shape._fields)), frame["subject"]
                if key in made:
                    continue
                made.add(key)
                found = lay_out(tree, clause, frame, subject, predicate.end, is_copula=is_copula)
                if found and all(valid[span] for span in found[0]):
                    (whole, *slots), layout = found
                    wh = frame["complementiser"]
                    packed = self._packed(_COPULA if verbs is None else verbs, *key, wh, layout)
                    yield place(*whole, *slots), packed

    def _realised(
        self, verbs: Verbs, shape: Shape, subject: str, wh: str, layout: Layout
    ) -> PackedOptions:
        parts = {name: [slot(number)] for number, name in enumerate(layout.slots)}
        if layout.asks >= 0:
            parts[ASKS] = [(self._id(wh, "other"), layout.asks, frame_tag(complementiser=wh))]
        persons = [PERSONS[subject]] if subject in PERSONS else ["singular", "plural"]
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
