"""Input trees to derivations, through the stages in this package."""

from collections.abc import Sequence
from functools import partial

import numpy as np

import cap
from alignment.examples.key_filter import may_hold
from alignment.examples.spans import well_formed
from ebmt.generator.decoding import Problem, Search, searched
from ebmt.generator.features.analysis import Analysis
from ebmt.generator.features.ordering import order_hints
from ebmt.generator.features.weights import weight_vector
from ebmt.generator.inputs import Input
from ebmt.generator.options.caps import cap_offers
from ebmt.generator.options.examples import example_offers, input_patterns, served
from ebmt.generator.options.fallbacks import Fallbacks
from ebmt.generator.options.frames import Framer
from ebmt.generator.options.fuzzy_repair import Cut, cut_neighbours
from ebmt.generator.options.packing import Offers, joins, offered
from ebmt.generator.options.terms import term_offers
from ebmt.models.clauses.agreement import expectations
from ebmt.models.glossary import Glossary
from ebmt.models.joint import context, structure
from ebmt.models.joint.model import Reading
from ebmt.models.loaded_base import Knowledge, Neighbour
from ebmt.runtime.settings import CapSetting
from storage.queries.reader import Reader

_NO_TERMS = Glossary({})


class Generator:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.weights = weight_vector(knowledge.weights)
        self._fallbacks = Fallbacks(knowledge.vocabulary)
        self._framer = Framer(knowledge.clauses, knowledge.vocabulary)

    def problems(
        self,
        reader: Reader,
        inputs: Sequence[Input],
        caps: CapSetting = "general",
        glossary: Glossary = _NO_TERMS,
    ) -> list[Problem]:
        """Each stage does the whole batch, so that it reads the base once and stays in cache."""
        known = self.knowledge
        spans = [well_formed(each.japanese) for each in inputs]
        examples, cuts = self._examples(reader, inputs, spans)
        matches = self._matches(reader, inputs, caps)
        others = list(map(partial(self._others, glossary), inputs, spans, examples, matches))
        readings = [known.scorer.read(each.japanese) for each in inputs]
        return list(map(self._problem, inputs, spans, examples, cuts, matches, others, readings))

    def search(self, problem: Problem, weights: np.ndarray) -> Search:
        return searched(self.knowledge, problem, weights)

    def _examples(
        self, reader: Reader, inputs: Sequence[Input], spans: Sequence[np.ndarray]
    ) -> tuple[list[Offers], list[Cut]]:
        known, sentences = self.knowledge, [each.japanese for each in inputs]
        patterns = list(map(input_patterns, sentences, spans))
        is_stored = [may_hold(known.filter, keys) for _, keys in patterns]
        wanted = [keys[found] for (_, keys), found in zip(patterns, is_stored, strict=True)]
        distinct = np.unique(np.concatenate([np.empty(0, np.int64), *wanted]))
        shelf = known.examples.shelf(reader, distinct)
        stored = reader.encodings({sentence for each in inputs for sentence in each.nearest})
        offers, cuts = [], []
        for each, valid, (where, keys), found in zip(
            inputs, spans, patterns, is_stored, strict=True
        ):
            neighbours = [Neighbour(i, *stored[i], False) for i in each.nearest if i in stored]
            neighbours += known.added_neighbours(each.japanese)
            cuts.append(cut_neighbours(each.japanese, valid, keys, neighbours))
            offers.append(example_offers(each.japanese, where, keys, found, shelf, cuts[-1]))
        return offers, cuts

    def _matches(
        self, reader: Reader, inputs: Sequence[Input], caps: CapSetting
    ) -> list[Sequence[cap.Match]]:
        chains = {key for each in inputs for key in cap.keys(each.tree)} if caps != "off" else ()
        usable, general = self.knowledge.usable(reader.caps(chains)), caps == "general"
        return [
            cap.matches(each.tree, usable, general=general) if usable else [] for each in inputs
        ]

    def _others(
        self,
        glossary: Glossary,
        given: Input,
        valid: np.ndarray,
        examples: Offers,
        matches: Sequence[cap.Match],
    ) -> tuple[Offers, np.ndarray]:
        """The offers that are not examples, and which tokens the glossary reserves."""
        known, tree, japanese = self.knowledge, given.tree, given.japanese
        reserved, frequencies = np.zeros(len(japanese), np.bool_), known.index.frequencies(japanese)
        # An example may yet be refused for coming from a removed pair.
        is_served = (served(examples, len(japanese)) & ~known.removed.any()).tolist()
        placed = [
            *self._fallbacks.offers(tree, japanese, valid, frequencies, is_served),
            *self._framer.offers(tree, given.plan, valid),
            *cap_offers(tree, matches, known.vocabulary),
            *term_offers(tree, glossary.find(tree.tokens), self._fallbacks, reserved),
        ]
        return offered(placed), reserved

    def _problem(
        self,
        given: Input,
        valid: np.ndarray,
        examples: Offers,
        cut: Cut,
        matches: Sequence[cap.Match],
        others: tuple[Offers, np.ndarray],
        reading: Reading,
    ) -> Problem:
        tree, japanese, plan = given.tree, given.japanese, given.plan
        offers = Offers.joined([examples, others[0], joins(japanese, valid)])
        near, hints = context.neighbours(japanese), order_hints(tree, plan)
        shape = structure.predict(self.knowledge.scorer.pairs, reading.sides, near, hints)
        expected = expectations(np.array(plan.clause_of), plan.values, plan.has_subject)
        analysis = Analysis(japanese, near, shape, expected, others[1], given.topics, given.terms)
        return Problem(
            tree,
            plan,
            valid,
            offers,
            analysis,
            reading.contexts,
            cut.echoes,
            matches,
            cut.similarity,
        )
